//! The tables and charts of a grading.

use pardal_core::words::isolated;
use pardal_draw::Chart;

use super::Marks;
use crate::accuracy::charts::{rate_axis, rate_chart};
use crate::accuracy::tables::{DEFINITION, with_blunders};
use crate::accuracy::{Grade, GradeComparison};
use crate::figures::curves::{self, Priced};
use crate::figures::group;
use crate::output::{Figures, NamedChart, stems};
use crate::results::SIGNIFICANT;
use crate::table::{Table, Value, counted};

/// How the names of a game's tables and charts end.
pub(super) const KINDS: [&str; 4] = ["grade", "grade-comparisons", "grade-kept", "grade-cpu-time"];

const KEPT: &str = "A value is kept if the agent plays on against perfect play, and ends with the result that the position was worth.";
const INTERVALS: &str = "Intervals are Wilson's, at 95%.";

impl Marks {
    /// For each game: its two tables in the order of [`KINDS`], and its charts.
    pub(crate) fn figures(&self) -> Vec<Figures> {
        let games = group(
            self.grades
                .iter()
                .map(|row| (&row.subject.game[..], row.clone())),
        );
        let stems = stems(games.iter().map(|(label, _)| *label));
        let of_game = |((label, grades), stem): (&(&str, Vec<Grade>), String)| {
            let comparisons = Vec::from_iter(
                self.comparisons
                    .iter()
                    .filter(|row| row.game == *label)
                    .cloned(),
            );
            figures(
                &isolated(label),
                KINDS.map(|kind| format!("{stem}-{kind}")),
                grades,
                &comparisons,
            )
        };
        games.iter().zip(stems).map(of_game).collect()
    }
}

fn figures(
    game: &str,
    [name, compared, kept, cost]: [String; 4],
    grades: &[Grade],
    comparisons: &[GradeComparison],
) -> Figures {
    let most = |count: fn(&Grade) -> u64| grades.iter().map(count).max().unwrap_or(0);
    let (asked, played_on) = (most(|row| row.blunders.whole), most(|row| row.kept.whole));
    let title = format!(
        "{game}: blunders on the same {}",
        counted(asked, "position")
    );
    let note = format!(
        "{DEFINITION} Each position is a decision, at ply {} or later. {INTERVALS}",
        grades[0].from_ply
    );
    let rates = grades.iter().map(|row| (&row.subject, row.blunders));
    let blunders = rate_chart(&title, "Blunder rate (lower is better)", rates).note(&note);
    let kept_chart = (played_on > 0).then(|| {
        let title = format!(
            "{game}: values kept from the same {}",
            counted(played_on, "position")
        );
        let rates = grades.iter().map(|row| (&row.subject, row.kept));
        rate_chart(&title, "Kept to the end (higher is better)", rates)
            .note(format!("{KEPT} {INTERVALS}"))
    });
    let charts = [
        (name.clone(), Some(blunders)),
        (kept, kept_chart),
        (cost, cost_chart(game, grades)),
    ];
    let note = if played_on > 0 {
        format!("{note} {KEPT}")
    } else {
        note
    };
    Figures {
        findings: Vec::new(),
        charts: Vec::from_iter(charts.into_iter().filter_map(|(name, chart)| {
            Some(NamedChart {
                name,
                chart: chart?,
            })
        })),
        tables: vec![
            table(grades, played_on).finish(name, title, note),
            comparison_table(compared, game, comparisons),
        ],
    }
}

fn table(grades: &[Grade], played_on: u64) -> crate::table::TableBuilder<'_, Grade> {
    let table = Table::of(grades).subjects("As", |row| &row.subject);
    let kept = if played_on > 0 { "Value kept" } else { "" };
    with_blunders(table, |row| row.blunders)
        .column("from_ply", "", |row| u64::from(row.from_ply))
        .column("played_on", "", |row| row.kept.whole)
        .column("kept", "", |row| row.kept.part)
        .interval(
            ["kept_rate", "kept_low", "kept_high"],
            kept,
            Value::Percent,
            |row| row.kept.estimate(),
        )
        .column_unless_zero("cpu_ms", "CPU ms", |row| {
            row.cpu_ms.map(Value::milliseconds)
        })
        .column("nodes", "", |row| Value::mean(row.nodes))
        .column("budget", "", |row| row.budget)
        .column("sweep", "", |row| row.sweep.as_str())
}

fn comparison_table(name: String, game: &str, rows: &[GradeComparison]) -> Table {
    Table::of(rows)
        .column("game", "", |row| row.game.as_str())
        .column("agent", "Agent A", |row| row.agent.as_str())
        .column("opponent", "Agent B", |row| row.opponent.as_str())
        .column("measure", "Measure", |row| row.measure.as_str())
        .interval(["difference", "low", "high"], "Rate of A less B", Value::Points, |row| Some(row.difference))
        .column("p_value", "", |row| Value::Probability(row.p_value))
        .column("holm_p_value", "p (Holm)", |row| Value::Probability(row.holm_p_value))
        .column("better", "", |row| row.better())
        .column("", "Better", |row| row.better().map_or("unclear", |agent| if agent == row.agent { "A" } else { "B" }))
        .finish(
            name,
            format!("{game}: agents compared position by position"),
            format!(
                "Differences are in percentage points, with 95% intervals. The p-values are those of McNemar's exact test, corrected by \
                 Holm's method for each measure; an agent is called better at {SIGNIFICANT} or less."
            ),
        )
}

fn cost_chart(game: &str, grades: &[Grade]) -> Option<Chart> {
    let priced = |row: &Grade| {
        Some(Priced {
            curve: isolated(if row.sweep.is_empty() {
                &row.subject.agent
            } else {
                &row.sweep
            }),
            label: String::new(),
            milliseconds: row.cpu_ms.filter(|&ms| ms > 0.0)?,
            value: row.blunders.estimate()?,
        })
    };
    let points = Vec::from_iter(
        grades
            .iter()
            .filter(|row| row.subject.side.is_none())
            .filter_map(priced),
    );
    let axis = rate_axis("Blunder rate", points.iter().map(|point| point.value.high));
    (points.len() > 1).then(|| {
        Chart::new(
            format!("{game}: blunders against CPU time"),
            curves::lines(axis, &points),
        )
        .subtitle("At any one cost, the lower agent gives more for its time")
        .note(format!(
            "Times were measured where the agents were graded. {INTERVALS}"
        ))
    })
}
