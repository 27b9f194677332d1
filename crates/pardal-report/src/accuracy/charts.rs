//! Charts of blunder rates.

use std::collections::BTreeMap;

use pardal_core::Side;
use pardal_draw::{Axis, Chart, Intervals, LinePoint, Lines, Measure};

use super::Rate;
use crate::Subject;
use crate::figures::measure;

/// A point of the chart by ply pools neighbouring plies until it holds this many decisions.
const LEAST_POOLED: u64 = 100;

/// A scale that just holds these rates: agents that are all near perfect would vanish on the full one.
fn rate_axis(label: &str, rates: impl Iterator<Item = f64>) -> Axis {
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

/// A line for each agent, from its blunders and decisions at each ply of one side.
pub(super) fn ply_chart<'a>(
    title: &str,
    agents: impl Iterator<Item = (&'a str, &'a BTreeMap<u32, [u64; 2]>)>,
) -> Chart {
    let point = |[blunders, decisions, ply_sum]: [u64; 3]| {
        [ply_sum, blunders].map(|sum| sum as f64 / decisions as f64)
    };
    let series: Vec<(&str, Vec<[f64; 2]>)> = agents
        .map(|(agent, plies)| (agent, pooled(plies).into_iter().map(point).collect()))
        .collect();
    let rates = series
        .iter()
        .flat_map(|(_, points)| points)
        .map(|&[_, rate]| rate);
    let mut plot = Lines::new(Axis::whole("Ply"), rate_axis("Blunder rate", rates));
    for (agent, points) in series {
        let drawn = |[ply, rate]: [f64; 2]| LinePoint::new(ply, Measure::exact(rate));
        plot = plot.series(agent, points.into_iter().map(drawn));
    }
    Chart::new(title, plot).note("Blunders per decision at each ply. Neighbouring plies with few decisions are pooled into one point, drawn at their mean.")
}

/// The blunders, decisions and sum of plies in each pool. A small run gets smaller pools, so that
/// it still shows a line.
fn pooled(plies: &BTreeMap<u32, [u64; 2]>) -> Vec<[u64; 3]> {
    let mut left: u64 = plies.values().map(|[_, decisions]| decisions).sum();
    let least = LEAST_POOLED.min(left / 10).max(10);
    let mut pools: Vec<[u64; 3]> = Vec::new();
    for (&ply, &[blunders, decisions]) in plies.iter().filter(|(_, [_, decisions])| *decisions > 0)
    {
        if pools
            .last()
            .is_none_or(|pool| pool[1] >= least && left >= least)
        {
            pools.push([0; 3]);
        }
        if let Some(pool) = pools.last_mut() {
            *pool = [
                pool[0] + blunders,
                pool[1] + decisions,
                pool[2] + u64::from(ply) * decisions,
            ];
        }
        left -= decisions;
    }
    pools
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thin_plies_are_pooled_and_a_thin_tail_joins_the_last_pool() {
        let plies = [(1, [9, 900]), (3, [1, 60]), (5, [2, 60]), (7, [3, 5])];
        assert_eq!(pooled(&plies.into()), [[9, 900, 900], [6, 125, 515]]);
    }
}
