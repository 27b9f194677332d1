//! The tables, charts and findings of a run's analysis.

use std::collections::BTreeMap;

use pardal_core::words::isolated;
use pardal_core::{Error, GameHandle, Side};
use pardal_files::Delivery;
use pardal_stats::Estimate;
use pardal_tournament::{Experiment, Folder};

use super::charts::{ply_chart, rate_chart};
use super::record::{AgentAnalysis, AnalysisFile, GameAnalysis, Stored};
use super::tables::{DEFINITION, with_blunders};
use super::{Accuracy, PlyBlunders, SampleBlunder};
use crate::Subject;
use crate::output::{Figures, NamedChart, figure_files, stems};
use crate::results::SIDES;
use crate::table::{Table, Value, counted, estimate_text};

pub(super) const CSV_FILES: [&str; 2] = ["accuracy.csv", "blunders-by-ply.csv"];

/// How the names of a game's table and charts end.
const ACCURACY: &str = "accuracy";
const CONVERSION: &str = "conversion";
const BY_PLY: [&str; 2] = ["blunders-by-ply-first", "blunders-by-ply-second"];

const CLUSTERS: &str =
    "The 95% intervals are clustered by game, or by opening where games share one.";

/// Said wherever the rates of several agents stand side by side.
const OWN_POSITIONS: &str =
    "Each agent met different positions in its own games, so these rates do not rank the agents.";

/// What a report shows of the folder's analysis.
pub(crate) struct Published {
    pub figures: Figures,
    /// The blunders of the sample games that were graded, by row.
    pub samples: BTreeMap<u64, Vec<SampleBlunder>>,
    /// For each game, the first ply that was graded, if any was.
    pub from_plies: Vec<Option<u32>>,
    by_ply: Vec<Table>,
}

impl Published {
    /// `None` unless the folder has an analysis of the games now in its log.
    pub fn read(
        folder: &Folder,
        games: &[GameHandle],
        warnings: &mut Vec<String>,
    ) -> Result<Option<Published>, Error> {
        let file = match AnalysisFile::load(folder, games)? {
            Stored::Current(file) => file,
            Stored::Absent => return Ok(None),
            Stored::Stale => {
                warnings.push(format!(
                    "The analysis does not fit the games now in games.csv, so its figures are left out. To renew it: pardal analyse {}",
                    pardal_files::shell_word(folder.path())
                ));
                return Ok(None);
            }
        };
        let graded = Graded::all(&file, folder.experiment(), games);
        let from_ply = |game: &Option<GameAnalysis>| Some(game.as_ref()?.from_ply);
        Ok(Some(Published {
            figures: figures(&graded),
            by_ply: graded.iter().map(Graded::table_by_ply).collect(),
            from_plies: file.games.iter().map(from_ply).collect(),
            samples: file.samples,
        }))
    }
}

/// Writes the tables and charts of the folder's analysis, and gives it. If the log has changed
/// since, it removes them, so that every table in a folder agrees with its log.
pub(crate) fn publish(
    folder: &Folder,
    games: &[GameHandle],
    delivery: &mut Delivery,
    warnings: &mut Vec<String>,
) -> Result<Option<Published>, Error> {
    let published = Published::read(folder, games, warnings)?;
    match &published {
        Some(Published {
            figures, by_ply, ..
        }) => {
            for (name, tables) in CSV_FILES.into_iter().zip([&figures.tables, by_ply]) {
                delivery.write(name, Table::csv(tables));
            }
            figures.save(delivery);
        }
        None if !AnalysisFile::exists(folder) => return Ok(None),
        None => {}
    }
    let mut earlier = Vec::from(CSV_FILES.map(str::to_owned));
    for stem in game_stems(folder.experiment()) {
        for kind in [ACCURACY, CONVERSION].iter().chain(&BY_PLY) {
            earlier.extend(figure_files(&format!("{stem}-{kind}")));
        }
    }
    earlier.into_iter().for_each(|file| delivery.remove(file));
    Ok(published)
}

