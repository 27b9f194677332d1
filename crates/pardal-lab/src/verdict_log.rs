//! `verdicts.csv`: the verdict on each graded move of a run.

use pardal_core::{Error, GameHandle, Setup, Side};
use pardal_files::{Delivery, shell_word};
use pardal_report::accuracy::{Analysis, Played, Verdict};
use pardal_tournament::Folder;

const FILE: &str = "verdicts.csv";
const COLUMNS: [&str; 11] = [
    "row", "game", "round", "ply", "side", "agent", "move", "before", "after", "decision",
    "blunder",
];
/// The file is put together in memory.
const MAX_MOVES: u64 = 10_000_000;
const IN_MEMORY: &str = "writing to memory cannot fail";

pub(crate) struct VerdictLog<'a> {
    folder: &'a Folder,
    csv: csv::Writer<Vec<u8>>,
}

impl<'a> VerdictLog<'a> {
    /// Fails now if the file could not be saved.
    pub fn new(folder: &'a Folder) -> Result<VerdictLog<'a>, Error> {
        let mut delivery = delivery(folder);
        delivery.announce(FILE);
        delivery.check()?;
        let (mut log, mut moves) = (folder.log()?, 0);
        while let Some(row) = log.next_row()? {
            moves += u64::from(row.plies.saturating_sub(row.opening_plies));
            if moves > MAX_MOVES {
                return Err(Error::input(format!(
                    "{FILE} takes a run of at most {MAX_MOVES} moves, and this one passes that in row {}",
                    row.number
                )));
            }
        }
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record(COLUMNS).expect(IN_MEMORY);
        Ok(VerdictLog { folder, csv })
    }

    pub fn add(&mut self, played: &Played, verdicts: &[Verdict]) {
        let experiment = self.folder.experiment();
        let moves: Vec<&str> = Setup::split(&played.moves).1.split_whitespace().collect();
        for verdict in verdicts {
            let agent = &experiment.agents()[played.agents[verdict.side.index()]];
            let record = (
                (
                    played.row,
                    &experiment.games()[played.game].label,
                    played.round,
                ),
                (verdict.ply, verdict.side.name(), &agent.label),
                moves[verdict.ply as usize - 1],
                [verdict.before, verdict.after].map(|value| Side::winner_name(value.winner)),
                [verdict.is_decision, verdict.is_blunder()],
            );
            self.csv.serialize(record).expect(IN_MEMORY);
        }
    }

    /// Gives a warning if an edited file was set aside.
    pub fn save(self) -> Result<Option<String>, Error> {
        let mut delivery = delivery(self.folder);
        delivery.write(FILE, self.csv.into_inner().expect(IN_MEMORY));
        delivery.deliver()
    }
}

/// Removes the file once the analysis that wrote it no longer fits the log, to whose rows it refers.
/// One that is about to be renewed goes in silence.
pub(crate) fn remove_if_stale(
    folder: &Folder,
    games: &[GameHandle],
    is_renewed: bool,
) -> Result<Option<String>, Error> {
    if !folder.path().join(FILE).exists() || Analysis::read(folder, games)?.is_some() {
        return Ok(None);
    }
    let mut delivery = delivery(folder);
    delivery.remove(FILE.to_owned());
    let removed = || {
        let run = shell_word(folder.path());
        format!(
            "{FILE} was of earlier games, and is removed. To renew it: pardal analyse {run} --log-moves"
        )
    };
    let set_aside = delivery.deliver()?;
    let is_missed = !is_renewed && !folder.path().join(FILE).exists();
    Ok(set_aside.or_else(|| is_missed.then(removed)))
}

fn delivery(folder: &Folder) -> Delivery<'_> {
    Delivery::new(folder.path(), "verdicts")
}
