//! Logs that another program has saved, during a run or after it.

use std::path::Path;
use std::sync::atomic::Ordering;
use std::{fs, thread};

use pardal_core::{Control, Error, GameHandle};
use pardal_leopards::{Hunt, Variant};
use pardal_tournament::{Experiment, Folder, Tournament, merge};

use crate::toys::{PAUSE, Toys, play, warnings};

fn tournament(keys: &str) -> Tournament {
    Toys::tournament(&format!("agents = ['a', 'b']\n{keys}"))
}

/// Plays into `folder`, and gives the lines of the log.
fn played(tournament: &Tournament, folder: &Path) -> Vec<String> {
    tournament.run(folder, &mut ()).unwrap();
    let log = fs::read_to_string(folder.join("games.csv")).unwrap();
    log.split_inclusive('\n').map(String::from).collect()
}

fn count_checked(tournament: &Tournament, folder: &Path) -> Result<u64, Error> {
    let folder = Folder::open(folder)?;
    let (mut log, mut rows) = (folder.checked_log(tournament.games())?, 0);
    while log.next_row()?.is_some() {
        rows += 1;
    }
    Ok(rows)
}

/// Gives a cell of the third row another value, which takes as many bytes if it can.
fn edit(folder: &Path, lines: &[String], column: usize) {
    let mut lines = lines.to_vec();
    let mut cells: Vec<&str> = lines[3].split(',').collect();
    let others = match column {
        4 => ["first", "second"],
        5 => ["no-move", "too-few"],
        _ => ["1", "2"],
    };
    cells[column] = others[usize::from(cells[column] == others[0])];
    lines[3] = cells.join(",");
    fs::write(folder.join("games.csv"), lines.concat()).unwrap();
}

#[test]
fn an_edited_cell_is_named_by_every_reader_with_or_without_a_digest() {
    let columns = ["winner", "ending", "plies", "opening_plies", "captures"];
    for (column, name) in (4..).zip(columns) {
        let space = tempfile::tempdir().unwrap();
        let (folder, tournament) = (space.path(), tournament("rounds = 2\nopenings = 'b0'"));
        edit(folder, &played(&tournament, folder), column);
        let edited = fs::read(folder.join("games.csv")).unwrap();
        let reusing = self::tournament("rounds = 2\nopenings = 'b0'");
        let reusing = reusing.reusing(Folder::open(folder).unwrap());
        let mut errors = vec![
            count_checked(&tournament, folder).unwrap_err(),
            tournament.run(folder, &mut ()).unwrap_err(),
            play(&reusing, &Control::default()).unwrap_err(),
        ];
        fs::remove_file(folder.join("timing.csv")).unwrap();
        errors.push(count_checked(&tournament, folder).unwrap_err());
        for error in errors {
            let message = error.to_string();
            let is_named = message.contains("row 3") && message.contains(&format!("`{name}` is"));
            assert!(error.is_bad_input() && is_named, "{message}");
        }
        assert!(fs::read(folder.join("games.csv")).unwrap() == edited);
    }
}

#[test]
fn only_a_log_that_is_not_as_written_is_played_again() {
    let space = tempfile::tempdir().unwrap();
    let (folder, tournament) = (space.path(), tournament("rounds = 2"));
    let log = played(&tournament, folder).concat();
    // By these rules no row is legal, so a row that is read was not played again.
    let other_rules = GameHandle::new("other", Hunt::standard(Variant::Large), None);
    let is_believed = || {
        let folder = Folder::open(folder).unwrap();
        let log = folder.checked_log(std::slice::from_ref(&other_rules));
        log.unwrap().next_row().is_ok()
    };
    assert!(is_believed());
    fs::write(folder.join("games.csv"), log.replace(' ', "\u{a0}")).unwrap();
    assert!(!is_believed());
    assert_eq!(count_checked(&tournament, folder).unwrap(), 8);
    assert!(played(&tournament, folder).concat() == log && is_believed());
}

