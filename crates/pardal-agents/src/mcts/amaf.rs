//! All moves as first, for RAVE and GRAVE: how each move has fared anywhere below a node.

mod choice;
mod table;

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

pub(super) use choice::{best_child, blend};
use pardal_core::memory::{self, NoMemory};
use table::Table;

use super::playout::{Deed, Reward, Tally};

/// What a tally counts towards `memory`, which decides games, and for how many at a time memory is claimed.
const TALLY_BYTES: usize = 32;
const CLAIMED_TALLIES: usize = 1 << 14;

/// One multiplication, for keys that are single small numbers.
#[derive(Default)]
struct Spread(u64);

impl Hasher for Spread {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u32(byte.into()));
    }

    #[inline(always)]
    fn write_u32(&mut self, key: u32) {
        self.0 = (self.0 ^ u64::from(key)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0 ^ self.0 >> 32
    }
}

pub(super) struct Amaf {
    /// By node, the tallies of both sides' moves in the iterations that went on from it.
    tables: HashMap<u32, Table, BuildHasherDefault<Spread>>,
    /// By deed, its place in a table. Places are given out from 1 as deeds are met, since most of a
    /// game's move numbers never occur. Place 0 is for all the others, and stays untried.
    places: Vec<u32>,
    /// The working memory of the tables, with an item for each place.
    index: Vec<u32>,
    /// The place and reward of the different deeds at the end of an iteration, and by place whether it is among them.
    later: Vec<(u32, f32)>,
    is_later: Vec<bool>,
    /// The tallies that were added since memory was last claimed.
    unclaimed: usize,
}

impl Amaf {
    pub(super) fn new() -> Amaf {
        Amaf {
            tables: HashMap::default(),
            places: Vec::new(),
            index: vec![0],
            later: Vec::new(),
            is_later: vec![false],
            unclaimed: 0,
        }
    }

    /// The tally of each move below `node`.
    #[inline(always)]
    pub(super) fn below(&mut self, node: usize) -> impl Fn(Deed) -> Tally {
        static NONE: Table = Table::EMPTY;
        let table = self.tables.get(&(node as u32)).unwrap_or(&NONE);
        let (tally_at, places) = (table.read(&mut self.index), &self.places[..]);
        #[inline(always)]
        move |deed| tally_at(places.get(deed.index()).map_or(0, |&place| place))
    }

    /// Credits an iteration whose first deeds were made at `nodes`. A deed counts once at a node,
    /// however often it was made later. At most `room` tallies are added; it says how many were.
    pub(super) fn credit(
        &mut self,
        nodes: &[usize],
        deeds: &[Deed],
        reward: Reward,
        room: usize,
    ) -> Result<usize, NoMemory> {
        memory::reserve_entries(&mut self.tables, nodes.len())?;
        if self.unclaimed >= CLAIMED_TALLIES {
            drop(memory::claim(
                std::mem::take(&mut self.unclaimed) * TALLY_BYTES,
            )?);
        }
        let (mut added, mut different) = (0, 0);
        self.later
            .resize(self.later.len().max(deeds.len()), (0, 0.0));
        for (ply, &deed) in deeds.iter().enumerate().rev() {
            let place = match self.places.get(deed.index()) {
                Some(&place) if place != 0 => place,
                _ => self.give_place(deed),
            };
            // No branch depends on whether the deed is new, which is hard to predict.
            self.later[different] = (place, reward.for_side(deed.side()));
            different += usize::from(!std::mem::replace(&mut self.is_later[place as usize], true));
            if let Some(&node) = nodes.get(ply) {
                let table = self.tables.entry(node as u32).or_insert(Table::EMPTY);
                added += table.credit(&self.later[..different], &mut self.index, room - added);
            }
        }
        for &(place, _) in &self.later[..different] {
            self.is_later[place as usize] = false;
        }
        self.unclaimed += added;
        Ok(added)
    }

    #[cold]
    fn give_place(&mut self, deed: Deed) -> u32 {
        self.places
            .resize(self.places.len().max(deed.index() + 1), 0);
        self.places[deed.index()] = self.index.len() as u32;
        self.index.push(0);
        self.is_later.push(false);
        self.places[deed.index()]
    }

    /// Follows a node that has moved.
    pub(super) fn renumber(&mut self, old: usize, new: usize) -> Result<(), NoMemory> {
        memory::reserve_entries(&mut self.tables, 1)?;
        if let Some(table) = self.tables.remove(&(old as u32)) {
            self.tables.insert(new as u32, table);
        }
        Ok(())
    }

    /// Keeps the tables of these nodes, numbered anew from 0, and says how many tallies they hold.
    pub(super) fn keep(&mut self, nodes: &[usize]) -> Result<usize, NoMemory> {
        let mut earlier = std::mem::take(&mut self.tables);
        for (new, &old) in (0..).zip(nodes) {
            if let Some(table) = earlier.remove(&(old as u32)) {
                memory::reserve_entries(&mut self.tables, 1)?;
                self.tables.insert(new, table);
            }
        }
        Ok(self.tables.values().map(Table::len).sum())
    }
}
