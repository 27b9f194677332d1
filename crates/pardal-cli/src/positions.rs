//! `pardal positions`

use std::io::Write;

use clap::Args;
use pardal_core::{Error, Spec};
use pardal_lab::{Part, Sampling, SolvedPosition};
use pardal_tournament::AgentItem;

use super::args::{FromPlyArgs, ThreadArgs};
use super::{Console, Failure};

/// Write a data set of distinct solved positions, as CSV
#[derive(Args)]
#[command(after_help = "Examples:
  pardal positions --game leopards-large --count 10000 > positions.csv
  pardal positions --game pentomino --count 500 --agent mcts:iterations=100 --seed 7

The columns are moves, side, winner, plies, legal, keeping, board and setup.")]
pub(super) struct Positions {
    /// The game, such as leopards or pentomino:board=6x6
    #[arg(long, value_name = "SPEC")]
    game: String,

    /// The number of positions, up to 10000000
    #[arg(long, value_name = "N")]
    count: u64,

    /// Take them from this agent's games against itself [default: from random games]
    #[arg(long, value_name = "SPEC")]
    agent: Option<AgentItem>,

    /// Keep to the boards of one part: test, which is a fifth of all, or train
    #[arg(long)]
    part: Option<Part>,

    /// The seed of the games
    #[arg(long, default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    from_ply: FromPlyArgs,

    #[command(flatten)]
    threads: ThreadArgs,
}

impl Positions {
    pub(super) fn run(self, console: Console<'_>) -> Result<(), Failure> {
        let request = Sampling {
            game: Spec::parse(&self.game)?,
            count: self.count,
            agent: self.agent,
            seed: self.seed,
            part: self.part,
            from_ply: self.from_ply.plies,
        };
        let control = &self.threads.over(console.control);
        let batches = pardal_lab::positions(request, console.catalogue, control)?;
        write_csv(
            SolvedPosition::COLUMNS,
            batches,
            SolvedPosition::cells,
            console.out,
        )
    }
}

/// Writes each batch of rows as it comes.
pub(super) fn write_csv<T, const N: usize>(
    header: [&str; N],
    batches: impl Iterator<Item = Result<Vec<T>, Error>>,
    cells: fn(&T) -> [String; N],
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let mut header = Some(header.map(str::to_owned));
    for batch in batches {
        let mut text = csv::Writer::from_writer(Vec::new());
        for row in header.take().into_iter().chain(batch?.iter().map(cells)) {
            text.write_record(row).map_err(Error::failure)?;
        }
        out.write_all(&text.into_inner().map_err(Error::failure)?)?;
    }
    Ok(())
}
