//! `pardal positions`

use std::io::Write;

use clap::{Args, value_parser};
use pardal_core::{AgentHandle, Board, GameHandle, Side, Spec};

use super::args::ThreadArgs;
use super::from_ply::FromPlyArgs;
use super::{Failure, rows, terminal};
use crate::{Catalogue, DataSet, Roster, SolvedPosition};

const HEADER: [&str; 7] = [
    "moves", "side", "winner", "plies", "legal", "keeping", "board",
];

/// Write a data set of distinct solved positions, as CSV
#[derive(Args)]
#[command(after_help = "Examples:
  pardal positions --game leopards-large --count 10000 > positions.csv
  pardal positions --game pentomino --count 500 --agent mcts:iterations=100 --seed 7

The columns are moves, side, winner, plies, legal, keeping and board.")]
pub(super) struct Positions {
    /// The game, such as leopards or pentomino:board=6x6
    #[arg(long, value_name = "SPEC")]
    game: String,

    /// The number of positions, up to 10000000
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000_000))]
    count: u32,

    /// Take them from this agent's games against itself [default: from random games]
    #[arg(long, value_name = "SPEC")]
    agent: Option<String>,

    /// The seed of the games
    #[arg(long, default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    from_ply: FromPlyArgs,

    #[command(flatten)]
    threads: ThreadArgs,
}

impl Positions {
    pub(super) fn run(self, catalogue: &Catalogue, out: &mut dyn Write) -> Result<(), Failure> {
        let spec = Spec::parse(&self.game)?;
        let game = catalogue.game(&spec)?;
        let agent = self.agent(catalogue, &game)?;
        let mut set = DataSet::new(&game, agent.as_ref(), self.seed)?;
        let label = spec
            .file()
            .map_or(spec.to_string(), |_| game.label().to_owned());
        if let [Some(ply)] = self
            .from_ply
            .choose(&[&label], std::slice::from_ref(&game), None)?[..]
        {
            set = set.with_first_ply(ply);
        }
        let wanted = self.count as usize;
        let found = rows::write(HEADER, wanted, self.threads.count(), out, |range| {
            let positions = self.threads.install(|| set.take(range.len()))??;
            Ok(positions.iter().map(row).collect())
        })?;
        if found == 0 {
            return Err(Failure::bad_input(format!(
                "the games of {label} end too early; try a smaller --from-ply"
            )));
        }
        if found < wanted {
            terminal::warn(format!(
                "the games of {label} met only {found} different positions"
            ));
        }
        Ok(())
    }

    fn agent(
        &self,
        catalogue: &Catalogue,
        game: &GameHandle,
    ) -> Result<Option<AgentHandle>, Failure> {
        let Some(agent) = &self.agent else {
            return Ok(None);
        };
        let (_, agent) = Roster::one_agent(catalogue, &self.game, game, agent)?;
        let mut cautions = Vec::from_iter(
            Side::BOTH
                .into_iter()
                .filter_map(|side| agent.caution(side, 0)),
        );
        cautions.dedup();
        cautions.into_iter().for_each(terminal::warn);
        Ok(Some(agent))
    }
}

fn row(position: &SolvedPosition) -> [String; 7] {
    let SolvedPosition {
        board,
        value,
        keeping,
        ..
    } = position;
    [
        board.to_string(),
        board.turn().side().to_string(),
        Side::winner_name(value.winner).to_owned(),
        rows::plies(value.plies),
        board.legal_moves().join(" "),
        keeping.join(" "),
        one_line(board),
    ]
}

/// The cells row by row, the side on turn, and the notes, such as the pieces in hand.
fn one_line(board: &Board) -> String {
    let mut picture = board.picture();
    picture.cells.sort_by_key(|cell| (cell.row, cell.column));
    let rows = picture.cells.chunk_by(|one, next| one.row == next.row);
    let rows = rows.map(|row| {
        String::from_iter(
            row.iter()
                .map(|cell| cell.mark.map_or('.', |mark| mark.letter)),
        )
    });
    let mut parts = vec![
        Vec::from_iter(rows).join("/"),
        board.turn().side().to_string(),
    ];
    parts.append(&mut picture.notes);
    parts.join(" | ")
}
