//! `pardal sprt`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use pardal_tournament::internal::complete_sprt_flags;
use pardal_tournament::{Decision, Evidence, Experiment, SequentialTest};
use serde_json::json;

use super::args::{OpeningArgs, ThreadArgs};
use super::games;
use super::onlooker::Onlooker;
use super::{Failure, terminal};
use crate::Catalogue;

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
    game: String,

    /// Give it twice: agent A, then agent B
    #[arg(long = "agent", value_name = "SPEC", required = true)]
    agents: Vec<String>,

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
    #[arg(long, value_name = "N", default_value_t = 10_000,
          value_parser = clap::value_parser!(u64).range(1..=Experiment::MAX_ROUNDS))]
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
    pub(super) fn run(self, catalogue: &Catalogue, out: &mut dyn Write) -> Result<(), Failure> {
        let test = SequentialTest::new([self.elo0, self.elo1], self.alpha, self.beta)?;
        let not_two =
            || Failure::bad_input("give --agent twice, A and then B; a sweep does not fit here");
        if self.agents.len() != 2 {
            return Err(not_two());
        }
        let mut flags = self.openings.into_flags();
        (flags.games, flags.agents, flags.seed) = (vec![self.game], self.agents, self.seed);
        complete_sprt_flags(&mut flags, self.max_pairs);
        let experiment = Experiment::read(None, &flags)?;
        if experiment.agents().len() != 2 {
            return Err(not_two());
        }
        if experiment.games().len() != 1 {
            return Err(Failure::bad_input(
                "--game takes one game; a sweep does not fit here",
            ));
        }
        let tournament = games::prepare(experiment, catalogue, self.threads.count())?;
        let tournament = tournament.keeping_games(self.keep_games);
        let evidence = if let Some(path) = &self.out {
            let (evidence, finished) = test.run(&tournament, path, &mut Onlooker::new())?;
            games::conclude(&finished, Some(tournament.games()), &mut io::sink())?;
            evidence
        } else {
            let evidence = test.play(&tournament, &mut Onlooker::new())?;
            let account = "with --out, the folder's forfeits.log says why";
            (evidence.games.forfeit_warning(account).into_iter()).for_each(terminal::warn);
            evidence
        };
        evidence.warnings.iter().for_each(terminal::warn);
        if self.json {
            return Ok(writeln!(out, "{}", to_json(&evidence))?);
        }
        describe(&evidence, tournament.experiment(), out)?;
        if let Some(path) = &self.out {
            writeln!(
                out,
                "The games, tables and charts are in {}",
                path.display()
            )?;
        }
        Ok(())
    }
}

fn to_json(test: &Evidence) -> serde_json::Value {
    json!({
        "decision": test.decision().name(),
        "llr": test.llr,
        "pairs": test.pairs(),
        "model": SequentialTest::MODEL,
        "elo0": test.elo[0],
        "elo1": test.elo[1],
        "lower": test.bounds.lower,
        "upper": test.bounds.upper,
        "pentanomial": test.pentanomial,
        "score": test.score(),
    })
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
