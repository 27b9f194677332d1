"""Networks that were trained elsewhere."""

import copy
import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest

import pardal

GAME = pardal.Game("leopards")
INPUTS = GAME.observation_shape[0] + GAME.actions


def random_layers(seed=1):
    rng = np.random.default_rng(seed)
    shapes = [(20, INPUTS), (7, 20), (GAME.actions, 7), (1, 7)]
    return [(rng.normal(0, 0.4, shape), rng.normal(0, 0.4, shape[0])) for shape in shapes]


def resized(layers, first, second):
    """The same network, with the units of each hidden layer so many times as large."""
    factors = [(first, first), (second / first, second), (1 / second, 1), (1 / second, 1)]
    return [(w * x, b * y) for (w, b), (x, y) in zip(layers, factors, strict=True)]


def some_states():
    batch, states = pardal.Batch(GAME, 10, seed=5), []
    for _ in range(20):
        states += batch.states()
        batch.step(batch.random_actions())
    return states


def moves_of(agent):
    return [agent.choose(state, seed=seed) for seed, state in enumerate(some_states())]


def is_preferred(layers, state, move, symmetry):
    actions, entries = symmetry
    observation, mask = np.zeros(len(entries)), np.zeros(len(actions))
    observation[entries], mask[actions] = state.observation(), state.mask()
    units = np.concatenate([observation, mask])
    for weight, bias in layers[:2]:
        units = np.maximum(weight @ units + bias, 0)
    logits = (layers[2][0] @ units + layers[2][1])[actions]
    return logits[GAME.action(move)] > logits[state.mask()].max() - 0.05


@pytest.mark.parametrize("sizes", [(1, 1), (8, 1), (1, 8), (10, 10)])
def test_the_bare_policy_plays_the_move_that_the_floats_prefer(sizes):
    layers = resized(random_layers(), *sizes)
    pardal.save_network("mine.safetensors", GAME, layers)
    moves = moves_of(pardal.Agent("mine.safetensors:simulations=0"))
    for state, move in zip(some_states(), moves, strict=True):
        assert is_preferred(layers, state, move, GAME.symmetries()[0])


def test_a_symmetric_network_sees_every_image_and_is_another_agent():
    layers = random_layers()
    pardal.save_network("turned.safetensors", GAME, layers, symmetric=True)
    moves = moves_of(pardal.Agent("turned.safetensors:simulations=0"))
    views = {
        tuple(is_preferred(layers, state, move, symmetry) for symmetry in GAME.symmetries())
        for state, move in zip(some_states(), moves, strict=True)
    }
    assert views == {(True, True), (True, False), (False, True)}

    pardal.save_network("direct.safetensors", GAME, layers)
    run = pardal.run(GAME, ["turned.safetensors", "direct.safetensors"], rounds=2)
    assert not any("one agent" in warning for warning in run.warnings)


@pytest.fixture
def replaced():
    """An agent whose file then got other weights, and the moves that it made before."""
    Path("mine").mkdir()
    pardal.save_network("mine/net.safetensors", GAME, random_layers())
    agent, twin = (pardal.Agent("mine/net.safetensors:simulations=0") for _ in range(2))
    before = moves_of(twin), list(pardal.run(GAME, twin, rounds=5).games.moves)
    pardal.save_network("mine/net.safetensors", GAME, random_layers(2))
    return agent, *before


def test_an_agent_keeps_its_file(replaced):
    agent, moves, _ = replaced
    assert agent.spec == f"{Path.cwd() / 'mine/net.safetensors'}:simulations=0"
    new = pardal.Agent(agent.spec)
    assert new != agent
    assert moves_of(agent) == moves != moves_of(new)
    shutil.rmtree("mine")
    for same in [copy.deepcopy(agent), pickle.loads(pickle.dumps(agent))]:
        assert {same} == {agent}
        assert moves_of(same) == moves
    with pytest.raises(ValueError, match="cannot read"):
        pardal.Agent(agent.spec)


def test_an_agent_keeps_its_file_in_a_run(replaced):
    agent, _, games = replaced
    run = pardal.run(GAME, agent, rounds=5)
    assert list(run.games.moves) == games
    assert set(run.games["first"]) == {"mine:simulations=0"}


def test_a_failed_write_leaves_what_was_there():
    resource = pytest.importorskip("resource")
    Path("old.safetensors").write_text("old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        for name in ["old.safetensors", "new.safetensors"]:
            with pytest.raises(OSError, match=f"cannot write {name}"):
                pardal.save_network(name, GAME, random_layers())
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"old.safetensors": "old"}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda layers: [(weight.T, bias) for weight, bias in layers], "layer 0 has the shapes"),
        (lambda layers: layers[1:], "`hidden.0` has 140 weights"),
        (lambda layers: [], "hidden layers, not 0"),
        (lambda layers: [(weight * 100, bias) for weight, bias in layers], "between -16 and 16"),
        (lambda layers: [(weight * 9, bias) for weight, bias in layers], "once it is scaled down"),
        (lambda layers: resized(layers, 0.011, 0.1), "give a policy or a value that is off by"),
    ],
)
def test_wrong_layers_are_named_and_nothing_is_written(change, words, tmp_path):
    with pytest.raises(ValueError, match=words):
        pardal.save_network(tmp_path / "mine.safetensors", "leopards", change(random_layers()))
    assert not (tmp_path / "mine.safetensors").exists()
