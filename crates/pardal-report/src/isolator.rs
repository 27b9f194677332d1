//! Keeps a name in a right-to-left script from reordering the names and numbers around it.

use pardal_core::{GameHandle, Side};
use pardal_tournament::Experiment;
use unicode_bidi::{BidiClass, bidi_class};

/// Finds those of a run's names that could, wherever they stand in a text.
pub(crate) struct Isolator {
    /// The longest first, since one may hold another.
    names: Vec<String>,
}

fn turns_text(letter: char) -> bool {
    use BidiClass::{AL, AN, FSI, LRE, LRI, LRO, R, RLE, RLI, RLO};
    matches!(
        bidi_class(letter),
        R | AL | AN | RLE | RLO | RLI | LRE | LRO | LRI | FSI
    )
}

impl Isolator {
    pub fn new(experiment: &Experiment, games: &[GameHandle]) -> Isolator {
        let agents = (experiment.agents().iter()).map(|agent| (&agent.label, &agent.sweep));
        let entries = (experiment.games().iter()).map(|game| (&game.label, &game.sweep));
        let labels = agents.chain(entries).flat_map(|(label, sweep)| {
            let family = sweep.iter().map(|sweep| sweep.family.as_str());
            family.chain([label.as_str()])
        });
        let roles = (games.iter()).flat_map(|game| Side::BOTH.map(|side| game.role(side)));
        let names = labels.chain(roles.map(|role| -> &str { role }));
        Isolator::of(names.chain(games.iter().filter_map(GameHandle::about)))
    }

    fn of<'a>(names: impl Iterator<Item = &'a str>) -> Isolator {
        let turning = names.filter(|name| name.contains(turns_text));
        let mut names = Vec::from_iter(turning.map(str::to_owned));
        names.sort_by_key(|name| std::cmp::Reverse(name.len()));
        Isolator { names }
    }

    /// `text` in parts, each with whether it is such a name.
    pub fn parts<'a>(&self, text: &'a str) -> Vec<(&'a str, bool)> {
        let (mut parts, mut done) = (Vec::new(), 0);
        for (at, _) in text.char_indices() {
            let (before, rest) = text.split_at(at);
            let is_whole = |name: &&String| {
                let after = rest.strip_prefix(name.as_str());
                after.is_some_and(|after| !after.starts_with(char::is_alphanumeric))
                    && !before.ends_with(char::is_alphanumeric)
            };
            if let Some(name) = self.names.iter().find(is_whole).filter(|_| at >= done) {
                parts.extend([(&text[done..at], false), (&rest[..name.len()], true)]);
                done = at + name.len();
            }
        }
        parts.push((&text[done..], false));
        parts
    }

    /// `text` with Unicode's invisible isolates around each such name.
    pub fn text(&self, text: &str) -> String {
        let isolated = |(part, is_name): (&str, bool)| match is_name {
            true => format!("\u{2068}{part}\u{2069}"),
            false => part.to_owned(),
        };
        self.parts(text).into_iter().map(isolated).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_names_are_isolated_and_the_longest_wins() {
        let isolator = Isolator::of(["a", "\u{5d0}", "\u{5d0} 2"].into_iter());
        let text = isolator.text("a, \u{5d0} 2, \u{5d0} (3), \u{5d1}\u{5d0}");
        let shown = text.replace('\u{2068}', "[").replace('\u{2069}', "]");
        assert_eq!(shown, "a, [\u{5d0} 2], [\u{5d0}] (3), \u{5d1}\u{5d0}");
    }
}
