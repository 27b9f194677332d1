//! Sample games for the page's viewer. The page knows no rules: it is given each move's effect on
//! the board's picture. Moves, marks and notes that recur are written once and then referred to.

use std::collections::HashMap;

use pardal_core::{Board, IllegalMove, Picture, Setup, Side, words};
use pardal_draw::Outline;
use serde_json::{Value, json};

use crate::accuracy::{Published, SampleBlunder};
use crate::results::Results;
use crate::totals::Sample;

/// The distinct values of one game's samples, each with its place in the list.
#[derive(Default)]
struct Pool {
    places: HashMap<String, usize>,
    values: Vec<Value>,
    bytes: usize,
}

impl Pool {
    fn place(&mut self, value: Value) -> usize {
        *self
            .places
            .entry(value.to_string())
            .or_insert_with_key(|text| {
                self.bytes += text.len() + 1;
                self.values.push(value);
                self.values.len() - 1
            })
    }

    /// The cells whose marks differ, each followed by its new mark's place, or by null.
    fn changes(&mut self, before: Option<&Picture>, after: &Picture) -> Vec<Option<usize>> {
        let changed = after.cells.iter().enumerate().filter(|&(index, cell)| {
            before.and_then(|before| before.cells[index].mark) != cell.mark
        });
        let place = |(index, cell): (usize, &pardal_core::Cell)| {
            [
                Some(index),
                cell.mark
                    .map(|mark| self.place(json!([mark.letter, mark.colour, mark.copy]))),
            ]
        };
        changed.flat_map(place).collect()
    }

    fn notes(&mut self, picture: &Picture) -> Vec<usize> {
        picture
            .notes
            .iter()
            .map(|note| self.place(json!(note)))
            .collect()
    }

    /// Plays a move, and gives its place and then those of the notes after it. An absent game has no board.
    fn ply(
        &mut self,
        board: &mut Option<Board>,
        before: &mut Picture,
        text: &str,
    ) -> Result<Vec<usize>, IllegalMove> {
        let Some(board) = board else {
            return Ok(vec![self.place(json!([text, null, []]))]);
        };
        let side = board.turn().side().index();
        board.play(text)?;
        let after = board.picture();
        let step = json!([text, side, self.changes(Some(before), &after)]);
        *before = after;
        Ok([vec![self.place(step)], self.notes(before)].concat())
    }

    /// A game with its start, its plies and, if it was graded, its blunders, each with a better ply.
    fn game(
        &mut self,
        game: &Results,
        sample: &Sample,
        blunders: Option<&Vec<SampleBlunder>>,
    ) -> Result<Value, IllegalMove> {
        let (setup, moves) = Setup::split(&sample.moves);
        let mut board = game
            .handle
            .absence()
            .is_none()
            .then(|| game.handle.position(setup))
            .transpose()?;
        let mut picture = board
            .as_ref()
            .map_or_else(|| game.handle.board().picture(), Board::picture);
        let start = json!([self.changes(None, &picture), self.notes(&picture)]);
        let start = [self.place(start), board.as_ref().map_or(0, Board::depth)];
        let (mut plies, mut marked) = (Vec::new(), Vec::new());
        for (ply, text) in (1..).zip(moves.split_whitespace()) {
            let blunder = (blunders.into_iter().flatten()).find(|blunder| blunder.ply == ply);
            if let Some(SampleBlunder { signs, better, .. }) = blunder {
                let better = self.ply(&mut board.clone(), &mut picture.clone(), better)?;
                marked.push(json!([ply, signs, better]));
            }
            plies.push(self.ply(&mut board, &mut picture, text)?);
        }
        let winner = sample.winner.map(Side::index);
        let value = json!([
            sample.row,
            sample.round,
            winner,
            words::ending(game.handle, sample.winner, &sample.ending),
            sample.opening_plies,
            plies,
            blunders.map(|_| marked),
            start
        ]);
        self.bytes += value.to_string().len() + 16;
        Ok(value)
    }
}

/// The viewer's data as JSON of about `bytes` at most, and a warning if a game could not be read.
/// Every pairing gets one game before any gets a second.
pub(super) fn data(
    games: &[Results],
    accuracy: Option<&Published>,
    bytes: usize,
) -> (String, Option<String>) {
    let mut pools: Vec<Pool> = games.iter().map(|_| Pool::default()).collect();
    let mut shown: Vec<Vec<Vec<Value>>> = games
        .iter()
        .map(|game| vec![Vec::new(); game.records().len()])
        .collect();
    let mut queue = Vec::new();
    for game in games.iter().filter(|game| game.has_moves()) {
        for (pairing, record) in game.records().iter().enumerate() {
            queue.extend(
                record
                    .samples
                    .iter()
                    .enumerate()
                    .map(|(rank, sample)| ((rank, pairing), game, sample)),
            );
        }
    }
    queue.sort_by_key(|&(order, ..)| order);
    let mut trouble = None;
    for ((_, pairing), game, sample) in queue {
        if pools.iter().map(|pool| pool.bytes).sum::<usize>() > bytes {
            break;
        }
        let blunders = accuracy.and_then(|accuracy| accuracy.samples.get(&sample.row));
        match pools[game.index].game(game, sample, blunders) {
            Ok(value) => shown[game.index][pairing].push(value),
            Err(illegal) => {
                let row = sample.row;
                trouble.get_or_insert(format!(
                    "In row {row} of games.csv, {illegal}. `pardal verify` checks every row."
                ));
            }
        }
    }
    let described = games
        .iter()
        .zip(pools)
        .zip(shown)
        .map(|((game, pool), shown)| {
            let from_ply = accuracy.and_then(|accuracy| *accuracy.from_plies.get(game.index)?);
            describe(game, pool, shown, from_ply)
        });
    let agents: Vec<_> = games
        .iter()
        .take(1)
        .flat_map(|game| game.experiment.agents())
        .map(|agent| words::isolated(&agent.label))
        .collect();
    (
        json!({ "agents": agents, "isAnalysed": accuracy.is_some(), "games": described.collect::<Vec<_>>() }).to_string(),
        trouble,
    )
}

fn describe(game: &Results, pool: Pool, shown: Vec<Vec<Value>>, from_ply: Option<u32>) -> Value {
    let start = game.handle.board().picture();
    let pairings = game
        .records()
        .iter()
        .zip(shown)
        .filter(|(_, samples)| !samples.is_empty());
    json!({
        "label": game.label(),
        "fromPly": from_ply,
        "mayBeSolved": game.handle.may_be_solved(),
        "roles": Side::BOTH.map(|side| game.role(side)),
        "outline": Outline::new(&start),
        "pairings": pairings.map(|(record, samples)| json!([record.agents, samples])).collect::<Vec<_>>(),
        "pairingsPlayed": game.records().iter().filter(|record| record.games() > 0 && game.has_moves()).count(),
        "pool": pool.values,
    })
}
