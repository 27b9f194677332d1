//! All moves as first, for RAVE and GRAVE: how each move has fared anywhere below a node.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use pardal_core::memory::{self, NoMemory};

use super::playout::{Deed, Reward, Tally};

/// What a tally takes at the most, and for how many at a time memory is claimed.
const TALLY_BYTES: usize = 32;
const CLAIMED_TALLIES: usize = 1 << 14;

/// One multiplication, for keys that are single small numbers.
#[derive(Default)]
pub(super) struct Spread(u64);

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

type Map<K, V> = HashMap<K, V, BuildHasherDefault<Spread>>;

#[derive(Default)]
pub(super) struct Amaf {
    /// By node, the tallies of both sides' moves in the iterations that went on from it.
    tables: Map<u32, Map<Deed, Tally>>,
    /// The different deeds of the end of an iteration, and by deed whether it is among them.
    later: Vec<Deed>,
    is_later: Vec<bool>,
    /// The tallies that were added since memory was last claimed.
    unclaimed: usize,
}

/// (1 − β) Q + β AMAF, for a move with this `mean` over its own `visits`.
#[inline(always)]
pub(super) fn blend(mean: f32, visits: u32, tally: Tally, bias: f32) -> f32 {
    if visits == 0 {
        return tally.mean;
    }
    let (m, n) = (tally.games as f32, visits as f32);
    let beta = m / (m + n + bias * m * n);
    (1.0 - beta) * mean + beta * tally.mean
}

impl Amaf {
    /// The tally of each move below `node`.
    #[inline(always)]
    pub(super) fn below(&self, node: usize) -> impl Fn(Deed) -> Tally {
        let table = self.tables.get(&(node as u32));
        #[inline(always)]
        move |deed| {
            *table
                .and_then(|table| table.get(&deed))
                .unwrap_or(&Tally::UNTRIED)
        }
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
        let mut added = 0;
        for (ply, &deed) in deeds.iter().enumerate().rev() {
            if self.is_later.len() <= deed.index() {
                self.is_later.resize(deed.index() + 1, false);
            }
            if !std::mem::replace(&mut self.is_later[deed.index()], true) {
                self.later.push(deed);
            }
            let Some(&node) = nodes.get(ply) else {
                continue;
            };
            let table = self.tables.entry(node as u32).or_default();
            for &deed in &self.later {
                let reward = reward.for_side(deed.side());
                if let Some(tally) = table.get_mut(&deed) {
                    tally.add(reward);
                } else if added < room {
                    added += 1;
                    table.entry(deed).or_insert(Tally::UNTRIED).add(reward);
                }
            }
        }
        for deed in self.later.drain(..) {
            self.is_later[deed.index()] = false;
        }
        self.unclaimed += added;
        Ok(added)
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
        Ok(self.tables.values().map(HashMap::len).sum())
    }
}
