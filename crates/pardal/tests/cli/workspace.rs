//! An empty folder in which to run commands and look at what they write.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::support::pardal;

pub type Record = HashMap<String, String>;

pub struct Workspace(TempDir);

impl Workspace {
    pub fn new() -> Workspace {
        Workspace(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    #[track_caller]
    pub fn log(&self, folder: &str) -> String {
        self.read(&format!("{folder}/games.csv"))
    }

    #[track_caller]
    pub fn records(&self, name: &str) -> Vec<Record> {
        let mut reader = csv::Reader::from_path(self.path(name)).unwrap();
        reader.deserialize().map(Result::unwrap).collect()
    }

    /// The columns of a folder's `timing.csv` that no clock decides.
    pub fn counts(&self, folder: &str) -> Vec<[String; 5]> {
        let columns = ["game", "agent", "side", "moves", "nodes"];
        let records = self.records(&format!("{folder}/timing.csv")).into_iter();
        records
            .map(|record| columns.map(|column| record[column].clone()))
            .collect()
    }

    /// The files directly in a folder, by name.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let entries = fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap);
        let read = |entry: fs::DirEntry| {
            Some((
                entry.file_name().into_string().ok()?,
                fs::read(entry.path()).ok()?,
            ))
        };
        entries.filter_map(read).collect()
    }

    /// The program with these arguments, which are separated by spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = pardal(&Vec::from_iter(line.split_whitespace()));
        command.current_dir(self.0.path());
        command
    }

    /// Asserts the exit code, and gives standard output followed by standard error.
    #[track_caller]
    pub fn exits(&self, code: i32, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(code), "{line}: {text}");
        text
    }

    /// Asserts the exit code, and that the program says `words`.
    #[track_caller]
    pub fn says(&self, code: i32, line: &str, words: &str) {
        let text = self.exits(code, line);
        assert!(text.contains(words), "{line}: {text}");
    }

    /// Plays into `folder` with no report, and gives the log.
    #[track_caller]
    pub fn play(&self, folder: &str, arguments: &str) -> String {
        self.exits(0, &format!("run {arguments} --out {folder} --no-report"));
        self.log(folder)
    }
}

#[track_caller]
pub fn number(record: &Record, column: &str) -> f64 {
    record[column].parse().unwrap()
}
