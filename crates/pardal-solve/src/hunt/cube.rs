//! Solves a stage of the drops with one bit for each position in each of two planes.
//!
//! A *cube* has a place for every set of a class's axes, at that set's own number. The stage's
//! layers differ in size, so one cube holds them all, and a capture stays within it. Any other place
//! holds zeros, which is right: a capture too many is a win for the few. A drop is then an OR along
//! an axis, and a turn of the few an AND with another class's cube.

mod shuffle;

use memmap2::MmapMut;
use pardal_core::cpu::{Cpu, members, tuned};
use pardal_core::memory::NoMemory;
use parking_lot::Mutex;

use super::column::{Column, Planes, shares_of_planes};
use super::fault::Fault;
use super::space::{Class, Layer, Space};
use super::subsets::Pattern;
use super::turns::{self, Turn};
use super::work::Work;

/// The axes that lie within a word.
pub(super) const LOW_AXES: u32 = 6;

/// With this many axes a cube takes 64 MB.
pub(super) const MOST_AXES: u32 = 28;

/// The share of the work that goes to reading the cubes.
const READING: f64 = 0.2;

/// For each low axis, the bits of a word whose sets have it.
const HAVING: [u64; 6] = {
    let (mut words, mut index) = ([0; 6], 0);
    while index < 6 * 64 {
        words[index / 64] |= ((index % 64) as u64 >> (index / 64) & 1) << (index % 64);
        index += 1;
    }
    words
};

/// For each number of low axes, the bits of a word whose sets have that many; none beyond six.
const OF_SIZE: [u64; 64] = {
    let (mut words, mut set) = ([0; 64], 0u32);
    while set < 64 {
        words[set.count_ones() as usize] |= 1 << set;
        set += 1;
    }
    words
};

/// The bits of the word at `index` whose sets have this size.
#[inline(always)]
fn of_size(size: u32, index: usize) -> u64 {
    OF_SIZE[size.wrapping_sub(index.count_ones()) as usize % 64]
}

/// The bits of a word whose sets match the pattern on the low axes.
fn matching(pattern: Pattern) -> u64 {
    let bits = members(pattern.mask % 64).map(|axis| match pattern.wanted >> axis & 1 {
        1 => HAVING[axis],
        _ => !HAVING[axis],
    });
    bits.fold(u64::MAX, |all, bits| all & bits)
}

pub(super) fn solve(work: &Work<'_>) -> Result<(), Fault> {
    let (space, stage, layer) = (&work.plan.space, work.stage, work.stage.few[0]);
    let words = 1 << (space.axes(layer) - LOW_AXES);
    let sizes = Vec::from_iter(stage.few.iter().map(|&layer| space.size(layer)));
    let bytes = space.classes(layer).len() * words * size_of::<Planes>();
    let mut memory = MmapMut::map_anon(bytes).map_err(|_| NoMemory::refused(bytes))?;
    // Each cube is read dozens of times in a scattered order, for which large pages are far quicker.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    let mut later = Vec::from_iter(bytemuck::cast_slice_mut(&mut memory).chunks_mut(words));
    work.each(&mut later, READING, |class, cube| {
        tuned(
            #[inline(always)]
            |cpu| {
                for (&layer, &size) in stage.few.iter().zip(&sizes) {
                    spread(cpu, work.read(layer, class)?.into_winners(), size, cube);
                }
                Ok(())
            },
        )
    })?;
    // Until a turn is found that does better, the few lose.
    let in_stage = |index| {
        sizes
            .iter()
            .fold(0, |bits, &size| bits | of_size(size, index))
    };
    let lost = Vec::from_iter((0..words).map(|index| [in_stage(index); 2]));
    let spare = Mutex::new(Vec::new());
    work.map(layer, 1.0 - READING, |index| {
        tuned(
            #[inline(always)]
            |cpu| {
                let (class, used) = (space.classes(layer)[index], spare.lock().pop());
                let [mut few, mut many] = used.unwrap_or_else(|| [lost.clone(), lost.clone()]);
                few.copy_from_slice(&lost);
                for turn in turns::list(cpu, space, layer, class) {
                    allow(cpu, space, (layer, class), &turn, &later, &mut few);
                }
                for (place, &layer) in stage.few.iter().enumerate() {
                    let counts = count(&few, space.size(layer));
                    work.count(place, index, shares_of_planes(counts, space.width(layer)));
                }
                best_drops(&few, &mut many);
                for (place, &layer) in stage.many.iter().enumerate() {
                    let winners = gather(cpu, &many, space.size(layer), space.width(layer));
                    work.keep(place, index, Column::Winners(winners))?;
                }
                spare.lock().push([few, many]);
                Ok(())
            },
        )
    })?;
    Ok(())
}

