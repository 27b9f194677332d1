//! Digests that tell whether two experiments, games or agents give the same rows.

use pardal_core::{Result, Seed, Side};
use pardal_files::Place;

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

    /// The same with the times of `cpu-ms`.
    pub(crate) fn timed_fingerprint(&self) -> String {
        let times = self.agents.iter().map(|agent| agent.cpu_ms);
        let times = format!("{:?} {:?}", self.cpu_ms, Vec::from_iter(times));
        digest(0, &[self.fingerprint(), times])
    }

    /// The agent's [definition](AgentEntry::definition) in all games.
    pub(super) fn definition(&self, agent: &AgentEntry) -> String {
        let each = (self.games.iter()).map(|game| agent.in_game(&game.label).definition());
        match agent.by_game.is_empty() {
            true => agent.definition(),
            false => digest(0, &Vec::from_iter(each)),
        }
    }

    /// Refuses a run's own copy whose files, as `resolved` found them, are not those that played.
    pub(crate) fn check_identities(&self, resolved: &Experiment) -> Result<()> {
        for (own, found) in self.games.iter().zip(&resolved.games) {
            own.check_identity(found.identity.as_deref())?;
        }
        let [own, found] =
            [self, resolved].map(|one| one.agents.iter().flat_map(AgentEntry::forms));
        for (own, found) in own.zip(found) {
            for (played, found) in own.identities.iter().zip(&found.identities) {
                check(
                    &own.label,
                    [played.as_deref(), found.as_deref()],
                    &own.place,
                )?;
            }
        }
        Ok(())
    }
}

impl GameEntry {
    /// Equal for entries that give the same games, whatever their labels.
    pub(crate) fn definition(&self) -> String {
        let openings = &self.openings;
        let game = (self.identity.clone()).unwrap_or_else(|| self.spec.to_string());
        let keys = format!("{game} {} {}", openings.plies, openings.value);
        digest(0, &[keys, openings.listed.join(",")])
    }

    pub(crate) fn check_identity(&self, found: Option<&str>) -> Result<()> {
        check(&self.label, [self.identity.as_deref(), found], &self.place)
    }
}

impl AgentEntry {
    /// Equal for entries that play the same moves, whatever their labels.
    pub(crate) fn definition(&self) -> String {
        let seats = self
            .seats
            .iter()
            .zip(&self.identities)
            .map(|seat| match seat {
                (Contestant::Spec(_), Some(identity)) => identity.clone(),
                (Contestant::Spec(spec), None) => spec.to_string(),
                (Contestant::Program(program), _) => digest(0, &program.command) + &program.name,
            });
        digest(0, &Vec::from_iter(seats))
    }
}

fn check(label: &str, [played, found]: [Option<&str>; 2], place: &Place) -> Result<()> {
    match played.is_none() || played == found {
        true => Ok(()),
        false => Err(place.error(format!(
            "`{label}` is no longer what this run played: its file or its options were edited. \
             Undo that, or repeat the run's command to restore them"
        ))),
    }
}

fn digest(seed: u64, parts: &[String]) -> String {
    let parts: Vec<&str> = parts.iter().map(String::as_str).collect();
    let [word] = Seed::new(seed, &parts).words(0);
    format!("{:012x}", word >> 16)
}