#[test]
fn a_merge_takes_no_edited_shard_and_keeps_no_edited_result() {
    let space = tempfile::tempdir().unwrap();
    let [shard, out, late] = ["shard", "out", "late"].map(|name| space.path().join(name));
    let tournament = tournament("rounds = 2\nshard = '1/1'");
    let lines = played(&tournament, &shard);
    let merged = |out| {
        merge(
            &[Folder::open(&shard).unwrap()],
            &Toys::default(),
            out,
            false,
            &Control::default(),
        )
        .map(drop)
    };
    merged(&out).unwrap();
    edit(&out, &lines, 4);
    assert!(merged(&out).unwrap_err().to_string().contains("row 3"));
    edit(&shard, &lines, 4);
    assert!(merged(&late).unwrap_err().to_string().contains("row 3"));
}

#[test]
fn continuing_repairs_a_log_and_plays_only_what_it_lacks() {
    let space = tempfile::tempdir().unwrap();
    let (folder, tournament) = (space.path(), tournament("rounds = 5"));
    let lines = played(&tournament, folder);
    let part = |from: usize, to: usize| lines[from..to].concat();
    let cut_row = format!("{}\n", &lines[5][..lines[5].len() - 9]);
    let damages = [
        ([part(0, 5), part(9, 21), String::new()], 4),
        ([part(0, 3), part(4, 10), part(12, 18)], 6),
        ([part(0, 9), part(5, 21), String::new()], 0),
        ([part(0, 5), cut_row, part(6, 21)], 1),
        ([part(0, 21), "total,20\n".to_owned(), String::new()], 0),
        ([part(0, 1), part(20, 21), part(1, 20)], 19),
    ];
    for (number, (damaged, lacking)) in (1..).zip(damages) {
        fs::write(folder.join("games.csv"), damaged.concat()).unwrap();
        let heard = warnings(|control| {
            let counts = tournament.run(folder, control).unwrap().counts();
            assert_eq!((counts.played, counts.kept), (lacking, 20 - lacking));
        });
        let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
        let saved = format!("games.csv.saved-{number}");
        assert!(read("games.csv") == lines.concat() && read(&saved) == damaged.concat());
        assert!(heard[0].contains(", line ") && heard[0].contains(&saved));
    }
}

/// The log, once it is longer than this.
fn grown(log: &Path, bytes: usize) -> Vec<u8> {
    loop {
        match fs::read(log) {
            Ok(content) if content.len() > bytes => return content,
            _ => thread::sleep(PAUSE),
        }
    }
}

#[test]
fn a_log_that_is_saved_in_mid_run_ends_whole() {
    let (toys, text) = (
        Toys::default(),
        "games = 'hunt'\nagents = 'dawdler'\nrounds = 12000",
    );
    let tournament = Tournament::new(Experiment::parse(text).unwrap(), &toys).unwrap();
    let hurry = || toys.begun.store(1_000_000, Ordering::Relaxed);
    hurry();
    let whole = played(&tournament, tempfile::tempdir().unwrap().path());
    let by_renaming: fn(&Path, &[u8]) = |log, copy| {
        fs::write(log.with_extension("new"), copy).unwrap();
        fs::rename(log.with_extension("new"), log).unwrap();
    };
    for (save, goes_on) in [
        (by_renaming, true),
        (|log, _| fs::remove_file(log).unwrap(), true),
        (|log, copy| fs::write(log, copy).unwrap(), false),
        (|log, _| fs::write(log, "").unwrap(), false),
    ] {
        let space = tempfile::tempdir().unwrap();
        let log = &space.path().join("games.csv");
        toys.begun.store(0, Ordering::Relaxed);
        let first = thread::scope(|scope| {
            scope.spawn(|| {
                let copy = grown(log, 1000);
                grown(log, copy.len());
                save(log, &copy);
                hurry();
            });
            tournament.run(space.path(), &mut ()).map(drop)
        });
        match first {
            Ok(()) => {
                assert!(goes_on && fs::read(log).unwrap() == whole.concat().as_bytes())
            }
            Err(error) => assert!(!goes_on && error.to_string().contains("wrote over")),
        }
        assert!(played(&tournament, space.path()) == whole);
    }
}
