#!/usr/bin/env python3
"""Solves the large hunts, and checks them against the reference counts and values.

The tables are built in a temporary cache, so each game's time, memory and disk are measured too.
"""

import argparse
import csv
import io
import json
import os
import sys
import tempfile
from pathlib import Path

from programs import ROOT, children_seconds, hunt_yardstick, measure, output

DATA = ROOT / "crates/pardal-solve/tests/data"
GAMES = ["catch-the-hare", "aadu-puli", "bagh-chal"]


def reference(name: str, game: str, columns: list[str]) -> list[list[str]]:
    with (DATA / name).open(newline="") as file:
        return [[row[key] for key in columns] for row in csv.DictReader(file) if row["game"] == game]


def solve(command: list[str]) -> tuple[list[dict[str, str]], str]:
    """The rows that the command prints, and what it cost."""
    text, cost = measure(command, is_quiet=False)
    told = f"{cost.wall:.2f} s, {cost.cpu:.1f} s of CPU time, {cost.megabytes / 1e3:.2f} GB of memory"
    return list(csv.DictReader(io.StringIO(text))), told


def agree(game: str, name: str, found: list[dict[str, str]], columns: list[str]) -> bool:
    expected = reference(name, game, columns)
    rows = [[row[key] for key in columns] for row in found]
    for ours, theirs in zip(rows, expected):
        if ours != theirs:
            print(f"{game}: {ours} should be {theirs}")
    return bool(expected) and rows == expected


def check(pardal: str, game: str, cache: Path, scratch: Path) -> bool:
    command = [pardal, "solve", "--game", game]
    before = set(cache.glob("*.table"))
    counts, cost = solve([*command, "--counts"])
    size = sum(table.stat().st_size for table in set(cache.glob("*.table")) - before)
    print(f"{game}: {len(counts)} layers in {cost}, {size / 1e9:.2f} GB of new tables")
    columns = ["in_hand", "captured", "on_turn", "few_win", "draws", "many_win"]
    counts_agree = agree(game, "hunts-layers.csv", counts, columns)

    # A file of positions has no line for the start.
    moves = [line for (line,) in reference("hunts-solved.csv", game, ["moves"]) if line]
    positions = scratch / "positions.txt"
    positions.write_text("\n".join(moves))
    values, cost = solve([*command, "--position-file", str(positions)])
    start = json.loads(output([*command, "--json"]))
    values.insert(0, {"moves": "", "winner": start["winner"], "plies": str(start["plies"] or "")})
    print(f"{game}: {len(moves)} more positions from the stored table in {cost}")
    return agree(game, "hunts-solved.csv", values, ["moves", "winner", "plies"]) and counts_agree


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pardal", help="the program, built with --release")
    parser.add_argument("games", nargs="*", default=GAMES, help="by default all three")
    parser.add_argument("--cache", type=Path, help="use and keep the tables in this folder")
    parser.add_argument("--yardstick", action="store_true", help="time it too, for up to an hour")
    arguments = parser.parse_intermixed_args()
    with tempfile.TemporaryDirectory() as scratch:
        cache = arguments.cache or Path(scratch)
        os.environ["PARDAL_CACHE"] = str(cache)
        results = [check(arguments.pardal, game, cache, Path(scratch)) for game in arguments.games]
    # The yardstick knows only games in which the many are dropped.
    for game in arguments.games if arguments.yardstick else []:
        if game != "catch-the-hare":
            command, before = hunt_yardstick(arguments.pardal, game), children_seconds()
            output([*command, "solve"])
            print(f"{game}: the yardstick takes {children_seconds() - before:.0f} s of CPU time")
    if not all(results):
        sys.exit("Some results differ from the reference.")
    print("All agree with the reference.")


if __name__ == "__main__":
    main()
