"""Networks that were trained elsewhere."""

import numpy as np
import pytest

import pardal

GAME = pardal.Game("leopards")
INPUTS = GAME.observation_shape[0] + GAME.actions


def random_layers():
    rng = np.random.default_rng(1)
    shapes = [(20, INPUTS), (7, 20), (GAME.actions, 7), (1, 7)]
    return [(rng.normal(0, 0.4, shape), rng.normal(0, 0.4, shape[0])) for shape in shapes]


def test_the_bare_policy_plays_the_move_that_the_floats_prefer():
    layers = random_layers()
    pardal.save_network("mine.safetensors", GAME, layers)
    agent = pardal.Agent("mine.safetensors:simulations=0")

    def logits(state, actions, entries):
        observation, mask = np.zeros(len(entries)), np.zeros(len(actions))
        observation[entries], mask[actions] = state.observation(), state.mask()
        units = np.concatenate([observation, mask])
        for weight, bias in layers[:2]:
            units = np.maximum(weight @ units + bias, 0)
        return np.where(state.mask(), (layers[2][0] @ units + layers[2][1])[actions], -np.inf)

    state = GAME.start()
    while not state.over:
        move = agent.choose(state, seed=state.plies)
        views = [logits(state, *symmetry) for symmetry in GAME.symmetries()]
        assert any(view[GAME.action(move)] > view.max() - 0.05 for view in views)
        state = state.play(move)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda layers: [(weight.T, bias) for weight, bias in layers], "layer 0 has the shapes"),
        (lambda layers: layers[1:], "`hidden.0` has 140 weights"),
        (lambda layers: [], "hidden layers, not 0"),
        (lambda layers: [(weight * 100, bias) for weight, bias in layers], "between -16 and 16"),
    ],
)
def test_wrong_layers_are_named_and_nothing_is_written(change, words, tmp_path):
    with pytest.raises(ValueError, match=words):
        pardal.save_network(tmp_path / "mine.safetensors", "leopards", change(random_layers()))
    assert not (tmp_path / "mine.safetensors").exists()
