//! The turns and flips of a board, acting on placements.

use pardal_core::Game;
use pardal_pentomino::{Move, Pentomino};

use super::engine::number;

/// One turn or flip: the image and the original of each placement.
pub(super) struct Symmetry {
    images: Vec<Move>,
    originals: Vec<Move>,
}

impl Symmetry {
    /// The game's symmetries, starting with the identity.
    pub(super) fn all(game: &Pentomino) -> Vec<Symmetry> {
        let all = game.symmetries().into_iter();
        all.map(|one| Symmetry::new(game, &one.actions)).collect()
    }

    fn new(game: &Pentomino, actions: &[usize]) -> Symmetry {
        let images = (0..game.placements().len()).map(|index| {
            let image = game.action_move(actions[game.action(Move::place(index))]);
            image.expect("every action has a move")
        });
        let images: Vec<Move> = images.collect();
        let mut originals = images.clone();
        for (index, &image) in images.iter().enumerate() {
            originals[number(image)] = Move::place(index);
        }
        Symmetry { images, originals }
    }

    pub(super) fn image(&self, placement: Move) -> Move {
        self.images[number(placement)]
    }

    pub(super) fn original(&self, placement: Move) -> Move {
        self.originals[number(placement)]
    }
}
