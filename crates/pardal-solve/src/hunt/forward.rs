//! Values that follow from layers which are already solved, a position at a time.

use pardal_core::cpu::{Cpu, members, tuned};

use super::column::Column;
use super::edges::{Edges, OpenEdges};
use super::fault::Fault;
use super::plan;
use super::prospect::Prospect;
use super::space::{Class, Layer, Space};
use super::subsets::{self, Pattern, Ranks};
use super::turns::{self, Turn};
use super::work::{Solved, Work};

/// Solves a stage in which a side still drops.
pub(super) fn solve(work: &Work<'_>) -> Result<(), Fault> {
    let (space, stage) = (&work.plan.space, work.stage);
    let mut later = stage.few.clone();
    if later[0].few < space.rules.few.pieces() {
        later = plan::after(&space.rules, later[0]);
    }
    let (solved, edges) = (work.load(&later)?, Edges::new(&space.rules));
    let sets = |layer: Layer| subsets::all(space.axes(layer), space.size(layer));
    let positions: usize = stage.few.iter().map(|&layer| space.width(layer)).sum();
    for (place, &layer) in stage.few.iter().enumerate() {
        let (few_sets, ranks) = (
            sets(layer),
            Ranks::new(space.axes(layer), space.size(layer)),
        );
        let before = stage.many.get(place).map(|&layer| (layer, sets(layer)));
        work.map(layer, few_sets.len() as f64 / positions as f64, |index| {
            tuned(
                #[inline(always)]
                |cpu| {
                    let class = space.classes(layer)[index];
                    let turns = turns::list(cpu, space, layer, class);
                    let mut few =
                        best_turns(cpu, space, class, &turns, &solved[place..], &few_sets);
                    // With no turn at all, the few have lost.
                    (few.iter_mut()).for_each(|best| *best = Prospect::many_win(0).max(*best));
                    work.count(place, index, Prospect::shares(&few));
                    let Some((before, sets)) = &before else {
                        return Ok(());
                    };
                    let many = match before.in_hand {
                        0 => best_slides(cpu, class, &edges.open(cpu, class), sets, &few, &ranks),
                        _ => best_drops(space.axes(layer), sets, &few, &ranks),
                    };
                    work.keep(place, index, Column::Prospects(many))
                },
            )
        })?;
    }
    Ok(())
}

/// For each of the many's `sets`, the value of the best of these turns that is open, or else
/// [`Prospect::NOTHING`]. `solved` has the layers that they lead to, in the order of their captures.
#[inline(always)]
pub(super) fn best_turns(
    cpu: Cpu,
    space: &Space,
    class: Class,
    turns: &[Turn],
    solved: &[Solved],
    sets: &[u64],
) -> Vec<Prospect> {
    let mut best = vec![Prospect::NOTHING; sets.len()];
    let fewest_captures = space.rules.many.pieces() - sets[0].count_ones();
    for turn in turns {
        let source = turn.leads_to.map(|frame| {
            let gone = |it: &&Solved| it.layer.in_hand + it.layer.captured;
            let mut solved = solved.iter();
            let after = solved.find(|it| gone(it) == fewest_captures + turn.captures());
            let (after, index) = (
                after.expect("later layers are solved"),
                frame.class as usize,
            );
            let next = space.classes(after.layer)[index];
            (frame, next, &after.ranks, &after.prospects[index][..])
        });
        let (plies, captured) = (turn.captures().max(1) as u16, turn.needs.wanted);
        turn.needs.each_in::<true>(
            sets,
            #[inline(always)]
            |rank, set| {
                let declines = Pattern::any(&turn.declines, set);
                if declines && space.rules.must_capture {
                    return;
                }
                let after = match source {
                    None => Prospect::few_win(0),
                    Some((frame, next, ranks, prospects)) => {
                        let points = space.turn_to(frame, class.points(cpu, set ^ captured));
                        prospects[ranks.of(next.axes(cpu, points))]
                    }
                };
                best[rank] = best[rank].max(after.before(plies + u16::from(declines)));
            },
        );
    }
    best
}

#[inline(always)]
fn best_drops(axes: u32, sets: &[u64], few: &[Prospect], ranks: &Ranks) -> Vec<Prospect> {
    let mut values = Vec::with_capacity(sets.len());
    for set in sets {
        let mut best = Prospect::few_win(0);
        for axis in members(!set & ((1 << axes) - 1)) {
            best = best.min(few[ranks.of(set | 1 << axis)]);
        }
        values.push(best.before(1));
    }
    values
}

#[inline(always)]
fn best_slides(
    cpu: Cpu,
    class: Class,
    edges: &OpenEdges<'_>,
    sets: &[u64],
    few: &[Prospect],
    ranks: &Ranks,
) -> Vec<Prospect> {
    let value = |&set: &u64| {
        let points = class.points(cpu, set);
        let mut best = match edges.count(points) {
            (_, true) => Prospect::many_win(1),
            _ => Prospect::few_win(0),
        };
        for (slides, paths) in edges.words::<false>(points) {
            let values = members(slides).map(|edge| few[ranks.of(set ^ paths[edge])].before(1));
            best = values.fold(best, Prospect::min);
        }
        best
    };
    sets.iter().map(value).collect()
}
