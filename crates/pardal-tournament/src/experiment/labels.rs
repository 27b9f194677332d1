//! What files call the games and agents.

use pardal_core::Result;
use pardal_core::words::excerpt;
use pardal_files::Place;

const MAX_LETTERS: usize = 200;

/// What pandas or R would load as a missing value.
const MISSING_VALUES: [&str; 14] = [
    "NA", "N/A", "n/a", "#N/A", "#N/A N/A", "#NA", "<NA>", "NaN", "nan", "NULL", "null", "None",
    "1.#IND", "1.#QNAN",
];

/// A name that is safe in a CSV file, or why it is not.
pub(crate) fn name(text: &str) -> Result<String, String> {
    let name = text.trim();
    let fault = if name.is_empty() {
        "is empty"
    } else if name.chars().any(char::is_control) {
        "has a line break or another control character"
    } else if name.starts_with(['=', '+', '-', '@']) {
        "starts with =, +, - or @, so a spreadsheet would run it as a formula"
    } else if MISSING_VALUES.contains(&name) {
        "would be loaded by pandas or R as a missing value"
    } else {
        return Ok(name.to_owned());
    };
    Err(format!("the name `{}` {fault}", excerpt(name)))
}

/// Checked once suffixes are added, since the run's own copy has each whole label as a name.
pub(super) fn check_length(label: &str, place: &Place) -> Result<()> {
    match label.chars().count() > MAX_LETTERS {
        true => Err(place.error(format!(
            "a label has at most {MAX_LETTERS} characters; give a shorter `name`"
        ))),
        false => Ok(()),
    }
}

/// Warns of labels that a reader of CSV files would take for one number or truth value.
pub(super) fn lookalikes(kind: &str, labels: &[&str]) -> Vec<String> {
    let value = |label: &str| match label.to_lowercase().parse::<bool>() {
        Ok(truth) => Some((Some(truth), 0.0)),
        Err(_) => Some((None, label.parse::<f64>().ok()?)),
    };
    let warn = |(index, label): (usize, &&str)| {
        let own = value(label)?;
        let earlier = labels[..index].iter().find(|one| value(one) == Some(own))?;
        Some(format!(
            "pandas, R and spreadsheets may load the {kind} `{earlier}` and `{label}` as one value; \
             put a letter in their names, or read the columns as text (`dtype=str`)"
        ))
    };
    labels.iter().enumerate().filter_map(warn).collect()
}
