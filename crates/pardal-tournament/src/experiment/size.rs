//! Refuses an experiment file that is too large before it is parsed, since parsing takes some
//! fifty times the file's size in memory.

use toml_parser::lexer::TokenKind;

use super::opening_keys::MAX_LISTED;
use crate::text::MAX_FILE_MEGABYTES;

/// A listed opening on a line of its own takes four.
const MAX_TOKENS: usize = 16_000_000;

/// The offset at which `text` passes a limit, with the reason.
pub(super) fn check(text: &str) -> Result<(), (usize, String)> {
    if text.len() as u64 > MAX_FILE_MEGABYTES << 20 {
        let reason = format!("the file is larger than the limit of {MAX_FILE_MEGABYTES} MB");
        return Err((0, reason));
    }
    // Where each open bracket stands, with the commas directly inside it.
    let mut open: Vec<(usize, usize)> = Vec::new();
    for (count, token) in toml_parser::Source::new(text).lex().enumerate() {
        let offset = token.span().start();
        match (token.kind(), open.last_mut()) {
            _ if count == MAX_TOKENS => {
                let reason = format!("the file passes the limit of {MAX_TOKENS} TOML tokens");
                return Err((offset, reason));
            }
            (TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket, _) => {
                open.push((offset, 0));
            }
            (TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket, _) => {
                open.pop();
            }
            (TokenKind::Comma, Some(&mut (start, MAX_LISTED))) => {
                let reason = format!("this list holds more than the limit of {MAX_LISTED} items");
                return Err((start, reason));
            }
            (TokenKind::Comma, Some((_, commas))) => *commas += 1,
            _ => {}
        }
    }
    Ok(())
}
