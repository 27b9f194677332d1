//! Every public item of `pardal-tournament` 0.1.0.

use std::fmt::{Debug, Display};
use std::fs::File;
use std::hash::Hash;
use std::ops::AddAssign;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use pardal_core::{AgentHandle, GameHandle, Side, Spec, SpecError};
use pardal_tournament::{
    AgentEntry, Contestant, Error, Experiment, Finished, Flags, Folder, GameEntry, Library,
    LogReader, OpeningValue, Openings, Pairing, Program, Row, Shard, Sweep, Tally, Timing,
    Tournament, Usage, Verification, Verified, Watcher,
};

use super::{AutoTraits, Forward};

fn functions_and_constants() {
    let _: fn(&[Folder], &Path, &mut dyn Watcher) -> Result<Finished, Error> =
        pardal_tournament::merge;
    let _: fn(&Path) -> Result<String, Error> = pardal_tournament::read_text;
    fn replace_file(
        path: &Path,
        write: impl FnOnce(&mut File) -> std::io::Result<()>,
    ) -> std::io::Result<()> {
        pardal_tournament::replace_file(path, write)
    }
}

fn error() {
    implements!(Error: Clone, Debug, std::error::Error, Display, AutoTraits);
    let _: fn(&Error) -> bool = Error::is_bad_input;
    let _: fn(&Error) -> bool = Error::is_interrupted;
}

fn agent_entry() {
    implements!(AgentEntry: Clone, Debug, AutoTraits);
    fn fields(this: AgentEntry) {
        let _: String = this.label;
        let _: Vec<Contestant> = this.seats;
        let _: Option<Sweep> = this.sweep;
        let _: bool = this.timed;
    }
    fn programs(this: &AgentEntry) -> impl Iterator<Item = &Program> {
        AgentEntry::programs(this)
    }
}

fn contestant() {
    implements!(Contestant: Clone, Debug, PartialEq, Eq, AutoTraits);
    let _: fn(Spec) -> Contestant = Contestant::Spec;
    let _: fn(Program) -> Contestant = Contestant::Program;
}

fn experiment() {
    implements!(Experiment: Clone, Debug, AutoTraits);
    const _: u64 = Experiment::MAX_ROUNDS;
    let _: fn(&Experiment) -> String = Experiment::to_toml;
    let _: fn(&Experiment) -> String = Experiment::fingerprint;
    let _: fn(Option<&Path>, &Flags) -> Result<Experiment, Error> = Experiment::read;
    let _: fn(&str) -> Result<Experiment, Error> = Experiment::parse;
    let _: fn(&Experiment) -> u64 = Experiment::seed;
    let _: fn(&Experiment) -> u64 = Experiment::rounds;
    let _: fn(&Experiment) -> bool = Experiment::self_play;
    let _: fn(&Experiment) -> Option<Shard> = Experiment::shard;
    let _: fn(&Experiment) -> &str = Experiment::version;
    let _: fn(&Experiment) -> &[GameEntry] = Experiment::games;
    let _: fn(&Experiment) -> &[AgentEntry] = Experiment::agents;
    let _: fn(&Experiment, Side) -> &[usize] = Experiment::side;
    let _: fn(&Experiment) -> &[Pairing] = Experiment::pairings;
    let _: fn(&Experiment) -> u64 = Experiment::rows;
    let _: fn(Experiment, &dyn Library) -> Result<Experiment, Error> = Experiment::resolve;
}

fn flags() {
    implements!(Flags: Clone, Debug, Default, AutoTraits);
    fn fields(this: Flags) {
        let _: Option<u64> = this.seed;
        let _: Option<u64> = this.rounds;
        let _: Option<bool> = this.self_play;
        let _: Option<Shard> = this.shard;
        let _: Option<u64> = this.opening_plies;
        let _: Option<OpeningValue> = this.opening_value;
        let _: Option<PathBuf> = this.opening_file;
        let _: Option<PathBuf> = this.directory;
        let _: Vec<String> = this.games;
        let _: Vec<String> = this.agents;
        let _: Vec<String> = this.first;
        let _: Vec<String> = this.second;
    }
}

