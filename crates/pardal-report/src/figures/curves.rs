//! Any measure of agents against their CPU time.

use pardal_core::words::isolated;
use pardal_draw::{Axis, LinePoint, Lines};
use pardal_stats::Estimate;
use pardal_tournament::AgentEntry;

use super::{group, measure};

/// An agent's cost, and what it gives for that.
pub(crate) struct Priced {
    /// Its sweep's name, or else its own.
    pub curve: String,
    /// What tells it from the others of its sweep.
    pub label: String,
    pub milliseconds: f64,
    pub value: Estimate,
}

impl Priced {
    /// `None` for a time that a log scale has no place for.
    pub fn of(agent: &AgentEntry, milliseconds: f64, value: Estimate) -> Option<Priced> {
        let swept = agent.sweep.iter().flat_map(|sweep| &sweep.values);
        milliseconds.is_normal().then(|| Priced {
            curve: isolated(
                agent
                    .sweep
                    .as_ref()
                    .map_or(&agent.label, |sweep| &sweep.family),
            ),
            label: Vec::from_iter(swept.map(|(_, value)| value.as_str())).join(", "),
            milliseconds,
            value,
        })
    }
}

/// The agents of each sweep, or one agent alone, cheapest first.
pub(super) fn curves(points: &[Priced]) -> Vec<(&str, Vec<&Priced>)> {
    let mut curves = group(points.iter().map(|point| (&point.curve[..], point)));
    for (_, points) in &mut curves {
        points.sort_by(|one, other| one.milliseconds.total_cmp(&other.milliseconds));
    }
    curves
}

pub(crate) fn lines(axis: Axis, points: &[Priced]) -> Lines {
    let point =
        |own: &Priced| LinePoint::new(own.milliseconds, measure(own.value)).label(&own.label);
    let times = points.iter().map(|own| own.milliseconds);
    let (least, most) = (
        times.clone().fold(f64::MAX, f64::min),
        times.fold(0.0, f64::max),
    );
    let mut time = Axis::log("CPU time per move (ms, log scale)");
    // Or else the noise between agents of equal cost would fill the axis.
    if most < 2.0 * least {
        time = time.range(least / 2.0, most * 2.0);
    }
    let add = |lines: Lines, (name, points): (&str, Vec<&Priced>)| {
        lines.series(name, points.into_iter().map(point))
    };
    curves(points).into_iter().fold(Lines::new(time, axis), add)
}
