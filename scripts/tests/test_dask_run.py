"""Runs scripts/dask_run.py on clusters that listen on loopback only. See .ci/dask."""

import contextlib
import json
import os
import resource
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from distributed import Client

PARDAL = os.environ["PARDAL"]
SCRIPTS = Path(__file__).resolve().parent.parent
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

EXPERIMENT = f"""
rounds = 24
games = [
  "pentomino:board=6x6",
  {{ spec = "leopards", opening-file = "book.txt" }},
  "My Star.toml:max-plies=10",
]
agents = [
  "mcts:iterations=200",
  {{ name = "Example", command = [{json.dumps(sys.executable)}, "example_agent.py"] }},
]
"""


def wait_for(find):
    deadline = time.monotonic() + 180
    while not (found := find()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return found


def family(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return [process, *process.children(recursive=True)]
    return []


def kill(processes):
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()


def listening_hosts(process):
    hosts = set()
    for member in family(process):
        with contextlib.suppress(psutil.NoSuchProcess):
            hosts |= {c.laddr.ip for c in member.net_connections() if c.status == "LISTEN"}
    return hosts


@pytest.fixture
def start():
    """Starts Python programs that end with the test."""
    started = []

    def start(*arguments, **options):
        started.append(psutil.Popen([sys.executable, *map(str, arguments)], text=True, **options))
        return started[-1]

    yield start
    for process in started:
        kill(family(process))
        process.wait()


@pytest.fixture
def lab(tmp_path):
    """A folder with an experiment, and its local run in `local`."""
    lab = tmp_path / "lab"
    lab.mkdir()
    (lab / "study.toml").write_text(EXPERIMENT)
    (lab / "book.txt").write_text("b0 a1\nc3\n")
    (lab / "My Star.toml").write_bytes(subprocess.check_output([PARDAL, "list", "--file", "kaooa"]))
    shutil.copy(SCRIPTS / "example_agent.py", lab)
    subprocess.run([PARDAL, "run", "study.toml", "--out", "local"], cwd=lab, check=True)
    return lab


def dask_run(start, lab, *flags, **options):
    flags = ["study.toml", "--pardal", PARDAL, "--out", "cluster", *flags]
    return start(SCRIPTS / "dask_run.py", *flags, cwd=lab, stderr=subprocess.PIPE, **options)


def assert_equals_local_run(script, lab):
    errors = script.stderr.read()
    assert script.wait() == 0, errors
    for name in ["games.csv", "win-rates.csv", "standings.csv", "ratings.csv"]:
        assert (lab / "cluster" / name).read_bytes() == (lab / "local" / name).read_bytes(), name
    assert ",forfeit," not in (lab / "cluster/games.csv").read_text()
    assert "example_agent.py" in (lab / "cluster/programs.toml").read_text()
    assert not list(lab.glob("cluster-shards-*"))
    return errors


def test_a_killed_worker_loses_nothing(start, lab, tmp_path):
    contact = tmp_path / "scheduler.json"
    scheduler_flags = ["--port", "0", "--scheduler-file", contact, *LOOPBACK]
    scheduler = start("-m", "distributed.cli.dask_scheduler", *scheduler_flags)
    address = json.loads(wait_for(lambda: contact.exists() and contact.read_text()))["address"]
    # The workers have the agent, but not the experiment or its openings.
    home = tmp_path / "worker"
    home.mkdir()
    shutil.move(lab / "example_agent.py", home)
    worker = ["-m", "distributed.cli.dask_worker", address, "--no-nanny", "--nthreads", "1"]
    environment = {**os.environ, "TMPDIR": str(home)}
    workers = [start(*worker, *LOOPBACK, cwd=home, env=environment) for _ in range(2)]
    with Client(address) as client:
        client.wait_for_workers(2, timeout=180)
    for process in [scheduler, *workers]:
        assert listening_hosts(process) == {"127.0.0.1"}

    flags = ["--scheduler", address, "--worker-pardal", PARDAL, "--directory", "."]
    script = dask_run(start, lab, *flags, "--shards", "12")
    assert any(line.startswith("1/12 shards") for line in script.stderr)
    # Its shard lives on as an orphan, while the other worker plays that shard again.
    orphans = wait_for(workers[0].children)
    workers[0].kill()
    assert "12/12 shards" in assert_equals_local_run(script, lab)
    kill(orphans)


def test_a_local_cluster_tries_a_failed_shard_again(start, lab):
    flaky = lab / "flaky"
    flaky.write_text(f'#!/bin/sh\nmkdir "{lab}/failed" && exit 1\nexec "{PARDAL}" "$@"\n')
    flaky.chmod(0o755)
    script = dask_run(start, lab, "--workers", "2", "--shards", "6", "--worker-pardal", flaky)
    assert any(line.startswith("Trying again") for line in script.stderr)
    assert listening_hosts(script) == {"127.0.0.1"}
    assert_equals_local_run(script, lab)


def test_a_local_cluster_works_under_a_memory_limit(start, lab):
    def limit():
        resource.setrlimit(resource.RLIMIT_RSS, (1 << 30, 1 << 30))

    # Dask first looks at its memory while the first shards wait, and would then start no more.
    slow = lab / "slow"
    slow.write_text(f'#!/bin/sh\nsleep 0.5\nexec "{PARDAL}" "$@"\n')
    slow.chmod(0o755)
    script = dask_run(start, lab, "--workers", "16", "--worker-pardal", slow, preexec_fn=limit)
    script.wait(timeout=180)
    assert_equals_local_run(script, lab)


def test_a_bad_experiment_is_refused_before_a_cluster_starts(start, tmp_path):
    (tmp_path / "study.toml").write_text(EXPERIMENT)
    script = dask_run(start, tmp_path)
    assert "cannot read" in script.stderr.read()
    assert script.wait() == 2


def test_the_example_agent_keeps_the_protocol():
    agent = [sys.executable, SCRIPTS / "example_agent.py"]
    games = ["--game", "pentomino-teams", "--game", "leopards-large"]
    subprocess.run([PARDAL, "check-agent", *games, "--", *agent], check=True)
