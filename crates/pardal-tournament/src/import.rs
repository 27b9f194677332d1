//! Makes a run's folder of games that another program has played.

mod rounds;

use std::collections::HashMap;
use std::path::Path;

use pardal_core::words::excerpt;
use pardal_core::{Ending, Error, Home, Result, Side};
use pardal_files::{CsvFile, Delivery};

use crate::experiment::labels;
use crate::folder::{EXPERIMENT_FILE, LOG_FILE};
use crate::log::{RowWriter, header};
use crate::{AgentItem, Experiment, Folder, GameEntry, GameItem, Row};

const COLUMNS: [&str; 10] = [
    "game",
    "first",
    "second",
    "winner",
    "round",
    "plies",
    "opening_plies",
    "captures",
    "moves",
    "ending",
];
const GAME: usize = 0;
const FIRST: usize = 1;
const SECOND: usize = 2;
const WINNER: usize = 3;
const ROUND: usize = 4;
const PLIES: usize = 5;
const OPENING_PLIES: usize = 6;
const CAPTURES: usize = 7;
const MOVES: usize = 8;
const ENDING: usize = 9;

/// The rows are sorted in memory.
const MAX_MEGABYTES: u64 = 256;
const MAX_NAMES: usize = 200;
pub(crate) const MAX_PLIES: u32 = 100_000;

/// The option of a game's spec which says that its rounds are clusters.
const CLUSTERED: &str = "clustered";

impl GameEntry {
    /// Whether it was played elsewhere, in rounds whose games may depend on each other.
    pub fn has_clustered_rounds(&self) -> bool {
        Home::of(&self.spec).is_some() && self.spec.get(CLUSTERED).is_some()
    }
}

/// A row of the file. Games and agents are indices into their [`Names`].
struct Played {
    game: usize,
    agents: [usize; 2],
    winner: Option<Side>,
    /// As the file has it, if it does: a number, or a text.
    given_round: Option<Result<u64, Box<str>>>,
    round: u64,
    plies: Option<u32>,
    opening_plies: Option<u32>,
    captures: u32,
    moves: Box<str>,
    ending: Box<str>,
}

/// In the order in which they first come.
#[derive(Default)]
struct Names(Vec<String>, HashMap<String, usize>);

impl Names {
    fn of(&mut self, file: &CsvFile, column: usize) -> Result<usize> {
        if let Some(&index) = self.1.get(file.text(column)) {
            return Ok(index);
        }
        let name = labels::name(file.text(column))
            .map_err(|why| file.error(format!("in `{}`, {why}", COLUMNS[column])))?;
        let alike = self
            .0
            .iter()
            .position(|known| known.to_lowercase() == name.to_lowercase());
        if let Some(other) = alike
            .map(|index| &self.0[index])
            .filter(|&other| *other != name)
        {
            return Err(file.error(format!("`{}` and `{}` differ only in letter case; write them alike if they are one, or else tell them apart", excerpt(other), excerpt(&name))));
        }
        let index = alike.unwrap_or(self.0.len());
        if index == MAX_NAMES {
            return Err(file.error(format!(
                "a report has at most {MAX_NAMES} games, and as many agents"
            )));
        }
        self.0.extend(alike.is_none().then_some(name));
        self.1.insert(file.text(column).to_owned(), index);
        Ok(index)
    }
}

/// Writes the games in the CSV file at `path` into the folder `out`, and gives that with any warnings.
pub fn import(path: &Path, out: &Path) -> Result<(Folder, Vec<String>)> {
    if Folder::open(out).is_ok_and(|folder| !folder.experiment().is_imported()) {
        return Err(Error::input(format!(
            "{} holds a run; choose another folder with `out`",
            out.display()
        ))
        .field("out"));
    }
    let ((mut rows, games, agents), mut warnings) = (read(path)?, Vec::new());
    let mut builder = Experiment::builder()
        .rounds(1)
        .self_play(rows.iter().any(|row| row.agents[0] == row.agents[1]));
    for (game, name) in games.iter().enumerate() {
        let mut own = Vec::from_iter(rows.iter_mut().filter(|row| row.game == game));
        warnings.extend(drop_partial(&mut own).map(|what| {
            format!("in {name}, only some rows have their {what}, so the report leaves those out")
        }));
        let is_clustered = rounds::number(own, &agents);
        let spec = Home::Elsewhere
            .spec(name)
            .with_option(CLUSTERED, is_clustered.then_some(1));
        builder = builder.game(GameItem::spec(spec.to_string()).named(name));
    }
    for (agent, name) in agents.iter().enumerate() {
        let item = || AgentItem::spec(Home::Elsewhere.spec(name).to_string()).named(name);
        let plays = |side: Side| rows.iter().any(|row| row.agents[side.index()] == agent);
        builder = if plays(Side::First) {
            builder.first(item())
        } else {
            builder
        };
        builder = if plays(Side::Second) {
            builder.second(item())
        } else {
            builder
        };
    }
    let experiment = builder
        .build()
        .map_err(|error| Error::reading(path, error))?;
    let place = |name: &String| {
        experiment
            .agents()
            .iter()
            .position(|agent| agent.label == *name)
            .expect("each plays a side")
    };
    let (places, writer, mut log) = (
        Vec::from_iter(agents.iter().map(place)),
        RowWriter::new(&experiment),
        header(),
    );
    rows.sort_by_key(|row| (row.round, row.game));
    for row in &rows {
        let ([first, second], plies) = (
            row.agents.map(|agent| places[agent]),
            row.plies.unwrap_or(0),
        );
        let Played {
            game,
            round,
            winner,
            captures,
            ..
        } = *row;
        let opening_plies = row.opening_plies.unwrap_or(0).min(plies);
        let row = Row {
            game,
            round,
            first,
            second,
            winner,
            plies,
            opening_plies,
            captures,
            moves: &row.moves,
            ending: &row.ending,
            ..Row::blank(&experiment, 0)
        };
        writer.write(&row, &mut log);
    }
    let mut files = Delivery::new(out, "import");
    files.write(EXPERIMENT_FILE, experiment.to_portable_toml());
    files.write(LOG_FILE, log);
    if !files.changes_nothing_in(LOG_FILE) {
        files.supersede(&[LOG_FILE]);
    }
    warnings.extend(files.deliver()?);
    Ok((Folder::open(out)?, warnings))
}

