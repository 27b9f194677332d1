//! Decides at which ply the grading of each game begins.

use pardal_core::{GameHandle, unknown};

use crate::Error;

/// The first ply that is cheap enough to grade in thousands of games, or `None` if the game is not
/// solved.
pub fn first_graded_ply(game: &GameHandle) -> Option<u32> {
    Some(game.cheap_from_ply()? + 1)
}

/// The first ply that is quick enough to grade in a single game, or `None` if it is not solved.
pub fn first_reviewed_ply(game: &GameHandle) -> Option<u32> {
    Some(game.quick_from_ply()? + 1)
}

/// The first ply to grade in each game, or `None` in one that is not solved. `labels` name `games`.
///
/// `asked` holds plies for the game with a label, or else for all. A game takes the last of its own,
/// then the last for all, then its [`first_graded_ply`]. `warn` is told of a game that is left out
/// and of a ply that is slow. It fails if a label is unknown or no game is solved.
///
/// It [prepares](pardal_core::Board::prepare) the solvers, since one may refuse its game. That can
/// take minutes and all cores, so call it outside a `rayon` pool.
pub fn choose_from_plies(
    labels: &[&str],
    games: &[GameHandle],
    asked: &[(Option<String>, u32)],
    mut warn: impl FnMut(String),
) -> Result<Vec<Option<u32>>, Error> {
    let mut named = asked.iter().filter_map(|(game, _)| game.as_deref());
    let is_known = |game: &str| labels.iter().any(|label| names(game, label, labels));
    if let Some(stranger) = named.find(|game| !is_known(game)) {
        let reason = unknown("game", stranger, labels.iter().copied());
        return Err(Error::Refused(reason));
    }
    let given = |label: &str| {
        let latest = || asked.iter().rev();
        let own =
            latest().find(|(game, _)| game.as_ref().is_some_and(|game| names(game, label, labels)));
        let (_, ply) = own.or_else(|| latest().find(|(game, _)| game.is_none()))?;
        Some(*ply)
    };
    let (mut plies, mut left_out) = (Vec::new(), Vec::new());
    for (&label, game) in labels.iter().zip(games) {
        match prepare(label, game) {
            Ok(quick) => {
                let ply = given(label).or(first_graded_ply(game));
                if ply < Some(quick) {
                    let is_bearable = ply > game.bearable_from_ply();
                    let time = if is_bearable {
                        "seconds"
                    } else {
                        "minutes or hours"
                    };
                    warn(format!(
                        "in {label}, a position before ply {quick} may take {time} to solve"
                    ));
                }
                plies.push(ply);
            }
            Err(refusal) if refusal.is_bad_input() => {
                plies.push(None);
                left_out.push(refusal);
            }
            Err(failure) => return Err(failure),
        }
    }
    for refusal in left_out {
        if plies.iter().all(Option::is_none) {
            return Err(refusal);
        }
        warn(refusal.to_string());
    }
    Ok(plies)
}

/// Readies the game's solver, and gives its [`first_reviewed_ply`].
fn prepare(label: &str, game: &GameHandle) -> Result<u32, Error> {
    game.board().prepare().map_err(Error::solving(label))?;
    first_reviewed_ply(game).ok_or_else(|| {
        Error::Refused(format!(
            "{label} has no solver, so its moves cannot be graded"
        ))
    })
}

/// Whether `typed` means the game with this label. Case and spaces count only to tell two apart.
fn names(typed: &str, label: &str, labels: &[&str]) -> bool {
    let loosely = |text: &str| text.replace(' ', "").to_lowercase();
    typed == label || (!labels.contains(&typed) && loosely(typed) == loosely(label))
}
