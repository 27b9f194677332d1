//! What one game's results say, in plain words.

use pardal_core::Side;
use pardal_stats::Estimate;

use crate::results::Results;
use crate::table::{Value, counted, estimate_text, grouped, signed};

/// A sentence names at most this many things.
const MOST_NAMED: usize = 5;

pub(crate) fn of(game: &Results) -> Vec<String> {
    if game.counts().games() == 0 {
        return vec!["No game has been played.".to_owned()];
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

/// `a, b and c`, or the first few and the number of the others.
pub(crate) fn listed(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    if items.len() > MOST_NAMED {
        let others = items.split_off(MOST_NAMED - 1).len();
        items.push(format!("{others} more"));
    }
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

fn rate(estimate: Estimate) -> String {
    estimate_text(estimate, Value::Percent)
}

/// An agent is called the strongest only if the paired comparisons put it above every other.
pub(crate) fn strongest(game: &Results) -> Option<String> {
    let ranking = game.ranking();
    let (&best, others) = ranking
        .split_first()
        .filter(|_| game.sides_swap() && !game.comparisons.is_empty())?;
    let verdicts: Vec<_> = game
        .comparisons
        .iter()
        .filter_map(|comparison| comparison.verdict())
        .collect();
    let (name, score) = (game.agent(best), rate(game.standing(best, None)?));
    let those = |relation: &dyn Fn(usize) -> bool| -> Vec<_> {
        others
            .iter()
            .filter(|&&other| relation(other))
            .map(|&other| game.agent(other))
            .collect()
    };
    let above = those(&|other| verdicts.contains(&(other, best)));
    let level = those(&|other| !verdicts.contains(&(best, other)));
    Some(match others {
        _ if !above.is_empty() => format!(
            "{name} has the highest rating and scores {score}, but head to head it loses to {}.",
            listed(above)
        ),
        _ if !level.is_empty() => {
            format!(
                "{name} has the highest rating and scores {score}, but these games cannot tell it apart from {}.",
                listed(level)
            )
        }
        [other] => format!(
            "{name} is stronger than {}: over both sides it scores {score}.",
            game.agent(*other)
        ),
        _ => format!(
            "{name} is the strongest: it beats each of the other {} head to head, and scores {score} in all.",
            others.len()
        ),
    })
}

fn order(game: &Results) -> Option<String> {
    let rated = |agent| {
        Some(format!(
            "{} ({})",
            game.agent(agent),
            signed(game.elo(agent, None)?.value, 0)
        ))
    };
    let agents: Vec<_> = game.ranking().into_iter().filter_map(rated).collect();
    (agents.len() > 2 && game.sides_swap())
        .then(|| format!("By Elo rating the order is {}.", listed(agents)))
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
        let best = if scores.len() > 1 {
            "the best score: "
        } else {
            ""
        };
        Some(format!(
            "Playing {playing}, {} reached {best}{}.",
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