/// The rows, and the names of the games and of the agents.
fn read(path: &Path) -> Result<(Vec<Played>, Vec<String>, Vec<String>)> {
    if path
        .metadata()
        .is_ok_and(|file| file.len() > MAX_MEGABYTES << 20)
    {
        return Err(Error::reading(
            path,
            format!("it is larger than the limit of {MAX_MEGABYTES} MB"),
        ));
    }
    let (mut file, mut rows) = (CsvFile::open(path, &COLUMNS, ROUND)?, Vec::new());
    let (mut games, mut agents) = (Names::default(), Names::default());
    while file.advance()? {
        let (game, pair) = (
            games.of(&file, GAME)?,
            [agents.of(&file, FIRST)?, agents.of(&file, SECOND)?],
        );
        let number = |column| match file.text(column) {
            "" | "NA" => Ok(None),
            _ => file
                .whole(column)
                .ok()
                .filter(|&count| count <= MAX_PLIES)
                .map(Some)
                .ok_or_else(|| file.bad_cell(column, &format!("a whole number up to {MAX_PLIES}"))),
        };
        let given_round = match file.text(ROUND) {
            "" | "NA" => None,
            text => Some(file.whole(ROUND).map_err(|_| text.to_lowercase().into())),
        };
        let moves = Vec::from_iter(file.text(MOVES).split_whitespace());
        let (_, played) = pardal_core::Setup::split(file.text(MOVES));
        // After a space, no spreadsheet takes it for a formula.
        let lead = if file.text(MOVES).starts_with(['=', '+', '-', '@']) {
            " "
        } else {
            ""
        };
        rows.push(Played {
            game,
            agents: pair,
            winner: winner(&file)?,
            given_round,
            round: 0,
            plies: number(PLIES)?.or(u32::try_from(played.split_whitespace().count())
                .ok()
                .filter(|count| (1..=MAX_PLIES).contains(count))),
            opening_plies: number(OPENING_PLIES)?,
            captures: number(CAPTURES)?.unwrap_or(0),
            moves: (lead.to_owned() + &moves.join(" ")).into(),
            ending: ending(file.text(ENDING)).into(),
        });
    }
    match rows.is_empty() {
        true => Err(Error::reading(path, "it holds no game")),
        false => Ok((rows, games.0, agents.0)),
    }
}

fn winner(file: &CsvFile) -> Result<Option<Side>> {
    let is = |text: &str| text.to_lowercase() == file.text(WINNER).to_lowercase();
    let named = [Some(Side::First), Some(Side::Second), None]
        .into_iter()
        .find(|&side| is(Side::winner_name(side)));
    let by_agent = match [FIRST, SECOND].map(|column| is(file.text(column))) {
        [true, false] => Some(Some(Side::First)),
        [false, true] => Some(Some(Side::Second)),
        _ => None,
    };
    if named
        .zip(by_agent)
        .is_some_and(|(side, agent)| side != agent)
    {
        return Err(file.error("`winner` may mean a side or an agent here; give the agents other names than first, second and draw"));
    }
    named.or(by_agent).ok_or_else(|| {
        file.bad_cell(
            WINNER,
            "first, second, draw, or the name of one of the two agents",
        )
    })
}

/// As a log has it.
fn ending(text: &str) -> String {
    let words = text
        .split(|letter: char| !letter.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    let word = Vec::from_iter(words).join("-").to_ascii_lowercase();
    if word.starts_with(char::is_alphabetic) {
        word
    } else {
        Ending::OVER.name().to_owned()
    }
}

/// Drops from one game's rows what only some of them have, and says what that was.
fn drop_partial(rows: &mut [&mut Played]) -> Option<&'static str> {
    let [had_plies, had_moves] = [
        rows.iter().any(|row| row.plies.is_some()),
        rows.iter().any(|row| !row.moves.is_empty()),
    ];
    let lacks_plies = rows.iter().any(|row| row.plies.is_none());
    let lacks_moves = rows
        .iter()
        .any(|row| row.moves.is_empty() && row.plies != Some(0));
    for row in rows {
        row.plies.take_if(|_| lacks_plies);
        if lacks_moves {
            row.moves = "".into();
        }
    }
    match (had_plies && lacks_plies, had_moves && lacks_moves) {
        (true, true) => Some("`plies` and `moves`"),
        (true, false) => Some("`plies`"),
        (false, lost) => lost.then_some("`moves`"),
    }
}
