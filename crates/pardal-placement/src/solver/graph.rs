//! The moves that may yet be made, as the bits of short sets.
//!
//! Making a move is an AND with the set of the moves that it leaves possible, and an OR with those that
//! it gives a seed. So the search never looks at the board, whatever its size and the rules.

use std::ops::Range;

use pardal_core::Side;

use super::notes::Notes;
use crate::Move;
use crate::table::Table;

const MISSING: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Graph {
    /// The move of each bit. Each side's begin a word, and those of one piece stand together.
    pub moves: Vec<Move>,
    /// The words of each side's moves: the same ones in an impartial game.
    pub sides: [Range<usize>; 2],
    pub words: usize,
    /// For each cell the moves that cover it, and then for each holder and piece those that lay it.
    users: Vec<u64>,
    /// Where each move's row begins. Rows are made when they are first needed.
    pub places: Vec<u32>,
    /// A row has the moves that stay possible, then any that gain a seed, and then the move's share of a name.
    pub rows: Vec<u64>,
}

impl Graph {
    /// Starts anew with each side's moves. In an impartial game only those of `first` count.
    pub fn fill(&mut self, table: &Table, notes: &Notes, lists: &[Vec<Move>; 2]) {
        let (rules, lengths) = (
            &table.rules,
            lists.each_ref().map(|list| list.len().div_ceil(64).max(1)),
        );
        let sides = if rules.is_impartial() { 1 } else { 2 };
        self.words = lengths[..sides].iter().sum();
        self.sides = [0..lengths[0], self.words - lengths[sides - 1]..self.words];
        self.moves.resize(64 * self.words, Move(0));
        self.users.clear();
        self.users.resize(
            (table.grid.squares.len() + 2 * rules.pieces.len()) * self.words,
            0,
        );
        for (side, list) in Side::BOTH.into_iter().zip(lists).take(sides) {
            for (bit, &chosen) in (64 * self.sides[side.index()].start..).zip(list) {
                let (cells, piece) = notes.needs(chosen);
                self.moves[bit] = chosen;
                let mut mark =
                    |user: usize| self.users[user * self.words + bit / 64] |= 1 << (bit % 64);
                cells.iter().for_each(|&cell| mark(cell.into()));
                mark(Graph::piece(table, side, piece));
            }
        }
        self.places.clear();
        self.places.resize(64 * self.words, MISSING);
        self.rows.clear();
    }

    /// The number under which [`users`](Graph::users) knows a piece in the hand of `side`.
    #[inline(always)]
    pub fn piece(table: &Table, side: Side, piece: u8) -> usize {
        let holder = if table.is_impartial {
            0
        } else {
            table.rules.holder(side)
        };
        table.grid.squares.len() + 2 * usize::from(piece) + holder
    }

    /// The moves that cover a cell, or lay a [`piece`](Graph::piece).
    #[inline(always)]
    pub fn users(&self, number: usize) -> &[u64] {
        &self.users[number * self.words..][..self.words]
    }

    /// Where the row of a move of `side` begins.
    #[inline(always)]
    pub fn place(&mut self, table: &Table, notes: &Notes, side: Side, bit: usize) -> usize {
        if self.places[bit] == MISSING {
            self.add_row(table, notes, side, bit);
        }
        self.places[bit] as usize
    }

    #[inline(never)]
    fn add_row(&mut self, table: &Table, notes: &Notes, side: Side, bit: usize) {
        let (chosen, words, place) = (self.moves[bit], self.words, self.rows.len());
        let (own, own_words) = (table.of(chosen), self.sides[side.index()].clone());
        self.places[bit] = place as u32;
        let users = |number: usize| &self.users[number * words..][..words];
        let (cells, piece) = notes.needs(chosen);
        let first = if table.rules.copies == Some(1) {
            Graph::piece(table, side, piece)
        } else {
            cells[0].into()
        };
        self.rows.extend((0..words).map(|word| {
            !cells.iter().fold(users(first)[word], |all, &cell| {
                all | self.users[usize::from(cell) * words + word]
            })
        }));
        if table.rules.has_seeds() {
            self.rows.resize(place + 2 * words, 0);
            let (kept, gained) = self.rows[place..].split_at_mut(words);
            for cell in (own.barred & !own.cells).iter() {
                own_words
                    .clone()
                    .for_each(|word| kept[word] &= !users(cell)[word]);
            }
            for cell in (own.seeds & !own.barred).iter() {
                own_words
                    .clone()
                    .for_each(|word| gained[word] |= users(cell)[word]);
            }
        }
        let share = notes.share(side, chosen);
        self.rows.extend([share as u64, (share >> 64) as u64]);
    }
}
