//! The rules of the placement games, and their notation.

use pardal_core::{Board, Game, GameHandle, conformance, plain};
use pardal_pentomino::{Grid, Pentomino, Variant};
use proptest::prelude::*;

const PICKS: &str = "F I L N P T U V W X Y Z";
const SHARED_HANDS: Variant = Variant::Teams { shared_hands: true };

fn board(variant: Variant, moves: &str) -> Board {
    let mut board = GameHandle::new("", Pentomino::new(variant, Grid::STANDARD), None).board();
    board.play_all(moves).unwrap();
    board
}

#[test]
fn a_placement_may_be_its_cells_between_commas() {
    for list in [
        "c4,d4,d5,e5,f5 a1,a2,a3,a4,b1",
        "1.F5,e5,d5,d4,c4?! l:a1,a2,a3,a4,b1{fine} *",
        "c4, d4, d5, e5, f5, a1, a2, a3, a4, b1",
        "N:c4d4d5e5f5,\"a1,a2,a3,a4,b1\",,",
    ] {
        let read = board(Variant::Shared, list).to_string();
        assert_eq!(read, "N:c4d4d5e5f5 L:a1a2a3a4b1", "{list}");
    }
    let mut single = board(Variant::Shared, "");
    single.play("c4, d4,d5,e5,f5").unwrap();
    for (list, text, cause) in [
        ("a1,a2,a3,a4,h8", "a1,a2,a3,a4,h8", "shape of any piece"),
        ("a1,a2,a3,a4 b1,b2", "a1,a2,a3,a4", "5 cells, not 4"),
        ("I:a1,a2,a3,a4,b1", "I:a1,a2,a3,a4,b1", "shape of L, not I"),
        ("a1,a2,b2,b3,b4", "a1,a2,b2,b3,b4", "N is already on"),
    ] {
        let illegal = single.play_all(list).unwrap_err();
        assert_eq!((illegal.number, &*illegal.text), (2, text));
        assert!(illegal.reason.contains(cause), "{illegal}");
    }
}

#[test]
fn every_variant_conforms_on_boards_of_every_kind() {
    for &variant in Variant::ALL.iter().chain([&SHARED_HANDS]) {
        for (grid, games) in [("8x8", 2), ("6x5", 20), ("32x2", 3), ("1x7", 5), ("2x2", 2)] {
            let game = Pentomino::new(variant, grid.parse().unwrap());
            assert_eq!(conformance::check(&game, games), Ok(()), "{game:?}");
        }
    }
}

#[test]
fn seats_take_their_turns_in_the_order_of_the_rules() {
    let turns = |variant: Variant| {
        (10..17)
            .map(|ply| variant.seat(ply).index())
            .collect::<Vec<_>>()
    };
    assert_eq!(turns(Variant::Draft), [0, 1, 1, 0, 1, 0, 1]);
    assert_eq!(turns(Variant::Handicap), [0, 1, 0, 1, 0, 1, 0]);
    assert_eq!(turns(SHARED_HANDS), [2, 3, 1, 2, 3, 0, 1]);
}

#[test]
fn shared_hands_add_the_partners_pieces() {
    let pieces = |variant| {
        let mut letters: Vec<char> = board(variant, PICKS)
            .legal_moves()
            .iter()
            .flat_map(|text| text.chars().next())
            .collect();
        letters.dedup();
        String::from_iter(letters)
    };
    assert_eq!(
        pieces(Variant::Teams {
            shared_hands: false
        }),
        "ITX"
    );
    assert_eq!(pieces(SHARED_HANDS), "INTVXZ");
}

#[test]
fn moves_are_in_the_order_of_their_notation() {
    assert!(board(Variant::Shared, "").legal_moves().is_sorted());
}

#[test]
fn an_illegal_move_gets_its_reason() {
    let opened = "N:c4d4d5e5f5";
    for (variant, before, text, reason) in [
        (
            Variant::Shared,
            opened,
            "I:a4b4c4d4e4",
            "c4 is already covered",
        ),
        (
            Variant::Shared,
            opened,
            "N:a1b1b2c2d2",
            "N is already on the board",
        ),
        (Variant::Shared, "", "L:a1a2a3a4a5", "the shape of I, not L"),
        (
            Variant::Shared,
            "",
            "I:a1a2a3a4a6",
            "do not have the shape of I",
        ),
        (
            Variant::Shared,
            "",
            "I:a5a6a7a8a9",
            "a9 is not on the 8x8 board",
        ),
        (Variant::Shared, "", "I:a1a2a3a4a4", "a4 is named twice"),
        (Variant::Shared, "", "I:a1a2a3a4", "5 cells, not 4"),
        (Variant::Shared, "", "Q:a1a2a3a4a5", "the pieces are F I L"),
        (Variant::Shared, "", "N", "a piece and its five cells"),
        (Variant::Draft, "N", "n", "N is already picked"),
        (Variant::Draft, "", opened, "time to pick"),
        (Variant::Handicap, PICKS, opened, "first does not hold N"),
    ] {
        let error = board(variant, before).play(text).unwrap_err();
        assert!(error.reason.contains(reason), "{text}: {error}");
    }
}

#[test]
fn the_picture_has_row_one_at_the_bottom() {
    let game = Pentomino::new(Variant::Shared, "4x3".parse().unwrap());
    let chosen = game.parse_move(&game.start(), "L:a1a2b1c1d1").unwrap();
    let text = game
        .picture(&plain::after(&game, &game.start(), chosen))
        .to_text(false);
    assert_eq!(
        text,
        "3 . . . .\n2 L . . .\n1 L L L L\n  a b c d\nUnused: F I N P T U V W X Y Z\n"
    );
}

#[test]
fn any_text_is_a_legal_move_or_an_error() {
    let game = Pentomino::new(Variant::Shared, "32x2".parse().unwrap());
    let config = ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(2000)
    };
    proptest!(config, |(text in "[pPié]?:?([a-cA]{0,3}[0-2]{0,3}){0,6}\\PC?")| {
        if let Ok(chosen) = game.parse_move(&game.start(), &text) {
            prop_assert!(game.is_legal(&game.start(), chosen));
        }
        prop_assert!(text.parse::<Grid>().is_err());
    });
}
