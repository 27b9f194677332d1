//! Actions, observations and symmetries, which trained networks rely on in every release.

use std::fmt::Write;

use pardal::Catalogue;
use pardal_core::{Board, GameHandle, Rng, Seat, Spec};
use sha2::{Digest, Sha256};

/// Each line has a game, its counts of actions, entries and symmetries, and its [`digest`].
const PINNED: &str = include_str!("../data/numbers.txt");

fn game(spec: &str) -> GameHandle {
    let spec = Spec::parse(spec).unwrap();
    Catalogue::standard().game(&spec).unwrap()
}

fn ones(game: &GameHandle, board: &Board, seat: usize) -> Vec<usize> {
    let mut entries = vec![7.0; game.observation_size()];
    board.observe(Seat::new(seat), &mut entries);
    assert!(entries.iter().all(|entry| [0.0, 1.0].contains(entry)));
    Vec::from_iter((0..entries.len()).filter(|&entry| entries[entry] == 1.0))
}

/// Covers the move of each action, the symmetries, and every seat's view of twenty random games.
fn digest(game: &GameHandle) -> String {
    let moves = Vec::from_iter((0..game.actions()).flat_map(|action| game.action_text(action)));
    let mut text = moves.join(" ");
    for symmetry in game.symmetries() {
        write!(text, "{:?}{:?}", symmetry.actions, symmetry.entries).unwrap();
    }
    let mut rng = Rng::new(1);
    for mut board in std::iter::repeat_n(game.board(), 20) {
        while board.play_random(&mut rng) {
            let mut legal = Vec::new();
            board.legal_actions(&mut legal);
            assert!(legal.last().is_none_or(|&a| board.clone().play_action(a)));
            for seat in 0..game.seats() {
                write!(text, "{:?}", ones(game, &board, seat)).unwrap();
            }
        }
        assert!(!(0..=game.actions()).any(|action| board.play_action(action)));
    }
    let digest = Sha256::digest(text);
    String::from_iter(digest[..8].iter().map(|byte| format!("{byte:02x}")))
}

#[test]
fn the_numbers_never_change() {
    let found = String::from_iter(PINNED.lines().map(|line| {
        let spec = line.split(' ').next().unwrap();
        let game = game(spec);
        let (actions, entries) = (game.actions(), game.observation_size());
        let symmetries = game.symmetries().len();
        format!(
            "{spec} {actions} {entries} {symmetries} {}\n",
            digest(&game)
        )
    }));
    assert!(found.lines().eq(PINNED.lines()), "they are now\n{found}");
}

#[test]
fn a_hunt_is_laid_out_as_documented() {
    let game = game("leopards:max-plies=20");
    let moves = [0, 9, 10, 11].map(|action| game.action_text(action).unwrap());
    assert_eq!(moves, ["b0", "c3", "b0-a1", "b0xa2"]);
    let mut board = game.board();
    board.play_all("b0 a1 b0xa2 c1").unwrap();
    // 5 leopards are in hand, 1 is captured, and 2 × 8 + 0 plies are left.
    assert_eq!(ones(&game, &board, 0), [4, 13, 25, 28, 34, 40, 48]);
    assert_eq!(ones(&game, &board, 1), [3, 14, 25, 28, 34, 40, 49, 50]);
}

#[test]
fn a_draft_is_laid_out_as_documented() {
    let game = game("pentomino-draft:board=5x2");
    let mut board = game.board();
    board.play_all("F I L N P T U V W X Y").unwrap();
    let mut actions = Vec::new();
    board.legal_actions(&mut actions);
    assert_eq!(actions, [11]);
    board.play_all("Z I:a2b2c2d2e2").unwrap();
    let (cells, own, other) = (
        [1, 3, 5, 7, 9],
        [22, 24, 26, 28, 30, 32],
        [37, 39, 41, 43, 45],
    );
    assert_eq!(
        ones(&game, &board, 0),
        [&cells[..], &own, &other, &[46]].concat()
    );
}
