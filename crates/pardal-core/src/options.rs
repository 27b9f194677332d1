//! Reads a spec's options into typed values, and builds its identity on the way.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::{Spec, SpecError, spec, unknown};

/// What `pardal list` says of a game or an agent, and which options it takes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Manual {
    /// The name in specs.
    pub name: &'static str,
    /// What it is, in a line.
    pub summary: &'static str,
    /// Its options.
    pub options: &'static [OptionManual],
}

impl Manual {
    /// A manual with these parts.
    pub const fn new(
        name: &'static str,
        summary: &'static str,
        options: &'static [OptionManual],
    ) -> Manual {
        Manual {
            name,
            summary,
            options,
        }
    }
}

/// One option of a game or an agent.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OptionManual {
    /// The key in specs.
    pub key: &'static str,
    /// The value used when the spec gives none; empty if there is no such value.
    pub default: &'static str,
    /// What it sets, in a line.
    pub summary: &'static str,
    is_later: bool,
}

impl OptionManual {
    /// An option with these parts.
    pub const fn new(key: &'static str, default: &'static str, summary: &'static str) -> Self {
        OptionManual {
            key,
            default,
            summary,
            is_later: false,
        }
    }

    /// An option for a game or an agent that was released without it. At its default it stays out
    /// of the identity, so seeds stay as they were. Write `default` in its normal form: `0.5`, not
    /// `.50`.
    pub const fn later(key: &'static str, default: &'static str, summary: &'static str) -> Self {
        OptionManual {
            is_later: true,
            ..OptionManual::new(key, default, summary)
        }
    }

    /// A key that ends in `NAME`, such as `w-NAME`, stands for a [family](Options::family) of keys.
    fn takes(&self, key: &str) -> bool {
        match self.key.strip_suffix("NAME") {
            Some(prefix) => key.starts_with(prefix),
            None => self.key == key,
        }
    }
}

/// A spec being read against its [`Manual`]. Each option that is read joins the identity, in its
/// normal form, whether it was given or defaulted. One that is never read stays out, and so does a
/// [`later`](OptionManual::later) one at its default.
#[derive(Clone, Debug)]
pub struct Options<'a> {
    spec: &'a Spec,
    manual: Manual,
    read: BTreeMap<String, String>,
}

impl<'a> Options<'a> {
    /// Starts reading, and refuses a key that the manual does not have.
    pub fn new(spec: &'a Spec, manual: Manual) -> Result<Self, SpecError> {
        let options = Options {
            spec,
            manual,
            read: BTreeMap::new(),
        };
        let keys = || manual.options.iter().map(|option| option.key);
        match spec
            .options()
            .find(|&(given, _)| !manual.options.iter().any(|option| option.takes(given)))
        {
            Some((given, _)) => Err(options.error(&unknown("option", given, keys()))),
            None => Ok(options),
        }
    }

    /// An error about this spec.
    pub fn error(&self, reason: &str) -> SpecError {
        spec::error(&self.spec.to_string(), reason)
    }

    /// Reads an option with `parse`, which gives the value and its normal form, or else says what
    /// the option must be.
    pub fn custom<T>(
        &mut self,
        key: &'static str,
        parse: impl FnOnce(&str) -> Result<(T, String), String>,
    ) -> Result<T, SpecError> {
        let listed = self.manual.options.iter().find(|option| option.key == key);
        let default = listed
            .map(|option| option.default)
            .filter(|text| !text.is_empty());
        let Some(text) = self.spec.get(key).or(default) else {
            return Err(self.error(&format!("`{key}` is needed")));
        };
        let (value, normal) = parse(text).map_err(|reason| self.error(&reason))?;
        if !listed.is_some_and(|option| option.is_later && option.default == normal) {
            self.read.insert(key.to_owned(), normal);
        }
        Ok(value)
    }

    /// Reads a whole number, which may be written `1000`, `1_000` or `1e3`.
    pub fn integer(
        &mut self,
        key: &'static str,
        range: RangeInclusive<u32>,
    ) -> Result<u32, SpecError> {
        let (low, high) = (f64::from(*range.start()), f64::from(*range.end()));
        self.custom(key, |text| {
            whole(key, text, low, high).map(|value| (value as u32, value.to_string()))
        })
    }

    /// Reads a whole number, or gives `None` for `word`.
    pub fn integer_or(
        &mut self,
        key: &'static str,
        word: &str,
        range: RangeInclusive<u32>,
    ) -> Result<Option<u32>, SpecError> {
        let (low, high) = (f64::from(*range.start()), f64::from(*range.end()));
        self.custom(key, |text| match whole(key, text, low, high) {
            _ if text == word => Ok((None, word.to_owned())),
            Ok(value) => Ok((Some(value as u32), value.to_string())),
            Err(reason) => Err(format!("{reason}, or `{word}`")),
        })
    }

    /// Reads the whole numbers that the manual lists together, as `w-NAME` for the `prefix` `w-`.
    /// `members` has each name with its default, at which it stays out of the identity.
    pub fn family(
        &mut self,
        prefix: &str,
        members: &[(&str, i32)],
        range: RangeInclusive<i32>,
    ) -> Result<Vec<i32>, SpecError> {
        let keys = members.iter().map(|(name, _)| format!("{prefix}{name}"));
        let keys: Vec<String> = keys.collect();
        let mut values: Vec<i32> = members.iter().map(|&(_, default)| default).collect();
        let (low, high) = (f64::from(*range.start()), f64::from(*range.end()));
        for (key, text) in self.spec.options() {
            if !key.starts_with(prefix) {
                continue;
            }
            let Some(index) = keys.iter().position(|known| known == key) else {
                return Err(self.error(&unknown("option", key, keys.iter().map(String::as_str))));
            };
            let value = whole(key, text, low, high).map_err(|reason| self.error(&reason))? as i32;
            if value != std::mem::replace(&mut values[index], value) {
                self.read.insert(key.to_owned(), value.to_string());
            }
        }
        Ok(values)
    }

