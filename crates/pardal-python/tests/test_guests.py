"""Games from Python and from OpenSpiel."""

import dataclasses
import functools
import gc
import os
import pickle
import traceback
import weakref
from dataclasses import dataclass
from functools import reduce
from operator import xor
from pathlib import Path
from random import Random

import pyspiel
import pytest
from open_spiel.python.algorithms import minimax

import pardal

OTHER = {"first": "second", "second": "first"}


class Nim:
    name = "nim"

    def __init__(self, heaps=(3, 4, 5)):
        self.heaps = heaps

    def start(self):
        return self.heaps, "first"

    def side(self, position):
        return position[1]

    def legal_moves(self, position):
        heaps = zip("abcdefghijkl", position[0], strict=False)
        return [f"{heap}{taken}" for heap, size in heaps for taken in range(1, size + 1)]

    def play(self, position, move):
        heaps = list(position[0])
        heaps[ord(move[0]) - ord("a")] -= int(move[1:])
        return tuple(heaps), OTHER[position[1]]

    def winner(self, position):
        return OTHER[position[1]]


def nim_with(**methods):
    return type("Changed", (Nim,), methods)()


def spiel(name):
    return pardal.Game(pyspiel.load_game(name))


def random_states(game, games):
    rng = Random(1)
    for _ in range(games):
        state = game.start()
        while not state.over:
            yield state
            state = state.play(rng.choice(state.legal_moves()))


def run(games, out="run", rounds=6, **more):
    agents = ["random", "mcts:iterations=20"]
    return pardal.run(games, agents, rounds=rounds, opening_plies=1, out=out, **more)


def test_states_are_those_of_the_class():
    game = pardal.Game(Nim())
    state = game.position("a3 B4")
    assert (state.native, state.side, state.moves) == (((0, 0, 5), "first"), "first", ["a3", "b4"])
    assert state == game.position("b4 a3") == pickle.loads(pickle.dumps(state))
    assert state != game.position("a3 b3") and game != pardal.Game(Nim((3, 4)))
    assert state.play("c5").winner == "first" and str(state) == "((0, 0, 5), 'first')"
    assert state.solve() == game.position("b4 a3").solve() and state.solve().best == "c5"
    with pytest.raises(pardal.IllegalMove, match="nearest"):
        state.play("c6")
    with pytest.raises(ValueError, match="no action numbers"):
        state.mask()


def test_nim_is_solved_as_its_theory_says():
    for state in random_states(pardal.Game(Nim((2, 5, 6, 7))), 30):
        assert (state.solve().winner == state.side) == (reduce(xor, state.native[0]) != 0)


def test_positions_are_told_apart_by_content_and_not_by_hash():
    @dataclass(frozen=True)
    class Position:
        taken: frozenset
        score: int

    class Count:
        def start(self):
            return Position(frozenset(), 0)

        def side(self, position):
            return "second" if len(position.taken) % 2 else "first"

        def legal_moves(self, position):
            return [move for move in "abcd" if move not in position.taken]

        def play(self, position, move):
            # Python gives -1 and -2 the same hash.
            return Position(position.taken | {move}, position.score or -1 - (move == "b"))

        def winner(self, position):
            return "first" if position.score == -2 else "second"

    game = pardal.Game(Count())
    assert game.position("a b") != game.position("b a")
    assert game.position("a c d") == game.position("d c a")
    assert game.start().solve().best == "b"


@pytest.mark.parametrize(
    "name", ["tic_tac_toe", "hex(board_size=3)", "breakthrough(columns=2,rows=4)"]
)
def test_a_listing_agrees_with_the_minimax_of_openspiel(name):
    game, winners = spiel(name), set()
    for state in random_states(game, 10):
        if state.plies >= 2:
            own = state.native
            value, _ = minimax.alpha_beta_search(own.get_game(), own, maximizing_player_id=0)
            assert state.solve().winner == {1: "first", 0: "draw", -1: "second"}[value]
            winners.add(value)
    assert len(winners) > 1


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("kuhn_poker", "chance and has hidden"),
        ("matrix_rps", "simultaneous"),
        ("catch", "1 players"),
        ("pig", "chance"),
    ],
)
def test_other_games_of_openspiel_are_refused(name, reason):
    with pytest.raises(ValueError, match=reason):
        spiel(name)


