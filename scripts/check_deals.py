#!/usr/bin/env python3
"""Checks the solved deals of 8x8 in results/, with none of Pardal's code.

Usage: scripts/check_deals.py [YARDSTICK] [--six 20] [--teams 20] [--results FOLDER]

It works out the first picks of the team game again from the deals, by plain minimax, and has the
yardstick solve a seeded sample of each kind of deal. Without YARDSTICK it builds one.
"""

import argparse
import csv
import functools
import sys
from pathlib import Path

from programs import ROOT, confirm, output, yardstick

PIECES = "FILNPTUVWXYZ"
SEATS = ("a1", "b1", "a2", "b2")
# In the yardstick's words. In teams, the second side places first.
WINNERS = {"placer": "placer", "other": "replier", "second": "placer", "first": "replier"}
Hands = tuple[str, ...]


def read(path: Path) -> list[dict[str, str]]:
    try:
        with path.open(newline="") as file:
            return list(csv.DictReader(file))
    except OSError as error:
        sys.exit(f"cannot read {path}: {error.strerror}")


def picked(hands: Hands, piece: str) -> Hands:
    seat = sum(map(len, hands)) % len(hands)
    return (*hands[:seat], "".join(sorted(hands[seat] + piece)), *hands[seat + 1 :])


def check_team_picks(deals: list[dict[str, str]], picks: list[dict[str, str]]) -> None:
    winners = {tuple(row[seat] for seat in SEATS): row["winner"] for row in deals}

    @functools.cache
    def is_proven(side: str, hands: Hands) -> bool:
        taken = "".join(hands)
        if len(taken) == len(PIECES):
            return winners.get(hands) == side
        after = (is_proven(side, picked(hands, piece)) for piece in PIECES if piece not in taken)
        is_on_turn = side == ("first", "second")[len(taken) % 2]
        return any(after) if is_on_turn else all(after)

    for row in picks:
        hands = functools.reduce(picked, row["pick"] + row["reply"], tuple("" for _ in SEATS))
        if not is_proven(row["winner"], hands):
            sys.exit(f"the deals do not prove that {row['winner']} wins after {row['pick']}")
    print(f"{len(picks)} first picks of the team game follow from {len(deals)} deals", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yardstick", nargs="?")
    parser.add_argument("--results", type=Path, default=ROOT / "results")
    parser.add_argument("--six", type=int, default=20)
    parser.add_argument("--teams", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    solver = arguments.yardstick or yardstick("pentomino")
    six, teams, picks = (
        read(arguments.results / f"pentomino-{name}.csv")
        for name in ("deals", "team-deals", "team-picks")
    )
    check_team_picks(teams, picks)

    # The yardstick takes the hands in the order of placing.
    kinds = {
        "deals of six against six": (
            arguments.six,
            {f"{row['placer']}/{row['other']}": WINNERS[row["winner"]] for row in six},
        ),
        "deals of four hands": (
            arguments.teams,
            {"{b1}/{a2}/{b2}/{a1}".format(**row): WINNERS[row["winner"]] for row in teams},
        ),
    }

    def verdict(hands: str) -> list[str]:
        return output([solver, "hands", "8x8"], hands + "\n").strip().split(",")

    for name, (size, claims) in kinds.items():
        confirm(name, claims, verdict, size=size, seed=arguments.seed, jobs=arguments.jobs)


if __name__ == "__main__":
    main()
