"""Each library's own checks, and what they leave out."""

import copy
import pickle
import subprocess
import sys
from importlib import import_module

import gymnasium
import numpy as np
import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from open_spiel.python import rl_environment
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


def test_an_environment_starts_after_given_moves():
    options = {"moves": ["1.", "b0", "a1??"], "of a wrapper": 1}
    position = pardal.Game("leopards").position("b0 a1")
    turns = pardal.pettingzoo.env("leopards")
    turns.reset(options=options)
    assert (turns.unwrapped.position, turns.agent_selection) == (position, "player_0")
    for side, plies in [("first", 2), ("second", 3)]:
        solo = pardal.gymnasium.Env("leopards", side=side, opening_plies=6)
        solo.reset(options=options)
        assert (solo.state.moves[:2], solo.state.plies) == (position.moves, plies)
        solo.reset()
        assert solo.state.plies >= 6


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"moves": "b0 b0"}, "move 2, `b0`, is illegal"),
        ({"moves": "b0 a1"}, "give fewer `moves`"),
    ],
)
def test_a_wrong_start_is_named(options, words):
    with pytest.raises(ValueError, match=words):
        pardal.gymnasium.Env("leopards:max-plies=2").reset(options=options)


def test_frames_have_one_size_and_show_the_game(spec):
    turns = pardal.pettingzoo.env(spec, render_mode="rgb_array")
    solo = pardal.gymnasium.Env(spec, render_mode="rgb_array")
    turns.reset()
    solo.reset()
    frames, rng = [turns.render()], np.random.default_rng(1)
    assert (solo.render() == frames[0]).all()
    while not (position := turns.unwrapped.position).over:
        turns.step(rng.choice(position.legal_actions()))
        if position.plies < 3 or turns.unwrapped.position.over:
            frames.append(turns.render())
    assert {(frame.shape, frame.dtype.name) for frame in frames} == {(frames[0].shape, "uint8")}
    assert frames[0].shape[2] == 3
    assert len({frame.tobytes() for frame in frames}) == len(frames)


def test_openspiels_check(spec):
    game = pardal.openspiel.load(spec)
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)
    for same in [pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game))]:
        assert same.new_initial_state().position == pardal.Game(spec).start()


def test_a_copy_of_an_openspiel_state_needs_no_file(game_file):
    game = pardal.openspiel.load(game_file)
    state = game.new_initial_state().child(1)
    game_file.unlink()
    _, read = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(game, state))
    for same in [state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state)), read]:
        assert (same.position, same.history()) == (state.position, [1])
        assert same.child(0).observation_tensor(0) == state.child(0).observation_tensor(0)


def test_an_openspiel_state_starts_after_given_moves():
    state = pardal.openspiel.load("leopards").new_initial_state("b0 a1")
    assert (state.position.moves, state.history()) == (["b0", "a1"], [0, 1])


@pytest.mark.parametrize(
    ("name", "spec"), [("pardal", "leopards"), ("pardal(game=bagh-chal)", "bagh-chal")]
)
def test_openspiels_environment_loads_a_game_by_name(name, spec):
    import_module("pardal.openspiel")
    env, state = rl_environment.Environment(name), pardal.Game(spec).start()
    step = env.reset()
    while not step.last():
        assert step.observations["info_state"][state.seat] == list(state.observation())
        action = step.observations["legal_actions"][state.seat][-1]
        step, state = env.step([action]), state.play(action)
    assert state.over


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
    bot = pardal.openspiel.Bot("OpenSpiel", make)
    run = pardal.run("pentomino:board=5x5", [bot, "random"], rounds=30, self_play=False)
    bot = pickle.loads(pickle.dumps(bot))
    shorter = pardal.run("pentomino:board=5x5", [bot, "random"], rounds=3, self_play=False)
    assert run.standings.query("agent == 'OpenSpiel' and side == 'both'").score.item() > 0.6
    assert list(shorter.games.moves) == list(run.games.moves[:6])


def test_a_missing_extra_is_named():
    script = "import sys, pardal; sys.modules['pyspiel'] = None; pardal.openspiel"
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=False
    )
    assert "pardal-games to be installed with the extra [openspiel]" in done.stderr
