//! The pentomino solver against the reference values and plain minimax.

use pardal_core::{Control, Game, Oracle, Rng, Side, Value, plain};
use pardal_pentomino::Variant;

use crate::support::{fresh, game, plain_winner, position, random_position, solve};

#[test]
fn the_reference_positions_have_their_winner() {
    let rows = include_str!("../data/solved.csv").lines();
    let rows: Vec<_> = rows.filter(|row| row.starts_with("pentomino")).collect();
    assert_eq!(rows.len(), 58);
    for row in rows {
        let fields: Vec<_> = row.split(',').collect();
        let (name, board) = fields[0]
            .split_once(":board=")
            .unwrap_or((fields[0], "8x8"));
        let variant = Variant::ALL
            .iter()
            .find(|variant| variant.manual().name == name);
        let game = game(*variant.unwrap(), board);
        let solution = solve(&fresh(&game), &position(&game, fields[1]));
        assert_eq!(solution.winner.name(), fields[3], "{row}");
    }
}

/// These reach the widest graphs. The hands are in the order of placing, as the yardstick takes them.
#[test]
fn whole_deals_of_the_team_game_have_the_yardsticks_winner() {
    let game = game(
        Variant::Teams {
            shared_hands: false,
        },
        "8x8",
    );
    for (hands, winner) in [
        ("LYN/XPW/ZVF/UIT", Side::Second),
        ("VYW/PTU/FIX/ZLN", Side::First),
        ("PFT/ULV/XZW/NYI", Side::First),
        ("YTN/WXU/VZL/PFI", Side::Second),
    ] {
        let seats = Vec::from_iter(hands.split('/'));
        let pick = |ply: usize| &seats[(ply + 3) % 4][ply / 4..][..1];
        let picks = Vec::from_iter((0..12).map(pick)).join(" ");
        let solution = solve(&fresh(&game), &position(&game, &picks));
        assert_eq!(solution.winner, winner, "{hands}");
    }
}

#[test]
fn the_smaller_boards_have_their_known_winner() {
    let first = ["5x4", "4x5", "5x5", "6x5", "6x6", "7x6"].map(|board| (board, Side::First));
    for (board, winner) in first
        .into_iter()
        .chain([("4x4", Side::Second), ("2x2", Side::Second)])
    {
        let game = game(Variant::Shared, board);
        assert_eq!(
            solve(&fresh(&game), &game.start()).winner,
            winner,
            "{board}"
        );
    }
}

#[test]
fn each_move_agrees_with_minimax_also_where_symmetry_is_used() {
    let cases = [
        (Variant::Shared, "5x4", ""),
        (Variant::Shared, "5x5", "X:b3c2c3c4d3"),
        (Variant::Shared, "6x5", "I:b1b2b3b4b5"),
        (Variant::Draft, "4x4", "P L U Y V I N T F"),
        (Variant::Handicap, "4x4", "P L U Y V I N T F W Z X"),
    ];
    for (variant, board, moves) in cases {
        let game = game(variant, board);
        let position = position(&game, moves);
        let after = |chosen| plain_winner(&game, &plain::after(&game, &position, chosen));
        let moves = plain::moves(&game, &position).into_iter();
        assert_eq!(
            fresh(&game)
                .each_move(&game, &position, &Control::default())
                .unwrap(),
            Vec::from_iter(moves.map(|chosen| Value::win(after(chosen), None)))
        );
    }
}

#[test]
fn threads_change_neither_the_winner_nor_the_best_move() {
    let mut rng = Rng::new(3);
    for (variant, board, ply) in [(Variant::Shared, "7x7", 2), (Variant::Draft, "6x6", 11)] {
        let game = game(variant, board);
        let (threaded, on) = (fresh(&game), |count| Control::default().with_threads(count));
        for _ in 0..10 {
            let position = random_position(&game, &mut rng, |position| position.ply() == ply);
            assert_eq!(
                threaded.solve(&position, &on(5)),
                fresh(&game).solve(&position, &on(1))
            );
        }
    }
}

#[test]
fn progress_counts_the_moves_up_to_symmetry() {
    let (game, control) = (
        game(Variant::Shared, "6x5"),
        Control::default().with_threads(1),
    );
    let start = plain::after(&game, &game.start(), plain::moves(&game, &game.start())[0]);
    fresh(&game).each_move(&game, &start, &control).unwrap();
    let [done, total] = control.progress()[0].count.unwrap();
    let moves = game.count_moves(&start) as u64;
    assert!(
        done == total && (moves / 4..=moves).contains(&total),
        "{done} of {total}"
    );
}
