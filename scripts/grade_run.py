#!/usr/bin/env python3
"""Grades the agents of a run at the budgets that they played with, and asks whether that predicts its matches.

    scripts/grade_run.py PARDAL RUN [FLAG...]

The agents must be Pardal's own, with `cpu-ms`. The flags go to `pardal grade`, which writes RUN/grade.
RUN/prediction.csv then has a row for each solved game and measure. Of the pairs of agents whose match
has a clear winner, it counts those that the measure orders alike, not at all and the other way round,
and then those in which the measure's own test is clear too.
"""

import csv
import json
import sys
import tomllib
from collections import Counter, defaultdict
from pathlib import Path

from programs import output, rows

COUNTS = ("clear_matches", "alike", "level", "reversed", "clearly_alike", "clearly_reversed")


def grade(pardal: str, run: Path, flags: list[str]) -> None:
    experiment = tomllib.loads((run / "experiment.toml").read_text())
    flags = flags + [f"--game={game['name']}" for game in experiment["games"]]
    for agent in experiment["agents"]:
        specs = ", ".join(
            f"{game} = {json.dumps(own if isinstance(own, str) else own['spec'])}"
            for game, own in agent["by-game"].items()
        )
        name, spec = json.dumps(agent["name"]), json.dumps(agent["spec"])
        flags.append(f"--agent={{ name = {name}, spec = {spec}, by-game = {{ {specs} }} }}")
    output([pardal, "grade", *flags, "--out", str(run / "grade")])


def predictions(run: Path) -> dict[tuple[str, str], Counter[str]]:
    def pair(row: dict[str, str]) -> tuple[str, frozenset[str]]:
        return row["game"], frozenset((row["agent"], row["opponent"]))

    winners = {pair(row): row["better"] for row in rows(run / "comparisons.csv")}
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for row in rows(run / "grade/grade-comparisons.csv"):
        own, winner = counts[row["game"], row["measure"]], winners[pair(row)]
        if not winner:
            continue
        lead = float(row["difference"])
        if (row["agent"] == winner) == (row["measure"] == "blunders"):
            lead = -lead
        order = "alike" if lead > 0 else "reversed" if lead < 0 else "level"
        own.update(["clear_matches", order] + [f"clearly_{order}"] * bool(row["better"]))
    return counts


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    run = Path(sys.argv[2])
    grade(sys.argv[1], run, sys.argv[3:])
    with (run / "prediction.csv").open("w", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["game", "measure", *COUNTS])
        for key, counts in predictions(run).items():
            table.writerow([*key, *(counts[name] for name in COUNTS)])


if __name__ == "__main__":
    main()
