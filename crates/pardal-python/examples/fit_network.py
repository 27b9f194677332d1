"""Fits a network to solved positions with NumPy alone, saves it as an agent, and grades it."""

import argparse
import csv
import subprocess
import sys

import numpy as np
from numpy.typing import NDArray

import pardal

Array = NDArray[np.float32]
BATCH = 128
UNITS = 128


def data_set(spec: str, count: int) -> tuple[Array, Array, Array]:
    """For each position: the network's input, the moves that keep the value, and that value."""
    command = [sys.executable, "-m", "pardal", "positions", "--game", spec, "--count", str(count)]
    text = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    game, inputs, policies, values = pardal.Game(spec), [], [], []
    for row in csv.DictReader(text.splitlines()):
        state = game.position(row["moves"])
        inputs.append(np.concatenate([state.observation(), state.mask()]))
        policy = np.zeros(game.actions)
        policy[[game.action(move) for move in row["keeping"].split()]] = 1
        policies.append(policy / policy.sum())
        values.append([{row["side"]: 1, "draw": 0}.get(row["winner"], -1)])
    return (
        np.array(inputs, np.float32),
        np.array(policies, np.float32),
        np.array(values, np.float32),
    )


def fit(inputs: Array, policies: Array, values: Array, steps: int) -> list[tuple[Array, Array]]:
    """One hidden layer and the two heads, by gradient descent."""
    rng, actions = np.random.default_rng(1), policies.shape[1]
    shapes = [(UNITS, inputs.shape[1]), (actions, UNITS), (1, UNITS)]
    layers = [
        (rng.normal(0, 0.1, shape).astype(np.float32), np.zeros(shape[0], np.float32))
        for shape in shapes
    ]
    hidden, policy, value = layers
    for step in range(steps):
        rows = rng.integers(len(inputs), size=BATCH)
        batch = inputs[rows]
        units = np.maximum(batch @ hidden[0].T + hidden[1], 0)
        logits = units @ policy[0].T + policy[1]
        odds = np.exp(logits - logits.max(axis=1, keepdims=True)) * batch[:, -actions:]
        guess = np.tanh(units @ value[0].T + value[1])

        # The slopes of the cross-entropy and of the squared error, at each layer's output.
        at_policy = odds / odds.sum(axis=1, keepdims=True) - policies[rows]
        at_value = (guess - values[rows]) * (1 - guess**2)
        at_hidden = (at_policy @ policy[0] + at_value @ value[0]) * (units > 0)
        rate = 0.3 * (1 - step / steps) / BATCH
        for (weight, bias), slope, below in zip(
            layers, [at_hidden, at_policy, at_value], [batch, units, units], strict=True
        ):
            weight -= rate * slope.T @ below
            bias -= rate * slope.sum(axis=0)
    return layers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="leopards-large")
    parser.add_argument("--positions", type=int, default=50_000)
    parser.add_argument("--steps", type=int, default=20_000)
    options = parser.parse_args()

    layers = fit(*data_set(options.game, options.positions), options.steps)
    pardal.save_network("fitted.safetensors", options.game, layers)
    # A small game has few positions, so many of these were in the data set too.
    grades = pardal.grade(options.game, ["random", "fitted.safetensors:simulations=0/100"], seed=2)
    print(grades[grades.side == "both"][["agent", "blunder_rate"]].to_string(index=False))


if __name__ == "__main__":
    main()
