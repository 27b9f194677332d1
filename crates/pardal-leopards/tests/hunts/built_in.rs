//! The rules of the built-in hunts, and their notation.

use pardal_core::{Board, Ending, Game, GameHandle, Outcome, Side, conformance};
use pardal_leopards::{Hunt, Variant};
use proptest::prelude::*;

/// The leopards trap the tiger on the tenth ply, with two of them still in hand.
const TRAP: &str = "b3 b0 b3-b2 a2 b2-b3 c1 b3-b2 c3 b2-c2 b2";

fn board(game: Hunt, moves: &str) -> Board {
    let mut board = GameHandle::new("", game, None).board();
    board.play_all(moves).unwrap();
    board
}

#[test]
fn every_variant_conforms_with_any_pack_and_cap() {
    for &variant in Variant::ALL {
        for leopards in variant.pack_sizes() {
            for max_plies in [1, 2, 15, 16, 200] {
                let game = Hunt::new(variant, leopards, max_plies).unwrap();
                assert_eq!(conformance::check(&game, 5), Ok(()), "{game:?}");
            }
        }
    }
}

#[test]
fn a_win_on_the_last_ply_stands() {
    let outcome =
        |max_plies, moves| board(Hunt::new(Variant::Small, 7, max_plies).unwrap(), moves).outcome();
    assert_eq!(
        outcome(10, TRAP),
        Some(Outcome::win(Side::Second, Ending::NO_MOVE))
    );
    assert_eq!(
        outcome(3, "b3 b0 b3-b2"),
        Some(Outcome::draw(Ending::MOVE_CAP))
    );
}

#[test]
fn leopards_in_hand_count_towards_a_trap() {
    let outcome = |leopards| {
        board(
            Hunt::new(Variant::Small, leopards, 3).unwrap(),
            "b0 a1 b0xa2",
        )
        .outcome()
    };
    assert_eq!(outcome(4), Some(Outcome::win(Side::First, Ending::TOO_FEW)));
    assert_eq!(outcome(5), Some(Outcome::draw(Ending::MOVE_CAP)));
}

#[test]
fn an_illegal_move_gets_its_reason() {
    let all_dropped = "b0 a3 b0-b1 b3 b1-b0 c3 b0-b1 a2 b1-b0";
    for (before, text, reason) in [
        ("", "a4", "there is no point a4"),
        ("", "apex", "a move is a drop"),
        ("b0", "b0", "b0 is not empty"),
        ("b0 a1 b0-b1", "a1-a2", "a leopard is still in hand"),
        ("b0 a1", "c3", "no tiger is left to drop"),
        ("b0 a1", "a1-a2", "no tiger is on a1"),
        ("b0 a1", "b0-b3", "b3 is not next to b0"),
        ("b0 a1", "b0-b2", "no leopard is on b1"),
        ("b0 a1", "b0-a2", "written b0xa2"),
        ("b0 a1", "b0xb1", "written b0-b1"),
        ("b0 a1", "b0xb2", "no leopard is on b1"),
        ("b0 a1", "b0xc3", "not two points from b0"),
        (all_dropped, "a3xa1", "leopards never jump"),
    ] {
        let error = board(Hunt::new(Variant::Small, 4, 200).unwrap(), before)
            .play(text)
            .unwrap_err();
        assert!(error.reason.contains(reason), "{text}: {error}");
    }
}

#[test]
fn the_picture_is_the_triangle() {
    let text = board(Hunt::standard(Variant::LenChoa), "a2")
        .picture()
        .to_text(false);
    let expected = r"
0             T
            / | \
1         . - . - .
        /     |     \
2     L ----- . ----- .
    /         |         \
3 . --------- . --------- .
  a           b           c
Leopards in hand: 5, captured: 0
";
    assert_eq!(text, expected[1..]);
}

#[test]
fn any_text_is_a_legal_move_or_an_error() {
    let board = board(Hunt::standard(Variant::Large), "b0 a1 b2 b3");
    let game = Hunt::standard(Variant::Large);
    let position = board.position::<Hunt>().unwrap();
    let config = ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(3000)
    };
    proptest!(config, |(text in "[a-dBé]?[0-5]?([-xX][a-d]?[0-5]?)?\\PC?")| {
        let listed = board.legal_moves().contains(&text.to_ascii_lowercase());
        prop_assert_eq!(game.parse_move(position, &text).is_ok(), listed);
    });
}

/// Keys decide what alpha-beta's table replaces, and so its games under `nodes`.
#[test]
fn keys_stay_the_same_for_good() {
    let key = |variant, moves, horizon| {
        let game = Hunt::standard(variant);
        game.key(
            board(game.clone(), moves).position::<Hunt>().unwrap(),
            horizon,
        )
    };
    assert_eq!(key(Variant::Small, "b0 a1 b0-b1", 5), 0xffff_0106_0002_0004);
    assert_eq!(key(Variant::Large, "b0 c4", 198), 0x00c6_0007_1000_0001);
    assert_eq!(key(Variant::LenChoa, "a1 b0xa2", 1), 0xffff_0005_0000_0010);
}
