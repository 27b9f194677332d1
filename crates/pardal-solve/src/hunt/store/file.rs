//! A table on disk: a heading, and then a record for each stage that is finished.
//!
//! A record begins with the place of its end, which is written last, so one that was cut short is
//! not seen. Then come its compressed blocks in any order, an index of them, and its summary. Each
//! block and summary has a checksum that covers the table's digest and its own number too, so
//! neither damage nor a part of another table passes for it. Numbers are little-endian.

use std::fs::File;
use std::io;

use parking_lot::Mutex;
use positioned_io::{ReadAt, WriteAt};

use super::Summary;
use crate::hunt::column::{BLOCK_BYTES, Column};
use crate::hunt::fault::Fault;
use crate::hunt::plan::{Plan, Stage};
use crate::hunt::space::Layer;

const MAGIC: &[u8; 16] = b"pardal table 1\n\0";
const HEADING_BYTES: usize = 256;

/// An entry of the index holds a block's length in so many bits, below its place.
const LENGTH_BITS: u32 = 16;

/// The number that a stage's summary has among its blocks.
const SUMMARY: usize = usize::MAX;

/// What a table is of.
#[derive(Clone, Debug)]
pub(in crate::hunt) struct Heading {
    /// Covers all that decides the table's content.
    pub(in crate::hunt) digest: u64,
    pub(in crate::hunt) label: String,
}

impl Heading {
    pub(in crate::hunt) fn read(file: &File) -> Option<Heading> {
        let mut bytes = [0; HEADING_BYTES];
        file.read_exact_at(0, &mut bytes).ok()?;
        let (digest, label) = bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
        Some(Heading {
            digest: u64::from_le_bytes(*digest),
            label: String::from_utf8_lossy(label).replace(char::is_control, ""),
        })
    }

    fn bytes(&self) -> Vec<u8> {
        let mut bytes = [MAGIC, &self.digest.to_le_bytes()[..], self.label.as_bytes()].concat();
        bytes.resize(HEADING_BYTES, 0);
        bytes
    }
}

pub(in crate::hunt) struct TableFile {
    file: File,
    heading: Heading,
    /// Where each record ends.
    ends: Vec<u64>,
}

/// How many blocks a class of this layer has.
fn blocks(plan: &Plan, stage: &Stage, layer: Layer) -> usize {
    (plan.space.width(layer)).div_ceil(Column::positions_per_block(stage.method))
}

/// The number of the first block of a class, in the stage's layer `place`. The layer after the last
/// gives the number of all blocks.
fn first_block(plan: &Plan, stage: &Stage, place: usize, class: usize) -> usize {
    let classes = plan.space.classes(stage.few[0]).len();
    let each = |&layer: &Layer| blocks(plan, stage, layer);
    let earlier: usize = stage.many[..place].iter().map(each).sum();
    earlier * classes + stage.many.get(place).map_or(0, each) * class
}

fn summary_bytes(stage: &Stage) -> usize {
    4 + 8 + 24 * (stage.few.len() + stage.many.len())
}

fn numbers(bytes: &[u8]) -> Vec<u64> {
    bytes
        .as_chunks()
        .0
        .iter()
        .map(|&it| u64::from_le_bytes(it))
        .collect()
}

impl TableFile {
    pub(in crate::hunt) fn new(file: File, heading: Heading) -> TableFile {
        TableFile {
            file,
            heading,
            ends: Vec::new(),
        }
    }

    /// Finds the records that are finished, and gives their summaries.
    pub(super) fn scan(&mut self, plan: &Plan) -> Vec<Summary> {
        let is_ours = Heading::read(&self.file).is_some_and(|it| it.digest == self.heading.digest);
        let stages = plan.stages.iter().filter(|_| is_ours);
        stages
            .map_while(|stage| self.scan_next(stage).ok())
            .collect()
    }

    fn scan_next(&mut self, stage: &Stage) -> Result<Summary, Fault> {
        let (end, length) = (
            numbers(&self.bytes(self.end(), 8)?)[0],
            summary_bytes(stage),
        );
        let place = end.checked_sub(length as u64).ok_or(Fault::Damaged)?;
        let bytes = self.bytes(place, length)?;
        let numbers = numbers(self.checked(self.ends.len(), SUMMARY, &bytes)?);
        self.ends.push(end);
        Ok(Summary {
            longest: numbers[0],
            shares: numbers[1..].as_chunks().0.to_vec(),
        })
    }

    fn end(&self) -> u64 {
        self.ends.last().copied().unwrap_or(HEADING_BYTES as u64)
    }

    fn bytes(&self, place: u64, length: usize) -> Result<Vec<u8>, Fault> {
        let mut bytes = vec![0; length];
        self.file.read_exact_at(place, &mut bytes)?;
        Ok(bytes)
    }

    fn write(&self, place: u64, bytes: &[u8]) -> io::Result<()> {
        // Writing takes a handle of one's own.
        self.file.try_clone()?.write_all_at(place, bytes)
    }

