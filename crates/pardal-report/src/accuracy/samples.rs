//! The blunders of the games that the page shows.

use std::collections::BTreeMap;

use pardal_core::{GameHandle, IllegalMove};
use pardal_tournament::Folder;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Verdict, best_move, review};
use crate::Error;
use crate::run::Run;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Blunder {
    pub ply: u32,
    /// The solved value for the mover before and after it: 1, 0 or −1.
    pub signs: [i32; 2],
    /// A move that would have kept the value.
    pub better: String,
}

/// By row. `from_plies` are as for [`analyse`](super::analyse).
pub(super) fn blunders(
    folder: &Folder,
    games: &[GameHandle],
    from_plies: &[Option<u32>],
) -> Result<BTreeMap<u64, Vec<Blunder>>, Error> {
    let run = Run::read(folder, games)?;
    let mut jobs = Vec::new();
    for (game, &from_ply) in run.games.iter().zip(from_plies) {
        let samples = game.records().iter().flat_map(|record| &record.samples);
        jobs.extend(samples.filter_map(|sample| Some((game.handle, from_ply?, sample))));
    }
    let graded = jobs.into_par_iter().map(|(game, from_ply, sample)| {
        let (row, from_ply) = (sample.row, from_ply.max(sample.opening_plies + 1));
        let found = of_game(game, &sample.moves, from_ply);
        Ok((row, found.map_err(|source| Error::Move { row, source })?))
    });
    graded.collect()
}

fn of_game(game: &GameHandle, moves: &str, from_ply: u32) -> Result<Vec<Blunder>, IllegalMove> {
    let mut board = game.board();
    board.play_all(moves)?;
    let verdicts = review(game, moves, from_ply)?.into_iter();
    let blunder = |verdict: Verdict| {
        board.rewind(verdict.ply as usize - 1);
        Some(Blunder {
            ply: verdict.ply,
            signs: [verdict.before, verdict.after].map(|value| value.sign(verdict.side)),
            better: best_move(&board)?,
        })
    };
    let last_first = verdicts.rev().filter(Verdict::is_blunder);
    let mut blunders = Vec::from_iter(last_first.filter_map(blunder));
    blunders.reverse();
    Ok(blunders)
}
