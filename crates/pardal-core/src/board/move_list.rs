//! Reads a list of moves as people write it down.

use super::{Board, IllegalMove};

const MARKS: [char; 2] = ['!', '?'];
const QUOTES: [char; 3] = ['"', '“', '”'];
const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "½-½", "*"];

impl Board {
    /// Plays a list of moves, up to the first that is illegal. On a blank board it may begin with a [setup](crate::Setup).
    ///
    /// Spaces, commas, semicolons and quotes separate the moves. A word that is a legal move where
    /// it stands is always played. Otherwise the list may have move numbers (`1.`, `1...`, `1)`),
    /// marks (`??`, `?!`), comments (`{…}`, or from `#` to the end of the line), tags
    /// (`[Event "Final"]`), and at its end a result (`1-0`, `0-1`, `1/2-1/2`, `*`).
    pub fn play_all(&mut self, moves: &str) -> Result<(), IllegalMove> {
        let mut rest = moves;
        loop {
            rest = rest.trim_start_matches(separates);
            if rest.is_empty() {
                return Ok(());
            }
            let (word, after) = split_before(rest, separates);
            rest = match self.0.parts_of_move(word) == 1 && self.0.play(word).is_ok() {
                true => after,
                false => after_remarks(rest).map_or_else(|| self.play_first(rest), Ok)?,
            };
        }
    }

    /// Plays the move or takes the setup with which `text` begins, and gives what follows it.
    fn play_first<'a>(&mut self, text: &'a str) -> Result<&'a str, IllegalMove> {
        if text.starts_with('[') {
            let (word, rest) = text.split_at(text.find(']').map_or(text.len(), |end| end + 1));
            match (word.contains('='), self.is_blank()) {
                (true, true) => return self.restart(word).map(|()| rest),
                (true, false) => {
                    return Err(self.illegal(word, "a position can only begin a list".to_owned()));
                }
                _ => {}
            }
        }
        let unfinished = match text.as_bytes()[0] {
            b'{' => Some("this comment has no closing `}`"),
            b'[' => Some(
                "a position has parts such as turn=first, and a tag has a name and a value in quotes, as in [Event \"Final\"]",
            ),
            _ => None,
        };
        if let Some(reason) = unfinished {
            let (word, _) = split_before(text, separates);
            return Err(self.illegal(word, reason.to_owned()));
        }
        let (first, mut rest) = split_before(text, ends_move);
        let mut parts = vec![first];
        while parts.len() < self.0.parts_of_move(first) {
            let (gap, next) = split_before(rest, |letter| !separates(letter));
            let (part, after) = split_before(next, ends_move);
            if !gap.contains(',') || part.is_empty() {
                break;
            }
            parts.push(part);
            rest = after;
        }
        match self.play(&parts.join(",")) {
            Err(_) if RESULTS.contains(&first) && has_no_moves(rest) => Ok(""),
            Err(illegal) if RESULTS.contains(&first) => {
                let reason = format!("{}; as a result it must end the list", illegal.reason);
                Err(IllegalMove { reason, ..illegal })
            }
            played => played.map(|()| rest),
        }
    }
}

/// Whether [`Board::play_all`] finds only comments, tags and the like in `text`. A file with a
/// position on each line passes over such lines.
pub fn has_no_moves(text: &str) -> bool {
    let mut rest = text.trim_start_matches(separates);
    while let Some(after) = after_remark(rest) {
        rest = after.trim_start_matches(separates);
    }
    rest.is_empty()
}

/// Files that were joined have a byte-order mark in the middle.
fn separates(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | ';' | '\u{feff}') || QUOTES.contains(&letter)
}

fn ends_move(letter: char) -> bool {
    separates(letter) || matches!(letter, '{' | '#') || MARKS.contains(&letter)
}

fn split_before(text: &str, ends: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(ends).unwrap_or(text.len()))
}

/// The same as [`after_remark`], for as many as stand together.
fn after_remarks(text: &str) -> Option<&str> {
    std::iter::successors(after_remark(text), |rest| after_remark(rest)).last()
}

/// What follows the comment, tag, mark or move number with which `text` begins, if it has one.
fn after_remark(text: &str) -> Option<&str> {
    match text.chars().next()? {
        '#' => Some(split_before(text, |letter| matches!(letter, '\n' | '\r')).1),
        '{' => Some(text.split_once('}')?.1),
        '[' => after_tag(&text[1..]),
        first if MARKS.contains(&first) => Some(&text[1..]),
        _ => text
            .trim_start_matches(|digit: char| digit.is_ascii_digit())
            .strip_prefix(['.', ')', '…']),
    }
}

/// Only the quoted value makes a tag, so no other word in square brackets is passed over.
fn after_tag(text: &str) -> Option<&str> {
    let ends_name = |letter: char| !letter.is_alphanumeric() && !matches!(letter, '_' | '-');
    let (name, rest) = split_before(text.trim_start(), ends_name);
    let value = rest.trim_start().strip_prefix(QUOTES)?;
    let is_end = |&(end, _): &(usize, _)| value[..end].trim_end().ends_with(QUOTES);
    let ends = value.match_indices([']', '\n']);
    let (end, _) = ends.take_while(|&(_, found)| found == "]").find(is_end)?;
    (!name.is_empty()).then(|| &value[end + 1..])
}
