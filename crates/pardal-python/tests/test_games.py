import copy
import doctest
import json
import pickle
import re
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest

import pardal


def random_game(game, seed=1):
    states, rng = [game.start()], Random(seed)
    while not states[-1].over:
        states.append(states[-1].play(rng.choice(states[-1].legal_actions())))
    return states


def test_moves_actions_and_masks_agree(spec, command):
    game = pardal.Game(spec)
    states = random_game(game)
    for state in states:
        moves, actions = state.legal_moves(), state.legal_actions()
        assert [game.move(action) for action in actions] == moves
        assert list(np.flatnonzero(state.mask())) == actions
        assert (state.mask().dtype, state.mask().shape) == (bool, (game.actions,))
        observation = state.observation()
        assert (observation.dtype, observation.shape) == (np.float32, game.observation_shape)
        assert game.position(state.moves) == game.position(" ".join(state.moves)) == state
        assert state.over == (not moves) == (state.winner is not None)
        if moves:
            assert game.action(moves[-1]) == actions[-1]
            assert state.play(moves[-1]) == state.play(np.int32(actions[-1])) != state
    assert states[-1].plies == len(states) - 1 <= game.max_plies
    listed = command("moves", "--game", spec, "--moves", " ".join(states[3].moves))
    assert listed.split() == states[3].legal_moves()


def test_an_observation_is_from_the_movers_side():
    state = pardal.Game("leopards:max-plies=20").position("b0 a1 b0xa2 c1")
    assert list(np.flatnonzero(state.observation())) == [4, 13, 25, 28, 34, 40, 48]
    assert list(np.flatnonzero(state.observation(1))) == [3, 14, 25, 28, 34, 40, 49, 50]


def test_a_symmetry_maps_a_game_to_a_game(spec):
    game = pardal.Game(spec)
    state = random_game(game)[3]
    actions, entries = game.symmetries()[-1]
    image = game.position(actions[[game.action(move) for move in state.moves]])
    assert list(entries) != sorted(entries)
    assert (image.observation()[entries] == state.observation()).all()
    assert (image.mask()[actions] == state.mask()).all()


def test_states_are_equal_by_how_the_game_goes_on():
    game = pardal.Game("pentomino")
    pieces = ["I:a1a2a3a4a5", "L:g1h1h2h3h4"]
    one, other = game.position(pieces), pardal.Game("pentomino:board=8x8").position(pieces[::-1])
    assert one.moves != other.moves
    assert len({one, other}) == 1
    assert pardal.Game("leopards").start() != pardal.Game("leopards:jumps=chain").start()
    assert one != "one"
    with pytest.raises(AttributeError):
        one.side = "second"


def test_a_pickle_needs_no_file(game_file):
    state = random_game(pardal.Game(game_file))[4]
    pickled = pickle.dumps([state, pardal.Agent("mcts")])
    game_file.unlink()
    again, agent = pickle.loads(pickled)
    assert (again, again.moves, agent.spec) == (state, state.moves, "mcts")
    assert copy.copy(state) == copy.deepcopy(state) == state


def test_unpickled_states_share_their_game_and_so_its_solver(game_file):
    games = [pardal.Game(f"leopards:max-plies={plies}") for plies in range(10, 30)]
    games.append(pardal.Game(game_file))
    game_file.write_text(game_file.read_text().replace("hand = 7", "hand = 6"))
    games.append(pardal.Game(game_file))
    pickles = [pickle.dumps(game.start()) for game in games]
    once, twice = ([pickle.loads(one) for one in pickles] for _ in range(2))
    assert all(one.game is other.game for one, other in zip(once, twice, strict=True))
    assert [state.game for state in once] == games
    assert games[-1] != games[-2]


def test_a_state_shows_itself(spec):
    state = random_game(pardal.Game(spec))[2]
    drawing = ElementTree.fromstring(state._repr_svg_())
    mover = "A2" if "teams" in spec else state.game.roles[state.seat]
    assert f"To move: {mover}" in "".join(drawing.itertext())
    assert str(state) != str(state.game.start())
    assert eval(repr(state), {"Game": pardal.Game}) == state


