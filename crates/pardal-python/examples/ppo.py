"""Trains sb3-contrib's MaskablePPO, and grades it against perfect play before and after.

It needs `pip install sb3-contrib`.
"""

import argparse
from random import Random

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import pardal


class Policy:
    """A model's most likely legal action, with no search."""

    def __init__(self, name: str, model: MaskablePPO) -> None:
        self.name, self.model = name, model

    def choose(self, state: pardal.State, rng: Random) -> int:
        observation, mask = state.observation(), state.mask()
        action, _ = self.model.predict(observation, action_masks=mask, deterministic=True)
        return int(action)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="leopards")
    parser.add_argument("--steps", type=int, default=300_000)
    args = parser.parse_args()

    game = pardal.Game(args.game)

    def environment() -> pardal.gymnasium.Env:
        # Random openings show it positions that its own play would never reach.
        opponent = "mcts:iterations=50"
        return pardal.gymnasium.Env(game, opponent, side="random", opening_plies=4)

    def model() -> MaskablePPO:
        envs = make_vec_env(environment, n_envs=32, seed=1)
        return MaskablePPO(
            "MlpPolicy",
            envs,
            n_steps=128,
            batch_size=512,
            learning_rate=1e-3,
            ent_coef=0.02,
            seed=1,
        )

    # The network is too small to gain from threads.
    torch.set_num_threads(1)
    untrained, trained = model(), model().learn(args.steps)

    agents = [Policy("PPO untrained", untrained), Policy("PPO", trained)]
    grades = pardal.grade(game, ["random", "greedy", "mcts:iterations=100", *agents])
    columns = ["agent", "blunder_rate", "blunder_low", "blunder_high"]
    print(grades.query("side == 'both'")[columns].round(3).to_string(index=False))


if __name__ == "__main__":
    main()
