//! The value of each first pick of the team game with own hands.
//!
//! It plans the proof that looks cheapest, solves that proof's most doubtful deals, and plans again,
//! until one proof has no open deal left.

use std::collections::BTreeMap;
use std::path::Path;

use pardal_core::{Control, Rng, Side};
use pardal_pentomino::{Grid, Pentomino, Piece, Variant};
use pardal_solve::PentominoSolver;
use rayon::prelude::*;

use crate::Result;
use crate::deal::Deal;
use crate::forecast::Forecast;
use crate::picks::Picks;
use crate::table::Table;

/// The random deals from which the first forecast is made.
const SAMPLE: usize = 256;
/// The deals that are solved between two plans.
const BATCH: usize = 48;

struct Prover {
    game: Pentomino,
    solver: PentominoSolver,
    table: Table,
    solved: BTreeMap<Deal<4>, Side>,
}

pub fn solve(folder: &Path) -> Result<()> {
    let read = |fields: &[&str]| {
        let (winner, hands) = fields.split_last()?;
        let winner = Side::BOTH.into_iter().find(|side| side.name() == *winner)?;
        Some((Deal::parse(hands.try_into().ok()?)?, winner))
    };
    let path = folder.join("pentomino-team-deals.csv");
    let (table, solved) = Table::open(&path, "a1,b1,a2,b2,winner", read)?;
    let own_hands = Variant::Teams {
        shared_hands: false,
    };
    let game = Pentomino::new(own_hands, Grid::STANDARD);
    let mut prover = Prover {
        solver: crate::fresh_solver(&game)?,
        game,
        table,
        solved: solved.into_iter().collect(),
    };
    for batch in sample().chunks(BATCH) {
        prover.solve(batch.to_vec())?;
    }

    let read = |fields: &[&str]| Piece::from_letter(fields[0].parse().ok()?);
    let path = folder.join("pentomino-team-picks.csv");
    let (mut table, proven) = Table::open(&path, "pick,winner,reply", read)?;
    for first in Piece::ALL
        .into_iter()
        .filter(|first| !proven.contains(first))
    {
        let verdict = match prover.refutation(first)? {
            Some(reply) => format!("second,{}", reply.letter()),
            None => "first,".to_owned(),
        };
        table.add([format!("{},{verdict}", first.letter())])?;
    }
    Ok(())
}

fn sample() -> Vec<Deal<4>> {
    let (mut pieces, mut rng) = (Piece::ALL, Rng::new(1));
    let random = |_| {
        rng.shuffle(&mut pieces);
        pieces.into_iter().fold(Deal::NOTHING, Deal::with)
    };
    (0..SAMPLE).map(random).collect()
}

impl Prover {
    fn solve(&mut self, mut deals: Vec<Deal<4>>) -> Result<()> {
        deals.retain(|deal| !self.solved.contains_key(deal));
        let winner = |deal: Deal<4>| {
            let solution = self.solver.solve(
                &deal.position(&self.game),
                &Control::default().with_threads(1),
            );
            solution.map(|solution| (deal, solution.winner))
        };
        let solved: std::result::Result<Vec<_>, _> =
            deals.into_par_iter().with_max_len(1).map(winner).collect();
        let solved = solved?;
        let row = |(deal, winner): &(Deal<4>, Side)| {
            format!("{},{}", deal.letters().join(","), winner.name())
        };
        self.table.add(solved.iter().map(row))?;
        self.solved.extend(solved);
        Ok(())
    }

    /// A reply that beats this first pick, or `None` if the pick wins.
    fn refutation(&mut self, first: Piece) -> Result<Option<Piece>> {
        let picks = Picks::after(first);
        loop {
            let forecast = Forecast::fit(self.solved.clone().into_iter().collect());
            let outlook = |deal: &Deal<4>| {
                let guess = || Err(forecast.chance_of_first(*deal));
                self.solved.get(deal).copied().map_or_else(guess, Ok)
            };
            let outlooks = Vec::from_iter(picks.deals.iter().map(outlook));
            let [one, other] = Side::BOTH.map(|side| {
                let costs = Vec::from_iter(outlooks.iter().map(|&outlook| cost(side, outlook)));
                (side, picks.proof(side, &costs), costs)
            });
            let (side, proof, costs) =
                std::cmp::min_by(one, other, |one, other| one.1.cost.total_cmp(&other.1.cost));
            let mut open =
                Vec::from_iter(proof.deals.into_iter().filter(|&deal| costs[deal] > 0.0));
            eprintln!(
                "{}: {} deals solved, and {} more may show that {} wins",
                first.letter(),
                self.solved.len(),
                open.len(),
                side.name()
            );
            if open.is_empty() {
                let reply = Deal::<4>::NOTHING.with(first).pool().nth(proof.reply);
                return Ok(reply.filter(|_| side == Side::Second));
            }
            // If the plan is to fail, it had better fail early.
            open.sort_by(|&one, &other| costs[other].total_cmp(&costs[one]));
            open.truncate(BATCH);
            self.solve(open.into_iter().map(|deal| picks.deals[deal]).collect())?;
        }
    }
}

/// The work that a proof for `side` takes on with a deal, from its winner or else the first team's
/// chance. A doubtful deal is slow to solve, and may waste the work on others.
fn cost(side: Side, outlook: std::result::Result<Side, f32>) -> f32 {
    match outlook {
        Ok(winner) if winner == side => 0.0,
        Ok(_) => f32::INFINITY,
        Err(first) => {
            let chance = if side == Side::First {
                first
            } else {
                1.0 - first
            };
            chance.max(0.01).powi(-3)
        }
    }
}
