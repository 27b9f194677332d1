//! TOML values that know their line, read as loosely as people type them.

use std::fmt::Display;
use std::ops::RangeInclusive;

use pardal_core::{SpecError, unknown};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// A game file's text and path.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) text: &'a str,
    pub(super) path: &'a str,
}

impl<'a> Source<'a> {
    pub(super) fn document(self) -> Result<Spanned<DeValue<'a>>, SpecError> {
        let table = DeTable::parse(self.text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let line = self.text.lines().nth(self.line(offset) - 1);
            let hint = match line.unwrap_or_default() {
                line if line.contains(['“', '”', '‘', '’']) => {
                    " (TOML takes straight quotes only)"
                }
                line if line.contains('\u{a0}') => " (the line has a no-break space)",
                _ => "",
            };
            let reason = format!("this is not TOML: {}{hint}", error.message());
            self.error(offset, reason)
        })?;
        Ok(Spanned::new(0..0, DeValue::Table(table.into_inner())))
    }

    fn line(self, offset: usize) -> usize {
        let before = self.text.bytes().take(offset);
        1 + before.filter(|&byte| byte == b'\n').count()
    }

    fn error(self, offset: usize, reason: impl Display) -> SpecError {
        SpecError::new(format!(
            "{}, line {}: {reason}",
            self.path,
            self.line(offset)
        ))
    }
}

/// A value, with the key that it stands under.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    pub(super) source: Source<'a>,
    pub(super) key: &'a str,
    pub(super) value: &'a Spanned<DeValue<'a>>,
}

/// A table's values under the keys that it may have.
pub(super) struct Table<'a> {
    whole: Value<'a>,
    found: Vec<(&'static str, Value<'a>)>,
}

impl<'a> Table<'a> {
    pub(super) fn get(&self, key: &str) -> Option<Value<'a>> {
        let found = self.found.iter().find(|&&(name, _)| name == key);
        found.map(|&(_, value)| value)
    }

    pub(super) fn needed(&self, key: &str) -> Result<Value<'a>, SpecError> {
        self.get(key).ok_or_else(|| match self.whole.key {
            "" => self.whole.error(format!("the file needs the key `{key}`")),
            table => self
                .whole
                .error(format!("`[{table}]` needs the key `{key}`")),
        })
    }

    /// Reads the value of `key` if there is one.
    pub(super) fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(Value<'a>) -> Result<T, SpecError>,
    ) -> Result<Option<T>, SpecError> {
        self.get(key).map(read).transpose()
    }

    /// The value of `key`, or else the table: the place to blame.
    pub(super) fn place_of(&self, key: &str) -> Value<'a> {
        self.get(key).unwrap_or(self.whole)
    }
}

impl<'a> Value<'a> {
    pub(super) fn line(self) -> usize {
        self.source.line(self.value.span().start)
    }

    pub(super) fn error(self, reason: impl Display) -> SpecError {
        self.source.error(self.value.span().start, reason)
    }

    pub(super) fn must_be(self, what: impl Display) -> SpecError {
        self.error(format!("`{}` must be {what}", self.key.escape_debug()))
    }

    /// A table's values, in the order of the file.
    pub(super) fn entries(self) -> Result<Vec<Value<'a>>, SpecError> {
        let table = self.value.get_ref().as_table();
        let entries = table.ok_or_else(|| self.must_be("a table"))?.iter();
        let mut entries = Vec::from_iter(entries.map(|(key, value)| Value {
            key: key.get_ref(),
            value,
            ..self
        }));
        entries.sort_by_key(|entry| entry.value.span().start);
        Ok(entries)
    }

    /// Its key if that is one of these, in any letter case and with `_` for `-`.
    pub(super) fn key_among(self, keys: &[&'static str]) -> Option<&'static str> {
        let typed = self.key.to_lowercase().replace('_', "-");
        keys.iter().copied().find(|&key| key == typed)
    }

    /// A table with no keys but these.
    pub(super) fn table(self, keys: &[&'static str]) -> Result<Table<'a>, SpecError> {
        let mut table = Table {
            whole: self,
            found: Vec::new(),
        };
        for entry in self.entries()? {
            let Some(key) = entry.key_among(keys) else {
                return Err(entry.error(unknown("key", entry.key, keys.iter().copied())));
            };
            if table.get(key).is_some() {
                return Err(entry.error(format!("`{key}` is given twice")));
            }
            table.found.push((key, entry));
        }
        Ok(table)
    }

    pub(super) fn items(self) -> Option<Vec<Value<'a>>> {
        let items = self.value.get_ref().as_array()?.iter();
        Some(items.map(|value| Value { value, ..self }).collect())
    }

    /// Text on one line, with single spaces.
    pub(super) fn text(self) -> Result<String, SpecError> {
        let text = self.value.get_ref().as_str();
        let text = text.ok_or_else(|| self.must_be("text in quotes"))?;
        let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
        Ok(Vec::from_iter(words.filter(|word| !word.is_empty())).join(" "))
    }

    /// The words of a text, a number or a list of those, in lower case.
    pub(super) fn words(self) -> Result<Vec<String>, SpecError> {
        let texts = self.items().unwrap_or_else(|| vec![self]).into_iter();
        let text = |item: Self| {
            item.number()
                .map_or_else(|| item.text(), |it| Ok(it.to_string()))
        };
        let text = texts.map(text).collect::<Result<Vec<_>, _>>()?;
        let text = text.join(" ").to_lowercase();
        let words = text.split([' ', ',', ';']).filter(|word| !word.is_empty());
        Ok(words.map(str::to_owned).collect())
    }

    pub(super) fn choice(self, names: &[&'static str]) -> Result<&'static str, SpecError> {
        let text = self.text()?;
        let found = names.iter().find(|name| name.eq_ignore_ascii_case(&text));
        let kind = format!("value of `{}`,", self.key);
        (found.copied()).ok_or_else(|| self.error(unknown(&kind, &text, names.iter().copied())))
    }

    pub(super) fn flag(self) -> Result<bool, SpecError> {
        let flag = self.value.get_ref().as_bool();
        flag.ok_or_else(|| self.must_be("true or false, without quotes"))
    }

    pub(super) fn number(self) -> Option<f64> {
        match self.value.get_ref() {
            DeValue::Integer(whole) => {
                let whole = i64::from_str_radix(whole.as_str(), whole.radix());
                whole.ok().map(|whole| whole as f64)
            }
            DeValue::Float(real) => real.as_str().parse().ok(),
            _ => None,
        }
    }

    pub(super) fn whole(self, range: RangeInclusive<u32>) -> Result<u32, SpecError> {
        let (low, high) = (f64::from(*range.start()), f64::from(*range.end()));
        let is_valid = |number: &f64| number.fract() == 0.0 && (low..=high).contains(number);
        let whole = self.number().filter(is_valid).map(|number| number as u32);
        let hint = self.text().map_or("", |_| ", without quotes");
        whole.ok_or_else(|| self.must_be(format!("a whole number from {low} to {high}{hint}")))
    }
}
