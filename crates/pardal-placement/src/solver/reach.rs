//! From which ply a game is quick to solve. It is judged from seeded games, and by no clock, so it is the same
//! on every machine.

use pardal_core::{Game, Reach, Rng, plain};

use crate::{Move, Placing, Position, Touch, Win};

const GAMES: u64 = 24;

/// The sizes up to which a position is cheap, quick and bearable. One more takes about twice the time.
const SIZES: [f64; 3] = [13.0, 18.5, 21.0];

pub(super) fn of(game: &Placing) -> Reach {
    let sizes = sizes(game);
    let [cheap, quick, bearable] = SIZES.map(|most| {
        sizes
            .iter()
            .rposition(|&size| size > most)
            .map_or(0, |ply| ply as u32 + 1)
    });
    Reach {
        cheap,
        quick,
        bearable,
        best_only: None,
    }
}

/// For each ply, the mean logarithm of the number of ways in which the game can go on.
fn sizes(game: &Placing) -> Vec<f64> {
    let (rules, mut sums) = (game.rules(), vec![0.0; game.max_plies() as usize + 1]);
    for seed in 0..GAMES {
        let (mut position, mut rng, mut widths) = (game.start(), Rng::new(seed), Vec::new());
        while game.outcome(&position).is_none() {
            widths.push(libm::log(game.count_moves(&position) as f64));
            position = plain::after(game, &position, likely_move(game, &position, &mut rng));
        }
        for (ply, sum) in sums.iter_mut().enumerate().take(widths.len()) {
            // Each side's moves lead to one position in any order, unless they must touch.
            let orders = 2.0 * libm::lgamma((widths.len() - ply) as f64 / 2.0 + 1.0);
            let share = if rules.touch == Touch::Corner {
                0.5
            } else {
                1.0
            };
            *sum += widths[ply..].iter().sum::<f64>() - share * orders;
        }
    }
    // No count of each side's spare moves ends such a search early.
    let is_hard = rules.touch == Touch::Any && !rules.is_impartial() && rules.win != Win::LastMove;
    sums.iter()
        .map(|sum| sum / GAMES as f64 * if is_hard { 1.4 } else { 1.0 })
        .collect()
}

/// A random move, but where pieces must touch one that keeps some room, as any agent's would.
fn likely_move(game: &Placing, position: &Position, rng: &mut Rng) -> Move {
    let tries = if game.rules().touch == Touch::Corner {
        3
    } else {
        1
    };
    let room = |&chosen: &Move| {
        plain::after(game, position, chosen)
            .state
            .scanner(&game.table, position.state.turn)
            .count()
    };
    (0..tries)
        .map(|_| game.random_move(position, rng))
        .max_by_key(room)
        .expect("there is a try")
}
