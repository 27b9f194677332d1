//! What agents and solvers do for the page.

use std::time::{Duration, Instant};

use pardal_core::{Board, Candidate, Control, Error, ErrorKind, GameHandle, Result, Side, words};
use pardal_lab::{Blunder, Review, Thought};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::games::Games;
use crate::jobs::Partial;

/// An agent's thoughts have this many of its best moves.
const MOVES_TOLD: usize = 5;

const BETWEEN_PARTIALS: Duration = Duration::from_millis(200);

/// A task about the position after some moves.
#[derive(Deserialize)]
pub(crate) struct Order {
    game: String,
    moves: String,
    seed: String,
    /// Whether the person has agreed to wait. If not, a long solve gives only its `cost`.
    patient: bool,
    #[serde(flatten)]
    task: Task,
}

#[derive(Deserialize)]
#[serde(tag = "task", rename_all = "lowercase")]
enum Task {
    /// An agent's move, with what it thinks.
    Think {
        agent: String,
    },
    Hint,
    /// The solved value of each legal move but the first so many.
    Values {
        #[serde(default)]
        known: usize,
    },
    Review {
        from: Option<u32>,
    },
}

impl Order {
    pub(crate) fn carry_out(
        self,
        games: &Games,
        control: &Control,
        partial: &Partial,
    ) -> Result<Value> {
        let open = games.open(&self.game)?;
        let (game, board) = (&open.game, &open.game.position(&self.moves)?);
        let (seed, impatient) = (
            self.seed.parse().map_err(Error::input)?,
            control.impatient(),
        );
        let control = if self.patient { control } else { &impatient };
        let answer = match self.task {
            Task::Review { from } => Review::new(game, board, from, control).map(review),
            _ if board.outcome().is_some() => Err(Error::input("the game is over")),
            Task::Think { agent } => {
                pardal_lab::reply(game, &games.agent(&open, &agent)?, board, seed, control)
                    .map(thought)
            }
            Task::Hint => pardal_lab::hint(game, board, seed, &games.catalogue, control)
                .map(|hint| json!({ "chosen": hint.chosen, "outlook": hint.outlook })),
            Task::Values { known } => values(game, board, known, partial, control),
        };
        answer.or_else(|error| match error.kind() {
            ErrorKind::Costly => Ok(json!({ "cost": error.to_string() })),
            ErrorKind::Unsolvable => Ok(json!({ "refusal": error.to_string() })),
            _ => Err(error),
        })
    }
}

fn thought(thought: Thought) -> Value {
    let findings = thought.findings();
    let told = |one: &Candidate<String>| {
        let value = one.estimate.map(words::estimate);
        json!({ "text": one.chosen, "visits": one.visits, "value": value })
    };
    let moves = (findings.iter()).flat_map(|findings| findings.moves.iter().take(MOVES_TOLD));
    json!({
        "chosen": thought.chosen(),
        "value": thought.estimate().map(words::estimate),
        "nodes": thought.nodes(),
        "depth": findings.as_ref().map(|findings| findings.depth),
        "line": findings.as_ref().map(|findings| &findings.line),
        "moves": Vec::from_iter(moves.map(told)),
    })
}

/// For some of the legal moves after the `known`, and in the end for all: 1, 0 or -1 for the side on turn, and
/// the plies to the end with the move itself.
fn values(
    game: &GameHandle,
    board: &Board,
    known: usize,
    partial: &Partial,
    control: &Control,
) -> Result<Value> {
    let (side, (own, each)) = (
        board.turn().side(),
        pardal_lab::move_values(game, board, known, control)?,
    );
    let (mut values, mut told) = (Vec::new(), Instant::now());
    let so_far = |values: &[Value]| json!({ "own": words::value(own, side), "from": known, "moves": values });
    for value in each {
        values.push(value.map(|value| json!([value.sign(side), value.with_move().plies]))?);
        if told.elapsed() > BETWEEN_PARTIALS {
            (*partial.lock(), told) = (Some(so_far(&values)), Instant::now());
        }
    }
    Ok(so_far(&values))
}

fn review(review: Review) -> Value {
    let blunder =
        |one: &Blunder| json!({ "ply": one.ply, "better": one.better, "remark": one.remark() });
    json!({
        "conclusion": review.conclusion(None),
        "toldTo": Side::BOTH.map(|reader| review.conclusion(Some(reader))),
        "from": review.from_ply,
        "hastening": review.hastening.as_ref().map(blunder),
        "favoured": review.favoured.map(Side::index),
        "blunders": Vec::from_iter(review.blunders.iter().map(blunder)),
    })
}
