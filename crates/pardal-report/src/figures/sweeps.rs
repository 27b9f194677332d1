//! Charts of what changes along a swept option.

use pardal_core::Side;
use pardal_core::words::isolated;
use pardal_draw::{Axis, Chart, Intervals, LinePoint, Lines, Plot};
use pardal_stats::Estimate;
use pardal_tournament::Sweep;

use super::{Section, group, measure, ratings};
use crate::output::{self, Figures, NamedChart};
use crate::results::Results;
use crate::run::Run;
use crate::table::Value;

/// More pairings than this would hide each other in a chart of a sweep of games.
const MOST_PAIRINGS: usize = 6;

/// The agents or games of one sweep, as their indices in the experiment.
struct Family<'a> {
    name: &'a str,
    members: Vec<(usize, &'a Sweep)>,
}

/// A series: its name, and an estimate at each value of the swept option.
type Series<'a> = (String, Vec<(&'a str, Option<Estimate>)>);

fn families<'a>(sweeps: impl Iterator<Item = Option<&'a Sweep>>) -> Vec<Family<'a>> {
    let members = sweeps
        .enumerate()
        .filter_map(|(index, sweep)| Some((sweep?.family.as_str(), (index, sweep?))));
    group(members)
        .into_iter()
        .map(|(name, members)| Family { name, members })
        .collect()
}

impl<'a> Family<'a> {
    fn keys(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let values = self.members.iter().flat_map(|(_, sweep)| &sweep.values);
        let keys = group(values.map(|(key, _)| (key.as_str(), ())));
        keys.into_iter().map(|(key, _)| key)
    }

    /// The start of the name: `mcts` of `mcts:c=1/2`.
    fn short_name(&self) -> String {
        isolated(self.name.split(':').next().unwrap_or_default())
    }

