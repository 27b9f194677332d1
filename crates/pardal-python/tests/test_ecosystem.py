"""Each library's own checks, and what they leave out."""

import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from open_spiel.python.algorithms import mcts
from pettingzoo.test import api_test, seed_test

import pardal

# A finished game has no legal action, which `api_test` remarks on in PettingZoo's own games too.
pytestmark = pytest.mark.filterwarnings("error", "ignore:Action mask numpy array is all zeros")


def test_pettingzoos_checks(spec):
    api_test(pardal.pettingzoo.env(spec))
    seed_test(lambda: pardal.pettingzoo.env(spec))


def last_words(env):
    words = {}
    for agent in env.agent_iter():
        words[agent] = env.last()[1:]
        env.step(None)
    return words


def test_pettingzoo_rewards_the_winner():
    env = pardal.pettingzoo.env("len-choa", render_mode="ansi")
    env.reset()
    assert not env.observe("player_1")["action_mask"].any()
    while not (position := env.unwrapped.position).over:
        env.step(position.game.action(position.solve().best))
    assert env.render() == str(position)
    assert last_words(env) == {"player_0": (1, True, False, {}), "player_1": (-1, True, False, {})}


def test_an_illegal_action_forfeits_for_the_whole_team():
    env = pardal.pettingzoo.env("pentomino-teams")
    env.reset()
    env.step(0)
    env.step(0)
    words = last_words(env)
    assert [words[agent][0] for agent in env.possible_agents] == [1, -1, 1, -1]
    assert "illegal" in words["player_1"][-1]["forfeit"]


@pytest.mark.parametrize("side", ["first", "second", "random"])
def test_gymnasiums_check(spec, side):
    options = {"game": spec, "opponent": "greedy", "side": side, "opening_plies": 1}
    check_env(gymnasium.make("pardal.gymnasium:Pardal-v0", **options).unwrapped)


@pytest.mark.parametrize(
    ("spec", "side", "result"),
    [
        ("len-choa", "first", (1, True, False)),
        ("len-choa", "second", (-1, True, False)),
        ("leopards:max-plies=6", "second", (0, True, True)),
    ],
)
def test_an_episode_ends_as_perfect_play_does(spec, side, result):
    env = pardal.gymnasium.Env(spec, opponent="perfect", side=side)
    (observation, info), ending = env.reset(seed=1), [0, False, False]
    while not ending[1]:
        assert (ending[0], env.state.side) == (0, side)
        assert (observation == env.state.observation()).all()
        assert (info["action_mask"] == env.action_masks()).all()
        observation, *ending, info = env.step(env.game.action(env.state.solve().best))
    assert tuple(ending) == result
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_an_illegal_action_loses_the_episode():
    class Apex:
        def choose(self, state, rng):
            return "b0"

    env = pardal.gymnasium.Env("leopards", opponent=Apex(), side="second")
    env.reset()
    _, *ending, info = env.step(0)
    assert ending == [-1, True, False]
    assert "b0 is not empty" in info["forfeit"]


def test_an_opponents_exception_ends_the_episode():
    env = pardal.gymnasium.Env("leopards", opponent="mcts:iterations=x")
    env.reset()
    with pytest.raises(ValueError, match="iterations"):
        env.step(0)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(1)


def test_openspiels_check(spec):
    game = pardal.openspiel.load(spec)
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)
    for copy in [pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game))]:
        assert copy.new_initial_state().position == pardal.Game(spec).start()


def test_openspiel_rewards_the_winner():
    state = pardal.openspiel.load("len-choa").new_initial_state()
    while not state.is_terminal():
        assert state.observation_tensor() == list(state.position.observation())
        state.apply_action(state.string_to_action(state.position.solve().best))
    assert state.returns() == [1, -1]


def compiled_bot(game, seed):
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    return pyspiel.MCTSBot(game, evaluator, 2.0, 30, 10, True, seed, False)


def python_bot(game, seed):
    rng = np.random.RandomState(seed)
    return mcts.MCTSBot(game, 2.0, 30, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)


@pytest.mark.parametrize("make", [compiled_bot, python_bot])
def test_openspiels_mcts_plays_a_tournament(make):
    agents = [pardal.openspiel.Bot("OpenSpiel", make), "random"]
    run, shorter = (
        pardal.run("pentomino:board=5x5", agents, rounds=rounds, self_play=False)
        for rounds in [30, 3]
    )
    assert run.standings.query("agent == 'OpenSpiel' and side == 'both'").score.item() > 0.6
    assert list(shorter.games.moves) == list(run.games.moves[:6])


def test_a_missing_extra_is_named():
    script = "import sys, pardal; sys.modules['pyspiel'] = None; pardal.openspiel"
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=False
    )
    assert "with the extra [openspiel]" in done.stderr
