"""A real Dask scheduler and two workers, on loopback."""

import json
import subprocess
import sys
import time

import pytest
from distributed import Client

from solitaire import survey


@pytest.fixture
def cluster(tmp_path):
    contact, processes = tmp_path / "scheduler.json", []

    def start(*words):
        command = [sys.executable, "-m", "dask", *words, "--host=127.0.0.1", "--no-dashboard"]
        command += ["--dashboard-address=127.0.0.1:0", f"--scheduler-file={contact}"]
        processes.append(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))

    try:
        start("scheduler", "--port=0")
        for _ in range(2):
            start("worker", "--nthreads=1", "--no-nanny")
        deadline = time.monotonic() + 120
        while not (contact.exists() and contact.read_text().endswith("}")):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        address = json.loads(contact.read_text())["address"]
        with Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_survey_on_a_cluster_outlives_a_worker(cluster, tmp_path):
    address, workers = cluster
    deals, db = range(1, 12_001), tmp_path / "results.db"

    def kill_one(done, solved):
        if done > 2000:
            workers[0].kill()

    summary = survey("classic-freecell", deals, scheduler=address, db=db, progress=kill_one)
    assert [worker.poll() is None for worker in workers] == [False, True]
    assert (summary.solved, summary.winnable, summary.unwinnable_deals) == (12_000, 11_999, [11982])
    stored = survey("classic-freecell", deals, db=db, workers=1)
    assert (stored.solved, stored.lengths) == (0, summary.lengths)
