//! The values that only a game file has.

use pardal_core::Result;
use pardal_files::Node;

/// Text on one line, with single spaces.
pub(super) fn one_line(node: &Node) -> Result<String> {
    let words = node
        .text()?
        .split(|letter: char| letter.is_whitespace() || letter.is_control());
    Ok(Vec::from_iter(words.filter(|word| !word.is_empty())).join(" "))
}

/// The words of a text, a number or a list of those, in lower case.
pub(super) fn words(node: &Node) -> Result<Vec<String>> {
    let texts = node
        .items()
        .iter()
        .map(Node::scalar)
        .collect::<Result<Vec<_>>>()?;
    let text = texts.join(" ").to_lowercase();
    let words = text.split(|letter: char| letter.is_whitespace() || ",;".contains(letter));
    Ok(words
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect())
}
