//! The table, proofs and charts of pentomino's first moves.

mod charts;

use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use pardal_solve::FirstMoves;

use crate::Error;
use crate::output::replace;
pub use charts::{by_piece_chart, every_move_chart};

const STEM: &str = "pentomino-openings";

/// The search waits while the files are written, so that is not done for every opening.
const PAUSE: Duration = Duration::from_secs(60);

/// Keeps a folder up to date with what is proven about the first moves.
#[derive(Debug)]
pub struct Export<'a> {
    folder: &'a Path,
    written: Mutex<Option<Instant>>,
}

impl<'a> Export<'a> {
    /// An export into `folder`, which is made when the first file is written.
    pub fn new(folder: &'a Path) -> Export<'a> {
        Export {
            folder,
            written: Mutex::new(None),
        }
    }

    /// Writes the files of an unfinished table, unless that was done a moment ago.
    pub fn update(&self, openings: &FirstMoves) -> Result<(), Error> {
        let mut written = self.written.lock().expect("writing does not panic");
        let is_unfinished = openings.rows().iter().any(|row| row.winner().is_none());
        if is_unfinished && written.is_none_or(|then| then.elapsed() >= PAUSE) {
            self.write(openings)?;
            *written = Some(Instant::now());
        }
        Ok(())
    }

    /// Writes the files now.
    pub fn write(&self, openings: &FirstMoves) -> Result<(), Error> {
        let path = |name: &str| self.folder.join(name);
        replace(&path("pentomino-proofs.csv"), openings.proofs_to_csv())?;
        replace(&path(&format!("{STEM}.csv")), openings.to_csv())?;
        let charts = [
            ("", every_move_chart(openings)),
            ("-by-piece", by_piece_chart(openings)),
        ];
        for (suffix, chart) in charts {
            let figure = chart.figure();
            replace(&path(&format!("{STEM}{suffix}.svg")), figure.svg())?;
            replace(&path(&format!("{STEM}{suffix}.png")), figure.png())?;
        }
        Ok(())
    }
}
