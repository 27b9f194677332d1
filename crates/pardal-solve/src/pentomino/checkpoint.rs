//! A file of solved positions, to which a long solve adds a line as soon as it has one.
//!
//! ```text
//! pardal checkpoint 1 pentomino 8x8
//! ff3 N:c4d4d5e5f5 L:a1a2a3a4b1 first
//! ```
//!
//! A line has the pieces of the position's [`Key`] in hexadecimal, its placements, and the winner.

use std::collections::HashMap;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use pardal_core::{Error, Game, Result, Side, plain};
use pardal_pentomino::{Move, Pentomino, Position, Variant};
use parking_lot::Mutex;

use super::engine::number;
use super::key::Key;

const FORMAT: &str = "pardal checkpoint 1";

/// Longer than any line that is written.
const MAX_LINE: u64 = 1000;

/// One line of a checkpoint.
pub(super) struct Fact<'a> {
    pub(super) key: Key,
    pub(super) placed: &'a [Move],
    pub(super) winner: Side,
}

/// An open checkpoint, locked against other processes.
pub(super) struct Checkpoint {
    game: Pentomino,
    path: PathBuf,
    file: Mutex<File>,
}

impl Checkpoint {
    /// Opens or creates the file, and hands over the facts in it.
    pub(super) fn open(
        game: &Pentomino,
        path: &Path,
        learn: impl FnMut(Fact<'_>),
    ) -> Result<Checkpoint> {
        let opened = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path);
        let checkpoint = Checkpoint {
            game: game.clone(),
            path: path.to_owned(),
            file: Mutex::new(opened.map_err(|source| failed(path, source))?),
        };
        if !checkpoint
            .file
            .lock()
            .metadata()
            .is_ok_and(|about| about.is_file())
        {
            return Err(checkpoint.refused("it is not a regular file"));
        }
        // Some network file systems have no locks at all, which is no reason to refuse.
        if let Err(std::fs::TryLockError::WouldBlock) = checkpoint.file.lock().try_lock() {
            return Err(checkpoint.refused("another process is using it"));
        }
        checkpoint.replay(learn)?;
        Ok(checkpoint)
    }

    /// Hands over every fact, and leaves the file ready for the next: a line that a kill cut short
    /// is dropped, and an empty file gets its first line.
    pub(super) fn replay(&self, mut learn: impl FnMut(Fact<'_>)) -> Result<()> {
        let mut file = self.file.lock();
        let io = |source| failed(&self.path, source);
        file.rewind().map_err(io)?;
        let (header, names) = (self.header(), self.names());
        let mut reader = BufReader::new(&*file);
        let (mut line, mut placed, mut whole_bytes) = (Vec::new(), Vec::new(), 0);
        for count in 1.. {
            line.clear();
            let read = (&mut reader)
                .take(MAX_LINE)
                .read_until(b'\n', &mut line)
                .map_err(io)?;
            let (text, _) = encoding_rs::UTF_8.decode_with_bom_removal(&line);
            let text = text.trim();
            let torn = !line.ends_with(b"\n") && (read as u64) < MAX_LINE;
            if torn && (count > 1 || header.starts_with(text)) {
                break;
            }
            if count == 1 && text != header {
                return Err(self.refused(match text.strip_prefix(FORMAT) {
                    Some(other) => format!("it is for another game ({})", other.trim()),
                    None => format!("its first line is not `{header}`"),
                }));
            }
            if count > 1 && !text.is_empty() {
                let fact = self.parse(text, &names, &mut placed);
                learn(fact.ok_or_else(|| self.refused(format!("line {count} is damaged")))?);
            }
            whole_bytes += read as u64;
        }
        file.set_len(whole_bytes).map_err(io)?;
        file.seek(io::SeekFrom::End(0)).map_err(io)?;
        if whole_bytes == 0 {
            file.write_all(format!("{header}\n").as_bytes())
                .map_err(io)?;
        }
        Ok(())
    }

    pub(super) fn record(&self, position: &Position, winner: Side) -> Result<()> {
        let mut line = format!("{:x} ", Key::of(&self.game, position).pieces);
        for &placement in position.placed() {
            self.game.write_move(placement, &mut line);
            line.push(' ');
        }
        line.extend([winner.name(), "\n"]);
        let written = self.file.lock().write_all(line.as_bytes());
        written.map_err(|source| failed(&self.path, source))
    }

    fn header(&self) -> String {
        let variant = self.game.variant();
        let shared = variant == Variant::Teams { shared_hands: true };
        let hands = if shared { " shared" } else { "" };
        format!(
            "{FORMAT} {} {}{hands}",
            variant.manual().name,
            self.game.grid()
        )
    }

    fn names(&self) -> HashMap<String, Move> {
        let placements = (0..self.game.placements().len()).map(Move::place);
        placements
            .map(|placement| (plain::move_text(&self.game, placement), placement))
            .collect()
    }

    fn parse<'a>(
        &self,
        line: &str,
        names: &HashMap<String, Move>,
        placed: &'a mut Vec<Move>,
    ) -> Option<Fact<'a>> {
        let mut words = line.split(' ');
        let pieces = u64::from_str_radix(words.next()?, 16).ok()?;
        let winner = words.next_back()?;
        let winner = Side::BOTH.into_iter().find(|side| side.name() == winner)?;
        placed.clear();
        let (mut occupied, mut used) = (0, 0u16);
        for word in words {
            let chosen = *names.get(word)?;
            let placement = self.game.placements()[number(chosen)];
            let piece = 1 << placement.piece.index();
            if occupied & placement.cells != 0 || used & piece != 0 {
                return None;
            }
            occupied |= placement.cells;
            used |= piece;
            placed.push(chosen);
        }
        let consistent = self.game.variant().has_picks() || pieces == u64::from(0xfff ^ used);
        let key = Key { pieces, occupied };
        consistent.then_some(Fact {
            key,
            placed,
            winner,
        })
    }

    fn refused(&self, reason: impl Display) -> Error {
        Error::input(cannot_use(&self.path, reason))
    }
}

fn failed(path: &Path, cause: io::Error) -> Error {
    Error::failure(cannot_use(path, cause))
}

fn cannot_use(path: &Path, reason: impl Display) -> String {
    format!("cannot use {} as a checkpoint: {reason}", path.display())
}
