//! The `perfect` agent.

use std::collections::HashSet;
use std::sync::Arc;

use pardal_core::{AgentHandle, Board, Control, GameHandle, Options, Rng, Side, Spec, Value};
use pardal_leopards::Hunt;
use pardal_pentomino::Variant;
use pardal_solve::{HuntOracle, PentominoSolver, perfect};

use crate::support::{VARIANTS, game};

fn placing(variant: Variant, board: &str, spec: &str) -> (GameHandle, AgentHandle) {
    let game = game(variant, board);
    let oracle = Arc::new(PentominoSolver::new(&game));
    let handle = GameHandle::new("the-game", game.clone(), Some(oracle));
    let spec = Spec::parse(spec).unwrap();
    let mut options = Options::new(&spec, perfect::MANUAL).unwrap();
    let agent =
        perfect::configure_pentomino(&handle, &game, &mut options, |_, _| unreachable!()).unwrap();
    (handle, agent)
}

fn hunt(spec: &str) -> (GameHandle, AgentHandle) {
    let game = Hunt::standard(pardal_leopards::Variant::Small);
    let handle = GameHandle::new(
        "leopards",
        game.clone(),
        Some(Arc::new(HuntOracle::new(&game))),
    );
    let spec = Spec::parse(spec).unwrap();
    let mut options = Options::new(&spec, perfect::MANUAL).unwrap();
    let agent = perfect::configure::<Hunt>(&handle, &mut options, |_, _| unreachable!()).unwrap();
    (handle, agent)
}

fn play(agent: &AgentHandle, board: &mut Board, seed: u64) {
    let mut player = agent.player();
    player.begin(board, board.turn(), seed);
    player.play(board).unwrap();
}

fn value_after(board: &Board, chosen: &str) -> Value {
    let mut after = board.clone();
    after.play(chosen).unwrap();
    after.value(&Control::default()).unwrap()
}

fn self_play((game, agent): &(GameHandle, AgentHandle), opening: &str, seed: u64) -> Board {
    let mut board = game.board();
    board.play_all(opening).unwrap();
    while board.outcome().is_none() {
        let seed = 100 * seed + board.plies() as u64;
        play(agent, &mut board, seed);
    }
    board
}

#[test]
fn it_keeps_the_value_in_every_placement_game() {
    let mut rng = Rng::new(1);
    for variant in VARIANTS {
        let (game, agent) = placing(variant, "5x4", "perfect");
        for seed in 0..8 {
            let mut board = game.board();
            while board.outcome().is_none() {
                if rng.below(2) == 0 || (variant.has_picks() && board.plies() < 4) {
                    board.play_random(&mut rng);
                    continue;
                }
                let before = board.value(&Control::default());
                play(&agent, &mut board, seed);
                assert_eq!(
                    board.value(&Control::default()),
                    before,
                    "{variant:?} {board}"
                );
            }
        }
    }
}

#[test]
fn it_wins_the_hunt_by_the_shortest_way_against_the_longest_defence() {
    let table = hunt("perfect");
    let games: HashSet<_> = (0..20)
        .map(|seed| self_play(&table, "b0", seed).to_string())
        .collect();
    assert!(games.len() > 10);
    let length = 1 + value_after(&table.0.board(), "b0").plies.unwrap() as usize;
    assert!(
        games.iter().all(|moves| moves.split(' ').count() == length),
        "{games:?}"
    );
}

#[test]
fn seeds_reach_every_winning_move_of_a_small_position() {
    let (game, agent) = placing(Variant::Shared, "5x4", "perfect");
    let start = game.board();
    let moves = start.legal_moves().into_iter();
    let winning = moves.filter(|text| value_after(&start, text).winner == Some(Side::First));
    let chosen = (0..2000).map(|seed| {
        let mut board = game.board();
        play(&agent, &mut board, seed);
        board.to_string()
    });
    assert_eq!(chosen.collect::<HashSet<_>>(), winning.collect());
}

#[test]
fn epsilon_is_the_chance_of_a_random_move() {
    let losses = |spec| {
        let table = hunt(spec);
        let winners = (0..50).map(|seed| self_play(&table, "", seed).outcome().unwrap().winner);
        winners
            .filter(|&winner| winner != Some(Side::Second))
            .count()
    };
    let counts = ["perfect", "perfect:epsilon=0.2", "perfect:epsilon=1"].map(losses);
    assert!(
        counts[0] == 0 && 0 < counts[1] && counts[1] < counts[2],
        "{counts:?}"
    );
}

#[test]
fn it_wins_8x8_from_the_first_move_and_refutes_a_losing_one() {
    let table = placing(Variant::Shared, "8x8", "perfect");
    for seed in 0..3 {
        assert_eq!(
            self_play(&table, "", seed).outcome().unwrap().winner,
            Some(Side::First)
        );
    }
    for losing in ["L:c4c5d4e4f4", "L:d3d4d5d6e3"] {
        assert_eq!(
            self_play(&table, losing, 1).outcome().unwrap().winner,
            Some(Side::Second)
        );
    }
}

/// These games are promised for good, whatever the solver has cached or learnt before them.
#[test]
fn its_games_are_pinned() {
    let opening = "F:e7f6f7g7g8 N:f1f2f3g3g4 L:a1b1c1d1d2";
    let cases = [
        (
            hunt("perfect:epsilon=0"),
            "",
            "b0 a3 b0-b1 c1 b1-b0 c2 b0-b1 b0 b1-b2 b3 b2-b1 a2 b1-b2 b1",
        ),
        (
            placing(Variant::Shared, "8x8", "perfect"),
            opening,
            "Y:b2b3b4b5c3 V:b6c6d6d7d8 P:d3d4e3e4e5 I:h2h3h4h5h6 T:a6a7a8b7c7",
        ),
        (
            placing(Variant::Draft, "5x5", "perfect"),
            "",
            "I W L Z Y U N F V P X T P:d3d4e3e4e5 V:a2b2c2c3c4 Z:a3b3b4b5c5 I:a1b1c1d1e1",
        ),
    ];
    for (table, opening, expected) in cases {
        for _ in 0..2 {
            assert_eq!(
                self_play(&table, opening, 1).to_string()[opening.len()..].trim(),
                expected
            );
            self_play(&table, opening, 2);
        }
    }
}

#[test]
fn it_warns_of_slow_moves_and_of_no_others() {
    let warns = |variant, board, side, plies| {
        let caution = placing(variant, board, "perfect").1.caution(side, plies);
        caution
            .inspect(|text| assert!(text.contains("opening-plies")))
            .is_some()
    };
    assert!(warns(Variant::Draft, "9x7", Side::First, 0));
    assert!(warns(Variant::Draft, "9x7", Side::Second, 12));
    for variant in &VARIANTS[1..] {
        assert_eq!(
            warns(*variant, "8x8", Side::First, 0),
            *variant == VARIANTS[3]
        );
    }
    assert!(warns(Variant::Shared, "9x7", Side::First, 0));
    assert!(warns(Variant::Shared, "9x7", Side::Second, 1));
    assert!(!warns(Variant::Shared, "9x7", Side::First, 1));
    assert!(!warns(Variant::Draft, "9x7", Side::Second, 14));
    assert!(!warns(Variant::Draft, "6x6", Side::First, 0));
    assert!(!warns(Variant::Shared, "8x8", Side::First, 0));
    let is_complete = include_str!("../../data/pentomino-book.txt")
        .lines()
        .count()
        == 296;
    assert_eq!(warns(Variant::Shared, "8x8", Side::Second, 0), !is_complete);
}