fn game_entry() {
    implements!(GameEntry: Clone, Debug, AutoTraits);
    fn fields(this: GameEntry) {
        let _: String = this.label;
        let _: Spec = this.spec;
        let _: Option<Sweep> = this.sweep;
        let _: Openings = this.openings;
    }
}

fn opening_value() {
    implements!(OpeningValue: Clone, Copy, Debug, Default, PartialEq, Eq, Display, FromStr<Err = Error>, AutoTraits);
    const _: () = assert!(OpeningValue::Any as u8 == 0);
    const _: () = assert!(OpeningValue::Drawn as u8 == 1);
    const _: () = assert!(OpeningValue::Balanced as u8 == 2);
    let _: fn(OpeningValue) -> &'static str = OpeningValue::name;
}

fn openings() {
    implements!(Openings: Clone, Debug, Default, AutoTraits);
    fn fields(this: Openings) {
        let _: u32 = this.plies;
        let _: OpeningValue = this.value;
        let _: Vec<String> = this.listed;
    }
    let _: fn(&Openings) -> bool = Openings::at_start;
}

fn pairing() {
    implements!(Pairing: Clone, Copy, Debug, PartialEq, Eq, Hash, AutoTraits);
    fn fields(this: Pairing) {
        let _: usize = this.game;
        let _: usize = this.first;
        let _: usize = this.second;
    }
    let _: fn(Pairing, Side) -> usize = Pairing::agent;
}

fn program() {
    implements!(Program: Clone, Debug, PartialEq, Eq, AutoTraits);
    fn fields(this: Program) {
        let _: String = this.name;
        let _: Vec<String> = this.command;
        let _: PathBuf = this.directory;
        let _: Duration = this.move_limit;
        let _: Duration = this.start_limit;
    }
}

fn shard() {
    implements!(Shard: Clone, Copy, Debug, PartialEq, Eq, FromStr<Err = Error>, Display, AutoTraits);
    fn fields(this: Shard) {
        let _: u64 = this.index;
        let _: u64 = this.count;
    }
}

fn sweep() {
    implements!(Sweep: Clone, Debug, PartialEq, Eq, AutoTraits);
    fn fields(this: Sweep) {
        let _: String = this.family;
        let _: Vec<(String, String)> = this.values;
    }
}

fn folder() {
    implements!(Folder: Clone, Debug, AutoTraits);
    let _: fn(&Folder) -> &Path = Folder::path;
    let _: fn(&Folder) -> &Experiment = Folder::experiment;
    let _: fn(&Folder, &dyn Library) -> Result<Vec<GameHandle>, Error> = Folder::games;
    let _: fn(&Folder) -> Result<LogReader<'_>, Error> = Folder::log;
    let _: fn(&Folder) -> Result<Option<Timing>, Error> = Folder::timing;
    fn open(path: impl AsRef<Path>) -> Result<Folder, Error> {
        Folder::open(path)
    }
}

impl<T: Library> Library for Forward<T> {
    fn game(&self, spec: &Spec) -> Result<GameHandle, SpecError> {
        self.0.game(spec)
    }

    fn agent(&self, game: &GameHandle, spec: &Spec) -> Result<AgentHandle, SpecError> {
        self.0.agent(game, spec)
    }

    fn program(
        &self,
        program: &Program,
        games: &[GameHandle],
    ) -> Result<Vec<AgentHandle>, SpecError> {
        self.0.program(program, games)
    }
}

fn library() {
    fn as_object(_: &dyn Library) {}
}

fn log_reader() {
    implements!(LogReader<'static>: AutoTraits);
    fn next_row<'s, 'a>(this: &'s mut LogReader<'a>) -> Result<Option<Row<'s>>, Error> {
        LogReader::next_row(this)
    }
}

