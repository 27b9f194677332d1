//! Lines of words above and below a shape.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{Row, is_blank};

/// The most lines of words at either end.
const MAX_LINES: usize = 5;

/// The runs of lines that may be the shape, with a note on what each leaves out. The shortest come
/// first, so that a title's underline goes with it.
pub(super) fn bodies(lines: &[Row]) -> impl Iterator<Item = (&[Row], Vec<String>)> {
    let filled = Vec::from_iter((0..lines.len()).filter(|&line| !is_blank(&lines[line])));
    let counts = (0..=MAX_LINES).flat_map(|above| (0..=MAX_LINES).map(move |below| (above, below)));
    let mut counts = Vec::from_iter(counts.filter(|(above, below)| above + below < filled.len()));
    counts.sort_by_key(|(above, below)| Reverse(above + below));
    counts.into_iter().filter_map(move |(above, below)| {
        let end = filled.len() - below;
        let body = &lines[filled[above]..=filled[end - 1]];
        let symbols = BTreeSet::from_iter(body.iter().flatten().copied());
        let ends = [(&filled[..above], "title"), (&filled[end..], "caption")];
        let ends = ends.into_iter().filter(|(numbers, _)| !numbers.is_empty());
        let notes = ends.map(|(numbers, name)| {
            let block = Vec::from_iter(numbers.iter().map(|&line| &lines[line]));
            are_words(&block, &symbols).then(|| note(numbers, name))
        });
        Some((body, notes.collect::<Option<_>>()?))
    })
}

/// A row too many must not pass for a title, even with a slip in it. So each line needs a symbol
/// that the shape lacks, and one line needs two different letters or digits.
fn are_words(block: &[&Row], of_shape: &BTreeSet<char>) -> bool {
    let is_foreign = |found: &char| !found.is_whitespace() && !of_shape.contains(found);
    let has_word = |line: &&Row| {
        let mut letters = line.iter().filter(|found| found.is_alphanumeric());
        letters
            .next()
            .is_some_and(|first| letters.any(|other| other != first))
    };
    block.iter().all(|line| line.iter().any(is_foreign)) && block.iter().any(has_word)
}

fn note(lines: &[usize], name: &str) -> String {
    match (lines[0] + 1, lines[lines.len() - 1] + 1) {
        (first, last) if first == last => format!("line {first} is read as a {name}"),
        (first, last) => format!("lines {first} to {last} are read as a {name}"),
    }
}
