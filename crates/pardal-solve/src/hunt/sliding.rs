//! Solves a layer in which both sides slide, by working back from its decided positions.
//!
//! Positions are decided in the order of their distance. One that is still open holds the number of
//! its moves that are not yet known to lose. So its first winning move is its quickest, its last
//! losing move is its slowest, and if it is never decided it is a draw.

mod settler;

use std::mem::take;

use pardal_core::cpu::{Cpu, tuned};
use settler::{Settler, is_open};

use super::column::Column;
use super::edges::Edges;
use super::fault::Fault;
use super::forward::best_turns;
use super::plan;
use super::prospect::Prospect;
use super::space::{Class, Layer, Space};
use super::subsets::{self, Pattern, Ranks};
use super::turns::{self, Turn};
use super::work::{Solved, Work};

/// The shares of the work that come before the search and after it.
const BEGINNING: f64 = 0.3;
const ENDING: f64 = 0.1;

/// Each distance takes about this share of the search that is left.
const DECAY: f64 = 0.1;

struct Search<'a> {
    space: &'a Space,
    layer: Layer,
    sets: Vec<u64>,
    ranks: Ranks,
    edges: Edges,
}

/// The many's sets in positions with one side on turn, all at one distance: those that the few win,
/// and those that the many win.
type Front = [Vec<u64>; 2];

/// One class of the layer.
#[derive(Default)]
struct Part {
    few: Vec<Prospect>,
    many: Vec<Prospect>,
    slides: Vec<Turn>,
    /// By distance, the ranks at which the few can win by leaving the layer.
    winning_exits: Vec<Vec<u32>>,
    /// By the distance after it, the ranks at which their best way to leave it loses. That counts as
    /// one more move, and so is struck off in its turn.
    losing_exits: Vec<Vec<u32>>,
    /// At the distance that comes next, in axes.
    few_front: Front,
    /// At that distance and the one after it, in points, since other classes read them.
    many_fronts: [Front; 2],
}

#[inline(always)]
fn at(queue: &mut Vec<Vec<u32>>, plies: u16) -> &mut Vec<u32> {
    let index = usize::from(plies);
    if index >= queue.len() {
        queue.resize(index + 1, Vec::new());
    }
    &mut queue[index]
}

fn take_at(queue: &mut [Vec<u32>], plies: u16) -> Vec<u32> {
    queue
        .get_mut(usize::from(plies))
        .map(take)
        .unwrap_or_default()
}

pub(super) fn solve(work: &Work<'_>) -> Result<(), Fault> {
    let (space, layer) = (&work.plan.space, work.stage.many[0]);
    let search = Search {
        space,
        layer,
        sets: subsets::all(space.axes(layer), space.size(layer)),
        ranks: Ranks::new(space.axes(layer), space.size(layer)),
        edges: Edges::new(&space.rules),
    };
    let solved = work.load(&plan::after(&space.rules, layer)[1..])?;
    let mut parts = work.map(layer, BEGINNING, |class| Ok(search.begin(class, &solved)))?;
    drop(solved);

    let mut left = 1.0 - BEGINNING - ENDING;
    for plies in 0..Prospect::LONGEST {
        if parts.iter().all(|part| part.is_finished(plies)) {
            break;
        }
        let fronts = Vec::from_iter(parts.iter_mut().map(Part::next_front));
        work.each(&mut parts, DECAY * left, |class, part| {
            search.take_back_many(class, part, plies);
            search.take_back_few(class, part, &fronts, plies);
            Ok(())
        })?;
        left *= 1.0 - DECAY;
    }

    work.each(&mut parts, ENDING + left, |class, part| {
        tuned(
            #[inline(always)]
            |_| {
                let Part {
                    mut few, mut many, ..
                } = take(part);
                let longest = close(&mut few).max(close(&mut many));
                let mut summary = work.recorder.summary.lock();
                summary.longest = summary.longest.max(longest.into());
                drop(summary);
                work.count(0, class, Prospect::shares(&few));
                work.keep(0, class, Column::Prospects(many))
            },
        )
    })
}

/// Makes draws of the positions that are still open, and gives the longest distance.
#[inline(always)]
fn close(prospects: &mut [Prospect]) -> u16 {
    let mut longest = 0;
    for prospect in prospects {
        *prospect = if is_open(*prospect) {
            Prospect::DRAW
        } else {
            *prospect
        };
        longest = longest.max(prospect.plies().unwrap_or(0));
    }
    longest
}

impl Part {
    fn is_finished(&self, plies: u16) -> bool {
        let mut fronts = self.many_fronts.iter().flatten().chain(&self.few_front);
        self.winning_exits.len().max(self.losing_exits.len()) <= plies.into()
            && fronts.all(Vec::is_empty)
    }

    fn next_front(&mut self) -> Front {
        self.many_fronts.rotate_left(1);
        take(&mut self.many_fronts[1])
    }
}

