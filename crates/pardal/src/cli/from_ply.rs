//! The flag that says where grading begins.

use clap::Args;
use pardal_core::{GameHandle, unknown};

use super::{Failure, terminal};

/// The first ply to grade, for all games or for single ones.
#[derive(Args)]
pub(super) struct FromPlyArgs {
    /// The first ply to grade, from 1, in every game or in the one named [default: the first that
    /// is cheap to solve]
    #[arg(long, value_name = "[GAME=]N", value_parser = parse)]
    from_ply: Vec<(Option<String>, u32)>,
}

fn parse(text: &str) -> Result<(Option<String>, u32), &'static str> {
    let (game, ply) = match text.rsplit_once('=') {
        Some((game, ply)) => (Some(game.to_owned()), ply),
        None => (None, text),
    };
    let ply = ply.trim().parse().ok().filter(|&ply| ply > 0);
    Ok((
        game,
        ply.ok_or("a ply is a whole number from 1, as in 4 or pentomino=4")?,
    ))
}

/// Whether `typed` means the game with this label. Case and spaces count only to tell two apart.
fn names(typed: &str, label: &str, labels: &[&str]) -> bool {
    let loosely = |text: &str| text.replace(' ', "").to_lowercase();
    typed == label || (!labels.contains(&typed) && loosely(typed) == loosely(label))
}

impl FromPlyArgs {
    pub(super) fn is_given(&self) -> bool {
        !self.from_ply.is_empty()
    }

    /// The first ply to grade in each game, or `None` in one that is not solved. `labels` name the
    /// games, and `usual` gives a game's ply where the flag does not.
    pub(super) fn choose(
        &self,
        labels: &[&str],
        games: &[GameHandle],
        usual: fn(&GameHandle) -> Option<u32>,
    ) -> Result<Vec<Option<u32>>, Failure> {
        let mut named = self.from_ply.iter().filter_map(|(game, _)| game.as_deref());
        let is_known = |game: &str| labels.iter().any(|label| names(game, label, labels));
        if let Some(stranger) = named.find(|game| !is_known(game)) {
            return Err(Failure::bad_input(unknown(
                "game",
                stranger,
                labels.iter().copied(),
            )));
        }
        let given = |label: &str| {
            let latest = || self.from_ply.iter().rev();
            let own = latest()
                .find(|(game, _)| game.as_ref().is_some_and(|game| names(game, label, labels)));
            let (_, ply) = own.or_else(|| latest().find(|(game, _)| game.is_none()))?;
            Some(*ply)
        };
        let choose = |(&label, game): (&&str, &GameHandle)| {
            let quick = game.quick_from_ply()? + 1;
            let ply = given(label).or(usual(game))?;
            if ply < quick {
                terminal::warn(format_args!(
                    "in {label}, a position before ply {quick} may take minutes or hours to solve"
                ));
            }
            Some(ply)
        };
        let plies: Vec<_> = labels.iter().zip(games).map(choose).collect();
        for (label, _) in labels.iter().zip(&plies).filter(|(_, ply)| ply.is_none()) {
            let reason = format!("{label} has no solver, so its moves cannot be graded");
            if plies.iter().all(Option::is_none) {
                return Err(Failure::bad_input(reason));
            }
            terminal::warn(reason);
        }
        Ok(plies)
    }
}