    /// Reads a number.
    pub fn real(
        &mut self,
        key: &'static str,
        range: RangeInclusive<f64>,
    ) -> Result<f64, SpecError> {
        self.custom(key, |text| match number(text) {
            Some(value) if range.contains(&value) => Ok((value, value.to_string())),
            _ => Err(format!(
                "`{key}` must be a number from {} to {}",
                range.start(),
                range.end()
            )),
        })
    }

    /// Reads one of `names`, and gives its index.
    pub fn choice(&mut self, key: &'static str, names: &[&str]) -> Result<usize, SpecError> {
        self.custom(key, |text| {
            match names.iter().position(|&name| name == text) {
                Some(index) => Ok((index, text.to_owned())),
                None => Err(unknown(key, text, names.iter().copied())),
            }
        })
    }

    /// Reads `true` or `false`.
    pub fn flag(&mut self, key: &'static str) -> Result<bool, SpecError> {
        Ok(self.choice(key, &["false", "true"])? == 1)
    }

    /// Whether the spec itself has a value for `key`.
    pub fn is_given(&self, key: &str) -> bool {
        self.spec.get(key).is_some()
    }

    /// Which of these rival keys the spec gives; the first if it gives none.
    pub fn one_of(&self, keys: &[&'static str]) -> Result<&'static str, SpecError> {
        let mut given = keys.iter().filter(|key| self.is_given(key));
        match (given.next(), given.next()) {
            (Some(one), Some(other)) => {
                Err(self.error(&format!("give `{one}` or `{other}`, not both")))
            }
            (one, _) => Ok(one.unwrap_or(&keys[0])),
        }
    }

    /// The name and the options read so far, sorted by key. It is itself a spec, of the same thing.
    pub fn identity(&self) -> String {
        let options = self.read.clone().into_iter();
        Spec::from_parts(self.manual.name, options.collect()).to_string()
    }
}

fn whole(key: &str, text: &str, low: f64, high: f64) -> Result<f64, String> {
    match number(text) {
        // `1.000` is one to some readers and a thousand to others.
        Some(_) if text.ends_with(".000") => Err(format!(
            "`{key}={text}` is ambiguous; write the number without a point"
        )),
        Some(value) if value.fract() == 0.0 && (low..=high).contains(&value) => Ok(value),
        _ => Err(format!(
            "`{key}` must be a whole number from {low} to {high}"
        )),
    }
}

fn number(text: &str) -> Option<f64> {
    // Adding zero turns -0 into 0.
    text.replace('_', "")
        .parse::<f64>()
        .ok()
        .map(|value| value + 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    const MANUAL: Manual = Manual::new(
        "bot",
        "",
        &[
            OptionManual::new("steps", "10", ""),
            OptionManual::new("ms", "", ""),
            OptionManual::new("c", "1.0", ""),
            OptionManual::new("safe", "true", ""),
            OptionManual::later("bias", "0.5", ""),
            OptionManual::later("w-NAME", "", ""),
        ],
    );

    fn identity(text: &str) -> Result<String, SpecError> {
        let spec = Spec::parse(text)?;
        let mut options = Options::new(&spec, MANUAL)?;
        options.integer(options.one_of(&["steps", "ms"])?, 1..=5000)?;
        options.real("c", 0.0..=10.0)?;
        options.flag("safe")?;
        options.real("bias", 0.0..=1.0)?;
        options.family("w-", &[("near", 3), ("far", -1)], -9..=9)?;
        Ok(options.identity())
    }

    #[test]
    fn an_identity_sorts_normalises_and_fills_in() {
        assert_eq!(identity("bot").unwrap(), "bot:c=1,safe=true,steps=10");
        assert_eq!(identity("bot:steps=1e1,c=01.00"), identity("bot"));
        assert_eq!(
            identity("bot:ms=1_000,c=-0").unwrap(),
            "bot:c=0,ms=1000,safe=true"
        );
    }

    #[test]
    fn a_later_option_joins_the_identity_only_when_it_is_changed() {
        assert_eq!(identity("bot:bias=.50"), identity("bot"));
        assert_eq!(
            identity("bot:bias=1").unwrap(),
            "bot:bias=1,c=1,safe=true,steps=10"
        );
    }

    #[test]
    fn so_does_a_member_of_a_family() {
        assert_eq!(
            identity("bot:w-near=3.0,w-far=-2e0").unwrap(),
            "bot:c=1,safe=true,steps=10,w-far=-2"
        );
    }

    #[test]
    fn bad_options_are_named() {
        for (text, reason) in [
            ("bot:stesp=1", "did you mean `steps`?"),
            ("bot:steps=0", "from 1 to 5000"),
            ("bot:steps=1.5", "whole number"),
            ("bot:steps=1.000", "ambiguous"),
            ("bot:w-neer=1", "did you mean `w-near`?"),
            ("bot:w-far=10", "from -9 to 9"),
            ("bot:c=nan", "from 0 to 10"),
            ("bot:safe=ture", "did you mean `true`?"),
            ("bot:ms=1,steps=1", "not both"),
        ] {
            let message = identity(text).unwrap_err().to_string();
            assert!(message.contains(reason), "{text}: {message}");
        }
    }
}
