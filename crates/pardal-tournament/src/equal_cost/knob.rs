//! Where an agent takes a counted budget.

use pardal_core::{AnyCatalogue, GameHandle, Result, Spec};

use crate::{AgentEntry, Contestant};

/// The options that count a search's work.
const COUNTS: [&str; 3] = ["iterations", "nodes", "simulations"];
const OTHER_BUDGETS: [&str; 2] = ["depth", "ms"];

/// How an agent that has no budget is given one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Knob {
    /// As this option of its spec.
    Option(&'static str),
    /// In its command, or by a method of a Python object.
    Program,
}

impl Knob {
    /// That of an agent in `game`; none if it has a budget, or takes none.
    pub fn of(
        entry: &AgentEntry,
        game: &GameHandle,
        catalogue: &dyn AnyCatalogue,
    ) -> Result<Option<Knob>> {
        let mut knobs = entry
            .seats
            .iter()
            .zip(&entry.makers)
            .filter_map(|seat| match seat {
                (Contestant::Spec(spec), None)
                    if spec.name() != "perfect" && Knob::budget_key(spec).is_none() =>
                {
                    Knob::counted_option(spec, game, catalogue).map(Knob::Option)
                }
                (Contestant::Program(program), maker) if program.budget.is_none() => {
                    let takes = maker
                        .as_ref()
                        .map_or(program.takes_budget(), |own| own.takes_budget);
                    takes.then_some(Knob::Program)
                }
                _ => None,
            });
        match knobs.next() {
            Some(_) if entry.seats.len() > 1 => Err(entry.place.error(format!(
                "`cpu-ms` cannot time the seats of `{}` apart; give each a budget",
                entry.label
            ))),
            knob => Ok(knob),
        }
    }

    /// The option that would count the agent's work in `game`.
    pub fn counted_option(
        spec: &Spec,
        game: &GameHandle,
        catalogue: &dyn AnyCatalogue,
    ) -> Option<&'static str> {
        COUNTS.into_iter().find(|key| {
            catalogue
                .agent(game, &spec.with_option(key, Some(1)))
                .is_ok()
        })
    }

    /// The option with which a spec sets its budget, if it does.
    pub fn budget_key(spec: &Spec) -> Option<&'static str> {
        (COUNTS.into_iter().chain(OTHER_BUDGETS)).find(|key| spec.get(key).is_some())
    }

    /// The agent with this budget.
    pub fn turned(self, entry: &AgentEntry, count: u64) -> AgentEntry {
        let mut entry = AgentEntry {
            by_game: Vec::new(),
            cpu_ms: None,
            sweep: None,
            ..entry.clone()
        };
        match (self, &mut entry.seats[0]) {
            (Knob::Option(key), Contestant::Spec(spec)) => {
                *spec = spec.with_option(key, Some(count))
            }
            (_, Contestant::Program(program)) => program.budget = Some(count),
            (Knob::Program, Contestant::Spec(_)) => unreachable!("a knob is of its own agent"),
        }
        entry
    }

    /// The budget that an agent has there.
    pub(super) fn reading(self, entry: &AgentEntry) -> Option<u64> {
        match (self, &entry.seats[..]) {
            (Knob::Option(key), [Contestant::Spec(spec)]) => spec.get(key)?.parse().ok(),
            (Knob::Program, [Contestant::Program(program)]) => program.budget,
            _ => None,
        }
    }
}
