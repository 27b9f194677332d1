//! The tables, charts and findings of a run's analysis.

use std::fs;

use pardal_core::{GameHandle, Side};
use pardal_tournament::{Experiment, Folder};

use super::charts::{ply_chart, rate_chart};
use super::lines::{DEFINITION, Line, SIDES, leading_columns, with_blunders};
use super::record::{AgentAnalysis, Analysis, GameAnalysis, SideAnalysis, Stored};
use crate::Error;
use crate::output::{Figures, NamedChart, remove, replace, stems};
use crate::table::{Table, Value, counted, estimate_text};

const CSV_FILES: [&str; 2] = ["accuracy.csv", "blunders-by-ply.csv"];

/// How the names of a game's table and charts end.
const ACCURACY: &str = "accuracy";
const CONVERSION: &str = "conversion";
const BY_PLY: [&str; 2] = ["blunders-by-ply-first", "blunders-by-ply-second"];

const CLUSTERS: &str =
    "The 95% intervals are clustered by game, or by opening where games share one.";

/// Writes the tables and charts of the folder's analysis, and gives its figures. If the log has changed
/// since, it removes them, so that every table in a folder agrees with its log.
pub(crate) fn publish(
    folder: &Folder,
    games: &[GameHandle],
    warnings: &mut Vec<String>,
) -> Result<Option<Figures>, Error> {
    let (path, experiment) = (folder.path(), folder.experiment());
    let analysis = match Analysis::load(folder, games)? {
        Stored::Absent => return Ok(None),
        Stored::Stale => None,
        Stored::Current(analysis) => Some(analysis),
    };
    for stem in game_stems(experiment) {
        for kind in [ACCURACY, CONVERSION].iter().chain(&BY_PLY) {
            remove(path, &format!("{stem}-{kind}"))?;
        }
    }
    let Some(analysis) = analysis else {
        for path in CSV_FILES
            .map(|name| path.join(name))
            .into_iter()
            .filter(|path| path.exists())
        {
            fs::remove_file(&path).map_err(|source| Error::Write { path, source })?;
        }
        warnings.push(format!(
            "The analysis does not fit the games now in games.csv, so its figures are left out. To renew it: pardal analyse {}",
            path.display()
        ));
        return Ok(None);
    };
    let (figures, by_ply) = figures(&analysis, experiment, games);
    for (name, tables) in CSV_FILES.into_iter().zip([&figures.tables, &by_ply]) {
        replace(&path.join(name), Table::csv(tables))?;
    }
    figures.save(path)?;
    Ok(Some(figures))
}

fn game_stems(experiment: &Experiment) -> Vec<String> {
    stems(experiment.games().iter().map(|game| game.label.as_str()))
}

/// What readers see, and each game's table by ply.
pub(super) fn figures(
    analysis: &Analysis,
    experiment: &Experiment,
    games: &[GameHandle],
) -> (Figures, Vec<Table>) {
    let (mut figures, mut by_ply) = (Figures::default(), Vec::new());
    let named = experiment.games().iter().zip(game_stems(experiment));
    for (((entry, stem), game), found) in named.zip(games).zip(&analysis.games) {
        if let Some(found) = found {
            let graded = Graded {
                label: &entry.label,
                stem,
                game,
                experiment,
                found,
            };
            graded.add_to(&mut figures);
            by_ply.push(graded.table_by_ply());
        }
    }
    (figures, by_ply)
}

/// One game of an analysis.
struct Graded<'a> {
    label: &'a str,
    stem: String,
    game: &'a GameHandle,
    experiment: &'a Experiment,
    found: &'a GameAnalysis,
}

