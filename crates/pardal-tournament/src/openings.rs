//! The position from which each round of a game starts.

mod random;

use std::collections::HashMap;
use std::time::Duration;

use cpu_time::ThreadTime;
use pardal_core::{Board, Control, Error, GameHandle, Result, Side};
use random::RandomOpenings;

use crate::{GameEntry, OpeningValue};

/// A request whose first openings take longer than this to find is refused.
const PATIENCE: Duration = Duration::from_secs(60);

/// The winner that an opening's solved value must have (`None` for a draw), if any is asked for.
type Wanted = Option<Option<Side>>;

pub(crate) enum OpeningSource {
    /// Rounds take the lists in turn, and each list's positions in turn.
    Listed(Vec<Vec<Board>>),
    Random(RandomOpenings),
}

impl OpeningSource {
    /// Refuses a request that cannot be met, and puts the entry's listed openings in normal form.
    pub(crate) fn new(
        seed: u64,
        entry: &mut GameEntry,
        game: &GameHandle,
        control: &Control,
    ) -> Result<Self> {
        let mut boards = listed(entry, game)?;
        if game.home().is_some() {
            // Its report may be made without its rules, and then knows a position by the moves alone.
            let mut firsts = HashMap::new();
            for board in &mut boards {
                *board = firsts
                    .entry((board.key_within(0), board.plies()))
                    .or_insert(board.clone())
                    .clone();
            }
        }
        entry.openings.listed = boards.iter().map(Board::to_string).collect();
        let (plies, value) = (entry.openings.plies, entry.openings.value);
        if value != OpeningValue::Any {
            // Now, so that building tables does not count against the search for openings.
            let within =
                |why: &str| format!("`{}` can have no {value} openings: {why}", entry.label);
            (game.board().prepare(control))
                .map_err(|error| entry.place.blame(error.within(within)))?;
        }
        let source = if plies > 0 {
            check_solvable(game, value, plies as usize)
                .and_then(|()| RandomOpenings::new(seed, game, plies, value, control))
                .map(OpeningSource::Random)
        } else if boards.is_empty() {
            let hint = |error: Error| error.within(|why| format!("{why}; set `opening-plies`"));
            sort(game, &[game.board()], value, control).map_err(hint)
        } else {
            sort(game, &boards, value, control)
        };
        source.map_err(|error| {
            entry
                .place
                .blame(error.within(|why| format!("`{}`: {why}", entry.label)))
        })
    }

    /// Puts the opening of `round` on `board`.
    pub(crate) fn set(&self, round: u64, board: &mut Board) -> Result<()> {
        match self {
            OpeningSource::Listed(lists) => {
                let (earlier, count) = (round as usize - 1, lists.len());
                let list = &lists[earlier % count];
                board.clone_from(&list[earlier / count % list.len()]);
                Ok(())
            }
            OpeningSource::Random(openings) => openings.set(round, board),
        }
    }

    /// Finds the opening of `round`, unless another thread is at it: then it finds those of the
    /// `later` rounds until that one is there.
    pub(crate) fn prepare(&self, round: u64, later: impl Iterator<Item = u64>) {
        if let OpeningSource::Random(openings) = self {
            openings.prepare(round, later);
        }
    }

    /// The least [depth](Board::depth) of an opening.
    pub(crate) fn shortest(&self) -> u32 {
        match self {
            OpeningSource::Listed(lists) => {
                lists.iter().flatten().map(Board::depth).min().unwrap_or(0) as u32
            }
            OpeningSource::Random(openings) => openings.plies(),
        }
    }

    /// Says so if openings are costly to find.
    pub(crate) fn caution(&self) -> Option<String> {
        let OpeningSource::Random(openings) = self else {
            return None;
        };
        let seconds = openings.cost().as_secs_f64();
        (seconds >= 2.0).then(|| {
            format!(
                "each round's opening takes about {seconds:.0} s to find; another `opening-plies` \
                 may be quicker"
            )
        })
    }
}

/// What successive rounds want, in turn.
fn wanted(value: OpeningValue) -> &'static [Wanted] {
    match value {
        OpeningValue::Any => &[None],
        OpeningValue::Drawn => &[Some(None)],
        OpeningValue::Balanced => &[Some(Some(Side::First)), Some(Some(Side::Second))],
    }
}

fn describe(wanted: Wanted) -> String {
    match wanted {
        None => "leaves the game unfinished".to_owned(),
        Some(None) => "is drawn".to_owned(),
        Some(Some(side)) => format!("is won for `{side}`"),
    }
}

fn check_solvable(game: &GameHandle, value: OpeningValue, plies: usize) -> Result<()> {
    match game.reach().ok().map(|reach| reach.quick) {
        _ if value == OpeningValue::Any => Ok(()),
        _ if value == OpeningValue::Drawn && !game.has_draws() => Err(Error::input(
            "the game has no draws, so no opening is drawn; try `balanced`",
        )),
        None => Err(Error::input(
            "the game has no solver, which `opening-value` needs",
        )),
        Some(quick) if plies < quick as usize => Err(Error::input(format!(
            "`opening-value` needs openings of at least {quick} plies, since shorter ones take \
             too long to solve"
        ))),
        Some(_) => Ok(()),
    }
}

fn listed(entry: &GameEntry, game: &GameHandle) -> Result<Vec<Board>> {
    let listed = entry.openings.listed.iter().zip(&*entry.openings.places);
    let boards = listed.map(|(moves, place)| {
        let mut board = game.board();
        let refuse = |reason| place.error(format!("in `{}`, {reason}", entry.label));
        board
            .play_all(moves)
            .map_err(|illegal| refuse(illegal.to_string()))?;
        match board.outcome() {
            Some(_) => Err(refuse("this opening ends the game".to_owned())),
            // A line with only a result is no opening, but only the game can tell it from a move.
            None => Ok((!board.is_blank() || moves.trim().is_empty()).then_some(board)),
        }
    });
    let boards: Vec<_> = boards
        .filter_map(Result::transpose)
        .collect::<Result<_>>()?;
    match (&boards[..], entry.openings.places.first()) {
        ([], Some(place)) => Err(place.error("this opening has no move")),
        _ => Ok(boards),
    }
}

/// Keeps the positions that have a wanted value.
fn sort(
    game: &GameHandle,
    boards: &[Board],
    value: OpeningValue,
    control: &Control,
) -> Result<OpeningSource> {
    if value == OpeningValue::Any {
        return Ok(OpeningSource::Listed(vec![boards.to_vec()]));
    }
    check_solvable(
        game,
        value,
        boards.iter().map(Board::depth).min().unwrap_or(0),
    )?;
    let (started, wanted) = (ThreadTime::now(), wanted(value));
    let mut lists = vec![Vec::new(); wanted.len()];
    for board in boards {
        if started.elapsed() > PATIENCE {
            let limit = PATIENCE.as_secs();
            return Err(Error::input(format!(
                "solving its openings takes more than {limit} s; list fewer"
            )));
        }
        let winner = Some(board.value(control)?.winner);
        if let Some(turn) = wanted.iter().position(|&wanted| wanted == winner) {
            lists[turn].push(board.clone());
        }
    }
    match lists.iter().position(Vec::is_empty) {
        Some(turn) => Err(Error::input(format!(
            "it has no opening that {}",
            describe(wanted[turn])
        ))),
        None => Ok(OpeningSource::Listed(lists)),
    }
}
