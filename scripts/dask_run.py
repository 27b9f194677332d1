#!/usr/bin/env python3
"""Run a Pardal experiment on a Dask cluster, with the result of a single run.

    python3 scripts/dask_run.py experiments/baseline.toml --scheduler tcp://HOST:8786

Without --scheduler it starts a cluster on this machine's loopback interface. Workers need
`pardal` and any outside agent, but no shared file system. Needs Python 3.11 and
`pip install distributed`. Flags after `--` go to `pardal run`, as in `-- --rounds 5000`.
"""

# Much of Dask has no annotations.
# mypy: allow-untyped-calls

import argparse
import contextlib
import hashlib
import io
import logging
import os
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from distributed import Client, LocalCluster, as_completed

SHARD_FILES = ("experiment.toml", "games.csv", "timing.csv", "forfeits.log", "programs.toml")
DEFAULT_SHARDS = 64
BAD_INPUT = 2
INTERRUPTED = 130


class Failure(Exception):
    """Why the run cannot go on, with its exit code."""

    def __init__(self, message: str, code: int = 1) -> None:
        super().__init__(message, code)
        self.message, self.code = message, code


@dataclass(frozen=True)
class Job:
    """All that a worker needs to play any shard."""

    experiment: str
    files: dict[str, bytes]  # those that its specs name, by their paths from it
    shards: int
    pardal: str
    threads: int
    directory: str | None

    def play(self, index: int) -> bytes:
        """Play a shard on a worker, and return its files as a zip archive."""
        # Each attempt has its own folder: a lost worker's attempt may still be running.
        with tempfile.TemporaryDirectory(prefix="pardal-shard-") as scratch:
            file, folder = Path(scratch, "experiment.toml"), Path(scratch, "shard")
            file.write_text(self.experiment, encoding="utf-8")
            for name, content in self.files.items():
                Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
                Path(scratch, name).write_bytes(content)
            flags = ["--shard", f"{index}/{self.shards}", "--threads", str(self.threads)]
            flags += ["--out", str(folder), "--no-report", *self.directory_flag()]
            pardal(self.pardal, "run", str(file), *flags)
            packed = io.BytesIO()
            with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                for name in self.shard_files():
                    if (folder / name).exists():
                        archive.write(folder / name, name)
            return packed.getvalue()

    def shard_files(self) -> list[str]:
        return [*SHARD_FILES, *self.files]

    def directory_flag(self) -> list[str]:
        """Outside agents start in the experiment's folder if this worker has it, else in its own."""
        if self.directory is not None:
            return ["--directory", self.directory]
        wanted = directories(tomllib.loads(self.experiment))
        return [] if all(map(os.path.isdir, wanted)) else ["--directory", "."]


def directories(value: object) -> Iterator[str]:
    """The folders in which an experiment's outside agents start."""
    if isinstance(value, dict) and "command" in value:
        yield value["directory"]
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from directories(part)


def pardal(program: str, *arguments: str) -> str:
    """Run the program, and return its standard output."""
    try:
        done = subprocess.run(
            [program, *arguments], capture_output=True, encoding="utf-8", check=False
        )
    except OSError as error:
        raise Failure(f"cannot run {program}: {error.strerror}", BAD_INPUT) from None
    if done.returncode != 0:
        message = done.stderr.strip().removeprefix("error: ") or f"{program} was killed"
        raise Failure(message, BAD_INPUT if done.returncode == BAD_INPUT else 1)
    return done.stdout


def say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


