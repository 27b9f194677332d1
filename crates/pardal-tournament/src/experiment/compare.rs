//! Says how two experiments differ.

use pardal_core::Side;

use super::Experiment;

/// Each entry's label and definition.
type Entries<'a> = Vec<(&'a str, String)>;

impl Experiment {
    /// Why a round of this experiment would not have the rows of `other`'s.
    pub(crate) fn difference(&self, other: &Experiment) -> Option<String> {
        if self.seed != other.seed {
            return Some(format!("its seed is {}, not {}", self.seed, other.seed));
        }
        if self.self_play != other.self_play {
            return Some(format!("its `self-play` is {}", self.self_play));
        }
        let agents = |side| {
            let (own, others) = (self.agent_entries(side), other.agent_entries(side));
            compare(
                "agent",
                "options or command, or another file",
                &own,
                &others,
            )
        };
        compare(
            "game",
            "options or openings, or other rules",
            &self.game_entries(),
            &other.game_entries(),
        )
        .or_else(|| Side::BOTH.into_iter().find_map(agents))
    }

    pub(crate) fn shard_difference(&self, other: &Experiment) -> Option<String> {
        let name = |experiment: &Experiment| match experiment.shard {
            Some(shard) => format!("shard {shard}"),
            None => "a whole run".to_owned(),
        };
        (self.shard != other.shard).then(|| format!("it is {}, not {}", name(self), name(other)))
    }

    pub(super) fn game_entries(&self) -> Entries<'_> {
        let games = self.games.iter();
        games
            .map(|game| (&game.label[..], game.definition()))
            .collect()
    }

    pub(super) fn agent_entries(&self, side: Side) -> Entries<'_> {
        let agents = self.side(side).iter().map(|&agent| &self.agents[agent]);
        agents
            .map(|agent| (&agent.label[..], self.definition(agent)))
            .collect()
    }
}

fn compare(
    kind: &str,
    defined_by: &str,
    own: &Entries<'_>,
    others: &Entries<'_>,
) -> Option<String> {
    let labels = |entries: &Entries<'_>| {
        let labels = entries.iter().map(|(label, _)| format!("`{label}`"));
        labels.collect::<Vec<_>>().join(", ")
    };
    if labels(own) != labels(others) {
        return Some(format!(
            "its {kind}s are {}, not {}",
            labels(own),
            labels(others)
        ));
    }
    let ((label, _), _) = own.iter().zip(others).find(|(own, other)| own != other)?;
    Some(format!("its {kind} `{label}` has other {defined_by}"))
}
