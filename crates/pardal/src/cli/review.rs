//! Reviews a game for `play` and `replay`.

use std::io::Write;
use std::sync::Arc;

use pardal_core::{Board, GameHandle, Side, SolveError, Spec, Supervisor};
use pardal_play::{Consent, Permit, Review};

use super::progress::with_pulse;
use super::{Failure, terminal};
use crate::Catalogue;

/// A game whose solver builds large tables for anything but a review that nobody asked for.
pub(super) struct Reviewer {
    pub(super) game: GameHandle,
    consent: Arc<Consent>,
    permit: Option<Permit>,
}

impl Reviewer {
    pub(super) fn new(
        catalogue: &Catalogue,
        builds: Arc<dyn Supervisor>,
        game: &Spec,
    ) -> Result<Reviewer, Failure> {
        let consent = Arc::new(Consent::new(builds));
        Ok(Reviewer {
            game: catalogue.clone().supervise(consent.clone()).game(game)?,
            permit: Some(consent.permit()),
            consent,
        })
    }

    /// A review that was asked for.
    pub(super) fn review(
        &self,
        board: &Board,
        from_ply: Option<u32>,
    ) -> Result<Review, SolveError> {
        // The build has a progress bar of its own.
        let mut first = board.clone();
        first.rewind(from_ply.map_or(0, |ply| ply.saturating_sub(1) as usize));
        first.prepare()?;
        with_pulse("Reviewing the game", || {
            Review::new(&self.game, board, from_ply)
        })
    }

    /// A review that needs no long build, or else why there is none. `how` tells how to ask for one.
    pub(super) fn offer(&mut self, board: &Board, how: &str) -> Result<Review, String> {
        self.permit = None;
        let review = self.review(board, None);
        self.permit = Some(self.consent.permit());
        review.map_err(|error| match (error, self.consent.cost()) {
            (SolveError::Stopped, Some(cost)) => format!("For a review, {how}. {cost}"),
            (error, _) => format!("There is no review, since {error}."),
        })
    }
}

/// Prints the conclusion for `reader`, the board on which the deciding move was made, and the
/// reader's earlier blunders.
pub(super) fn tell(
    review: &Review,
    board: &Board,
    reader: Side,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    writeln!(out, "Review: {}", review.conclusion(Some(reader)))?;
    let Some((last, earlier)) = review.blunders.split_last() else {
        return Ok(());
    };
    let mut before = board.clone();
    before.rewind(last.ply as usize - 1);
    let picture = before.picture().to_text(terminal::wants_colour());
    writeln!(out, "The board before that move:\n\n{picture}")?;
    let own = earlier.iter().filter(|one| one.side == reader);
    let plies = Vec::from_iter(own.map(|one| one.ply.to_string()));
    if !plies.is_empty() {
        writeln!(out, "Your earlier blunders: move {}.", plies.join(", "))?;
    }
    Ok(())
}
