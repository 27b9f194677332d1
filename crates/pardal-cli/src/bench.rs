//! `pardal bench`

use clap::{Args, Subcommand, value_parser};
use pardal_core::{Seed, Side, cpu};
use pardal_tournament::thread_time;
use serde_json::json;

use super::args::PositionArgs;
use super::{Console, Failure};

/// Measure speed
#[derive(Subcommand)]
#[command(after_help = "Example:\n  pardal bench playouts --game leopards")]
pub(super) enum Bench {
    Playouts(Playouts),
}

/// Time random games on one thread, with the code that MCTS uses
#[derive(Args)]
#[command(after_help = "Examples:
  pardal bench playouts --game leopards --count 5000000
  pardal bench playouts --game pentomino --count 5000000 --cpu portable --json")]
pub(super) struct Playouts {
    #[command(flatten)]
    position: PositionArgs,

    /// How many games, up to 10000000000
    #[arg(long, default_value_t = 1_000_000, value_parser = value_parser!(u64).range(1..=10_000_000_000))]
    count: u64,

    /// The seed of the games
    #[arg(long, default_value_t = 1)]
    seed: u64,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Bench {
    pub(super) fn run(self, console: Console<'_>) -> Result<(), Failure> {
        let Bench::Playouts(Playouts {
            position,
            count,
            seed,
            json,
        }) = self;
        let (game, board) = position.open(console.catalogue)?;
        let mut rng = Seed::new(seed, &[game.identity()]).rng(0);
        let (totals, time) = thread_time(|| board.playouts(count, &mut rng));
        // One game may be too quick for any clock.
        let seconds = time.as_secs_f64().max(1e-9);
        let (per_second, mean_plies) = (count as f64 / seconds, totals.plies as f64 / count as f64);
        let [first_wins, second_wins] = totals.wins;
        let draws = count - first_wins - second_wins;
        let path = cpu::current().name();
        if json {
            let result = json!({
                "first_wins": first_wins, "second_wins": second_wins, "draws": draws,
                "mean_plies": mean_plies, "per_second": per_second, "cpu": path,
            });
            return Ok(writeln!(console.out, "{result}")?);
        }
        writeln!(
            console.out,
            "{count} random games of {}, {mean_plies:.3} plies on average",
            game.label()
        )?;
        let percent = |games: u64| 100.0 * games as f64 / count as f64;
        let [first, second] = Side::BOTH.map(|side| game.role(side));
        writeln!(
            console.out,
            "won by {first} {:.2}%, by {second} {:.2}%, drawn {:.2}%",
            percent(first_wins),
            percent(second_wins),
            percent(draws)
        )?;
        Ok(writeln!(
            console.out,
            "{per_second:.0} games per CPU second ({path})"
        )?)
    }
}
