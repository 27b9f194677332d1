"""A game against a fixed opponent as a Gymnasium environment, with action masks.

Importing this module registers it as "Pardal-v0", for `gymnasium.make("Pardal-v0", game=...)`.
"""

import os
from random import Random
from typing import Any, Literal, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from pardal import _environments
from pardal._arguments import AnyPath, Player, as_game, as_player
from pardal._native import Agent, Game, IllegalMove, State

__all__ = ["Env"]

_Observation = NDArray[np.float32]

_MOST_DEALS = 1000


class Env(gymnasium.Env[_Observation, SupportsIndex]):
    """The learner plays all the seats of one side, and a step includes the opponent's answer.

    The reward is 1, 0 or -1 at the end. An illegal action loses at once, and `info["forfeit"]` says
    why. The move cap is a rule of the game, so it sets both `terminated` and `truncated`.

    Args:
        game: A `Game` or its spec.
        opponent: A spec, an `Agent`, or an object that has `choose(state, rng)`.
        side: The learner's: "first", "second", or "random" to draw one for each episode.
        opening_plies: Each episode starts with this many random plies.
        render_mode: "ansi" or "human", which show the board as text, or "rgb_array".
    """

    metadata = {  # noqa: RUF012
        "render_modes": _environments.RENDER_MODES,
        "render_fps": _environments.RENDER_FPS,
    }

    state: State
    """The position that the learner has before it."""

    def __init__(
        self,
        game: Game | AnyPath,
        opponent: Agent | Player | AnyPath = "random",
        side: Literal["first", "second", "random"] = "first",
        *,
        opening_plies: int = 0,
        render_mode: str | None = None,
    ) -> None:
        if side not in (*_environments.SIDES, "random"):
            raise ValueError(f"`side` is 'first', 'second' or 'random', and not {side!r}")
        if opening_plies < 0:
            raise ValueError(f"`opening_plies` cannot be negative, and is {opening_plies}")
        self.game = as_game(game)
        self.state = self.game.start()
        self.render_mode = _environments.checked_render_mode(render_mode)
        self.action_space = gymnasium.spaces.Discrete(self.game.actions)
        self.observation_space = gymnasium.spaces.Box(0, 1, self.game.observation_shape)
        if isinstance(opponent, str | os.PathLike):
            opponent = Agent(opponent)
        self._opponent = opponent if isinstance(opponent, Agent) else as_player(opponent)
        self._sides = _environments.SIDES if side == "random" else (side,)
        self._opening_plies = opening_plies
        self._rng = Random()
        # The seat that the learner last moved from; None between episodes.
        self._seat: int | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Observation, dict[str, Any]]:
        """Starts an episode, and plays on until the learner is to move.

        `options={"moves": "b0 a1"}` starts it after those moves, in place of a random opening.
        """
        super().reset(seed=seed)
        self._seat = None
        # Wrappers and other libraries pass options of their own.
        moves = (options or {}).get("moves")
        start = self.game.position("" if moves is None else moves)
        opening_plies = self._opening_plies if moves is None else 0
        self._rng = Random(int(self.np_random.integers(2**63)))
        side = self._rng.choice(self._sides)
        for _ in range(_MOST_DEALS):
            self.state = start
            while self.state.plies < opening_plies and not self.state.over:
                self.state = self.state.play(self._rng.choice(self.state.legal_actions()))
            self._answer(side)
            if not self.state.over:
                self._seat = self.state.seat
                return self._show(self._seat, {})
        advice = "lower `opening_plies`" if moves is None else "give fewer `moves`"
        raise ValueError(f"{_MOST_DEALS} games in a row ended before {side} had a move; {advice}")

    def step(self, action: SupportsIndex) -> tuple[_Observation, float, bool, bool, dict[str, Any]]:
        """Plays the action, and the opponent's moves up to the learner's next turn."""
        if self._seat is None:
            raise gymnasium.error.ResetNeeded("no episode is under way: call reset()")
        seat, side, info = self._seat, self.state.side, {}
        try:
            self.state = self.state.play(action)
        except IllegalMove as error:
            info["forfeit"] = str(error)
        else:
            # If the opponent raises an exception, the learner must not move in its place.
            self._seat = None
            self._answer(side)
        winner = _environments.forfeit_winner(self.state) if info else self.state.winner
        self._seat = None if winner else self.state.seat
        observation, info = self._show(seat if winner else self.state.seat, info)
        capped = self.state.ending == "move-cap"
        return observation, _environments.reward(winner, seat), bool(winner), capped, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name that sb3-contrib looks for."""
        return self.state.mask()

    def render(self) -> Any:
        """The board as text, which "human" prints, or as pixels for "rgb_array"."""
        return _environments.render(self.state, self.render_mode)

    def _answer(self, learner: str) -> None:
        while not self.state.over and self.state.side != learner:
            if isinstance(self._opponent, Agent):
                move = self._opponent.choose(self.state, self._rng.getrandbits(64))
                self.state = self.state.play(move)
            else:
                self.state = self.state.play(self._opponent.choose(self.state, self._rng))

    def _show(self, seat: int, info: dict[str, Any]) -> tuple[_Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        # `Discrete.sample` takes a mask only as int8.
        mask = self.state.mask().view(np.int8)
        return self.state.observation(seat), {**info, "action_mask": mask}


gymnasium.register("Pardal-v0", entry_point="pardal.gymnasium:Env")
