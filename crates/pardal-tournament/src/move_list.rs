//! Reads moves as people write them down.

/// The moves in `text`, separated by single spaces, as [`Board::play_all`] takes them. A file of
/// positions has one such list a line.
///
/// It passes over move numbers, the commas, semicolons and quotes of a spreadsheet, and what
/// follows `#` in a line. A bare number is a move, since some games write theirs so.
///
/// ```
/// use pardal_tournament::read_moves;
///
/// assert_eq!(read_moves("1. b0 a1 # the usual start\n2.b0-b1, c3"), "b0 a1 b0-b1 c3");
/// ```
///
/// [`Board::play_all`]: pardal_core::Board::play_all
pub fn read_moves(text: &str) -> String {
    // No notation has these. Files that were joined have a byte-order mark in the middle.
    let separates = |letter: char| letter.is_whitespace() || ",;\"\u{feff}".contains(letter);
    let lines = text.lines().filter_map(|line| line.split('#').next());
    let words = lines.flat_map(|line| line.split(separates));
    let mut moves = String::new();
    for word in words.map(without_number).filter(|word| !word.is_empty()) {
        if !moves.is_empty() {
            moves.push(' ');
        }
        moves.push_str(word);
    }
    moves
}

pub(crate) fn starts_with_number(text: &str) -> bool {
    let first = text.split_whitespace().next();
    first.is_some_and(|word| without_number(word) != word)
}

/// Strips `1.`, `1...`, `1)` or a bare `...`, where that stands alone or before a letter.
fn without_number(word: &str) -> &str {
    let marked = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let rest = marked.trim_start_matches(['.', ')', '…']);
    match rest.len() < marked.len() && rest.chars().next().is_none_or(char::is_alphabetic) {
        true => rest,
        false => word,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn move_numbers_go_and_moves_stay() {
        for (text, moves) in [
            ("1. b0 a1 2. b0-b1 c3", "b0 a1 b0-b1 c3"),
            ("1.b0 1...a1 12) c3 13. ... c2 14… b1", "b0 a1 c3 c2 b1"),
            ("\"1.\";\"b0\";;", "b0"),
            ("1. 4 4 2. 3", "4 4 3"),
            ("11-15 3.4 2a", "11-15 3.4 2a"),
            ("1. # nothing yet", ""),
        ] {
            assert_eq!(read_moves(text), moves);
        }
    }
}
