"""Compares two agents at equal cost, over six games of OpenSpiel's and Pardal's suite."""

import argparse
import tomllib
from pathlib import Path

import pyspiel

import pardal

SUITE = Path(__file__).parents[3] / "experiments/suite.toml"
OPENSPIEL = [
    "tic_tac_toe",
    "connect_four",
    "hex(board_size=5)",
    "breakthrough(columns=5,rows=5)",
    "clobber",
    "dots_and_boxes",
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agents", nargs="*", default=["mcts", "alphabeta"])
    parser.add_argument("--cpu-ms", type=float, default=2)
    parser.add_argument("--rounds", type=int, default=50)
    parser.add_argument("--out", default="runs/many-games")
    args = parser.parse_args()

    games = [pardal.Game(pyspiel.load_game(name)) for name in OPENSPIEL]
    run = pardal.run(
        games=[*games, *tomllib.loads(SUITE.read_text())["games"]],
        agents=args.agents,
        cpu_ms=args.cpu_ms,
        rounds=args.rounds,
        opening_plies=2,
        self_play=False,
        out=args.out,
    )
    print(run.overall.round(3).to_string(index=False))
    print(f"The figure is {run.path / 'charts/overall.svg'}")


if __name__ == "__main__":
    main()
