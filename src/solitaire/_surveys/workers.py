"""Where chunks run: in this process, in one process for each core, or on a Dask cluster."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from cardcore.arguments import quoted
from cardcore.errors import SolitaireError
from solitaire._surveys.work import Answers, Question, answer

_SECONDS_TO_CONNECT = 10


@dataclass(frozen=True, slots=True)
class Workers:
    submit: Callable[[Sequence[int]], Future[Answers]]
    # How many chunks to have under way. More than there are workers, so that none waits for us.
    appetite: Callable[[], int]


@contextmanager
def local_workers(question: Question, count: int | None) -> Iterator[Workers]:
    # Unlike multiprocessing's, loky's workers do not run the user's script again.
    import loky

    count = count or loky.cpu_count()
    if count == 1:
        yield Workers(partial(_answer_here, question), lambda: 1)
        return
    pool = loky.ProcessPoolExecutor(count, initializer=_follow_parent, initargs=(os.getpid(),))
    try:
        yield Workers(partial(pool.submit, answer, question), lambda: 2 * count)
    except loky.BrokenProcessPool as error:
        raise SolitaireError(
            "a worker process was killed; if memory ran out, use fewer workers or a lower memory_mb"
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


def _answer_here(question: Question, deals: Sequence[int]) -> Future[Answers]:
    future: Future[Answers] = Future()
    future.set_result(answer(question, deals))
    return future


def _follow_parent(parent: int) -> None:
    """Leave Ctrl-C to the survey, and do not outlive it if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def cluster_workers(question: Question, address: str) -> Iterator[Workers]:
    """Dask gives the chunks of a worker that dies to the others."""
    try:
        from distributed import Client
    except ModuleNotFoundError as error:
        raise SolitaireError(
            "a scheduler needs Dask: install cardcore's extra `cluster`, or dask[distributed]"
        ) from error
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise SolitaireError(f"no Dask scheduler answers at {quoted(address)}") from error
    with client:
        executor = client.get_executor(pure=False)
        threads, counted = 0, float("-inf")

        def appetite() -> int:
            nonlocal threads, counted
            if time.monotonic() > counted + 2:  # Workers may join at any time.
                threads, counted = sum(client.nthreads().values()), time.monotonic()
            return 3 * max(1, threads)

        yield Workers(partial(executor.submit, answer, question), appetite)
