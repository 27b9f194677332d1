//! `report.html`: one file that needs no other and no network.

mod blocks;
mod viewer;

use minijinja::value::Serde;
use minijinja::{Environment, context};
use serde::Serialize;

use crate::figures::Section;
use crate::output::Figures;
use crate::run::Run;
use blocks::{Allowance, ChartBlock, TableBlock};

pub(crate) const FILE: &str = "report.html";

/// The page stays below 5 MB. This leaves room for its findings, styles and scripts.
const CONTENT_BYTES: usize = 4_300_000;

/// The sample games have this much of that to themselves, and whatever else is left.
const VIEWER_BYTES: usize = 1_200_000;

/// A longer experiment, such as one with a list of many openings, is only linked to.
const EXPERIMENT_BYTES: usize = 50_000;

const TEMPLATES: [(&str, &str); 4] = [
    ("page.html", include_str!("page/page.html")),
    ("page.css", include_str!("page/page.css")),
    ("tables.js", include_str!("page/tables.js")),
    ("viewer.js", include_str!("page/viewer.js")),
];

#[derive(Serialize)]
struct Part<'a> {
    title: &'a str,
    about: Option<&'a str>,
    findings: &'a [String],
    tables: Vec<TableBlock<'a>>,
    charts: Vec<ChartBlock<'a>>,
}

/// Gives the page, and adds to the run's warnings if a sample game cannot be played through.
pub(crate) fn render(run: &mut Run, sections: &[Section], accuracy: Option<&Figures>) -> String {
    let titled = sections.iter().map(|section| {
        (
            section.title.as_str(),
            section.about.as_deref(),
            &section.figures,
        )
    });
    let mut parts: Vec<Part> = (titled.chain(accuracy.map(|figures| ("Accuracy", None, figures))))
        .map(|(title, about, figures)| Part {
            title,
            about,
            findings: &figures.findings,
            tables: figures
                .tables
                .iter()
                .filter(|table| table.rows() > 0)
                .map(TableBlock::new)
                .collect(),
            charts: figures.charts.iter().map(ChartBlock::new).collect(),
        })
        .collect();
    let mut allowance = Allowance(CONTENT_BYTES - VIEWER_BYTES);
    let (tables, charts) = parts
        .iter_mut()
        .map(|part| (&mut part.tables, &mut part.charts))
        .unzip();
    allowance.fill(tables, charts);
    let (games, trouble) = viewer::data(&run.games, VIEWER_BYTES + allowance.0);
    run.warnings.extend(trouble);

    let accuracy = accuracy.and_then(|_| parts.pop());
    let labels = crate::findings::listed(run.games.iter().map(|game| game.label()));
    let page = context! {
        title => labels,
        size => run.size(),
        warnings => Serde(&run.warnings),
        parts => Serde(&parts),
        accuracy => Serde(&accuracy),
        experiment => Some(run.experiment.to_portable_toml()).filter(|text| text.len() <= EXPERIMENT_BYTES),
        has_files => run.experiment.has_files(),
        played_by => run.experiment.version(),
        reported_by => env!("CARGO_PKG_VERSION"),
        board_script => pardal_draw::Outline::SCRIPT,
        // No text may end the script element that holds it.
        games => games.replace('<', "\\u003c"),
    };
    let mut environment = Environment::new();
    (TEMPLATES.iter())
        .try_for_each(|(name, source)| environment.add_template(name, source))
        .and_then(|()| environment.get_template("page.html")?.render(page))
        .expect("the page's templates are valid")
}
