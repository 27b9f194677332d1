import gc
import json
import pickle
import re
import subprocess
import sys
import threading
import tomllib
import traceback
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import pardal


class Mine:
    name = "Mine"

    def choose(self, state, rng):
        return rng.choice(state.legal_moves())


class Solver:
    def choose(self, state, rng):
        return state.game.action(state.solve().best)


class Fragile(Mine):
    def __init__(self, moves):
        self.moves = moves

    def choose(self, state, rng):
        self.moves -= 1
        self.latest = state
        if self.moves < 0:
            raise ZeroDivisionError("out of moves")
        return super().choose(state, rng)


def log(run):
    """Takes a folder, or a `Run`, which keeps a temporary one alive."""
    return Path(getattr(run, "path", run), "games.csv").read_text()


def test_a_run_is_the_commands(command):
    flags = "--game leopards --agent random --agent mcts:iterations=5/10 --rounds 20 --seed 3"
    command("run", *flags.split(), "--opening-plies", "2", "--out", "typed")
    agents = [pardal.Agent("random"), "mcts:iterations=5/10"]
    run = pardal.run(pardal.Game("leopards"), agents, rounds=20, seed=3, opening_plies=2)
    assert log(run) == log("typed")
    for name in ["games", "standings", "ratings", "win_rates"]:
        table = pd.read_csv(f"typed/{name.replace('_', '-')}.csv")
        pd.testing.assert_frame_equal(getattr(run, name), table)
        pd.testing.assert_frame_equal(getattr(pardal.open("typed"), name), table)
    assert len(run.comparisons) == 3
    assert log(pardal.run(experiment="typed/experiment.toml")) == log("typed")

    path = run.path
    del run
    gc.collect()
    assert not path.exists()


def test_a_pickled_run_outlives_its_folder():
    run = pickle.loads(pickle.dumps(pardal.run("leopards", "random", rounds=3)))
    assert not run.path.exists()
    assert (len(run.games), set(run.standings.agent)) == (3, {"random"})


def test_numpys_values_are_not_taken_for_agents():
    game = {"spec": "leopards", "opening-plies": np.int64(3), "name": None}
    games = pardal.run(game, np.array(["random", "greedy"]), rounds=1).games
    assert (set(games.second), set(games.opening_plies)) == ({"random", "greedy"}, {3})


