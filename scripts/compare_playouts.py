#!/usr/bin/env python3
"""Times random playouts on each CPU path beside the yardsticks, in turns on one thread."""

import argparse
import json
import re
import statistics

from programs import children_seconds, cpu_paths, hunt_yardstick, output, yardstick


def ours(pardal: str, game: str, count: int, path: str) -> float:
    command = [pardal, "bench", "playouts", "--game", game, "--count", str(count)]
    return float(json.loads(output([*command, "--cpu", path, "--json"]))["per_second"])


def theirs(command: list[str], count: int) -> float:
    """The rate that a yardstick prints, or else that of its whole process."""
    before = children_seconds()
    found = re.search(r"(\d+) playouts/s", output(command))
    return float(found[1]) if found else count / (children_seconds() - before)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pardal", help="a release build")
    parser.add_argument("pentomino", nargs="?", help="another yardstick, run as: playouts 8x8 COUNT")
    parser.add_argument("leopards", nargs="?", help="another yardstick, run as: COUNT")
    parser.add_argument("--count", type=int, default=2_000_000, help="games a turn")
    parser.add_argument("--turns", type=int, default=7)
    args = parser.parse_intermixed_args()

    paths = cpu_paths(args.pardal)
    pentomino = args.pentomino or yardstick("pentomino")
    commands = {
        "pentomino": [pentomino, "playouts", "8x8", str(args.count)],
        "leopards": [args.leopards or yardstick("leopards"), str(args.count)],
        "bagh-chal": [*hunt_yardstick(args.pardal, "bagh-chal"), "playouts", str(args.count)],
    }
    print(f"Million games per CPU second: medians of {args.turns} turns")
    for game, command in commands.items():
        rates: dict[str, list[float]] = {name: [] for name in ["yardstick", *paths]}
        for _ in range(args.turns):
            rates["yardstick"].append(theirs(command, args.count))
            for path in paths:
                rates[path].append(ours(args.pardal, game, args.count, path))
        medians = {name: statistics.median(turns) for name, turns in rates.items()}
        for name, rate in medians.items():
            ratio = rate / medians["yardstick"]
            print(f"{game:<10} {name:<12} {rate / 1e6:6.2f} {ratio:6.2f}x")


if __name__ == "__main__":
    main()
