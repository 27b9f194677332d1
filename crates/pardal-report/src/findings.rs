//! What one game's results say, in plain words.

mod leader;

use leader::{Lead, TIED_ELO};
use pardal_core::Side;
use pardal_core::words::listed;
use pardal_stats::Estimate;

use crate::results::Results;
use crate::table::{Value, counted, estimate_text, grouped, signed};

const UNPLAYED: &str = "No game has been played.";

/// The main finding, in a line.
pub(crate) fn headline(game: &Results) -> String {
    let has_rivals = (Side::BOTH.iter()).any(|&side| game.experiment.side(side).len() > 1);
    match (Lead::of(game), game.first_side_score()) {
        (Some(lead), _) if game.is_round_robin() => lead.headline(),
        (_, Some(_)) if !game.is_round_robin() && has_rivals => {
            best_by_side(game).unwrap_or_default()
        }
        (_, Some(score)) => format!(
            "Playing {} scores {}.",
            game.playing(Side::First),
            rate(score)
        ),
        (_, None) => UNPLAYED.to_owned(),
    }
}

pub(crate) fn of(game: &Results) -> Vec<String> {
    if game.counts().games() == 0 {
        return vec![UNPLAYED.to_owned()];
    }
    [
        strongest(game),
        order(game),
        best_by_side(game),
        favoured_side(game),
        self_play(game),
        endings(game),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn rate(estimate: Estimate) -> String {
    estimate_text(estimate, Value::Percent)
}

pub(crate) fn strongest(game: &Results) -> Option<String> {
    Lead::of(game).map(|lead| format!("{}{}", scope(game), lead.sentence()))
}

/// Only agents that play both sides can be compared over both.
fn scope(game: &Results) -> &'static str {
    match game.is_round_robin() {
        true => "",
        false => "Among the agents that play both sides: ",
    }
}

fn order(game: &Results) -> Option<String> {
    let rated = |agent| Some((game.agent(agent), signed(game.elo(agent, None)?.value, 0)));
    let agents: Vec<_> = game.all_rounders().into_iter().filter_map(rated).collect();
    let place = |equals: &[(&str, String)]| match equals {
        [(name, elo)] => format!("{name} ({elo})"),
        _ => {
            let names = listed(equals.iter().map(|(name, _)| *name));
            format!("{names} level ({})", equals[0].1)
        }
    };
    let places = Vec::from_iter(agents.chunk_by(|one, next| one.1 == next.1).map(place));
    (agents.len() > 2 && places.len() > 1 && game.sides_swap()).then(|| {
        format!(
            "{}By Elo rating the order is {}.",
            scope(game),
            listed(places)
        )
    })
}

pub(crate) fn best_by_side(game: &Results) -> Option<String> {
    // Without self-play the agents of a side may have met different opponents, which a rating allows for.
    let by_rating =
        !game.is_round_robin() && !game.experiment.self_play() && !game.all_rounders().is_empty();
    let best = |side: Side| {
        let scores = game.experiment.side(side).iter().filter_map(|&agent| {
            let score = game.side_score(agent, side)?;
            let rating = game.elo(agent, Some(side)).filter(|_| by_rating);
            Some((rating.unwrap_or(score).value, game.agent(agent), score))
        });
        let mut scores: Vec<_> = scores.collect();
        scores.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (&(merit, _, top), tie) = (scores.first()?, if by_rating { TIED_ELO } else { 0.0 });
        let leaders = scores.iter().filter(|(own, ..)| merit - own <= tie);
        let leaders = Vec::from_iter(leaders.map(|&(_, name, _)| name));
        let (top, count) = (rate(top), leaders.len());
        let found = match by_rating {
            _ if scores.len() == 1 => format!("reached {top}"),
            true if count == 1 => format!("has the highest rating, and scored {top}"),
            true => "share the highest rating".to_owned(),
            false if count == scores.len() => format!("each reached {top}"),
            false if count == 1 => format!("reached the best score: {top}"),
            false => format!("shared the best score: {top}"),
        };
        Some(format!(
            "Playing {}, {} {found}.",
            game.playing(side),
            listed(leaders)
        ))
    };
    Some(format!("{} {}", best(Side::First)?, best(Side::Second)?))
}

/// The verdict comes from the interval that stands beside it.
pub(crate) fn favoured_side(game: &Results) -> Option<String> {
    let (score, first) = (game.first_side_score()?, game.playing(Side::First));
    let share = format!(
        "Over all games, the agent playing {first} scores {}.",
        rate(score)
    );
    let Some(advantage) = game.advantage else {
        return Some(format!(
            "{share} The sides are fixed, so the run cannot tell the side's part in that from the agents'."
        ));
    };
    // Where the sides have different agents, a side's score says as much about those.
    let (measure, even, figure) = match game.is_round_robin() {
        true => (score, 0.5, share),
        false => {
            let worth = estimate_text(advantage, Value::Elo);
            let figure =
                format!("Allowing for who plays it, playing {first} is worth {worth} in Elo.");
            (advantage, 0.0, figure)
        }
    };
    let side = match (measure.low > even, measure.high < even) {
        (true, _) => Side::First,
        (_, true) => Side::Second,
        _ => return Some(format!("Neither side is clearly favoured. {figure}")),
    };
    Some(format!(
        "Among these agents it is better to play {}, by {:.0} Elo. {figure}",
        game.playing(side),
        advantage.value.abs()
    ))
}

/// Which side is favoured may depend on how well both are played.
fn self_play(game: &Results) -> Option<String> {
    let mirrors = game
        .records()
        .iter()
        .enumerate()
        .filter(|(_, record)| record.is_self_play());
    let mut scores: Vec<_> = mirrors
        .filter_map(|(pairing, record)| Some((game.agent(record.agents[0]), game.score(pairing)?)))
        .collect();
    scores.sort_by(|a, b| a.1.value.total_cmp(&b.1.value));
    let ((low_agent, low), (high_agent, high)) = (scores.first()?, scores.last()?);
    (low.high < high.low).then(|| {
        format!(
            "The balance depends on who plays: against itself, {low_agent} scores {} {} and {high_agent} {}.",
            Value::Percent(low.value),
            game.playing(Side::First),
            Value::Percent(high.value)
        )
    })
}

pub(crate) fn endings(game: &Results) -> Option<String> {
    let counts = game.counts();
    let parts = [
        (counts.move_cap_draws, "drawn by the move cap"),
        (counts.forfeit_wins + counts.forfeit_losses, "forfeited"),
    ];
    let part = |(count, how): (u64, &str)| {
        let share = Value::ratio(count as f64, counts.games(), Value::Percent);
        format!(
            "{} ({share}) {} {how}",
            grouped(count),
            if count == 1 { "was" } else { "were" }
        )
    };
    let parts: Vec<_> = parts
        .into_iter()
        .filter(|&(count, _)| count > 0)
        .map(part)
        .collect();
    (!parts.is_empty())
        .then(|| format!("Of {}, {}.", counted(counts.games(), "game"), listed(parts)))
}
