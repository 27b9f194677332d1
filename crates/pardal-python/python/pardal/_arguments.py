"""What the functions take as games, agents and paths."""

import copy
import os
from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any, Literal, Protocol, SupportsIndex, TypeAlias

from pardal._guests import Rules
from pardal._native import Agent, Game, State


class Player(Protocol):
    """An agent written in Python. Its attribute `name`, or else its class's, is its identity."""

    def choose(self, state: State, rng: Random, /) -> str | SupportsIndex:
        """A legal move or action. `rng` is seeded for this seat and game."""


AnyPath: TypeAlias = str | os.PathLike[str]
OneGame: TypeAlias = Game | Rules | AnyPath
AnyGame: TypeAlias = OneGame | Mapping[str, object]
AnyAgent: TypeAlias = Agent | Player | AnyPath | Mapping[str, object]
Games: TypeAlias = AnyGame | Iterable[AnyGame]
Agents: TypeAlias = AnyAgent | Iterable[AnyAgent]
FromPly: TypeAlias = int | dict[str, int] | None
Times: TypeAlias = float | Iterable[float] | None
Part: TypeAlias = Literal["train", "test"]
OpeningValue: TypeAlias = Literal["any", "drawn", "balanced"]
Progress: TypeAlias = Callable[[int, int], object] | bool


def as_game(game: OneGame) -> Game:
    """The game, or the one that a spec names."""
    return game if isinstance(game, Game) else Game(game)


def as_player(agent: object) -> Player:
    """The object, once it is known to be able to play."""
    if isinstance(agent, type):
        raise TypeError(f"an agent is an object, not a class: write {agent.__name__}()")
    if not callable(getattr(agent, "choose", None)):
        raise TypeError(
            "an agent is a spec, or an object with a method choose(state, rng), "
            f"and this is of type {type(agent).__name__}"
        )
    return agent  # type: ignore[return-value]


def takes_budget(agent: object) -> bool:
    """Whether `cpu_ms` is to give it one."""
    return hasattr(agent, "with_budget") and getattr(agent, "has_budget", False) is not True


def budgeted(agent: Any, count: int) -> Player:
    """The agent with this budget. Its method works on a copy, which it may change or replace."""
    twin = copy.copy(agent)
    changed = twin.with_budget(count)
    return as_player(twin if changed is None else changed)


def name_of(agent: object) -> str:
    """What a run calls the object."""
    name = getattr(as_player(agent), "name", type(agent).__name__)
    if not isinstance(name, str):
        raise TypeError(f"an agent's name is a str, and this one's is {name!r}")
    return name.strip()
