"""Observations as planes, for a convolution."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray


def _flat(observations: ArrayLike, entries: int) -> NDArray[np.float32]:
    flat = np.asarray(observations, np.float32)
    if flat.shape[-1:] != (entries,):
        raise ValueError(
            f"an observation has {entries} entries, and these have the shape {flat.shape}"
        )
    return flat


def reshaped(observations: ArrayLike, shape: Sequence[int]) -> NDArray[np.float32]:
    """Those of a game whose own observations have this shape."""
    if len(shape) not in (2, 3):
        raise ValueError(
            f"this game's observations have the shape {tuple(shape)}, which is no grid"
        )
    flat = _flat(observations, int(np.prod(shape)))
    return flat.reshape(*flat.shape[:-1], *[1, *shape][-3:])


def laid_out(
    observations: ArrayLike, entries: int, boards: int, cells: list[tuple[int, int]]
) -> NDArray[np.float32]:
    """Those that begin with so many boards, whose cells are at these rows and columns."""
    if len(set(cells)) < len(cells):
        raise ValueError("this game's points lie on no grid")
    flat, (rows, columns) = _flat(observations, entries), np.transpose(cells)
    batch, on_boards = flat.shape[:-1], boards * len(cells)
    shape = (*batch, boards + 1 + entries - on_boards, rows.max() + 1, columns.max() + 1)
    planes = np.zeros(shape, np.float32)
    planes[..., :boards, rows, columns] = flat[..., :on_boards].reshape(*batch, boards, len(cells))
    planes[..., boards, rows, columns] = 1
    planes[..., boards + 1 :, :, :] = flat[..., on_boards:, None, None]
    return planes
