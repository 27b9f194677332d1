#!/usr/bin/env python3
"""Times the placement games and puzzles on one thread, in turns with the yardstick.

Our solver and tiler are timed as a whole process for each question, and the yardstick's solver by
its search alone. Their answers must agree.
"""

import argparse
import csv
import json
import statistics
import sys
from collections import defaultdict

from programs import (
    ROOT,
    SETS,
    cpu_paths,
    measure,
    output,
    placement_yardstick,
    yardstick,
)

POSITIONS = ROOT / "crates/pardal-placement/tests/data/placement-solved.csv"


def playouts(pardal: str, count: int, turns: int) -> None:
    plain = [*placement_yardstick(pardal, "corners"), "playouts", str(count)]
    bench = [pardal, "bench", "playouts", "--game", "corners", "--count", str(10 * count), "--json"]
    rates = defaultdict(list)
    for _ in range(turns):
        rates["yardstick"].append(float(output(plain).split()[-1]))
        for path in cpu_paths(pardal):
            rates[path].append(json.loads(output([*bench, "--cpu", path]))["per_second"])
    for name, own in rates.items():
        ratio = statistics.median(own) / statistics.median(rates["yardstick"])
        print(f"corners, {name:<13} {statistics.median(own):8.0f} games a second {ratio:6.1f}x")


def solver(pardal: str, every: int) -> None:
    seconds: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])
    for game, moves, winner in list(csv.reader(POSITIONS.read_text().splitlines()))[:0:-every]:
        theirs = output([*placement_yardstick(pardal, game), "solve"], moves + "\n").split()
        solve = [pardal, "solve", "--game", game, "--moves", moves, "--json"]
        ours, cost = measure([*solve, "--fresh", "--threads", "1"])
        if {theirs[0], json.loads(ours)["winner"]} != {winner}:
            sys.exit(f"the solvers disagree on {moves} in {game}")
        seconds[game] = [seconds[game][0] + cost.cpu, seconds[game][1] + float(theirs[-1])]
    for game, (own, plain) in seconds.items():
        print(f"{game:<17} solved in {own:6.2f} s, beside {plain:6.2f} s {plain / own:6.1f}x")


def tiler(pardal: str, board: str) -> None:
    keys = [f"board={board}", f"pieces={SETS['pentominoes']}"]
    total, plain = measure([yardstick("placement"), *keys, "tile"])
    counts, own = measure([pardal, "tile", board, "--count", "--threads", "1", "--json"])
    if json.loads(counts)["total"] != int(total):
        sys.exit(f"the tilers disagree on {board}")
    ratio = plain.cpu / own.cpu
    print(f"{board:<17} tiled in  {own.cpu:6.2f} s, beside {plain.cpu:6.2f} s {ratio:6.1f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pardal", help="a release build")
    parser.add_argument("--count", type=int, default=3000, help="the yardstick's games a turn")
    parser.add_argument("--turns", type=int, default=5)
    parser.add_argument("--every", type=int, default=1, help="solve only one position in so many")
    parser.add_argument("--board", default="5x10", help="the rectangle to tile")
    arguments = parser.parse_args()
    playouts(arguments.pardal, arguments.count, arguments.turns)
    solver(arguments.pardal, arguments.every)
    tiler(arguments.pardal, arguments.board)


if __name__ == "__main__":
    main()
