"""No Python agent gets the results of an earlier version of itself."""

import random
import subprocess
import sys
import time
import warnings
from pathlib import Path

import pytest

import pardal

SCRIPT = """
import random
import pardal
import helper

SLACK = 0


class Shepherd:
    def __init__(self, caution):
        self.caution, self.cache = caution, {}

    def choose(self, state, rng):
        # The best move
        moves = state.legal_moves()
        self.cache[state] = moves
        return (RANDOM).choice(moves[: helper.WIDTH + SLACK + self.caution + 0])


pardal.run("leopards:max-plies=20", [Shepherd(1), "random"], rounds=3, out="run", report=False)
"""


def run_script(script):
    Path("shepherd.py").write_text(script)
    command = [sys.executable, "-B", "shepherd.py"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stderr


def log(folder):
    return Path(folder, "games.csv").read_text()


@pytest.mark.parametrize("generator", ["rng", "random"])
def test_any_edit_that_could_change_its_moves_is_seen_and_no_other(generator):
    script = SCRIPT.replace("RANDOM", generator)
    Path("helper.py").write_text("WIDTH = 1")
    assert run_script(script) == ""
    old = log("run")
    assert run_script(script.replace("# The best move", "\n\n")) == ""
    assert log("run") == old

    edits = [("+ 0]", "+ 1]"), ("SLACK = 0", "SLACK = 1"), ("Shepherd(1)", "Shepherd(2)")]
    for edit, evidence in zip(edits, ["its code", "`SLACK`", "`self.caution`"], strict=True):
        script = script.replace(*edit)
        said = run_script(script)
        assert "`Shepherd` has changed" in said
        assert evidence in said
    Path("helper.py").write_text("WIDTH = 2")
    assert "`helper.WIDTH` is not as it was" in run_script(script)
    assert Path("run/games.csv.saved-1").read_text() == old


class Reader:
    """What decides its moves is nowhere in its code."""

    def choose(self, state, rng):
        return state.legal_moves()[int(Path("index").read_text())]


def test_a_change_that_only_its_games_show_is_seen_by_every_call(command):
    def play(out, **arguments):
        agents = [Reader(), "greedy"]
        pardal.run("leopards:max-plies=20", agents, rounds=3, out=out, report=False, **arguments)
        return log(out)

    def test(out):
        agents = [Reader(), "greedy"]
        return pardal.sprt("leopards", agents, elo0=0, elo1=50, max_pairs=4, out=out)

    Path("index").write_text("0")
    old, _, _ = play("run"), play("kept"), test("test")
    grades = pardal.grade("leopards", Reader(), positions=20, out="graded")
    Path("index").write_text("-1")
    with pytest.warns(pardal.PardalWarning, match="it now plays other moves"):
        assert play("run") == play("fresh") != old
    with pytest.warns(pardal.PardalWarning, match="`Reader` has changed"):
        assert test("test") == test(None)
    with pytest.warns(pardal.PardalWarning, match="kept from an earlier version"):
        assert play("kept", keep_games=True) == old
    with pytest.warns(pardal.PardalWarning, match="grade.csv.saved-1"):
        assert not pardal.grade("leopards", Reader(), positions=20, out="graded").equals(grades)
    for flags in [[], ["--run-commands"]]:
        assert "only its own script can make a Python object" in command("verify", "run", *flags)


class Unseeded:
    def choose(self, state, rng):
        return random.choice(state.legal_moves())


class Timed:
    def choose(self, state, rng):
        end = time.perf_counter() + 1e-4
        while True:
            move = rng.choice(state.legal_moves())
            if time.perf_counter() > end:
                return move


class Remembering:
    def __init__(self):
        self.known, self.calls = {}, 0

    def choose(self, state, rng):
        self.calls += 1
        return self.known.setdefault(state, rng.choice(state.legal_moves()))


@pytest.mark.parametrize("kind", [Unseeded, Timed, Remembering])
def test_an_unchanged_agent_goes_on_in_silence(kind):
    agent, before = kind(), ""
    with warnings.catch_warnings(action="error"):
        for rounds, player in enumerate([agent, agent, kind(), agent], start=1):
            agents = [player, "random"]
            pardal.run("leopards:max-plies=20", agents, rounds=3 * rounds, out="run", report=False)
            assert log("run").startswith(before)
            before = log("run")


def twice(agent, edit=("", ""), arguments=("", "")):
    """What the second of two runs says, each in a process of its own."""
    head = "import argparse, collections, random, time, pardal\nclass A:\n"
    tail = 'pardal.run("leopards:max-plies=30", first=[A()], second=["random"], rounds=10, '
    script = f'{head}{agent}\n{tail}out="run", report=False)'
    for text, given in zip([script, script.replace(*edit)], arguments, strict=True):
        Path("a.py").write_text(text)
        Path("helper.py").write_text(f"WIDTH = {1 if text == script else 9}")
        command = [sys.executable, "-B", "a.py", *given.split()]
        said = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return said


def agent(start, move):
    return f" def __init__(self): {start}\n def choose(self, state, rng):\n  {move}"


@pytest.mark.parametrize(
    ("start", "move", "edit"),
    [
        (
            "self.q = collections.defaultdict(float, Q)",
            "return max(state.legal_moves(), key=lambda move: self.q[move])\nQ = {'b0': 1}",
            ("'b0': 1", "'b0': -1"),
        ),
        (
            "self.index = START",
            "self.index *= 0.9999; return state.legal_moves()[round(self.index)]\nSTART = 0.1",
            ("START = 0.1", "START = -1"),
        ),
        (
            "self.w = W",
            "return random.choice(state.legal_moves()[: self.w])\nW = 1",
            ("W = 1", "W = None"),
        ),
        (
            "pass",
            "import helper; return random.choice(state.legal_moves()[: helper.WIDTH])",
            ("class", "\nclass"),
        ),
    ],
)
def test_no_change_hides_behind_a_store_an_empty_value_or_an_import(start, move, edit):
    assert "has changed" in twice(agent(start, move), edit)


@pytest.mark.parametrize(
    ("start", "move"),
    [
        (
            "self.made, self.key = time.time(), random.random()",
            "return rng.choice(state.legal_moves())",
        ),
        ("pass", "return next(iter(set(state.legal_moves())))"),
        (
            "pass",
            (
                "return random.choice(state.legal_moves()[: args.width])\n"
                "parser = argparse.ArgumentParser(); parser.add_argument('--title')\n"
                "parser.add_argument('--width', default=2); args = parser.parse_args()"
            ),
        ),
    ],
)
def test_what_differs_by_itself_or_is_not_read_is_no_change(start, move):
    assert twice(agent(start, move), arguments=("--title a", "--title b")) == ""