@contextlib.contextmanager
def connect(options: argparse.Namespace) -> Iterator[Client]:
    with contextlib.ExitStack() as stack:
        cluster = options.scheduler or stack.enter_context(
            # Each address is given, since Dask's defaults listen on every interface.
            LocalCluster(
                n_workers=options.workers or max(1, (os.cpu_count() or 1) // options.threads),
                threads_per_worker=1,
                processes=False,  # a worker only waits for `pardal`
                # Each worker would count this whole process against its share, and pause for good.
                memory_limit=None,
                protocol="tcp://",
                host="127.0.0.1",
                dashboard_address="127.0.0.1:0",
                worker_dashboard_address="127.0.0.1:0",
                scheduler_kwargs={"dashboard": False},
                silence_logs=logging.CRITICAL,  # failures are reported once, by this script
            )
        )
        try:
            client = stack.enter_context(Client(cluster))
        except (OSError, ValueError) as error:
            raise Failure(f"cannot reach the scheduler: {error}") from None
        yield client


def gather(client: Client, job: Job, missing: list[int], store: Path, retries: int) -> None:
    """Play the missing shards, and keep each in the store as it comes."""
    # Dask itself moves a dead worker's shards, a few times; other failures are retried here.
    attempts: dict[Any, tuple[int, int]] = {}
    pending = as_completed()

    def submit(index: int, failures: int) -> None:
        future = client.submit(job.play, index, pure=False)
        attempts[future] = (index, failures)
        pending.add(future)

    for index in missing:
        submit(index, 0)
    if not client.nthreads():
        say("Waiting for workers.")
    started, left = time.monotonic(), len(missing)
    for future in pending:
        index, failures = attempts.pop(future)
        try:
            packed = future.result()
        except Exception as error:  # noqa: BLE001 - a worker can fail in any way
            reason = f"shard {index}/{job.shards}: {getattr(error, 'message', repr(error))}"
            code = BAD_INPUT if getattr(error, "code", None) == BAD_INPUT else 1
            if failures == retries or code == BAD_INPUT or client.status != "running":
                raise Failure(reason, code) from None
            say(f"Trying again: {reason}")
            submit(index, failures + 1)
            continue
        future.release()
        keep(packed, job.shard_files(), store / str(index))
        left -= 1
        seconds = (time.monotonic() - started) * left / (len(missing) - left)
        say(f"{job.shards - left}/{job.shards} shards, about {seconds:.0f} s left")


def keep(packed: bytes, names: list[str], folder: Path) -> None:
    """Unpack a shard so that its folder is either whole or absent."""
    partial = folder.with_suffix(".partial")
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        archive.extractall(partial, [name for name in names if name in archive.namelist()])
    partial.rename(folder)


def standalone(options: argparse.Namespace, run_flags: list[str]) -> tuple[str, dict[str, bytes]]:
    """The experiment with its openings and every default, and the files that its specs name."""
    with tempfile.TemporaryDirectory(prefix="pardal-files-") as scratch:
        flags = [*run_flags, "--dry-run", "--copy-files", scratch]
        experiment = pardal(options.pardal, "run", options.experiment, *flags)
        paths = filter(Path.is_file, Path(scratch).rglob("*"))
        files = {path.relative_to(scratch).as_posix(): path.read_bytes() for path in paths}
    return experiment, files


def run(options: argparse.Namespace, run_flags: list[str]) -> int:
    experiment, files = standalone(options, run_flags)
    keys = tomllib.loads(experiment)
    if "shard" in keys:
        raise Failure("the experiment is a shard already; give --shards to this script", BAD_INPUT)
    shards = min(options.shards, keys["rounds"])
    worker_pardal = options.worker_pardal or ("pardal" if options.scheduler else options.pardal)
    job = Job(experiment, files, shards, worker_pardal, options.threads, options.directory)

    out = Path(os.path.abspath(options.out or Path("runs", Path(options.experiment).stem)))
    digest = hashlib.sha256(f"{shards}\n{experiment}".encode()).hexdigest()[:12]
    store = out.with_name(f"{out.name}-shards-{digest}")
    folders = {index: store / str(index) for index in range(1, shards + 1)}
    if missing := [index for index, folder in folders.items() if not folder.exists()]:
        with connect(options) as client:
            gather(client, job, missing, store, options.retries)

    merge = [options.pardal, "merge", *map(str, folders.values()), "--out", str(out)]
    code = subprocess.run(merge, check=False).returncode
    if code == 0:
        shutil.rmtree(store)
    else:
        say(f"The shards are kept in {store}")
    return code


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("experiment", help="an experiment file")
    add("--scheduler", metavar="ADDRESS", help="a running scheduler (default: a local cluster)")
    add("--workers", type=int, metavar="N", help="workers of a local cluster (default: all cores)")
    add("--shards", type=int, metavar="N", default=DEFAULT_SHARDS, help="default: %(default)s")
    add("--threads", type=int, metavar="N", default=1, help="threads for each shard (default: 1)")
    add("--retries", type=int, metavar="N", default=3, help="for a shard that fails (default: 3)")
    add("--out", metavar="DIR", help="the folder to write (default: runs/NAME)")
    add("--pardal", metavar="PATH", default="pardal", help="the program on this machine")
    add("--worker-pardal", metavar="PATH", help="the program on the workers")
    add("--directory", metavar="DIR", help="the folder on the workers in which agents start")
    options = parser.parse_args(arguments)
    for name, low, high in [
        ("workers", 1, 1024),
        ("shards", 1, 1000),
        ("threads", 1, 1024),
        ("retries", 0, 100),
    ]:
        if (value := getattr(options, name)) is not None and not low <= value <= high:
            parser.error(f"--{name} must be from {low} to {high}")
    if options.scheduler and options.workers:
        parser.error("--workers is for a local cluster, and --scheduler names another")
    return options


def main(arguments: list[str]) -> int:
    split = arguments.index("--") if "--" in arguments else len(arguments)
    try:
        return run(parse(arguments[:split]), arguments[split + 1 :])
    except Failure as failure:
        say(f"error: {failure.message}")
        return failure.code
    except OSError as error:
        say(f"error: {error}")
        return 1
    except KeyboardInterrupt:
        say("interrupted: finished shards are kept, and the same command continues the run")
        return INTERRUPTED


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