fn row() {
    implements!(Row<'static>: Clone, Copy, Debug, PartialEq, Eq, AutoTraits);
    fn fields<'a>(this: Row<'a>) {
        let _: u64 = this.number;
        let _: u64 = this.round;
        let _: usize = this.pairing;
        let _: usize = this.game;
        let _: usize = this.first;
        let _: usize = this.second;
        let _: Option<Side> = this.winner;
        let _: &'a str = this.ending;
        let _: u32 = this.plies;
        let _: u32 = this.opening_plies;
        let _: u32 = this.captures;
        let _: &'a str = this.moves;
        let _: bool = this.forfeit_on_time;
    }
    fn agent<'a>(this: &Row<'a>, side: Side) -> usize {
        Row::agent(this, side)
    }
    fn is_forfeit<'a>(this: &Row<'a>) -> bool {
        Row::is_forfeit(this)
    }
    fn opening<'a>(this: &Row<'a>) -> &'a str {
        Row::opening(this)
    }
}

fn finished() {
    implements!(Finished: Debug, AutoTraits);
    let _: fn(&Finished) -> &Folder = Finished::folder;
    let _: fn(&Finished) -> Tally = Finished::tally;
}

fn tally() {
    implements!(Tally: Clone, Copy, Debug, Default, PartialEq, Eq, AutoTraits);
    fn fields(this: Tally) {
        let _: u64 = this.kept;
        let _: u64 = this.copied;
        let _: u64 = this.played;
        let _: u64 = this.forfeits_on_time;
        let _: u64 = this.other_forfeits;
    }
}

fn timing() {
    implements!(Timing: Clone, Debug, AutoTraits);
    let _: fn(&Timing, usize, usize, Side) -> Usage = Timing::get;
    let _: fn(&Timing, u64) -> bool = Timing::is_current;
}

fn usage() {
    implements!(Usage: Clone, Copy, Debug, Default, PartialEq, Eq, AddAssign, AutoTraits);
    fn fields(this: Usage) {
        let _: u64 = this.moves;
        let _: Duration = this.cpu;
        let _: u64 = this.nodes;
    }
}

fn tournament() {
    implements!(Tournament: Send, Sync, Unpin);
    let _: fn(Experiment, &dyn Library) -> Result<Tournament, Error> = Tournament::new;
    let _: fn(Tournament, usize) -> Tournament = Tournament::with_threads;
    let _: fn(Tournament, Folder) -> Tournament = Tournament::reusing;
    let _: fn(&Tournament) -> &Experiment = Tournament::experiment;
    let _: fn(&Tournament) -> &[GameHandle] = Tournament::games;
    let _: fn(&Tournament) -> Vec<String> = Tournament::cautions;
    let _: fn(&Tournament, &Path, &mut dyn Watcher) -> Result<Finished, Error> = Tournament::run;
    let _: fn(&Tournament, &mut dyn Watcher) -> Result<Tally, Error> = Tournament::play;
}

fn verification() {
    implements!(Verification<'static>: Unpin);
    fn new<'a>(folder: &'a Folder, library: &'a dyn Library) -> Verification<'a> {
        Verification::new(folder, library)
    }
    fn with_threads<'a>(this: Verification<'a>, threads: usize) -> Verification<'a> {
        Verification::with_threads(this, threads)
    }
    fn with_commands<'a>(this: Verification<'a>, runs_commands: bool) -> Verification<'a> {
        Verification::with_commands(this, runs_commands)
    }
    fn run<'a>(this: &Verification<'a>, watcher: &mut dyn Watcher) -> Result<Verified, Error> {
        Verification::run(this, watcher)
    }
}

fn verified() {
    implements!(Verified: Clone, Copy, Debug, Default, PartialEq, Eq, AutoTraits);
    fn fields(this: Verified) {
        let _: u64 = this.replayed;
        let _: u64 = this.timed;
        let _: u64 = this.outside;
    }
}

impl<T: Watcher> Watcher for Forward<T> {
    fn progress(&mut self, done: u64, total: u64) {
        self.0.progress(done, total)
    }

    fn interrupted(&self) -> bool {
        self.0.interrupted()
    }

    fn enough(&mut self, row: &Row<'_>) -> bool {
        self.0.enough(row)
    }
}

fn watcher() {
    fn as_object(_: &dyn Watcher) {}
    implements!((): Watcher);
}
