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
mod prospect;
mod sliding;
mod space;
mod store;
mod subsets;
mod symmetry;
mod tables;
#[cfg(test)]
mod tests;
mod turns;
mod work;

use std::sync::OnceLock;

use fault::Fault;
use pardal_core::{Control, Error, Game, Oracle, Value, memory, plain};
use pardal_leopards::{FileHunt, Hunt, Points, Position, Rules};
use plan::{Method, Plan};
use prospect::Prospect;
use space::Layer;
use store::Store;
use tables::{Need, Tables};

/// The winner of every position of one hunt, and the distance to its end. In a game of more than 2³⁰
/// arrangements there are distances only after the drops. The tables are built on first use, and
/// kept in the [`cache`] if that takes more than a few seconds.
///
/// ```
/// use pardal_core::{Control, Game, Oracle, Side, Value};
/// use pardal_leopards::{Hunt, Variant};
/// use pardal_solve::HuntOracle;
///
/// let game = Hunt::standard(Variant::LenChoa);
/// let value = HuntOracle::new(&game).value(&game.start(), &Control::default());
/// assert_eq!(value, Ok(Value::win(Side::First, Some(13))));
/// ```
pub struct HuntOracle<G = Hunt> {
    game: G,
    rules: Rules,
    label: String,
    tables: OnceLock<Result<Tables, Error>>,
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
        }
    }

    /// The counts of every layer, from the end of the game to its start. They are for hunts whose
    /// few start on the board, and any other is refused.
    pub fn counts(&self, control: &Control) -> Result<Vec<LayerCounts>, Error> {
        if self.rules.few.hand > 0 {
            return Err(Error::unsolvable(format!(
                "counts are for hunts whose few start on the board, and in `{}` they are dropped",
                self.label
            )));
        }
        let tables = self.tables()?;
        let summaries = tables.ask(Need::Counts, control, |store| Ok(store.summaries.clone()))?;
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

    fn tables(&self) -> Result<&Tables, Error> {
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
        if self.rules.are_drops_over(position) {
            return Need::AfterTheDrops;
        }
        let is_next = self.game.turn(position).side() == self.rules.many.side;
        let drops = (2 * position.in_hand()).saturating_sub(is_next.into());
        let in_chains = self.rules.captures_to_win.filter(|_| self.rules.chains);
        Need::Everything(
            position.ply()
                + drops
                + in_chains.map_or(0, |count| count - self.game.captures(position)),
        )
    }

    fn prospect(
        &self,
        tables: &Tables,
        store: &Store,
        position: &Position<P>,
    ) -> Result<Prospect, Fault> {
        let few = self.rules.few.side;
        match self.game.outcome(position).map(|outcome| outcome.winner) {
            Some(None) => Ok(Prospect::DRAW),
            Some(Some(winner)) if winner == few => Ok(Prospect::few_win(0)),
            Some(_) => Ok(Prospect::many_win(0)),
            None if self.game.turn(position).side() == few => children(&self.game, *position)
                .try_fold(Prospect::NOTHING, |best, child| {
                    Ok(best.max(self.prospect(tables, store, &child)?.before(1)))
                }),
            None => {
                let layer = Layer {
                    few: position.few().count_ones(),
                    in_hand: position.in_hand(),
                    captured: self.game.captures(position),
                };
                tables.prospect(store, layer, [position.few(), position.many()])
            }
        }
    }
}

impl<P: Points, G: Game<Position = Position<P>>> Oracle<G> for HuntOracle<G> {
    fn value(&self, position: &Position<P>, control: &Control) -> Result<Value, Error> {
        if let Some(outcome) = self.game.outcome(position) {
            return Ok(outcome
                .winner
                .map_or(Value::DRAW, |winner| Value::win(winner, Some(0))));
        }
        let (tables, need) = (self.tables()?, self.need(position));
        let prospect = tables.ask(need, control, |store| {
            self.prospect(tables, store, position)
        })?;
        let Some(plies) = prospect.plies().map(u32::from) else {
            return Ok(Value::DRAW);
        };
        let winner = if prospect > Prospect::DRAW {
            &self.rules.few
        } else {
            &self.rules.many
        };
        Ok(
            if need != Need::AfterTheDrops && !tables.plan.keeps_distances {
                Value::win(winner.side, None)
            } else if position.ply() + plies > self.rules.max_plies {
                // A win that the cap cuts off is a draw, never a loss: its owner can still play for it.
                Value::DRAW
            } else {
                Value::win(winner.side, Some(plies))
            },
        )
    }

    fn is_too_large(&self) -> bool {
        self.tables().is_err_and(|error| error.is_bad_input())
    }

    fn prepare(&self, from: &Position<P>, control: &Control) -> Result<(), Error> {
        self.value(from, control).map(drop)
    }
}
