"""Weights that were trained elsewhere, as a file that plays."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from pardal._native import Game, write_network


def save_network(
    path: str | os.PathLike[str],
    game: Game | str | os.PathLike[str],
    layers: Sequence[tuple[ArrayLike, ArrayLike]],
    symmetric: bool = False,
) -> None:
    """Writes a network for `game` to a path that ends in `.safetensors`, which is then an agent.

    `layers` has the hidden layers, then the policy, then the value. Each is a weight of the shape
    (outputs, inputs) and a bias, as PyTorch's `Linear` keeps them. The input is a state's
    observation followed by its mask. Hidden layers end in a ReLU, and the value in a `tanh`.

    With `symmetric`, the agent sees the board through a random symmetry at each move, which suits
    weights that were trained on all of them.

    Hidden units are scaled down to fit the integers of play, and weights that would then play
    otherwise raise `ValueError`. After any error, the path holds what it held before.
    """
    if Path(path).suffix.lower() != ".safetensors":
        raise ValueError(f"a network's path must end in .safetensors, and {path} does not")
    flat = []
    for index, (weight, bias) in enumerate(layers):
        weight, bias = np.asarray(weight, np.float32), np.asarray(bias, np.float32)
        if weight.ndim != 2 or bias.shape != weight.shape[:1]:
            raise ValueError(
                f"layer {index} has the shapes {weight.shape} and {bias.shape}, "
                "and needs (outputs, inputs) and (outputs,)"
            )
        flat.append((weight.ravel().tolist(), bias.tolist()))
    write_network(path, game, flat, symmetric)
