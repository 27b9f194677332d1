//! A position as one word, such as `[laid=N:c4d4d5e5f5/turn=second]`.

use pardal_core::{Game, Seat, Setup, plain};

use crate::notation::{parse_piece, parse_placement};
use crate::variant::PICKS;
use crate::{Pentomino, Pieces, Position, Variant};

/// Those with a hand.
fn holders(variant: Variant) -> impl Iterator<Item = Seat> + Clone {
    (0..variant.seats())
        .filter(move |_| variant.has_picks())
        .map(Seat::new)
}

pub(crate) fn write(game: &Pentomino, position: &Position) -> Setup {
    let variant = game.variant();
    let mut laid = Vec::from_iter(
        position
            .placed()
            .iter()
            .map(|&own| plain::move_text(game, own)),
    );
    laid.sort();
    holders(variant)
        .fold(Setup::default().with("laid", laid), |setup, seat| {
            setup.with(variant.seat_name(seat), position.hand(seat).iter())
        })
        .with("turn", [variant.seat_name(game.turn(position))])
}

pub(crate) fn read(game: &Pentomino, setup: &Setup) -> Result<Position, String> {
    let (variant, mut position) = (game.variant(), Position::START);
    let hands = Vec::from_iter(holders(variant).map(|seat| variant.seat_name(seat).to_lowercase()));
    setup.allow(&Vec::from_iter(
        hands.iter().map(String::as_str).chain(["laid", "turn"]),
    ))?;
    let twice = |piece| format!("there is only one {piece}");
    for text in setup.items("laid") {
        let chosen =
            parse_placement(game, text).map_err(|reason| format!("in `{text}`, {reason}"))?;
        let placement = game.placements()[chosen.index()];
        if !position.pool.contains(placement.piece) {
            return Err(twice(placement.piece));
        }
        if let shared @ 1.. = placement.cells & position.occupied {
            return Err(format!(
                "two pieces cover {}",
                game.grid().cell_name(shared.trailing_zeros() as usize)
            ));
        }
        game.play(&mut position, chosen);
    }
    for (hand, key) in position.hands.iter_mut().zip(&hands) {
        for letter in setup.items(key) {
            let piece = parse_piece(letter)
                .ok_or_else(|| format!("a hand holds pieces by their letters: {}", Pieces::ALL))?;
            if !position.pool.contains(piece) {
                return Err(twice(piece));
            }
            position.pool.remove(piece);
            hand.insert(piece);
        }
    }
    if variant.has_picks() {
        if position.placed_count > 0 && !position.pool.is_empty() {
            return Err(format!(
                "all pieces are picked before one is laid, and nobody holds {}",
                position.pool
            ));
        }
        position.ply += PICKS - position.pool.len() as u8;
        check_hands(variant, &position)?;
    }
    let due = variant.seat_name(game.turn(&position));
    match setup.item("turn")? {
        Some(given) if !given.eq_ignore_ascii_case(due) => {
            Err(format!("with these pieces {due} is on turn"))
        }
        _ => Ok(position),
    }
}

/// The turn follows from the number of plies, so each hand must have the size that those leave it.
fn check_hands(variant: Variant, position: &Position) -> Result<(), String> {
    let turns = |seat: Seat, plies: std::ops::Range<usize>| {
        plies.filter(|&ply| variant.seat(ply) == seat).count()
    };
    let picks = position.ply().min(PICKS.into());
    for seat in holders(variant) {
        let held = position.hand(seat).len();
        let due = |seat| turns(seat, 0..picks) - turns(seat, picks..position.ply());
        let partner = Seat::new(seat.index() ^ 2);
        let is_right = match variant {
            Variant::Teams { shared_hands: true } => {
                held <= turns(seat, 0..picks)
                    && held + position.hand(partner).len() == due(seat) + due(partner)
            }
            _ => held == due(seat),
        };
        if !is_right {
            let sizes = |size: &dyn Fn(Seat) -> usize| {
                let each = holders(variant)
                    .map(|seat| format!("{} for {}", size(seat), variant.seat_name(seat)));
                Vec::from_iter(each).join(", ")
            };
            return Err(format!(
                "the pieces in hand are {}, and at this point should be {}",
                sizes(&|seat| position.hand(seat).len()),
                sizes(&due)
            ));
        }
    }
    Ok(())
}
