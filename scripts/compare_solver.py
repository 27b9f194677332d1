#!/usr/bin/env python3
"""Times `pardal solve` on one thread beside the yardstick, over the same random 8x8 positions.

Usage: scripts/compare_solver.py target/release/pardal YARDSTICK [--plies 2 3] [--count 200]

YARDSTICK is the built pentomino yardstick. Its time is that of its search alone. Pardal's is that
of a whole process for each position, with no stored results. The winners must agree.
"""

import argparse
import json
import resource
import subprocess
import sys


def output(command: list[str]) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def solve_all(command: list[str], rows: list[list[str]]) -> float:
    """The CPU seconds that `command` takes for the yardstick's rows."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    for moves, winner, *_ in rows:
        if json.loads(output([*command, "--moves", moves]))["winner"] != winner:
            sys.exit(f"the solvers disagree on {moves}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime - before.ru_utime + after.ru_stime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pardal")
    parser.add_argument("yardstick")
    parser.add_argument("--plies", nargs="+", default=["2", "3"])
    parser.add_argument("--count", default="200")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--cpu", nargs="+", default=[], help="other CPU paths to time")
    arguments = parser.parse_args()

    solve = [arguments.pardal, "solve", "--game", "pentomino", "--json"]
    solve += ["--fresh", "--threads", "1"]
    commands = {"pardal": solve}
    commands |= {f"pardal, {path}": [*solve, "--cpu", path] for path in arguments.cpu}
    for plies in arguments.plies:
        call = ["positions", "8x8", plies, arguments.count, arguments.seed]
        lines = output([arguments.yardstick, *call]).splitlines()
        rows = [line.split(",") for line in lines]
        theirs = sum(float(row[-1]) for row in rows)
        print(f"{' '.join(call)}\n  {'yardstick':18} {theirs:7.2f} s CPU")
        for name, command in commands.items():
            ours = solve_all(command, rows)
            print(f"  {name:18} {ours:7.2f} s CPU {theirs / ours:5.1f}x", flush=True)


if __name__ == "__main__":
    main()
