//! What all kinds of game file have in common.

use std::collections::BTreeSet;
use std::path::Path;

use pardal_core::{Error, Manual, OptionManual, Result};
use parking_lot::Mutex;

use crate::Node;

const MAX_BYTES: usize = 100_000;
const MAX_ROLE_LETTERS: usize = 40;

/// A game file, whose own keys are still to be read.
#[derive(Clone, Debug)]
pub struct GameText {
    /// The file as it was read.
    pub text: String,
    /// Its keys.
    pub keys: Node,
    /// The game's label: its `name`, or else the stem of its path.
    pub name: String,
    /// The line with which it describes the game.
    pub about: Option<String>,
}

impl GameText {
    /// Reads the text of the file at `path`.
    pub fn parse(text: &str, path: &str) -> Result<GameText> {
        if text.len() > MAX_BYTES {
            return Err(Error::input(format!(
                "{path}: a game file has at most {MAX_BYTES} bytes"
            )));
        }
        let keys = Node::parse(path, text)?;
        let filled = |key| {
            Ok::<_, Error>(
                keys.read(key, Node::one_line)?
                    .filter(|own| !own.is_empty()),
            )
        };
        let stem = Path::new(path).file_stem().unwrap_or_default();
        Ok(GameText {
            text: text.to_owned(),
            name: filled("name")?.unwrap_or_else(|| stem.to_string_lossy().into_owned()),
            about: filled("about")?,
            keys,
        })
    }

    /// Refuses a key of the file among those of a side's table, and the reverse. In TOML a key belongs
    /// to the last `[table]` above it, so one that is added at the end is often misplaced.
    pub fn check_placing(
        &self,
        top: &[&'static str],
        sides: [&'static str; 2],
        of_a_side: &[&'static str],
        table: &'static str,
    ) -> Result<()> {
        let only_in = |entry: &Node, own: &[&'static str], other: &[&str]| {
            own.iter()
                .copied()
                .find(|key| entry.is(key) && !other.contains(key))
        };
        for entry in self.keys.entries()? {
            if let Some(key) = only_in(entry, of_a_side, top) {
                return Err(entry.error(format!(
                    "`{key}` belongs below `[{}]` or `[{}]`",
                    sides[0], sides[1]
                )));
            }
            let Some(table) = only_in(entry, &[sides[0], sides[1], table], &[]) else {
                continue;
            };
            for inner in entry.entries()? {
                if let Some(key) = only_in(inner, top, of_a_side) {
                    return Err(inner.error(format!(
                        "`{key}` is no key of `[{table}]`; move it above the file's first table"
                    )));
                }
            }
        }
        Ok(())
    }

    /// The manual of a game that ships, with the `defaults` of its `options`.
    pub fn manual(
        &self,
        options: &[OptionManual],
        defaults: impl IntoIterator<Item = Option<String>>,
    ) -> Manual {
        let options = options.iter().zip(defaults).map(|(option, default)| {
            OptionManual::new(option.key, default.map_or("", keep), option.summary)
        });
        Manual::new(
            keep(self.name.clone()),
            self.about.clone().map_or("", keep),
            Vec::from_iter(options).leak(),
        )
    }
}

impl Node {
    /// Text on one line, with single spaces.
    pub fn one_line(&self) -> Result<String> {
        let words = self
            .text()?
            .split(|letter: char| letter.is_whitespace() || letter.is_control());
        Ok(Vec::from_iter(words.filter(|word| !word.is_empty())).join(" "))
    }

    /// The words of a text, a number or a list of those, in lower case.
    pub fn words(&self) -> Result<Vec<String>> {
        let texts = self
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

    /// A game's word for a side.
    pub fn role(&self) -> Result<&'static str> {
        let role = self.one_line()?;
        // Roles stand in CSV cells, where other first characters could begin a formula.
        if !role.starts_with(char::is_alphanumeric) || role.chars().count() > MAX_ROLE_LETTERS {
            return Err(self.must_be(format!(
                "at most {MAX_ROLE_LETTERS} characters, of which the first is a letter"
            )));
        }
        match ["first", "second", "both", "draw"].contains(&role.to_lowercase().as_str()) {
            true => Err(self.error(format!("`{role}` has another meaning in Pardal's tables"))),
            false => Ok(keep(role)),
        }
    }
}

/// Text that lasts as long as the process, as a game's roles and manual must. Each is kept once.
fn keep(text: String) -> &'static str {
    static KEPT: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut kept = KEPT.lock();
    kept.get(text.as_str()).copied().unwrap_or_else(|| {
        let text = text.leak();
        kept.insert(text);
        text
    })
}
