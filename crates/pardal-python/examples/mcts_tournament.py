"""A Monte Carlo tree search in Python, entered in a tournament beside Pardal's own agents."""

import argparse
import math
from random import Random

import pardal


class Node:
    """A state, with the points that the side which moved into it has won from there."""

    def __init__(self, state: pardal.State, mover: str, rng: Random) -> None:
        self.state, self.mover = state, mover
        self.untried = state.legal_moves()
        rng.shuffle(self.untried)
        self.children: dict[str, Node] = {}
        self.visits, self.points = 0, 0.0

    def promise(self, log_visits: float) -> float:
        return self.points / self.visits + math.sqrt(2 * log_visits / self.visits)

    def visit(self, rng: Random) -> str:
        """Grows the tree by one node, and gives the winner of a random game from it."""
        winner: str
        if self.state.over or self.visits == 0:
            winner = self.state.playout(seed=rng.getrandbits(64))
        elif self.untried:
            move = self.untried.pop()
            self.children[move] = Node(self.state.play(move), self.state.side, rng)
            winner = self.children[move].visit(rng)
        else:
            log_visits = math.log(self.visits)
            winner = max(self.children.values(), key=lambda one: one.promise(log_visits)).visit(rng)
        self.visits += 1
        self.points += 0.5 if winner == "draw" else winner == self.mover
        return winner


class Mcts:
    def __init__(self, iterations: int) -> None:
        self.iterations = iterations
        self.name = f"Python MCTS ({iterations})"

    def choose(self, state: pardal.State, rng: Random) -> str:
        root = Node(state, state.side, rng)
        for _ in range(self.iterations + 1):
            root.visit(rng)
        return max(root.children, key=lambda move: root.children[move].visits)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="leopards")
    parser.add_argument("--rounds", type=int, default=50)
    parser.add_argument("--out", default="runs/python-mcts")
    args = parser.parse_args()

    run = pardal.run(
        games=[args.game],
        agents=["random", "greedy", "mcts:iterations=100", Mcts(100)],
        rounds=args.rounds,
        opening_plies=2,
        self_play=False,
        out=args.out,
    )
    overall = run.standings.query("side == 'both'")
    print(
        overall[["agent", "games", "score", "score_low", "score_high"]]
        .round(3)
        .to_string(index=False)
    )
    print(f"The report is {run.path / 'report.html'}")


if __name__ == "__main__":
    main()
