//! `report.html`: one file that needs no other and no network.

mod blocks;
mod reproduce;
mod viewer;

use std::path::Path;

use blocks::{Allowance, ChartBlock, TableBlock};
use minijinja::value::Serde;
use minijinja::{Environment, context};
use pardal_files::shell_word;
use serde::Serialize;

use crate::accuracy::Published;
use crate::figures::Section;
use crate::run::Run;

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
    headline: Option<&'a str>,
    findings: &'a [String],
    tables: Vec<TableBlock<'a>>,
    charts: Vec<ChartBlock<'a>>,
}

/// Gives the page, and adds to the run's warnings if a sample game cannot be played through.
pub(crate) fn render(run: &mut Run, sections: &[Section], accuracy: Option<&Published>) -> String {
    let titled = sections.iter().map(|section| {
        (
            section.title.as_str(),
            [&section.about, &section.headline].map(Option::as_deref),
            &section.figures,
        )
    });
    let graded = accuracy.map(|accuracy| ("Accuracy", [None; 2], &accuracy.figures));
    let mut parts: Vec<Part> = (titled.chain(graded))
        .map(|(title, [about, headline], figures)| Part {
            title,
            about,
            headline,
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
    let (games, trouble) = viewer::data(&run.games, accuracy, VIEWER_BYTES + allowance.0);
    run.warnings.extend(trouble);

    let steps = reproduce::steps(run, accuracy);
    let accuracy = accuracy.and_then(|_| parts.pop());
    let overall = run.overall.as_ref().map(|_| parts.remove(0));
    let labels = pardal_core::words::listed(run.games.iter().map(|game| game.label()));
    let warnings = run
        .warnings
        .iter()
        .map(|warning| from_inside(run.folder.path(), warning));
    let warnings = Vec::from_iter(warnings);
    let page = context! {
        title => labels,
        steps => Serde(&steps),
        size => run.size(),
        warnings => Serde(&warnings),
        overall => Serde(&overall),
        parts => Serde(&parts),
        accuracy => Serde(&accuracy),
        experiment => Some(run.experiment.to_public_toml()).filter(|text| text.len() <= EXPERIMENT_BYTES),
        has_moves => run.games.iter().any(|game| game.has_moves()),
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

/// The page may be passed on, so it names files as seen from the run's folder, and not where that is.
fn from_inside(folder: &Path, warning: &str) -> String {
    let is_a_way = folder.is_absolute() || folder.components().count() > 1;
    let forms = [shell_word(folder), folder.display().to_string()];
    (forms.iter().filter(|_| is_a_way))
        .fold(warning.to_owned(), |text, form| text.replace(form, "."))
}
