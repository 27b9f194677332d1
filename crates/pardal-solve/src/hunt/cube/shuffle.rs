//! Reads one cube in the order of another's axes.
//!
//! An axis above the low six is only a part of a word's index. To move the others, a tile of words
//! is copied out, its axes are swapped where it stays in the fastest cache, and it is put back.

use super::{HAVING, LOW_AXES, Pattern, Planes, matching};

/// A tile has this many axes besides the low ones.
const TILE_AXES: usize = 9;

/// A line of the processor's cache holds this many axes above the low ones.
const LINE_AXES: usize = 2;

const LOW: usize = LOW_AXES as usize;

/// ANDs each position of `cube` that matches `pattern` with its counterpart in `other`. `sources`
/// has each axis's name in `other`, or nothing for those of the pattern; the counterpart has none of
/// the axes that go unnamed.
#[inline(always)]
pub(super) fn and(
    cube: &mut [Planes],
    other: &[Planes],
    sources: &[Option<u32>],
    pattern: Pattern,
) {
    let route = Route::new(sources);
    let (shift, unmatched) = (pattern.wanted % 64, !matching(pattern));
    let mut tile = vec![[0; 2]; route.taken.len()];
    for &[from, to] in &route.tiles {
        let other = &other[from as usize..];
        // Asking for one word of each cache line first has the processor wait for many at once.
        let lines = route.lines.iter().map(|&offset| other[offset as usize][0]);
        std::hint::black_box(lines.fold(0, |all, word| all | word));
        for (planes, &offset) in tile.iter_mut().zip(&route.taken) {
            *planes = other[offset as usize];
        }
        for &[low, axis] in &route.swaps {
            swap(tile.as_flattened_mut(), low, axis);
        }
        let cube = &mut cube[to as usize + pattern.wanted as usize / 64..];
        for &[place, offset] in &route.put {
            let (planes, found) = (&mut cube[offset as usize], tile[place as usize]);
            *planes = [0, 1].map(|plane| planes[plane] & (found[plane] << shift | unmatched));
        }
    }
}

/// Swaps a low axis of a tile with a higher one.
#[inline(always)]
fn swap(words: &mut [u64], low: usize, axis: usize) {
    if axis < LOW {
        let (distance, lower) = ((1 << axis) - (1 << low), HAVING[low] & !HAVING[axis]);
        for word in words {
            let change = (*word >> distance ^ *word) & lower;
            *word ^= change | change << distance;
        }
        return;
    }
    let (distance, lower, run) = (1 << low, !HAVING[low], 2 << (axis - LOW));
    for pair in words.chunks_exact_mut(2 * run) {
        let (without, with) = pair.split_at_mut(run);
        for (without, with) in without.iter_mut().zip(with) {
            let change = (*without >> distance ^ *with) & lower;
            *with ^= change;
            *without ^= change << distance;
        }
    }
}

struct Route {
    /// Where each tile begins in the cube that is read, and in the one that is written.
    tiles: Vec<[u32; 2]>,
    /// From there, the words that are read into a tile.
    taken: Vec<u32>,
    /// The first of those in each cache line, in their order in memory.
    lines: Vec<u32>,
    swaps: Vec<[usize; 2]>,
    /// The words of a tile that are written, each with its place from the tile's beginning.
    put: Vec<[u32; 2]>,
}

