//! A CSV file to which rows are added as they are proven.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use crate::Result;

pub struct Table(File);

impl Table {
    /// Opens or starts the file, and gives what `read` makes of each row's fields.
    pub fn open<T>(
        path: &Path,
        header: &str,
        read: impl Fn(&[&str]) -> Option<T>,
    ) -> Result<(Table, Vec<T>)> {
        let fault =
            |cause: &dyn std::fmt::Display| format!("cannot use {}: {cause}", path.display());
        let mut options = File::options();
        let opened = options.read(true).append(true).create(true).open(path);
        let (mut file, mut text) = (opened.map_err(|error| fault(&error))?, String::new());
        file.try_lock().map_err(|error| fault(&error))?;
        file.read_to_string(&mut text)
            .map_err(|error| fault(&error))?;
        if text.is_empty() {
            file.write_all(format!("{header}\n").as_bytes())?;
        } else if text.lines().next() != Some(header) || !text.ends_with('\n') {
            let cause = format!("it must start with `{header}`, and end with a whole line");
            return Err(fault(&cause).into());
        }
        let rows = text.lines().zip(1..).skip(1).map(|(line, number)| {
            let row = read(&Vec::from_iter(line.split(',')));
            row.ok_or_else(|| fault(&format!("line {number} is damaged")).into())
        });
        Ok((Table(file), rows.collect::<Result<_>>()?))
    }

    /// Adds the rows in one write, so that a kill leaves all of them or none.
    pub fn add(&mut self, rows: impl IntoIterator<Item = String>) -> Result<()> {
        let text = String::from_iter(rows.into_iter().map(|row| row + "\n"));
        Ok(self.0.write_all(text.as_bytes())?)
    }
}
