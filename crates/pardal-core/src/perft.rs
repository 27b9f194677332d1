//! Counts move sequences, to check rules against other programs.

use std::collections::HashMap;

use crate::{Game, plain};

/// Bounds the memory for remembered subtrees, to about 200 MB.
const MAX_REMEMBERED: usize = 1_500_000;

/// The number of sequences of exactly `depth` moves from `position`, or `None` if that is 2¹²⁸ or
/// more. A finished game has no moves.
pub fn perft<G: Game>(game: &G, position: &G::Position, depth: u32) -> Option<u128> {
    count(game, position, depth, &mut HashMap::new())
}

fn count<G: Game>(
    game: &G,
    position: &G::Position,
    depth: u32,
    known: &mut HashMap<(u128, u32), u128>,
) -> Option<u128> {
    match depth {
        0 => return Some(1),
        1 => return Some(game.count_moves(position) as u128),
        _ => {}
    }
    let key = (game.key(position, depth), depth);
    if let Some(&total) = known.get(&key) {
        return Some(total);
    }
    let mut total = 0u128;
    for chosen in plain::moves(game, position) {
        let next = plain::after(game, position, chosen);
        total = total.checked_add(count(game, &next, depth - 1, known)?)?;
    }
    if known.len() < MAX_REMEMBERED {
        known.insert(key, total);
    }
    Some(total)
}
