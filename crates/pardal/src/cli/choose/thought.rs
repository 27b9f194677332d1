//! What `choose` prints.

use std::fmt::Write;

use pardal_core::{Board, Estimate, Findings, Player, Side};
use pardal_play::words;
use serde_json::{Value, json};

/// The text has this many of the best moves, where pentomino may have thousands.
const MOVES_SHOWN: usize = 20;

/// A move, and what its agent tells of it.
pub(super) struct Thought {
    chosen: String,
    nodes: u64,
    estimate: Option<Estimate>,
    findings: Option<Findings<String>>,
}

impl Thought {
    /// The thought of a new player that has made the last move on `board`.
    pub(super) fn of(player: &Player, board: &Board) -> Thought {
        Thought {
            chosen: board.last_move().unwrap_or_default(),
            nodes: player.nodes(),
            estimate: player.estimate(),
            findings: player.findings(board),
        }
    }

    pub(super) fn to_json(&self) -> Value {
        let mut json = json!({ "move": self.chosen, "nodes": self.nodes });
        add_estimate(&mut json, self.estimate);
        if let Some(findings) = &self.findings {
            let moves = findings.moves.iter().map(|candidate| {
                let mut json =
                    json!({ "move": candidate.chosen, "visits": candidate.visits, "value": null });
                add_estimate(&mut json, candidate.estimate);
                json
            });
            json["moves"] = moves.collect();
            (json["depth"], json["line"]) = (json!(findings.depth), json!(findings.line));
        }
        json
    }

    pub(super) fn chosen(&self) -> &str {
        &self.chosen
    }

    /// The lines that follow the move; none from an agent that does not search.
    pub(super) fn details(&self) -> String {
        let mut text = String::new();
        if let Some(estimate) = self.estimate {
            let _ = writeln!(text, "value: {}", words::estimate(estimate));
        }
        let Some(Findings {
            depth, line, moves, ..
        }) = &self.findings
        else {
            return text;
        };
        let _ = writeln!(
            text,
            "depth: {depth}\nnodes: {}\nline:  {}\n",
            self.nodes,
            line.join(" ")
        );
        let width = moves.iter().map(|one| one.chosen.len()).fold(4, usize::max);
        let _ = writeln!(text, "{:width$}  {:>10}  value", "move", "visits");
        for one in moves.iter().take(MOVES_SHOWN) {
            let value = one.estimate.map_or("unknown".to_owned(), words::estimate);
            let _ = writeln!(text, "{:width$}  {:>10}  {value}", one.chosen, one.visits);
        }
        if moves.len() > MOVES_SHOWN {
            let _ = writeln!(
                text,
                "and {} more, which --json lists",
                moves.len() - MOVES_SHOWN
            );
        }
        text
    }
}

fn add_estimate(json: &mut Value, estimate: Option<Estimate>) {
    let Some(estimate) = estimate else {
        return;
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
}
