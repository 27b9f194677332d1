//! Draws boards into files.

use std::fs;
use std::path::{Path, PathBuf};

use pardal_core::{Board, Control, Error, GameHandle, Result, Side, words};
use pardal_draw::{Chart, Figure, Panel, Panels};

use crate::Replayed;

const MOST_PLIES: usize = 500;

/// In CSS pixels. A sheet has room for the letters on its boards.
const BOARD_WIDTH: u32 = 420;
const SHEET_WIDTH: u32 = 1400;

/// The board, with who is to move or has won.
pub fn position_figure(game: &GameHandle, board: &Board) -> Figure {
    let caption = match board.outcome().map(|outcome| outcome.winner) {
        None => format!("To move: {}", words::mover(game, board.turn())),
        Some(Some(winner)) => format!("Winner: {}", game.role(winner)),
        Some(None) => "A draw".to_owned(),
    };
    let panel = Panel::new(board.picture()).caption(caption);
    Chart::new("", Panels::new([panel])).figure_within(BOARD_WIDTH)
}

/// Writes that into each of `paths`.
pub fn draw_position(
    game: &GameHandle,
    board: &Board,
    paths: &[PathBuf],
    control: &Control,
) -> Result<()> {
    save(paths, control, || {
        has_cells(game).map(|()| position_figure(game, board))
    })
}

/// A sheet with the board after each move.
pub(crate) fn game_figure(
    Replayed {
        game,
        board,
        logged,
        review,
    }: &Replayed,
) -> Result<Figure> {
    has_cells(game)?;
    if board.plies() > MOST_PLIES {
        return Err(Error::input(format!(
            "a drawing holds at most {MOST_PLIES} plies, and this game has {}",
            board.plies()
        )));
    }
    let is_blunder = |ply| {
        review
            .iter()
            .flat_map(|own| &own.blunders)
            .any(|own| own.ply as usize == ply)
    };
    let boards = Vec::from_iter((0..=board.plies()).map(|ply| (ply, board.at(ply))));
    let name = |(ply, board): &(usize, Board)| {
        let mark = if is_blunder(*ply) { " ??" } else { "" };
        (board.last_move()).map(|text| format!("{ply}. {text}{mark}"))
    };
    // Picks, passes and the like leave the board as it was, and share its picture.
    let alike = boards.chunk_by(|(_, one), (_, next)| one.picture().cells == next.picture().cells);
    let panels = alike.map(|boards| {
        let names = Vec::from_iter(boards.iter().filter_map(name));
        let caption = if names.is_empty() {
            "Start".to_owned()
        } else {
            names.join(", ")
        };
        Panel::new(boards[boards.len() - 1].1.picture()).caption(caption)
    });
    let players = logged.iter().flat_map(|own| {
        Side::BOTH.map(|side| {
            format!(
                "{} plays {}. ",
                words::isolated(&own.agents[side.index()]),
                words::side(game, side)
            )
        })
    });
    let result = logged
        .as_ref()
        .map(|own| own.result.0)
        .or(board.outcome().map(|own| own.winner));
    let result = result.map(|winner| {
        winner.map_or("A draw.".to_owned(), |side| {
            format!("Winner: {}.", words::side(game, side))
        })
    });
    let label = logged.as_ref().map_or(game.label(), |own| &own.label);
    let chart =
        Chart::new(label, Panels::new(panels)).subtitle(String::from_iter(players.chain(result)));
    Ok(chart.figure_within(SHEET_WIDTH))
}

fn has_cells(game: &GameHandle) -> Result<()> {
    match game.board().picture().cells.is_empty() {
        true => Err(Error::input(format!(
            "`{}` has no board to draw",
            game.label()
        ))),
        false => Ok(()),
    }
}

/// Refuses a name of no known format, and a file that is somebody's work.
pub(crate) fn check(paths: &[PathBuf]) -> Result<()> {
    let is_picture = |path: &PathBuf| {
        ["svg", "png", "pdf"].iter().any(|own| {
            path.extension()
                .unwrap_or_default()
                .eq_ignore_ascii_case(own)
        })
    };
    if !paths.iter().all(is_picture) {
        return Err(
            Error::input("the name in `draw` must end in .svg, .png or .pdf").field("draw"),
        );
    }
    match paths.iter().find(|path| is_foreign(path)) {
        Some(path) => Err(Error::input(format!(
            "{} is not a picture that Pardal drew, or was edited. Nothing was replaced; choose another name, or move it away",
            path.display()
        ))),
        None => Ok(()),
    }
}

/// An empty file, as `mktemp` makes, has nothing to lose.
fn is_foreign(path: &Path) -> bool {
    let is_work = |content: Vec<u8>| !content.is_empty() && !Figure::could_have_drawn(&content);
    path.is_file() && fs::read(path).is_ok_and(is_work)
}

pub(crate) fn save(
    paths: &[PathBuf],
    control: &Control,
    figure: impl FnOnce() -> Result<Figure>,
) -> Result<()> {
    if paths.is_empty() {
        return Ok(());
    }
    let figure = check(paths).and_then(|()| figure())?;
    for path in paths {
        figure
            .save(path)
            .map_err(|error| Error::writing(path, error))?;
        control.say(format!("Drew {}", path.display()));
    }
    Ok(())
}