fn game_stems(experiment: &Experiment) -> Vec<String> {
    stems(experiment.games().iter().map(|game| game.label.as_str()))
}

/// What readers see.
pub(super) fn figures(games: &[Graded]) -> Figures {
    let mut figures = Figures::default();
    games.iter().for_each(|game| game.add_to(&mut figures));
    if games.iter().any(Graded::has_several_agents) {
        let advice = "For that, pardal grade gives all of them the same positions.";
        figures.findings.push(format!("{OWN_POSITIONS} {advice}"));
    }
    figures
}

/// One game of an analysis.
pub(super) struct Graded<'a> {
    label: &'a str,
    stem: String,
    game: &'a GameHandle,
    experiment: &'a Experiment,
    found: &'a GameAnalysis,
}

impl<'a> Graded<'a> {
    /// The games that were graded.
    pub fn all(
        file: &'a AnalysisFile,
        experiment: &'a Experiment,
        games: &'a [GameHandle],
    ) -> Vec<Graded<'a>> {
        let named = experiment.games().iter().zip(game_stems(experiment));
        (named.zip(games).zip(&file.games))
            .filter_map(|(((entry, stem), game), found)| {
                Some(Graded {
                    label: &entry.label,
                    stem,
                    game,
                    experiment,
                    found: found.as_ref()?,
                })
            })
            .collect()
    }

    pub fn accuracy(&self) -> Vec<Accuracy> {
        let mut rows = Vec::new();
        for (agent, found) in self.agents() {
            let played = (SIDES.into_iter().zip(&found.sides)).filter(|(_, found)| found.games > 0);
            rows.extend(played.map(|(side, found)| Accuracy {
                subject: Subject::new(self.label, self.game, agent, side),
                blunders: found.blunders,
                conversions: found.conversions,
                games: found.games,
                from_ply: self.found.from_ply,
            }));
        }
        rows
    }

    pub fn by_ply(&self) -> Vec<PlyBlunders> {
        let mut rows = Vec::new();
        for (agent, found) in self.agents() {
            for side in Side::BOTH {
                let row = |(&ply, &[blunders, decisions]): (&u32, &[u64; 2])| PlyBlunders {
                    subject: Subject::new(self.label, self.game, agent, Some(side)),
                    ply,
                    decisions,
                    blunders,
                    rate: (found.ply_limits[side.index()].get(&ply)).map(|&[low, high]| Estimate {
                        value: blunders as f64 / decisions as f64,
                        low,
                        high,
                    }),
                };
                rows.extend(found.plies[side.index()].iter().map(row));
            }
        }
        rows
    }

    fn agents(&self) -> impl Iterator<Item = (&str, &AgentAnalysis)> {
        self.experiment
            .agents()
            .iter()
            .map(|agent| agent.label.as_str())
            .zip(&self.found.agents)
    }

    fn has_several_agents(&self) -> bool {
        self.found.agents.len() > 1
    }

    fn plies(&self) -> String {
        match self.found.from_ply {
            ..=1 => "every ply".to_owned(),
            ply => format!("plies from {ply} on"),
        }
    }

    fn add_to(&self, figures: &mut Figures) {
        let rows = self.accuracy();
        let (label, graded) = (
            isolated(self.label),
            format!(
                "Graded against perfect play: {}, apart from openings.",
                self.plies()
            ),
        );
        let method = match self.has_several_agents() {
            true => format!("{CLUSTERS} {OWN_POSITIONS}"),
            false => CLUSTERS.to_owned(),
        };
        let converted = "A win is converted if the agent won a game in which it had held a won position on its turn; forfeited games are left out.";

        let table = Table::of(&rows).subjects("As", |row| &row.subject);
        let table = with_blunders(table, |row| row.blunders)
            .column("won_positions", "Held a win", |row| row.conversions.whole)
            .column("converted", "", |row| row.conversions.part)
            .interval(
                ["conversion_rate", "conversion_low", "conversion_high"],
                "Converted",
                Value::Percent,
                |row| row.conversions.estimate(),
            )
            .column("games", "", |row| row.games)
            .column("from_ply", "", |row| u64::from(row.from_ply));
        let title = format!("{label}: accuracy, graded on {}", self.plies());
        figures.tables.push(table.finish(
            format!("{}-{ACCURACY}", self.stem),
            title,
            format!("{graded} {DEFINITION} {converted} {method}"),
        ));
        figures.findings.push(self.finding(&rows));

        let mut add = |kind: &str, chart: pardal_draw::Chart| {
            figures.charts.push(NamedChart {
                name: format!("{}-{kind}", self.stem),
                chart: chart.subtitle(&graded),
            });
        };
        if rows.iter().any(|row| row.blunders.whole > 0) {
            let chart = rate_chart(
                &format!("{label}: blunder rates"),
                "Blunders per decision (lower is better)",
                rows.iter().map(|row| (&row.subject, row.blunders)),
            );
            add(ACCURACY, chart.note(format!("{DEFINITION} {method}")));
        }
        if rows.iter().any(|row| row.conversions.whole > 0) {
            let chart = rate_chart(
                &format!("{label}: won positions converted"),
                "Converted (higher is better)",
                rows.iter().map(|row| (&row.subject, row.conversions)),
            );
            add(CONVERSION, chart.note(format!("{converted} {method}")));
        }
        for (side, kind) in Side::BOTH.into_iter().zip(BY_PLY) {
            let plies = || {
                self.agents().map(|(agent, found)| {
                    let side = side.index();
                    (agent, &found.plies[side], &found.pool_limits[side])
                })
            };
            if plies().any(|(_, plies, _)| !plies.is_empty()) {
                add(
                    kind,
                    ply_chart(
                        &format!("{label}: blunders by ply, as {}", self.game.role(side)),
                        &method,
                        plies(),
                    ),
                );
            }
        }
    }

    fn finding(&self, rows: &[Accuracy]) -> String {
        let overall = rows.iter().filter(|row| row.subject.side.is_none());
        let mut rates: Vec<_> = overall
            .filter_map(|row| Some((row.blunders.estimate()?, row)))
            .collect();
        rates.sort_by(|one, other| one.0.value.total_cmp(&other.0.value));
        let words = |&(rate, row): &(_, &Accuracy)| {
            let decisions = counted(row.blunders.whole, "decision");
            format!(
                "{} of {decisions} for {}",
                estimate_text(rate, Value::Percent),
                isolated(&row.subject.agent)
            )
        };
        let found = match &rates[..] {
            [] => "no agent met a decision".to_owned(),
            [only] => format!("the blunder rate was {}", words(only)),
            [least, .., most] if least.0.value == most.0.value => format!(
                "the blunder rate was {} for each agent that met a decision",
                Value::Percent(least.0.value)
            ),
            [least, .., most] => {
                format!("blunder rates ran from {} to {}", words(least), words(most))
            }
        };
        format!(
            "In {}, graded on {}, {found}.",
            isolated(self.label),
            self.plies()
        )
    }

    fn table_by_ply(&self) -> Table {
        Table::of(&self.by_ply())
            .subjects("", |row| &row.subject)
            .column("ply", "", |row| u64::from(row.ply))
            .column("decisions", "", |row| row.decisions)
            .column("blunders", "", |row| row.blunders)
            .column("blunder_rate", "", |row| {
                Value::ratio(row.blunders as f64, row.decisions, Value::Percent)
            })
            .column("blunder_low", "", |row| {
                row.rate.map(|rate| Value::Percent(rate.low))
            })
            .column("blunder_high", "", |row| {
                row.rate.map(|rate| Value::Percent(rate.high))
            })
            .finish("", "", "")
    }
}
