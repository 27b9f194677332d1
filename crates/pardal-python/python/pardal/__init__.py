"""Pardal's games, solvers and tournaments.

>>> import pardal
>>> state = pardal.Game("len-choa").start()
>>> state.solve().winner
'first'

The modules `pettingzoo`, `gymnasium` and `openspiel` each need the extra of that name.
"""

# Python takes the thread that first imports this for the main one, and waits for that at its exit.
import threading  # noqa: F401
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from pardal._arguments import Player
from pardal._folders import Paper, Verified, analyse, figures, merge, report, verify
from pardal._guests import Rules
from pardal._messages import PardalWarning
from pardal._models import Guided, Lessons, self_play
from pardal._native import (
    VERSION,
    Agent,
    Batch,
    Game,
    IllegalMove,
    Solution,
    SolveError,
    State,
    Step,
)
from pardal._networks import save_network
from pardal._operations import Replay, Tiling, Training, calibrate, positions, replay, tile, train
from pardal._search import Search
from pardal._tables import Chart, Run
from pardal._tables import open as open
from pardal._tournaments import Evidence, grade, plan, run, sprt, tune

if TYPE_CHECKING:
    from pardal import gymnasium as gymnasium
    from pardal import openspiel as openspiel
    from pardal import pettingzoo as pettingzoo

__version__ = VERSION

# Without `open`, so that `import *` leaves Python's own alone.
__all__ = [
    "Agent",
    "Batch",
    "Chart",
    "Evidence",
    "Game",
    "Guided",
    "IllegalMove",
    "Lessons",
    "Paper",
    "PardalWarning",
    "Player",
    "Replay",
    "Rules",
    "Run",
    "Search",
    "Solution",
    "SolveError",
    "State",
    "Step",
    "Tiling",
    "Training",
    "Verified",
    "analyse",
    "calibrate",
    "figures",
    "grade",
    "merge",
    "plan",
    "positions",
    "replay",
    "report",
    "run",
    "save_network",
    "self_play",
    "sprt",
    "tile",
    "train",
    "tune",
    "verify",
]


def __getattr__(name: str) -> ModuleType:
    if name not in ("gymnasium", "openspiel", "pettingzoo"):
        raise AttributeError(f"module 'pardal' has no attribute {name!r}")
    try:
        return import_module(f"pardal.{name}")
    except ModuleNotFoundError as error:
        error.add_note(f"pardal.{name} needs pardal-games to be installed with the extra [{name}]")
        raise