def test_an_agent_can_recurse_as_deeply_as_its_caller():
    script = """
import functools, sys, pardal

@functools.cache
def descend(depth):
    return max(descend(depth + 1) for _ in [0])

class Deep:
    def choose(self, state, rng):
        return descend(0)

sys.setrecursionlimit(10_000)
for call in [functools.partial(pardal.grade, positions=1), pardal.run]:
    try:
        call("leopards", Deep())
    except RecursionError:
        print("no crash")
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "no crash\n" * 2


def test_an_object_plays_beside_the_others(game_file, command):
    games = ["leopards", pardal.Game(game_file)]
    run = pardal.run(games, ["random", Mine()], rounds=10, out="mine")
    assert set(run.standings.agent) == {"random", "Mine"}
    assert run.games.moves.nunique() == len(run.games) == 80
    assert log(pardal.run(games, ["random", Mine()], rounds=10, threads=3)) == log("mine")
    assert log(pardal.run(games, ["random", Mine()], rounds=10, seed=2)) != log("mine")
    page = Path("mine/report.html").read_text()
    assert "Python objects played" in page
    assert "pardal verify .<" in page
    command("verify", "mine")
    with pytest.raises(ValueError, match="`Mine` is a Python object"):
        pardal.run(experiment="mine/experiment.toml")


def test_tables_name_agents_and_seat_teams():
    agents = [{"name": "1.10", "seats": [Mine(), "greedy"]}, {"name": "2", "spec": "random"}]
    run = pardal.run("pentomino-teams:board=6x6", first=agents[0], second=agents[1], rounds=3)
    assert (list(run.games["first"]), list(run.games.second)) == (["1.10"] * 3, ["2"] * 3)
    assert run.comparisons.empty


def test_an_exception_names_its_place_and_the_run_goes_on():
    fragile = Fragile(10_000)
    with pytest.raises(ZeroDivisionError) as caught:
        pardal.run("leopards", ["random", fragile], rounds=200, out="mine")
    shown = "".join(traceback.format_exception(caught.value))
    assert 'in choose\n    raise ZeroDivisionError("out of moves")' in shown
    assert f"`Mine` was choosing a move as {fragile.latest.side} in `leopards" in shown
    assert " ".join(fragile.latest.moves) in shown
    assert "unfinished" in " ".join(pardal.open("mine").warnings)
    kept = len(pardal.open("mine").games)
    assert 0 < kept < 800

    with pytest.warns(pardal.PardalWarning, match="`Mine` has changed") as warned:
        pardal.run("leopards", ["random", Mine()], rounds=200, out="mine", report=False)
    assert warned[0].filename == __file__
    assert log("mine") == log(pardal.run("leopards", ["random", Mine()], rounds=200))


@pytest.mark.parametrize(
    "call",
    [
        lambda agent: pardal.run("leopards", agent),
        lambda agent: pardal.grade("leopards", agent, positions=5),
        lambda agent: pardal.sprt("leopards", [agent, "random"], elo0=0, elo1=9),
    ],
)
@pytest.mark.parametrize(
    ("answer", "error"), [("z9", pardal.IllegalMove), (999, pardal.IllegalMove), (None, TypeError)]
)
def test_a_bad_answer_raises(call, answer, error):
    agent = Mine()
    agent.choose = lambda state, rng: answer
    with pytest.raises(error, match="`Mine` was choosing a move"):
        call(agent)


def test_a_seat_keeps_its_generator_and_its_thread():
    seen, local = [], threading.local()

    class Watching(Mine):
        def choose(self, state, rng):
            local.calls = getattr(local, "calls", 0) + 1
            seen.append((state.side, rng, local.calls))
            return super().choose(state, rng)

    pardal.run("leopards", Watching(), rounds=1)
    assert len({(side, rng) for side, rng, _ in seen}) == len({rng for _, rng, _ in seen}) == 2
    assert [calls for *_, calls in seen] == list(range(1, len(seen) + 1))


def test_a_grading_is_the_commands(command):
    flags = "--game leopards --agent random --agent mcts:iterations=9 --positions 50 --seed 4"
    command("grade", *flags.split(), "--out", "typed")
    told = []
    grades = pardal.grade(
        "leopards",
        ["random", "mcts:iterations=9", Solver(), Mine()],
        positions=50,
        seed=4,
        out="graded",
        progress=lambda *counts: told.append(counts),
    )
    both = [table.drop(columns="cpu_ms") for table in (grades[:6], pd.read_csv("typed/grade.csv"))]
    pd.testing.assert_frame_equal(*both)
    blunders = grades.query("side == 'both'").set_index("agent").blunders
    assert blunders["Solver"] == 0 < blunders["Mine"]
    assert len(pd.read_csv("graded/grade-positions.csv")) == 200
    assert told[-1] == (200, 200)


def test_a_sequential_test_is_the_commands(command):
    flags = "--game leopards --agent greedy --agent random --elo0 0 --elo1 50 --json"
    told = json.loads(command("sprt", *flags.split()))
    found = vars(pardal.sprt("leopards", ["greedy", "random"], elo0=0, elo1=50))
    assert json.loads(json.dumps(found)) == {key: pytest.approx(told[key]) for key in found}

    test = pardal.sprt("leopards", [Mine(), "greedy"], elo0=0, elo1=50, out="test")
    assert (test.decision, 2 * test.pairs) == ("H0", len(pardal.open("test").games))


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"agents": [Mine]}, TypeError, "write Mine()"),
        ({"agents": [3]}, TypeError, "of type int"),
        ({"agents": [Mine(), Mine()]}, ValueError, "two agents have the name `Mine`"),
        ({"agents": ["gredy"]}, ValueError, "greedy"),
        ({"agents": [""]}, ValueError, "the name is missing"),
        ({"agents": [{"spec": "random", "nmae": "x"}]}, ValueError, "nmae"),
        ({"agents": []}, ValueError, "agent"),
        ({"games": [Mine()]}, TypeError, "a game is a spec"),
        ({"rounds": -1}, ValueError, "`rounds` must be from 1"),
        ({"rounds": 2.5}, TypeError, "`rounds`"),
        ({"threads": 0}, ValueError, "`threads` must be from 1"),
        ({"opening_value": "even"}, ValueError, "balanced"),
    ],
)
def test_a_bad_request_says_why(arguments, error, words):
    with pytest.raises(error, match=re.escape(words)):
        pardal.run(**{"games": "leopards", "agents": "random", "out": "out", **arguments})
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: pardal.run(agents="random"), "name one with `games`"),
        (lambda: pardal.run(experiment="My Games/mine (1).toml"), "name it with `games`"),
        (lambda: pardal.grade("leopards", []), "name some with `agents`"),
        (lambda: pardal.run("leopards", "flat", first="mcts", second="mcts"), "give `agents`, or"),
        (lambda: sprt(elo0=1e9), "`elo0` and `elo1` must"),
        (lambda: sprt(elo0=9), "`elo1` must be greater than `elo0`"),
        (lambda: sprt(alpha=1), "`alpha` and `beta` must"),
        (lambda: sprt(max_pairs=0), "`max_pairs` must be from 1"),
        (lambda: fill_twice(pardal.run, rounds=1, report=False), "with `out`"),
        (lambda: fill_twice(pardal.grade, positions=1), "with `out`"),
    ],
)
def test_errors_name_arguments_and_no_flags(call, words, game_file):
    with pytest.raises(ValueError, match=words) as caught:
        call()
    assert "--" not in str(caught.value)


def sprt(**arguments):
    pardal.sprt("leopards", ["random", "greedy"], **{"elo0": 0, "elo1": 5, **arguments})


def fill_twice(call, **arguments):
    for agent in ["random", "greedy"]:
        call("leopards", agent, out="out", **arguments)


def test_warnings_name_arguments_and_no_flags():
    class Stubborn:
        def choose(self, state, rng):
            return state.legal_actions()[0]

    with pytest.warns(pardal.PardalWarning, match="such as opening-plies = 4"):
        run = pardal.run("leopards", Stubborn(), rounds=30, out="out")
    assert "such as opening-plies = 4" in " ".join(run.warnings)


def test_a_game_is_played_as_its_file_was(game_file, command):
    game = pardal.Game(f"{game_file}:max-plies=40")
    expected = log(pardal.run(game, Mine(), rounds=4))
    game_file.write_text(command("list", "--file", "hare-and-hounds"))
    pardal.run(game, Mine(), rounds=4, out="out", report=False)
    game_file.unlink()
    pardal.run(game, Mine(), rounds=4, out="out", report=False)
    assert log("out") == expected
    command("verify", "out")


def test_a_forked_child_leaves_its_parents_results():
    script = """