impl Search<'_> {
    fn class(&self, index: usize) -> Class {
        self.space.classes(self.layer)[index]
    }

    /// Counts each position's slides, and values its moves that leave the layer.
    fn begin(&self, index: usize, solved: &[Solved]) -> Part {
        tuned(
            #[inline(always)]
            |cpu| {
                let class = self.class(index);
                let turns = turns::list(cpu, self.space, self.layer, class).into_iter();
                let (slides, exits): (Vec<_>, Vec<_>) =
                    turns.partition(|turn| turn.captures() == 0 && turn.leads_to.is_some());
                let mut part = Part {
                    few: best_turns(cpu, self.space, class, &exits, solved, &self.sets),
                    slides,
                    ..Part::default()
                };
                self.begin_few(&mut part);
                self.begin_many(cpu, class, &mut part);
                part
            },
        )
    }

    #[inline(always)]
    fn begin_few(&self, part: &mut Part) {
        // The first holds each axis that a slide goes to, the second those that two go to, and so on.
        let mut targets: Vec<u64> = Vec::new();
        for Pattern { mask, .. } in part.slides.iter().map(|slide| slide.needs) {
            match targets.iter_mut().find(|axes| **axes & mask == 0) {
                Some(axes) => *axes |= mask,
                None => targets.push(mask),
            }
        }
        let forced = part.slides.first().map_or(&[][..], |slide| &slide.declines);
        for ((rank, prospect), &set) in (0..).zip(&mut part.few).zip(&self.sets) {
            let exit = *prospect;
            if exit > Prospect::DRAW {
                at(&mut part.winning_exits, exit.plies().unwrap_or(0)).push(rank);
                continue;
            }
            let mut moves = u32::from(exit != Prospect::NOTHING);
            if !Pattern::any(forced, set) {
                for axes in &targets {
                    moves += (axes & !set).count_ones();
                }
            }
            *prospect = Prospect(moves as i16);
            if moves == 0 {
                *prospect = Prospect::many_win(0);
                part.few_front[1].push(set);
            } else if exit != Prospect::NOTHING && exit != Prospect::DRAW {
                at(&mut part.losing_exits, exit.plies().unwrap_or(1) - 1).push(rank);
            }
        }
    }

    #[inline(always)]
    fn begin_many(&self, cpu: Cpu, class: Class, part: &mut Part) {
        let edges = self.edges.open(cpu, class);
        part.many = vec![Prospect::DRAW; self.sets.len()];
        for (prospect, &set) in part.many.iter_mut().zip(&self.sets) {
            let points = class.points(cpu, set);
            *prospect = match edges.count(points) {
                (0, _) => {
                    part.many_fronts[0][0].push(points);
                    Prospect::few_win(0)
                }
                (_, true) => {
                    part.many_fronts[1][1].push(points);
                    Prospect::many_win(1)
                }
                (slides, _) => Prospect(slides as i16),
            };
        }
    }

    /// Takes back the many's slides to the positions at this distance, and so finds those at the next.
    fn take_back_many(&self, index: usize, part: &mut Part, plies: u16) {
        let (class, mut front) = (self.class(index), take(&mut part.few_front));
        let mut exits = take_at(&mut part.winning_exits, plies);
        // A slide may have turned out quicker, and was taken back before.
        exits.retain(|&rank| part.few[rank as usize] == Prospect::few_win(plies));
        front[0].extend(exits.into_iter().map(|rank| self.sets[rank as usize]));
        let values = [Prospect::few_win(plies + 1), Prospect::many_win(plies + 1)];
        for ((sets, found), value) in front.iter().zip(&mut part.many_fronts[0]).zip(values) {
            if sets.is_empty() {
                continue;
            }
            tuned(
                #[inline(always)]
                |cpu| {
                    let (edges, known) = (self.edges.open(cpu, class), found.len());
                    let wins = value < Prospect::DRAW;
                    let mut settler = Settler::new(&mut part.many, &self.ranks, value, wins, found);
                    for &set in sets {
                        for (slides, paths) in edges.words::<true>(class.points(cpu, set)) {
                            settler.add_each(set, slides, paths);
                        }
                    }
                    settler.settle();
                    for set in &mut found[known..] {
                        *set = class.points(cpu, *set);
                    }
                },
            );
        }
    }

    /// The same for the few's slides, which lead to other classes.
    fn take_back_few(&self, index: usize, part: &mut Part, fronts: &[Front], plies: u16) {
        let class = self.class(index);
        let values = [Prospect::few_win(plies + 1), Prospect::many_win(plies + 1)];
        let exits = [Vec::new(), take_at(&mut part.losing_exits, plies)];
        for (winner, found) in part.few_front.iter_mut().enumerate() {
            let mut frames = part.slides.iter().filter_map(|slide| slide.leads_to);
            if exits[winner].is_empty()
                && frames.all(|it| fronts[it.class as usize][winner].is_empty())
            {
                continue;
            }
            tuned(
                #[inline(always)]
                |cpu| {
                    let value = values[winner];
                    let mut settler =
                        Settler::new(&mut part.few, &self.ranks, value, winner == 0, found);
                    for slide in &part.slides {
                        let frame = slide.leads_to.expect("a slide within the layer");
                        let vacated = Pattern {
                            mask: self.space.turn_to(frame, slide.path & class.few),
                            wanted: 0,
                        };
                        vacated.each_in::<false>(
                            &fronts[frame.class as usize][winner],
                            #[inline(always)]
                            |_, points| {
                                let set = class.axes(cpu, self.space.turn_back(frame, points));
                                settler.add(set, !Pattern::any(&slide.declines, set));
                            },
                        );
                    }
                    for &rank in &exits[winner] {
                        settler.add(self.sets[rank as usize], true);
                    }
                    settler.settle();
                },
            );
        }
    }
}
