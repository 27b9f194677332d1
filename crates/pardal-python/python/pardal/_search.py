"""What a search found."""

import json
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Search:
    """An agent's move, with the keys of `pardal choose --json`. What is not known is None.

    Attributes:
        move: The move.
        nodes: How many positions were searched.
        value: What the position is worth to the side on turn, from -1 to 1.
        score: The same in the units of the evaluation.
        at_most: Whether that is only an upper bound.
        winner, plies: The result and its distance, if they are proven.
        depth: How far the search looked.
        line: The moves that it expects.
        moves: A dict for each move that it tried, best first, with `move`, `visits` and `value`.
    """

    move: str
    nodes: int
    value: float | None = None
    score: int | None = None
    at_most: bool = False
    winner: str | None = None
    plies: int | None = None
    depth: int | None = None
    line: list[str] = field(default_factory=list)
    moves: list[dict[str, Any]] = field(default_factory=list, repr=False)


def read(text: str) -> Search:
    """From JSON."""
    return Search(**json.loads(text))
