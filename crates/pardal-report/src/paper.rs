//! Charts and tables for a paper: as wide as its column, with their words in LaTeX captions.

mod across_games;
mod layout;
mod renewal;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub use layout::{Layout, TextSize, Width};
use pardal_core::words::listed;
use pardal_core::{Error, GameHandle, unknown};
use pardal_files::Delivery;
use pardal_tournament::{Experiment, Folder};
pub(crate) use renewal::renew;
pub use renewal::{Subject, redraw};

use crate::accuracy::{Marks, Published};
use crate::figures;
use crate::learning::{self, Milestone};
use crate::output::{Figures, NamedChart};
use crate::run::Run;
use crate::table::caption;

const FOLDER: &str = "paper";

/// A figure of more points than these 20 cm leaves a page no room for its caption.
const TALLEST: f64 = 567.0;

/// What [`write()`] wrote.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// The folder that holds the files.
    pub folder: PathBuf,
    /// The name of each figure, which is there as `.pdf`, `.svg` and `.tex`.
    pub figures: Vec<String>,
    /// The name of each table, which is there as `.tex`.
    pub tables: Vec<String>,
    /// What limits the results, as in a report, and what may not print well.
    pub warnings: Vec<String>,
}

/// Writes the report's charts and tables, and a table across the games, into the run's folder
/// `paper`. `games` are the experiment's, in its order. Ratings put the agent `anchor` at 0, or else
/// average 0. A user's file is not replaced: the command is refused.
///
/// # Panics
/// If `games` are not as many as the experiment's.
pub fn write(
    folder: &Folder,
    games: &[GameHandle],
    width: Width,
    anchor: Option<&str>,
) -> Result<Written, Error> {
    of_run(folder, games, Layout { width, text: None }, anchor)
}

/// The same in any layout.
pub fn of_run(
    folder: &Folder,
    games: &[GameHandle],
    layout: Layout,
    anchor: Option<&str>,
) -> Result<Written, Error> {
    let anchored = anchor.map(|name| find_agent(folder.experiment(), name));
    let anchored = anchored.transpose()?;
    let mut run = Run::read(folder, games)?;
    if run.rows == 0 {
        return Err(Error::input(
            "no game has been played, so there is nothing to draw".to_owned(),
        ));
    }
    if let Some(agent) = anchored {
        run.games.iter_mut().for_each(|game| game.anchor_at(agent));
    }
    let accuracy = Published::read(folder, games, &mut run.warnings)?;
    let drawn = renewal::Drawn::of_run(layout, anchor, &run, accuracy.as_ref());
    let mut parts = vec![Figures {
        tables: vec![across_games::table(&run.games)],
        ..Figures::default()
    }];
    parts.extend(
        figures::sections(&run)
            .into_iter()
            .map(|section| section.figures),
    );
    parts.extend(accuracy.map(|accuracy| accuracy.figures));
    deliver(folder.path(), &parts, drawn, run.warnings)
}

/// The same for a grading in `folder`.
pub fn of_grading(folder: &Path, marks: &Marks, layout: Layout) -> Result<Written, Error> {
    deliver(
        folder,
        &marks.figures(),
        renewal::Drawn::of(Subject::Grading, layout),
        Vec::new(),
    )
}

/// The same for a training in the game with this label.
pub fn of_training(
    folder: &Path,
    game: &str,
    curve: &[Milestone],
    layout: Layout,
) -> Result<Written, Error> {
    deliver(
        folder,
        &[learning::figures(game, curve)],
        renewal::Drawn::of(Subject::Training, layout),
        Vec::new(),
    )
}

fn deliver(
    folder: &Path,
    parts: &[Figures],
    drawn: renewal::Drawn,
    warnings: Vec<String>,
) -> Result<Written, Error> {
    let (mut delivery, layout) = (delivery(folder), drawn.layout);
    drawn.note(&mut delivery);
    let mut written = Written {
        folder: folder.join(FOLDER),
        figures: Vec::new(),
        tables: Vec::new(),
        warnings,
    };
    written.add_charts(
        parts.iter().flat_map(|part| &part.charts),
        layout,
        &mut delivery,
    );
    for table in parts
        .iter()
        .flat_map(|part| &part.tables)
        .filter(|table| table.rows() > 0)
    {
        let name = format!("{}-table", table.name);
        delivery.write(
            format!("{FOLDER}/{name}.tex"),
            table.latex_for_column(layout.width.points()),
        );
        written.tables.push(name);
    }
    delivery.remove_the_rest()?;
    written.warnings.extend(delivery.deliver()?);
    Ok(written)
}

fn delivery(folder: &Path) -> Delivery<'_> {
    Delivery::new(folder, "figures")
}

/// Letter case counts only to tell two agents apart.
fn find_agent(experiment: &Experiment, name: &str) -> Result<usize, Error> {
    let labels = || experiment.agents().iter().map(|agent| agent.label.as_str());
    let is_alike = |label: &str| label.to_lowercase() == name.trim().to_lowercase();
    let alike = labels().position(is_alike);
    (labels().position(|label| label == name))
        .or(alike.filter(|_| labels().filter(|label| is_alike(label)).count() == 1))
        .ok_or_else(|| {
            Error::input(format!(
                "the anchor is an {}",
                unknown("agent", name, labels())
            ))
        })
}

impl Written {
    fn add_charts<'a>(
        &mut self,
        charts: impl Iterator<Item = &'a NamedChart>,
        Layout { width, text }: Layout,
        delivery: &mut Delivery,
    ) {
        let (mut tall, mut small, mut unset) = (Vec::new(), Vec::new(), BTreeSet::new());
        let text = text.map(|size| size.points);
        for NamedChart { name, chart } in charts {
            let figure = chart.for_paper_in(width.points(), text);
            let caption = caption(chart.title(), figure.caption(), &format!("fig:{name}"));
            delivery.write(format!("{FOLDER}/{name}.pdf"), figure.pdf());
            delivery.write(format!("{FOLDER}/{name}.svg"), figure.svg());
            delivery.write(format!("{FOLDER}/{name}.tex"), float(name, width, &caption));
            tall.extend((figure.size()[1] > TALLEST).then_some(name));
            small.extend(
                text.filter(|&points| figure.smallest_text() < points - 0.01)
                    .map(|_| name),
            );
            unset.extend(figure.unset_letters());
            self.figures.push(name.clone());
        }
        if !tall.is_empty() {
            self.warnings.push(format!(
                "These figures are over 20 cm tall, so LaTeX may shrink them and their text: {}. Fewer agents or shorter names would help.",
                listed(tall)
            ));
        }
        if !small.is_empty() {
            self.warnings.push(format!("These figures fit the column only with smaller text: {}. A greater width would help.", listed(small)));
        }
        if !unset.is_empty() {
            self.warnings.push(format!(
                "The PDF files cannot show these letters as they should look: {}. The SVG files can.",
                listed(unset)
            ));
        }
    }
}

/// The picture is found beside this text's file, wherever the paper itself is. It keeps its size
/// unless the column or the page is smaller.
fn float(name: &str, width: Width, caption: &str) -> String {
    let width = format!("{:.2}bp", width.points());
    format!(
        "% Needs \\usepackage{{graphicx}}\n\\begin{{figure}}[tbp]\n\\centering\\graphicspath{{{{\\CurrentFilePath/}}}}\n\
         \\includegraphics[width=\\ifdim{width}>\\linewidth\\linewidth\\else{width}\\fi,\
         height=0.85\\textheight,keepaspectratio]{{{name}.pdf}}\n{caption}\n\\end{{figure}}\n"
    )
}
