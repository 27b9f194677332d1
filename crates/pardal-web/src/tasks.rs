//! What agents and solvers do for the page.

use std::sync::Arc;
use std::time::{Duration, Instant};

use pardal_core::{Board, Candidate, GameHandle, Side, SolveError};
use pardal_pentomino::Piece;
use pardal_play::{Blunder, Hint, Replies, Review, catch_unsolved, is_hopeless, words};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::jobs::Job;
use crate::tables::{Table, Tables};
use crate::{Answer, position, stoppable};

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
    /// The solved value of each legal move.
    Values,
    Review {
        from: Option<u32>,
    },
}

struct Work<'a> {
    tables: &'a Tables,
    table: &'a Table,
    job: &'a Job,
    game: &'a GameHandle,
    board: Board,
    replies: Replies,
}

impl Order {
    pub(crate) fn carry_out(self, tables: &Tables, job: &Job) -> Answer {
        let table = &*tables.open(&self.game)?;
        job.attend(&table.build, self.patient.then(|| table.consent.permit()));
        let game = &stoppable::game(&table.game, &job.stop);
        let work = Work {
            tables,
            table,
            job,
            game,
            board: position::after(game, &self.moves)?,
            replies: Replies::new(game, self.seed.parse()?).with_stop(Arc::clone(&job.stop)),
        };
        let answer = match self.task {
            Task::Review { from } => work.review(from),
            _ if work.board.outcome().is_some() => Err("the game is over".into()),
            Task::Think { agent } => work.think(&agent),
            Task::Hint => work.hint(),
            Task::Values => work.values(self.patient),
        };
        answer.or_else(|error| match error.downcast_ref() {
            Some(SolveError::Stopped) if !job.is_stopped() => {
                Ok(json!({ "cost": table.consent.cost() }))
            }
            Some(SolveError::Refused(why)) => Ok(json!({ "refusal": why })),
            _ => Err(error),
        })
    }
}

impl Work<'_> {
    fn think(&self, name: &str) -> Answer {
        let (agent, board) = (self.tables.agent(self.table, self.game, name)?, &self.board);
        agent.prepare(board)?;
        let (chosen, player) = (self.replies.ask(&agent, board))
            .map_err(|forfeit| format!("`{name}` gave no move: {forfeit}"))?;
        let findings = player.findings(board);
        let told = |one: &Candidate<String>| {
            let value = one.estimate.map(words::estimate);
            json!({ "text": one.chosen, "visits": one.visits, "value": value })
        };
        let moves = (findings.iter()).flat_map(|findings| findings.moves.iter().take(MOVES_TOLD));
        Ok(json!({
            "chosen": chosen,
            "value": player.estimate().map(words::estimate),
            "nodes": player.nodes(),
            "depth": findings.as_ref().map(|findings| findings.depth),
            "line": findings.as_ref().map(|findings| &findings.line),
            "moves": Vec::from_iter(moves.map(told)),
        }))
    }

    fn hint(&self) -> Answer {
        let hint = Hint::new(&self.tables.catalogue, &self.replies, &self.board)?;
        // A search that was cut short is no advice.
        if self.job.is_stopped() {
            return Err(SolveError::Stopped.into());
        }
        Ok(json!({ "chosen": hint.chosen, "outlook": hint.outlook }))
    }

    /// For the first so many legal moves, and in the end for all: 1, 0 or -1 for the side on turn,
    /// and the plies to the end with the move itself.
    fn values(&self, is_patient: bool) -> Answer {
        let (board, unsolved) = (&self.board, || SolveError::no_solver(self.game));
        let quick = self.game.bearable_from_ply().ok_or_else(unsolved)?;
        if board.plies() < quick as usize && !is_patient {
            let first = quick + 1;
            let cost = format!("Before move {first}, solving may take minutes or hours.");
            return Ok(json!({ "cost": cost }));
        }
        // A stored deal has one winning placement, and says nothing of the others.
        let (plies, picks) = (board.plies() as u32, Piece::ALL.len() as u32);
        if plies == picks && self.game.quick_from_ply() > Some(picks) && !is_patient {
            let cost = "Solving every first placement may take minutes or hours.";
            return Ok(json!({ "cost": cost }));
        }
        let side = board.turn().side();
        Ok(catch_unsolved(|| {
            board.prepare()?;
            let own = board.value().ok_or_else(unsolved)?;
            let (mut values, mut told) = (Vec::new(), Instant::now());
            let so_far =
                |values: &[Value]| json!({ "own": words::value(own, side), "moves": values });
            for index in 0..board.count_moves() {
                let value = match is_hopeless(own, side) {
                    true => own,
                    false => board.value_after(index).ok_or_else(unsolved)?,
                };
                values.push(json!([
                    value.sign(side),
                    value.plies.map(|plies| plies + 1)
                ]));
                if told.elapsed() > BETWEEN_PARTIALS {
                    self.job.publish(so_far(&values));
                    told = Instant::now();
                }
            }
            Ok(so_far(&values))
        })?)
    }

    fn review(&self, from_ply: Option<u32>) -> Answer {
        let review = Review::new(self.game, &self.board, from_ply)?;
        let blunder = |one: &Blunder| {
            let (ply, better) = (one.ply, &one.better);
            json!({ "ply": ply, "better": better, "remark": one.remark() })
        };
        Ok(json!({
            "conclusion": review.conclusion(None),
            "toldTo": Side::BOTH.map(|reader| review.conclusion(Some(reader))),
            "from": review.from_ply,
            "blunders": Vec::from_iter(review.blunders.iter().map(blunder)),
        }))
    }
}
