#!/usr/bin/env python3
"""Times random playouts on each CPU path beside a yardstick program, in turns on one thread."""

import argparse
import json
import re
import statistics
import subprocess


def output(command: list[str]) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def ours(pardal: str, game: str, count: int, path: str) -> float:
    command = [pardal, "bench", "playouts", "--game", game, "--count", str(count)]
    return float(json.loads(output([*command, "--cpu", path, "--json"]))["per_second"])


def theirs(command: list[str]) -> float:
    found = re.search(r"(\d+) playouts/s", output(command))
    if found is None:
        raise SystemExit(f"{command[0]} printed no `N playouts/s`")
    return float(found[1])


def available_paths(pardal: str) -> list[str]:
    def runs(path: str) -> bool:
        command = [pardal, "list", "--cpu", path]
        return subprocess.run(command, check=False, capture_output=True).returncode == 0

    return [path for path in ("avx512", "avx2", "portable") if runs(path)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pardal", help="a release build")
    parser.add_argument("pentomino", help="a program run as: playouts 8x8 COUNT")
    parser.add_argument("leopards", help="a program run as: COUNT")
    parser.add_argument("--count", type=int, default=2_000_000, help="games a turn")
    parser.add_argument("--turns", type=int, default=7)
    args = parser.parse_args()

    paths = available_paths(args.pardal)
    yardsticks = {
        "pentomino": [args.pentomino, "playouts", "8x8", str(args.count)],
        "leopards": [args.leopards, str(args.count)],
    }
    print(f"Million games per CPU second: medians of {args.turns} turns")
    for game, yardstick in yardsticks.items():
        rates: dict[str, list[float]] = {name: [] for name in ["yardstick", *paths]}
        for _ in range(args.turns):
            rates["yardstick"].append(theirs(yardstick))
            for path in paths:
                rates[path].append(ours(args.pardal, game, args.count, path))
        medians = {name: statistics.median(turns) for name, turns in rates.items()}
        for name, rate in medians.items():
            ratio = rate / medians["yardstick"]
            print(f"{game:<10} {name:<10} {rate / 1e6:6.2f} {ratio:6.2f}x")


if __name__ == "__main__":
    main()
