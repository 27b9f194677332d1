"""Each function gives what the command of its name does."""

import io
import json
import pickle
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import pandas as pd
import pytest

import pardal

AGENTS = ["random", "greedy"]


def test_a_run_is_sharded_merged_extended_and_verified():
    whole = pardal.run("leopards", AGENTS, rounds=4, out="whole", report=False)
    shards = [pardal.run("leopards", AGENTS, rounds=4, shard=f"{n}/2") for n in [1, 2]]
    assert pardal.merge(shards, "merged").games.equals(whole.games)
    assert pardal.report(whole).standings.equals(pd.read_csv("merged/standings.csv"))
    more = pardal.run(experiment=whole, add_agent="mcts:iterations=5", out="more")
    assert pardal.verify(more) == pardal.Verified(36, {})
    assert pardal.plan("leopards", AGENTS, rounds=4) == Path("whole/experiment.toml").read_text()


def test_a_run_is_analysed_replayed_and_drawn(command):
    run = pardal.run("leopards", AGENTS, rounds=4, out="run")
    accuracy = pardal.analyse(run, from_ply={"leopards": 3})
    command("analyse", "run", "--from-ply", "3")
    pd.testing.assert_frame_equal(accuracy, pd.read_csv("run/accuracy.csv"))

    game, row = pardal.replay(run, row=1, blunders=True), run.games.iloc[0]
    assert (game.second, game.winner) == (row.second, row.winner)
    assert game.states[-1].moves == row.moves.split()
    printed = command("replay", "run", "--row", "1", "--blunders")
    assert game.conclusion in printed
    assert len(game.blunders) == printed.count("?? blunder") > 0
    assert pardal.replay(game="leopards", moves="b0").winner is None
    with pytest.raises(TypeError, match="`folder` and `row`"):
        pardal.replay(run)

    paper = pardal.figures(run, width="3.25in", anchor="greedy")
    assert all((paper.folder / f"{name}.pdf").exists() for name in paper.figures)
    with pytest.raises(ValueError, match="`width`: a width is a number with its unit"):
        pardal.figures(run, width="8")


def test_a_notebook_gets_the_charts_with_names_as_text():
    run = pardal.run({"name": '<b>"x"', "spec": "leopards"}, AGENTS, rounds=4, out="run")
    assert {f"{name}.svg" for name in run.charts} == {p.name for p in Path("run").rglob("*.svg")}
    page = pickle.loads(pickle.dumps(run))._repr_html_()
    assert page.count("<img") == len(run.charts) > 3
    assert '<b>"x"' not in page


def test_positions_tilings_and_searches_are_the_commands(command):
    printed = command("positions", "--game", "leopards", "--count", "20", "--seed", "3")
    typed = pd.read_csv(io.StringIO(printed), keep_default_na=False, na_values={"plies": ""})
    pd.testing.assert_frame_equal(pardal.positions("leopards", 20, seed=3), typed)

    tiling = asdict(pardal.tile("3x20", all=True))
    assert tiling == {"hint": None, **json.loads(command("tile", "3x20", "--all", "--json"))}

    state = pardal.Game("leopards").position("b0 a1")
    for spec in ["greedy", "alphabeta:depth=4", "mcts:iterations=50"]:
        flags = ["--game", "leopards", "--moves", "b0 a1", "--agent", spec, "--seed", "5", "--json"]
        told = json.loads(command("choose", *flags))
        assert pardal.Agent(spec).search(state, seed=5) == pardal.Search(**told)
    told = json.loads(command("solve", *flags[:4], "--each-move", "--json"))["moves"]
    assert state.solve(each_move=True).moves == [(m["move"], m["winner"], m["plies"]) for m in told]


def test_a_training_is_the_commands(command):
    game, heard = "leopards:max-plies=6", []
    flags = "--episodes 20 --layers 8 --simulations 4 --no-grading --out typed"
    command("train", "--game", game, *flags.split())
    recipe = {"episodes": 20, "layers": [8], "simulations": 4, "grading": False}
    done = pardal.train(game, "net", **recipe, progress=lambda *counts: heard.append(counts))
    assert done.network.read_bytes() == Path("typed/net.safetensors").read_bytes()
    assert (done.progress.episodes.iloc[-1], heard[-1]) == (20, (20, 20))


def test_a_calibration_gives_specs_that_play():
    found = pardal.calibrate("leopards", "mcts", [0.05, 0.2])
    small, large = (int(spec.split("=")[1]) for spec in found.spec)
    assert (list(found.ms), small < large) == ([0.05, 0.2], True)


@pytest.mark.parametrize("progress", [True, False])
def test_a_long_call_has_a_bar(progress):
    script = f"""
import time, pardal
pardal._messages._BAR_SECONDS = 0
class Slow:
    def choose(self, state, rng):
        time.sleep(0.02)
        return state.legal_moves()[0]
pardal.grade("len-choa", Slow(), positions=30, play_on=0, progress={progress})
"""
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, capture_output=True, text=True, check=True, timeout=60)
    assert ("moves/s" in done.stderr) == progress
