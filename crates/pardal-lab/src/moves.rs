//! Moves and games outside any tournament: with no clock, no limits and no log.

use pardal_core::{
    AgentHandle, Board, Control, Error, Estimate, Findings, Forfeit, GameHandle, Outcome, Player,
    Result, Rng, Seat, Seed, Side,
};
use serde_json::{Value, json};

/// A move, and the agent that chose it.
pub struct Thought {
    player: Player,
    after: Board,
}

impl Thought {
    /// The move.
    pub fn chosen(&self) -> String {
        self.after.last_move().unwrap_or_default()
    }

    /// How many positions were searched.
    pub fn nodes(&self) -> u64 {
        self.player.nodes()
    }

    /// See [`Player::estimate`].
    pub fn estimate(&self) -> Option<Estimate> {
        self.player.estimate()
    }

    /// See [`Player::findings`].
    pub fn findings(&self) -> Option<Findings<String>> {
        self.player.findings(&self.after)
    }

    /// All of these, under the names that the manual gives them.
    pub fn to_json(&self) -> Value {
        let mut json = with_estimate(
            json!({ "move": self.chosen(), "nodes": self.nodes() }),
            self.estimate(),
        );
        if let Some(findings) = self.findings() {
            let moves = findings.moves.iter().map(|one| {
                with_estimate(
                    json!({ "move": one.chosen, "visits": one.visits, "value": null }),
                    one.estimate,
                )
            });
            json["moves"] = moves.collect();
            (json["depth"], json["line"]) = (json!(findings.depth), json!(findings.line));
        }
        json
    }
}

fn with_estimate(mut json: Value, estimate: Option<Estimate>) -> Value {
    let Some(estimate) = estimate else {
        return json;
    };
    json["value"] = json!((f64::from(estimate.value) * 1e6).round() / 1e6);
    if let Some(score) = estimate.score {
        json["score"] = json!(score);
    }
    if let Some(result) = estimate.proven {
        json["winner"] = json!(Side::winner_name(result.winner));
        json["plies"] = json!(result.plies);
    }
    if estimate.at_most {
        json["at_most"] = json!(true);
    }
    json
}

/// Asks an agent for its move in one position.
pub fn choose(
    game: &GameHandle,
    agent: &AgentHandle,
    board: &Board,
    seed: u64,
    control: &Control,
) -> Result<Thought> {
    if board.outcome().is_none() {
        control.warn_all(agent.caution(board.turn().side(), board.depth() as u32));
    }
    let [word] = Seed::new(seed, &[game.identity(), agent.identity()]).words(0);
    let thought = think(agent, board, word, control)?;
    // A search that was cut short is no answer.
    control.check().map(|()| thought)
}

/// The same in a person's game. Each ply has its own seed, so that an undo or a hint changes no
/// later choice. A search that is stopped gives its best move so far.
pub fn reply(
    game: &GameHandle,
    agent: &AgentHandle,
    board: &Board,
    seed: u64,
    control: &Control,
) -> Result<Thought> {
    let [word] =
        Seed::new(seed, &["play", game.identity(), agent.identity()]).words(board.plies() as u64);
    think(agent, board, word, control)
}

fn think(agent: &AgentHandle, board: &Board, word: u64, control: &Control) -> Result<Thought> {
    if let Some(Outcome { winner, ending, .. }) = board.outcome() {
        let winner = Side::winner_name(winner);
        return Err(Error::input(format!(
            "the game is over ({ending}; winner: {winner}), so there is no move to choose"
        )));
    }
    agent.prepare(board, control)?;
    let _task = (!agent.is_instant()).then(|| control.wait("The agent is thinking"));
    let thought = Forfeit::on_panic(|| {
        let (mut player, mut after) = (agent.player_under(control), board.clone());
        player.begin(board, board.turn(), word);
        player.play(&mut after).map(|_| Thought { player, after })
    });
    thought.or_else(|forfeit| {
        control.check()?;
        Err(Error::failure(format!(
            "`{}` gave no move: {forfeit}",
            agent.identity()
        )))
    })
}

/// Has `players`, one for each seat, play `board` to its end.
pub(crate) fn play_out(
    board: &mut Board,
    players: &mut [Player],
    rng: &mut Rng,
    control: &Control,
) -> Result<Outcome> {
    for (seat, player) in players.iter_mut().enumerate() {
        player.begin(board, Seat::new(seat), rng.word());
    }
    loop {
        if let Some(outcome) = board.outcome() {
            (players.iter_mut()).for_each(|player| player.end(board, outcome));
            return Ok(outcome);
        }
        let player = &mut players[board.turn().index()];
        let played = Forfeit::on_panic(|| player.play(board));
        control.check()?;
        played.map_err(|forfeit| {
            Error::failure(format!(
                "the agent gave no move after the moves \"{board}\": {forfeit}"
            ))
        })?;
    }
}
