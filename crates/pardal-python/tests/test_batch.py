import pickle
import re

import numpy as np
import pytest

import pardal

SIDES = ["first", "second"]


def test_a_batch_plays_as_single_states_do(spec):
    game = pardal.Game(spec)
    batch, states = pardal.Batch(game, 8), [game.start()] * 8
    assert (batch.observe().masks == game.start().mask()).all()
    endings = []
    for _ in range(210):
        actions = batch.random_actions()
        step = batch.step(actions)
        for row, before in enumerate(states):
            after = before.play(actions[row])
            reward = {None: 0, "draw": 0, before.side: 1}.get(after.winner, -1)
            assert (step.rewards[row], step.done[row]) == (reward, after.over)
            assert step.truncated[row] == (after.ending == "move-cap")
            endings += [after.ending] * after.over
            states[row] = state = game.start() if after.over else after
            assert SIDES[step.sides[row]] == state.side
            assert (step.observations[row] == state.observation()).all()
            assert (step.masks[row] == state.mask()).all()
    assert batch.states() == states
    assert len(endings) >= 8
    assert "max-plies" not in spec or "move-cap" in endings


def test_a_seed_gives_the_same_actions():
    one, same, other = (pardal.Batch("leopards", 64, seed=s).random_actions() for s in [1, 1, 2])
    assert list(one) == list(same) != list(other)


def test_a_pickled_batch_goes_on_alike(spec):
    one, other = (pardal.Batch(spec, 5, seed=3) for _ in range(2))
    for _ in range(30):
        other = pickle.loads(pickle.dumps(other))
        step, copy = (batch.step(batch.random_actions()) for batch in [one, other])
        copy = pickle.loads(pickle.dumps(copy))
        for name in ["observations", "masks", "sides", "rewards", "done", "truncated"]:
            np.testing.assert_array_equal(getattr(copy, name), getattr(step, name), strict=True)
    assert [state.moves for state in one.states()] == [state.moves for state in other.states()]


@pytest.mark.parametrize(("spec", "unlabelled"), [("leopards", 0), ("pentomino", 3)])
def test_values_are_the_solvers_for_the_mover(spec, unlabelled):
    batch, seen = pardal.Batch(spec, 6), set()
    for plies in range(7):
        values = batch.values()
        for state, value in zip(batch.states(), values, strict=True):
            assert np.isnan(value) == (state.plies < unlabelled), plies
            if state.plies >= unlabelled:
                assert value == {state.side: 1, "draw": 0}.get(state.solve().winner, -1)
                seen.add(value)
        batch.step(batch.random_actions())
    assert {1, -1} <= seen
    assert np.isnan(batch.values(from_ply=9)).all()


@pytest.mark.parametrize(
    "actions",
    [[3, 2], np.array([3, 2], ">u2"), np.array([2, 9, 3])[::-2], np.array([3, 2], np.int8)],
)
def test_any_integers_are_actions(actions):
    batch = pardal.Batch("leopards", 2)
    batch.step(actions)
    assert [state.moves for state in batch.states()] == [["c1"], ["b1"]]


@pytest.mark.parametrize(
    ("actions", "error", "words"),
    [
        ([0], ValueError, "shape (2,), with one for each game, and has (1,)"),
        ([[0, 1]], ValueError, "and has (1, 2)"),
        (None, ValueError, "and has ()"),
        ([0.0, 1.0], TypeError, "integers, and are float64"),
        ([True, False], TypeError, "integers, and are bool"),
        ([0, 10], pardal.IllegalMove, "in row 1, action 10: move 1, `b0-a1`, is illegal"),
        ([0, -1], pardal.IllegalMove, "in row 1, there is no action -1"),
    ],
)
def test_wrong_actions_change_nothing(actions, error, words):
    batch = pardal.Batch("leopards", 2)
    with pytest.raises(error, match=re.escape(words)):
        batch.step(actions)
    assert batch.states() == [batch.game.start()] * len(batch)


@pytest.mark.parametrize("size", [0, -1, 10**12])
def test_a_size_has_limits(size):
    with pytest.raises(ValueError, match="`size` must be from 1 to 65536"):
        pardal.Batch("leopards", size)


def test_a_batch_takes_more_actions_than_two_bytes_hold(tmp_path):
    # Lopsided pieces, which lie in many ways.
    rows = [f"{bumps:b}".replace("0", ".").replace("1", "#") for bumps in range(65, 128)]
    shapes = "".join(f'S{index} = "{row}/#######/#......"\n' for index, row in enumerate(rows))
    names = " ".join(f"S{index}" for index in range(len(rows)))
    file = tmp_path / "big.toml"
    file.write_text(f'kind = "placement"\nboard = "16x16"\npieces = "{names}"\n[shapes]\n{shapes}')
    game = pardal.Game(file)
    batch = pardal.Batch(game, 1)
    assert batch.observe().masks.sum() == game.actions > 2**16
    batch.step([game.actions - 1])
    assert batch.states()[0].moves == [game.move(game.actions - 1)]
