//! Agents that are one agent under several names.
//!
//! Seeds come from identities and not from names, so such twins play the very same games: against
//! any third agent, and against each other with the sides either way round.

use std::collections::HashMap;

use pardal_tournament::Experiment;

/// For each agent, the first of the experiment that has its seeds.
#[derive(Clone)]
pub(crate) struct Twins(Vec<usize>);

impl Twins {
    /// Those of the game with this index.
    pub fn of(experiment: &Experiment, game: usize) -> Twins {
        let mut firsts = HashMap::new();
        let original = |agent| {
            *firsts
                .entry(experiment.agent_in(game, agent).identity())
                .or_insert(agent)
        };
        Twins((0..experiment.agents().len()).map(original).collect())
    }

    /// The names of each agent that has several, as places in the experiment.
    pub fn groups(&self) -> Vec<Vec<usize>> {
        let mut groups = vec![Vec::new(); self.0.len()];
        for (agent, &original) in self.0.iter().enumerate() {
            groups[original].push(agent);
        }
        groups.retain(|group| group.len() > 1);
        groups
    }

    /// Equal for pairings that play the same games.
    pub fn originals(&self, agents: [usize; 2]) -> [usize; 2] {
        agents.map(|agent| self.0[agent])
    }

    pub fn are_one(&self, agents: [usize; 2]) -> bool {
        self.0[agents[0]] == self.0[agents[1]]
    }

    /// The most pairings that play one and the same game.
    pub fn most_copies(&self, pairings: impl Iterator<Item = [usize; 2]>) -> u32 {
        self.copies(pairings).max().unwrap_or(1)
    }

    /// What a game of these pairings is worth, if an independent one is worth 1: a half if each is
    /// there twice, and Kish's count in general.
    ///
    /// Weighing every game of a sum by this changes neither its ratio nor the spread between its
    /// clusters, but only the number of games that an interval may take for granted.
    pub fn worth(&self, pairings: impl Iterator<Item = [usize; 2]>) -> f64 {
        let (games, squares) = (self.copies(pairings).map(f64::from))
            .fold((0.0, 0.0), |sums, n| (sums.0 + n, sums.1 + n * n));
        if games > 0.0 { games / squares } else { 1.0 }
    }

    fn copies(&self, pairings: impl Iterator<Item = [usize; 2]>) -> impl Iterator<Item = u32> {
        let mut copies = HashMap::new();
        pairings.for_each(|agents| *copies.entry(self.originals(agents)).or_default() += 1);
        copies.into_values()
    }
}
