//! `pardal sprt`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use pardal_lab::Testing;
use pardal_tournament::{
    AgentItem, Decision, Evidence, Experiment, GameItem, Overrides, SequentialTest,
};

use super::args::{CostArgs, OpeningArgs, ThreadArgs};
use super::{Console, Failure};

/// Test whether agent A is stronger than agent B, with no more games than it takes
///
/// A pair is two games from one opening, with the sides swapped. Openings are 2 random plies unless
/// a flag says otherwise.
#[derive(Args)]
#[command(after_help = "Examples:
  pardal sprt --game leopards --agent mcts:iterations=200 --agent mcts:iterations=100 --elo0 0 --elo1 20
  pardal sprt --game pentomino --agent greedy --agent random --elo0 -10 --elo1 10 --json")]
pub(super) struct Sprt {
    /// The game, such as leopards or pentomino:board=6x6
    #[arg(long, value_name = "SPEC")]
    game: GameItem,

    /// Give it twice: agent A, then agent B
    #[arg(long = "agent", value_name = "SPEC", required = true)]
    agents: Vec<AgentItem>,

    #[command(flatten)]
    cost: CostArgs,

    /// A's lead under H0, in logistic Elo
    #[arg(long, value_name = "ELO", allow_negative_numbers = true)]
    elo0: f64,

    /// A's lead under H1, which is the greater
    #[arg(long, value_name = "ELO", allow_negative_numbers = true)]
    elo1: f64,

    /// The chance of accepting H1 when H0 holds
    #[arg(long, value_name = "P", default_value_t = 0.05)]
    alpha: f64,

    /// The chance of accepting H0 when H1 holds
    #[arg(long, value_name = "P", default_value_t = 0.05)]
    beta: f64,

    /// Give up after this many pairs
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    max_pairs: u64,

    /// The seed of all randomness [default: 1]
    #[arg(long)]
    seed: Option<u64>,

    #[command(flatten)]
    openings: OpeningArgs,

    #[command(flatten)]
    threads: ThreadArgs,

    /// Keep the games as a run in this folder, or continue the test that it holds
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Go on with the old games of an agent that has changed, in place of playing them anew
    #[arg(long)]
    keep_games: bool,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Sprt {
    pub(super) fn run(self, console: Console<'_>) -> Result<(), Failure> {
        let overrides = Overrides {
            games: vec![self.game],
            agents: self.agents,
            seed: self.seed,
            cpu_ms: self.cost.cpu_ms,
            ..self.openings.into_overrides()
        };
        let request = Testing {
            overrides,
            elo: [self.elo0, self.elo1],
            alpha: self.alpha,
            beta: self.beta,
            max_pairs: self.max_pairs,
            out: self.out.clone(),
            keep_games: self.keep_games,
        };
        let (evidence, experiment) = pardal_lab::sprt(
            request,
            console.catalogue,
            &self.threads.over(console.control),
        )?;
        if self.json {
            return Ok(writeln!(console.out, "{}", evidence.to_json())?);
        }
        describe(&evidence, &experiment, console.out)?;
        if let Some(path) = &self.out {
            writeln!(
                console.out,
                "The games, tables and charts are in {}",
                path.display()
            )?;
        }
        Ok(())
    }
}

fn describe(test: &Evidence, experiment: &Experiment, out: &mut dyn Write) -> io::Result<()> {
    let ([a, b], [elo0, elo1]) = (
        [0, 1].map(|agent| &experiment.agents()[agent].label),
        test.elo,
    );
    let (pairs, game) = (test.pairs(), &experiment.games()[0].label);
    let verdict = match test.decision() {
        Decision::H1 => format!("H1: the lead of {a} over {b} is rather {elo1} Elo than {elo0}"),
        Decision::H0 => format!("H0: the lead of {a} over {b} is rather {elo0} Elo than {elo1}"),
        _ => format!("inconclusive: --max-pairs ran out for {a} against {b}"),
    };
    let counts = test.pentanomial.map(|count| count.to_string()).join(", ");
    let (lower, upper) = (test.bounds.lower, test.bounds.upper);
    writeln!(out, "Decision  {verdict}")?;
    writeln!(
        out,
        "LLR       {:.3} (H0 at {lower:.3}, H1 at {upper:.3})",
        test.llr
    )?;
    writeln!(
        out,
        "Pairs     {pairs} of {game}, in which {a} scored {:.1}%",
        100.0 * test.score()
    )?;
    writeln!(
        out,
        "Counts    {counts} (pairs in which {a} took 0, ½, 1, 1½ and 2 points)"
    )?;
    writeln!(out, "Model     {}", SequentialTest::MODEL)
}
