//! `pardal figures`

use std::path::PathBuf;

use clap::Args;
use pardal_report::paper::{Layout, TextSize, Width};

use super::{Console, Failure};

/// Write charts and tables for a paper: PDF for its column, with LaTeX captions
#[derive(Args)]
#[command(after_help = "Examples:
  pardal figures runs/baseline
  pardal figures runs/baseline --width 3.25in --text 9pt --anchor greedy

It writes into DIR/paper. No game is played and no outside program starts.")]
pub(super) struct Figures {
    /// The folder of a run, a grading or a training
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// The width of a column, in cm, mm, in or pt [default: 8.4cm]
    #[arg(long, value_name = "LENGTH")]
    width: Option<Width>,

    /// The size of the smallest text, such as 9pt; it is then drawn as outlines [default: 7pt, in a font]
    #[arg(long, value_name = "SIZE")]
    text: Option<TextSize>,

    /// The agent that is rated 0, so that runs which share it can be compared [default: ratings
    /// average 0]
    #[arg(long, value_name = "AGENT")]
    anchor: Option<String>,
}

impl Figures {
    pub(super) fn run(self, console: Console<'_>) -> Result<(), Failure> {
        let layout = Layout {
            width: self.width.unwrap_or_default(),
            text: self.text,
        };
        let written = pardal_lab::figures(
            &self.folder,
            layout,
            self.anchor.as_deref(),
            console.catalogue,
            console.control,
        )?;
        writeln!(console.out, "In {}:", written.folder.display())?;
        let kinds = [
            (
                "Figures, as .pdf and .svg, each with its caption in .tex",
                &written.figures,
            ),
            ("Tables, as .tex", &written.tables),
        ];
        for (kind, names) in kinds.into_iter().filter(|(_, names)| !names.is_empty()) {
            writeln!(console.out, "\n{kind}:\n  {}", names.join("\n  "))?;
        }
        Ok(writeln!(
            console.out,
            "\nIn LaTeX, \\usepackage{{array,booktabs,graphicx}} and \\input each .tex file where it belongs."
        )?)
    }
}
