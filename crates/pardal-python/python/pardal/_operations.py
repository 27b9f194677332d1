"""The functions on one game or puzzle. Each does what the command of its name does."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, SupportsIndex

from pardal import _native
from pardal._arguments import AnyAgent, AnyPath, FromPly, OneGame, Part, Progress, as_game
from pardal._native import Agent, State
from pardal._tables import read_csv, table

if TYPE_CHECKING:
    from pandas import DataFrame


def calibrate(
    game: OneGame,
    agents: Agent | AnyPath | Iterable[Agent | AnyPath],
    ms: float | Iterable[float],
    *,
    progress: Progress = True,
) -> DataFrame:
    """For each agent and time, the `spec` whose counted budget costs `ms` of CPU time a move."""
    return table(_native.calibrate(locals()), ["agent", "ms", "spec"])


def positions(
    game: OneGame,
    count: int,
    *,
    agent: AnyAgent | None = None,
    part: Part | None = None,
    seed: int = 1,
    from_ply: FromPly = None,
    threads: int | None = None,
    progress: Progress = True,
) -> DataFrame:
    """Distinct solved positions, from random games or from those of `agent` against itself."""
    header, *rows = _native.positions(locals())
    found = table(rows, header)
    return found.assign(plies=found["plies"].replace("", "nan").astype(float))


@dataclass(frozen=True)
class Replay:
    """One game.

    Attributes:
        states: Its start, and the state after each move.
        winner, ending: Its result, unless it is unfinished.
        first, second: Who played, if it is from a run.
        blunders: If asked for: the ply, side, move, a better one, and the winner before and after.
        conclusion: With those, a sentence on the move that decided the game.
    """

    states: list[State] = field(repr=False)
    winner: str | None = None
    ending: str | None = None
    first: str | None = None
    second: str | None = None
    blunders: DataFrame | None = field(default=None, repr=False)
    conclusion: str | None = None


def replay(
    folder: AnyPath | None = None,
    row: int | None = None,
    *,
    game: OneGame | None = None,
    moves: str | Iterable[str | SupportsIndex] | None = None,
    blunders: bool = False,
    draw: AnyPath | Iterable[AnyPath] = (),
    from_ply: FromPly = None,
    progress: Progress = True,
) -> Replay:
    """The game in a `row` of a run, from 1, or that of these `moves`. `draw` names pictures."""
    if [folder is None, row is None, game is not None, moves is not None].count(True) % 4:
        raise TypeError("give `folder` and `row`, or `game` and `moves`")
    if game is not None and moves is not None:
        game = as_game(game)
        moves = " ".join(game.position(moves).moves)
    found = _native.replay(locals())
    if "blunders" in found:
        columns = ["ply", "side", "move", "better", "before", "after"]
        found["blunders"] = table(found["blunders"], columns)
    return Replay(**found)


@dataclass(frozen=True)
class Tiling:
    """The keys of `pardal tile --json`. A solution is a list of its rows.

    The numbers are None if there are too many solutions to list, unless `count` asks for them.
    """

    distinct: int | None
    total: int | None
    symmetries: int | None
    solutions: list[list[str]] = field(default_factory=list)
    hint: dict[str, Any] | None = None


def tile(
    shape: AnyPath,
    *,
    pieces: AnyPath | None = None,
    spare: bool = False,
    count: bool = False,
    hint: bool = False,
    all: bool = False,
    limit: int | None = None,
    seed: int | None = None,
    total: bool = False,
    draw: AnyPath | Iterable[AnyPath] = (),
    threads: int | None = None,
) -> Tiling:
    """Covers a shape, such as "6x10" or a file, and by default gives its first solution.

    Args:
        pieces: Names of pieces and sets, or a game file that has them.
        spare: Lays all the pieces on a larger shape, and leaves cells empty.
        count, hint: Gives only the numbers, or one more piece where the most solutions have it.
        all, limit, seed: Gives every solution, so many, or a random choice.
        total: Tells apart solutions that a turn or flip maps onto each other.
        draw: The .svg, .png or .pdf files to draw the result in.
    """
    return Tiling(**json.loads(_native.tile(locals())))


@dataclass(frozen=True)
class Training:
    """The file of a trained network, which is an agent's spec, and the table of progress.csv."""

    network: Path
    progress: DataFrame = field(repr=False)


def train(
    game: OneGame,
    out: AnyPath,
    *,
    episodes: int | None = None,
    minutes: float | None = None,
    seed: int = 1,
    layers: Sequence[int] | None = None,
    simulations: int | None = None,
    grading: bool = True,
    threads: int | None = None,
    progress: Progress = True,
) -> Training:
    """Trains a network by self-play in the folder `out`, or goes on with the one there.

    Args:
        episodes, minutes: How long the whole training is; 5 minutes by default. With episodes, a
            seed decides it.
        layers: The width of each hidden layer.
        simulations: The most of each move in self-play.
        grading: Whether to measure blunders, which needs the game's solver.
    """
    return Training(_native.train(locals()), read_csv(Path(out, "progress.csv")))
