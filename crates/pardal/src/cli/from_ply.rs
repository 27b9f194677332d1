//! The flag that says where grading begins.

use clap::Args;
use pardal_core::GameHandle;
use pardal_report::accuracy::choose_from_plies;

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

impl FromPlyArgs {
    pub(super) fn is_given(&self) -> bool {
        !self.from_ply.is_empty()
    }

    /// The first ply to grade in each game, or `None` in one that is not solved. `labels` name the
    /// games, and `usual` is the ply where the flag gives none, if not that of a whole run.
    pub(super) fn choose(
        &self,
        labels: &[&str],
        games: &[GameHandle],
        usual: Option<u32>,
    ) -> Result<Vec<Option<u32>>, Failure> {
        let usual = usual.map(|ply| (None, ply));
        let asked = Vec::from_iter(usual.into_iter().chain(self.from_ply.clone()));
        Ok(choose_from_plies(labels, games, &asked, terminal::warn)?)
    }
}
