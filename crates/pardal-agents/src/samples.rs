//! Seeded positions for tests.

use pardal_core::{Game, Rng};

/// The unfinished positions of `games` random games.
pub(crate) fn positions<G: Game>(game: &G, games: u64) -> Vec<G::Position> {
    let mut positions = Vec::new();
    for seed in 0..games {
        let (mut position, mut rng) = (game.start(), Rng::new(seed));
        while game.outcome(&position).is_none() {
            positions.push(position);
            let chosen = game.random_move(&position, &mut rng);
            game.play(&mut position, chosen);
        }
    }
    positions
}
