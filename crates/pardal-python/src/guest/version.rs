//! What can be seen of a game's rules, by which a run tells whether they have changed.

use std::sync::Arc;

use pardal_core::{Digests, Foreign, GameHandle, Rng, Seed, Side};
use pyo3::prelude::*;

use super::Guest;
use super::rules::Rules;
use crate::object;

/// Random games are played until they have so many plies, or are so many.
const PLIES: usize = 1000;
const GAMES: u64 = 40;

struct Version {
    object: Py<PyAny>,
    games: String,
}

impl Foreign for Version {
    fn digests(&self) -> Digests {
        let mut digests = object::digests(&self.object);
        digests.code.insert(
            "the course of its random games".to_owned(),
            self.games.clone(),
        );
        digests
    }
}

/// The game as its object is now, once it has kept the contract in some random games. It shares the
/// positions and values that `known` has found, unless the object has been changed.
pub(crate) fn current(py: Python<'_>, known: &GameHandle) -> PyResult<GameHandle> {
    let Some(old) = known.game::<Guest>() else {
        return Ok(known.clone());
    };
    let new = Guest::new(old.object().bind(py))?;
    let version = Version {
        object: new.object().clone_ref(py),
        games: random_games(py, &new.0.rules)?,
    };
    let plays_alike = *old.0.games.get_or_init(|| version.games.clone()) == version.games;
    let handle = if plays_alike && new.has_rules_of(old) {
        known.clone()
    } else {
        new.into_handle()
    };
    Ok(handle.with_foreign(Arc::new(version)))
}

/// A digest of their moves, evaluations and results.
fn random_games(py: Python<'_>, rules: &Rules) -> PyResult<String> {
    let (mut record, mut rng, mut all_plies) = (String::new(), Rng::new(0), 0);
    for _ in 0..GAMES {
        let mut node = rules.start(py)?;
        for plies in 1.. {
            if let Some(outcome) = node.outcome {
                record += Side::winner_name(outcome.winner);
                break;
            }
            node.moves
                .iter()
                .for_each(|&chosen| rules.write(chosen, &mut record));
            record += &format!(" {} {:.4} ", node.side, rules.evaluate(py, &node)?);
            let (name, place) = (rules.name_of(py, &node)?, rng.below(node.moves.len()));
            let (next, again) = (
                rules.after(py, &node, place, plies)?,
                rules.after(py, &node, place, plies)?,
            );
            let is_same = (&next.moves, next.outcome, rules.name_of(py, &next)?)
                == (&again.moves, again.outcome, rules.name_of(py, &again)?);
            if !is_same || rules.name_of(py, &node)? != name {
                return Err(rules.unsteady());
            }
            (node, all_plies) = (next, all_plies + 1);
        }
        if all_plies >= PLIES {
            break;
        }
    }
    Ok(format!(
        "{:016x}",
        Seed::new(0, &[&record]).words::<1>(0)[0]
    ))
}
