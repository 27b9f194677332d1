//! Gives games from elsewhere their rounds, whatever the order of their rows.

use std::collections::HashMap;

use pardal_core::Seed;

use super::Played;

/// Two agents that have met so often from each side are compared on all their games.
const LEAST_SHARED_ROUNDS: usize = 20;

/// Numbers the rounds of one game's rows, and says whether they are clusters. `names` are the agents'.
pub(super) fn number(mut rows: Vec<&mut Played>, names: &[String]) -> bool {
    rows.sort_by(|one, other| {
        let order = |row: &Played| (row.agents.map(|agent| &names[agent]), row.winner, row.plies);
        (&one.given_round, order(one), &one.moves).cmp(&(
            &other.given_round,
            order(other),
            &other.moves,
        ))
    });
    // Rounds pair the games up, which must not go by their results.
    Seed::new(0, &["import"]).rng(0).shuffle(&mut rows);
    rows.sort_by(|one, other| one.given_round.cmp(&other.given_round));
    let is_one_round = |one: &&mut Played, other: &&mut Played| {
        one.given_round.is_some() && one.given_round == other.given_round
    };
    let has_openings = rows.iter().any(|row| row.opening_plies != Some(0));
    if has_openings && rows.chunk_by(is_one_round).count() < rows.len() {
        for (round, cluster) in (1..).zip(rows.chunk_by_mut(is_one_round)) {
            cluster.iter_mut().for_each(|row| row.round = round);
        }
        return true;
    }
    let mut totals = HashMap::<_, usize>::new();
    rows.iter()
        .for_each(|row| *totals.entry(row.agents).or_default() += 1);
    let mut seen = HashMap::<_, usize>::new();
    for row in rows {
        let ([first, second], earlier) = (row.agents, seen.entry(row.agents).or_default());
        let back = totals
            .get(&[second, first])
            .filter(|&&games| games >= LEAST_SHARED_ROUNDS);
        row.round = 1 + back.map_or(*earlier, |games| *earlier % games) as u64;
        *earlier += 1;
    }
    false
}
