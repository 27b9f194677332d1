//! Other symbols for the cells, and Conway's letters for the pieces.

use std::collections::BTreeMap;

use pardal_core::{Error, Result};

use super::Row;
use crate::{Kit, Puzzle};

/// Conway names the pieces O to Z. These are his letters that differ, each with ours.
const CONWAY: [(char, char); 4] = [('O', 'I'), ('Q', 'L'), ('R', 'F'), ('S', 'N')];

/// With `#` within this many of the pieces' area, the user has miscounted, and has not chosen another symbol.
const MISCOUNT: usize = 5;

/// A text with more kinds of symbol is no drawing. The letters in both cases take 52.
const MAX_SYMBOLS: usize = 60;

/// The puzzle, if one meaning of the symbols gives one: with so many cells, or else of any size.
pub(super) fn read(
    kit: &Kit,
    area: Option<usize>,
    rows: &[Row],
    notes: &mut Vec<String>,
) -> Result<Option<Puzzle>> {
    let mut counts = BTreeMap::new();
    for &found in rows.iter().flatten().filter(|&&found| found != ' ') {
        *counts.entry(found).or_insert(0) += 1;
    }
    if counts.len() > MAX_SYMBOLS {
        return Ok(None);
    }
    let mut legends = Legend::candidates(kit, area, &counts);
    let hashes = *counts.get(&'#').unwrap_or(&0);
    let placed: usize = legends[0].letters.iter().map(|letter| counts[letter]).sum();
    if hashes > 0 && area.is_none_or(|area| (hashes + placed).abs_diff(area) <= MISCOUNT) {
        legends.retain(|legend| legend.cell == '#');
    }
    // With no area to go by, a symbol that is read away would hide a slip.
    legends.retain(|legend| {
        area.is_some() || legend.cell != '.' && legend.gaps.iter().all(|&gap| gap == '.')
    });
    let has_area = |puzzle: &Puzzle| area.is_none_or(|area| area == puzzle.size());
    let mut readings = legends
        .iter()
        .filter_map(|it| Some((it, it.read(kit, rows).filter(has_area)?)));
    let Some((legend, puzzle)) = readings.next() else {
        return Ok(None);
    };
    let is_rival = |other: &Legend| legend.cell != '#' && ![legend.cell, '.'].contains(&other.cell);
    if let Some((other, _)) = readings.find(|(other, _)| is_rival(other)) {
        return Err(Error::input(format!(
            "`{}` and `{}` each mark a shape; write `#` for a cell to cover, and `.` for none",
            legend.cell, other.cell
        )));
    }
    notes.extend(legend.notes(kit));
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
    fn candidates(kit: &Kit, area: Option<usize>, counts: &BTreeMap<char, usize>) -> Vec<Legend> {
        // A letter that is too rare or too common to be a piece may be a symbol like any other.
        let is_piece = |found: char| {
            let cases = [found.to_ascii_lowercase(), found.to_ascii_uppercase()];
            let count: usize = cases.iter().filter_map(|case| counts.get(case)).sum();
            kit.lettered(our_letter(kit, found))
                .is_some_and(|piece| kit.pieces[piece].size() == count)
        };
        let (letters, others): (Vec<char>, Vec<char>) =
            counts.keys().partition(|&&it| is_piece(it));
        let placed: usize = letters.iter().map(|letter| counts[letter]).sum();
        let fits = |cell: &&char| {
            !"#.".contains(**cell) && area.is_none_or(|area| counts[cell] + placed == area)
        };
        let cells = ['#'].iter().chain(others.iter().filter(fits)).chain(&['.']);
        let legend = |&cell: &char| Legend {
            cell,
            letters: letters.clone(),
            gaps: Vec::from_iter(others.iter().copied().filter(|&other| other != cell)),
        };
        cells.map(legend).collect()
    }

    fn read(&self, kit: &Kit, rows: &[Row]) -> Option<Puzzle> {
        // Several letters or digits are words, and the width of a tab is unknown.
        let letters = self.gaps.iter().filter(|gap| gap.is_alphanumeric());
        if letters.count() > 1 || self.gaps.iter().any(|gap| gap.is_control()) {
            return None;
        }
        let literal = |&found: &char| match found {
            _ if found == self.cell => '#',
            _ if self.letters.contains(&found) => our_letter(kit, found),
            _ => '.',
        };
        let lines = rows
            .iter()
            .flat_map(|row| row.iter().map(literal).chain(['\n']));
        kit.read(&String::from_iter(lines)).ok()
    }

    fn notes(&self, kit: &Kit) -> impl Iterator<Item = String> {
        let cell =
            (self.cell != '#').then(|| format!("`{}` is read as a cell to cover", self.cell));
        let gaps = self.gaps.iter().filter(|&&gap| gap != '.');
        let gaps = gaps.map(|gap| format!("`{gap}` is read as no cell"));
        let conway = CONWAY.iter().filter_map(|(his, ours)| {
            let is_used = self.letters.iter().any(|it| it.eq_ignore_ascii_case(his));
            (is_used && kit.lettered(*his).is_none())
                .then(|| format!("{his} is read as Conway's letter for the {ours}"))
        });
        cell.into_iter().chain(gaps).chain(conway)
    }
}

fn our_letter(kit: &Kit, found: char) -> char {
    let his = CONWAY
        .iter()
        .find(|(his, _)| his.eq_ignore_ascii_case(&found));
    his.filter(|_| kit.lettered(found).is_none())
        .map_or(found, |&(_, ours)| ours)
}
