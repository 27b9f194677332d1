//! Charts of blunder rates.

use std::ops::RangeInclusive;

use pardal_core::Side;
use pardal_draw::{Axis, Chart, Intervals, LinePoint, Lines, Matrix, Shading};
use pardal_stats::Estimate;

use super::Rate;
use super::by_ply::{Limits, PlyCounts, add, pool_starts};
use crate::Subject;
use crate::figures::measure;

/// More lines than this hide each other.
const MOST_LINES: usize = 4;
const MOST_COLUMNS: u64 = 10;
/// A rate of fewer decisions is mostly noise.
const LEAST_DECISIONS: u64 = 20;

/// A scale that just holds these rates: agents that are all near perfect would vanish on the full one.
pub(super) fn rate_axis(label: &str, rates: impl Iterator<Item = f64>) -> Axis {
    let highest = rates.fold(0.0, f64::max);
    let top = [0.02, 0.05, 0.1, 0.2, 0.5]
        .into_iter()
        .find(|&top| highest <= top);
    Axis::percent(label).range(0.0, top.unwrap_or(1.0))
}

/// Bars with intervals: a row for each agent, and a bar for each side.
pub(super) fn rate_chart<'a>(
    title: &str,
    axis: &str,
    rates: impl Iterator<Item = (&'a Subject, Rate)>,
) -> Chart {
    let rates: Vec<_> = rates.collect();
    let mut agents: Vec<&str> = rates.iter().map(|(whose, _)| &*whose.agent).collect();
    agents.dedup();
    let found = rates.iter().filter_map(|(_, rate)| rate.estimate());
    let axis = rate_axis(axis, found.map(|found| found.high));
    let mut plot = Intervals::bars(axis, agents.iter().copied());
    for side in Side::BOTH {
        let of_side = || rates.iter().filter(|(whose, _)| whose.side == Some(side));
        let bar = |agent: &&str| {
            let (_, rate) = of_side().find(|(whose, _)| whose.agent == *agent)?;
            rate.estimate().map(measure)
        };
        if let Some((whose, _)) = of_side().next() {
            plot = plot.series(format!("as {}", whose.role), agents.iter().map(bar));
        }
    }
    Chart::new(title, plot)
}

/// A line for each agent, from its plies on one side and the intervals of their pools. `intervals`
/// says how those were made. Many agents get a row each instead.
pub(super) fn ply_chart<'a>(
    title: &str,
    intervals: &str,
    agents: impl Iterator<Item = (&'a str, &'a PlyCounts, &'a Limits)>,
) -> Chart {
    // An agent with no decision stays among the lines, so that each has one colour on both sides.
    let agents = Vec::from_iter(agents);
    let deciding = Vec::from_iter(
        agents
            .iter()
            .copied()
            .filter(|(_, plies, _)| !plies.is_empty()),
    );
    if deciding.len() > MOST_LINES {
        return ply_matrix(title, &deciding);
    }
    let series = Vec::from_iter(
        agents
            .into_iter()
            .map(|(agent, plies, pools)| (agent, pooled(plies, pools))),
    );
    let points = || series.iter().flat_map(|(_, points)| points);
    let has_intervals = points().any(|(_, rate)| rate.low < rate.high);
    let axis = rate_axis("Blunder rate", points().map(|(_, rate)| rate.high));
    let mut plot = Lines::new(Axis::whole("Ply"), axis).with_bands();
    for (agent, points) in &series {
        let drawn = |&(ply, rate): &(f64, Estimate)| LinePoint::new(ply, measure(rate));
        plot = plot.series(*agent, points.iter().map(drawn));
    }
    Chart::new(title, plot).note(format!(
        "Blunders per decision at each ply. Neighbouring plies with few decisions are pooled into one point, drawn at their mean. {}",
        if has_intervals { intervals } else { "A new analysis would add intervals." }
    ))
}

