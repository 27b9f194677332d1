//! Chooses a run's tables and charts, and writes them.

mod comparisons;
mod cost;
pub(crate) mod curves;
mod lengths;
mod openings;
pub(crate) mod overall;
mod ratings;
mod standings;
mod sweeps;
mod win_rates;

use std::collections::HashMap;

use pardal_draw::{Chart, Intervals, Measure};
use pardal_files::Delivery;
use pardal_stats::Estimate;

use crate::findings;
use crate::output::{Figures, NamedChart, OVERALL, figure_files};
use crate::results::{Results, Sides};
use crate::run::Run;
use crate::table::Table;

/// The tables that are also written as one CSV file for all games.
const CSV_TABLES: [&str; 5] = [
    "standings",
    "win-rates",
    "ratings",
    "comparisons",
    openings::NAME,
];

/// The figures of one game, or of one sweep of games.
pub(crate) struct Section {
    pub title: String,
    /// The line with which a game's file describes it.
    pub about: Option<String>,
    /// A game's main finding, in a line.
    pub headline: Option<String>,
    pub figures: Figures,
}

/// One for all games if there are several, one for each game, and then one for each sweep of games.
pub(crate) fn sections(run: &Run) -> Vec<Section> {
    let games = run.games.iter().map(|game| section(run, game));
    let overall = run.overall.as_ref().map(|own| overall::section(run, own));
    overall
        .into_iter()
        .chain(games)
        .chain(sweeps::of_games(run))
        .collect()
}

/// Writes the CSV files, `tables/` and `charts/`, and notes the CSV files' names in the run.
pub(crate) fn write(run: &mut Run, delivery: &mut Delivery) -> Vec<Section> {
    let sections = sections(run);
    for (file, content) in csv_files(run, &sections) {
        delivery.write(&file, content);
        run.csv_files.push(file);
    }
    for section in &sections {
        section.figures.save(delivery);
    }
    // The timing may no longer be that of the log, and the openings too many for a chart by now.
    let names = run
        .games
        .iter()
        .flat_map(|game| [cost::NAME, openings::NAME].map(|kind| game.file(kind)));
    let names = names.chain([OVERALL, overall::COMPARISONS, overall::CPU_TIME].map(str::to_owned));
    names
        .flat_map(|name| figure_files(&name))
        .for_each(|file| delivery.remove(file));
    [OVERALL, overall::COMPARISONS]
        .into_iter()
        .for_each(|name| delivery.remove(format!("{name}.csv")));
    sections
}

/// The name and the content of each CSV file.
pub(crate) fn csv_files(run: &Run, sections: &[Section]) -> Vec<(String, Vec<u8>)> {
    let tables = sections.iter().flat_map(|section| &section.figures.tables);
    let tables: HashMap<&str, &Table> = tables.map(|table| (&table.name[..], table)).collect();
    let overall = [OVERALL, overall::COMPARISONS].map(|name| (name, vec![name.to_owned()]));
    let by_game =
        CSV_TABLES.map(|kind| (kind, run.games.iter().map(|game| game.file(kind)).collect()));
    let file = |(stem, names): (&str, Vec<String>)| {
        let parts = Vec::from_iter(
            names
                .iter()
                .filter_map(|name| tables.get(&name[..]).copied()),
        );
        (!parts.is_empty()).then(|| (format!("{stem}.csv"), Table::csv(parts)))
    };
    overall
        .into_iter()
        .chain(by_game)
        .filter_map(file)
        .collect()
}

fn section(run: &Run, game: &Results) -> Section {
    let mut figures = Figures {
        findings: findings::of(game),
        tables: [
            standings::table,
            win_rates::table,
            ratings::table,
            comparisons::table,
        ]
        .map(|table| table(game))
        .into(),
        charts: Vec::new(),
    };
    if game.counts().games() > 0 {
        let charts = [
            ("win-rates", Some(win_rates::chart(game))),
            ("standings", Some(standings::chart(game))),
            ("ratings", ratings::chart(game)),
            ("lengths", game.has_plies().then(|| lengths::chart(game))),
        ];
        figures.charts.extend(
            charts
                .into_iter()
                .filter_map(|(kind, chart)| Some(game.named(kind, chart?))),
        );
        figures.charts.extend(sweeps::of_agents(game));
        openings::add(game, &mut figures);
        if let Some(timing) = &run.timing {
            cost::add(game, timing, &mut figures);
        }
    }
    Section {
        title: game.label().to_owned(),
        about: game.handle.about().map(str::to_owned),
        headline: Some(findings::headline(game)),
        figures,
    }
}

impl Results<'_> {
    /// The stem of this game's file of some kind.
    fn file(&self, kind: &str) -> String {
        format!("{}-{kind}", self.stem)
    }

    fn named(&self, kind: &str, chart: Chart) -> NamedChart {
        NamedChart {
            name: self.file(kind),
            chart,
        }
    }

    fn title(&self, what: impl std::fmt::Display) -> String {
        format!("{what} in {}", self.label())
    }

    /// Gives `plot`, whose rows are `agents`, a series for each of `sides`.
    fn by_side(
        &self,
        plot: Intervals,
        agents: &[usize],
        sides: &[Sides],
        value: impl Fn(usize, Sides) -> Option<Estimate>,
    ) -> Intervals {
        sides.iter().fold(plot, |plot, &sides| {
            plot.series(
                self.playing(sides),
                agents.iter().map(|&agent| value(agent, sides).map(measure)),
            )
        })
    }
}

pub(crate) fn measure(estimate: Estimate) -> Measure {
    Measure::between(estimate.value, estimate.low, estimate.high)
}

/// Groups items by their keys, in the order in which the keys first come.
pub(crate) fn group<Key: PartialEq, Item>(
    items: impl IntoIterator<Item = (Key, Item)>,
) -> Vec<(Key, Vec<Item>)> {
    let mut groups: Vec<(Key, Vec<Item>)> = Vec::new();
    for (key, item) in items {
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, members)) => members.push(item),
            None => groups.push((key, vec![item])),
        }
    }
    groups
}
