#!/usr/bin/env python3
"""Has the yardstick confirm a seeded sample of the proofs of corners-mini and pentomino-misere.

A proof rests on positions after two plies. Where the side on turn there is claimed to lose, all its
moves must lose, so --deeper may take a seeded one of them, which is far quicker to check.
"""

import argparse
import random
from pathlib import Path

from programs import ROOT, confirm, output, placement_yardstick

WINNERS = {"first>=1": "first", "first<=-1": "second"}


def check(game: str, arguments: argparse.Namespace) -> None:
    lines = (arguments.data / f"{game}.txt").read_text().splitlines()[1:]
    facts = [(claim, moves) for _, claim, *moves in map(str.split, lines)]
    result = next(claim for claim, moves in facts if not moves)
    claims = {" ".join(moves): WINNERS[claim] for claim, moves in facts if claim == result}
    claims = {moves: winner for moves, winner in claims.items() if moves.count(" ") == 1}
    solve = [*placement_yardstick(arguments.pardal, game), "solve"]

    def verdict(moves: str) -> list[str]:
        if arguments.deeper and claims[moves] == "second":
            legal = output([arguments.pardal, "moves", "--game", game, "--moves", moves]).split()
            moves += " " + random.Random(f"{arguments.seed} {moves}").choice(legal)
        return [moves, *output(solve, moves + "\n").split()]

    name = f"positions of {game}"
    confirm(name, claims, verdict, size=arguments.size, seed=arguments.seed, jobs=arguments.jobs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pardal")
    parser.add_argument("games", nargs="*", default=["corners-mini", "pentomino-misere"])
    parser.add_argument("--size", type=int, default=10, help="positions of each game")
    parser.add_argument("--deeper", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--data", type=Path, default=ROOT / "crates/pardal-placement/data")
    arguments = parser.parse_intermixed_args()
    for game in arguments.games:
        check(game, arguments)


if __name__ == "__main__":
    main()