@pytest.mark.parametrize(
    ("move", "error", "words"),
    [
        ("b0", pardal.IllegalMove, "move 2, `b0`, is illegal: b0 is not empty"),
        ("", pardal.IllegalMove, "a move is a drop"),
        (0, pardal.IllegalMove, "action 0: move 2, `b0`, is illegal: b0 is not empty"),
        (-1, pardal.IllegalMove, "there is no action -1"),
        (10**6, pardal.IllegalMove, "there is no action 1000000"),
        (10**30, pardal.IllegalMove, "there is no action 1000000000000000000000000000000"),
        (1.0, TypeError, "of type float"),
        (True, TypeError, "of type bool"),
        (None, TypeError, "of type NoneType"),
        (np.array([1, 2]), TypeError, "of type ndarray"),
    ],
)
def test_a_bad_move_says_why(move, error, words):
    with pytest.raises(error, match=re.escape(words)):
        pardal.Game("leopards").position("b0").play(move)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda _: pardal.Game("leopard"), "leopards"),
        (lambda _: pardal.Game("missing.toml"), "cannot read missing.toml"),
        (lambda _: pardal.Agent("mtcs"), "mcts"),
        (lambda _: pardal.Agent("mcts:iteration=3"), "iterations"),
        (lambda state: pardal.Agent("mcts:iterations=x").choose(state), "iterations"),
        (lambda state: pardal.Agent("mcts").choose(random_game(state.game)[-1]), "game is over"),
        (lambda state: random_game(state.game)[-1].play(0), "already over"),
        (lambda state: state.evaluate("materiel"), "material"),
        (lambda state: state.playout(seed=-1), "`seed` must be from 0"),
        (lambda state: state.observation(2), "`seat` must be from 0 to 1"),
        (lambda state: state.game.move(-1), "`action` must be from 0"),
        (lambda state: state.game.action("z9"), "has no move"),
    ],
)
def test_bad_input_says_why(call, words):
    with pytest.raises(ValueError, match=words):
        call(pardal.Game("leopards").start())


@pytest.mark.parametrize(
    ("spec", "moves"),
    [
        ("len-choa", ""),
        ("leopards", "b0 a1"),
        ("pentomino", ""),
        ("pentomino:board=6x6", "I:a1a2a3a4a5"),
    ],
)
def test_solutions_are_the_commands(spec, moves, command):
    told = json.loads(command("solve", "--game", spec, "--moves", moves, "--json"))
    found = pardal.Game(spec).position(moves).solve()
    assert (found.winner, found.plies, found.best) == (told["winner"], told["plies"], told["best"])
    assert {pickle.loads(pickle.dumps(found))} == {found}


def test_a_game_beyond_the_solver_is_refused():
    with pytest.raises(pardal.SolveError, match="fox-and-geese"):
        pardal.Game("fox-and-geese").start().solve()


def test_a_position_needs_only_its_own_tables():
    end = random_game(pardal.Game("fox-and-geese"))[-1]
    assert end.solve().winner == end.winner
    with pytest.raises(pardal.SolveError):
        pardal.Batch(end.game, 1).values()


def test_an_agents_move_is_the_commands(command):
    agent, moves = pardal.Agent("mcts:iterations=5"), set()
    for spec in ["leopards-large", "pentomino"]:
        for seed in range(3):
            move = agent.choose(pardal.Game(spec).start(), seed=seed)
            flags = ["--game", spec, "--agent", agent.spec, "--seed", str(seed)]
            assert [move] == command("choose", *flags).split()
            moves.add(move)
    assert len(moves) > 2


def test_playouts_and_evaluations():
    game = pardal.Game("leopards")
    winners = [game.start().playout(seed=seed) for seed in range(200)]
    assert winners == [game.start().playout(seed=seed) for seed in range(200)]
    assert {"first", "second"} <= set(winners) & {game.start().playout() for _ in range(2000)}
    after_capture = game.position("b0 a1 b0xa2")
    assert after_capture.evaluate("material") < 0 < after_capture.play("c1").evaluate("material")
    end = random_game(game)[-1]
    assert (end.playout(), end.evaluate(), end.solve().best) == (end.winner, -1_000_000, None)


def test_everything_public_has_a_docstring():
    for name in pardal.__all__:
        item = getattr(pardal, name)
        members = vars(item).items() if isinstance(item, type) else []
        for key, member in [(name, item), *members]:
            is_field = key in getattr(item, "__dataclass_fields__", ())
            assert key.startswith("_") or is_field or member.__doc__, f"{name}.{key}"
    assert doctest.testmod(pardal) == (0, 3)


def test_the_command_has_its_exit_codes(command):
    assert command("--version") == f"pardal {pardal.__version__}\n"
    assert "unknown game" in command("moves", "--game", "chess", code=2)


def test_a_state_is_one_word_and_is_drawn(tmp_path):
    game = pardal.Game("leopards")
    word = game.position("b0 a1").setup
    assert word == "[few=b0/many=a1/hand=6/turn=few]"
    state = game.position([word, "b0xa2"])
    assert (state.moves, state.plies) == ([word, "b0xa2"], 1)
    assert pickle.loads(pickle.dumps(state)) == state == game.position(state.moves)
    assert state.solve() == game.position("b0 a1 b0xa2").solve()
    with pytest.raises(pardal.IllegalMove, match="two pieces stand on b0"):
        game.position(word.replace("a1", "b0"))
    state.draw(tmp_path / "state.pdf")
    replayed = pardal.replay(game=game, moves=state.moves, draw=tmp_path / "game.svg")
    assert replayed.states[0].setup == word
    assert "1. b0xa2" in (tmp_path / "game.svg").read_text()
    assert (tmp_path / "state.pdf").read_bytes().startswith(b"%PDF")
