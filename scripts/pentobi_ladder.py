#!/usr/bin/env python3
"""Plays the best agent of `corners` against Pentobi's levels, and prints the ladder as CSV.

A rung is a level, which is met at its own CPU time, or LEVEL:MS for so many milliseconds a move.
Pentobi replays every game afterwards, and must agree on each move and on the end.
"""

import argparse
import csv
import json
import sys
import tomllib
from pathlib import Path

from pentobi_agent import Pentobi, cells
from programs import ROOT, output, rows

COLUMNS = ["level", "agent", "ms", "pentobi_ms", "games", "wins", "draws", "losses", "score", "score_low", "score_high"]
TUNED = ROOT / "experiments/methods/1ms/alphabeta.csv"


def mean_ms(folder: Path, agent: str) -> float:
    own = [row for row in rows(folder / "timing.csv") if row["agent"] == agent]
    return 1000 * sum(float(row["cpu_seconds"]) for row in own) / sum(int(r["moves"]) for r in own)


def check(folder: Path, judge: Pentobi) -> None:
    for game in rows(folder / "games.csv"):
        judge.clear()
        moves, lead = game["moves"].split(), 0
        for ply, move in enumerate(moves):
            judge.follow(moves[: ply + 1])
            lead += len(cells(move).split(",")) * (1 if judge.last == "b" else -1)
        winner = "draw" if lead == 0 else "first" if lead > 0 else "second"
        if judge.ask("all_legal b") or judge.ask("all_legal w") or winner != game["winner"]:
            sys.exit(f"Pentobi disagrees on the end of {game['moves']}")


def play(arguments: argparse.Namespace, level: str, name: str, flags: list[str]) -> Path:
    folder: Path = arguments.out / name
    command = [sys.executable, str(ROOT / "scripts/pentobi_agent.py"), arguments.pentobi, level]
    pentobi = f"{{ name = 'Pentobi', move-seconds = 600, command = {json.dumps(command)} }}"
    run = [arguments.pardal, "run", "--game", "corners", "--agent", pentobi, "--no-self-play"]
    output([*run, "--opening-plies", "2", "--seed", "2026", "--out", str(folder), *flags])
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pardal", help="a release build")
    parser.add_argument("pentobi", help="the path of pentobi-gtp")
    parser.add_argument("rungs", nargs="*", default=["1", "2", "3", "4", "5", "5:100", "6"])
    parser.add_argument("--rounds", default="100", help="openings, each played from both sides")
    parser.add_argument("--out", type=Path, default=Path("runs/pentobi"))
    arguments = parser.parse_intermixed_args()
    best = next((row["spec"] for row in rows(TUNED) if row["game"] == "corners"), "alphabeta")
    ours = ["--agent", f"{{ name = 'Pardal', spec = '{best}' }}"]

    table = csv.DictWriter(sys.stdout, COLUMNS, extrasaction="ignore", lineterminator="\n")
    table.writeheader()
    for rung in arguments.rungs:
        level, _, ms = rung.partition(":")
        if not ms:
            trial = play(arguments, level, f"{level}-trial", ["--agent", "greedy", "--rounds", "8"])
            ms = f"{mean_ms(trial, 'Pentobi'):.3g}"
        flags = [*ours, "--cpu-ms", ms, "--rounds", arguments.rounds]
        folder = play(arguments, level, rung.replace(":", "-at-"), flags)
        check(folder, Pentobi(arguments.pentobi, 1))
        standings = {(row["agent"], row["side"]): row for row in rows(folder / "standings.csv")}
        agents = tomllib.loads((folder / "experiment.toml").read_text())["agents"]
        table.writerow(
            standings["Pardal", "both"]
            | {"level": level, "agent": agents[1]["by-game"]["corners"]}
            | {"ms": f"{mean_ms(folder, 'Pardal'):.1f}"}
            | {"pentobi_ms": f"{mean_ms(folder, 'Pentobi'):.1f}"}
        )
        sys.stdout.flush()


if __name__ == "__main__":
    main()
