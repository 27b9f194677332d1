//! What is proven about the first moves of the game with shared pieces.

use pardal_core::{Game, Side, plain};
use pardal_pentomino::{Move, Pentomino};

use super::engine::number;
use super::symmetry::Symmetry;

/// The first moves of a game with shared pieces that differ by more than symmetry, with their proofs.
pub struct FirstMoves {
    game: Pentomino,
    symmetries: Vec<Symmetry>,
    pub(super) rows: Vec<FirstMove>,
    /// By placement: its row, and the first symmetry that turns it into that row's move.
    homes: Vec<(usize, usize)>,
}

/// One first move. Once it has a winner, its proof never changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FirstMove {
    placement: Move,
    replies: usize,
    pub(super) refutation: Option<Move>,
    /// By placement, a winning answer to it as a reply.
    answers: Vec<Option<Move>>,
    answered: usize,
}

impl FirstMove {
    /// The move. Of its images, it is the one that keeps closest to row 1, and then to column `a`.
    pub fn placement(&self) -> Move {
        self.placement
    }

    /// The number of legal replies.
    pub fn replies(&self) -> usize {
        self.replies
    }

    /// The side that wins after the move, if that is proven.
    pub fn winner(&self) -> Option<Side> {
        match self.refutation {
            Some(_) => Some(Side::Second),
            None => (self.answered == self.replies).then_some(Side::First),
        }
    }

    /// A reply that beats the move, if one is known.
    pub fn refutation(&self) -> Option<Move> {
        self.refutation
    }

    /// A winning answer to `reply`. An opening that wins has one for every legal reply.
    pub fn answer(&self, reply: Move) -> Option<Move> {
        *self.answers.get(reply.placed()?)?
    }

    pub(super) fn set_answer(&mut self, reply: Move, answer: Move) {
        let slot = &mut self.answers[number(reply)];
        if slot.is_none() && self.refutation.is_none() {
            *slot = Some(answer);
            self.answered += 1;
        }
    }
}

impl FirstMoves {
    /// The table with nothing proven.
    pub(super) fn unproven(game: &Pentomino) -> FirstMoves {
        let symmetries = Symmetry::all(game);
        let grid = game.grid();
        let by_rows = |placement: Move| -> u64 {
            let places = game.placements()[number(placement)]
                .cell_numbers()
                .map(|cell| grid.place(cell));
            places
                .map(|(column, row)| 1 << (row * grid.columns() + column))
                .sum()
        };
        let placements = plain::moves(game, &game.start());
        let by_rows: Vec<u64> = placements.iter().copied().map(by_rows).collect();
        let turns = placements.iter().map(|&placement| {
            let images = symmetries.iter().map(|symmetry| symmetry.image(placement));
            let least = images
                .enumerate()
                .min_by_key(|&(_, image)| by_rows[number(image)]);
            least.expect("the identity is a symmetry")
        });
        let turns: Vec<(usize, Move)> = turns.collect();
        let unturned = turns.iter().filter(|&&(turn, _)| turn == 0);
        let rows = unturned.map(|&(_, placement)| FirstMove {
            placement,
            replies: game.count_moves(&plain::after(game, &game.start(), placement)),
            refutation: None,
            answers: vec![None; placements.len()],
            answered: 0,
        });
        let rows: Vec<FirstMove> = rows.collect();
        let homes = turns.iter().map(|&(turn, image)| {
            (
                rows.partition_point(|row| number(row.placement) < number(image)),
                turn,
            )
        });
        FirstMoves {
            game: game.clone(),
            homes: homes.collect(),
            symmetries,
            rows,
        }
    }

    /// The game that these openings start.
    pub fn game(&self) -> &Pentomino {
        &self.game
    }

    /// The openings, in the game's order of moves.
    pub fn rows(&self) -> &[FirstMove] {
        &self.rows
    }

    /// The side that wins after any first move, in whichever orientation, if that is proven.
    pub fn winner(&self, first: Move) -> Option<Side> {
        self.rows[self.homes.get(first.placed()?)?.0].winner()
    }

    /// The number of a first move's row, and the symmetry that turns the board to match it.
    pub(super) fn home(&self, first: Move) -> (usize, &Symmetry) {
        let (row, turn) = self.homes[number(first)];
        (row, &self.symmetries[turn])
    }

    /// A reply that beats `first`, in the same orientation.
    pub(super) fn refutation(&self, first: Move) -> Option<Move> {
        let (row, symmetry) = self.home(first);
        Some(symmetry.original(self.rows[row].refutation?))
    }

    /// A winning third move, from the row of `first`.
    pub(super) fn answer(&self, first: Move, reply: Move) -> Option<Move> {
        let (row, symmetry) = self.home(first);
        Some(symmetry.original(self.rows[row].answer(symmetry.image(reply))?))
    }

    /// Notes that the side on turn loses after two placements, which so refute each other.
    pub(super) fn add_lost_pair(&mut self, [one, other]: [Move; 2]) {
        for (first, reply) in [(one, other), (other, one)] {
            let (row, symmetry) = self.home(first);
            let reply = symmetry.image(reply);
            self.rows[row].refutation.get_or_insert(reply);
        }
    }

    /// Notes that the side on turn loses after three placements, of which each so answers the others.
    pub(super) fn add_lost_triple(&mut self, [a, b, c]: [Move; 3]) {
        for [first, one, other] in [[a, b, c], [b, c, a], [c, a, b]] {
            let row = &mut self.rows[self.homes[number(first)].0];
            for symmetry in &self.symmetries {
                if symmetry.image(first) == row.placement {
                    let [one, other] = [one, other].map(|placement| symmetry.image(placement));
                    row.set_answer(one, other);
                    row.set_answer(other, one);
                }
            }
        }
    }
}
