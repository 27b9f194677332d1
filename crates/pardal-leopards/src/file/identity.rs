//! How a game from a file is named to seeds.

use std::fmt::Write;

use pardal_core::Seed;

use super::{FIRST, OPTIONS, Settings};
use crate::{FileHunt, Rules};

impl Settings {
    pub(super) fn of(rules: &Rules) -> Settings {
        Settings {
            first: FIRST[rules.few.side.index()],
            jumps: rules.jumps_option(),
            must_capture: rules.must_capture,
            captures_to_win: rules.captures_to_win,
            hands: [rules.few.hand, rules.many.hand],
            max_plies: rules.max_plies,
        }
    }
}

/// The names of a set's points, separated by spaces.
pub(super) fn names(rules: &Rules, set: u64) -> String {
    let points = (0..rules.points.len()).filter(|point| set >> point & 1 == 1);
    path(rules, &Vec::from_iter(points))
}

pub(super) fn path(rules: &Rules, points: &[usize]) -> String {
    Vec::from_iter(points.iter().map(|&point| rules.points[point].as_str())).join(" ")
}

impl FileHunt {
    /// The name from which seeds come: `hunt-`, a digest of the points, moves, starts and goals, and
    /// every option. It decides games, so its form is fixed.
    pub fn identity(&self) -> String {
        let rules = self.rules();
        let mut parts = vec![rules.points.join(" ")];
        for party in [&rules.few, &rules.many] {
            let slides = party.slides.iter().map(|slide| path(rules, slide));
            parts.push(Vec::from_iter(slides).join(","));
            parts.extend([party.start, party.goal].map(|set| names(rules, set)));
        }
        parts.push(Vec::from_iter(rules.jumps.iter().map(|jump| path(rules, jump))).join(","));
        let [digest] = Seed::new(0, &Vec::from_iter(parts.iter().map(String::as_str))).words(0);

        let keys = OPTIONS.iter().map(|option| option.key);
        let values = keys.zip(Settings::of(rules).values());
        let mut options = Vec::from_iter(values.filter_map(|(key, value)| Some((key, value?))));
        options.sort();
        let mut identity = format!("hunt-{digest:016x}");
        for (index, (key, value)) in options.into_iter().enumerate() {
            let _ = write!(
                identity,
                "{}{key}={value}",
                if index == 0 { ':' } else { ',' }
            );
        }
        identity
    }
}
