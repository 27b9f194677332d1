//! Helps with mistyped names.

/// Longer input is cut in messages and comparisons: no valid name is near it anyway.
const LONGEST_SHOWN: usize = 60;

/// The name among `valid` that is closest to `given`, ignoring letter case.
pub fn nearest<'a>(given: &str, valid: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let given = shorten(given).to_lowercase();
    valid.into_iter().min_by_key(|name| {
        let name = name.to_lowercase();
        let distance = strsim::damerau_levenshtein(&given, &name);
        // An abbreviation is many edits from its word, and still the likeliest meaning.
        let abbreviated = !given.is_empty() && name.starts_with(&given);
        (
            if abbreviated {
                distance.min(1)
            } else {
                distance
            },
            distance,
        )
    })
}

/// The message for a name that is not among `valid`, with the nearest that is. `kind` is what was
/// named, such as `game`.
pub fn unknown<'a>(kind: &str, given: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    let valid: Vec<&str> = valid.into_iter().collect();
    let unknown = format!("unknown {kind} `{}`", shorten(given));
    match nearest(given, valid.iter().copied()) {
        None => format!("{unknown}; there are none"),
        Some(only) if valid.len() == 1 => format!("{unknown}; did you mean `{only}`?"),
        Some(name) => format!(
            "{unknown}; did you mean `{name}`? (valid: {})",
            valid.join(", ")
        ),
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
    fn a_message_stays_one_short_line() {
        let message = unknown("game", &"x\n".repeat(10_000), ["leopards"]);
        assert!(message.len() < 200 && !message.contains('\n'), "{message}");
    }
}
