//! Finds results that no ranking can explain.

use std::collections::VecDeque;

/// A shortest ring of players in which each beats the next and the last beats the first, given
/// `(winner, loser)` pairs; `None` if the results are transitive.
pub fn shortest_cycle(players: usize, beats: &[(usize, usize)]) -> Option<Vec<usize>> {
    let mut beaten = vec![Vec::new(); players];
    for &(winner, loser) in beats {
        beaten[winner].push(loser);
    }
    (0..players)
        .filter_map(|start| cycle_through(start, &beaten))
        .min_by_key(Vec::len)
}

fn cycle_through(start: usize, beaten: &[Vec<usize>]) -> Option<Vec<usize>> {
    let mut reached_from = vec![None; beaten.len()];
    let mut queue = VecDeque::from([start]);
    while let Some(winner) = queue.pop_front() {
        for &loser in &beaten[winner] {
            if loser == start {
                let mut ring: Vec<_> =
                    std::iter::successors(Some(winner), |&at| reached_from[at]).collect();
                ring.reverse();
                return Some(ring);
            }
            if reached_from[loser].is_none() {
                reached_from[loser] = Some(winner);
                queue.push_back(loser);
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_shortest_ring_only_where_there_is_one() {
        let mut beats = vec![(0, 1), (1, 2), (2, 3), (0, 4)];
        assert_eq!(shortest_cycle(5, &beats), None);
        beats.push((3, 0));
        assert_eq!(shortest_cycle(5, &beats), Some(vec![0, 1, 2, 3]));
        beats.push((3, 1));
        assert_eq!(shortest_cycle(5, &beats), Some(vec![1, 2, 3]));
    }
}
