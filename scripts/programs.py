"""What the measuring scripts share: running programs, and building the yardsticks. Unix only."""

import csv
import hashlib
import os
import resource
import shlex
import subprocess
import sys
import time
import tomllib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
CPU_PATHS = ("avx512", "avx2", "avx2-no-pdep", "portable")
PLACEMENT_OPTIONS = ("board", "hands", "copies", "turning", "touch", "win")
SETS = {
    "trominoes": "I3 V3",
    "tetrominoes": "I4 L4 O4 T4 Z4",
    "pentominoes": "F I L N P T U V W X Y Z",
}


def output(command: list[str], text: str = "") -> str:
    """What a command prints when it is given `text`. Its failure ends the script."""
    try:
        done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    except OSError as error:
        sys.exit(f"cannot run {command[0]}: {error.strerror}")
    if done.returncode != 0:
        sys.exit(f"{shlex.join(command)} failed with {done.returncode}\n{done.stderr}".strip())
    return done.stdout


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def measure(command: list[str], is_quiet: bool = True) -> tuple[str, Cost]:
    """What a command prints, and what it costs. Its failure ends the script."""
    started, errors = time.monotonic(), subprocess.DEVNULL if is_quiet else None
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True) as child:
        assert child.stdout is not None
        text = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != 0:
        sys.exit(f"{shlex.join(command)} failed with {child.returncode}")
    peak = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    return text, Cost(usage.ru_utime + usage.ru_stime, time.monotonic() - started, peak)


def confirm(
    name: str,
    claims: dict[str, str],
    verdict: Callable[[str], list[str]],
    *,
    size: int,
    seed: int,
    jobs: int,
) -> None:
    """Checks the winners of the claims whose seeded hashes are lowest. A wrong one ends the script.

    `verdict` gives the yardstick's row for a claim, with the winner second and the seconds last.
    """
    sample = sorted(claims, key=lambda claim: hashlib.sha256(f"{seed} {claim}".encode()).digest())
    with ThreadPoolExecutor(jobs) as pool:
        rows = dict(zip(sample, pool.map(verdict, sample[:size])))
    if wrong := [claim for claim, row in rows.items() if row[1] != claims[claim]]:
        sys.exit("the yardstick disagrees on " + ", ".join(wrong))
    seconds = sum(float(row[-1]) for row in rows.values())
    print(f"{len(rows)} of {len(claims)} {name} confirmed in {seconds:.0f} s", flush=True)


def children_seconds() -> float:
    """The CPU time of all the programs that have ended so far."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cpu_paths(pardal: str) -> list[str]:
    """The CPU paths that `pardal` can take on this processor."""
    output([pardal, "--version"])

    def runs(path: str) -> bool:
        command = [pardal, "list", "--cpu", path]
        return subprocess.run(command, check=False, capture_output=True).returncode == 0

    return [path for path in CPU_PATHS if runs(path)]


def yardstick(name: str) -> str:
    """The path of a yardstick, which is built first if it is missing or older than its source."""
    source = ROOT / "scripts/yardstick" / f"{name}.cpp"
    target = Path(os.environ.get("CARGO_TARGET_DIR") or ROOT / "target")
    program = target.resolve() / "yardstick" / name
    if not program.exists() or program.stat().st_mtime < source.stat().st_mtime:
        print(f"Building the {name} yardstick.", file=sys.stderr)
        program.parent.mkdir(parents=True, exist_ok=True)
        compiler = shlex.split(os.environ.get("CXX") or "g++")
        output([*compiler, "-O3", "-march=native", "-std=c++20", str(source), "-o", str(program)])
    return str(program)


def hunt_yardstick(pardal: str, game: str) -> list[str]:
    """The yardstick of the large hunts, with the arguments for a game that ships as a file."""
    keys = tomllib.loads(output([pardal, "list", "--file", game]))
    rules = [keys["few"]["start"], keys["many"]["hand"], keys["captures-to-win"]]
    return [yardstick("hunts"), "|".join(keys["lines"]), *map(str, rules)]


def placement_yardstick(pardal: str, game: str) -> list[str]:
    """The yardstick of the placement games, with the keys of one that ships."""
    keys = tomllib.loads(output([pardal, "list", "--file", game]))
    shapes = {name: f"{name}={rows}" for name, rows in keys.get("shapes", {}).items()}

    def pieces(names: str) -> str:
        return " ".join((SETS | shapes).get(name, name) for name in names.split())

    words = {key: keys[key] for key in PLACEMENT_OPTIONS if key in keys}
    first, second = keys.get("first", {}), keys.get("second", {})
    words["pieces"] = pieces(first.get("pieces") or keys["pieces"])
    words["second"] = pieces(second.get("pieces", ""))
    words |= {"first-start": first.get("start"), "second-start": second.get("start")}
    return [yardstick("placement"), *(f"{key}={value}" for key, value in words.items() if value)]
