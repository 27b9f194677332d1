//! A position as one word.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::suggest::shorten;
use crate::unknown;

/// The parts of a word such as `[few=b0/many=a1+c1/hand=5/turn=few]`: each a key with its items.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup(Vec<(String, Vec<String>)>);

impl Setup {
    /// Adds a part.
    #[must_use]
    pub fn with(mut self, key: &str, items: impl IntoIterator<Item = impl Display>) -> Setup {
        let items = items.into_iter().map(|item| item.to_string());
        self.0.push((key.to_ascii_lowercase(), items.collect()));
        self
    }

    /// Refuses any other key than these.
    pub fn allow(&self, keys: &[&str]) -> Result<(), String> {
        match self.0.iter().find(|(key, _)| !keys.contains(&&key[..])) {
            Some((key, _)) => Err(unknown("key", key, keys.iter().copied())),
            None => Ok(()),
        }
    }

    /// The items of a part, which are none if it is left out. Those that were read are in lower case.
    pub fn items(&self, key: &str) -> &[String] {
        let part = self.0.iter().find(|(own, _)| own.eq_ignore_ascii_case(key));
        part.map_or(&[], |(_, items)| items)
    }

    /// The item of a part that has at most one.
    pub fn item(&self, key: &str) -> Result<Option<&str>, String> {
        match self.items(key) {
            [_, _, ..] => Err(format!("`{key}` has only one value")),
            items => Ok(items.first().map(String::as_str)),
        }
    }

    /// Which of these `names` the part `turn` has.
    pub fn turn(&self, names: &[&str]) -> Result<usize, String> {
        let given = self.item("turn")?;
        let given = given.ok_or_else(|| format!("it needs `turn`, as in turn={}", names[0]))?;
        let found = names
            .iter()
            .position(|name| name.eq_ignore_ascii_case(given));
        found.ok_or_else(|| unknown("turn", given, names.iter().copied()))
    }

    /// Parts a list as [`Board`](crate::Board) writes it: into its setup, which may be empty, and its moves.
    pub fn split(list: &str) -> (&str, &str) {
        let list = list.trim_start();
        if !list.starts_with('[') {
            return ("", list);
        }
        let (first, rest) = list.split_once(char::is_whitespace).unwrap_or((list, ""));
        if first.contains('=') {
            (first, rest)
        } else {
            ("", list)
        }
    }
}

impl Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = self
            .0
            .iter()
            .map(|(key, items)| format!("{key}={}", items.join("+")));
        write!(f, "[{}]", Vec::from_iter(parts).join("/"))
    }
}

impl FromStr for Setup {
    type Err = String;

    fn from_str(word: &str) -> Result<Setup, String> {
        let inside = word
            .strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'));
        let inside = inside.ok_or("it has no closing `]`")?.to_lowercase();
        if let Some(stray) = inside
            .chars()
            .find(|&own| own.is_whitespace() || ",;\"[".contains(own))
        {
            return Err(format!(
                "it cannot contain {stray:?}: `/` stands between its parts, and `+` between pieces"
            ));
        }
        inside
            .split('/')
            .try_fold(Setup::default(), |setup, part| match part.split_once('=') {
                None => Err(format!("`{}` is not `key=value`", shorten(part))),
                Some((key, _)) if setup.0.iter().any(|(own, _)| own == key) => {
                    Err(format!("`{}` is given twice", shorten(key)))
                }
                Some((key, items)) => {
                    Ok(setup.with(key, items.split('+').filter(|item| !item.is_empty())))
                }
            })
    }
}
