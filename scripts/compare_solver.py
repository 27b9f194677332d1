#!/usr/bin/env python3
"""Times `pardal solve` on one thread beside the yardstick, over the same random 8x8 positions.

Usage: scripts/compare_solver.py target/release/pardal [YARDSTICK] [--plies 2 3] [--count 200]

YARDSTICK is a build of the pentomino yardstick; without it the script builds one.
Its time is that of its search alone. Pardal's is that of a whole process for each position, with
no stored results; and also that time less what the same number of processes take to set up the
game. The winners must agree.
"""

import argparse
import json
import sys

from programs import children_seconds, output, yardstick


def set_up(pardal: str, times: int) -> float:
    """The CPU seconds of starting the program and building the game's tables."""
    before = children_seconds()
    for _ in range(times):
        output([pardal, "perft", "--game", "pentomino", "--depth", "1"])
    return children_seconds() - before


def solve_all(command: list[str], rows: list[list[str]]) -> float:
    """The CPU seconds that `command` takes for the yardstick's rows."""
    before = children_seconds()
    for moves, winner, *_ in rows:
        if json.loads(output([*command, "--moves", moves]))["winner"] != winner:
            sys.exit(f"the solvers disagree on {moves}")
    return children_seconds() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pardal")
    parser.add_argument("yardstick", nargs="?")
    parser.add_argument("--plies", nargs="+", default=["2", "3"])
    parser.add_argument("--count", default="200")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--cpu", nargs="+", default=[], help="other CPU paths to time")
    arguments = parser.parse_intermixed_args()
    plain = arguments.yardstick or yardstick("pentomino")

    solve = [arguments.pardal, "solve", "--game", "pentomino", "--json"]
    solve += ["--fresh", "--threads", "1"]
    commands = {"pardal": solve}
    commands |= {f"pardal, {path}": [*solve, "--cpu", path] for path in arguments.cpu}
    for plies in arguments.plies:
        call = ["positions", "8x8", plies, arguments.count, arguments.seed]
        lines = output([plain, *call]).splitlines()
        rows = [line.split(",") for line in lines]
        theirs = sum(float(row[-1]) for row in rows)
        print(f"{' '.join(call)}\n  {'yardstick':18} {theirs:7.2f} s CPU")
        for name, command in commands.items():
            ours = solve_all(command, rows)
            net = ours - set_up(arguments.pardal, len(rows))
            print(
                f"  {name:18} {ours:7.2f} s CPU {theirs / ours:5.1f}x;"
                f" without set-up {net:6.2f} s {theirs / net:5.1f}x",
                flush=True,
            )


if __name__ == "__main__":
    main()
