//! Moves and games outside any tournament: with no clock, no limits and no log.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use pardal_core::{AgentHandle, Board, Forfeit, GameHandle, Outcome, Player, Rng, Seat, Seed};

use crate::catch_panic;

/// The word for [`one_move`] with which `pardal choose --seed SEED` plays.
pub fn choose_seed(seed: u64, game: &GameHandle, agent: &AgentHandle) -> u64 {
    let [word] = Seed::new(seed, &[game.identity(), agent.identity()]).words(0);
    word
}

/// A new instance of a prepared agent, and an unfinished board after one move by it.
pub fn one_move(
    agent: &AgentHandle,
    board: &Board,
    word: u64,
    stop: Option<&Arc<AtomicBool>>,
) -> Result<(Player, Board), Forfeit> {
    catch_panic(|| {
        let (mut player, mut board) = (agent.player(), board.clone());
        if let Some(stop) = stop {
            player.stop_when(Arc::clone(stop));
        }
        player.begin(&board, board.turn(), word);
        player.play(&mut board)?;
        Ok((player, board))
    })
}

/// Has `players`, one for each seat, play `board` to its end. `moved` is told the nodes that each
/// move took. After a forfeit the board is where the move was wanted.
pub fn play_out(
    board: &mut Board,
    players: &mut [Player],
    rng: &mut Rng,
    mut moved: impl FnMut(u64),
) -> Result<Outcome, Forfeit> {
    for (seat, player) in players.iter_mut().enumerate() {
        player.begin(board, Seat::new(seat), rng.word());
    }
    loop {
        if let Some(outcome) = board.outcome() {
            (players.iter_mut()).for_each(|player| player.end(board, outcome));
            return Ok(outcome);
        }
        let player = &mut players[board.turn().index()];
        let before = player.nodes();
        catch_panic(|| player.play(board))?;
        moved(player.nodes().saturating_sub(before));
    }
}
