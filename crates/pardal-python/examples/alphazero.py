"""AlphaZero with a small convolutional network, whose blunders are plotted as it learns.

It needs `pip install torch matplotlib`.
"""

import argparse
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
import torch
from torch import nn

import pardal

WIDTH = 32


class Network(nn.Module):
    def __init__(self, game: pardal.Game) -> None:
        super().__init__()
        self.game = game
        planes, rows, columns = game.start().planes().shape
        layers = [nn.Conv2d(inputs, WIDTH, 3, padding=1) for inputs in (planes, WIDTH, WIDTH)]
        self.body = nn.Sequential(*(part for layer in layers for part in (layer, nn.ReLU())))
        self.policy = nn.Linear(WIDTH * rows * columns, game.actions)
        self.value = nn.Linear(WIDTH, 1)

    def forward(self, observations: Any, masks: Any) -> tuple[Any, Any]:
        features = self.body(torch.from_numpy(self.game.planes(observations)))
        logits = self.policy(features.flatten(1)).masked_fill(~torch.from_numpy(masks), -1e9)
        return logits, self.value(features.sum((2, 3)) / 6).tanh().squeeze(1)


def learn(network: Network, optimiser: Any, data: pardal.Lessons) -> None:
    for rows in torch.randperm(len(data.values)).split(64):
        rows = rows.numpy()
        logits, values = network(data.observations[rows], data.masks[rows])
        loss = nn.functional.cross_entropy(logits, torch.from_numpy(data.policies[rows]))
        loss += nn.functional.mse_loss(values, torch.from_numpy(data.values[rows]))
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="domineering:board=6x6")
    parser.add_argument("--generations", type=int, default=12)
    parser.add_argument("--episodes", type=int, default=500, help="in each generation")
    parser.add_argument("--figure", default="blunders.svg")
    args = parser.parse_args()

    torch.manual_seed(1)
    # The network is too small to gain from threads.
    torch.set_num_threads(1)
    network = Network(game := pardal.Game(args.game))
    optimiser = torch.optim.AdamW(network.parameters(), lr=2e-3)
    model, grades = torch.no_grad()(network), []
    for generation in range(args.generations + 1):
        if generation > 0:
            data = pardal.self_play(
                game, model, args.episodes, generation, simulations=16, opening_plies=8
            )
            learn(network, optimiser, data)
        if generation % 3 == 0 or generation == args.generations:
            agents = [pardal.Guided(model, count, f"{count} simulations") for count in (0, 16)]
            graded = pardal.grade(game, [*agents, "greedy", "mcts:iterations=1000"], play_on=0)
            grades.append(graded.query("side == 'both'").assign(games=generation * args.episodes))

    table = pd.concat(grades)[["games", "agent", "blunder_rate", "blunder_low", "blunder_high"]]
    print(table.round(3).to_string(index=False))
    for agent, own in table.groupby("agent"):
        plt.plot(own["games"], 100 * own["blunder_rate"], marker="o", label=agent)
        plt.fill_between(
            own["games"], 100 * own["blunder_low"], 100 * own["blunder_high"], alpha=0.2
        )
    plt.gca().set(xlabel="Games of self-play", ylabel="Blunders (%), with 95% intervals", ylim=0)
    plt.legend(title=args.game)
    plt.savefig(args.figure)


if __name__ == "__main__":
    main()
