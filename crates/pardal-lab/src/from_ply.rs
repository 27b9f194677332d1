//! Decides at which ply the grading of each game begins.

use pardal_core::{Control, Error, GameHandle, Reach, Result, unknown};

use crate::within;

/// The first ply to grade, from 1: in the game with a label, or else in all.
pub type FromPly = (Option<String>, u32);

/// The first ply to grade in each game, or `None` in one that is not solved. `labels` name `games`.
///
/// A game takes the last ply that was `asked` for it, then the last for all, then the first that is
/// cheap. It fails if no game is solved. It prepares the solvers, since one may refuse its game.
pub(crate) fn from_plies(
    labels: &[&str],
    games: &[GameHandle],
    asked: &[FromPly],
    control: &Control,
) -> Result<Vec<Option<u32>>> {
    for (game, ply) in asked {
        within("from_ply", *ply, 1..=u32::MAX)?;
        if let Some(game) = game
            .as_ref()
            .filter(|game| !labels.iter().any(|label| names(game, label, labels)))
        {
            return Err(Error::input(unknown("game", game, labels.iter().copied())));
        }
    }
    let given = |label: &str| {
        let latest = || asked.iter().rev();
        let own =
            latest().find(|(game, _)| game.as_ref().is_some_and(|game| names(game, label, labels)));
        Some(own.or_else(|| latest().find(|(game, _)| game.is_none()))?.1)
    };
    let (mut plies, mut left_out) = (Vec::new(), Vec::new());
    for (&label, game) in labels.iter().zip(games) {
        match prepare(label, game, control) {
            Ok(Reach {
                bearable,
                quick,
                cheap,
                ..
            }) => {
                let ply = given(label).unwrap_or(cheap + 1);
                if ply <= quick {
                    let time = if ply > bearable {
                        "seconds"
                    } else {
                        "minutes or hours"
                    };
                    control.warn(format!(
                        "in {label}, a position before ply {} may take {time} to solve",
                        quick + 1
                    ));
                }
                plies.push(Some(ply));
            }
            Err(refusal) if refusal.is_bad_input() => {
                plies.push(None);
                left_out.push(refusal);
            }
            Err(failure) => return Err(failure),
        }
    }
    if left_out.len() == plies.len() {
        return Err(left_out.remove(0));
    }
    control.warn_all(left_out);
    Ok(plies)
}

/// The same for one game.
pub(crate) fn from_ply(
    label: &str,
    game: &GameHandle,
    asked: &[FromPly],
    control: &Control,
) -> Result<u32> {
    Ok(
        from_plies(&[label], std::slice::from_ref(game), asked, control)?[0]
            .expect("one game is solved"),
    )
}

fn prepare(label: &str, game: &GameHandle, control: &Control) -> Result<Reach> {
    let cannot =
        |error: Error| error.within(|why| format!("{label} cannot be graded, since {why}"));
    game.board().prepare(control).map_err(cannot)?;
    game.reach().map_err(cannot)
}

/// Whether `typed` means the game with this label. Case and spaces count only to tell two apart.
fn names(typed: &str, label: &str, labels: &[&str]) -> bool {
    let loosely = |text: &str| text.replace(' ', "").to_lowercase();
    typed == label || (!labels.contains(&typed) && loosely(typed) == loosely(label))
}
