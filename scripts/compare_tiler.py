#!/usr/bin/env python3
"""Times counting the 6x10 tilings on one thread, as whole processes, beside sugyan/pentomino.

Usage: scripts/compare_tiler.py target/release/pardal PEER [--runs N]

PEER is the release build of that project's command-line program.
"""

import argparse
import statistics
import sys
import time

from programs import children_seconds, cpu_paths, output

DISTINCT = "2339"


def measure(command: list[str]) -> tuple[float, float]:
    """The wall and CPU milliseconds of one run, which must print the right count."""
    cpu, wall = children_seconds(), time.perf_counter()
    printed = output(command)
    wall, cpu = time.perf_counter() - wall, children_seconds() - cpu
    if DISTINCT not in printed.split():
        sys.exit(f"{command[0]} did not count {DISTINCT}: {printed}")
    return 1000 * wall, 1000 * cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pardal")
    parser.add_argument("peer")
    parser.add_argument("--runs", type=int, default=31)
    arguments = parser.parse_args()

    peer = [arguments.peer, "--quiet", "--unique", "--solver", "optimized-small"]
    ours = [arguments.pardal, "tile", "6x10", "--count", "--threads", "1"]
    commands = {"peer, optimized-small": peer, "pardal": ours}
    for path in cpu_paths(arguments.pardal):
        commands[f"pardal, {path}"] = [*ours, "--cpu", path]

    # The programs take turns, so that a busy moment slows them all alike.
    runs = [[measure(c) for c in commands.values()] for _ in range(arguments.runs)]
    medians = [
        [statistics.median(run[index][kind] for run in runs) for kind in (0, 1)]
        for index in range(len(commands))
    ]
    print(f"Medians of {arguments.runs} runs")
    for name, (wall, cpu) in zip(commands, medians, strict=True):
        ratio = medians[0][1] / cpu
        print(f"{name:22} {wall:6.1f} ms wall {cpu:6.1f} ms CPU {ratio:5.1f}x")


if __name__ == "__main__":
    main()
