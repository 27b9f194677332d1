#!/usr/bin/env python3
"""Times an iteration of MCTS's methods beside one of plain UCT, in the games of one run.

Usage: scripts/compare_iterations.py target/release/pardal [--rounds 20] [--method amaf=rave]
"""

import argparse
import csv
import tempfile
from collections import Counter
from pathlib import Path

from programs import output

ITERATIONS = {"pentomino": 5000, "leopards-large": 2000}
METHODS = ["amaf=rave", "amaf=grave", "playout=mast"]


def microseconds(pardal: str, game: str, methods: list[str], rounds: str) -> dict[str, float]:
    """The CPU time of an iteration, for UCT and for each method."""
    plain = f"mcts:iterations={ITERATIONS[game]}"
    specs = {"UCT": plain} | {method: f"{plain},{method}" for method in methods}
    command = [pardal, "run", "--game", game, "--rounds", rounds, "--threads", "1"]
    command += [f'--agent={{ name = "{name}", spec = "{spec}" }}' for name, spec in specs.items()]
    nanoseconds, iterations = Counter[str](), Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        output([*command, "--out", folder])
        for row in csv.DictReader((Path(folder) / "timing.csv").read_text().splitlines()):
            nanoseconds[row["agent"]] += round(1e9 * float(row["cpu_seconds"]))
            iterations[row["agent"]] += int(row["nodes"])
    return {name: nanoseconds[name] / iterations[name] / 1000 for name in specs}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pardal")
    parser.add_argument("--rounds", default="20")
    parser.add_argument("--method", action="append")
    arguments = parser.parse_args()
    for game, iterations in ITERATIONS.items():
        print(f"{game}, {iterations} iterations a move")
        times = microseconds(arguments.pardal, game, arguments.method or METHODS, arguments.rounds)
        for name, time in times.items():
            print(f"  {name:14} {time:6.2f} µs {time / times['UCT']:5.1f}x", flush=True)


if __name__ == "__main__":
    main()
