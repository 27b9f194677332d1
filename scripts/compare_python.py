#!/usr/bin/env python3
"""Times Pardal's Python package beside OpenSpiel's, in turns on one thread."""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np
import pardal
import pyspiel
from open_spiel.python.algorithms import mcts

# Each of these does some work, and gives the plies or the simulations that it made.
Work = Callable[[], int]

SIMULATIONS = 32


def openspiel_loop() -> Work:
    game, choice = pyspiel.load_game("tic_tac_toe"), Random(1).choice

    def work() -> int:
        plies = 0
        for _ in range(1000):
            state = game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(choice(state.legal_actions()))
                plies += 1
        return plies

    return work


def pardal_loop(spec: str) -> Work:
    game, choice = pardal.Game(spec), Random(1).choice

    def work() -> int:
        plies = 0
        for _ in range(1000):
            state = game.start()
            while not state.over:
                state = state.play(choice(state.legal_actions()))
                plies += 1
        return plies

    return work


def batch_loop(spec: str) -> Work:
    batch = pardal.Batch(spec, 1024)

    def work() -> int:
        return sum(
            len(batch.step(batch.random_actions()).observations) for _ in range(100)
        )

    return work


class Blind(mcts.Evaluator):
    """An evaluator that costs nothing."""

    def evaluate(self, state: Any) -> list[float]:
        return [0.0, 0.0]

    def prior(self, state: Any) -> list[tuple[int, float]]:
        actions = state.legal_actions()
        return [(action, 1 / len(actions)) for action in actions]


def openspiel_search(name: str) -> Work:
    """Its Python MCTS as its AlphaZero uses it, in games against itself."""
    game, rng = pyspiel.load_game(name), np.random.RandomState(1)
    puct = mcts.SearchNode.puct_value
    bot = mcts.MCTSBot(game, 2, SIMULATIONS, Blind(), False, rng, puct)

    def work() -> int:
        state, simulations = game.new_initial_state(), 0
        while not state.is_terminal():
            root = bot.mcts_search(state)
            simulations += root.explore_count
            state.apply_action(root.best_child().action)
        return simulations

    return work


def self_play(game: pardal.Game) -> Work:
    logits, values = np.zeros((512, game.actions), "f"), np.zeros(512, "f")

    def model(observations: Any, masks: Any) -> tuple[Any, Any]:
        return logits[: len(masks)], values[: len(masks)]

    return lambda: pardal.self_play(game, model, 512, simulations=SIMULATIONS, progress=False).simulations


def compare(what: str, loops: dict[str, Work], turns: int) -> None:
    found = [[per_second(work) for work in loops.values()] for _ in range(turns)]
    rates = [statistics.median(column) for column in zip(*found, strict=True)]
    print(f"Million {what} a second: medians of {turns} turns")
    for name, rate in zip(loops, rates, strict=True):
        print(f"{name:<36} {rate / 1e6:7.3f} {rate / rates[0]:6.1f}x")


def per_second(work: Work) -> float:
    plies, started = 0, time.perf_counter()
    while (seconds := time.perf_counter() - started) < 0.5:
        plies += work()
    return plies / seconds


class Counter:
    """A random player that counts its moves, and the time of its own work."""

    moves, seconds = 0, 0.0

    def choose(self, state: pardal.State, rng: Random) -> int:
        started = time.perf_counter()
        action = rng.choice(state.legal_actions())
        self.seconds += time.perf_counter() - started
        self.moves += 1
        return action


def microseconds_a_move(spec: str) -> float:
    """The whole of a logged run less the agent's own work, for each of its moves."""
    agent = Counter()
    with tempfile.TemporaryDirectory() as out:
        started = time.perf_counter()
        pardal.run(spec, [agent], rounds=5000, out=out, report=False)
        return 1e6 * (time.perf_counter() - started - agent.seconds) / agent.moves


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="leopards")
    parser.add_argument("--turns", type=int, default=7)
    args = parser.parse_args()

    loops = {
        "OpenSpiel, tic_tac_toe": openspiel_loop(),
        "Pardal, one game": pardal_loop(args.game),
        "Pardal, a Batch of 1,024": batch_loop(args.game),
    }
    compare("plies", loops, args.turns)
    searches = {
        "OpenSpiel's MCTS, connect_four": openspiel_search("connect_four"),
        "self_play": self_play(pardal.Game(args.game)),
        "self_play, domineering:board=6x6": self_play(pardal.Game("domineering:board=6x6")),
        "self_play, OpenSpiel's connect_four": self_play(pardal.Game(pyspiel.load_game("connect_four"))),
    }
    compare("simulations", searches, args.turns)
    cost = statistics.median(microseconds_a_move(args.game) for _ in range(args.turns))
    print(
        f"A Python agent costs {cost:.1f} µs a move beyond its own work"
    )


if __name__ == "__main__":
    main()
