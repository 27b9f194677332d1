"""Games whose rules are in Python, in the one form in which the compiled part calls them."""

import sys
import weakref
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from types import BuiltinFunctionType, FunctionType
from typing import Any, Protocol

import numpy as np

from pardal._native import Game

_METHODS = ("start", "side", "legal_moves", "play", "winner")
_SIDES = ("first", "second")
_living: list[weakref.ref[Game]] = []


class Rules(Protocol):
    """A game written in Python. A position is any hashable value that never changes.

    Its attribute `name`, or else its class's, is its identity. It may also have `evaluate(position)`,
    from -1 to 1 for the side on turn, and `draw(position)`, as text. For a model it needs
    `all_moves`, a list of every move, and `observation(position)`, an array of a fixed shape.
    """

    def start(self) -> Hashable:
        """The position before the first move."""

    def side(self, position: Any, /) -> str:
        """Who is to move: "first" or "second"."""

    def legal_moves(self, position: Any, /) -> Iterable[str]:
        """Words, in a fixed order; none exactly when the game is over."""

    def play(self, position: Any, move: str, /) -> Hashable:
        """The next position."""

    def winner(self, position: Any, /) -> str:
        """Of a finished game: "first", "second" or "draw"."""


def _parts(value: object) -> object:
    """What a pickle would hold of a value, or None if there can be none."""
    if isinstance(value, int):
        return hex(value)
    if isinstance(value, type | FunctionType | BuiltinFunctionType):
        return None if "<lambda>" in value.__qualname__ else value.__qualname__
    if "__dataclass_fields__" in vars(type(value)):
        # Its fields are all that it holds, apart from caches.
        own: Any = value
        return [type(own).__qualname__, *(getattr(own, field.name) for field in fields(own))]
    try:
        reduced = value.__reduce_ex__(2)
    except TypeError:
        return None
    if isinstance(value, frozenset):
        return frozenset(value), reduced[2:]
    return [list(part) if isinstance(part, Iterator) else part for part in reduced]


@dataclass(frozen=True)
class _Calls:
    given: object
    name: str
    start: Callable[[], object]
    side: Callable[[Any], str]
    legal_moves: Callable[[Any], object]
    play: Callable[[Any, Any], object]
    # It may change the position, which is then one from `copy`.
    play_on: Callable[[Any, Any], object]
    winner: Callable[[Any], str]
    draw: Callable[[Any], object]
    observation: Callable[[Any, int], object]
    copy: Callable[[Any], object]
    actions: int
    shape: Sequence[int]
    words: Sequence[str] = ()
    evaluate: Callable[[Any], float] | None = None
    is_openspiel: bool = False
    parts: Callable[[object], object] = _parts


def rules_of(given: Any) -> _Calls:
    """Those of a user's object or of a game of OpenSpiel's."""
    pyspiel = sys.modules.get("pyspiel")
    if pyspiel is not None and isinstance(given, pyspiel.Game):
        return _of_openspiel(given, pyspiel.GameType)
    if isinstance(given, type):
        raise TypeError(f"a game is an object, not a class: write {given.__name__}()")
    if missing := [name for name in _METHODS if not callable(getattr(given, name, None))]:
        raise TypeError(
            "a game is a spec or a Game, a game of OpenSpiel's, or an object with the methods of "
            f"pardal.Rules, and this {type(given).__name__} lacks {', '.join(missing)}"
        )
    name = getattr(given, "name", type(given).__name__)
    if not isinstance(name, str) or not name.strip():
        raise TypeError(f"a game's name is a str with a letter in it, and this one's is {name!r}")
    has_numbers = hasattr(given, "all_moves") and hasattr(given, "observation")
    moves = given.all_moves if has_numbers else []
    words = list(moves() if callable(moves) else moves)
    if len(set(words)) < len(words) or not all(isinstance(word, str) for word in words):
        raise ValueError(f"in the game `{name}`, `all_moves` must have each move once, as a str")
    return _Calls(
        given,
        name.strip(),
        start=given.start,
        side=given.side,
        legal_moves=given.legal_moves,
        play=given.play,
        play_on=given.play,
        winner=given.winner,
        evaluate=getattr(given, "evaluate", None),
        draw=getattr(given, "draw", repr),
        observation=lambda position, _: np.asarray(given.observation(position), "f").ravel(),
        copy=lambda position: position,
        actions=len(words),
        shape=np.shape(given.observation(given.start())) if has_numbers else [0],
        words=words,
    )


def _of_openspiel(game: Any, kinds: Any) -> _Calls:
    kind, name = game.get_type(), str(game).removesuffix("()")
    faults = {
        f"has {game.num_players()} players, not two": game.num_players() != 2,
        "has simultaneous moves, not turns": kind.dynamics != kinds.Dynamics.SEQUENTIAL,
        "has chance": kind.chance_mode != kinds.ChanceMode.DETERMINISTIC,
        "has hidden information": kind.information != kinds.Information.PERFECT_INFORMATION,
        "is not zero-sum": kind.utility not in (kinds.Utility.ZERO_SUM, kinds.Utility.CONSTANT_SUM),
    }
    if found := [fault for fault, holds in faults.items() if holds]:
        raise ValueError(f"Pardal cannot play `{name}`, since it {' and '.join(found)}")
    # In some games, such as chess, player 1 begins.
    first = max(game.new_initial_state().current_player(), 0)

    def side(state: Any) -> str:
        player = state.current_player()
        return _SIDES[state.move_number() % 2 if player < 0 else player ^ first]

    def play_on(state: Any, action: int) -> object:
        state.apply_action(action)
        return state

    def winner(state: Any) -> str:
        lead = state.returns()[first] - state.returns()[1 - first]
        return "draw" if lead == 0 else _SIDES[lead < 0]

    return _Calls(
        game,
        name,
        start=game.new_initial_state,
        side=side,
        legal_moves=lambda state: state.legal_actions(),
        play=lambda state, action: play_on(state.clone(), action),
        play_on=play_on,
        winner=winner,
        draw=str,
        observation=lambda state, seat: np.asarray(state.observation_tensor(seat ^ first), "f"),
        copy=lambda state: state.clone(),
        actions=game.num_distinct_actions(),
        shape=game.observation_tensor_shape() if kind.provides_observation_tensor else [0],
        is_openspiel=True,
    )


def remember(game: Game) -> None:
    """Lets folders that name the game find it, for as long as it lives."""
    _living[:] = [*(known for known in _living if known() is not None), weakref.ref(game)]


def living(identity: str, folder: object) -> Game | None:
    """The game that a `Run` played, or else the latest that was made with this identity."""
    games = [*getattr(folder, "_games", ()), *(known() for known in reversed(_living))]
    return next((game for game in games if game is not None and game.identity == identity), None)
