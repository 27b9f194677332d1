//! Strength against measured CPU time. It is in no CSV file, since it differs from run to run.

use pardal_core::Side;
use pardal_core::words::isolated;
use pardal_draw::{Axis, Chart, LinePoint, Lines};
use pardal_stats::Estimate;
use pardal_tournament::Timing;

use super::sweeps::group;
use super::{measure, ratings};
use crate::output::Figures;
use crate::results::Results;
use crate::table::{Table, Value};

pub(super) const NAME: &str = "cpu-time";

/// One agent's cost and strength.
struct Cost {
    agent: usize,
    moves: u64,
    nodes: u64,
    milliseconds: f64,
    elo: Estimate,
}

/// The agents of one sweep, or one agent alone, cheapest first.
type Curve<'a> = (&'a str, Vec<&'a Cost>);

pub(super) fn add(game: &Results, timing: &Timing, figures: &mut Figures) {
    let agents = game.experiment.agents();
    let cost = |agent| {
        let [first, second] = Side::BOTH.map(|side| timing.get(game.index, agent, side));
        let (moves, cpu) = (
            first.moves.saturating_add(second.moves),
            first.cpu.saturating_add(second.cpu),
        );
        let milliseconds = 1000.0 * cpu.as_secs_f64() / moves as f64;
        let cost = Cost {
            agent,
            moves,
            nodes: first.nodes.saturating_add(second.nodes),
            milliseconds,
            elo: game.elo(agent, None)?,
        };
        milliseconds.is_normal().then_some(cost)
    };
    let costs: Vec<Cost> = (0..agents.len()).filter_map(cost).collect();
    if costs.len() < 2 {
        return;
    }
    let family = |agent: usize| {
        agents[agent]
            .sweep
            .as_ref()
            .map_or(game.agent(agent), |sweep| &sweep.family)
    };
    let mut curves: Vec<Curve> = group(costs.iter().map(|cost| (family(cost.agent), cost)));
    for (_, costs) in &mut curves {
        costs.sort_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds));
    }
    figures.tables.push(table(game, &costs));
    figures.charts.push(game.named(NAME, chart(game, &curves)));
    figures.findings.extend(at_equal_cost(game, &curves));
}

/// So many decimals that two digits show.
fn milliseconds(time: f64) -> Value {
    Value::Decimal(time, (1.0 - time.log10().floor()).max(0.0) as usize)
}

fn table(game: &Results, costs: &[Cost]) -> Table {
    Table::of(costs)
        .column("", "Agent", |cost| game.agent(cost.agent))
        .column("", "Moves", |cost| cost.moves)
        .column("", "CPU ms per move", |cost| milliseconds(cost.milliseconds))
        .column("", "Nodes per move", |cost| (cost.nodes as f64 / cost.moves as f64).round() as u64)
        .interval([""; 3], "Overall Elo", Value::Elo, |cost| Some(cost.elo)).foremost()
        .finish(
            game.file(NAME),
            game.title("Cost of a move"),
            format!("Means over each agent's own moves, as measured where the run was played. {}In brackets: {}.", game.zero(), game.intervals()),
        )
}

fn chart(game: &Results, curves: &[Curve]) -> Chart {
    let point = |cost: &&Cost| {
        let swept = game.experiment.agents()[cost.agent]
            .sweep
            .iter()
            .flat_map(|sweep| &sweep.values);
        let values: Vec<_> = swept.map(|(_, value)| value.as_str()).collect();
        LinePoint::new(cost.milliseconds, measure(cost.elo)).label(values.join(", "))
    };
    let lines = Lines::new(
        Axis::log("CPU time per move (ms, log scale)"),
        ratings::axis(),
    );
    let lines = curves.iter().fold(lines, |lines, (name, costs)| {
        lines.series(*name, costs.iter().map(point))
    });
    let sides = if game.sides_swap() {
        ""
    } else {
        " The sides are fixed, so compare only agents of one side."
    };
    Chart::new(game.title("Strength against CPU time"), lines)
        .subtitle("Overall ratings: at any one cost, the higher agent gives more for its time")
        .note(format!(
            "Times were measured where the run was played. {}Whiskers: {}.{sides}",
            game.zero(),
            game.intervals()
        ))
}

/// Compares the first two sweeps whose costs overlap, in the middle of the overlap.
fn at_equal_cost(game: &Results, curves: &[Curve]) -> Option<String> {
    let side = |(_, costs): &Curve| game.plays(costs[0].agent, Side::First);
    let pairs = curves
        .iter()
        .enumerate()
        .flat_map(|(index, a)| curves[index + 1..].iter().map(move |b| [a, b]));
    pairs
        .filter(|[a, b]| game.sides_swap() || side(a) == side(b))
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
            let [ahead, behind] = [ahead, behind].map(isolated);
            let lead = (elo_a - elo_b).abs();
            let doubt = if lead < margin_a + margin_b {
                " Their intervals overlap there."
            } else {
                ""
            };
            let found = match lead < 1.0 {
                true => format!("{} and {} are rated level", isolated(a.0), isolated(b.0)),
                false => format!("{ahead} is rated about {lead:.0} Elo above {behind}"),
            };
            Some(format!(
                "At an equal {} ms of CPU time a move, {found}, \
                 by interpolation between the measured budgets.{doubt}",
                milliseconds(time),
            ))
        })
}

/// The rating at this cost, and half the width of its interval.
fn elo_at(costs: &[&Cost], time: f64) -> Option<[f64; 2]> {
    let pair = costs
        .windows(2)
        .find(|pair| pair[0].milliseconds <= time && time < pair[1].milliseconds)?;
    let share =
        (time / pair[0].milliseconds).ln() / (pair[1].milliseconds / pair[0].milliseconds).ln();
    let [from, to] = [pair[0].elo, pair[1].elo].map(|elo| [elo.value, elo.high - elo.value]);
    Some([0, 1].map(|part| from[part] + share * (to[part] - from[part])))
}
