//! Who wins under perfect play.

use std::path::Path;

use pardal_catalogue::Catalogue;
use pardal_core::{
    Answer, Board, Control, Error, Game, GameHandle, Oracle, Result, Side, SolverSettings, Spec,
    Value, plain,
};
use pardal_leopards::{FileHunt, Hunt};
use pardal_pentomino::Pentomino;
use pardal_report::first_moves::Export;
use pardal_solve::{HuntOracle, LayerCounts, PentominoSolver};

use crate::batches::batches;
use crate::{parallel, position_file};

/// A position to solve.
#[derive(Clone, Debug)]
pub struct Solving {
    /// The game.
    pub game: Spec,
    /// The moves that lead to it.
    pub moves: String,
    /// Whether the value of every legal move is wanted too.
    pub each_move: bool,
    /// How to go about it.
    pub settings: SolverSettings,
}

impl Solving {
    fn adjust(&self, game: &GameHandle, control: &Control) -> Result<()> {
        game.reach()?;
        if !game.adjust_solver(&self.settings)? && self.settings.checkpoint.is_some() {
            control.warn("only the placement games keep a checkpoint");
        }
        Ok(())
    }
}

/// Gives the position's game, and its answer.
pub fn solve(
    request: &Solving,
    catalogue: &Catalogue,
    control: &Control,
) -> Result<(GameHandle, Answer)> {
    let game = catalogue.game(&request.game)?;
    let board = game.position(&request.moves)?;
    request.adjust(&game, control)?;
    let answer = if request.each_move {
        board.solve_each_move(control)?
    } else {
        board.solve(control)?
    };
    Ok((game, answer))
}

/// The same for each first move of `pentomino`, whose table, proofs and charts it keeps in `folder`.
pub fn first_moves(
    request: &Solving,
    folder: &Path,
    catalogue: &Catalogue,
    control: &Control,
) -> Result<(GameHandle, Answer)> {
    let (handle, export) = (catalogue.game(&request.game)?, Export::new(folder));
    let is_start = handle.position(&request.moves)?.is_blank();
    let game = handle
        .game::<Pentomino>()
        .filter(|game| is_start && !game.variant().has_picks());
    let game = game.ok_or_else(|| {
        let reason = "`out` writes the first moves of the game `pentomino`, so it needs that game and no `moves`";
        Error::input(reason).field("out").field("moves")
    })?;
    let solver = PentominoSolver::new(game);
    solver.adjust(&request.settings)?;
    let table = solver.first_moves(control, &|table| {
        export
            .update(table)
            .map(|warning| control.warn_all(warning))
    })?;
    let table = table.expect("the game has no picks");
    control.warn_all(export.write(&table)?);
    control.say(format!(
        "The table, proofs and charts are in {}.",
        folder.display()
    ));
    let value = |first| Value::win(table.winner(first).expect("all are decided"), None);
    let moves = plain::moves(game, &game.start()).into_iter();
    let moves = moves
        .map(|first| (plain::move_text(game, first), value(first)))
        .collect();
    Ok((handle.clone(), Answer::of_moves(Side::First, moves)))
}

/// Solves the position on each line of a file, in place of the request's own, and gives them some at
/// a time. Quick ones are shared out among the threads, and each of the others gets them all.
pub fn solve_file<'a>(
    request: &Solving,
    path: &Path,
    catalogue: &Catalogue,
    control: &'a Control,
) -> Result<impl Iterator<Item = Result<Vec<(Board, Answer)>>> + use<'a>> {
    let game = catalogue.game(&request.game)?;
    let boards = position_file::read(path, &game)?;
    request.adjust(&game, control)?;
    boards.iter().try_for_each(|board| board.prepare(control))?;
    let quick_from = game.reach()?.quick as usize;
    Ok(batches(boards.len(), control, move |range| {
        let boards = &boards[range];
        let quick = parallel(boards.len(), control, &|index, control| {
            (boards[index].depth() >= quick_from)
                .then(|| boards[index].solve(control))
                .transpose()
        })?;
        let answers = boards.iter().zip(quick);
        answers
            .map(|(board, quick)| {
                Ok((
                    board.clone(),
                    quick.map_or_else(|| board.solve(control), Ok)?,
                ))
            })
            .collect()
    }))
}

/// For a hunt whose few start on the board, who wins how many arrangements.
pub fn counts(game: &GameHandle, control: &Control) -> Result<Vec<LayerCounts>> {
    match (game.game::<Hunt>(), game.game::<FileHunt>()) {
        (Some(hunt), _) => HuntOracle::new(hunt).counts(control),
        (_, Some(hunt)) => HuntOracle::of_file(hunt, game.label()).counts(control),
        _ => Err(Error::unsolvable(format!(
            "counts are for hunts, and `{}` is none",
            game.label()
        ))),
    }
}
