"""The network's search, guided by any function of a batch of positions."""

import operator
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pardal import _native
from pardal._arguments import OneGame, Progress
from pardal._messages import Watcher
from pardal._native import State

_Floats: TypeAlias = NDArray[np.float32]
Model: TypeAlias = Callable[[_Floats, NDArray[np.bool_]], tuple[Any, Any]]


def _ask(model: Model, observations: _Floats, masks: NDArray[np.bool_]) -> tuple[_Floats, _Floats]:
    """The model's logits and values, each as one flat array."""
    answer = model(observations, masks)
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise TypeError(f"a model gives logits and values, and this gave a {type(answer).__name__}")
    on_host = (part.detach().float().cpu() if hasattr(part, "detach") else part for part in answer)
    logits, values = (np.asarray(part, np.float32) for part in on_host)
    rows = len(masks)
    if logits.shape != masks.shape or values.shape not in ((rows,), (rows, 1)):
        raise ValueError(
            f"the model must give logits of the shape {masks.shape} and values of the shape "
            f"({rows},), and gave {logits.shape} and {values.shape}"
        )
    return logits.ravel(), values.ravel()


def _checked(model: Model) -> Model:
    if not callable(model):
        raise TypeError(f"a model is a function, and this is of type {type(model).__name__}")
    return model


class Guided:
    """An agent that searches as a network does, with `model` in the network's place.

    Args:
        model: Takes float32 observations and bool masks, with a row for each position. It gives a
            row of logits for each, and its value from -1 to 1 for the side on turn.
        simulations: The positions to search for a move; 0 for the bare policy. By default 100, or
            what `cpu_ms` gives.
        c: The exploration constant.
    """

    def __init__(
        self, model: Model, simulations: int | None = None, name: str = "Guided", *, c: float = 1.5
    ) -> None:
        if simulations is not None and not 0 <= operator.index(simulations) <= 10**9:
            raise ValueError(f"`simulations` must be from 0 to 1000000000, and is {simulations}")
        if not 0 <= c <= 100:
            raise ValueError(f"`c` must be from 0 to 100, and is {c}")
        self.model, self.name, self.c = _checked(model), name, c
        self.simulations = 100 if simulations is None else simulations
        # As with a spec, `cpu_ms` leaves a given budget alone.
        self.has_budget = simulations is not None

    def with_budget(self, simulations: int) -> "Guided":
        """The same with so many simulations."""
        return Guided(self.model, simulations, self.name, c=self.c)

    def choose(self, state: State, rng: Random | None = None, /) -> str:
        """Its move, which no chance decides."""
        return _native.guided_move(state, partial(_ask, self.model), self.simulations, self.c)


@dataclass(frozen=True)
class Lessons:
    """What `self_play` gives: a row for each position that was searched, game by game.

    Attributes:
        observations, masks: The positions, as the model got them.
        policies: For each action, its share of the policy as the search has improved it.
        values: The game's result for the side on turn: 1, 0 or -1.
        simulations: How many all the searches made.
    """

    observations: _Floats = field(repr=False)
    masks: NDArray[np.bool_] = field(repr=False)
    policies: _Floats = field(repr=False)
    values: _Floats = field(repr=False)
    simulations: int


def self_play(
    game: OneGame,
    model: Model,
    episodes: int = 1000,
    seed: int = 1,
    *,
    simulations: int = 32,
    opening_plies: int = 0,
    batch: int = 512,
    progress: Progress = True,
) -> Lessons:
    """Plays games of `model` against itself with the search of `train`, and gives what to learn.

    Args:
        model: As for `Guided`. It is called on this thread.
        episodes: How many games.
        simulations: The most for each move.
        opening_plies: Each game begins with a random number of random moves, up to this.
        batch: How many games are under way at once, and so the most rows in a call.
    """
    with closing(Watcher(progress, ["episodes"])) as watcher:

        def show(done: int) -> None:
            watcher.show([("episodes", (done, episodes), done == episodes)])

        ask, sizes = partial(_ask, _checked(model)), (episodes, batch, simulations, opening_plies)
        return Lessons(*_native.self_play(game, ask, sizes, seed, show))
