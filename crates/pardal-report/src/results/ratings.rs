//! Two Bradley-Terry fits: one of each agent on each side, and one of the agents.

use pardal_core::Side;
use pardal_stats::{BradleyTerry, Estimate, PairResult, Ratings};

use crate::totals::{Record, Totals};

pub(super) struct Fits {
    /// For each agent: as `first`, as `second` and overall.
    pub elo: Vec<[Option<Estimate>; 3]>,
    pub advantage: Option<Estimate>,
    pub linked: bool,
}

/// Ratings average 0, or else are distances from the agent `anchor`, where games link the two.
pub(super) fn fit(totals: &Totals, anchor: Option<usize>) -> Fits {
    let (spread, dependence) = (&totals.spread, totals.clustering.dependence());
    let played = || totals.records.iter().filter(|record| record.games() > 0);
    let results = |player: &dyn Fn(usize, usize) -> usize| -> Vec<PairResult> {
        played()
            .map(|record| {
                let counts = record.counts(Side::First);
                let [first, second] = [0, 1].map(|side| player(record.agents[side], side));
                PairResult {
                    first,
                    second,
                    wins: counts.wins,
                    draws: counts.draws,
                    losses: counts.losses,
                }
            })
            .collect()
    };
    let seat = |agent: usize, side: usize| {
        spread.players[agent][side].expect("pairings come from the sides' lists")
    };
    let agents = spread.players.len();
    let copies = (totals.twins).most_copies(played().map(|record| record.agents));
    let model = |players: usize| BradleyTerry::new(players).with_copies(copies);
    let by_side = model(spread.players.iter().flatten().flatten().count()).fit(&results(&seat));
    let overall = model(agents)
        .with_advantage()
        .fit(&results(&|agent, _| agent));
    let overall = anchor.map_or(overall.clone(), |anchor| overall.anchored(anchor));
    // On a side that the anchor does not play, its other side is all there is to go by.
    let anchor_seats = [0, 1].map(|side| {
        let seats = spread.players[anchor?];
        seats[side].or(seats[1 - side])
    });
    let side_elo = anchor_seats.map(|seat| {
        let anchored = seat.map(|seat| by_side.anchored(seat));
        (anchored.as_ref().unwrap_or(&by_side)).clustered(&spread.by_side, dependence)
    });
    let mut overall_elo = overall.clustered(&spread.overall, dependence);
    // As in their scores, the luck of a game between twins cancels, which is no ground for certainty.
    let of_twins = |record: &&Record| !record.is_self_play() && totals.twins.are_one(record.agents);
    for agent in played().filter(of_twins).flat_map(|record| record.agents) {
        let (rating, plain) = (&mut overall_elo[agent], overall.elo(agent));
        let least = (plain.high - plain.value) / spread.worth[agent][2].sqrt();
        rating.low = rating.low.min(rating.value - least);
        rating.high = rating.high.max(rating.value + least);
    }

    let mut elo = vec![[None; 3]; agents];
    for (side, &agent) in played().flat_map(|record| record.agents.iter().enumerate()) {
        let seat = seat(agent, side);
        elo[agent][side] =
            reaches(&by_side, seat, anchor_seats[side]).then_some(side_elo[side][seat]);
        elo[agent][2] = reaches(&overall, agent, anchor).then_some(overall_elo[agent]);
    }
    Fits {
        elo,
        advantage: overall_elo.get(agents).copied(),
        linked: by_side.groups().len() == 1,
    }
}

/// Whether games link a player with the anchor, if there is one.
fn reaches(fit: &Ratings, player: usize, anchor: Option<usize>) -> bool {
    let has_both = |anchor, group: &[usize]| group.contains(&anchor) && group.contains(&player);
    anchor.is_none_or(|anchor| fit.groups().iter().any(|group| has_both(anchor, group)))
}
