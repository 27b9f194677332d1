//! Tables and charts as files.

use pardal_draw::Chart;
use pardal_files::Delivery;

use crate::table::Table;

pub(crate) const CHARTS: &str = "charts";
pub(crate) const TABLES: &str = "tables";

/// How the names of the files on all games begin, which those of no game may.
pub(crate) const OVERALL: &str = "overall";

/// A chart with the stem of its file names.
pub(crate) struct NamedChart {
    pub name: String,
    pub chart: Chart,
}

/// Tables, charts and findings in words that belong together.
#[derive(Default)]
pub(crate) struct Figures {
    pub findings: Vec<String>,
    pub charts: Vec<NamedChart>,
    pub tables: Vec<Table>,
}

impl Figures {
    /// Writes the charts as SVG and PNG, and the tables that have rows as Markdown and LaTeX.
    pub fn save(&self, delivery: &mut Delivery) {
        for NamedChart { name, chart } in &self.charts {
            let (figure, [svg, png, ..]) = (chart.figure(), figure_files(name));
            delivery.write(svg, figure.svg());
            delivery.write(png, figure.png());
        }
        for table in self.tables.iter().filter(|table| table.rows() > 0) {
            let [.., markdown, latex] = figure_files(&table.name);
            delivery.write(markdown, table.markdown());
            delivery.write(latex, table.latex());
        }
    }
}

/// The files of the chart and of the table with this name.
pub(crate) fn figure_files(name: &str) -> [String; 4] {
    [
        (CHARTS, "svg"),
        (CHARTS, "png"),
        (TABLES, "md"),
        (TABLES, "tex"),
    ]
    .map(|(folder, extension)| format!("{folder}/{name}.{extension}"))
}

/// For each label a different stem for file names, safe on any system and in a URL.
pub(crate) fn stems<'a>(labels: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut stems: Vec<String> = Vec::new();
    for label in labels {
        let words = label
            .split(|letter: char| !letter.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty());
        let mut stem = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
        stem.truncate(60);
        while stem.is_empty() || stem == OVERALL || stems.contains(&stem) {
            stem += &format!("_{}", stems.len() + 1);
        }
        stems.push(stem);
    }
    stems
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stems_are_plain_and_distinct() {
        let found = stems(["pentomino:board=6x6", "../A b", "a-b", "名"]);
        assert_eq!(found, ["pentomino-board-6x6", "a-b", "a-b_3", "_4"]);
    }
}
