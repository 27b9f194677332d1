//! Helps with mistyped names.

/// Longer input is cut in messages and comparisons: no valid name is near it anyway.
const LONGEST_SHOWN: usize = 60;

/// The name among `valid` that is closest to `given`, ignoring letter case.
pub fn nearest<'a>(given: &str, valid: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    valid.into_iter().min_by_key(|name| distance(given, name))
}

/// The edits between two names: first with an abbreviation counted as one, then in full.
fn distance(given: &str, name: &str) -> (usize, usize) {
    let (given, name) = (shorten(given).to_lowercase(), name.to_lowercase());
    let edits = strsim::damerau_levenshtein(&given, &name);
    // An abbreviation is many edits from its word, and still the likeliest meaning.
    let abbreviated = !given.is_empty() && name.starts_with(&given);
    (if abbreviated { edits.min(1) } else { edits }, edits)
}

/// The message for a name that is not among `valid`, with the nearest if that could be what was
/// meant. `kind` is what was named, such as `game`.
pub fn unknown<'a>(kind: &str, given: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    let valid: Vec<&str> = valid.into_iter().collect();
    let unknown = format!("unknown {kind} `{}`", shorten(given));
    let is_close = |name: &&str| {
        let longer = name.chars().count().max(given.chars().count());
        let (edits, _) = distance(given, name);
        2 * edits <= longer
    };
    let all = valid.join(", ");
    match nearest(given, valid.iter().copied()).filter(is_close) {
        None if valid.is_empty() => format!("{unknown}; there are none"),
        None => format!("{unknown} (valid: {all})"),
        Some(only) if valid.len() == 1 => format!("{unknown}; did you mean `{only}`?"),
        Some(name) => format!("{unknown}; did you mean `{name}`? (valid: {all})"),
    }
}

/// A user's text made fit for one line of a message.
pub(crate) fn shorten(text: &str) -> String {
    let mut shown = String::new();
    for (count, character) in text.chars().enumerate() {
        if count == LONGEST_SHOWN {
            return shown + "…";
        }
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_typos_and_abbreviations() {
        let valid = ["iterations", "ms", "c", "playout", "solver"];
        assert_eq!(nearest("Itertaions", valid), Some("iterations"));
        assert_eq!(nearest("iter", valid), Some("iterations"));
        assert_eq!(nearest("solve", valid), Some("solver"));
    }

    #[test]
    fn only_a_close_name_is_suggested() {
        let message = |given| unknown("option", given, ["iterations", "ms", "c"]);
        assert!(message("iter").contains("did you mean `iterations`?"));
        assert!(message("mss").contains("did you mean `ms`?"));
        assert_eq!(
            message("rave"),
            "unknown option `rave` (valid: iterations, ms, c)"
        );
    }

    #[test]
    fn a_message_stays_one_short_line() {
        let message = unknown("game", &"x\n".repeat(10_000), ["leopards"]);
        assert!(message.len() < 200 && !message.contains('\n'), "{message}");
    }
}
