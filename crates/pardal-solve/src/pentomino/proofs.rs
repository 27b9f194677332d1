//! [`FirstMoves`] as CSV: the table that people read, and the proofs that the crate ships.
//!
//! The proofs have the columns `move,winner,proof`. The proof of an opening that loses is its
//! refutation. For any other it is two base-64 digits for each legal reply, in the game's order:
//! the answer's place among all first moves, from 0, or `..` while there is none.

use std::fmt::Write;

use pardal_core::{Game, Side, plain};
use pardal_pentomino::{Move, Pentomino};

use super::engine::number;
use super::first_moves::{FirstMove, FirstMoves};

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

impl FirstMoves {
    /// The table as CSV, with the columns `move,replies,winner,refutation`.
    pub fn to_csv(&self) -> String {
        let name = |chosen| plain::move_text(self.game(), chosen);
        let mut text = String::from("move,replies,winner,refutation\n");
        for row in self.rows() {
            let refutation = row.refutation().map(name).unwrap_or_default();
            let (first, replies) = (name(row.placement()), row.replies());
            let _ = writeln!(text, "{first},{replies},{},{refutation}", verdict(row));
        }
        text
    }

    /// The proofs as CSV, with the columns `move,winner,proof`.
    pub fn proofs_to_csv(&self) -> String {
        let game = self.game();
        let mut text = String::from("move,winner,proof\n");
        for row in self.rows() {
            game.write_move(row.placement(), &mut text);
            text.extend([",", verdict(row), ","]);
            match row.refutation() {
                Some(refutation) => game.write_move(refutation, &mut text),
                None => text.extend(
                    replies(game, row)
                        .into_iter()
                        .flat_map(|reply| digits(row.answer(reply))),
                ),
            }
            text.push('\n');
        }
        text
    }

    /// Reads what [`proofs_to_csv`](FirstMoves::proofs_to_csv) wrote; rows may be missing at the end.
    pub(super) fn from_proofs(game: &Pentomino, text: &str) -> Option<FirstMoves> {
        let mut values = [None; 256];
        for (value, &digit) in DIGITS.iter().enumerate() {
            values[usize::from(digit)] = Some(value);
        }
        let mut openings = FirstMoves::unproven(game);
        for (row, line) in openings.rows.iter_mut().zip(text.lines().skip(1)) {
            let (first, rest) = line.split_once(',')?;
            let (winner, proof) = rest.split_once(',')?;
            if winner == Side::Second.name() {
                let position = plain::after(game, &game.start(), row.placement());
                row.refutation = Some(game.parse_move(&position, proof).ok()?);
            } else {
                for (reply, pair) in replies(game, row)
                    .into_iter()
                    .zip(proof.as_bytes().as_chunks().0)
                {
                    if let [Some(high), Some(low)] =
                        pair.map(|digit: u8| values[usize::from(digit)])
                    {
                        row.set_answer(reply, Move::place(64 * high + low));
                    }
                }
            }
            if first != plain::move_text(game, row.placement()) || winner != verdict(row) {
                return None;
            }
        }
        Some(openings)
    }
}

fn verdict(row: &FirstMove) -> &'static str {
    row.winner().map_or("unknown", Side::name)
}

fn replies(game: &Pentomino, row: &FirstMove) -> Vec<Move> {
    plain::moves(game, &plain::after(game, &game.start(), row.placement()))
}

fn digits(answer: Option<Move>) -> [char; 2] {
    match answer.map(number) {
        Some(index) => [index / 64, index % 64].map(|digit| char::from(DIGITS[digit])),
        None => ['.'; 2],
    }
}
