#!/usr/bin/env python3
"""Has the yardstick confirm a seeded sample of the stored proofs of the 8x8 openings.

Usage: scripts/check_openings.py [YARDSTICK] [--answers 2000] [--refutations 20] [--log FILE]

YARDSTICK is a build of the pentomino yardstick; without it the script builds one. The proofs are
read without any of Pardal's code. A claim is in the sample if its seeded hash is among the lowest,
so with --log a check can be stopped and continued, and what it has confirmed still counts.
"""

import argparse
import csv
import string
import sys
from collections.abc import Iterator
from pathlib import Path

from programs import ROOT, confirm, output, yardstick

PROOFS = ROOT / "crates/pardal-solve/data/pentomino-proofs.csv"
DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_"


def parts(move: str) -> frozenset[str]:
    """The piece and the cells of a placement."""
    return frozenset([move[0], *(move[at : at + 2] for at in range(2, 12, 2))])


def claims(solver: str, proofs: Path) -> Iterator[tuple[str, str]]:
    """Each stored line of play, with the side that is said to win after it."""
    # The game's order of moves is that of their names.
    moves = sorted(output([solver, "tight", "8x8", "2308"]).split()[1::2])
    used = {move: parts(move) for move in moves}
    with proofs.open(newline="") as file:
        rows = list(csv.DictReader(file))
    expected = output([solver, "openings", "8x8"]).split()
    if sorted(row["move"] for row in rows) != sorted(expected):
        sys.exit("the rows are not the yardstick's 296 openings")
    for row in rows:
        first, proof = row["move"], row["proof"]
        replies = [move for move in moves if used[first].isdisjoint(used[move])]
        if row["winner"] == "second":
            if proof not in replies:
                sys.exit(f"{proof} is no legal reply to {first}")
            yield f"{first} {proof}", "second"
        elif row["winner"] == "first":
            if len(proof) != 2 * len(replies) or "." in proof:
                sys.exit(f"{first} lacks an answer to some reply")
            for reply, high, low in zip(replies, proof[::2], proof[1::2], strict=True):
                answer = moves[64 * DIGITS.index(high) + DIGITS.index(low)]
                if used[answer] & (used[first] | used[reply]):
                    sys.exit(f"{answer} is not legal after {first} {reply}")
                yield f"{first} {reply} {answer}", "first"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yardstick", nargs="?")
    parser.add_argument("--proofs", type=Path, default=PROOFS)
    parser.add_argument("--answers", type=int, default=2000)
    parser.add_argument("--refutations", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--log", type=Path, help="keeps the yardstick's verdicts")
    arguments = parser.parse_args()
    solver = arguments.yardstick or yardstick("pentomino")

    log = arguments.log
    logged = log.read_text().splitlines() if log and log.exists() else []
    verdicts = {row[0]: row for row in csv.reader(logged)}

    def verdict(line: str) -> list[str]:
        # Placements commute, so two openings that refute each other are one position.
        line = " ".join(sorted(line.split()))
        if line not in verdicts:
            text = output([solver, "solve", "8x8"], line + "\n")
            verdicts[line] = text.strip().split(",")
            if log:
                with log.open("a") as file:
                    file.write(text)
        return verdicts[line]

    stored = list(claims(solver, arguments.proofs))
    samples = [
        ("answers", "first", arguments.answers),
        ("refutations", "second", arguments.refutations),
    ]
    for name, winner, size in samples:
        lines = {line: side for line, side in stored if side == winner}
        confirm(name, lines, verdict, size=size, seed=arguments.seed, jobs=arguments.jobs)


if __name__ == "__main__":
    main()
