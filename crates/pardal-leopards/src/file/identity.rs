//! How a game from a file is named to seeds and told to outside programs.

use std::fmt::Write;

use pardal_core::Seed;
use serde_json::json;

use super::{FIRST, GameFile, OPTIONS, Settings};
use crate::{FileHunt, Party, Rules};

impl Settings {
    fn of(rules: &Rules) -> Settings {
        Settings {
            first: FIRST[rules.few.side.index()],
            jumps: match (rules.captures_to_win, rules.chains) {
                (None, _) => "none",
                (_, true) => "chain",
                _ => "single",
            },
            must_capture: rules.must_capture,
            captures_to_win: rules.captures_to_win,
            hands: [rules.few.hand, rules.many.hand],
            max_plies: rules.max_plies,
        }
    }
}

/// The names of a set's points, separated by spaces.
fn names(rules: &Rules, set: u64) -> String {
    let points = (0..rules.points.len()).filter(|point| set >> point & 1 == 1);
    path(rules, &Vec::from_iter(points))
}

fn path(rules: &Rules, points: &[usize]) -> String {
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

impl GameFile {
    /// The file's keys as a JSON object, with the options of `game` and every default in place. A
    /// key that has no value, such as `never`, is left out.
    pub fn to_json(&self, game: &FileHunt) -> String {
        let (rules, settings) = (game.rules(), Settings::of(game.rules()));
        let team = |index: usize, party: &Party| {
            let team = &self.teams[index];
            without_nulls(json!({
                "name": team.naming.role,
                "letter": team.naming.letter,
                "start": names(rules, party.start),
                "hand": party.hand,
                "never": team.never,
                "goal": names(rules, party.goal),
            }))
        };
        let places = rules.points.iter().zip(&self.plan.places);
        let places = places.map(|(name, place)| (name.clone(), json!(place)));
        let keys = json!({
            "kind": "hunt",
            "name": self.name,
            "about": self.about,
            "lines": Vec::from_iter(self.plan.lines.iter().map(|line| path(rules, line))),
            "places": serde_json::Map::from_iter(places),
            "first": settings.first,
            "jumps": settings.jumps,
            "must-capture": settings.must_capture,
            "captures-to-win": settings.captures_to_win,
            "max-plies": settings.max_plies,
            "few": team(0, &rules.few),
            "many": team(1, &rules.many),
        });
        without_nulls(keys).to_string()
    }
}

fn without_nulls(mut object: serde_json::Value) -> serde_json::Value {
    if let Some(keys) = object.as_object_mut() {
        keys.retain(|_, value| !value.is_null());
    }
    object
}
