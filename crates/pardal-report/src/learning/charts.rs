//! The learning curves.

use pardal_draw::{Axis, Chart, LinePoint, Lines, Measure};

use super::{GRADED, MATCH_SIMULATIONS, Milestone, OPENINGS, OPPONENTS};
use crate::figures::measure;
use crate::output::NamedChart;

pub(super) const NAMES: [&str; 3] = ["losses", "scores", "blunders"];

/// Those for which `curve` has anything to show.
pub(super) fn charts(game: &str, curve: &[Milestone]) -> Vec<NamedChart> {
    let Some(last) = curve.last() else {
        return Vec::new();
    };
    let lines = |axis| Lines::new(episodes_axis(curve[0].episodes, last.episodes), axis);
    let points = |value: &dyn Fn(&Milestone) -> Option<Measure>| {
        let point = |row: &Milestone| Some(LinePoint::new(row.episodes as f64, value(row)?));
        Vec::from_iter(curve.iter().filter_map(point))
    };

    let loss = |loss: f32| (loss > 0.0).then(|| Measure::exact(loss.into()));
    let losses = lines(Axis::log("Loss (log scale)"))
        .series(
            "policy: cross-entropy",
            points(&|row| loss(row.policy_loss)),
        )
        .series("value: squared error", points(&|row| loss(row.value_loss)));
    let losses = Chart::new(format!("Losses in {game}"), losses)
        .subtitle("How far the network is from its own search, in positions that are new to it")
        .note("The search gets better with the network, so a level loss does not mean that learning has stopped.");

    let axis = Axis::percent("Score").range(0.0, 1.0).reference(0.5);
    let scores = OPPONENTS
        .iter()
        .enumerate()
        .fold(lines(axis), |lines, (index, (spec, _))| {
            lines.series(*spec, points(&|row| row.strength.score(index).map(measure)))
        });
    let scores = Chart::new(format!("Scores in {game}"), scores)
        .subtitle(format!("The network with {MATCH_SIMULATIONS} simulations against fixed agents"))
        .note(format!(
            "{OPENINGS} random openings, each played from both sides. A draw counts half. With 95% intervals."
        ));

    let graded = curve.iter().rev().find_map(|row| row.strength.blunders[0]);
    let blunders = graded.map(|rate| {
        let axis = Axis::percent("Blunders per decision");
        let blunders = GRADED
            .iter()
            .enumerate()
            .fold(lines(axis), |lines, (index, (count, _))| {
                let points = points(&|row| row.strength.blunder_rate(index).map(measure));
                lines.series(format!("{count} simulations"), points)
            });
        Chart::new(format!("Blunders in {game}"), blunders)
            .subtitle("The network against perfect play")
            .note(format!(
                "The same {} solved positions at every point. With 95% intervals.",
                rate.whole
            ))
    });
    let charts = NAMES
        .into_iter()
        .zip([Some(losses), Some(scores), blunders]);
    let named = |(name, chart): (&str, Option<Chart>)| {
        Some(NamedChart {
            name: name.to_owned(),
            chart: chart?,
        })
    };
    charts.filter_map(named).collect()
}

/// A long training gets only the powers of ten, since its numbers are wide.
fn episodes_axis(first: u64, last: u64) -> Axis {
    let axis = Axis::log("Episodes of self-play (log scale)");
    let powers = first.ilog10()..=last.ilog10() + 1;
    match last >= 100 * first {
        true => axis.ticks(powers.map(|power| 10f64.powi(power as i32))),
        false => axis,
    }
}
