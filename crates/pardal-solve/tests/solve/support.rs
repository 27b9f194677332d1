//! What the tests of the placement games share.

use std::collections::HashMap;

use pardal_core::{Control, Game, Oracle, Rng, Side, SolverSettings, plain};
use pardal_pentomino::{Pentomino, Position, Variant};
use pardal_solve::{PentominoSolver, Solution};

pub const VARIANTS: [Variant; 5] = [
    Variant::Shared,
    Variant::Draft,
    Variant::Handicap,
    Variant::Teams {
        shared_hands: false,
    },
    Variant::Teams { shared_hands: true },
];

pub fn game(variant: Variant, board: &str) -> Pentomino {
    Pentomino::new(variant, board.parse().unwrap())
}

pub fn position(game: &Pentomino, moves: &str) -> Position {
    moves
        .split_whitespace()
        .fold(game.start(), |position, text| {
            plain::after(game, &position, game.parse_move(&position, text).unwrap())
        })
}

/// Plays random moves until `enough` holds or the game ends.
pub fn random_position(
    game: &Pentomino,
    rng: &mut Rng,
    enough: impl Fn(&Position) -> bool,
) -> Position {
    let mut position = game.start();
    while !enough(&position) && game.outcome(&position).is_none() {
        let moves = plain::moves(game, &position);
        game.play(&mut position, moves[rng.below(moves.len())]);
    }
    position
}

/// Minimax through the rules alone.
pub fn plain_winner(game: &Pentomino, position: &Position) -> Side {
    fn search(game: &Pentomino, position: &Position, known: &mut HashMap<u128, Side>) -> Side {
        if let Some(&winner) = known.get(&game.key(position, 0)) {
            return winner;
        }
        let mover = game.turn(position).side();
        let mut moves = plain::moves(game, position).into_iter();
        let wins =
            moves.any(|chosen| search(game, &plain::after(game, position, chosen), known) == mover);
        let winner = if wins { mover } else { mover.other() };
        known.insert(game.key(position, 0), winner);
        winner
    }
    search(game, position, &mut HashMap::new())
}

/// A solver that uses none of the stored results.
pub fn fresh(game: &Pentomino) -> PentominoSolver {
    let solver = PentominoSolver::new(game);
    let settings = SolverSettings {
        fresh: true,
        ..SolverSettings::default()
    };
    solver.adjust(&settings).unwrap();
    solver
}

pub fn solve(solver: &PentominoSolver, position: &Position) -> Solution {
    solver.solve(position, &Control::default()).unwrap()
}
