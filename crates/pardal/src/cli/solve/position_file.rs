//! `pardal solve --position-file`

use std::io::Write;
use std::path::Path;

use pardal_core::{Board, GameHandle, Side};
use pardal_tournament::read_text;
use rayon::prelude::*;

use super::Solve;
use crate::cli::{Failure, rows};
use crate::{Answer, Solver};

const HEADER: [&str; 4] = ["moves", "winner", "plies", "best"];

const MAX_POSITIONS: usize = 1_000_000;

impl Solve {
    /// Quick positions are shared out among the threads. Each of the others gets them all.
    pub(super) fn solve_file(
        &self,
        path: &Path,
        game: &GameHandle,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let boards = read(path, game)?;
        let on_one_thread = Solver::new(game)?.with_stored_results(!self.fresh);
        let on_all_threads = self.solver(game)?;
        boards.iter().try_for_each(Board::prepare)?;
        let quick_from = game.quick_from_ply().unwrap_or(0) as usize;
        rows::write(HEADER, boards.len(), self.threads.count(), out, |range| {
            let boards = &boards[range];
            let if_quick =
                |board: &Board| (board.plies() >= quick_from).then(|| on_one_thread.solve(board));
            let quick = || boards.par_iter().with_max_len(1).map(if_quick).collect();
            let answers: Vec<_> = self.threads.install(quick)?;
            let rows = boards.iter().zip(answers).map(|(board, answer)| {
                Ok(row(
                    board,
                    answer.unwrap_or_else(|| on_all_threads.solve(board))?,
                ))
            });
            rows.collect()
        })?;
        Ok(())
    }
}

fn read(path: &Path, game: &GameHandle) -> Result<Vec<Board>, Failure> {
    let (text, name) = (read_text(path)?, path.display());
    let lines = (1..).zip(text.lines());
    let mut boards = Vec::new();
    for (number, moves) in lines {
        let refuse = |reason| Failure::bad_input(format!("{name}, line {number}: {reason}"));
        if boards.len() == MAX_POSITIONS {
            return Err(refuse(format!(
                "a file has at most {MAX_POSITIONS} positions"
            )));
        }
        let mut board = game.board();
        (board.play_all(moves)).map_err(|illegal| refuse(illegal.to_string()))?;
        boards.extend((board.plies() > 0).then_some(board));
    }
    match boards.is_empty() {
        true => Err(Failure::bad_input(format!("{name} holds no position"))),
        false => Ok(boards),
    }
}

fn row(board: &Board, answer: Answer) -> [String; 4] {
    [
        board.to_string(),
        Side::winner_name(answer.value.winner).to_owned(),
        rows::plies(answer.value.plies),
        answer.best.unwrap_or_default(),
    ]
}
