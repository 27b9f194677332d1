//! The values of an experiment or a game, each with the place where it was typed.

use std::any::Any;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

use pardal_core::words::excerpt;
use pardal_core::{Error, Result, unknown};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::Place;

/// A value under its key. A file, Rust and Python all give these, so that one reader checks them.
#[derive(Clone, Debug)]
pub struct Node {
    /// As it was typed. An item has that of its list.
    pub key: String,
    /// What it is.
    pub value: Value,
    /// Where it stands.
    pub place: Place,
}

/// What a [`Node`] is.
#[derive(Clone, Debug)]
pub enum Value {
    /// Text.
    Text(String),
    /// A number in decimals, as it was typed.
    Number(String),
    /// True or false.
    Flag(bool),
    /// A list.
    List(Vec<Node>),
    /// A table, in the order typed.
    Table(Vec<Node>),
    /// Something that only code can give.
    Held(Arc<dyn Any + Send + Sync>),
}

impl Node {
    /// A value from code.
    pub fn new(key: &str, value: Value) -> Node {
        Node {
            key: key.to_owned(),
            value,
            place: Place::default(),
        }
    }

    /// Reads the TOML file with this name and text.
    pub fn parse(name: impl Display, text: &str) -> Result<Node> {
        let start = Place::start(name, text);
        let table = DeTable::parse(text).map_err(|error| not_toml(&error, &start))?;
        Ok(Node::of(
            "",
            Spanned::new(0..0, DeValue::Table(table.into_inner())),
            &start,
        ))
    }

    /// Reads one TOML value, such as `{ name = "Mine" }`.
    pub fn parse_value(key: &str, text: &str) -> Result<Node> {
        let start = Place::start(format_args!("`{}`", excerpt(text)), text);
        let value = DeValue::parse(text).map_err(|error| not_toml(&error, &start))?;
        Ok(Node::of(key, value, &start))
    }

    fn of(key: &str, value: Spanned<DeValue<'_>>, file: &Place) -> Node {
        let place = file.at(value.span().start);
        let value = match value.into_inner() {
            DeValue::String(text) => Value::Text(text.into_owned()),
            DeValue::Integer(number) => {
                let decimal = i128::from_str_radix(number.as_str(), number.radix());
                Value::Number(decimal.map_or(number.to_string(), |own| own.to_string()))
            }
            DeValue::Float(number) => Value::Number(number.as_str().to_owned()),
            DeValue::Boolean(flag) => Value::Flag(flag),
            DeValue::Datetime(time) => Value::Held(Arc::new(time)),
            DeValue::Array(items) => Value::List(
                items
                    .into_iter()
                    .map(|item| Node::of(key, item, file))
                    .collect(),
            ),
            DeValue::Table(table) => {
                let mut entries = Vec::from_iter(table);
                entries.sort_by_key(|(key, _)| key.span().start);
                Value::Table(
                    entries
                        .into_iter()
                        .map(|(key, value)| Node::of(key.get_ref(), value, file))
                        .collect(),
                )
            }
        };
        Node {
            key: key.to_owned(),
            value,
            place,
        }
    }

    /// A complaint about it.
    pub fn error(&self, reason: impl Display) -> Error {
        self.place.error(reason)
    }

    /// The complaint that it is not `what` it must be.
    pub fn must_be(&self, what: impl Display) -> Error {
        self.error(format!("`{}` must be {what}", excerpt(&self.key)))
    }

    /// Whether it has this key, in any letter case and with `_` for `-`.
    pub fn is(&self, key: &str) -> bool {
        let plain = |byte: u8| {
            if byte == b'_' {
                b'-'
            } else {
                byte.to_ascii_lowercase()
            }
        };
        self.key.bytes().map(plain).eq(key.bytes())
    }

    /// A table's values.
    pub fn entries(&self) -> Result<&[Node]> {
        match &self.value {
            Value::Table(entries) => Ok(entries),
            _ => Err(self.must_be("a table")),
        }
    }

