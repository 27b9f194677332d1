//! Writes a run's folder from a rule for each game's result, and reports on it.

use std::collections::HashMap;
use std::fs;

use pardal_core::{Error, GameHandle, Rng};
use pardal_leopards::{Hunt, Variant};
use pardal_report::Summary;
use pardal_tournament::{Experiment, Folder};
use tempfile::TempDir;

pub const HOSTILE: &str = "<b>=1+1, \"x\" & 100%_é";

/// A row's `winner` and `ending`.
pub type End = [&'static str; 2];

pub const FIRST: End = ["first", "too-few"];
pub const SECOND: End = ["second", "no-move"];
pub const CAPPED: End = ["draw", "move-cap"];

pub fn won_if(first_wins: bool) -> End {
    if first_wins { FIRST } else { SECOND }
}

pub fn leopards() -> GameHandle {
    GameHandle::new("leopards", Hunt::standard(Variant::Small), None)
}

pub struct Run {
    pub folder: TempDir,
    pub summary: Summary,
}

/// A folder for `experiment`, in which every game is leopards. `end` is given the round and the
/// two agents. The moves are legal, and differ from round to round after the opening.
pub fn folder(experiment: &str, mut end: impl FnMut(u64, usize, usize) -> End) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("experiment.toml"), experiment).unwrap();
    let experiment = Experiment::parse(experiment).unwrap();
    let mut log = csv::Writer::from_path(folder.path().join("games.csv")).unwrap();
    log.write_record(
        "game,round,first,second,winner,ending,plies,opening_plies,captures,moves".split(','),
    )
    .unwrap();
    let (mut board, mut rng) = (leopards().board(), Rng::new(1));
    for (round, pairing) in (1..=experiment.rounds()).flat_map(|round| {
        experiment
            .pairings()
            .iter()
            .map(move |pairing| (round, pairing))
    }) {
        let game = &experiment.games()[pairing.game];
        let listed = game.openings.listed.iter().cycle().nth(round as usize - 1);
        board.rewind(0);
        board.play_all(listed.map_or("", String::as_str)).unwrap();
        let opening = board.plies().max(game.openings.plies as usize);
        while board.plies() < 12 && board.play_random(&mut rng) {}
        let [first, second] =
            [pairing.first, pairing.second].map(|agent| &experiment.agents()[agent].label);
        let [winner, ending] = end(round, pairing.first, pairing.second);
        let [round, plies, opening] =
            [round as usize, board.plies(), opening].map(|number| number.to_string());
        log.write_record([
            &game.label,
            &round,
            first,
            second,
            winner,
            ending,
            &plies,
            &opening,
            "1",
            &board.to_string(),
        ])
        .unwrap();
    }
    log.flush().unwrap();
    folder
}

pub fn write(folder: &TempDir) -> Result<Summary, Error> {
    let folder = Folder::open(folder.path())?;
    pardal_report::write(
        &folder,
        &vec![leopards(); folder.experiment().games().len()],
    )
}

/// Reports on a run of leopards with these further keys.
pub fn report(keys: &str, end: impl FnMut(u64, usize, usize) -> End) -> Run {
    let games = if keys.contains("games =") {
        ""
    } else {
        "games = ['leopards']\n"
    };
    let folder = folder(&format!("{games}{keys}"), end);
    Run {
        summary: write(&folder).unwrap(),
        folder,
    }
}

/// A row of a CSV file.
pub struct Row(HashMap<String, String>);

impl Row {
    pub fn text(&self, key: &str) -> &str {
        &self.0[key]
    }

    #[track_caller]
    pub fn number(&self, key: &str) -> f64 {
        self.0[key].parse().unwrap()
    }

    /// The cells of these comma-separated columns, likewise separated.
    pub fn cells(&self, keys: &str) -> String {
        keys.split(',')
            .map(|key| self.text(key))
            .collect::<Vec<_>>()
            .join(",")
    }
}

impl Run {
    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.folder.path().join(file)).unwrap()
    }

    pub fn has(&self, file: &str) -> bool {
        self.folder.path().join(file).exists()
    }

    /// Changes a file, or makes one, and reports again.
    pub fn edit(&mut self, file: &str, change: impl FnOnce(String) -> String) {
        let path = self.folder.path().join(file);
        fs::write(&path, change(fs::read_to_string(&path).unwrap_or_default())).unwrap();
        self.summary = write(&self.folder).unwrap();
    }

    pub fn rows(&self, file: &str) -> Vec<Row> {
        let mut reader = csv::Reader::from_path(self.folder.path().join(file)).unwrap();
        reader.deserialize().map(|row| Row(row.unwrap())).collect()
    }

    pub fn warnings(&self) -> String {
        self.summary.warnings().join("\n")
    }
}

#[track_caller]
pub fn assert_says(text: &str, part: &str) {
    assert!(
        text.contains(part),
        "no {part:?} in {}",
        text.chars().take(3000).collect::<String>()
    );
}
