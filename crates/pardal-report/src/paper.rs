//! A run's charts and tables for a paper: as wide as its column, with their words in LaTeX captions.

mod across_games;
mod renewal;
mod width;

use std::collections::BTreeSet;
use std::path::PathBuf;

use pardal_core::words::listed;
use pardal_core::{Error, GameHandle, unknown};
use pardal_files::Delivery;
use pardal_tournament::{Experiment, Folder};
pub(crate) use renewal::renew;
pub use width::Width;

use crate::accuracy::Published;
use crate::figures;
use crate::output::NamedChart;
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
    let (sections, across_games) = (figures::sections(&run), across_games::table(&run.games));
    let parts = sections.iter().map(|section| &section.figures);
    let parts = parts.chain(accuracy.iter().map(|accuracy| &accuracy.figures));

    let mut delivery = delivery(folder);
    renewal::note(&mut delivery, width, anchor, &run, accuracy.as_ref());
    let mut written = Written {
        folder: folder.path().join(FOLDER),
        figures: Vec::new(),
        tables: Vec::new(),
        warnings: run.warnings,
    };
    written.add_charts(
        parts.clone().flat_map(|part| &part.charts),
        width,
        &mut delivery,
    );
    let tables = [&across_games]
        .into_iter()
        .chain(parts.flat_map(|part| &part.tables));
    for table in tables.filter(|table| table.rows() > 0) {
        let name = format!("{}-table", table.name);
        delivery.write(
            format!("{FOLDER}/{name}.tex"),
            table.latex_for_column(width.points()),
        );
        written.tables.push(name);
    }
    delivery.remove_the_rest()?;
    written.warnings.extend(delivery.deliver()?);
    Ok(written)
}

fn delivery(folder: &Folder) -> Delivery<'_> {
    Delivery::new(folder.path(), "figures")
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
        width: Width,
        delivery: &mut Delivery,
    ) {
        let (mut tall, mut unset) = (Vec::new(), BTreeSet::new());
        for NamedChart { name, chart } in charts {
            let figure = chart.for_paper(width.points());
            let caption = caption(chart.title(), figure.caption(), &format!("fig:{name}"));
            delivery.write(format!("{FOLDER}/{name}.pdf"), figure.pdf());
            delivery.write(format!("{FOLDER}/{name}.svg"), figure.svg());
            delivery.write(format!("{FOLDER}/{name}.tex"), float(name, width, &caption));
            tall.extend((figure.size()[1] > TALLEST).then_some(name));
            unset.extend(figure.unset_letters());
            self.figures.push(name.clone());
        }
        if !tall.is_empty() {
            self.warnings.push(format!(
                "These figures are over 20 cm tall, so LaTeX may shrink them and their text: {}. Fewer agents or shorter names would help.",
                listed(tall)
            ));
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
