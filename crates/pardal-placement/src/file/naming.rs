//! How a game from a file is named to seeds, and told to outside programs.

use pardal_core::Seed;
use serde_json::{Map, Value, json};

use super::{OPTIONS, PlacementFile};
use crate::rules::cell_name;
use crate::{Placing, picture};

impl Placing {
    /// The name from which seeds come: `placement-`, a digest of the board, the pieces and the starts, and
    /// every other option. It decides games, so its form is fixed.
    pub fn identity(&self) -> String {
        let rules = self.rules();
        let mut parts = vec![rules.board.to_string()];
        for side in 0..2 {
            let pieces = rules
                .pieces_of(rules.hands[side])
                .map(|piece| format!("{}={}", piece.name, piece.shape.poses(rules.turning)[0]));
            parts.extend([
                Vec::from_iter(pieces).join(" "),
                rules.starts[side].map(cell_name).unwrap_or_default(),
            ]);
        }
        let [digest] = Seed::new(0, &Vec::from_iter(parts.iter().map(String::as_str))).words(0);
        let options = OPTIONS
            .iter()
            .zip(rules.options())
            .skip(1)
            .map(|(option, value)| format!("{}={value}", option.key));
        format!(
            "placement-{digest:016x}:{}",
            Vec::from_iter(options).join(",")
        )
    }
}

impl PlacementFile {
    /// The file's keys as a JSON object, with the options of `game`, every default and every shape in place.
    pub fn to_json(&self, game: &Placing) -> String {
        let rules = game.rules();
        let mut keys = Map::from_iter(
            OPTIONS
                .iter()
                .zip(rules.options())
                .map(|(option, value)| (option.key.to_owned(), Value::from(value))),
        );
        let shapes = Map::from_iter(
            rules
                .pieces
                .iter()
                .map(|piece| (piece.name.clone(), piece.shape.to_string().into())),
        );
        let mut set =
            |key: &str, value: Option<Value>| value.map(|value| keys.insert(key.to_owned(), value));
        set("kind", Some("placement".into()));
        set("name", Some(self.source.name.clone().into()));
        set("about", self.source.about.clone().map(Value::from));
        set("copies", rules.copies.map(Value::from));
        set(
            "pieces",
            (!self.has_own_lists).then(|| picture::names(rules, rules.hands[0]).into()),
        );
        set("shapes", Some(shapes.into()));
        for (side, key) in ["first", "second"].into_iter().enumerate() {
            let mut own = json!({ "name": rules.roles[side], "pieces": picture::names(rules, rules.hands[side]) });
            rules.starts[side].inspect(|&start| own["start"] = cell_name(start).into());
            set(key, Some(own));
        }
        Value::from(keys).to_string()
    }
}
