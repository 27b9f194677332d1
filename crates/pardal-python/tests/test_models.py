"""Searches that a Python function guides."""

import numpy as np
import pyspiel
import pytest

import pardal


def blind(observations, masks):
    assert observations.dtype == np.float32 and masks.any(axis=1).all()
    return np.zeros(masks.shape), np.zeros(len(masks))


def opinionated(observations, masks):
    rng = np.random.default_rng(1)
    weights = rng.normal(size=(observations.shape[1], masks.shape[1] + 1))
    outputs = (observations[:, :, None] * weights).sum(axis=1)
    return np.where(masks, outputs[:, 1:], -np.inf), np.tanh(outputs[:, :1])


def test_it_searches_as_a_network_with_the_same_opinions_does():
    game = pardal.Game("leopards")
    inputs, logits = game.observation_shape[0] + game.actions, np.arange(game.actions) % 7 / 4
    layers = [(np.zeros((1, inputs)), [0]), (np.zeros((game.actions, 1)), logits), ([[0]], [0])]
    pardal.save_network("net.safetensors", game, layers)

    def model(_, masks):
        return np.tile(logits, (len(masks), 1)), np.zeros(len(masks))

    batch = pardal.Batch(game, 8)
    for simulations in [0, 10, 60] * 5:
        network, guided = (
            pardal.Agent(f"net.safetensors:simulations={simulations}"),
            pardal.Guided(model, simulations),
        )
        batch.step(batch.random_actions())
        assert all(guided.choose(state) == network.choose(state) for state in batch.states())


def test_it_takes_part_in_equal_cost_unless_it_has_a_budget():
    agents = [pardal.Guided(blind, name="Open"), pardal.Guided(blind, 3, name="Fixed")]
    assert pardal.plan("leopards", agents, cpu_ms=0.5, rounds=2).count("budget =") == 1


@pytest.mark.parametrize(
    "spec",
    ["leopards:max-plies=20", "domineering:board=4x4", "pentomino-draft:board=5x5", "tic_tac_toe"],
)
def test_self_play_gives_whole_games_whatever_the_batch(spec):
    game = pardal.Game(pyspiel.load_game(spec) if spec == "tic_tac_toe" else spec)
    data, again, other = (
        pardal.self_play(game, opinionated, 6, seed, simulations=6, batch=batch)
        for seed, batch in [(1, 4), (1, 1), (2, 4)]
    )
    assert np.array_equal(data.policies, again.policies) and not np.array_equal(
        data.policies, other.policies
    )
    assert np.allclose(data.policies.sum(axis=1), 1) and not data.policies[~data.masks].any()
    state, sides, values = game.start(), [], []
    for row, (observation, mask) in enumerate(zip(data.observations, data.masks, strict=True)):
        assert np.array_equal(observation, state.observation()) and np.array_equal(
            mask, state.mask()
        )
        sides.append(state.side)
        following = [state.play(move) for move in state.legal_moves()]
        going_on = [
            own
            for own in following
            if not own.over
            and np.array_equal(own.observation(), data.observations[(row + 1) % len(data.values)])
        ]
        if going_on:
            state = going_on[0]
        else:
            results = [
                [0 if own.winner == "draw" else 1 if own.winner == side else -1 for side in sides]
                for own in following
                if own.over
            ]
            assert list(data.values[len(values) : row + 1]) in results
            state, sides, values = game.start(), [], values + sides
    assert len(values) == len(data.values) and 0 < data.simulations <= 6 * len(values)


def test_self_play_asks_about_hundreds_at_once():
    sizes = []

    def model(observations, masks):
        sizes.append(len(masks))
        return blind(observations, masks)

    pardal.self_play("domineering:board=4x4", model, 1000, simulations=4, opening_plies=2)
    assert max(sizes) == 512 and np.mean(sizes) > 200


@pytest.mark.parametrize(
    ("answer", "error", "reason"),
    [
        (lambda masks: masks, TypeError, "logits and values"),
        (lambda masks: (masks[:, 1:], masks[:, 0]), ValueError, "shape"),
        (lambda masks: (masks * np.nan, masks[:, 0]), ValueError, "NaN"),
        (lambda masks: (masks, 2 + masks[:, 0]), ValueError, "from -1 to 1"),
        (lambda masks: {}["own"], KeyError, "own"),
    ],
)
def test_a_faulty_model_is_named(answer, error, reason):
    with pytest.raises(error, match=reason):
        pardal.self_play("leopards", lambda _, masks: answer(masks), 3)
    with pytest.raises(error, match=reason):
        pardal.run("leopards", [pardal.Guided(lambda _, masks: answer(masks))], rounds=1)


def test_a_class_may_give_numbers():
    class Count:
        all_moves = ("take", "Take")

        def start(self):
            return 7, 0

        def side(self, position):
            return ("first", "second")[position[1]]

        def legal_moves(self, position):
            return self.all_moves[: position[0]]

        def play(self, position, move):
            return position[0] - 1 - (move == "Take"), 1 - position[1]

        def winner(self, position):
            return ("second", "first")[position[1]]

        def observation(self, position):
            return [[position[0] / 7, position[1]]]

    game = pardal.Game(Count())
    assert pardal.Guided(blind).choose(game.start()) == "take"
    assert [game.action(move) for move in ("take", "Take", "TAKE")] == [0, 1, 0]
    assert game.position([1]).planes().tolist() == [[[np.float32(5 / 7), 1]]]
    assert pardal.self_play(game, blind, 2).observations[0].tolist() == [1, 0]


def test_planes_show_the_board_as_it_is_drawn():
    game = pardal.Game("domineering:board=3x2")
    planes = game.position("a1a2").planes()
    assert planes[0].tolist() == [[1, 0, 0], [1, 0, 0]]
    assert [set(plane.flat) for plane in planes[1:]] == [{1}, {0}, {1}, {0}]
    tiger = pardal.Game("leopards").position("b0").planes()
    assert tiger[1, 0].sum() == 1 == tiger[1].sum() and tiger[2].sum() == 10
    step = pardal.Batch(game, 5).observe()
    assert game.planes(step.observations).shape == (5, 5, 2, 3)
    assert pardal.Game(pyspiel.load_game("connect_four")).start().planes().shape == (3, 6, 7)
