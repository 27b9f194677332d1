//! An agent of our own, for Connect Four alone.

use pardal::pardal_core::{
    Agent, AgentHandle, Forfeit, Game, GameHandle, Manual, Options, SpecError, Turn, plain,
};

use crate::game::ConnectFour;

pub const MANUAL: Manual = Manual::new(
    "centrist",
    "Wins or blocks at once if it can, and else plays near the middle",
    &[],
);

pub fn configure(
    _handle: &GameHandle,
    _game: &ConnectFour,
    options: &mut Options<'_>,
) -> Result<AgentHandle, SpecError> {
    Ok(AgentHandle::new(&options.identity(), || Centrist))
}

struct Centrist;

impl Agent<ConnectFour> for Centrist {
    fn choose(&mut self, turn: Turn<'_, ConnectFour>) -> Result<usize, Forfeit> {
        let Turn {
            game,
            position,
            rng,
            ..
        } = turn;
        let wins = |position, column| {
            game.outcome(&plain::after(game, &position, column))
                .is_some_and(|outcome| outcome.winner.is_some())
        };
        let mut columns = plain::moves(game, position);
        // The seat's generator is the one source of chance, so the games can be reproduced.
        rng.shuffle(&mut columns);
        let best = columns.into_iter().min_by_key(|&column| {
            let next = plain::after(game, position, column);
            let loses = plain::moves(game, &next)
                .into_iter()
                .any(|reply| wins(next, reply));
            (
                !wins(*position, column),
                loses,
                (2 * column + 1).abs_diff(game.columns),
            )
        });
        best.ok_or_else(|| Forfeit::new("no column has room"))
    }
}
