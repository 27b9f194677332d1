"""Turns Python's games and agents into the texts that the command line takes."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Protocol, SupportsIndex, TypeAlias

from pardal._native import OBJECT_COMMAND, Agent, Game, State
from pardal._scratch import Scratch


class Player(Protocol):
    """An agent written in Python. Its attribute `name`, or else its class's, is its identity."""

    def choose(self, state: State, rng: Random, /) -> str | SupportsIndex:
        """A legal move or action. `rng` is seeded for this seat and game."""


AnyPath: TypeAlias = str | os.PathLike[str]
AnyGame: TypeAlias = Game | AnyPath | Mapping[str, object]
AnyAgent: TypeAlias = Agent | Player | AnyPath | Mapping[str, object]
Games: TypeAlias = AnyGame | Iterable[AnyGame]
Agents: TypeAlias = AnyAgent | Iterable[AnyAgent]
Progress: TypeAlias = Callable[[int, int], object]


def as_game(game: Game | AnyPath) -> Game:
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


@dataclass
class Request:
    """What the compiled part reads. `enter` fills in the games and the agents."""

    seed: int | None
    threads: int | None
    progress: Progress | None
    rounds: int | None = None
    self_play: bool | None = None
    opening_plies: int | None = None
    opening_value: str | None = None
    opening_file: AnyPath | None = None
    keep_games: bool = False
    games: list[str] = field(default_factory=list)
    agents: list[str] = field(default_factory=list)
    first: list[str] = field(default_factory=list)
    second: list[str] = field(default_factory=list)
    objects: dict[str, Player] = field(default_factory=dict)
    copies: list[Scratch] = field(default_factory=list)

    def enter(self, games: Games, agents: Agents, first: Agents = (), second: Agents = ()) -> None:
        """Each argument is one game or agent, or several."""
        for game in _listed(games):
            if not isinstance(game, Game | str | os.PathLike | Mapping):
                raise TypeError(f"a game is a spec or a Game, and this is {game!r}")
            self.games.append(self._flag(game))
        for flags, given in [(self.agents, agents), (self.first, first), (self.second, second)]:
            flags.extend(map(self._flag, _listed(given)))
        if self.objects and self.threads is None:
            # An object may remember things between moves, so it plays one game at a time.
            self.threads = 1

    def _flag(self, item: object) -> str:
        if isinstance(item, Mapping):
            return self._toml(item)
        return self._spec(item) or self._toml(self._table(item))

    def _table(self, agent: object) -> dict[str, object]:
        player = as_player(agent)
        name = getattr(player, "name", type(player).__name__)
        if not isinstance(name, str):
            raise TypeError(f"an agent's name is a str, and this one's is {name!r}")
        name = name.strip()
        if self.objects.setdefault(name, player) is not player:
            raise ValueError(f"two agents have the name `{name}`; give each its own `name`")
        return {"name": name, "command": [OBJECT_COMMAND]}

    def _toml(self, value: object) -> str:
        value = _without_numpy(value)
        if isinstance(value, str | bool | int | float):
            return json.dumps(value, ensure_ascii=False)
        if isinstance(value, list | tuple):
            return f"[{', '.join(map(self._toml, value))}]"
        if isinstance(value, Mapping):
            # As with an argument, None asks for the default.
            given = ((key, item) for key, item in value.items() if item is not None)
            pairs = (f"{self._toml(key)} = {self._toml(item)}" for key, item in given)
            return f"{{ {', '.join(pairs)} }}"
        return self._toml(self._spec(value) or self._table(value))

    def _spec(self, item: object) -> str | None:
        if isinstance(item, Game | Agent):
            if _is_as_its_spec_says(item):
                return item.spec
            self.copies.append(Scratch())
            return item._copy_into(self.copies[-1].path)
        # A space stands for an empty spec, so that the compiled part says what is missing.
        return (os.fspath(item) or " ") if isinstance(item, str | os.PathLike) else None


def _listed(given: object) -> list[object]:
    given = _without_numpy(given)
    if isinstance(given, str | Mapping) or hasattr(given, "choose"):
        return [given]
    return list(given) if isinstance(given, Iterable) else [given]


def _without_numpy(value: object) -> object:
    """NumPy's arrays and numbers have a method `choose`, and would pass for agents."""
    return value.tolist() if hasattr(value, "__array__") and hasattr(value, "tolist") else value


def _is_as_its_spec_says(item: Game | Agent) -> bool:
    """Not once its file has changed or gone."""
    try:
        return type(item)(item.spec) == item
    except ValueError:
        return False
