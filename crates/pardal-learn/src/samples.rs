//! Seeded games, positions and networks for tests.

use std::sync::Arc;

use pardal_core::{Game, GameHandle, Rng};
use pardal_leopards::{Hunt, Variant};

use crate::network::shapes;
use crate::{Layer, Network};

pub(crate) fn hunt(max_plies: u32) -> GameHandle {
    let game = Hunt::new(Variant::Small, 7, max_plies).unwrap();
    GameHandle::new(&format!("hunt:max-plies={max_plies}"), game, None)
}

/// One with random weights, and so with strong and senseless opinions.
pub(crate) fn network(game: &GameHandle, seed: u64) -> Arc<Network> {
    let mut rng = Rng::new(seed);
    let mut numbers = |count| (0..count).map(|_| rng.fraction() as f32 - 0.5).collect();
    let layer =
        |[outputs, inputs]: [usize; 2]| Layer::new(numbers(outputs * inputs), numbers(outputs));
    let layers = Vec::from_iter(shapes(game, &[12, 9]).unwrap().into_iter().map(layer));
    Arc::new(Network::from_floats(game, &layers).unwrap())
}

/// The unfinished positions of `games` random games.
pub(crate) fn positions<G: Game>(game: &G, games: u64) -> Vec<G::Position> {
    let of_seed = |seed| {
        let mut rng = Rng::new(seed);
        let next = move |position: &G::Position| {
            let next =
                pardal_core::plain::after(game, position, game.random_move(position, &mut rng));
            game.outcome(&next).is_none().then_some(next)
        };
        std::iter::successors(Some(game.start()), next)
    };
    (0..games).flat_map(of_seed).collect()
}
