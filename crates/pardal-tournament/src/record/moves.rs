//! `moves.csv`: what each move cost, and what its agent took it to be worth.
//!
//! A game's lines are written before its row of the log. So whenever the process dies, dropping
//! the lines beyond the log's last row leaves the two files in step.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use pardal_core::{Error, Result, Side};
use pardal_files::{back_up, csv_cell};

use crate::engine::Thought;
use crate::folder::{EXPERIMENT_FILE, MOVES_FILE};
use crate::{Experiment, Row};

const HEADER: &str =
    "row,game,round,ply,side,agent,move,cpu_seconds,wall_seconds,nodes,value,score,proven\n";

pub(super) struct MoveLog {
    path: PathBuf,
    pending: String,
}

impl MoveLog {
    /// The folder's log of moves, if it has one already or one is wanted. Nothing is changed yet.
    pub(super) fn find(folder: &Path, is_wanted: bool) -> Result<Option<MoveLog>> {
        let path = folder.join(MOVES_FILE);
        let mut start = Vec::new();
        let file = File::open(&path);
        let read = file.and_then(|file| file.take(HEADER.len() as u64).read_to_end(&mut start));
        // One beside no run, or behind a link, is of another run.
        let is_own = start == HEADER.as_bytes()
            && folder.join(EXPERIMENT_FILE).exists()
            && !path.is_symlink();
        let is_free =
            path.symlink_metadata().is_err() || (matches!(read, Ok(0)) && !path.is_symlink());
        if is_wanted && !is_own && !is_free {
            return Err(Error::input(format!(
                "{} is not as this run wrote it. Nothing was changed; move it away and repeat the command",
                path.display()
            )));
        }
        let pending = if is_own { "" } else { HEADER }.to_owned();
        Ok((is_wanted || is_own).then_some(MoveLog { path, pending }))
    }

    /// Sets aside whatever follows the lines of the first `rows` games, and gives a warning if one is due.
    pub(super) fn keep(&self, rows: u64) -> Result<Option<String>> {
        let path = self.path.display();
        if !self.pending.is_empty() {
            let lacks =
                || format!("{path} will lack the {rows} games that the folder holds already");
            return Ok((rows > 0).then(lacks));
        }
        let failed = |error| Error::writing(&self.path, error);
        let file = File::options()
            .read(true)
            .write(true)
            .open(&self.path)
            .map_err(failed)?;
        let Some(bytes) = excess_from(&file, rows).map_err(failed)? else {
            return Ok(None);
        };
        let saved = back_up(&self.path)?;
        file.set_len(bytes).map_err(failed)?;
        let saved = saved.display();
        Ok(Some(format!(
            "{path} goes on from row {rows}, and is kept as it was in {saved}"
        )))
    }

    pub(super) fn add(&mut self, experiment: &Experiment, row: &Row<'_>, thoughts: &[Thought]) {
        let game = csv_cell(&experiment.games()[row.game].label);
        let agents = Side::BOTH.map(|side| csv_cell(&experiment.agents()[row.agent(side)].label));
        let moves = (1..).zip(row.played());
        for ((ply, text), thought) in moves.skip(row.opening_plies as usize).zip(thoughts) {
            let (side, estimate) = (thought.seat.side(), thought.estimate);
            let cells = [
                (thought.cpu).map(|cpu| format!("{:.9}", cpu.as_secs_f64())),
                Some(format!("{:.9}", thought.wall.as_secs_f64())),
                Some(thought.nodes.to_string()),
                estimate.map(|own| format!("{:.4}", own.value)),
                estimate.and_then(|own| Some(own.score?.to_string())),
                estimate.and_then(|own| Some(Side::winner_name(own.proven?.winner).to_owned())),
            ];
            let (agent, text) = (&agents[side.index()], csv_cell(text));
            let _ = writeln!(
                self.pending,
                "{},{game},{},{ply},{side},{agent},{text},{}",
                row.number,
                row.round,
                cells.map(Option::unwrap_or_default).join(",")
            );
        }
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        let file = File::options().append(true).create(true).open(&self.path);
        file.and_then(|mut file| file.write_all(self.pending.as_bytes()))
            .map_err(|error| Error::writing(&self.path, error))?;
        self.pending.clear();
        Ok(())
    }
}

/// Where a line of a later game than the first `rows` starts, or one that has no end.
fn excess_from(file: &File, rows: u64) -> io::Result<Option<u64>> {
    let (mut lines, mut line, mut bytes) = (BufReader::new(file), Vec::new(), 0);
    while lines.read_until(b'\n', &mut line)? > 0 {
        let first = line.split(|&byte| byte == b',').next().unwrap_or_default();
        let row = String::from_utf8_lossy(first).parse::<u64>();
        if !line.ends_with(b"\n") || row.is_ok_and(|row| row > rows) {
            return Ok(Some(bytes));
        }
        bytes += line.len() as u64;
        line.clear();
    }
    Ok(None)
}
