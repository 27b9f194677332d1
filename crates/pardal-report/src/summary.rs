//! What a terminal shows of a report.

use std::fmt;

use pardal_core::Side;

use crate::results::Results;
use crate::run::Run;
use crate::table::{Table, Value, counted, percent, wrap};
use crate::totals::Record;
use crate::{Report, figures, findings, output, page};

/// Sentences keep within this many columns; a matrix may take a fifth more.
const WIDTH: usize = 100;

/// A matrix of more opponents than this is left to the files.
const MOST_COLUMNS: usize = 24;

/// So is a table across the games that is longer than this.
const MOST_ROWS: usize = 28;

const INDENT: &str = "  ";

/// The main results, and where the files are. It displays as text for a terminal.
#[derive(Clone, Debug)]
pub struct Summary {
    text: String,
    report: Report,
}

impl Summary {
    pub(crate) fn new(run: &Run) -> Summary {
        let mut parts = vec![format!("{}\n", run.size())];
        parts.extend(
            run.overall
                .iter()
                .flat_map(|overall| overall_parts(figures::overall::section(run, overall))),
        );
        parts.extend(
            run.games
                .iter()
                .filter(|game| game.counts().games() > 0)
                .flat_map(game_parts),
        );
        let path = |name| run.folder.path().join(name).display().to_string();
        let files = run.csv_files.join(", ");
        parts.push(format!(
            "Page:    {}\nCharts:  {} (SVG, PNG)\nTables:  {} (Markdown, LaTeX)\nCSV:     {}, and beside it {files}",
            path(page::FILE),
            path(output::CHARTS),
            path(output::TABLES),
            path("games.csv"),
        ));
        Summary {
            text: parts.join("\n"),
            report: Report::of(run),
        }
    }

    /// What limits the results: an unfinished run, repeated games, forfeits and the like.
    pub fn warnings(&self) -> &[String] {
        &self.report.warnings
    }

    /// The numbers that were written.
    pub fn report(&self) -> &Report {
        &self.report
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

fn overall_parts(section: figures::Section) -> Vec<String> {
    let mut parts = vec![
        format!("== {} ==\n", section.title),
        paragraph(&section.headline.unwrap_or_default()),
    ];
    let tables = section
        .figures
        .tables
        .iter()
        .filter(|table| (1..=MOST_ROWS).contains(&table.rows()));
    parts.extend(tables.map(|table| {
        format!(
            "{}, with 95% intervals:\n{}",
            table.title,
            table.text(INDENT)
        )
    }));
    parts
}

fn game_parts(game: &Results) -> impl Iterator<Item = String> + use<> {
    let heading = format!(
        "== {}: {} ==\n{}",
        game.label(),
        counted(game.counts().games(), "game"),
        game.handle.about().map(paragraph).unwrap_or_default()
    );
    let best = findings::strongest(game);
    let by_side = findings::best_by_side(game).filter(|_| best.is_none() || !game.is_round_robin());
    let sentences = [
        best,
        by_side,
        findings::favoured_side(game),
        findings::endings(game),
    ];
    let sentences = sentences
        .iter()
        .flatten()
        .map(|sentence| paragraph(sentence))
        .collect();
    [
        Some(heading),
        matrix(game),
        standings(game),
        Some(sentences),
    ]
    .into_iter()
    .flatten()
}

fn paragraph(text: &str) -> String {
    wrap(text, WIDTH).join("\n") + "\n"
}

/// Who beats whom, in the fullest form that fits.
fn matrix(game: &Results) -> Option<String> {
    let [rows, columns] = Side::BOTH.map(|side| game.experiment.side(side));
    if columns.len() > MOST_COLUMNS {
        return None;
    }
    let mut grid: Vec<(usize, Vec<Option<&Record>>)> = rows
        .iter()
        .map(|&agent| (agent, vec![None; columns.len()]))
        .collect();
    for record in game.records().iter().filter(|record| record.games() > 0) {
        let [row, column] = game.cell(record)?;
        grid[row].1[column] = Some(record);
    }
    let [first, second] = Side::BOTH.map(|side| game.role(side));
    let form = |numbered: bool, in_full: bool| {
        let name = |agent: usize| {
            format!(
                "{}{}",
                if numbered {
                    format!("{:>2} ", agent + 1)
                } else {
                    String::new()
                },
                game.agent(agent)
            )
        };
        let mut table =
            Table::of(&grid).column("", format!("{first} \\ {second}"), |(agent, _)| {
                name(*agent)
            });
        for (column, &agent) in columns.iter().enumerate() {
            let heading = if numbered {
                (agent + 1).to_string()
            } else {
                name(agent)
            };
            table = table.column("", heading, |(_, cells)| {
                cells[column].map(|record| cell(record, in_full))
            });
        }
        let what = if in_full {
            "Wins-draws-losses of"
        } else {
            game.share_of_games()
        };
        let mut text = paragraph(&format!(
            "{what} the row's agent as {first}, against the column's as {second}:"
        ));
        text += &table.finish("", "", "").text(INDENT);
        let unnamed: Vec<_> = columns
            .iter()
            .filter(|agent| numbered && !rows.contains(agent))
            .map(|&agent| name(agent).trim().to_owned())
            .collect();
        if !unnamed.is_empty() {
            text += &paragraph(&format!("Columns: {}", unnamed.join("; ")));
        }
        text
    };
    let fits = |text: &String| text.lines().all(|line| line.chars().count() <= WIDTH + 20);
    [(false, true), (true, true)]
        .into_iter()
        .map(|(numbered, in_full)| form(numbered, in_full))
        .find(fits)
        .or_else(|| Some(form(true, false)))
}

fn cell(record: &Record, in_full: bool) -> Value {
    let counts = record.counts(Side::First);
    let score = counts.score().unwrap_or_default();
    let text = if in_full {
        format!("{}-{}-{}", counts.wins, counts.draws, counts.losses)
    } else {
        percent(score, 0)
    };
    Value::Worded(score, text)
}

fn standings(game: &Results) -> Option<String> {
    let agents = Some(game.ranking()).filter(|agents| agents.len() > 1)?;
    let mut table = Table::of(&agents).column("", "agent", |&agent| game.agent(agent));
    let all_rounders = game.all_rounders();
    for &sides in game.sides() {
        table = table.column("", game.playing(sides), |&agent| {
            let overall = || {
                game.standing(agent, None)
                    .filter(|_| all_rounders.contains(&agent) && !game.counts_self_play())
            };
            let score = sides.map_or_else(overall, |side| game.side_score(agent, side))?;
            Some(Value::estimate(score, Value::Percent))
        });
    }
    let table = table.column("", "Elo", |&agent| {
        game.elo(agent, None).map(|elo| Value::Elo(elo.value))
    });
    let caption = format!(
        "Each agent's score against the others{} (a draw counts half), with {}:",
        if game.counts_self_play() {
            ", and on each side against itself too"
        } else {
            ""
        },
        game.intervals()
    );
    Some(paragraph(&caption) + &table.finish("", "", "").text(INDENT))
}
