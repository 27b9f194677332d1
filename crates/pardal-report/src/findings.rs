//! What one game's results say, in plain words.

mod leader;

use pardal_core::Side;
use pardal_stats::Estimate;

use crate::results::Results;
use crate::table::{Value, counted, estimate_text, grouped, listed, signed};
use leader::Lead;

const UNPLAYED: &str = "No game has been played.";

/// The main finding, in a line.
pub(crate) fn headline(game: &Results) -> String {
    match (Lead::of(game), game.first_side_score()) {
        (Some(lead), _) => lead.headline(),
        (None, Some(score)) => format!(
            "Playing {} scores {}.",
            game.playing(Side::First),
            rate(score)
        ),
        (None, None) => UNPLAYED.to_owned(),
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
    Lead::of(game).map(|lead| lead.sentence())
}

fn order(game: &Results) -> Option<String> {
    let rated = |agent| Some((game.agent(agent), signed(game.elo(agent, None)?.value, 0)));
    let agents: Vec<_> = game.ranking().into_iter().filter_map(rated).collect();
    let place = |equals: &[(&str, String)]| match equals {
        [(name, elo)] => format!("{name} ({elo})"),
        _ => {
            let names = listed(equals.iter().map(|(name, _)| *name));
            format!("{names} level ({})", equals[0].1)
        }
    };
    let places = Vec::from_iter(agents.chunk_by(|one, next| one.1 == next.1).map(place));
    (agents.len() > 2 && places.len() > 1 && game.sides_swap())
        .then(|| format!("By Elo rating the order is {}.", listed(places)))
}

pub(crate) fn best_by_side(game: &Results) -> Option<String> {
    let best = |side: Side| {
        let scores = game
            .experiment
            .side(side)
            .iter()
            .filter_map(|&agent| Some((agent, game.standing(agent, Some(side))?)));
        let mut scores: Vec<_> = scores.collect();
        scores.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
        let (top, playing) = (scores.first()?.1, game.playing(side));
        let leaders = scores
            .iter()
            .filter(|(_, score)| score.value == top.value)
            .map(|&(agent, _)| game.agent(agent));
        let leaders = Vec::from_iter(leaders);
        let best = match leaders.len() {
            _ if scores.len() == 1 => "reached ",
            count if count == scores.len() => "each reached ",
            1 => "reached the best score: ",
            _ => "shared the best score: ",
        };
        Some(format!(
            "Playing {playing}, {} {best}{}.",
            listed(leaders),
            rate(top)
        ))
    };
    Some(format!("{} {}", best(Side::First)?, best(Side::Second)?))
}

pub(crate) fn favoured_side(game: &Results) -> Option<String> {
    let (score, first) = (game.first_side_score()?, game.playing(Side::First));
    let share = format!(
        "Over all games, the agent playing {first} scores {}.",
        rate(score)
    );
    Some(match game.advantage {
        None => format!(
            "{share} The sides are fixed, so the run cannot tell the side's part in that from the agents'."
        ),
        Some(advantage) if advantage.low <= 0.0 && 0.0 <= advantage.high => {
            format!("Neither side is clearly favoured. {share}")
        }
        Some(advantage) => {
            let side = if advantage.value > 0.0 {
                Side::First
            } else {
                Side::Second
            };
            format!(
                "Among these agents it is better to play {}, by {:.0} Elo. {share}",
                game.playing(side),
                advantage.value.abs()
            )
        }
    })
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
