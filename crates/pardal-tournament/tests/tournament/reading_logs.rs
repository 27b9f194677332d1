use std::fs;

use pardal_core::{Error, Side};
use pardal_tournament::{Folder, Timing};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tempfile::TempDir;

const EXPERIMENT: &str = r#"
rounds = 2
games = ["hunt"]
first = [{ name = "é, \"x\"", spec = "a" }]
second = ["b", "c"]
"#;

const LOG: &str = r#"game,round,first,second,winner,ending,plies,opening_plies,captures,moves,forfeit
hunt,1,"é, ""x""",b,first,no-move,3,2,1,a1 b2 a1-a2,
hunt,1,"é, ""x""",c,draw,move-cap,2,2,0,a1 b2,
hunt,2,"é, ""x""",b,second,forfeit,2,2,0,a1 c2,time
"#;

const TIMING: &str =
    "game;agent;side;moves;cpu_seconds;nodes;log_rows\r\nhunt;c;second;7;1,25;2E+3;3\r\n";

fn folder_with(name: &str, content: impl AsRef<[u8]>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("experiment.toml"), EXPERIMENT).unwrap();
    fs::write(folder.path().join(name), content).unwrap();
    folder
}

fn read_timing(timing: impl AsRef<[u8]>) -> Result<Option<Timing>, Error> {
    let folder = folder_with("timing.csv", timing);
    Folder::open(folder.path())?.timing()
}

fn read(log: impl AsRef<[u8]>) -> Result<Vec<String>, Error> {
    let path = folder_with("games.csv", log);
    let folder = Folder::open(&path)?;
    let (mut log, mut rows) = (folder.log()?, Vec::new());
    while let Some(row) = log.next_row()? {
        rows.push(format!("{row:?} from {}.", row.opening()));
    }
    Ok(rows)
}

#[test]
fn rows_have_the_values_of_their_cells() {
    assert_eq!(
        read(LOG).unwrap()[2],
        "Row { number: 3, round: 2, pairing: 0, game: 0, first: 0, second: 1, winner: Some(Second), \
         ending: \"forfeit\", plies: 2, opening_plies: 2, captures: 0, moves: \"a1 c2\", \
         forfeit_on_time: true } from a1 c2."
    );
}

#[test]
fn a_log_saved_by_a_spreadsheet_reads_the_same() {
    let separated = |mark| LOG.replace(',', mark).replace(&format!("é{mark}"), "é,");
    for saved in [
        format!("\u{feff}{LOG}"),
        LOG.replace('\n', "\r\n"),
        LOG.replace('\n', "\r"),
        format!("\u{feff}sep=;\r\n{};;;;\r\n\r\n", separated(";")),
        separated("\t"),
        format!("Our games, by round\n\n{LOG},,,,\n"),
        LOG.replace("game,round", "\"Game\", ROUND")
            .replace("hunt", "\"hunt\""),
        LOG.replace("no-move,3", "No-Move , 3.0"),
        LOG.replace("hunt,2", "hunt,2e+00").replace(",\n", ",NA\n"),
        LOG.lines().map(|line| format!("note,{line}\n")).collect(),
        LOG.trim_end().to_owned(),
    ] {
        assert_eq!(read(&saved).unwrap(), read(LOG).unwrap(), "{saved}");
    }
}

#[test]
fn a_log_cut_anywhere_gives_its_whole_rows() {
    let whole = read(LOG).unwrap();
    for length in LOG.find('\n').unwrap()..LOG.len() {
        let rows = read(&LOG.as_bytes()[..length]).unwrap();
        let breaks = LOG.bytes().take(length + 1).filter(|&byte| byte == b'\n');
        assert_eq!(rows, whole[..breaks.count() - 1], "cut at {length}");
    }
}

#[test]
fn damage_is_named_with_its_line() {
    let lines: Vec<_> = LOG.lines().collect();
    for (log, reason) in [
        (
            LOG.replace("draw", "tie").replace('\n', "\r\n"),
            "line 3: `winner` is `tie`",
        ),
        (LOG.replace(",3,2", ",x,2"), "line 2: `plies` is `x`"),
        (LOG.replace(",moves", ",notes"), "column `moves`"),
        (
            LOG.replace("a1 b2,", ","),
            "line 3: `plies`, `opening_plies` and `moves`",
        ),
        (
            [lines[0], "", lines[2], lines[1], ""].join("\n"),
            "line 3: found round 1",
        ),
        (String::new(), "no header"),
    ] {
        let message = read(&log).unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn timing_saved_with_decimal_commas_is_read() {
    let timing = read_timing(TIMING).unwrap().unwrap();
    let usage = timing.get(0, 2, Side::Second);
    assert_eq!(
        (usage.moves, usage.cpu.as_millis(), usage.nodes),
        (7, 1250, 2000)
    );
    assert!(timing.is_current(3) && !timing.is_current(4));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 500, ..Default::default() })]

    #[test]
    fn a_damaged_log_is_refused_as_bad_input_or_gains_no_row(
        at in 0..LOG.len(), cut in 0..9usize, patch in prop::collection::vec(any::<u8>(), 0..3)
    ) {
        let mut log = LOG.as_bytes().to_vec();
        log.splice(at..(at + cut).min(LOG.len()), patch);
        match read(log) {
            Ok(rows) => prop_assert!(rows.len() <= 3),
            Err(error) => prop_assert!(error.is_bad_input()),
        }
    }

    #[test]
    fn damaged_timing_is_read_or_refused_as_bad_input(
        at in 0..TIMING.len(), patch in "[-0-9e.,;\"\n]{0,24}|nan|inf"
    ) {
        let timing = [&TIMING[..at], &patch, &TIMING[at + 1..]].concat();
        prop_assert!(read_timing(timing).err().is_none_or(|error| error.is_bad_input()));
    }
}
