//! How a game from a file is told to outside programs.

use serde_json::json;

use super::identity::{names, path};
use super::{GameFile, Settings};
use crate::{FileHunt, Party};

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
                "never": team.naming.never,
                "goal": names(rules, party.goal),
            }))
        };
        let places = rules.points.iter().zip(&self.plan.places);
        let places = places.map(|(name, place)| (name.clone(), json!(place)));
        let keys = json!({
            "kind": "hunt",
            "name": self.source.name,
            "about": self.source.about,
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
