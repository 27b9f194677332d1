"""One `Game` for all pickles of it, since each game has its own solver and open files."""

from functools import lru_cache
from weakref import WeakValueDictionary

from pardal._native import Game

_living: WeakValueDictionary[tuple[str, bytes | None], Game] = WeakValueDictionary()


# The last few stay alive, for states that come and go one at a time.
@lru_cache(maxsize=4)
def shared_game(spec: str, content: bytes | None) -> Game:
    """The game of this spec, whose file has this content."""
    key = spec, content
    return _living.get(key) or _living.setdefault(key, Game._restore(spec, content))
