//! Writes tables and charts into a folder.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use pardal_draw::Chart;
use pardal_tournament::replace_file;

use crate::Error;
use crate::table::Table;

pub(crate) const CHARTS: &str = "charts";
pub(crate) const TABLES: &str = "tables";
const LOCK_FILE: &str = ".report.lock";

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
    pub fn save(&self, folder: &Path) -> Result<(), Error> {
        for NamedChart { name, chart } in &self.charts {
            let figure = chart.figure();
            let [svg, png] = chart_paths(folder, name);
            replace(&svg, figure.svg())?;
            replace(&png, figure.png())?;
        }
        for table in self.tables.iter().filter(|table| table.rows() > 0) {
            let [markdown, latex] = table_paths(folder, &table.name);
            replace(&markdown, table.markdown())?;
            replace(&latex, table.latex())?;
        }
        Ok(())
    }
}

fn chart_paths(folder: &Path, name: &str) -> [PathBuf; 2] {
    ["svg", "png"].map(|extension| folder.join(CHARTS).join(format!("{name}.{extension}")))
}

fn table_paths(folder: &Path, name: &str) -> [PathBuf; 2] {
    ["md", "tex"].map(|extension| folder.join(TABLES).join(format!("{name}.{extension}")))
}

/// Removes the chart and the table of this name, which an earlier report may have left.
pub(crate) fn remove(folder: &Path, name: &str) -> Result<(), Error> {
    for path in [chart_paths(folder, name), table_paths(folder, name)].concat() {
        if path.exists() {
            fs::remove_file(&path).map_err(|source| Error::Write { path, source })?;
        }
    }
    Ok(())
}

/// Writes a file whole or not at all, and makes its folder if need be.
pub(crate) fn replace(path: &Path, content: impl AsRef<[u8]>) -> Result<(), Error> {
    (path.parent().map_or(Ok(()), fs::create_dir_all))
        .and_then(|()| replace_file(path, |file| file.write_all(content.as_ref())))
        .map_err(|source| Error::Write {
            path: path.to_owned(),
            source,
        })
}

/// Waits until no other report is being written into `folder`, and keeps others waiting while the
/// result lives. The run's own lock will not do, since a run that is going may be reported on.
pub(crate) fn take_turn(folder: &Path) -> Result<File, Error> {
    let path = folder.join(LOCK_FILE);
    (File::options().append(true).create(true).open(&path))
        .and_then(|file| file.lock().map(|()| file))
        .map_err(|source| Error::Write { path, source })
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
        while stem.is_empty() || stems.contains(&stem) {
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