def test_a_large_game_is_not_listed_and_still_plays():
    game = spiel("connect_four")
    with pytest.raises(pardal.SolveError, match="more than 2 million"):
        game.start().solve()
    assert pardal.Agent("alphabeta:depth=2").choose(game.position("0 1 0 1 0")) == "0"


def masked(text):
    """Three moves of 0 or 1, which `first` wins if the first was 1. States show `text`."""

    class State(pyspiel.State):
        def current_player(self):
            return -4 if self.is_terminal() else len(self.history()) % 2

        def _legal_actions(self, player):
            return [0, 1]

        def _apply_action(self, action):
            pass

        def is_terminal(self):
            return len(self.history()) == 3

        def returns(self):
            return [1, -1] if self.history()[0] else [-1, 1]

        def clone(self):
            return reduce(
                lambda state, action: state.apply_action(action) or state,
                self.history(),
                State(game),
            )

        def __str__(self):
            return text(self.history())

    class Game(pyspiel.Game):
        def new_initial_state(self):
            return State(self)

        def observation_tensor_shape(self):
            return [0]

    info = pyspiel.GameInfo(2, 0, 2, -1, 1, 0, 3)
    game = Game(pyspiel.load_game("tic_tac_toe").get_type(), info, {})
    return pardal.Game(game)


def test_a_text_that_hides_the_history_is_refused_and_fools_no_search():
    assert masked(str).start().solve().winner == "first"
    for text, reason in [
        (lambda moves: str(len(moves)), "go on differently"),
        (lambda _: "", "comes again"),
    ]:
        with pytest.raises(pardal.SolveError, match=reason):
            masked(text).start().solve()
        assert pardal.Agent("alphabeta:depth=4").search(masked(text).start()).winner == "first"


def test_all_agents_play_beside_the_games_of_pardal_with_the_same_seeds():
    class Last:
        def choose(self, state, rng):
            return state.legal_moves()[-1]

    games = [pardal.Game(Nim()), spiel("tic_tac_toe"), "leopards"]
    agents = [
        "greedy",
        "alphabeta:nodes=50",
        "mcts:iterations=20,amaf=rave",
        "pns:nodes=50",
        "perfect",
        Last(),
    ]
    one, other = (pardal.run(games, agents, rounds=2, threads=threads) for threads in (1, 2))
    assert one.games.equals(other.games) and len(one.overall) == 6
    assert list(one.games["game"].unique()) == ["nim", "tic_tac_toe", "leopards"]
    assert set(one.games.query("game == 'nim' and first == 'perfect'")["winner"]) == {"first"}
    grades = pardal.grade(games[:2], ["perfect", "random"], positions=40, play_on=10)
    rates = grades.query("side == 'both'")["blunder_rate"]
    assert list(rates > 0) == [False, True] * 2


def test_tests_and_tunings_take_them_too():
    game = pardal.Game(Nim())
    assert pardal.sprt(game, ["perfect", "random"], elo0=0, elo1=100).decision == "H1"
    best = pardal.tune(game, "alphabeta:depth=1/8", against="random", rounds=16)
    assert list(best["spec"]) == ["alphabeta:depth=8"]


def test_its_folder_opens_without_it(command):
    played = run([Nim(), "leopards"])
    assert pardal.analyse(played)["game"].nunique() == 2 and pardal.verify(played).replayed == 48
    tables = {file: file.read_bytes() for file in Path("run").glob("*.csv")}
    command("report", "run")
    assert all(file.read_bytes() == content for file, content in tables.items())
    assert played.games["moves"][0] in command("replay", "run", "--row", "1")
    assert "nim-standings" in command("figures", "run")
    assert "game from Python" in command("verify", "run", code=2)


def test_a_changed_game_is_played_anew(recwarn):
    rules = Nim()
    game = pardal.Game(rules)
    before = run([game, "leopards"], rounds=3).games
    assert run([pardal.Game(Nim()), "leopards"], rounds=4).games[: len(before)].equals(before)
    assert not [own for own in recwarn if "changed" in str(own.message)]
    for changed in [nim_with(winner=lambda _, position: position[1]), game]:
        rules.heaps = (2, 2)
        with pytest.warns(pardal.PardalWarning, match="`nim` has changed"):
            after = run([changed, "leopards"]).games
        assert after.equals(run([changed, "leopards"], out=None).games)
    assert Path("run/games.csv.saved-2").exists()
    newer = pardal.Game(Nim())
    with pytest.warns(pardal.PardalWarning, match="changed since this run"):
        assert list(pardal.analyse("run")["game"].unique()) == ["leopards"]
    with pytest.warns(pardal.PardalWarning, match="kept from an earlier version"):
        assert run([newer, "leopards"], keep_games=True).games.equals(after)


