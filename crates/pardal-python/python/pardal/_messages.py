"""What long work says to the user. The compiled part calls these on the caller's thread."""

import sys
import warnings
from itertools import takewhile
from traceback import walk_stack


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