fn ply_matrix(title: &str, agents: &[(&str, &PlyCounts, &Limits)]) -> Chart {
    let mut all = PlyCounts::new();
    for (&ply, &counts) in agents.iter().flat_map(|(_, plies, _)| *plies) {
        add(all.entry(ply).or_default(), counts);
    }
    let spans = even_spans(&all, 2 * LEAST_DECISIONS * agents.len() as u64);
    let name = |span: &RangeInclusive<u32>| match (span.start(), span.end()) {
        (start, end) if start == end => start.to_string(),
        (start, end) => format!("{start}–{end}"),
    };
    let rows = agents.iter().map(|&(agent, ..)| agent);
    let mut plot = Matrix::new(
        rows,
        spans.iter().map(name),
        Shading::sequential("no blunders", "only blunders"),
    )
    .titles("Agent", "Plies");
    for (row, (_, plies, _)) in agents.iter().enumerate() {
        for (column, span) in spans.iter().enumerate() {
            let [blunders, decisions] = [0, 1].map(|part| {
                plies
                    .range(span.clone())
                    .map(|(_, counts)| counts[part])
                    .sum::<u64>()
            });
            if decisions >= LEAST_DECISIONS {
                let rate = blunders as f64 / decisions as f64;
                plot.set([row, column], rate, format!("{:.0}%", 100.0 * rate), "");
            }
        }
    }
    Chart::new(title, plot).note(format!("Blunders per decision. A cell with fewer than {LEAST_DECISIONS} decisions is left empty. Each agent met its own positions, so these rates do not rank the agents. blunders-by-ply.csv has the counts and intervals."))
}

/// Runs of plies that hold about as many decisions each, and but for the last at least `least`.
fn even_spans(plies: &PlyCounts, least: u64) -> Vec<RangeInclusive<u32>> {
    let total: u64 = plies.values().map(|[_, decisions]| decisions).sum();
    let (mut spans, mut held) = (Vec::<RangeInclusive<u32>>::new(), 0);
    for (&ply, &[_, decisions]) in plies {
        match spans.last_mut() {
            Some(last) if held < least.max(total.div_ceil(MOST_COLUMNS)) => {
                *last = *last.start()..=ply
            }
            _ => {
                spans.push(ply..=ply);
                held = 0;
            }
        }
        held += decisions;
    }
    spans
}

/// The mean ply and the blunder rate of each pool.
fn pooled(plies: &PlyCounts, pools: &Limits) -> Vec<(f64, Estimate)> {
    let starts = match pools.is_empty() {
        true => pool_starts(plies),
        false => pools.keys().copied().collect(),
    };
    let ends = starts.iter().copied().skip(1).chain([u32::MAX]);
    let point = |(&start, end): (&u32, u32)| {
        let sum = |part: fn(u64, [u64; 2]) -> u64| -> f64 {
            let each = plies.range(start..end);
            each.map(|(&ply, &counts)| part(ply.into(), counts) as f64)
                .sum()
        };
        let decisions = Some(sum(|_, [_, decisions]| decisions)).filter(|&count| count > 0.0)?;
        let value = sum(|_, [blunders, _]| blunders) / decisions;
        let [low, high] = pools.get(&start).copied().unwrap_or([value; 2]);
        let ply = sum(|ply, [_, decisions]| ply * decisions) / decisions;
        Some((ply, Estimate { value, low, high }))
    };
    starts.iter().zip(ends).filter_map(point).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_follow_the_decisions() {
        let plies = [
            (1, [0, 500]),
            (3, [0, 300]),
            (5, [0, 60]),
            (7, [0, 60]),
            (9, [0, 70]),
            (199, [0, 10]),
        ];
        assert_eq!(
            even_spans(&plies.into(), 40),
            [1..=1, 3..=3, 5..=7, 9..=199]
        );
    }

    #[test]
    fn a_pool_stands_at_its_mean_ply_with_its_own_interval() {
        let plies = [(1, [9, 900]), (3, [1, 60]), (5, [2, 60]), (7, [3, 5])].into();
        let (ply, rate) = pooled(&plies, &[(0, [0.0, 0.1]), (3, [0.02, 0.2])].into())[1];
        assert_eq!(
            [ply, rate.value, rate.low, rate.high],
            [4.12, 0.048, 0.02, 0.2]
        );
        assert_eq!(pooled(&plies, &Limits::new())[1].1.high, 0.048);
    }
}
