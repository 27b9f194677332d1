//! `pardal run`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;
use indicatif::HumanCount;
use pardal_lab::{Ran, Running};
use pardal_tournament::{AgentItem, GameCounts, GameItem, Overrides, Shard};

use super::args::{CostArgs, OpeningArgs, ThreadArgs};
use super::{Console, Failure};

/// Play an experiment, and write its games, tables and charts to a folder
#[derive(Args)]
#[command(arg_required_else_help = true, after_help = EXAMPLES)]
pub(super) struct Run {
    /// An experiment file, whose keys the flags override; or a run's folder to add agents to
    file: Option<PathBuf>,

    /// A game, such as leopards, pentomino:board=6x6 or the file mine.toml; repeat for more
    #[arg(long = "game", value_name = "SPEC")]
    games: Vec<GameItem>,

    /// An agent, such as random or the sweep mcts:iterations=10/100; repeat for more
    #[arg(long = "agent", value_name = "SPEC")]
    agents: Vec<AgentItem>,

    /// An agent that plays only the first side; repeat for more
    #[arg(long, value_name = "SPEC")]
    first: Vec<AgentItem>,

    /// An agent that plays only the second side; repeat for more
    #[arg(long, value_name = "SPEC")]
    second: Vec<AgentItem>,

    /// An agent that joins those of the file or the run; repeat for more
    #[arg(long, value_name = "SPEC")]
    add_agent: Vec<AgentItem>,

    /// The same, for the first side only
    #[arg(long, value_name = "SPEC")]
    add_first: Vec<AgentItem>,

    /// The same, for the second side only
    #[arg(long, value_name = "SPEC")]
    add_second: Vec<AgentItem>,

    #[command(flatten)]
    cost: CostArgs,

    /// How often each ordered pair of agents plays each game [default: 100]
    #[arg(long, value_name = "N")]
    rounds: Option<u64>,

    /// The seed of all randomness [default: 1]
    #[arg(long)]
    seed: Option<u64>,

    /// Whether an agent meets itself [default: true]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true", ignore_case = true)]
    self_play: Option<bool>,

    /// The same as --self-play false
    #[arg(long, conflicts_with = "self_play")]
    no_self_play: bool,

    #[command(flatten)]
    openings: OpeningArgs,

    /// The folder in which outside agents start [default: that of the file]
    #[arg(long, value_name = "DIR")]
    directory: Option<PathBuf>,

    #[command(flatten)]
    threads: ThreadArgs,

    /// Play only every Nth round, from round I; `pardal merge` joins the shards
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Copy the games that the run in this folder has already played
    #[arg(long, value_name = "DIR")]
    reuse: Option<PathBuf>,

    /// The folder to write, or to continue [default: runs/NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Go on with the old games of an agent that has changed, in place of playing them anew
    #[arg(long)]
    keep_games: bool,

    /// Write only the games and their timing; `pardal report` can add the rest
    #[arg(long)]
    no_report: bool,

    /// Write each move's time, nodes and value to moves.csv
    #[arg(long)]
    log_moves: bool,

    /// Only check the experiment, and print it with every default, budget and opening written out
    #[arg(long)]
    dry_run: bool,

    /// With --dry-run: copy the files that specs name into DIR/files, and print paths from DIR
    #[arg(long, value_name = "DIR", requires = "dry_run")]
    copy_files: Option<PathBuf>,
}

const EXAMPLES: &str = r#"Examples:
  pardal run experiments/baseline.toml
  pardal run --game leopards --agent random --agent mcts:iterations=10/100/1000 --rounds 200
  pardal run --game pentomino-handicap --first greedy --second alphabeta:depth=1/2 --opening-plies 4
  pardal run --game leopards --agent greedy --agent '{ name = "Mine", command = ["python3", "my_agent.py"] }'
  pardal run --game leopards --game kaooa --agent mcts --agent alphabeta --cpu-ms 0.1/1 --opening-plies 4
  pardal run runs/baseline --add-agent pns --out runs/with-pns

The same command continues an interrupted run, and more rounds extend a finished one."#;

impl Run {
    pub(super) fn run(self, console: Console<'_>) -> Result<(), Failure> {
        let (started, control) = (Instant::now(), &self.threads.over(console.control));
        let overrides = Overrides {
            seed: self.seed,
            cpu_ms: self.cost.cpu_ms,
            rounds: self.rounds,
            self_play: self.self_play.or(self.no_self_play.then_some(false)),
            shard: self.shard,
            directory: self.directory,
            games: self.games,
            agents: self.agents,
            first: self.first,
            second: self.second,
            added: [self.add_first, self.add_second]
                .map(|own| [&self.add_agent[..], &own].concat()),
            ..self.openings.into_overrides()
        };
        let request = Running {
            experiment: self.file,
            overrides,
            reuse: self.reuse,
            out: self.out,
            keep_games: self.keep_games,
            no_report: self.no_report,
            log_moves: self.log_moves,
        };
        if self.dry_run {
            let experiment = pardal_lab::plan(request, console.catalogue, control)?;
            control.say(format_args!(
                "Games to play: {}",
                HumanCount(experiment.rows())
            ));
            let Some(folder) = &self.copy_files else {
                return Ok(write!(console.out, "{}", experiment.to_toml())?);
            };
            experiment.copy_files(folder)?;
            return Ok(write!(console.out, "{}", experiment.to_portable_toml())?);
        }
        let ran = pardal_lab::run(request, console.catalogue, control)?;
        control.say(account(ran.counts, ran.reused.as_deref(), started));
        conclude(&ran, console.out)
    }
}

/// Says what a finished folder holds.
pub(super) fn conclude(ran: &Ran, out: &mut dyn Write) -> Result<(), Failure> {
    match &ran.summary {
        Some(summary) => Ok(writeln!(out, "{summary}")?),
        None => Ok(writeln!(
            out,
            "The games are in {}",
            ran.folder.path().display()
        )?),
    }
}

fn account(counts: GameCounts, donor: Option<&Path>, started: Instant) -> String {
    let noun = if counts.played == 1 { "game" } else { "games" };
    let seconds = started.elapsed().as_secs_f64();
    let mut text = format!(
        "Played {} {noun} in {seconds:.1} s",
        HumanCount(counts.played)
    );
    if counts.kept > 0 {
        text += &format!("; the folder held {} already", HumanCount(counts.kept));
    }
    if let Some(donor) = donor {
        text += &format!(
            "; reused {} from {}",
            HumanCount(counts.copied),
            donor.display()
        );
    }
    text + "."
}
