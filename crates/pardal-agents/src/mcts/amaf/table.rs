//! The tallies below one node, by the places of their deeds.

use super::TALLY_BYTES;
use crate::mcts::playout::Tally;

/// A table is a list until an array by place would take about [`TALLY_BYTES`] a tally.
pub(super) enum Table {
    Sparse(Vec<(u32, Tally)>),
    Dense(Vec<Tally>),
}

/// By place, the entry of one list. It is never cleared, since an entry tells whose it is.
pub(super) type Index = [u32];

#[inline(always)]
fn fill(index: &mut Index, entries: &[(u32, Tally)]) {
    for (entry, &(place, _)) in (0..).zip(entries) {
        index[place as usize] = entry;
    }
}

impl Table {
    pub(super) const EMPTY: Table = Table::Sparse(Vec::new());

    pub(super) fn len(&self) -> usize {
        match self {
            Table::Sparse(entries) => entries.len(),
            Table::Dense(tallies) => tallies.iter().filter(|tally| tally.games > 0).count(),
        }
    }

    /// The tally at each place.
    #[inline(always)]
    pub(super) fn read(&self, index: &mut Index) -> impl Fn(u32) -> Tally {
        let (entries, tallies) = match self {
            Table::Sparse(entries) => (&entries[..], &[][..]),
            Table::Dense(tallies) => (&[][..], &tallies[..]),
        };
        fill(index, entries);
        #[inline(always)]
        move |place| match tallies.get(place as usize) {
            Some(&tally) => tally,
            None => match entries.get(index[place as usize] as usize) {
                Some(&(own, tally)) if own == place => tally,
                _ => Tally::UNTRIED,
            },
        }
    }

    /// Credits each place with its reward. At most `room` tallies are added; it says how many were.
    #[inline(always)]
    pub(super) fn credit(&mut self, deeds: &[(u32, f32)], index: &mut Index, room: usize) -> usize {
        let (places, most) = (index.len(), deeds.len().min(room));
        if let Table::Sparse(entries) = self
            && (entries.len() + most) * TALLY_BYTES >= places * size_of::<Tally>()
        {
            let mut tallies = vec![Tally::UNTRIED; places];
            (entries.iter()).for_each(|&(place, tally)| tallies[place as usize] = tally);
            *self = Table::Dense(tallies);
        }
        let mut added = 0;
        match self {
            Table::Dense(tallies) => {
                tallies.reserve_exact(places - tallies.len());
                tallies.resize(places, Tally::UNTRIED);
                for &(place, reward) in deeds {
                    let tally = &mut tallies[place as usize];
                    if added < room || tally.games > 0 {
                        added += usize::from(tally.games == 0);
                        tally.add(reward);
                    }
                }
            }
            Table::Sparse(entries) => {
                fill(index, entries);
                entries.reserve(most);
                for &(place, reward) in deeds {
                    match entries.get_mut(index[place as usize] as usize) {
                        Some((own, tally)) if *own == place => tally.add(reward),
                        _ if added < room => {
                            let mut tally = Tally::UNTRIED;
                            tally.add(reward);
                            entries.push((place, tally));
                            added += 1;
                        }
                        _ => {}
                    }
                }
            }
        }
        added
    }
}
