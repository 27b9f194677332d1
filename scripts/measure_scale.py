#!/usr/bin/env python3
"""Measure what large runs cost, logged and reported. Unix only.

    python3 scripts/measure_scale.py target/release/pardal

Each game is timed beside its yardstick. With --speedup it times an experiment on one thread and on
two instead, which needs an idle machine. A --peer is a game, and a command that plays so many bare
random games of it, as in --peer leopards "PATH/leopards {games}".
"""

import argparse
import shlex
import statistics
import tempfile

from programs import Cost, measure, yardstick


def run(pardal: str, *arguments: str) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        return measure([pardal, "run", *arguments, "--out", folder])[1]


def compare(pardal: str, game: str, peer: str, games: int, repeats: int) -> None:
    flags = ["--game", game, "--agent", "random", "--rounds", str(games)]
    peer_command = shlex.split(peer.replace("{games}", str(games)))
    pairs = [(run(pardal, *flags), measure(peer_command)[1]) for _ in range(repeats)]
    ours, theirs = (statistics.median(cost.cpu for cost in costs) for costs in zip(*pairs))
    peak = max(cost.megabytes for cost, _ in pairs)
    print(f"{game}: {games:,} games take {ours:.2f} CPU-s and at most {peak:.0f} MB;", end=" ")
    print(f"the peer takes {theirs:.2f} CPU-s; ratio {ours / theirs:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("pardal", help="a release build")
    parser.add_argument("--peer", nargs=2, metavar=("GAME", "COMMAND"), action="append", default=[])
    parser.add_argument("--games", type=int, default=1_000_000, help="default: %(default)s")
    parser.add_argument("--repeats", type=int, default=3, help="medians of so many (default: 3)")
    parser.add_argument("--speedup", metavar="EXPERIMENT", help="an experiment file")
    options = parser.parse_args()
    peers = options.peer
    if not peers and not options.speedup:
        peers = [
            ("leopards", shlex.quote(yardstick("leopards")) + " {games}"),
            ("pentomino", shlex.quote(yardstick("pentomino")) + " playouts 8x8 {games}"),
        ]
    for game, peer in peers:
        compare(options.pardal, game, peer, options.games, options.repeats)
    if options.speedup:
        one, two = (run(options.pardal, options.speedup, "--threads", n).wall for n in "12")
        print(f"one thread takes {one:.1f} s and two take {two:.1f} s; ratio {one / two:.2f}")


if __name__ == "__main__":
    main()
