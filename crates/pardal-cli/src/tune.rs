//! `pardal tune`

use std::path::PathBuf;

use clap::Args;
use pardal_lab::{Tuning, Winner};
use pardal_tournament::{AgentItem, GameItem, Overrides};

use super::args::{CostArgs, OpeningArgs, ThreadArgs};
use super::{Console, Failure};

/// Find the best entry of a sweep in each game, and score it on fresh games
///
/// The entries race against one rival. If one has no budget, searches get 1 ms a move. Openings are 4
/// random plies, unless a flag says otherwise.
#[derive(Args)]
#[command(after_help = "Examples:
  pardal tune --game leopards-large --agent mcts:c=0.1/0.3/1,cutoff=2/4/8 --cpu-ms 0.2
  pardal tune --game kaooa --game bagh-chal --agent mcts:select=ucb1/tuned --against alphabeta --json

It writes tune.csv, which `by-game` reads, and race.csv. The same command goes on after an interruption.")]
pub(super) struct Tune {
    /// A game, such as leopards or pentomino:board=6x6; repeat for more
    #[arg(long = "game", value_name = "SPEC", required = true)]
    games: Vec<GameItem>,

    /// The entries: a sweep such as mcts:c=0.3/1; repeat for more
    #[arg(long = "agent", value_name = "SWEEP", required = true)]
    agents: Vec<AgentItem>,

    /// The rival [default: the agent with its defaults]
    #[arg(long, value_name = "SPEC")]
    against: Option<AgentItem>,

    #[command(flatten)]
    cost: CostArgs,

    /// The most rounds that an entry plays in the race, and those of the final [default: 256]
    #[arg(long, value_name = "N")]
    rounds: Option<u64>,

    /// The seed of all randomness [default: 1]
    #[arg(long)]
    seed: Option<u64>,

    #[command(flatten)]
    openings: OpeningArgs,

    #[command(flatten)]
    threads: ThreadArgs,

    /// The folder to write, or to continue [default: runs/tune-DIGEST]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Print a JSON list of game, spec, score, score_low and score_high
    #[arg(long)]
    json: bool,
}

impl Tune {
    pub(super) fn run(
        self,
        Console {
            catalogue,
            control,
            out,
        }: Console<'_>,
    ) -> Result<(), Failure> {
        let overrides = Overrides {
            games: self.games,
            agents: self.agents,
            cpu_ms: self.cost.cpu_ms,
            rounds: self.rounds,
            seed: self.seed,
            ..self.openings.into_overrides()
        };
        let request = Tuning {
            overrides,
            against: self.against,
            out: self.out,
        };
        let tuned = pardal_lab::tune(request, catalogue, &self.threads.over(control))?;
        if self.json {
            return Ok(writeln!(out, "{}", tuned.to_json())?);
        }
        writeln!(
            out,
            "The best entry, and its score against {} in fresh games, with a 95% interval:",
            tuned.against
        )?;
        let width = tuned
            .winners
            .iter()
            .map(|own| own.game.chars().count())
            .max()
            .unwrap_or(0);
        for Winner { game, spec, score } in &tuned.winners {
            let [value, low, high] =
                [score.value, score.low, score.high].map(|share| 100.0 * share);
            writeln!(
                out,
                "  {game:width$}  {value:5.1}% ({low:.1}–{high:.1})  {spec}"
            )?;
        }
        Ok(writeln!(
            out,
            "\nIn {}: tune.csv, race.csv and matches/",
            tuned.folder.display()
        )?)
    }
}