import os, sys, pardal
run = pardal.run("leopards", "random", rounds=5)
if os.fork() == 0:
    sys.exit(0)
os.wait()
print(len(run.games))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "5\n"


def test_only_a_run_opens():
    with pytest.raises(ValueError, match="is not a run's folder"):
        pardal.open(".")


class Counting:
    def __init__(self):
        self.steps = 0

    def with_budget(self, count):
        self.steps = count

    def choose(self, state, rng):
        sum(range(self.steps))
        return rng.choice(state.legal_moves())


@pytest.mark.filterwarnings("ignore::pardal.PardalWarning")
def test_an_object_takes_part_in_equal_cost_and_a_run_has_an_overall_result():
    mine, games = Counting(), ["leopards:max-plies=20", "kaooa:max-plies=20"]
    run = pardal.run(games, [mine, "mcts"], cpu_ms=0.1, rounds=4, out="run")
    agent = tomllib.loads((run.path / "experiment.toml").read_text())["agents"][0]
    assert ["budget" in own for own in agent["by-game"].values()] == [True, True]
    assert mine.steps == 0
    assert pardal.run(games, [mine, "mcts"], cpu_ms=0.1, rounds=4, out="run").games.equals(run.games)
    assert not list(run.path.glob("*.saved-*"))
    assert (len(run.overall), len(run.overall_comparisons)) == (2, 1)
    graded = pardal.grade("leopards", mine, cpu_ms=[0.05, 0.1], positions=30, part="test", play_on=4)
    assert graded["budget"].notna().all()


def test_tune_gives_each_game_its_best_entry():
    found = pardal.tune("leopards-large", "alphabeta:depth=1/4", against="greedy", rounds=32)
    assert list(found["spec"]) == ["alphabeta:depth=4"]
    assert found["score_low"][0] < found["score"][0] < found["score_high"][0]


def test_a_temporary_run_lives_on_in_what_is_made_of_it():
    assert len(pardal.report(pardal.run("leopards", ["random", "greedy"], rounds=3)).standings) == 6
    paper = pardal.figures(pardal.run("leopards", ["random", "greedy"], rounds=3), text="9pt")
    assert paper.folder.is_dir()
    run = pardal.run("leopards", ["random", "greedy"], rounds=3)
    assert "leopards-accuracy" not in run.charts
    pardal.analyse(run)
    assert "leopards-accuracy" in run.charts
    last = pardal.replay(run, 1).states[-1]
    assert pardal.replay(game="leopards", moves=last.moves).states[-1] == last


def test_arguments_that_conflict_are_refused():
    endless = {"name": "a"}
    endless["seats"] = [endless]
    for call, reason in [
        (lambda: pardal.plan("leopards", endless), "nested"),
        (lambda: pardal.positions("leopards", 5, agent=["perfect", "random"]), "one agent"),
        (lambda: pardal.tile("3x20", count=True, draw="c.svg"), "`draw`"),
        (lambda: pardal.train("kaooa", "net", episodes=1, minutes=1), "`minutes`"),
        (lambda: pardal.calibrate("leopards", [], 1), "`agents`"),
        (lambda: pardal.plan("leopards", "random", opening_plies=2000), "`opening_plies`"),
    ]:
        with pytest.raises(ValueError, match=reason):
            call()
