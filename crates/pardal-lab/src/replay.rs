//! One game, from a run or from a list of moves.

use std::path::{Path, PathBuf};

use pardal_catalogue::Catalogue;
use pardal_core::{Board, Control, Error, GameHandle, Result, Side, Spec};
use pardal_tournament::Folder;

use crate::analyse::in_row;
use crate::from_ply::{FromPly, from_ply};
use crate::{Review, drawing, within};

/// Where a game is written down.
#[derive(Clone, Debug)]
pub enum Recording {
    /// In a run's folder, in this row of its log, from 1.
    Row(PathBuf, u64),
    /// In a list of moves of this game, finished or not.
    Moves(Spec, String),
}

/// A game to go through.
#[derive(Clone, Debug)]
pub struct Replaying {
    /// Which.
    pub recording: Recording,
    /// Whether to find its blunders.
    pub blunders: bool,
    /// From where; by default from where that is quick. Giving it asks for them too.
    pub from_ply: Vec<FromPly>,
    /// The `.svg`, `.png` and `.pdf` files to draw it in.
    pub draw: Vec<PathBuf>,
}

/// A game's moves, and what is known beside them.
pub struct Replayed {
    /// The game.
    pub game: GameHandle,
    /// Its last position.
    pub board: Board,
    /// What its run says of it.
    pub logged: Option<Logged>,
    /// Its blunders, if they were asked for.
    pub review: Option<Review>,
}

/// A row of a run's log.
pub struct Logged {
    /// Its number.
    pub row: u64,
    /// What the run calls its game.
    pub label: String,
    /// Its round.
    pub round: u64,
    /// The labels of `first` and `second`.
    pub agents: [String; 2],
    /// How many of its moves are the opening.
    pub opening_plies: u32,
    /// Its moves, which are no use on the board of an [absent](GameHandle::absent) game.
    pub moves: String,
    /// The winner and the ending, which after a forfeit the moves do not tell.
    pub result: (Option<Side>, String),
}

/// Plays the game again.
pub fn replay(request: Replaying, catalogue: &Catalogue, control: &Control) -> Result<Replayed> {
    drawing::check(&request.draw)?;
    let replayed = reviewed(&request, catalogue, control)?;
    drawing::save(&request.draw, control, || drawing::game_figure(&replayed)).map(|()| replayed)
}

fn reviewed(request: &Replaying, catalogue: &Catalogue, control: &Control) -> Result<Replayed> {
    let mut replayed = match &request.recording {
        Recording::Row(folder, row) => {
            find_row(folder, within("row", *row, 1..=u64::MAX)?, catalogue)?
        }
        Recording::Moves(game, moves) => {
            let game = catalogue.game(game)?;
            Replayed {
                board: game.position(moves)?,
                game,
                logged: None,
                review: None,
            }
        }
    };
    let (game, logged) = (&replayed.game, replayed.logged.as_ref());
    let first = match (request.from_ply.is_empty(), request.blunders, logged) {
        (true, false, _) => return Ok(replayed),
        (true, true, None) => None,
        _ => {
            // One game can afford earlier plies than a whole run.
            let quick = game.reach().map(|reach| (None, reach.quick + 1));
            let asked = Vec::from_iter(quick.into_iter().chain(request.from_ply.clone()));
            let ply = from_ply(
                logged.map_or(game.label(), |own| &own.label),
                game,
                &asked,
                control,
            )?;
            let laid = replayed.board.at(0).depth() as u32;
            Some(
                ply.saturating_sub(laid)
                    .max(logged.map_or(0, |own| own.opening_plies) + 1),
            )
        }
    };
    replayed.review = Some(Review::new(game, &replayed.board, first, control)?);
    Ok(replayed)
}

fn find_row(folder: &Path, number: u64, catalogue: &Catalogue) -> Result<Replayed> {
    let folder = Folder::open(folder)?;
    let (experiment, games) = (folder.experiment(), folder.known_games(catalogue)?);
    let (mut log, mut rows) = (
        games
            .as_ref()
            .map_or_else(|| folder.log(), |games| folder.checked_log(games))?,
        0,
    );
    while let Some(row) = log.next_row()? {
        rows = row.number;
        if rows == number {
            let entry = &experiment.games()[row.game];
            let game = games.as_ref().map_or_else(
                || catalogue.game(&entry.spec),
                |games| Ok(games[row.game].clone()),
            )?;
            let logged = Logged {
                row: number,
                label: entry.label.clone(),
                round: row.round,
                agents: Side::BOTH.map(|side| experiment.agents()[row.agent(side)].label.clone()),
                opening_plies: row.opening_plies,
                moves: row.moves.to_owned(),
                result: (row.winner, row.ending.to_owned()),
            };
            let board = game
                .position(if game.absence().is_some() {
                    ""
                } else {
                    row.moves
                })
                .map_err(|illegal| in_row(number, illegal.into()))?;
            return Ok(Replayed {
                game,
                board,
                logged: Some(logged),
                review: None,
            });
        }
    }
    Err(Error::input(format!(
        "there is no row {number}: games.csv has {rows}"
    )))
}