    /// Refuses anything but a table with no other keys than these, and none twice.
    pub fn allow(&self, keys: &[&str]) -> Result<&Node> {
        let entries = self.entries()?;
        for (index, entry) in entries.iter().enumerate() {
            let Some(key) = keys.iter().find(|key| entry.is(key)) else {
                return Err(entry.error(unknown("key", &entry.key, keys.iter().copied())));
            };
            if entries[..index].iter().any(|earlier| earlier.is(key)) {
                return Err(entry.error(format!("`{key}` is given twice")));
            }
        }
        Ok(self)
    }

    /// The value under `key`, if this is a table that has one.
    pub fn get(&self, key: &str) -> Option<&Node> {
        match &self.value {
            Value::Table(entries) => entries.iter().find(|entry| entry.is(key)),
            _ => None,
        }
    }

    /// The same, which must be there.
    pub fn needed(&self, key: &str) -> Result<&Node> {
        self.get(key).ok_or_else(|| match &self.key[..] {
            "" => self.error(format!("the file needs the key `{key}`")),
            table => self.error(format!("`[{table}]` needs the key `{key}`")),
        })
    }

    /// Reads the value under `key`, if there is one.
    pub fn read<'a, T>(
        &'a self,
        key: &str,
        read: impl FnOnce(&'a Node) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// Sets the value under `key`, if this is a table.
    pub fn set(&mut self, key: &str, value: Value) {
        if let Value::Table(entries) = &mut self.value {
            entries.retain(|entry| !entry.is(key));
            entries.push(Node::new(key, value));
        }
    }

    /// The items, if this is a list.
    pub fn list(&self) -> Option<&[Node]> {
        match &self.value {
            Value::List(items) => Some(items),
            _ => None,
        }
    }

    /// The items of a list; any other value is a list of one.
    pub fn items(&self) -> &[Node] {
        self.list().unwrap_or(std::slice::from_ref(self))
    }

    /// What code gave, if that is a `T`.
    pub fn held<T: Any>(&self) -> Option<&T> {
        match &self.value {
            Value::Held(held) => held.downcast_ref(),
            _ => None,
        }
    }

    /// Text.
    pub fn text(&self) -> Result<&str> {
        match &self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.must_be("text in quotes")),
        }
    }

    /// Text, a number or a truth value, as text.
    pub fn scalar(&self) -> Result<&str> {
        match &self.value {
            Value::Text(text) | Value::Number(text) => Ok(text),
            Value::Flag(flag) => Ok(if *flag { "true" } else { "false" }),
            _ => Err(self.must_be("a number or text in quotes")),
        }
    }

    /// The one of `names` that it is, in any letter case.
    pub fn choice(&self, names: &[&'static str]) -> Result<&'static str> {
        let (text, kind) = (self.text()?.trim(), format!("value of `{}`,", self.key));
        let found = names.iter().find(|name| name.eq_ignore_ascii_case(text));
        (found.copied()).ok_or_else(|| self.error(unknown(&kind, text, names.iter().copied())))
    }

    /// True or false.
    pub fn flag(&self) -> Result<bool> {
        match self.value {
            Value::Flag(flag) => Ok(flag),
            _ => Err(self.must_be("true or false, without quotes")),
        }
    }

    /// A number, which may stand in quotes.
    pub fn real(&self) -> Option<f64> {
        self.scalar().ok()?.trim().parse().ok()
    }

    /// A whole number. It may stand in quotes, since TOML's own stop at 2⁶³.
    pub fn whole(&self, range: RangeInclusive<u64>) -> Result<u64> {
        let exact = self.scalar().ok().and_then(|text| text.trim().parse().ok());
        let is_whole = |real: &f64| *real == f64::from(*real as u32);
        let whole = exact.or(self.real().filter(is_whole).map(|real| real as u64));
        let (low, high) = (range.start(), range.end());
        (whole.filter(|whole| range.contains(whole)))
            .ok_or_else(|| self.must_be(format!("a whole number from {low} to {high}")))
    }
}

fn not_toml(error: &toml::de::Error, file: &Place) -> Error {
    let place = file.at(error.span().map_or(0, |span| span.start));
    let hint = match place.line() {
        (_, line) if line.contains(['“', '”', '‘', '’']) => {
            " (TOML takes straight quotes only)"
        }
        (_, line) if line.contains('\u{a0}') => " (the line has a no-break space)",
        _ => "",
    };
    place.error(format!("this is not TOML: {}{hint}", error.message()))
}
