"""What the faces for other libraries share."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from pardal._native import Game, State

SIDES = ("first", "second")
RENDER_MODES = ["ansi", "human", "rgb_array"]
RENDER_FPS = 2
_SPARE_PIXELS = 102


def reward(winner: str | None, seat: int) -> float:
    """1 for a seat of the winning side, -1 for one of the other, and otherwise 0."""
    if winner not in SIDES:
        return 0.0
    return 1.0 if winner == SIDES[seat % 2] else -1.0


def forfeit_winner(state: State) -> str:
    """Who wins if the mover forfeits."""
    return SIDES[(state.seat + 1) % 2]


def checked_render_mode(mode: str | None) -> str | None:
    """The mode, if it is one."""
    if mode is not None and mode not in RENDER_MODES:
        raise ValueError(f"`render_mode` is 'ansi', 'human', 'rgb_array' or None, and not {mode!r}")
    return mode


@lru_cache(maxsize=4)
def _frame_shape(game: Game) -> tuple[int, int, int]:
    """A video needs frames of one size, and the lines below the board come and go."""
    height, width, colours = game.start()._pixels().shape
    return height + _SPARE_PIXELS, width, colours


def render(state: State, mode: str | None) -> str | NDArray[np.uint8] | None:
    """Gives the board as text for "ansi" or pixels for "rgb_array", and prints it for "human"."""
    if mode == "rgb_array":
        frame = np.full(_frame_shape(state.game), 255, np.uint8)
        pixels = state._pixels()[: frame.shape[0], : frame.shape[1]]
        frame[: pixels.shape[0], : pixels.shape[1]] = pixels
        return frame
    if mode == "human":
        print(state, end="\n\n")
    return str(state) if mode == "ansi" else None
