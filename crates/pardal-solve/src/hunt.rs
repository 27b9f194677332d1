//! Exact values of the hunts, by retrograde analysis.
//!
//! A [`plan`] solves the [`space`] of positions in stages, the end of the game first. The [`tables`]
//! keep the values with the many on turn, and any other follows from the moves that lead to those.

mod build;
pub mod cache;
mod column;
mod cost;
mod cube;
mod edges;
mod fault;
mod forward;
mod plan;
mod sliding;
mod space;
mod store;
mod subsets;
mod symmetry;
mod tables;
#[cfg(test)]
mod tests;
mod turns;
mod verdict;
mod work;

use std::collections::HashSet;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use pardal_core::{Game, Options, Oracle, SolveError, Spec, Supervisor, Value, memory, plain};
use pardal_leopards::{FileHunt, Hunt, Points, Position, Rules};

use fault::Fault;
use plan::{Method, Plan};
use space::Layer;
use store::Store;
use tables::{Need, Tables};
use verdict::Verdict;

/// The winner of every position of one hunt, and the distance to its end. In a game of more than 2³⁰
/// arrangements there are distances only after the drops. The tables are built on first use, and
/// kept in the [`cache`] if that takes more than a few seconds.
///
/// ```
/// use pardal_core::{Game, Oracle, Side, Value};
/// use pardal_leopards::{Hunt, Variant};
/// use pardal_solve::HuntOracle;
///
/// let game = Hunt::standard(Variant::LenChoa);
/// let value = HuntOracle::new(&game).value(&game.start());
/// assert_eq!(value, Value::win(Side::First, Some(13)));
/// ```
pub struct HuntOracle<G = Hunt> {
    game: G,
    rules: Rules,
    label: String,
    tables: OnceLock<Result<Tables, SolveError>>,
    /// The last to ask for the tables, who so hears if they must be mended.
    supervisor: RwLock<Arc<dyn Supervisor>>,
}

/// Who wins the arrangements with the same numbers of pieces and one side on turn, if there is no
/// move cap. All count, reachable or not, and with no symmetry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LayerCounts {
    /// The many's pieces in hand.
    pub in_hand: u32,
    /// Their pieces that are captured.
    pub captured: u32,
    /// Whether the few are on turn.
    pub few_on_turn: bool,
    /// The arrangements that the few win.
    pub few_win: u64,
    /// Those that are drawn.
    pub draws: u64,
    /// Those that the many win.
    pub many_win: u64,
}

impl HuntOracle {
    /// The oracle of this game.
    pub fn new(game: &Hunt) -> HuntOracle {
        HuntOracle::of(game.clone(), game.rules(), game.variant().manual().name)
    }

    /// The number of positions that can be reached from the start, finished ones included, with no
    /// ply counter and no symmetry.
    pub fn positions(&self) -> usize {
        let (variant, rules) = (self.game.variant(), &self.rules);
        let (pack, jumps, forced) = (rules.many.hand, rules.jumps_option(), rules.must_capture);
        let spec = format!("any:leopards={pack},jumps={jumps},must-capture={forced},max-plies=1e4");
        let game = Spec::parse(&spec)
            .and_then(|spec| variant.configure(&mut Options::new(&spec, variant.manual())?))
            .expect("only the move cap differs from a valid game");
        let (mut seen, mut reached, mut count) = (HashSet::new(), vec![game.start()], 0);
        while !reached.is_empty() {
            reached.retain(|position| seen.insert(game.key(position, 0)));
            count += reached.len();
            reached = reached.iter().flat_map(|it| children(&game, *it)).collect();
        }
        count
    }
}

impl HuntOracle<FileHunt> {
    /// The oracle of a game from a file. Messages and the cache call it `label`.
    pub fn of_file(game: &FileHunt, label: &str) -> Self {
        HuntOracle::of(game.clone(), game.rules(), label)
    }
}

fn children<G: Game>(game: &G, position: G::Position) -> impl Iterator<Item = G::Position> {
    let moves = plain::moves(game, &position).into_iter();
    moves.map(move |chosen| plain::after(game, &position, chosen))
}

impl<P: Points, G: Game<Position = Position<P>>> HuntOracle<G> {
    fn of(game: G, rules: &Rules, label: &str) -> Self {
        HuntOracle {
            game,
            rules: rules.clone(),
            label: label.to_owned(),
            tables: OnceLock::new(),
            supervisor: RwLock::new(Arc::new(())),
        }
    }

