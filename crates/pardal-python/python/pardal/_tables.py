"""A run's folder as pandas tables."""

from __future__ import annotations

import html
import io
from base64 import b64encode
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pardal import _native
from pardal._arguments import AnyPath
from pardal._scratch import Scratch

if TYPE_CHECKING:
    from pandas import DataFrame

# These stay text even where they look like numbers, as an agent called "2" does.
_TEXT_COLUMNS = ["game", "agent", "opponent", "first", "second", "better", "moves", "opening"]


def read_csv(source: Path | io.BytesIO) -> DataFrame:
    """One of Pardal's CSV files."""
    # Not at the top, since it would slow down every start of the `pardal` command.
    import pandas

    return pandas.read_csv(source, dtype=dict.fromkeys(_TEXT_COLUMNS, str))


def table(rows: Iterable[Sequence[object]], columns: list[str]) -> DataFrame:
    """A table of these rows."""
    import pandas

    return pandas.DataFrame(rows, columns=columns)


@dataclass(frozen=True)
class Chart:
    """A chart, which a notebook shows."""

    title: str
    svg: str = field(repr=False)

    def _repr_html_(self) -> str:
        # As an image, so that its styles stay out of the notebook's page.
        source = "data:image/svg+xml;base64," + b64encode(self.svg.encode()).decode()
        return f'<img alt="{html.escape(self.title)}" src="{source}" style="max-width: 100%">'


class Run:
    """A run's results, finished or not. Each table has the columns of the CSV file of its name.

    A table is worked out from the log when it is first asked for, and nothing is written. A
    pickle holds them all. A notebook shows its charts, and it serves as the path of its folder.
    """

    path: Path
    """The run's folder."""

    def __init__(
        self, path: AnyPath, _scratch: Scratch | None = None, _games: Sequence[_native.Game] = ()
    ) -> None:
        _native.check_folder(path)
        self._scratch, self._games = _scratch, _games
        self.path = Path(path).absolute()

    @cached_property
    def games(self) -> DataFrame:
        """A row for each game that was played, with its moves."""
        return read_csv(self.path / "games.csv")

    @cached_property
    def overall(self) -> DataFrame:
        """With two games or more: each agent's mean score with its interval, and its mean rank."""
        return self._table("overall")

    @cached_property
    def overall_comparisons(self) -> DataFrame:
        """With two games or more: a test of the difference between every two mean scores."""
        return self._table("overall-comparisons")

    @cached_property
    def standings(self) -> DataFrame:
        """Each agent's score with its 95% interval, on each side and on "both"."""
        return self._table("standings")

    @cached_property
    def ratings(self) -> DataFrame:
        """Each agent's Elo rating with its 95% interval, on each side and on "both"."""
        return self._table("ratings")

    @cached_property
    def win_rates(self) -> DataFrame:
        """A row for each game and ordered pair of agents."""
        return self._table("win-rates")

    @cached_property
    def comparisons(self) -> DataFrame:
        """A test of the difference between every two agents that met on both sides."""
        return self._table("comparisons")

    @property
    def warnings(self) -> list[str]:
        """What limits the results, such as repeated games or an unfinished run."""
        return self._report[1]

    @cached_property
    def charts(self) -> dict[str, Chart]:
        """The charts of its report, by the names of their files."""
        return {name: Chart(title, svg) for name, title, svg in _native.charts(self.path)}

    @cached_property
    def _report(self) -> tuple[dict[str, bytes], list[str]]:
        return _native.tables(self.path)

    def _table(self, name: str) -> DataFrame:
        content = self._report[0].get(f"{name}.csv")
        if content is None:
            raise ValueError(f"{name}.csv needs two agents that have played two games or more")
        return read_csv(io.BytesIO(content))

    def __getstate__(self) -> dict[str, object]:
        # The folder may be a temporary one, which goes with the original.
        held = {name: getattr(self, name) for name in ["games", "charts", "_report"]}
        return {**vars(self), **held, "_scratch": None, "_games": ()}

    def __fspath__(self) -> str:
        return str(self.path)

    def _repr_html_(self) -> str:
        warnings = [f"<p><b>Warning:</b> {html.escape(text)}</p>" for text in self.warnings]
        return "".join([*warnings, *(chart._repr_html_() for chart in self.charts.values())])

    def __repr__(self) -> str:
        return f"Run({str(self.path)!r})"


def open(path: AnyPath) -> Run:
    """The run in a folder, whether Python or the command line played it."""
    return Run(path)