/// Lets the few take this turn wherever it is open and does better.
#[inline(always)]
fn allow(
    cpu: Cpu,
    space: &Space,
    (layer, class): (Layer, Class),
    turn: &Turn,
    later: &[&mut [Planes]],
    few: &mut [Planes],
) {
    let before = (space.rules.must_capture && !turn.declines.is_empty()).then(|| few.to_vec());
    match turn.leads_to {
        None => each_match(turn.needs, few.len(), |index, bits| {
            few[index] = few[index].map(|word| word & !bits);
        }),
        Some(frame) => {
            let next = space.classes(layer)[frame.class as usize];
            let source = |axis: u32| {
                let point = space.turn_to(frame, class.points(cpu, 1 << axis));
                (turn.needs.mask >> axis & 1 == 0).then(|| next.axes(cpu, point).trailing_zeros())
            };
            let sources = Vec::from_iter((0..space.axes(layer)).map(source));
            shuffle::and(few, later[frame.class as usize], &sources, turn.needs);
        }
    }
    if let Some(before) = before {
        for &jump in &turn.declines {
            each_match(jump, few.len(), |index, bits| {
                (0..2).for_each(|plane| few[index][plane] |= before[index][plane] & bits);
            });
        }
    }
}

/// Visits each word of a cube in which some sets match, with their bits.
#[inline(always)]
fn each_match(pattern: Pattern, words: usize, mut visit: impl FnMut(usize, u64)) {
    let (fixed, wanted) = (pattern.mask as usize / 64, pattern.wanted as usize / 64);
    let (bits, mut index) = (matching(pattern), 0);
    while index < words {
        visit(index | wanted, bits);
        index = ((index | fixed) + 1) & !fixed;
    }
}

/// The best that the many get by a drop, from the values with the few on turn.
#[inline(always)]
fn best_drops(few: &[Planes], many: &mut [Planes]) {
    for (best, word) in many.as_flattened_mut().iter_mut().zip(few.as_flattened()) {
        let mut found = 0;
        for (axis, having) in HAVING.into_iter().enumerate() {
            found |= (word & having) >> (1 << axis);
        }
        *best = found;
    }
    // The higher axes a group of words at a time, which then stays in registers.
    const GROUP: usize = 8;
    for (index, best) in many.iter_mut().enumerate() {
        for axis in members(!index as u64 & (GROUP.min(few.len()) as u64 - 1)) {
            *best = [0, 1].map(|plane| best[plane] | few[index | 1 << axis][plane]);
        }
    }
    let (groups, _) = few.as_chunks::<GROUP>();
    for (index, best) in many.as_chunks_mut::<GROUP>().0.iter_mut().enumerate() {
        let mut found = *best;
        for axis in members(!index as u64 & (groups.len() as u64 - 1)) {
            let words = groups[index | 1 << axis].as_flattened();
            for (found, word) in found.as_flattened_mut().iter_mut().zip(words) {
                *found |= word;
            }
        }
        *best = found;
    }
}

#[inline(always)]
fn count(cube: &[Planes], size: u32) -> [u64; 2] {
    let mut counts = [0; 2];
    for (index, planes) in cube.iter().enumerate() {
        let bits = of_size(size, index);
        (0..2).for_each(|plane| counts[plane] += u64::from((planes[plane] & bits).count_ones()));
    }
    counts
}

/// The `width` positions of one size, by rank: which is their order in the cube.
#[inline(always)]
fn gather(cpu: Cpu, cube: &[Planes], size: u32, width: usize) -> Vec<Planes> {
    let mut words = vec![[0; 2]; width.div_ceil(64) + 1];
    let (mut rank, mut held) = (0, [0; 2]);
    for (index, planes) in cube.iter().enumerate() {
        let bits = of_size(size, index);
        let (place, next) = (rank % 64, rank + bits.count_ones() as usize);
        for plane in 0..2 {
            let found = cpu.extract(planes[plane], bits);
            let word = held[plane] | found << place;
            words[rank / 64][plane] = word;
            let rest = found >> 1 >> (63 - place);
            held[plane] = std::hint::select_unpredictable(next / 64 > rank / 64, rest, word);
        }
        rank = next;
    }
    words[rank / 64] = held;
    words.pop();
    words
}

/// Puts the positions of one size, given by rank, into a cube.
#[inline(always)]
fn spread(cpu: Cpu, mut words: Vec<Planes>, size: u32, cube: &mut [Planes]) {
    words.extend([[0; 2]; 2]);
    let mut rank = 0;
    for (index, planes) in cube.iter_mut().enumerate() {
        let (bits, [low, high]) = (
            of_size(size, index),
            [words[rank / 64], words[rank / 64 + 1]],
        );
        for plane in 0..2 {
            let both = u128::from(low[plane]) | u128::from(high[plane]) << 64;
            planes[plane] |= cpu.deposit((both >> (rank % 64)) as u64, bits);
        }
        rank += bits.count_ones() as usize;
    }
}
