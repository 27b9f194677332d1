#!/usr/bin/env python3
"""Times a short training on one thread beside another build of Pardal, in CPU time for a position.

Usage: scripts/compare_training.py target/release/pardal PEER
"""

import argparse
import statistics
import tempfile
from pathlib import Path

from programs import output, rows

EPISODES = {"bagh-chal": 600, "pentomino": 300}


def microseconds(pardal: str, game: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--episodes", str(EPISODES[game]), "--no-grading", "--threads", "1"]
        output([pardal, "train", "--game", game, *flags, "--out", folder])
        last = rows(Path(folder) / "progress.csv")[-1]
    return 1e6 * float(last["cpu_seconds"]) / int(last["positions"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pardal")
    parser.add_argument("peer")
    parser.add_argument("--turns", type=int, default=3)
    arguments = parser.parse_args()
    for game in EPISODES:
        programs = (arguments.pardal, arguments.peer)
        turns = [[microseconds(own, game) for own in programs] for _ in range(arguments.turns)]
        ours, peers = map(statistics.median, zip(*turns, strict=True))
        print(f"{game:10} {ours:5.0f} µs, the peer {peers:5.0f} µs {peers / ours:4.1f}x", flush=True)


if __name__ == "__main__":
    main()
