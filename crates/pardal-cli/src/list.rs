//! `pardal list`

use std::collections::HashMap;
use std::io::{self, Write};

use clap::Args;
use pardal_core::{GameHandle, Manual, Spec};

use super::{Console, Failure};

/// List the games and agents, with their options and defaults
#[derive(Args)]
#[command(after_help = "Examples:\n  pardal list\n  pardal list --file bagh-chal > mine.toml")]
pub(super) struct List {
    /// Print the file of a game that ships as one, to copy and change
    #[arg(long, value_name = "GAME")]
    file: Option<String>,
}

/// Where the explanations start.
const MARGIN: usize = 22;

const WEIGHTS_A_LINE: usize = 5;

const ANY_FILE: Manual = Manual::new(
    "PATH.toml",
    "A hunt or a placement game from a file, with the options of bagh-chal or cram; `list --file cram` prints one",
    &[],
);

impl List {
    pub(super) fn run(self, Console { catalogue, out, .. }: Console<'_>) -> Result<(), Failure> {
        if let Some(game) = &self.file {
            let text = catalogue.game_file(&Spec::parse(game)?)?;
            return Ok(out.write_all(text.as_bytes())?);
        }
        writeln!(out, "Games")?;
        let mut listed = HashMap::new();
        for manual in catalogue.games() {
            write_manual(manual, out)?;
            // A game with a required option cannot be made from its name alone.
            if let Ok(game) = Spec::parse(manual.name).and_then(|spec| catalogue.game(&spec)) {
                write_evaluations(manual.name, &game, &mut listed, out)?;
            }
        }
        write_manual(ANY_FILE, out)?;
        writeln!(out, "\nAgents")?;
        for manual in catalogue.agents() {
            write_manual(manual, out)?;
        }
        write_manual(pardal_learn::MANUAL, out)?;
        writeln!(
            out,
            "\nOptions follow a colon, as in mcts:iterations=100,c=1.0. The values above are the defaults."
        )?;
        Ok(writeln!(
            out,
            "In a run, values separated by / make a sweep: alphabeta:depth=2/4/6 is three agents."
        )?)
    }
}

/// `listed` holds the weights of the earlier games, each with the first game that has them.
fn write_evaluations(
    name: &'static str,
    game: &GameHandle,
    listed: &mut HashMap<Vec<String>, &'static str>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut lines = vec![format!("evaluations: {}", game.evaluations().join(", "))];
    for (index, evaluation) in game.evaluations().iter().enumerate() {
        let mut heading = format!("weights of {evaluation}:");
        for weights in game.weights(index).chunks(WEIGHTS_A_LINE) {
            let weights = weights
                .iter()
                .map(|(key, weight)| format!("w-{key}={weight}"));
            lines.push(format!("{heading} {}", Vec::from_iter(weights).join(", ")));
            heading = " ".to_owned();
        }
    }
    let first = *listed.entry(lines[1..].to_vec()).or_insert(name);
    if first != name && lines.len() > 1 {
        lines.truncate(1);
        lines.push(format!("weights as in {first}"));
    }
    (lines.iter()).try_for_each(|line| writeln!(out, "{:MARGIN$} {line}", ""))
}

fn write_manual(manual: Manual, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "{:MARGIN$} {}",
        format!("  {}", manual.name),
        manual.summary
    )?;
    manual.options.iter().try_for_each(|option| {
        let equals = if option.default.is_empty() { "" } else { "=" };
        writeln!(
            out,
            "{:MARGIN$} {}",
            format!("    {}{equals}{}", option.key, option.default),
            option.summary
        )
    })
}
