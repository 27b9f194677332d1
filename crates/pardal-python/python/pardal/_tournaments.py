"""`run`, `grade` and `sprt`, which do what the commands of those names do."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pardal import _native
from pardal._request import Agents, AnyGame, AnyPath, Games, Progress, Request
from pardal._scratch import Scratch
from pardal._tables import Run, read_csv

if TYPE_CHECKING:
    from pandas import DataFrame

OpeningValue = Literal["any", "drawn", "balanced"]


def run(
    games: Games = (),
    agents: Agents = (),
    *,
    first: Agents = (),
    second: Agents = (),
    experiment: AnyPath | None = None,
    rounds: int | None = None,
    seed: int | None = None,
    self_play: bool | None = None,
    opening_plies: int | None = None,
    opening_value: OpeningValue | None = None,
    opening_file: AnyPath | None = None,
    out: AnyPath | None = None,
    report: bool = True,
    keep_games: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Run:
    """Plays a tournament, in which each ordered pair of agents plays each game once a round.

    Args:
        games: Specs, sweeps, `Game`s, or dicts with the keys of an experiment file's tables.
        agents: The same, with `Agent`s, or objects that have `choose(state, rng)`.
        first, second: In place of `agents`, those that play only one side.
        experiment: An experiment file, whose keys the other arguments override.
        rounds: 100 by default.
        seed: The seed of all randomness, 1 by default.
        self_play: Whether an agent meets itself, as it does by default.
        opening_plies: Each round starts from this many random plies.
        opening_value: Keeps only openings of this solved value.
        opening_file: Rounds start from the positions in this file, in turn.
        out: The folder to write, or to continue. Without one, the games are kept in a temporary
            folder for as long as the result lives, and there is no report.
        report: Whether `out` gets the tables, charts and page as well as the games.
        keep_games: Goes on with the old games of an agent that has changed, which are otherwise
            played anew.
        threads: One for each core by default, or just one if a Python object plays.
        progress: Is called now and then with the number of games done, and their total.

    An agent's exception or Ctrl-C stops the run, and the same call with `out` continues it.
    """
    request = Request(
        seed, threads, progress, rounds, self_play, opening_plies, opening_value, opening_file
    )
    request.keep_games = keep_games
    request.enter(games, agents, first, second)
    if out is not None:
        _native.run(request, experiment, out, report)
        return Run(out)
    scratch = Scratch()
    try:
        _native.run(request, experiment, scratch.path, False)
    except BaseException:
        scratch.remove()
        raise
    return Run(scratch.path, scratch)


def grade(
    games: Games,
    agents: Agents,
    *,
    positions: int = 1000,
    seed: int = 1,
    from_ply: int | None = None,
    out: AnyPath | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> DataFrame:
    """Each agent's blunder rate on the same solved positions, in the columns of grade.csv.

    Args:
        positions: How many for each game, up to 100,000.
        from_ply: The first ply to grade, from 1. The default is the first that is cheap to solve.
        out: A folder for the files of `pardal grade`, which hold each agent's every move.
        progress: Is called now and then with the number of moves done, and their total.

    The other arguments are those of `run`.
    """
    request = Request(seed, threads, progress)
    request.enter(games, agents)
    scratch = Scratch()
    try:
        folder = scratch.path if out is None else Path(out)
        _native.grade(request, positions, from_ply, folder)
        return read_csv(folder / "grade.csv")
    finally:
        scratch.remove()


@dataclass(frozen=True)
class Evidence:
    """The result of `sprt`.

    Attributes:
        decision: "H1" if A's lead is rather `elo1`, "H0" if rather `elo0`, or "inconclusive".
        llr: The log-likelihood ratio of H1 to H0.
        lower, upper: The ratios at which H0 and H1 are accepted.
        pairs: How many pairs of games were played.
        pentanomial: The pairs in which A took 0, ½, 1, 1½ and 2 points.
        score: A's share of the points. It is biased, since the test chose when to stop.
    """

    decision: Literal["H0", "H1", "inconclusive"]
    llr: float
    lower: float
    upper: float
    pairs: int
    pentanomial: tuple[int, int, int, int, int]
    score: float


def sprt(
    game: AnyGame,
    agents: Agents,
    *,
    elo0: float,
    elo1: float,
    alpha: float = 0.05,
    beta: float = 0.05,
    max_pairs: int = 10_000,
    seed: int = 1,
    opening_plies: int | None = None,
    opening_value: OpeningValue | None = None,
    opening_file: AnyPath | None = None,
    out: AnyPath | None = None,
    keep_games: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Evidence:
    """Tests whether agent A is stronger than agent B, with no more games than it takes.

    Args:
        agents: A, and then B.
        elo0, elo1: A's lead under H0, and the greater one under H1, in logistic Elo.
        alpha, beta: The chances of accepting H1 wrongly, and H0 wrongly.
        max_pairs: When to give up. A pair is two games from one opening, with the sides swapped.
        opening_plies: 2 by default, unless there is an `opening_file`.
        out: A folder in which to keep the games as a run, or to continue the test.

    The other arguments are those of `run`.
    """
    request = Request(
        seed, threads, progress, None, False, opening_plies, opening_value, opening_file
    )
    request.keep_games = keep_games
    request.enter(game, agents)
    return Evidence(**_native.sprt(request, (elo0, elo1), alpha, beta, max_pairs, out))