    /// The counts of every layer, from the end of the game to its start. They are for hunts whose
    /// few start on the board, and any other is refused.
    pub fn counts(&self, supervisor: &dyn Supervisor) -> Result<Vec<LayerCounts>, SolveError> {
        if self.rules.few.hand > 0 {
            return Err(SolveError::Refused(format!(
                "counts are for hunts whose few start on the board, and in `{}` they are dropped",
                self.label
            )));
        }
        let tables = self.tables()?;
        let summaries = tables.ask(Need::Counts, supervisor, |store| {
            Ok(store.summaries.clone())
        })?;
        let mut counts = Vec::new();
        for (stage, summary) in tables.plan.stages.iter().zip(summaries) {
            let few = stage.few.iter().map(|layer| (layer, true));
            let layers = few.chain(stage.many.iter().map(|layer| (layer, false)));
            let rows = layers
                .zip(summary.shares)
                .map(|((layer, few_on_turn), shares)| LayerCounts {
                    in_hand: layer.in_hand,
                    captured: layer.captured,
                    few_on_turn,
                    few_win: shares[0],
                    draws: shares[1],
                    many_win: shares[2],
                });
            match stage.method {
                Method::Sliding => counts.extend(Vec::from_iter(rows).into_iter().rev()),
                _ => counts.extend(rows.filter(|row| row.in_hand > 0)),
            }
        }
        Ok(counts)
    }

    fn tables(&self) -> Result<&Tables, SolveError> {
        let tables = match self.tables.get() {
            Some(tables) => tables,
            None => {
                // A refusal is kept for good, but memory that is short now may be free later.
                let _sets = memory::claim(cost::memory_of_the_few(&self.rules))?;
                let plan = || Plan::new(&self.rules, &self.label);
                (self.tables).get_or_init(|| Ok(Tables::new(plan()?, &self.label, None)))
            }
        };
        tables.as_ref().map_err(Clone::clone)
    }

    fn need(&self, position: &Position<P>) -> Need {
        match self.rules.are_drops_over(position) {
            true => Need::AfterTheDrops,
            false => Need::Everything,
        }
    }

    fn try_value(
        &self,
        position: &Position<P>,
        supervisor: &dyn Supervisor,
    ) -> Result<Value, SolveError> {
        if let Some(outcome) = self.game.outcome(position) {
            return Ok(outcome
                .winner
                .map_or(Value::DRAW, |winner| Value::win(winner, Some(0))));
        }
        let (tables, need) = (self.tables()?, self.need(position));
        let verdict = tables.ask(need, supervisor, |store| {
            self.verdict(tables, store, position)
        })?;
        let Some(plies) = verdict.plies().map(u32::from) else {
            return Ok(Value::DRAW);
        };
        let winner = if verdict > Verdict::DRAW {
            &self.rules.few
        } else {
            &self.rules.many
        };
        Ok(
            if need == Need::Everything && !tables.plan.keeps_distances {
                Value::win(winner.side, None)
            } else if position.ply() + plies > self.rules.max_plies {
                // A win that the cap cuts off is a draw, never a loss: its owner can still play for it.
                Value::DRAW
            } else {
                Value::win(winner.side, Some(plies))
            },
        )
    }

    fn verdict(
        &self,
        tables: &Tables,
        store: &Store,
        position: &Position<P>,
    ) -> Result<Verdict, Fault> {
        let few = self.rules.few.side;
        match self.game.outcome(position).map(|outcome| outcome.winner) {
            Some(None) => Ok(Verdict::DRAW),
            Some(Some(winner)) if winner == few => Ok(Verdict::few_win(0)),
            Some(_) => Ok(Verdict::many_win(0)),
            None if self.game.turn(position).side() == few => children(&self.game, *position)
                .try_fold(Verdict::NOTHING, |best, child| {
                    Ok(best.max(self.verdict(tables, store, &child)?.before(1)))
                }),
            None => {
                let layer = Layer {
                    few: position.few().count_ones(),
                    in_hand: position.in_hand(),
                    captured: self.game.captures(position),
                };
                tables.verdict(store, layer, [position.few(), position.many()])
            }
        }
    }
}

impl<P: Points, G: Game<Position = Position<P>>> Oracle<G> for HuntOracle<G> {
    fn value(&self, position: &Position<P>) -> Value {
        let supervisor = self
            .supervisor
            .read()
            .unwrap_or_else(PoisonError::into_inner);
        self.try_value(position, &**supervisor)
            .unwrap_or_else(|error| {
                supervisor.give_up(&error);
                panic!("{error}")
            })
    }

    fn prepare(
        &self,
        from: &Position<P>,
        supervisor: &Arc<dyn Supervisor>,
    ) -> Result<(), SolveError> {
        *self
            .supervisor
            .write()
            .unwrap_or_else(PoisonError::into_inner) = Arc::clone(supervisor);
        self.try_value(from, &**supervisor).map(drop)
    }
}
