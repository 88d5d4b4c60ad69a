"""Does the server keep up with 200 players, each moving once a second, while hints are computed?

Starts `solitaire serve` on a loopback port with a fresh database, and plays all seven games
against it. A move's time runs from when it was due, so a late start counts against the server too.
Beside it is a bare round trip to an idle process, which shows what the machine itself adds.
"""

import argparse
import asyncio
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from statistics import quantiles
from time import perf_counter

import psutil
from report import judged, note, row, sized, table
from timing import children_cpu

from solitaire import GAME_NAMES

TARGET_MS = 50
ECHO = """
import socket
listener = socket.create_server(("127.0.0.1", 0))
print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
peer, _ = listener.accept()
while data := peer.recv(100):
    peer.sendall(data)
"""


class Player:
    """One kept-alive connection. The client shares the server's cores, so it does little."""

    def __init__(self, streams, errors):
        (self.reader, self.writer), self.errors = streams, errors
        self.cookie, self.state = "", None

    async def post(self, path, body):
        data = json.dumps(body)
        self.writer.write(
            f"POST /api{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {self.cookie}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n{data}".encode()
        )
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        reply = await self.reader.readexactly(int(re.search(r"content-length: (\d+)", head)[1]))
        if cookie := re.search(r"set-cookie: ([^;]+)", head):
            self.cookie = cookie[1]
        if head.split()[1] != "200":
            self.errors[reply.decode()] += 1
            return None
        return json.loads(reply)

    async def move(self, dice):
        moves = [move["move"] for move in self.state["moves"]]
        action = dice.choice(moves) if moves else "undo"
        body = {"action": action, "revision": self.state["revision"]}
        self.state = await self.post(f"/games/{self.state['id']}/actions", body) or self.state


async def every_second(start, seconds, deed, times):
    for due in (start + second for second in range(seconds)):
        await asyncio.sleep(due - perf_counter())
        await deed()
        times.append(1000 * (perf_counter() - due))


async def measure(port, echo_port, arguments):
    dice, errors = random.Random(1), Counter()
    players = []
    for number in range(arguments.players + arguments.hints):
        player = Player(await asyncio.open_connection("127.0.0.1", port), errors)
        deal = {"game": GAME_NAMES[number % len(GAME_NAMES)], "deal": str(1000 + number)}
        player.state = await player.post("/games", deal)
        players.append(player)
    echo_reader, echo_writer = await asyncio.open_connection("127.0.0.1", echo_port)
    one_at_a_time = asyncio.Lock()

    async def hint_after_a_move(player):
        await player.move(dice)  # A random move, so that every hint needs a new search.
        await player.post(f"/games/{player.state['id']}/hint", {})

    async def echo():
        async with one_at_a_time:
            echo_writer.write(b"\n")
            await echo_reader.readline()

    times = {"move": [], "hint": [], "bare round trip": []}
    deeds = [("move", lambda p=p: p.move(dice)) for p in players[: arguments.players]]
    deeds += [("hint", lambda p=p: hint_after_a_move(p)) for p in players[arguments.players :]]
    deeds += [("bare round trip", echo)] * 20
    start, seconds = perf_counter() + 0.2, arguments.seconds
    await asyncio.gather(
        *(every_second(start + dice.random(), seconds, deed, times[kind]) for kind, deed in deeds)
    )
    return times, errors


@contextmanager
def listening(*command):
    with subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield int(re.search(r":(\d+)/", process.stdout.readline())[1])
        finally:
            process.terminate()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--hints", type=int, default=7, help="more players, with a hint a second")
    parser.add_argument("--seconds", type=int, default=sized(2, 30))
    arguments = parser.parse_args()

    with (
        tempfile.TemporaryDirectory() as folder,
        listening("-m", "solitaire", "serve", "--port=0", f"--db={Path(folder, 'db')}") as port,
        listening("-c", ECHO) as echo_port,
    ):
        run = measure(port, echo_port, arguments)
        psutil.cpu_times_percent()  # The next call measures from here.
        times, errors = asyncio.run(asyncio.wait_for(run, 2 * arguments.seconds + 60))
        stolen = getattr(psutil.cpu_times_percent(), "steal", 0)

    move, hint, bare = (
        quantiles(samples or [0, 0], n=100, method="inclusive") for samples in times.values()
    )
    met = judged(f"{TARGET_MS} ms, no error", not errors and move[98] < TARGET_MS)
    table(f"among {arguments.players} players", "median, ms", "99th percentile, ms", "target")
    row("a move", f"{move[49]:.1f}", f"{move[98]:.1f}", met)
    row("a hint", f"{hint[49]:.0f}", f"{hint[98]:.0f}", "")
    row("a bare round trip", f"{bare[49]:.1f}", f"{bare[98]:.1f}", "")
    share, moves = children_cpu() / arguments.seconds, len(times["move"])
    note(f"{moves:,} moves had {errors.total()} errors. The server took {share:.0%} of a core.")
    note(f"A virtual machine's host kept back {stolen:.0f}% of the cores' time.")
    print(*errors, sep="\n", end="")


if __name__ == "__main__":
    main()
