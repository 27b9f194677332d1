"""The functions on runs that have been played. Each does what the command of its name does."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from pardal import _native
from pardal._arguments import AnyPath, FromPly, Progress
from pardal._scratch import Scratch
from pardal._tables import Run, read_csv

if TYPE_CHECKING:
    from pandas import DataFrame


def _scratch_of(folder: AnyPath) -> Scratch | None:
    """What keeps a temporary run's folder."""
    return folder._scratch if isinstance(folder, Run) else None


def report(folder: AnyPath, out: AnyPath | None = None) -> Run:
    """Writes a run's tables, charts and page anew from its games.

    In place of a folder it takes a CSV file of games that were played elsewhere, with the columns
    game, first, second and winner. That report goes into `out`.
    """
    return Run(_native.report(locals()), _scratch_of(folder), getattr(folder, "_games", ()))


def merge(
    shards: Iterable[AnyPath],
    out: AnyPath,
    *,
    keep_games: bool = False,
    report: bool = True,
    progress: Progress = True,
) -> Run:
    """Joins the folders of a run's shards into `out`. The other arguments are those of `run`."""
    _native.merge(locals())
    return Run(out)


def analyse(
    folder: AnyPath,
    *,
    from_ply: FromPly = None,
    log_moves: bool = False,
    threads: int | None = None,
    progress: Progress = True,
) -> DataFrame:
    """Grades a run's moves against perfect play, adds that to its report, and gives accuracy.csv.

    With `log_moves` it writes verdicts.csv too. The other arguments are those of `grade`.
    """
    _native.analyse(locals())
    if isinstance(folder, Run):
        vars(folder).pop("charts", None)
    return read_csv(Path(folder, "accuracy.csv"))


@dataclass(frozen=True)
class Paper:
    """The folder that `figures` wrote, with the names of its figures and of its tables."""

    folder: Path
    figures: list[str]
    tables: list[str]
    _scratch: Scratch | None = field(default=None, repr=False, compare=False)


def figures(folder: AnyPath, *, width: str | None = None, text: str | None = None, anchor: str | None = None) -> Paper:
    """Writes the charts and tables of a run, a grading or a training for a paper.

    Args:
        width: That of a column, such as "3.25in"; 8.4 cm by default.
        text: The size of the smallest text, such as "9pt". It is then drawn as outlines.
        anchor: The agent that is rated 0. By default the ratings average 0.
    """
    return Paper(*_native.figures(locals()), _scratch_of(folder))


@dataclass(frozen=True)
class Verified:
    """How many games were played again, and for each reason how many only the rules checked."""

    replayed: int
    excused: dict[str, int]


def verify(
    folder: AnyPath,
    *,
    run_commands: bool = False,
    directory: AnyPath | None = None,
    threads: int | None = None,
    progress: Progress = True,
) -> Verified:
    """Plays a run's games again from their seeds, and raises `RuntimeError` if one differs.

    With `run_commands` it starts the run's outside programs, in `directory` if they have moved.
    """
    return Verified(*_native.verify(locals()))