    /// The members with their values of `key`, grouped by what the other swept options are.
    fn along(&self, key: &str) -> Vec<(String, Vec<(usize, &'a str)>)> {
        group(self.members.iter().filter_map(|&(index, sweep)| {
            let (_, value) = sweep.values.iter().find(|(swept, _)| swept == key)?;
            let others = sweep.values.iter().filter(|(swept, _)| swept != key);
            let others: Vec<_> = others
                .map(|(key, value)| format!("{key}={value}"))
                .collect();
            Some((others.join(", "), (index, value.as_str())))
        }))
    }
}

/// Each family with each of its keys, and a stem for the two.
fn swept<'a, 'b>(
    families: &'b [Family<'a>],
) -> impl Iterator<Item = ((&'b Family<'a>, &'a str), String)> {
    let pairs: Vec<_> = families
        .iter()
        .flat_map(|family| family.keys().map(move |key| (family, key)))
        .collect();
    let names: Vec<_> = pairs
        .iter()
        .map(|(family, key)| format!("sweep {} {key}", family.short_name()))
        .collect();
    pairs
        .into_iter()
        .zip(output::stems(names.iter().map(String::as_str)))
}

fn series<'a>(
    name: String,
    members: &[(usize, &'a str)],
    estimate: impl Fn(usize) -> Option<Estimate>,
) -> Series<'a> {
    (
        name,
        members
            .iter()
            .map(|&(index, value)| (value, estimate(index)))
            .collect(),
    )
}

/// Strength against each swept option of the agents.
pub(super) fn of_agents(game: &Results) -> Vec<NamedChart> {
    let families = families(
        game.experiment
            .agents()
            .iter()
            .map(|agent| agent.sweep.as_ref()),
    );
    let chart = |((family, key), stem): ((&Family, &str), String)| {
        let (all, subtitle): (Vec<Series>, _) = match family.along(key).as_slice() {
            [(_, members)] => {
                let sides = game.sides().iter();
                let on =
                    |&sides| series(game.playing(sides), members, |agent| game.elo(agent, sides));
                (sides.map(on).collect(), "Ratings")
            }
            groups => {
                let overall = |(others, members): &(String, Vec<_>)| {
                    series(others.clone(), members, |agent| game.elo(agent, None))
                };
                (groups.iter().map(overall).collect(), "Overall ratings")
            }
        };
        let chart = Chart::new(
            game.title(format!("Strength of {} by {key}", family.short_name())),
            plot(key, ratings::axis(), all),
        )
        .subtitle(format!(
            "{subtitle} of {} among all agents of the run",
            isolated(family.name)
        ))
        .note(format!("{}Whiskers: {}.", game.zero(), game.intervals()));
        game.named(&stem, chart)
    };
    swept(&families).map(chart).collect()
}

/// The first side's score against each swept option of the games.
pub(super) fn of_games(run: &Run) -> Vec<Section> {
    let families = families(
        run.experiment
            .games()
            .iter()
            .map(|game| game.sweep.as_ref()),
    );
    let sections = swept(&families).map(|((family, key), name)| {
        let example = &run.games[family.members[0].0];
        let pooled =
            |name, members: &[_]| series(name, members, |game| run.games[game].first_side_score());
        let groups = family.along(key);
        let all: Vec<Series> = match groups.as_slice() {
            [(_, members)] => {
                let few = example.records().len() <= MOST_PAIRINGS;
                let shown = example
                    .records()
                    .iter()
                    .enumerate()
                    .filter(|(_, record)| few || record.is_self_play());
                let pairings = shown.take(MOST_PAIRINGS).map(|(pairing, record)| {
                    let [first, second] = record.agents.map(|agent| example.agent(agent));
                    let name = format!(
                        "{first} against {}",
                        if record.is_self_play() {
                            "itself"
                        } else {
                            second
                        }
                    );
                    series(name, members, |game| run.games[game].score(pairing))
                });
                let together = (example.records().len() > 1)
                    .then(|| pooled("all pairings".to_owned(), members));
                together.into_iter().chain(pairings).collect()
            }
            groups => groups
                .iter()
                .map(|(others, members)| pooled(others.clone(), members))
                .collect(),
        };
        let omitted = match groups.len() == 1 && example.records().len() > MOST_PAIRINGS {
            true => {
                format!(" Only self-play has lines of its own, for at most {MOST_PAIRINGS} agents.")
            }
            false => String::new(),
        };
        // A sweep of `first` changes who that is.
        let mut roles = (family.members.iter()).map(|&(game, _)| run.games[game].role(Side::First));
        let role = match example.role(Side::First) {
            role if roles.all(|other| other == role) => role,
            _ => Side::First.name(),
        };
        let scores = all[0].1.iter().filter_map(|(value, score)| {
            Some(format!(
                "{} at {value}",
                Value::Percent(score.as_ref()?.value)
            ))
        });
        let finding = format!(
            "Score as {role} by {key} ({}): {}.",
            all[0].0,
            scores.collect::<Vec<_>>().join(", ")
        );
        let axis = Axis::percent(format!("Score as {role}"))
            .range(0.0, 1.0)
            .reference(0.5);
        let chart = Chart::new(
            format!(
                "Balance of the sides in {} by the option {key}",
                family.short_name()
            ),
            plot(key, axis, all),
        )
        .subtitle(format!(
            "Score of the agent that plays as {role} in {}",
            isolated(family.name)
        ))
        .note(format!(
            "A draw counts half. Whiskers: 95% intervals.{omitted}"
        ));
        let figures = Figures {
            findings: vec![finding],
            charts: vec![NamedChart { name, chart }],
            tables: Vec::new(),
        };
        Section {
            about: None,
            headline: None,
            title: family.name.to_owned(),
            figures,
        }
    });
    sections.collect()
}

/// Lines if the option's values are numbers, and otherwise a row for each value.
fn plot(key: &str, axis: Axis, all: Vec<Series>) -> Plot {
    let points = group(all.iter().flat_map(|(_, points)| points.iter().copied()));
    let values: Vec<&str> = points.into_iter().map(|(value, _)| value).collect();
    let number = |value: &str| {
        value
            .replace('_', "")
            .parse::<f64>()
            .ok()
            .filter(|number| number.is_finite())
    };
    let Some(numbers) = values
        .iter()
        .map(|value| number(value))
        .collect::<Option<Vec<f64>>>()
    else {
        let rows = Intervals::points(axis, values.iter().map(|value| format!("{key}={value}")));
        let add = |rows: Intervals, (name, points): Series| {
            let at = |value: &&str| points.iter().find(|(own, _)| own == value)?.1;
            rows.series(name, values.iter().map(|value| at(value).map(measure)))
        };
        return all.into_iter().fold(rows, add).into();
    };
    let x = if grows_by_factors(&numbers) {
        Axis::log(format!("{key} (log scale)"))
    } else {
        Axis::linear(key)
    };
    let add = |lines: Lines, (name, points): Series| {
        let mut points: Vec<_> = points
            .into_iter()
            .filter_map(|(value, at)| Some((number(value)?, measure(at?))))
            .collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        lines.series(name, points.into_iter().map(|(x, y)| LinePoint::new(x, y)))
    };
    all.into_iter()
        .fold(Lines::new(x.ticks(numbers), axis), add)
        .into()
}

/// Whether the numbers are spaced more evenly on a logarithmic scale than on a plain one.
fn grows_by_factors(numbers: &[f64]) -> bool {
    let mut sorted = numbers.to_vec();
    sorted.sort_by(f64::total_cmp);
    let widest_gap = |scale: fn(f64) -> f64| {
        let gaps = sorted
            .windows(2)
            .map(|pair| scale(pair[1]) - scale(pair[0]));
        gaps.fold(0.0, f64::max) / (scale(sorted[sorted.len() - 1]) - scale(sorted[0]))
    };
    sorted[0] > 0.0 && widest_gap(f64::ln) < widest_gap(|number| number) - 0.01
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn budgets_get_a_log_scale_and_depths_do_not() {
        assert!(grows_by_factors(&[1000.0, 10.0, 100.0]));
        assert!(!grows_by_factors(&[1.0, 2.0, 3.0, 4.0]));
        assert!(!grows_by_factors(&[0.0, 1.0, 100.0]));
        assert!(!grows_by_factors(&[5.0]));
    }
}