def test_two_games_need_two_names():
    with pytest.raises(ValueError, match="two games have the name `nim`"):
        run(
            [
                {"name": "a", "spec": pardal.Game(Nim())},
                {"name": "b", "spec": pardal.Game(Nim((1, 2)))},
            ]
        )


@pytest.mark.parametrize("calls", [1, 3000, 6000])
def test_its_exception_keeps_its_traceback_and_spoils_no_game(calls):
    left = iter(range(calls, -(10**9), -1))

    def faulty_play(self, position, move):
        return Nim.play(self, position, move) if next(left) > 0 or 1 / (calls == 0) else None

    game = pardal.Game(nim_with(play=faulty_play))
    with pytest.raises(ZeroDivisionError) as caught:
        run(game, rounds=200)
    told = "".join(traceback.format_exception(caught.value))
    assert "faulty_play" in told and "in the game `nim`, at the position" in told
    with pytest.raises(ZeroDivisionError):
        game.start().playout(1)
    if Path("run/games.csv").exists():
        assert "draw" not in Path("run/games.csv").read_text()


@pytest.mark.parametrize(
    ("methods", "reason"),
    [
        ({"side": lambda *_: 0}, "a side is"),
        ({"side": lambda *_: "second"}, "the side that begins"),
        ({"winner": lambda *_: None}, "`winner` gave None"),
        ({"legal_moves": lambda *_: {"a1"}}, "fixed order"),
        ({"legal_moves": lambda *_: [1]}, "a move is a str"),
        ({"legal_moves": lambda *_: ["a 1"]}, "one word"),
        ({"legal_moves": lambda *_: ["=a1"]}, "formula"),
        ({"legal_moves": lambda *_: ["a1", "a1"]}, "twice"),
        ({"legal_moves": lambda *_: ["a0"]}, "may never end"),
        ({"evaluate": lambda *_: 7}, "from -1 to 1"),
        ({"play": lambda *_: [(), "first"]}, "hashable"),
        ({"play": lambda *_: ((Random().randrange(9),), "first")}, "chance"),
    ],
)
def test_a_broken_contract_is_named(methods, reason):
    with pytest.raises(ValueError, match=reason):
        run(pardal.Game(nim_with(**methods)))
    assert not Path("run").exists()


def test_only_the_latest_positions_are_kept():
    class Heaps(tuple):
        living = 0

        def __init__(self, _):
            Heaps.living += 1

        def __del__(self):
            Heaps.living -= 1

    rules = nim_with(
        play=lambda *arguments: Heaps(Nim.play(*arguments)), start=lambda _: ((9,) * 8, "first")
    )
    game = pardal.Game(rules)
    early = game.position("a1 b2 c3")
    states = sum(1 for _ in random_states(game, 1500))
    assert states > 20_000 and Heaps.living < 10_000
    assert early.native[0][:4] == (8, 7, 6, 9)
    gone = weakref.ref(rules)
    del rules, game, early
    gc.collect()
    assert gone() is None


def test_rules_that_change_unseen_are_not_played_from_memory(monkeypatch):
    def winner(rules, position):
        return position[1] if os.environ.get("MISERE") else Nim.winner(rules, position)

    game = pardal.Game(type("Nim", (Nim,), {"winner": winner})())
    before = run([game]).games
    monkeypatch.setenv("MISERE", "1")
    with pytest.warns(pardal.PardalWarning, match="`nim` has changed"):
        after = run([game]).games
    assert after.equals(run([pardal.Game(game.__reduce__()[1][0])], out=None).games)
    assert not after.equals(before)


def test_a_position_may_keep_a_cache():
    @dataclasses.dataclass(frozen=True)
    class Heap:
        size: int

        @functools.cached_property
        def smaller(self):
            return Heap(self.size - 1)

    class Countdown:
        def start(self):
            return Heap(4)

        def side(self, heap):
            return ["first", "second"][heap.size % 2]

        def legal_moves(self, heap):
            return ["take"][: heap.size]

        def play(self, heap, move):
            return heap.smaller

        def winner(self, heap):
            return "second"

    assert set(pardal.run(pardal.Game(Countdown()), ["random"], rounds=1).games["plies"]) == {4}
