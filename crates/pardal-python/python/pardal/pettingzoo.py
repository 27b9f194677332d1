"""A game as a PettingZoo environment, in which the agents take turns."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from pardal import _environments
from pardal._arguments import AnyPath, as_game
from pardal._native import Game, IllegalMove, State

__all__ = ["env", "raw_env"]

_Observation = dict[str, NDArray[Any]]


def env(
    game: Game | AnyPath, render_mode: str | None = None
) -> AECEnv[str, _Observation, SupportsIndex | None]:
    """The environment of a `Game` or its spec: a `raw_env` that insists on `reset` first."""
    return OrderEnforcingWrapper(raw_env(game, render_mode))


class raw_env(AECEnv[str, _Observation, SupportsIndex | None]):
    """The agents are the seats: "player_0" and "player_1", and two more in a game of teams.

    An observation has "observation" and "action_mask". The reward is 1, 0 or -1 at the end. An
    illegal action loses at once, and `infos[agent]["forfeit"]` says why. The move cap is a rule of
    the game, so it sets both `terminations` and `truncations`.
    """

    position: State
    """The game as it stands."""

    def __init__(self, game: Game | AnyPath, render_mode: str | None = None) -> None:
        self.game = as_game(game)
        self.position = self.game.start()
        self.metadata = {
            "name": "pardal_v0",
            "render_modes": _environments.RENDER_MODES,
            "render_fps": _environments.RENDER_FPS,
            "is_parallelizable": False,
        }
        self.render_mode = _environments.checked_render_mode(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(self.game.seats)]
        self.action_spaces = {
            agent: spaces.Discrete(self.game.actions) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, self.game.observation_shape),
                action_mask=spaces.Box(0, 1, (self.game.actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """The same for every agent."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The same for every agent."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a game, after `options["moves"]` if given. The seed changes nothing."""
        self.position = self.game.position((options or {}).get("moves", ""))
        self.agents = self.possible_agents[:]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, str]] = {agent: {} for agent in self.agents}
        self._settle(self.position.winner)

    def observe(self, agent: str) -> _Observation:
        """The position from the agent's seat. Only the mover's mask has legal actions."""
        seat = self.possible_agents.index(agent)
        mask = self.position.mask() & (seat == self.position.seat)
        return {"observation": self.position.observation(seat), "action_mask": mask.view(np.int8)}

    def step(self, action: SupportsIndex | None) -> None:
        """Plays the selected agent's action. Once the game is over, each agent steps with None."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        try:
            self.position = self.position.play(action)  # type: ignore[arg-type]
        except IllegalMove as error:
            self.infos[self.agent_selection] = {"forfeit": str(error)}
            self._settle(_environments.forfeit_winner(self.position))
        else:
            self._settle(self.position.winner)

    def render(self) -> str | NDArray[np.uint8] | None:
        """The board as text, which "human" prints, or as pixels for "rgb_array"."""
        return _environments.render(self.position, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _settle(self, winner: str | None) -> None:
        self.agent_selection = self.possible_agents[self.position.seat]
        self.rewards = {
            agent: _environments.reward(winner, seat) for seat, agent in enumerate(self.agents)
        }
        self.terminations = dict.fromkeys(self.agents, winner is not None)
        self.truncations = dict.fromkeys(self.agents, self.position.ending == "move-cap")
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
