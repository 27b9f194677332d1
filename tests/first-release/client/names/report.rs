//! Every public item of `pardal-report` 0.1.0.

use std::fmt::{Debug, Display};
use std::path::{Path, PathBuf};

use pardal_core::{AgentHandle, Board, Forfeit, GameHandle, IllegalMove, Side, Value};
use pardal_report::accuracy::{Exam, Verdict};
use pardal_report::{Error, Summary, accuracy};
use pardal_tournament::Folder;

use super::AutoTraits;

fn functions_and_constants() {
    let _: fn(&Board) -> Option<String> = accuracy::best_move;
    let _: fn(&GameHandle) -> Option<u32> = accuracy::first_graded_ply;
    let _: fn(&GameHandle, &str, u32) -> Result<Vec<Verdict>, IllegalMove> = accuracy::review;
    let _: fn(&Folder, &[GameHandle]) -> Result<Summary, Error> = pardal_report::write;
    fn analyse<'a>(
        folder: &'a Folder,
        games: &[GameHandle],
        from_plies: &[Option<u32>],
        progress: impl Fn(u64) + Sync,
    ) -> Result<String, Error> {
        accuracy::analyse(folder, games, from_plies, progress)
    }
}

fn exam() {
    implements!(Exam: Send, Sync, Unpin);
    let _: fn(&Exam) -> usize = Exam::positions;
    let _: fn(&[Exam], &Path) -> Result<String, Error> = Exam::write;
    fn new(
        label: &str,
        game: &GameHandle,
        count: usize,
        seed: u64,
        from_ply: u32,
        progress: impl Fn(u64),
    ) -> Exam {
        Exam::new(label, game, count, seed, from_ply, progress)
    }
    fn grade(
        this: &mut Exam,
        label: &str,
        agent: &AgentHandle,
        progress: impl Fn(u64) + Sync,
    ) -> Result<(), Error> {
        Exam::grade(this, label, agent, progress)
    }
}

fn verdict() {
    implements!(Verdict: Clone, Copy, Debug, PartialEq, Eq, AutoTraits);
    fn fields(this: Verdict) {
        let _: u32 = this.ply;
        let _: Side = this.side;
        let _: Value = this.before;
        let _: Value = this.after;
        let _: bool = this.is_decision;
    }
    let _: fn(&Verdict) -> bool = Verdict::is_blunder;
}

fn error() {
    implements!(Error: Send, Sync, Unpin, Debug, std::error::Error, Display, From<pardal_tournament::Error>);
    let _: fn(pardal_tournament::Error) -> Error = Error::Read;
    let _ = |row: u64, source: IllegalMove| Error::Move { row, source };
    let _ = |agent: String, game: String, moves: String, forfeit: Forfeit| Error::NoMove {
        agent,
        game,
        moves,
        forfeit,
    };
    let _ = |path: PathBuf, source: std::io::Error| Error::Write { path, source };
    let _: fn(&Error) -> bool = Error::is_bad_input;
}

fn summary() {
    implements!(Summary: Clone, Debug, Display, AutoTraits);
    let _: fn(&Summary) -> &[String] = Summary::warnings;
}
