"""What long work says to the user. The compiled part calls these on the caller's thread."""

import sys
import time
import warnings
from collections.abc import Callable, Sequence
from itertools import takewhile
from traceback import walk_stack
from typing import Any

# Quicker work shows no bar.
_BAR_SECONDS = 2


class PardalWarning(UserWarning):
    """Something that limits a result, such as a pairing that keeps repeating one game."""


def warn(text: str) -> None:
    """Warns, and blames the nearest line outside this package."""
    packages = (frame.f_globals.get("__package__") for frame, _ in walk_stack(sys._getframe()))
    ours = list(takewhile(lambda package: package == "pardal", packages))
    warnings.warn(text, PardalWarning, stacklevel=len(ours) + 1)


def notice(text: str) -> None:
    """Says why there will be a wait."""
    print(text, file=sys.stderr)


class Watcher:
    """Shows the progress of one call: with a bar, not at all, or to a function."""

    def __init__(
        self, progress: Callable[[int, int], object] | bool | None = True, units: Sequence[str] = ()
    ) -> None:
        self._progress, self._units, self._started = progress, units, time.monotonic()
        self._bar: Any = None

    def show(self, tasks: list[tuple[str, tuple[int, int], bool]]) -> None:
        """Each task has what it counts, how many are done of how many, and whether it is over."""
        if callable(self._progress):
            for unit, counts, _ in tasks:
                if unit in self._units:
                    self._progress(*counts)
        elif self._progress is not False and time.monotonic() - self._started > _BAR_SECONDS:
            running = [task for task in tasks if not task[2]]
            if running:
                self._draw(running[0][0], *running[0][1])
            else:
                self.close()

    def _draw(self, unit: str, done: int, total: int) -> None:
        # Not at the top, since it would slow down every start of the `pardal` command.
        from tqdm.auto import tqdm

        if self._bar is None or (self._bar.unit, self._bar.total) != (f" {unit}", total):
            self.close()
            self._bar = tqdm(initial=done, total=total, unit=f" {unit}", leave=False)
        self._bar.update(done - self._bar.n)

    def close(self) -> None:
        """Takes the bar away."""
        if self._bar is not None:
            self._bar.close()
            self._bar = None
