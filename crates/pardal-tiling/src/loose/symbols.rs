//! Other symbols for the cells, and Conway's letters for the pieces.

use std::collections::BTreeMap;

use pardal_pentomino::Piece;

use super::Row;
use crate::cells::CELLS;
use crate::{Puzzle, PuzzleError};

/// Conway names the pieces O to Z. These are his letters that differ, each with ours.
const CONWAY: [(char, char); 4] = [('O', 'I'), ('Q', 'L'), ('R', 'F'), ('S', 'N')];

/// With `#` within this many of 60, the user has miscounted, and has not chosen another symbol.
const MISCOUNT: usize = 5;

/// A text with more kinds of symbol is no drawing. Twelve pieces in both cases take 24.
const MAX_SYMBOLS: usize = 32;

/// The puzzle, if one meaning of the symbols gives one.
pub(super) fn read(rows: &[Row], notes: &mut Vec<String>) -> Result<Option<Puzzle>, PuzzleError> {
    let mut counts = BTreeMap::new();
    for &found in rows.iter().flatten().filter(|&&found| found != ' ') {
        *counts.entry(found).or_insert(0) += 1;
    }
    if counts.len() > MAX_SYMBOLS {
        return Ok(None);
    }
    let mut legends = Legend::candidates(&counts);
    let hashes = *counts.get(&'#').unwrap_or(&0);
    let placed: usize = legends[0].letters.iter().map(|letter| counts[letter]).sum();
    if hashes > 0 && (hashes + placed).abs_diff(CELLS) <= MISCOUNT {
        legends.retain(|legend| legend.cell == '#');
    }
    let mut readings = legends.iter().filter_map(|it| Some((it, it.read(rows)?)));
    let Some((legend, puzzle)) = readings.next() else {
        return Ok(None);
    };
    let is_rival = |other: &Legend| legend.cell != '#' && ![legend.cell, '.'].contains(&other.cell);
    if let Some((other, _)) = readings.find(|(other, _)| is_rival(other)) {
        return Err(PuzzleError::Ambiguous(legend.cell, other.cell));
    }
    notes.extend(legend.notes());
    Ok(Some(puzzle))
}

/// What each symbol of a text means.
struct Legend {
    cell: char,
    letters: Vec<char>,
    gaps: Vec<char>,
}

impl Legend {
    /// The meanings worth trying, likeliest first: `#` as the cell leads, and `.` comes last.
    fn candidates(counts: &BTreeMap<char, usize>) -> Vec<Legend> {
        // A letter that is too rare or too common to be a piece may be a symbol like any other.
        let is_piece = |found: char| {
            let cases = [found.to_ascii_lowercase(), found.to_ascii_uppercase()];
            let count: usize = cases.iter().filter_map(|case| counts.get(case)).sum();
            Piece::from_letter(our_letter(found)).is_some() && count == 5
        };
        let (letters, others): (Vec<char>, Vec<char>) =
            counts.keys().partition(|&&it| is_piece(it));
        let placed: usize = letters.iter().map(|letter| counts[letter]).sum();
        let fits = |cell: &&char| !"#.".contains(**cell) && counts[cell] + placed == CELLS;
        let cells = ['#'].iter().chain(others.iter().filter(fits)).chain(&['.']);
        let legend = |&cell: &char| Legend {
            cell,
            letters: letters.clone(),
            gaps: Vec::from_iter(others.iter().copied().filter(|&other| other != cell)),
        };
        cells.map(legend).collect()
    }

    fn read(&self, rows: &[Row]) -> Option<Puzzle> {
        // Several letters or digits are words, and the width of a tab is unknown.
        let letters = self.gaps.iter().filter(|gap| gap.is_alphanumeric());
        if letters.count() > 1 || self.gaps.iter().any(|gap| gap.is_control()) {
            return None;
        }
        let literal = |&found: &char| match found {
            _ if found == self.cell => '#',
            _ if self.letters.contains(&found) => our_letter(found),
            _ => '.',
        };
        let lines = rows
            .iter()
            .flat_map(|row| row.iter().map(literal).chain(['\n']));
        String::from_iter(lines).parse().ok()
    }

    fn notes(&self) -> impl Iterator<Item = String> {
        let cell =
            (self.cell != '#').then(|| format!("`{}` is read as a cell to cover", self.cell));
        let gaps = self.gaps.iter().filter(|&&gap| gap != '.');
        let gaps = gaps.map(|gap| format!("`{gap}` is read as no cell"));
        let conway = CONWAY.iter().filter_map(|(his, ours)| {
            let is_used = self.letters.iter().any(|it| it.eq_ignore_ascii_case(his));
            is_used.then(|| format!("{his} is read as Conway's letter for the {ours}"))
        });
        cell.into_iter().chain(gaps).chain(conway)
    }
}

fn our_letter(found: char) -> char {
    let his = CONWAY
        .iter()
        .find(|(his, _)| his.eq_ignore_ascii_case(&found));
    his.map_or(found, |&(_, ours)| ours)
}
