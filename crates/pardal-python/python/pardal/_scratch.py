"""Temporary folders."""

import os
import shutil
import tempfile
import weakref
from pathlib import Path
from typing import Self


class Scratch:
    """A folder that goes with this object, but only in the process that made it.

    A forked child has a copy of the object, and ends without harm to its parent's folder.
    """

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="pardal-"))
        self.remove = weakref.finalize(self, _remove, self.path, os.getpid())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        # A traceback would keep it alive.
        if kind is not None:
            self.remove()


def _remove(path: Path, maker: int) -> None:
    if os.getpid() == maker:
        shutil.rmtree(path, ignore_errors=True)