impl Graded<'_> {
    fn agents(&self) -> impl Iterator<Item = (&str, &AgentAnalysis)> {
        self.experiment
            .agents()
            .iter()
            .map(|agent| agent.label.as_str())
            .zip(&self.found.agents)
    }

    fn plies(&self) -> String {
        match self.found.from_ply {
            ..=1 => "every ply".to_owned(),
            ply => format!("plies from {ply} on"),
        }
    }

    fn add_to(&self, figures: &mut Figures) {
        let lines = self.agents().flat_map(|(agent, found)| {
            let played = SIDES
                .into_iter()
                .zip(&found.sides)
                .filter(|(_, found)| found.games > 0);
            played.map(move |(side, found)| Line::new(self.game, agent, side, found))
        });
        let lines: Vec<_> = lines.collect();
        let (label, graded) = (
            self.label,
            format!(
                "Graded against perfect play: {}, apart from openings.",
                self.plies()
            ),
        );
        let converted = "A win is converted if the agent won a game in which it had held a won position on its turn; forfeited games are left out.";

        let table = with_blunders(leading_columns(label, &lines), |found| found.blunders)
            .column("won_positions", "Held a win", |line| {
                line.found.conversions.whole
            })
            .column("converted", "", |line| line.found.conversions.part)
            .interval(
                ["conversion_rate", "conversion_low", "conversion_high"],
                "Converted",
                Value::Percent,
                |line| line.found.conversions.estimate(),
            )
            .column("games", "", |line| line.found.games)
            .column("from_ply", "", |_| u64::from(self.found.from_ply));
        let title = format!("{label}: accuracy, graded on {}", self.plies());
        figures.tables.push(table.finish(
            format!("{}-{ACCURACY}", self.stem),
            title,
            format!("{graded} {DEFINITION} {converted} {CLUSTERS}"),
        ));
        figures.findings.push(self.finding(&lines));

        let mut add = |kind: &str, chart: pardal_draw::Chart| {
            figures.charts.push(NamedChart {
                name: format!("{}-{kind}", self.stem),
                chart: chart.subtitle(&graded),
            });
        };
        if lines.iter().any(|line| line.found.blunders.whole > 0) {
            let chart = rate_chart(
                &format!("{label}: blunder rates"),
                "Blunders per decision (lower is better)",
                &lines,
                |found| found.blunders,
            );
            add(ACCURACY, chart.note(format!("{DEFINITION} {CLUSTERS}")));
        }
        if lines.iter().any(|line| line.found.conversions.whole > 0) {
            let chart = rate_chart(
                &format!("{label}: won positions converted"),
                "Converted (higher is better)",
                &lines,
                |found| found.conversions,
            );
            add(CONVERSION, chart.note(format!("{converted} {CLUSTERS}")));
        }
        for (side, kind) in Side::BOTH.into_iter().zip(BY_PLY) {
            let plies = || {
                self.agents()
                    .map(|(agent, found)| (agent, &found.plies[side.index()]))
            };
            if plies().any(|(_, plies)| !plies.is_empty()) {
                add(
                    kind,
                    ply_chart(
                        &format!("{label}: blunders by ply, as {}", self.game.role(side)),
                        plies(),
                    ),
                );
            }
        }
    }

    fn finding(&self, lines: &[Line<'_, &SideAnalysis>]) -> String {
        let overall = lines.iter().filter(|line| line.side.is_none());
        let mut rates: Vec<_> = overall
            .filter_map(|line| Some((line.found.blunders.estimate()?, line)))
            .collect();
        rates.sort_by(|one, other| one.0.value.total_cmp(&other.0.value));
        let words = |&(rate, line): &(_, &Line<'_, &SideAnalysis>)| {
            let decisions = counted(line.found.blunders.whole, "decision");
            format!(
                "{} of {decisions} for {}",
                estimate_text(rate, Value::Percent),
                line.agent
            )
        };
        let found = match &rates[..] {
            [] => "no agent met a decision".to_owned(),
            [only] => format!("the blunder rate was {}", words(only)),
            [least, .., most] => {
                format!("blunder rates ran from {} to {}", words(least), words(most))
            }
        };
        format!("In {}, graded on {}, {found}.", self.label, self.plies())
    }

    fn table_by_ply(&self) -> Table {
        let mut lines = Vec::new();
        for (agent, found) in self.agents() {
            for (side, plies) in Side::BOTH.into_iter().zip(&found.plies) {
                lines.extend(plies.iter().map(|(&ply, &[blunders, decisions])| {
                    Line::new(
                        self.game,
                        agent,
                        Some(side),
                        [ply.into(), decisions, blunders],
                    )
                }));
            }
        }
        leading_columns(self.label, &lines)
            .column("ply", "", |line| line.found[0])
            .column("decisions", "", |line| line.found[1])
            .column("blunders", "", |line| line.found[2])
            .column("blunder_rate", "", |line| {
                Value::ratio(line.found[2] as f64, line.found[1], Value::Percent)
            })
            .finish("", "", "")
    }
}
