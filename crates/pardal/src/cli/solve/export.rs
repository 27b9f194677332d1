//! Keeps a folder up to date with what is proven about the first moves.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use pardal_solve::Openings;

use super::figures;
use crate::cli::{Failure, terminal};

const STEM: &str = "pentomino-openings";

/// The search waits while the files are written, so that is not done for every opening.
const PAUSE: Duration = Duration::from_secs(60);

pub(super) struct Export<'a> {
    folder: &'a Path,
    written: Mutex<Option<Instant>>,
}

impl<'a> Export<'a> {
    pub(super) fn new(folder: &'a Path) -> Result<Export<'a>, Failure> {
        fs::create_dir_all(folder).map_err(|error| cannot_write(folder, &error))?;
        Ok(Export {
            folder,
            written: Mutex::new(None),
        })
    }

    /// Writes the files of an unfinished table, unless that was done a moment ago.
    pub(super) fn update(&self, openings: &Openings) -> Result<(), Failure> {
        let mut written = self.written.lock().expect("writing does not panic");
        let is_unfinished = openings.rows().iter().any(|row| row.winner().is_none());
        if is_unfinished && written.is_none_or(|then| then.elapsed() >= PAUSE) {
            self.write(openings)?;
            *written = Some(Instant::now());
        }
        Ok(())
    }

    pub(super) fn finish(&self, openings: &Openings) -> Result<(), Failure> {
        self.write(openings)?;
        terminal::say(format_args!(
            "The table, proofs and charts are in {}.",
            self.folder.display()
        ));
        Ok(())
    }

    fn write(&self, openings: &Openings) -> Result<(), Failure> {
        self.replace("pentomino-proofs.csv", openings.proofs_to_csv().as_bytes())?;
        self.replace(&format!("{STEM}.csv"), openings.to_csv().as_bytes())?;
        let charts = [
            ("", figures::every_opening(openings)),
            ("-by-piece", figures::by_piece(openings)),
        ];
        for (suffix, chart) in charts {
            let figure = chart.figure();
            self.replace(&format!("{STEM}{suffix}.svg"), figure.svg().as_bytes())?;
            self.replace(&format!("{STEM}{suffix}.png"), &figure.png())?;
        }
        Ok(())
    }

    /// Whoever copies a file while the search goes on gets a whole one.
    fn replace(&self, name: &str, content: &[u8]) -> Result<(), Failure> {
        let path = self.folder.join(name);
        let written = pardal_tournament::replace_file(&path, |file| file.write_all(content));
        written.map_err(|error| cannot_write(&path, &error))
    }
}

fn cannot_write(path: &Path, error: &std::io::Error) -> Failure {
    Failure::other(format!("cannot write {}: {error}", path.display()))
}