impl Route {
    fn new(named: &[Option<u32>]) -> Route {
        let sources = complete(named);
        let is_free = |axis: &usize| named[*axis].is_some();
        let bit = |axis: usize| 1 << (axis - LOW);
        let lowered = Vec::from_iter(sources[..LOW].iter().copied().filter(|&axis| axis >= LOW));
        let high = (LOW..sources.len()).filter(is_free);
        let mut kept = Vec::from_iter(high.filter(|&axis| sources[axis] >= LOW));
        // The lowest fill the tile, so that it takes whole lines of the processor's cache.
        kept.sort_by_key(|&axis| axis.min(sources[axis]));
        let (inner, outer) = kept.split_at(kept.len().min(TILE_AXES - lowered.len()));

        // Which axis of the source each axis of the tile holds.
        let inner = inner.iter().map(|&axis| sources[axis]);
        let mut held = Vec::from_iter((0..LOW).chain(inner).chain(lowered));
        let taken = sums(held[LOW..].iter().map(|&axis| [bit(axis)]));
        let mut spread =
            Vec::from_iter(held.iter().copied().filter(|&axis| axis >= LOW + LINE_AXES));
        spread.sort_unstable();
        let mut swaps = Vec::new();
        for (low, &source) in sources[..LOW].iter().enumerate() {
            if let Some(axis) = (low + 1..held.len()).find(|&axis| held[axis] == source) {
                held.swap(low, axis);
                swaps.push([low, axis]);
            }
        }
        let put = (LOW..held.len()).filter_map(|place| {
            let axis = sources.iter().position(|&axis| axis == held[place]);
            axis.filter(is_free).map(|axis| [bit(place), bit(axis)])
        });
        Route {
            tiles: sums(outer.iter().map(|&axis| [bit(sources[axis]), bit(axis)])),
            taken: taken.into_flattened(),
            lines: sums(spread.into_iter().map(|axis| [bit(axis)])).into_flattened(),
            swaps,
            put: sums(put),
        }
    }
}

/// Gives each axis without a source one of those that are left over: itself if it can.
fn complete(named: &[Option<u32>]) -> Vec<usize> {
    let is_spare = |axis: &usize| !named.contains(&Some(*axis as u32));
    let mut others = (0..named.len()).filter(|axis| is_spare(axis) && named[*axis].is_some());
    let source = |(axis, source): (usize, &Option<u32>)| match source {
        Some(source) => *source as usize,
        None if is_spare(&axis) => axis,
        None => others.next().expect("both cubes have as many axes"),
    };
    named.iter().enumerate().map(source).collect()
}

/// The sums of every choice among the steps, with the first changing fastest.
fn sums<const N: usize>(steps: impl Iterator<Item = [u32; N]>) -> Vec<[u32; N]> {
    let mut sums = vec![[0; N]];
    for step in steps {
        let half = sums.len();
        sums.extend_from_within(..);
        for sum in &mut sums[half..] {
            (0..N).for_each(|index| sum[index] += step[index]);
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use pardal_core::Rng;

    use super::*;

    #[test]
    fn any_order_of_axes_agrees_with_a_loop_over_the_positions() {
        let mut rng = Rng::new(1);
        for axes in (6..=18).chain(6..=12) {
            let mut order = Vec::from_iter(0..axes);
            rng.shuffle(&mut order);
            let mask = (0..1 + axes % 3).fold(0, |mask, _| mask | 1 << rng.below(axes as usize));
            let pattern = Pattern {
                mask,
                wanted: mask & rng.word(),
            };
            let named = (0..)
                .zip(order)
                .map(|(axis, it)| (mask >> axis & 1 == 0).then_some(it));
            let named = Vec::from_iter(named);
            let other = Vec::from_iter((0..1 << (axes - 6)).map(|_| [rng.word(), rng.word()]));
            let mut cube = vec![[u64::MAX; 2]; other.len()];
            and(&mut cube, &other, &named, pattern);

            let bits =
                |cube: &[Planes], set: u64| cube[set as usize / 64].map(|it| it >> (set % 64) & 1);
            for set in 0..1 << axes {
                let images = (0..)
                    .zip(&named)
                    .filter_map(|(axis, it)| Some((set >> axis & 1) << (*it)?));
                let expected = if pattern.matches(set) {
                    bits(&other, images.sum())
                } else {
                    [1; 2]
                };
                assert_eq!(bits(&cube, set), expected, "{named:?} {pattern:?}");
            }
        }
    }
}
