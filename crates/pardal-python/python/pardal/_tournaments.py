"""The functions that play games. Each hands its arguments to the compiled part by their names."""

from __future__ import annotations

import json
from dataclasses import dataclass, fields
from inspect import signature
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from pardal import _native
from pardal._arguments import (
    Agents,
    AnyAgent,
    AnyGame,
    AnyPath,
    FromPly,
    Games,
    OpeningValue,
    Part,
    Progress,
    Times,
)
from pardal._scratch import Scratch
from pardal._tables import Run, read_csv, table

if TYPE_CHECKING:
    from pandas import DataFrame


def run(
    games: Games = (),
    agents: Agents = (),
    *,
    first: Agents = (),
    second: Agents = (),
    experiment: AnyPath | None = None,
    add_agent: Agents = (),
    add_first: Agents = (),
    add_second: Agents = (),
    cpu_ms: Times = None,
    rounds: int | None = None,
    seed: int | None = None,
    self_play: bool | None = None,
    opening_plies: int | None = None,
    opening_value: OpeningValue | None = None,
    opening_file: AnyPath | None = None,
    out: AnyPath | None = None,
    reuse: AnyPath | None = None,
    shard: str | None = None,
    directory: AnyPath | None = None,
    report: bool = True,
    log_moves: bool = False,
    keep_games: bool = False,
    threads: int | None = None,
    progress: Progress = True,
) -> Run:
    """Plays a tournament, in which each ordered pair of agents plays each game once a round.

    Args:
        games: Specs, sweeps, `Game`s, or dicts with the keys of an experiment file's tables.
        agents: The same, with `Agent`s, or objects that have `choose(state, rng)`.
        first, second: In place of `agents`, those that play only one side.
        experiment: An experiment file, whose keys the other arguments override, or a run's folder.
        add_agent, add_first, add_second: Agents that join those of `experiment`.
        cpu_ms: Each agent without a budget gets the one that costs so many ms of CPU time a move.
            An object takes part if it has a method `with_budget(n)`.
        rounds: 100 by default.
        seed: The seed of all randomness, 1 by default.
        self_play: Whether an agent meets itself, as it does by default.
        opening_plies: Each round starts from this many random plies.
        opening_value: Keeps only openings of this solved value.
        opening_file: Rounds start from the positions in this file, in turn.
        out: The folder to write, or to continue. Without one, the games are kept in a temporary
            folder for as long as the result lives, and there is no report.
        reuse: A run whose games are copied, and not played again.
        shard: Such as "1/4", to play only every fourth round, for `merge`.
        directory: The folder in which outside programs start.
        report: Whether `out` gets the tables, charts and page as well as the games.
        log_moves: Writes each move's time, nodes and value to moves.csv.
        keep_games: Goes on with the old games of an agent that has changed, which are otherwise
            played anew.
        threads: One for each core by default, or just one if an agent or a game is from Python.
        progress: Whether a long call shows a bar; or a function, which is called now and then with
            the number of games done, and their total.

    An agent's exception or Ctrl-C stops the run, and the same call with `out` continues it.
    """
    # The compiled part lists the games from Python here, which the result keeps alive.
    arguments: dict[str, Any] = dict(locals(), _games=[])
    if out is not None:
        _native.run(arguments)
        return Run(out, None, arguments["_games"])
    with Scratch() as scratch:
        _native.run({**arguments, "out": scratch.path, "report": False})
        return Run(scratch.path, scratch, arguments["_games"])


def plan(games: Games = (), agents: Agents = (), **arguments: object) -> str:
    """The experiment that `run` would play with these arguments, with every default, as TOML."""
    given = signature(run).bind(games, agents, **arguments)
    given.apply_defaults()
    return _native.run({**given.arguments, "dry_run": True})


def grade(
    games: Games,
    agents: Agents,
    *,
    cpu_ms: Times = None,
    positions: int | None = None,
    position_file: AnyPath | None = None,
    part: Part | None = None,
    play_on: int = 200,
    seed: int = 1,
    from_ply: FromPly = None,
    out: AnyPath | None = None,
    threads: int | None = None,
    progress: Progress = True,
) -> DataFrame:
    """Each agent's blunder rate on the same solved positions, in the columns of grade.csv.

    Args:
        positions: How many for each game, up to 100,000. By default 1,000, or all of a file.
        position_file: A file with a position a line, or a CSV file with the column `moves`.
        part: Keeps to the boards of "test", which is a fifth of all, or to the others.
        play_on: From how many positions each agent plays on against `perfect`.
        from_ply: The first ply to grade, from 1, or a dict of them by game. The default is the
            first that is cheap to solve.
        out: A folder for the files of `pardal grade`, which hold paired tests and every move.
        progress: A function hears of the moves that are done.

    The other arguments are those of `run`.
    """
    arguments = dict(locals())
    with Scratch() as scratch:
        folder = scratch.path if out is None else Path(out)
        _native.grade({**arguments, "out": folder})
        return read_csv(folder / "grade.csv")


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
    cpu_ms: float | None = None,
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
    progress: Progress = True,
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
    found = json.loads(_native.sprt(locals()))
    found["pentanomial"] = tuple(found["pentanomial"])
    return Evidence(*(found[field.name] for field in fields(Evidence)))


def tune(
    games: Games,
    agents: Agents,
    *,
    against: AnyAgent | None = None,
    cpu_ms: float | None = None,
    rounds: int | None = None,
    seed: int = 1,
    opening_plies: int | None = None,
    opening_value: OpeningValue | None = None,
    opening_file: AnyPath | None = None,
    out: AnyPath | None = None,
    threads: int | None = None,
    progress: Progress = True,
) -> DataFrame:
    """For each game, the `spec` of the best entry, and its `score` in games that did not choose it.

    Args:
        agents: The entries: sweeps, or any other agents.
        against: Whom they play. By default the first entry's agent with its defaults.
        cpu_ms: 1 by default, for agents without a budget.
        rounds: The most that an entry plays in the race, and those of the final; 256 by default.
        opening_plies: 4 by default, unless there is an `opening_file`.
        out: A folder in which to keep the games, or to go on.

    The other arguments are those of `run`.
    """
    arguments = dict(locals())
    with Scratch() as scratch:
        rows = json.loads(_native.tune({**arguments, "out": scratch.path if out is None else out}))
    columns = ["game", "spec", "score", "score_low", "score_high"]
    return table([[row[column] for column in columns] for row in rows], columns)
