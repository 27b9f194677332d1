//! Digests that tell whether two experiments, games or agents give the same rows.

use pardal_core::{Seed, Side};

use super::{AgentEntry, Contestant, Experiment, GameEntry};

impl Experiment {
    /// A short digest of all that decides the rows of a round. It leaves out the number of rounds,
    /// the shard, and the folders and time limits of commands. It is the same in every release.
    pub fn fingerprint(&self) -> String {
        let [first, second] = Side::BOTH.map(|side| self.agent_entries(side));
        let mut parts = vec![self.self_play.to_string()];
        for entries in [self.game_entries(), first, second] {
            parts.push(entries.len().to_string());
            parts.extend(
                entries
                    .into_iter()
                    .map(|(label, definition)| definition + label),
            );
        }
        digest(self.seed, &parts)
    }
}

impl GameEntry {
    /// Equal for entries that give the same games, whatever their labels.
    pub(crate) fn definition(&self) -> String {
        let openings = &self.openings;
        let keys = format!("{} {} {}", self.spec, openings.plies, openings.value);
        digest(0, &[keys, openings.listed.join(",")])
    }
}

impl AgentEntry {
    /// Equal for entries that play the same moves, whatever their labels.
    pub(crate) fn definition(&self) -> String {
        let seat = |seat: &Contestant| match seat {
            Contestant::Spec(spec) => spec.to_string(),
            Contestant::Program(program) => digest(0, &program.command) + &program.name,
        };
        digest(0, &self.seats.iter().map(seat).collect::<Vec<_>>())
    }
}

fn digest(seed: u64, parts: &[String]) -> String {
    let parts: Vec<&str> = parts.iter().map(String::as_str).collect();
    let [word] = Seed::new(seed, &parts).words(0);
    format!("{:012x}", word >> 16)
}
