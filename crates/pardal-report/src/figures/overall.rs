//! The tables, charts and findings across all games.

use pardal_core::words::listed;
use pardal_draw::{Axis, Chart, Intervals, Matrix, Plot, Shading};
use pardal_stats::Estimate;

use super::curves::{self, Priced};
use super::{Section, measure};
use crate::output::{Figures, NamedChart, OVERALL};
use crate::overall::{Overall, OverallScore};
use crate::results::SIGNIFICANT;
use crate::run::Run;
use crate::table::{Table, Value, counted, estimate_text, percent, percent_range};

pub(super) const COMPARISONS: &str = "overall-comparisons";
pub(super) const CPU_TIME: &str = "overall-cpu-time";

/// With more agents than this, their points could not be told apart.
const MOST_SERIES: usize = 6;

const SCOPE: &str = "95% intervals, which are about more rounds of these same games, and say nothing of other games";

pub(crate) fn section(run: &Run, overall: &Overall) -> Section {
    let charts = [
        (OVERALL, Some(chart(run, overall))),
        (CPU_TIME, cost_chart(run, overall)),
    ];
    let named = |(name, chart): (&str, Option<Chart>)| {
        Some(NamedChart {
            name: name.to_owned(),
            chart: chart?,
        })
    };
    Section {
        title: format!("All {}", counted(run.games.len() as u64, "game")),
        about: None,
        headline: Some(headline(run, overall)),
        figures: Figures {
            findings: Vec::new(),
            tables: vec![scores(run, overall), comparisons(overall)],
            charts: charts.into_iter().filter_map(named).collect(),
        },
    }
}

/// A sentence for each agent that leads those with its sides.
fn headline(run: &Run, overall: &Overall) -> String {
    let name = |row: &OverallScore| run.games[0].agent(row.place);
    let are_peers = |one: &OverallScore, other: &OverallScore| {
        overall.tells_apart([one.place, other.place]).is_some()
    };
    let sentence = |peers: &[OverallScore]| {
        let (best, others) = peers.split_first()?;
        let close = others
            .iter()
            .filter(|other| overall.tells_apart([best.place, other.place]) == Some(false));
        let (close, score) = (
            Vec::from_iter(close.map(name)),
            estimate_text(best.score, Value::Percent),
        );
        let among = if peers.len() < overall.scores.len() {
            " of those that play its side"
        } else {
            ""
        };
        let best = name(best);
        Some(match close.len() {
            _ if others.is_empty() => format!("{best} scores {score}."),
            0 => format!("{best} is clearly the best{among}, with a mean score of {score}."),
            1..=3 => format!(
                "{best} has the best mean score{among}, {score}, but is not clearly ahead of {}.",
                listed(close)
            ),
            count => format!(
                "{best} has the best mean score{among}, {score}, but is not clearly ahead of {count} others."
            ),
        })
    };
    Vec::from_iter(overall.scores.chunk_by(are_peers).filter_map(sentence)).join(" ")
}

fn scores(run: &Run, overall: &Overall) -> Table {
    let sides = match run.games[0].is_round_robin() {
        true => "",
        false => " Only agents that play the same sides are ranked or compared.",
    };
    Table::of(&overall.scores)
        .column("agent", "Agent", |row| row.agent.as_str())
        .interval(["score", "score_low", "score_high"], "Mean score", Value::Percent, |row| Some(row.score))
        .column("mean_rank", "Mean rank", |row| Value::Decimal(row.mean_rank, 2))
        .finish(
            OVERALL,
            "Scores over all games",
            format!("The mean of each agent's scores against the others, and of its places by those. Each game weighs the same.{sides} In brackets: {SCOPE}."),
        )
}

fn comparisons(overall: &Overall) -> Table {
    Table::of(&overall.comparisons)
        .column("agent", "Agent A", |row| row.agent.as_str())
        .column("opponent", "Agent B", |row| row.opponent.as_str())
        .interval(["difference", "low", "high"], "Score of A less B", Value::Points, |row| Some(row.difference))
        .column("p_value", "", |row| Value::Probability(row.difference.p_value()))
        .column("holm_p_value", "p (Holm)", |row| Value::Probability(row.holm_p_value))
        .column("better_in", "A better in", |row| row.verdicts.map(|games| games[0]))
        .column("worse_in", "B better in", |row| row.verdicts.map(|games| games[1]))
        .finish(
            COMPARISONS,
            "Paired comparisons over all games",
            format!(
                "The difference of two mean scores in percentage points, paired by opening. In brackets: {SCOPE}. The last two \
                 columns count the games in which one beats the other head to head, at a corrected p-value of {SIGNIFICANT} or less."
            ),
        )
}

fn chart(run: &Run, overall: &Overall) -> Chart {
    let games = || {
        ["Mean of all games"]
            .into_iter()
            .chain(run.games.iter().map(|game| game.label()))
    };
    let agent = |row: &OverallScore| run.games[0].agent(row.place);
    let scores = |row: &OverallScore| -> Vec<Option<Estimate>> {
        let each = run.games.iter().map(|game| game.standing(row.place, None));
        [Some(row.score)].into_iter().chain(each).collect()
    };
    let (plot, marks): (Plot, _) = if overall.scores.len() <= MOST_SERIES {
        let rows = Intervals::points(axis("Score (a draw counts half)"), games());
        let add = |rows: Intervals, row| {
            rows.series(
                agent(row),
                scores(row).into_iter().map(|own| own.map(measure)),
            )
        };
        (
            overall.scores.iter().fold(rows, add).into(),
            format!(" Whiskers: {SCOPE}."),
        )
    } else {
        let shading = Shading::diverging("loses", "wins");
        let mut matrix = Matrix::new(overall.scores.iter().map(agent), games(), shading)
            .detail_key(format!("Below each score: {SCOPE}."));
        for (row, own) in overall.scores.iter().enumerate() {
            for (column, score) in scores(own).into_iter().flatten().enumerate() {
                matrix.set(
                    [row, column],
                    score.value,
                    percent(score.value, 0),
                    percent_range(score),
                );
            }
        }
        (matrix.into(), String::new())
    };
    Chart::new("Scores in all games", plot)
        .subtitle("Each agent's percentage of the points against the others")
        .note(format!("Each game weighs the same in the mean.{marks}"))
}

fn axis(label: &str) -> Axis {
    Axis::percent(label).range(0.0, 1.0).reference(0.5)
}

fn cost_chart(run: &Run, overall: &Overall) -> Option<Chart> {
    let timing = run.timing.as_ref()?;
    let priced = |row: &OverallScore| {
        let logs = (0..run.games.len()).map(|game| Some(timing.total(game, row.place).ms()?.ln()));
        let ms = (logs.sum::<Option<f64>>()? / run.games.len() as f64).exp();
        Priced::of(&run.experiment.agents()[row.place], ms, row.score)
    };
    let points = Vec::from_iter(overall.scores.iter().filter_map(priced));
    (points.len() > 1).then(|| {
        Chart::new("Score in all games against CPU time", curves::lines(axis("Mean score"), &points))
            .subtitle("At any one cost, the higher agent gives more for its time")
            .note(format!("A time is the geometric mean over the games, as measured where the run was played. Whiskers: {SCOPE}."))
    })
}
