"""Pardal's games in OpenSpiel, and OpenSpiel's bots in Pardal.

Importing this module registers the game "pardal", whose parameter `game` is a spec.
"""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any
from urllib.parse import quote, unquote, unquote_to_bytes

import numpy as np
import pyspiel
from open_spiel.python.observation import IIGObserverForPublicInfoGame

from pardal import _environments
from pardal._arguments import AnyPath, as_game
from pardal._native import Game, State
from pardal._shared_games import shared_game

__all__ = ["Bot", "load"]

_TYPE = pyspiel.GameType(
    short_name="pardal",
    long_name="A game of Pardal's",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.DETERMINISTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=4,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification={"game": "leopards", "content": ""},
)


def load(game: Game | AnyPath) -> pyspiel.Game:
    """A `Game` or its spec as a `pyspiel.Game`, with the same actions. Its players are the seats."""
    return _Game(rules=as_game(game))


class Bot:
    """An OpenSpiel bot as an agent for `run`, `grade` and `sprt`.

    `make(game, seed)` gives a new `pyspiel.Bot` for a `pyspiel.Game`. It is called for each move,
    with a seed below 2**31, so that a run can be reproduced and continued.
    """

    def __init__(self, name: str, make: Callable[[pyspiel.Game, int], pyspiel.Bot]) -> None:
        self.name = name
        self._make = make

    def choose(self, state: State, rng: Random) -> int:
        """The bot's action."""
        theirs = state.native
        if not isinstance(theirs, pyspiel.State):
            theirs = load(state.game).new_initial_state(state.moves)
        game = theirs.get_game()
        bot = self._make(game, rng.getrandbits(31))
        if isinstance(bot, pyspiel.MCTSBot):
            # In OpenSpiel 2.0 its `step` crashes on any game written in Python, its own included.
            return int(bot.step_with_policy(theirs)[1])
        return int(bot.step(theirs))


def _rules(params: dict[str, str]) -> Game:
    spec, content = unquote(params["game"]), unquote_to_bytes(params["content"])
    return shared_game(spec, content) if content else Game(spec)


class _Game(pyspiel.Game):
    def __init__(self, params: dict[str, str] | None = None, rules: Game | None = None) -> None:
        self.rules = rules or _rules(_TYPE.parameter_specification | (params or {}))
        info = pyspiel.GameInfo(
            num_distinct_actions=self.rules.actions,
            max_chance_outcomes=0,
            num_players=self.rules.seats,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=self.rules.max_plies,
        )
        # OpenSpiel's own names of games would split a spec at its commas and equals signs.
        params = {"game": quote(self.rules.spec)}
        if content := self.rules._content():
            # OpenSpiel copies a state by loading its game from these parameters.
            params["content"] = quote(content)
        super().__init__(_TYPE, info, params)

    def new_initial_state(self, moves: str | Iterable[str] = "") -> "_State":
        state = _State(self)
        end = self.rules.position(moves)
        setup = len(end.moves) - end.plies
        state.position = self.rules.position(end.moves[:setup])
        for move in end.moves[setup:]:
            state.apply_action(self.rules.action(move))
        return state

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        if iig_obs_type is None or (iig_obs_type.public_info and not iig_obs_type.perfect_recall):
            return _Observer(self.rules)
        return IIGObserverForPublicInfoGame(iig_obs_type, params)

    def __reduce__(self) -> tuple[Callable[[Game], pyspiel.Game], tuple[Game]]:
        return load, (self.rules,)


class _State(pyspiel.State):
    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self.position = game.rules.start()

    def current_player(self) -> int:
        return int(pyspiel.PlayerId.TERMINAL) if self.position.over else self.position.seat

    def _legal_actions(self, player: int) -> list[int]:
        return self.position.legal_actions()

    def _apply_action(self, action: int) -> None:
        self.position = self.position.play(action)

    def _action_to_string(self, player: int, action: int) -> str:
        return self.position.game.move(action)

    def is_terminal(self) -> bool:
        return self.position.over

    def returns(self) -> list[float]:
        seats = range(self.position.game.seats)
        return [_environments.reward(self.position.winner, seat) for seat in seats]

    def __str__(self) -> str:
        # OpenSpiel's solvers tell states apart by this text, and the board alone would not do.
        position = self.position
        return f"{position}\nPlies: {position.plies}, seat to move: {position.seat}"


class _Observer:
    def __init__(self, rules: Game) -> None:
        self.tensor = np.zeros(rules.observation_shape, np.float32)
        self.dict = {"observation": self.tensor}

    def set_from(self, state: _State, player: int) -> None:
        self.tensor[:] = state.position.observation(player)

    def string_from(self, state: _State, player: int) -> str:
        return str(state)


pyspiel.register_game(_TYPE, _Game)
