//! What the commands that play a folder's games share.

use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use pardal_core::GameHandle;
use pardal_tournament::{
    Evidence, Experiment, Finished, Flags, GameCounts, OpeningValue, Tournament, Watcher,
};

use super::interrupt::{self, Deferred};
use super::progress::Progress;
use super::{Failure, report, terminal};
use crate::Catalogue;

/// After so long with no game ending, progress is shown in moves as well.
const QUIET_SECONDS: u64 = 2;

/// The opening keys, for all games.
#[derive(Args)]
pub(super) struct OpeningArgs {
    /// Start each round from this many random plies
    #[arg(long, value_name = "N")]
    opening_plies: Option<u64>,

    /// Keep only openings of a solved value: any, drawn, or balanced between the sides
    #[arg(long, value_name = "VALUE")]
    opening_value: Option<OpeningValue>,

    /// Take openings in turn from a file with a position a line
    #[arg(long, value_name = "FILE")]
    opening_file: Option<PathBuf>,
}

impl OpeningArgs {
    pub(super) fn into_flags(self) -> Flags {
        let mut flags = Flags::default();
        flags.opening_plies = self.opening_plies;
        flags.opening_value = self.opening_value;
        flags.opening_file = self.opening_file;
        flags
    }
}

/// Shows progress and notices Ctrl-C for as long as it lives.
pub(super) struct Onlooker {
    progress: Progress,
    /// `None` until the games begin, in a command that has nothing to save before that.
    deferred: Option<Deferred>,
    /// How a sequential test stands.
    evidence: String,
    /// The games that are done, and since when.
    done: (u64, Instant),
    moves: u64,
}

impl Onlooker {
    pub(super) fn new() -> Onlooker {
        Onlooker {
            deferred: Some(interrupt::defer()),
            ..Onlooker::from_first_game()
        }
    }

    /// Until then Ctrl-C ends the program at once, as it must while a solver builds its tables.
    pub(super) fn from_first_game() -> Onlooker {
        Onlooker {
            progress: Progress::new("games"),
            deferred: None,
            evidence: String::new(),
            done: (0, Instant::now()),
            moves: 0,
        }
    }
}

impl Watcher for Onlooker {
    fn progress(&mut self, done: u64, total: u64) {
        self.deferred.get_or_insert_with(interrupt::defer);
        if done != self.done.0 {
            self.done = (done, Instant::now());
        }
        let mut note = self.evidence.clone();
        if let seconds @ QUIET_SECONDS.. = self.done.1.elapsed().as_secs() {
            let noun = if self.moves == 1 { "move" } else { "moves" };
            note += &format!("(playing: {} {noun} in {seconds} s)", self.moves);
        }
        self.progress.note(note);
        self.progress.set(done, total);
    }

    fn moves(&mut self, count: u64) {
        self.moves = count;
    }

    fn warning(&mut self, message: &str) {
        terminal::warn(message);
    }

    fn evidence(&mut self, Evidence { llr, bounds, .. }: &Evidence) {
        let (lower, upper) = (bounds.lower, bounds.upper);
        self.evidence = format!("at most; LLR {llr:.2} ({lower:.2} to {upper:.2}) ");
    }

    fn interrupted(&self) -> bool {
        self.deferred.as_ref().is_some_and(Deferred::requested)
    }
}

/// Readies an experiment, and says what the user should know before it starts.
pub(super) fn prepare(
    experiment: Experiment,
    catalogue: &Catalogue,
    threads: usize,
) -> Result<Tournament, Failure> {
    let tournament = Tournament::new(experiment, catalogue)?.with_threads(threads);
    tournament.cautions().into_iter().for_each(terminal::warn);
    Ok(tournament)
}

/// `account` says where to read why games were forfeited.
pub(super) fn warn_of_forfeits(counts: GameCounts, account: &str) {
    let all = counts.forfeits_on_time + counts.other_forfeits;
    let on_time = match counts.forfeits_on_time {
        0 => String::new(),
        count => format!(" ({count} on time, which cannot be reproduced)"),
    };
    if all > 0 {
        terminal::warn(format!(
            "{all} of the games ended in a forfeit{on_time}; {account}"
        ));
    }
}

/// Builds the report of a finished folder if its `games` are given, and says what it holds.
pub(super) fn conclude(
    finished: &Finished,
    games: Option<&[GameHandle]>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let folder = finished.folder();
    if let Some(games) = games.filter(|_| folder.experiment().rows() > 0) {
        return report::write(folder, games, out);
    }
    folder.warnings().into_iter().for_each(terminal::warn);
    let account = format!("{} says why", folder.path().join("forfeits.log").display());
    warn_of_forfeits(finished.counts(), &account);
    Ok(writeln!(
        out,
        "The games are in {}",
        folder.path().display()
    )?)
}
