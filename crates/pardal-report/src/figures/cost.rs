//! Strength against measured CPU time. It is in no CSV file, since it differs from run to run.

use pardal_core::Side;
use pardal_draw::Chart;
use pardal_tournament::Timing;

use super::curves::{self, Priced};
use super::ratings;
use crate::output::Figures;
use crate::results::Results;
use crate::table::{Table, Value};

pub(super) const NAME: &str = "cpu-time";

pub(super) fn add(game: &Results, timing: &Timing, figures: &mut Figures) {
    let priced = |(agent, entry)| {
        Some((
            agent,
            Priced::of(
                entry,
                timing.total(game.index, agent).ms()?,
                game.elo(agent, None)?,
            )?,
        ))
    };
    let (agents, points): (Vec<usize>, Vec<_>) = game
        .experiment
        .agents()
        .iter()
        .enumerate()
        .filter_map(priced)
        .unzip();
    if agents.len() < 2 {
        return;
    }
    figures.tables.push(table(game, timing, &agents));
    figures.charts.push(game.named(NAME, chart(game, &points)));
    let is_first = |curve: &str| {
        agents
            .iter()
            .zip(&points)
            .any(|(&agent, own)| own.curve == curve && game.plays(agent, Side::First))
    };
    figures.findings.extend(at_equal_cost(&points, |[a, b]| {
        game.sides_swap() || is_first(a) == is_first(b)
    }));
}

fn table(game: &Results, timing: &Timing, agents: &[usize]) -> Table {
    let usage = |&agent: &usize| timing.total(game.index, agent);
    Table::of(agents)
        .column("", "Agent", |&agent| game.agent(agent))
        .column("", "Moves", |agent| usage(agent).moves)
        .column("", "CPU ms per move", |agent| usage(agent).ms().map(Value::milliseconds))
        .column("", "Nodes per move", |agent| (usage(agent).nodes as f64 / usage(agent).moves as f64).round() as u64)
        .interval([""; 3], "Overall Elo", Value::Elo, |&agent| game.elo(agent, None)).foremost()
        .finish(
            game.file(NAME),
            game.title("Cost of a move"),
            format!("Means over each agent's own moves, as measured where the run was played. {}In brackets: {}.", game.zero(), game.intervals()),
        )
}

fn chart(game: &Results, points: &[Priced]) -> Chart {
    let sides = if game.sides_swap() {
        ""
    } else {
        " The sides are fixed, so compare only agents of one side."
    };
    Chart::new(
        game.title("Strength against CPU time"),
        curves::lines(ratings::axis(), points),
    )
    .subtitle("Overall ratings: at any one cost, the higher agent gives more for its time")
    .note(format!(
        "Times were measured where the run was played. {}Whiskers: {}.{sides}",
        game.zero(),
        game.intervals()
    ))
}

/// Compares the first two sweeps whose costs overlap, in the middle of the overlap.
fn at_equal_cost(points: &[Priced], can_compare: impl Fn([&str; 2]) -> bool) -> Option<String> {
    let curves = &curves::curves(points);
    let pairs = curves
        .iter()
        .enumerate()
        .flat_map(|(index, a)| curves[index + 1..].iter().map(move |b| [a, b]));
    pairs
        .filter(|[a, b]| can_compare([a.0, b.0]))
        .find_map(|[a, b]| {
            let from = a.1[0].milliseconds.max(b.1[0].milliseconds);
            let to = a.1.last()?.milliseconds.min(b.1.last()?.milliseconds);
            let time = (from < to).then(|| (from * to).sqrt())?;
            let ([elo_a, margin_a], [elo_b, margin_b]) = (elo_at(&a.1, time)?, elo_at(&b.1, time)?);
            let (ahead, behind) = if elo_a >= elo_b {
                (a.0, b.0)
            } else {
                (b.0, a.0)
            };

            let lead = (elo_a - elo_b).abs();
            let doubt = if lead < margin_a + margin_b {
                " Their intervals overlap there."
            } else {
                ""
            };
            let found = match lead < 1.0 {
                true => format!("{} and {} are rated level", a.0, b.0),
                false => format!("{ahead} is rated about {lead:.0} Elo above {behind}"),
            };
            Some(format!(
                "At an equal {} ms of CPU time a move, {found}, \
                 by interpolation between the measured budgets.{doubt}",
                Value::milliseconds(time),
            ))
        })
}

/// The rating at this cost, and half the width of its interval.
fn elo_at(costs: &[&Priced], time: f64) -> Option<[f64; 2]> {
    let pair = costs
        .windows(2)
        .find(|pair| pair[0].milliseconds <= time && time < pair[1].milliseconds)?;
    let share =
        (time / pair[0].milliseconds).ln() / (pair[1].milliseconds / pair[0].milliseconds).ln();
    let [from, to] = [pair[0].value, pair[1].value].map(|elo| [elo.value, elo.high - elo.value]);
    Some([0, 1].map(|part| from[part] + share * (to[part] - from[part])))
}
