//! Tells from random games that a game is too large to list, long before a listing would.
//!
//! Of the positions met, let `once` be in one game and `twice` in two. Then about `once`² / 2 `twice`
//! or more were not met at all, however unevenly games reach them (Chao, 1987).

use std::collections::HashMap;

use pardal_core::{Control, Game, Result, Rng};

use super::Listing;

/// The bound is an estimate, so it must pass the limit by this factor.
const MARGIN: f64 = 1.5;

/// Two games that meet may go on alike for long. So many such pairs are allowed for, unseen.
const UNSEEN_PAIRS: f64 = 3.0;

impl<G: Game> Listing<G> {
    /// About the least that the game can have, if that is within the limit.
    pub(super) fn least_size(&self, control: &Control) -> Result<f64> {
        // By name: its ply when it was first met, and in how many games it was.
        let (mut met, mut rng) = (HashMap::<u128, [u32; 2]>::new(), Rng::new(0));
        let (mut games, mut plies) = (0, 0);
        loop {
            for _ in 0..(games / 2).max(32) {
                control.check()?;
                plies += self.random_game(&mut rng, |position, ply| {
                    if self.game.outcome(position).is_none() {
                        met.entry(self.name(position)).or_insert([ply as u32, 0])[1] += 1;
                    }
                    Ok(())
                })?;
                games += 1;
            }
            // Early positions are met so often that they hide how many late ones there are.
            let starts = [0, 2, 3, 4].map(|fifths| fifths * plies / games / 5);
            let least = starts
                .map(|start| bound(&met, start as u32, games as f64))
                .into_iter()
                .fold(0.0, f64::max);
            if least > MARGIN * self.limit as f64 {
                return Err(self.too_large());
            }
            if games * games > 16 * self.limit || 4 * met.len() <= plies {
                return Ok(least);
            }
        }
    }
}

/// For the positions from this ply on.
fn bound(met: &HashMap<u128, [u32; 2]>, start: u32, games: f64) -> f64 {
    let counts = || {
        met.values()
            .filter(|[ply, _]| *ply >= start)
            .map(|[_, count]| *count)
    };
    let [once, twice] = [1, 2].map(|times| counts().filter(|&count| count == times).count() as f64);
    counts().count() as f64 + once * once / (2.0 * (twice + UNSEEN_PAIRS * once / games)).max(1.0)
}
