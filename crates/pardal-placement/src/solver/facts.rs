//! What is proven of early positions: the results that ship, and those of a checkpoint.
//!
//! ```text
//! pardal placement checkpoint 1 placement-0123456789abcdef:copies=1,…
//! 5f0c…e1 first>=1 I2:a1a2 I2:c3d3
//! ```
//!
//! A line has the position's key, what `first` is sure to get or not to pass (1 for a win, 0 for a draw and
//! -1 for a loss), and for the reader the moves to it from the position that was asked for.

use std::collections::HashMap;
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use pardal_core::{Error, Result};

const FORMAT: &str = "pardal placement checkpoint 1";
const MAX_BYTES: u64 = 1 << 28;

const SHIPPED: [&str; 2] = [
    include_str!("../../data/pentomino-misere.txt"),
    include_str!("../../data/corners-mini.txt"),
];

/// The least and the most that `first` gets.
pub(super) type Bounds = [i32; 2];

#[derive(Default)]
pub(super) struct Facts {
    known: HashMap<u128, Bounds>,
    checkpoint: Option<(PathBuf, File)>,
}

impl Facts {
    pub fn shipped(identity: &str) -> Facts {
        let mut facts = Facts::default();
        for lines in SHIPPED.iter().filter_map(|text| body(text, identity)) {
            facts.read(lines).expect("the shipped results are valid");
        }
        facts
    }

    /// Opens or makes the checkpoint, and locks it against other processes.
    pub fn keep_in(&mut self, path: &Path, identity: &str) -> Result<()> {
        let unwritable = |error| Error::writing(path, error);
        let (mut file, mut text) = (
            File::options()
                .read(true)
                .append(true)
                .create(true)
                .open(path)
                .map_err(unwritable)?,
            String::new(),
        );
        if matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
            return Err(Error::input(format!(
                "{} is in use by another process",
                path.display()
            )));
        }
        (&file)
            .take(MAX_BYTES)
            .read_to_string(&mut text)
            .map_err(|error| Error::reading(path, error))?;
        if text.is_empty() {
            writeln!(file, "{FORMAT} {identity}").map_err(unwritable)?;
        } else {
            let lines = body(&text, identity).ok_or_else(|| {
                Error::reading(path, "it is no checkpoint of this game; name another file")
            })?;
            // A solve that was killed may have left half a line, which is closed as a comment.
            let whole = lines.rfind('\n').map_or("", |end| &lines[..end]);
            self.read(whole)
                .map_err(|line| Error::reading(path, format!("line {} is damaged", line + 1)))?;
            if !text.ends_with('\n') {
                writeln!(file, "#").map_err(unwritable)?;
            }
        }
        self.checkpoint = Some((path.to_owned(), file));
        Ok(())
    }

    /// The error is the number of the first line that is no fact, or contradicts one.
    fn read(&mut self, lines: &str) -> Result<(), usize> {
        for (number, line) in lines
            .lines()
            .enumerate()
            .filter(|(_, line)| !line.trim().is_empty() && !line.ends_with('#'))
        {
            let mut words = line.split_whitespace();
            let key = words
                .next()
                .filter(|key| key.len() == 32)
                .and_then(|key| u128::from_str_radix(key, 16).ok());
            let claim = words.next().and_then(|claim| {
                [[0, 1], [1, 1], [-1, 0], [-1, -1]]
                    .into_iter()
                    .find(|&own| words_for(own) == claim)
            });
            let (key, claim) = key.zip(claim).ok_or(number)?;
            let [least, most] = self.learn(key, claim);
            if least > most {
                return Err(number);
            }
        }
        Ok(())
    }

    pub fn get(&self, key: u128) -> Bounds {
        self.known.get(&key).copied().unwrap_or([-1, 1])
    }

    pub fn is_empty(&self) -> bool {
        self.known.is_empty()
    }

    fn learn(&mut self, key: u128, [least, most]: Bounds) -> Bounds {
        let known = self.known.entry(key).or_insert([-1, 1]);
        *known = [known[0].max(least), known[1].min(most)];
        *known
    }

    /// Takes a claim that moves one bound, and writes it down.
    pub fn add(&mut self, key: u128, claim: Bounds, moves: &str) -> Result<()> {
        match (
            self.get(key) != self.learn(key, claim),
            &mut self.checkpoint,
        ) {
            (true, Some((path, file))) => {
                let line = format!("{key:032x} {} {moves}", words_for(claim));
                file.write_all(format!("{}\n", line.trim_end()).as_bytes())
                    .map_err(|error| Error::writing(path, error))
            }
            _ => Ok(()),
        }
    }
}

/// All from the end of the first line on, if that names this game.
fn body<'a>(text: &'a str, identity: &str) -> Option<&'a str> {
    let rest = text
        .trim_start_matches('\u{feff}')
        .strip_prefix(FORMAT)?
        .trim_start()
        .strip_prefix(identity)?;
    rest.starts_with(['\r', '\n']).then_some(rest)
}

fn words_for([least, most]: Bounds) -> String {
    match least {
        -1 => format!("first<={most}"),
        _ => format!("first>={least}"),
    }
}
