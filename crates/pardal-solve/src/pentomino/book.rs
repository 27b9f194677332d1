//! The stored openings that `perfect` plays from.
//!
//! The list of them is fixed, and a decided opening's proof never changes. So results that are
//! proven later make `perfect` faster, but leave its games as they are.

use std::collections::HashSet;
use std::sync::OnceLock;

use pardal_core::{Side, plain};
use pardal_pentomino::{Move, Pentomino};

use super::first_moves::FirstMoves;
use super::stored;

const LISTED: &str = include_str!("../../data/pentomino-book.txt");

pub(crate) struct Book {
    openings: &'static FirstMoves,
    /// By row, whether the opening is in the book.
    listed: Vec<bool>,
}

impl Book {
    /// The book of this game, if it has one.
    pub(crate) fn of(game: &Pentomino) -> Option<&'static Book> {
        static BOOK: OnceLock<Book> = OnceLock::new();
        let openings = stored::openings(game)?;
        Some(BOOK.get_or_init(|| {
            let names: HashSet<&str> = LISTED.lines().collect();
            let rows = openings.rows().iter();
            let listed = rows.map(|row| names.contains(&*plain::move_text(game, row.placement())));
            Book {
                openings,
                listed: listed.collect(),
            }
        }))
    }

    pub(crate) fn is_complete(&self) -> bool {
        !self.listed.contains(&false)
    }

    pub(crate) fn wins(&self, first: Move) -> bool {
        self.has(first) && self.openings.winner(first) == Some(Side::First)
    }

    pub(crate) fn refutation(&self, first: Move) -> Option<Move> {
        self.openings.refutation(first).filter(|_| self.has(first))
    }

    pub(crate) fn answer(&self, first: Move, reply: Move) -> Option<Move> {
        self.openings
            .answer(first, reply)
            .filter(|_| self.has(first))
    }

    fn has(&self, first: Move) -> bool {
        self.listed[self.openings.home(first).0]
    }
}
