//! Flat Monte Carlo: random games after each move in turn, and no tree.

use pardal_core::{
    Agent, AgentHandle, Candidate, Estimate, Findings, Forfeit, Game, Manual, OptionManual,
    Options, SpecError, Turn, plain,
};

use crate::budget::Budget;

pub(crate) const MANUAL: Manual = Manual::new(
    "flat",
    "Flat Monte Carlo: the move that wins most random games",
    &[
        OptionManual::new("iterations", "1000", "random games a move, up to 1e9"),
        Budget::MS,
    ],
);

const MOST_GAMES_BETWEEN_LOOKS: u64 = 16;

pub(crate) fn configure<G: Game>(options: &mut Options<'_>) -> Result<AgentHandle, SpecError> {
    let budget = Budget::read(options, options.one_of(&["iterations", "ms"])?)?;
    let handle = AgentHandle::new(&options.identity(), move || Flat::<G> {
        budget,
        records: Vec::new(),
        games: 0,
    });
    Ok(handle.with_timed(budget.is_timed()))
}

#[derive(Clone, Copy)]
struct Record<M> {
    chosen: M,
    games: u64,
    /// Wins less losses.
    lead: i64,
}

impl<M> Record<M> {
    fn mean(&self) -> Option<f64> {
        (self.games > 0).then(|| self.lead as f64 / self.games as f64)
    }

    fn estimate(&self) -> Option<Estimate> {
        self.mean().map(|mean| Estimate::new(mean as f32))
    }
}

struct Flat<G: Game> {
    budget: Budget,
    /// The moves of the last position, the best first.
    records: Vec<Record<G::Move>>,
    games: u64,
}

impl<G: Game> Agent<G> for Flat<G> {
    fn choose(&mut self, turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        let (game, side) = (turn.game, turn.game.turn(turn.position).side());
        let mut meter = self.budget.start(MOST_GAMES_BETWEEN_LOOKS, turn.stop);
        let mut moves = plain::moves(game, turn.position);
        self.records.clear();
        if let [only] = moves[..] {
            return Ok(only);
        }
        turn.rng.shuffle(&mut moves);
        self.records.extend(moves.iter().map(|&chosen| Record {
            chosen,
            games: 0,
            lead: 0,
        }));
        for index in (0..moves.len()).cycle() {
            if meter.is_spent() {
                break;
            }
            let (outcome, _) =
                game.playout(&plain::after(game, turn.position, moves[index]), turn.rng);
            self.records[index].games += 1;
            self.records[index].lead += i64::from(outcome.sign(side));
            meter.spent += 1;
        }
        self.games += meter.spent;
        // A move that was never tried comes last.
        let rank = |record: &Record<G::Move>| record.mean().unwrap_or(-2.0);
        pardal_core::sort::by(&mut self.records, |one, other| {
            rank(other).total_cmp(&rank(one))
        });
        Ok(self.records[0].chosen)
    }

    fn nodes(&self) -> u64 {
        self.games
    }

    fn estimate(&self) -> Option<Estimate> {
        self.records.first()?.estimate()
    }

    fn findings(&self, _game: &G) -> Option<Findings<G::Move>> {
        let line = vec![self.records.first()?.chosen];
        let moves = (self.records.iter())
            .map(|record| Candidate::new(record.chosen, record.games, record.estimate()));
        Some(Findings::new(1, line, moves.collect()))
    }
}
