//! The table, proofs and charts of pentomino's first moves.

mod charts;

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use charts::{by_piece_chart, every_move_chart};
use pardal_core::{Error, Side};
use pardal_files::Delivery;
use pardal_solve::FirstMoves;
use parking_lot::Mutex;

const STEM: &str = "pentomino-openings";

/// The search waits while the files are written, so that is not done for every opening.
const PAUSE: Duration = Duration::from_secs(60);

/// Keeps a folder up to date with what is proven about the first moves. It refuses to replace the
/// results of another board, or a user's file. Its methods warn of edited files that they set aside.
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

    /// Writes the files of an unfinished table, unless that was done a moment ago or the folder has
    /// more first moves decided already.
    pub fn update(&self, openings: &FirstMoves) -> Result<Option<String>, Error> {
        let mut written = self.written.lock();
        let decided = openings.rows().iter().filter(|row| row.winner().is_some());
        let decided = decided.count();
        if decided == openings.rows().len() || written.is_some_and(|then| then.elapsed() < PAUSE) {
            return Ok(None);
        }
        let delivery = self.delivery(openings);
        let remark = match self.decided_in_folder(openings) > Some(decided) {
            true => delivery.check().map(|()| None),
            false => delivery.deliver(),
        };
        *written = Some(Instant::now());
        remark
    }

    /// Writes the files now.
    pub fn write(&self, openings: &FirstMoves) -> Result<Option<String>, Error> {
        self.delivery(openings).deliver()
    }

    fn delivery(&self, openings: &FirstMoves) -> Delivery<'a> {
        let owner = format!("first-moves-{}", openings.game().grid());
        let is_same_board = self.decided_in_folder(openings).is_some();
        let mut delivery = Delivery::new(self.folder, owner).inheriting(is_same_board);
        delivery.write(format!("{STEM}.csv"), openings.to_csv());
        delivery.write("pentomino-proofs.csv", openings.proofs_to_csv());
        let charts = [
            ("", every_move_chart(openings)),
            ("-by-piece", by_piece_chart(openings)),
        ];
        for (suffix, chart) in charts {
            let figure = chart.figure();
            delivery.write(format!("{STEM}{suffix}.svg"), figure.svg());
            delivery.write(format!("{STEM}{suffix}.png"), figure.png());
        }
        delivery
    }

    /// How many first moves the folder's table has decided, if it is that of the same board: one
    /// with the same moves and numbers of replies.
    fn decided_in_folder(&self, openings: &FirstMoves) -> Option<usize> {
        let found = fs::read_to_string(self.folder.join(format!("{STEM}.csv"))).ok()?;
        let moves = |table: &str| -> Vec<String> {
            let start = |line: &str| Vec::from_iter(line.split(',').take(2)).join(",");
            table.lines().map(start).collect()
        };
        let winners = found.lines().filter_map(|line| line.split(',').nth(2));
        let decided = winners.filter(|&winner| Side::BOTH.map(Side::name).contains(&winner));
        (moves(&found) == moves(&openings.to_csv())).then(|| decided.count())
    }
}
