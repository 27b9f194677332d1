//! TOML values that know their line, so that every complaint can show it.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pardal_core::unknown;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::size;
use crate::error::{Error, Place, Result};

/// The text that values come from.
pub(super) struct Source<'a> {
    text: &'a str,
    /// The file's name; a flag has none.
    name: Option<Arc<str>>,
    line_starts: Vec<usize>,
    base: &'a Path,
}

impl<'a> Source<'a> {
    /// Relative paths in `text` start at `base`.
    pub(super) fn new(text: &'a str, name: Option<&str>, base: &'a Path) -> Source<'a> {
        let later_lines = text.match_indices('\n').map(|(end, _)| end + 1);
        Source {
            text,
            name: name.map(Arc::from),
            line_starts: std::iter::once(0).chain(later_lines).collect(),
            base,
        }
    }

    pub(super) fn check_size(&self) -> Result<()> {
        size::check(self.text).map_err(|(offset, reason)| self.place(offset).error(reason))
    }

    pub(super) fn document(&self) -> Result<Spanned<DeValue<'a>>> {
        let table = DeTable::parse(self.text).map_err(|error| self.syntax(&error))?;
        Ok(Spanned::new(
            table.span(),
            DeValue::Table(table.into_inner()),
        ))
    }

    pub(super) fn value(&self) -> Result<Spanned<DeValue<'a>>> {
        DeValue::parse(self.text).map_err(|error| self.syntax(&error))
    }

    pub(super) fn node<'n>(&'n self, key: &'n str, value: &'n Spanned<DeValue<'n>>) -> Node<'n> {
        Node {
            source: self,
            key,
            value,
        }
    }

    fn syntax(&self, error: &toml::de::Error) -> Error {
        let offset = error.span().map_or(0, |span| span.start);
        let place = self.place(offset);
        let line = self.line(offset).1;
        let hint = if line.contains(['“', '”', '‘', '’']) {
            " (TOML takes straight quotes only)"
        } else if line.contains('\u{a0}') {
            " (the line has a no-break space)"
        } else {
            ""
        };
        place.error(format!("this is not TOML: {}{hint}", error.message()))
    }

    fn place(&self, offset: usize) -> Place {
        let (number, text) = self.line(offset);
        let place = |name| Place::new(name, number, text);
        self.name.as_ref().map(place).unwrap_or_default()
    }

    /// The number and text of the line that holds this byte.
    fn line(&self, offset: usize) -> (usize, &'a str) {
        let number = self.line_starts.partition_point(|&start| start <= offset);
        let end = self
            .line_starts
            .get(number)
            .copied()
            .unwrap_or(self.text.len());
        (number, &self.text[self.line_starts[number - 1]..end])
    }
}

/// A value, with the key that it stands under.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    source: &'a Source<'a>,
    pub(super) key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Node<'a> {
    pub(super) fn place(self) -> Place {
        self.source.place(self.value.span().start)
    }

    pub(super) fn error(self, reason: impl Display) -> Error {
        self.place().error(reason)
    }

    pub(super) fn must_be(self, what: impl Display) -> Error {
        self.error(format!("`{}` must be {what}", self.key))
    }

    pub(super) fn base(self) -> &'a Path {
        self.source.base
    }

    pub(super) fn is_table(self) -> bool {
        self.value.get_ref().is_table()
    }

    pub(super) fn is_array(self) -> bool {
        self.value.get_ref().is_array()
    }

    pub(super) fn text(self) -> Result<&'a str> {
        let text = self.value.get_ref().as_str();
        text.ok_or_else(|| self.must_be("text in quotes"))
    }

    /// Text, a number or a truth value, as text.
    pub(super) fn scalar(self) -> Result<String> {
        match self.value.get_ref() {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Integer(_) | DeValue::Float(_) | DeValue::Boolean(_) => {
                Ok(self.source.text[self.value.span()].to_owned())
            }
            _ => Err(self.must_be("a number or text in quotes")),
        }
    }

    pub(super) fn path(self) -> Result<PathBuf> {
        Ok(self.base().join(self.text()?))
    }

    pub(super) fn flag(self) -> Result<bool> {
        let flag = self.value.get_ref().as_bool();
        flag.ok_or_else(|| self.must_be("true or false, without quotes"))
    }

    /// A whole number that is not negative. Text is accepted because TOML's own stop at 2⁶³.
    pub(super) fn whole(self) -> Option<u64> {
        match self.value.get_ref() {
            DeValue::Integer(number) => u64::from_str_radix(number.as_str(), number.radix()).ok(),
            DeValue::String(text) => text.trim().parse().ok(),
            _ => None,
        }
    }

    pub(super) fn real(self) -> Option<f64> {
        match self.value.get_ref() {
            DeValue::Float(number) => number.as_str().parse().ok(),
            _ => self.whole().map(|number| number as f64),
        }
    }

    /// The items of a list; any other value is a list of one.
    pub(super) fn items(self) -> Vec<Node<'a>> {
        match self.value.get_ref().as_array() {
            Some(items) => items.iter().map(|value| Node { value, ..self }).collect(),
            None => vec![self],
        }
    }

    /// The values of a table, in the order typed.
    pub(super) fn entries(self) -> Result<Vec<Node<'a>>> {
        let table = self.value.get_ref().as_table();
        let table = table.ok_or_else(|| self.must_be("a table"))?.iter();
        let mut entries: Vec<_> = table
            .map(|(key, value)| self.source.node(key.get_ref(), value))
            .collect();
        entries.sort_by_key(|entry| entry.value.span().start);
        Ok(entries)
    }

    pub(super) fn get(self, key: &'a str) -> Option<Node<'a>> {
        Some(self.source.node(key, self.value.get_ref().get(key)?))
    }

    /// Reads the value under `key`, if there is one.
    pub(super) fn read<T>(
        self,
        key: &'a str,
        read: impl FnOnce(Node<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// Refuses any key of a table that is in none of these lists.
    pub(super) fn allow(self, lists: &[&[&str]]) -> Result<()> {
        let keys = lists.concat();
        let entries = self.entries()?;
        match entries.iter().find(|entry| !keys.contains(&entry.key)) {
            Some(stray) => Err(stray.error(unknown("key", stray.key, keys))),
            None => Ok(()),
        }
    }
}