    fn checksum(&self, stage: usize, block: usize, content: &[u8]) -> [u8; 4] {
        let mut sum = crc32fast::Hasher::new();
        for number in [self.heading.digest, stage as u64, block as u32 as u64] {
            sum.update(&number.to_le_bytes());
        }
        sum.update(content);
        sum.finalize().to_le_bytes()
    }

    /// The content after a checksum, if that is right.
    fn checked<'a>(&self, stage: usize, block: usize, bytes: &'a [u8]) -> Result<&'a [u8], Fault> {
        match bytes.split_first_chunk() {
            Some((&sum, content)) if sum == self.checksum(stage, block, content) => Ok(content),
            _ => Err(Fault::Damaged),
        }
    }

    /// One class of a layer, or only one of its blocks.
    pub(super) fn read(
        &self,
        plan: &Plan,
        layer: Layer,
        class: usize,
        only: Option<usize>,
    ) -> Result<Column, Fault> {
        let (number, place) = plan.home(layer);
        let stage = &plan.stages[number];
        let first = first_block(plan, stage, place, class) + only.unwrap_or(0);
        let count = only.map_or(blocks(plan, stage, layer), |_| 1);
        let from_end =
            summary_bytes(stage) + 8 * (first_block(plan, stage, stage.many.len(), 0) - first);
        let entries = numbers(&self.bytes(self.ends[number] - from_end as u64, 8 * count)?);
        let lengths = entries
            .iter()
            .map(|entry| (entry % (1 << LENGTH_BITS)) as usize);
        // A class's blocks lie one after another.
        let bytes = self.bytes(entries[0] >> LENGTH_BITS, lengths.clone().sum())?;
        let (mut column, mut rest, mut block) =
            (Column::new(stage.method), &bytes[..], [0; BLOCK_BYTES]);
        for (index, length) in (first..).zip(lengths) {
            let stored = rest.split_off(..length).ok_or(Fault::Damaged)?;
            let length =
                lz4_flex::decompress_into(self.checked(number, index, stored)?, &mut block);
            column.append_block(&block[..length.map_err(|_| Fault::Damaged)?]);
        }
        Ok(column)
    }

    pub(super) fn forget_from(&mut self, stage: usize) {
        self.ends.truncate(stage);
    }

    pub(super) fn add(&mut self, end: u64) {
        self.ends.push(end);
    }

    /// Cuts off whatever follows the finished records, and begins the next.
    pub(super) fn appender<'a>(&'a self, plan: &'a Plan) -> io::Result<Appender<'a>> {
        if self.ends.is_empty() {
            self.write(0, &self.heading.bytes())?;
        }
        self.file.set_len(self.end())?;
        let stage = &plan.stages[self.ends.len()];
        let index = vec![0; first_block(plan, stage, stage.many.len(), 0)];
        Ok(Appender {
            table: self,
            plan,
            stage,
            written: Mutex::new((self.end() + 8, index)),
            is_finished: false,
        })
    }
}

/// A record being written.
pub(super) struct Appender<'a> {
    table: &'a TableFile,
    plan: &'a Plan,
    stage: &'a Stage,
    /// The end of its blocks so far, and its index.
    written: Mutex<(u64, Vec<u64>)>,
    is_finished: bool,
}

impl Appender<'_> {
    pub(super) fn put(&self, place: usize, class: usize, column: &Column) -> io::Result<()> {
        let (table, first) = (self.table, first_block(self.plan, self.stage, place, class));
        let (mut bytes, mut lengths) = (Vec::new(), Vec::new());
        let mut room = [0; lz4_flex::block::get_maximum_output_size(BLOCK_BYTES)];
        column.each_block(|block| {
            let length = lz4_flex::compress_into(block, &mut room).expect("there is room");
            bytes.extend(table.checksum(table.ends.len(), first + lengths.len(), &room[..length]));
            bytes.extend_from_slice(&room[..length]);
            lengths.push(4 + length as u64);
        });
        let mut written = self.written.lock();
        let ((end, index), start) = (&mut *written, lengths.iter().sum::<u64>());
        for (entry, length) in index[first..].iter_mut().zip(lengths) {
            *entry = *end << LENGTH_BITS | length;
            *end += length;
        }
        let start = *end - start;
        drop(written);
        table.write(start, &bytes)
    }

    /// Gives the record's end.
    pub(super) fn finish(mut self, summary: &Summary) -> io::Result<u64> {
        let (table, (start, index)) = (self.table, std::mem::take(&mut *self.written.lock()));
        let bytes =
            |numbers: &[u64]| Vec::from_iter(numbers.iter().flat_map(|it| it.to_le_bytes()));
        let content = [
            bytes(&[summary.longest]),
            bytes(summary.shares.as_flattened()),
        ]
        .concat();
        let sum = table.checksum(table.ends.len(), SUMMARY, &content);
        let tail = [&bytes(&index)[..], &sum, &content].concat();
        let end = start + tail.len() as u64;
        table.write(start, &tail)?;
        table.write(table.end(), &end.to_le_bytes())?;
        self.is_finished = true;
        Ok(end)
    }
}

impl Drop for Appender<'_> {
    fn drop(&mut self) {
        if !self.is_finished {
            // This only gives back the space; an unfinished record does no harm.
            let _ = self.table.file.set_len(self.table.end());
        }
    }
}
