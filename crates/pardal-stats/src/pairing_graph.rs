//! What the list of who met whom lets a fit tell apart.

use crate::bradley_terry::PairResult;

pub(crate) struct PairingGraph {
    /// Players linked by a chain of games. Ratings compare only inside a group.
    pub groups: Vec<Vec<usize>>,
    /// False if a change of the ratings could stand in for any advantage, as with fixed sides.
    pub shows_advantage: bool,
}

impl PairingGraph {
    pub fn new(players: usize, results: &[PairResult]) -> Self {
        let mut opponents = vec![Vec::new(); players];
        for result in results.iter().filter(|result| result.games() > 0.0) {
            opponents[result.first].push((result.second, -1));
            opponents[result.second].push((result.first, 1));
        }
        // Try to put every first player one level above its opponent; only a clash shows the advantage.
        let mut levels: Vec<Option<i64>> = vec![None; players];
        let mut graph = Self {
            groups: Vec::new(),
            shows_advantage: false,
        };
        for start in 0..players {
            if levels[start].is_some() {
                continue;
            }
            levels[start] = Some(0);
            let mut group = Vec::new();
            let mut open = vec![(start, 0)];
            while let Some((player, level)) = open.pop() {
                group.push(player);
                for &(opponent, step) in &opponents[player] {
                    match levels[opponent] {
                        Some(known) => graph.shows_advantage |= known != level + step,
                        None => {
                            levels[opponent] = Some(level + step);
                            open.push((opponent, level + step));
                        }
                    }
                }
            }
            graph.groups.push(group);
        }
        graph
    }
}
