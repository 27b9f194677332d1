//! The search when the two sides hold different pieces.
//!
//! Then a side is never worse off for having more placements. So the proof that refutes one move
//! also refutes any other that leaves the mover nothing new, and keeps clear of the cells on which
//! the proof plays.

mod graph;
mod order;
mod set;

use graph::{Graph, Placement};
use order::Queue;
use pardal_core::cpu::{Cpu, tuned};
use pardal_core::{Game, Seat};
use pardal_pentomino::{Move, Pentomino, Piece, Pieces, Position};
use set::Set;

use super::Stopped;

/// Enough for the six pieces that have the most placements on any board.
const MOST_WORDS: usize = 32;

/// A position with fewer placements a side does not repay a graph of its own.
const WORTH_A_GRAPH: usize = 24;

/// After so many placements have failed, a position is expected to be lost.
const HOPELESS_AFTER: usize = 10;

/// A search that is asked to stop looks only in graphs at least this wide.
const HEED_FROM_WORDS: usize = 8;

#[derive(Clone, Copy)]
struct Proof {
    /// The place of a winning placement, or `None` if the seat on turn loses.
    winner: Option<u16>,
    /// Whether that placement leaves the next seat without a move.
    is_final: bool,
    /// The cells of every placement that the winning side makes in the proof.
    zone: u64,
}

/// Where a search stands.
#[derive(Clone, Copy)]
struct Step {
    ply: usize,
    expects_loss: bool,
}

/// The working memory of one ply of the search.
struct Level {
    queue: Queue,
    /// By the placement's index in the game.
    biases: Vec<i16>,
}

/// What stays the same throughout a search.
#[derive(Clone, Copy)]
struct Task<'a> {
    /// The pieces of four turns in a row.
    hands: [Pieces; 4],
    stop: &'a dyn Fn() -> bool,
}

pub(in super::super) struct Search {
    game: Pentomino,
    /// By the number of pieces on the board.
    levels: Vec<Level>,
}

impl Search {
    pub(super) fn new(game: &Pentomino) -> Search {
        let level = |_| Level {
            queue: Queue::default(),
            biases: vec![0; game.placements().len()],
        };
        Search {
            game: game.clone(),
            levels: (0..=Piece::ALL.len()).map(level).collect(),
        }
    }

    pub(super) fn winning_move(
        &mut self,
        position: &Position,
        stop: &dyn Fn() -> bool,
    ) -> Result<Option<Move>, Stopped> {
        let (game, mut lists) = (&self.game, [Vec::new(), Vec::new()]);
        let turn = game.turn(position).index();
        let seats = [0, 1, 2, 3].map(|ply| Seat::new((turn + ply) % game.seats()));
        let hands = seats.map(|seat| game.playable(position, seat));
        for (number, placement) in game.placements().iter().enumerate() {
            if placement.cells & position.occupied() == 0
                && let Some(ply) = hands.iter().position(|hand| hand.contains(placement.piece))
            {
                lists[ply % 2].push(Placement::new(number, placement.cells, placement.piece));
            }
        }
        let (levels, task) = (
            &mut self.levels[position.placed().len()..],
            Task { hands, stop },
        );
        let step = Step {
            ply: 0,
            expects_loss: false,
        };
        let proof = tuned(|cpu| task.search_list(cpu, levels, lists, step))?;
        Ok(proof.winner.map(|number| Move::place(number.into())))
    }
}

impl Task<'_> {
    /// Searches in the narrowest graph that holds the lists, and names the winner by its index in the
    /// game.
    fn search_list(
        &self,
        cpu: Cpu,
        levels: &mut [Level],
        lists: [Vec<Placement>; 2],
        step: Step,
    ) -> Result<Proof, Stopped> {
        match lists[0].len().max(lists[1].len()).div_ceil(64) {
            0..=1 => self.search_graph::<1>(cpu, levels, lists, step),
            2 => self.search_graph::<2>(cpu, levels, lists, step),
            3..=4 => self.search_graph::<4>(cpu, levels, lists, step),
            5..=8 => self.search_graph::<8>(cpu, levels, lists, step),
            9..=16 => self.search_graph::<16>(cpu, levels, lists, step),
            _ => self.search_graph::<MOST_WORDS>(cpu, levels, lists, step),
        }
    }

    #[inline(always)]
    fn search_graph<const WORDS: usize>(
        &self,
        cpu: Cpu,
        levels: &mut [Level],
        lists: [Vec<Placement>; 2],
        step: Step,
    ) -> Result<Proof, Stopped> {
        cpu.tuned(
            #[inline(always)]
            |cpu| {
                let graph = Graph::<WORDS>::new(lists, self.hands);
                let mut proof = self.search(cpu, levels, &graph, &graph.all, step)?;
                let own = &graph.placements[step.ply % 2];
                proof.winner = proof.winner.map(|place| own[usize::from(place)].number);
                Ok(proof)
            },
        )
    }

    /// A lost position tries every move, so there a narrower graph repays its making.
    #[inline(always)]
    fn descend<const WORDS: usize>(
        &self,
        cpu: Cpu,
        levels: &mut [Level],
        graph: &Graph<WORDS>,
        open: &[Set<WORDS>; 2],
        step: Step,
    ) -> Result<Proof, Stopped> {
        let fits_half = || (WORTH_A_GRAPH..=32 * WORDS).contains(&open[0].len().max(open[1].len()));
        if WORDS == 1 || !step.expects_loss || !fits_half() {
            return self.search(cpu, levels, graph, open, step);
        }
        let mut proof = self.search_list(cpu, levels, graph.list(open), step)?;
        let own = &graph.placements[step.ply % 2];
        let place = |number| own.partition_point(|placement| placement.number < number) as u16;
        proof.winner = proof.winner.map(place);
        Ok(proof)
    }

    #[inline(always)]
    fn search<const WORDS: usize>(
        &self,
        cpu: Cpu,
        levels: &mut [Level],
        graph: &Graph<WORDS>,
        open: &[Set<WORDS>; 2],
        step: Step,
    ) -> Result<Proof, Stopped> {
        let (own, other) = (step.ply % 2, 1 - step.ply % 2);
        let (partners, replies) = (&graph.partners[own][..], graph.share(open, step.ply + 1));
        let ends_game = |place: usize| replies.and(&partners[place][other]).is_empty();
        match graph.share(open, step.ply).find(ends_game) {
            Some(place) => Ok(Proof {
                winner: Some(place as u16),
                is_final: true,
                zone: graph.placements[own][place].cells,
            }),
            None => cpu.tuned(
                #[inline(always)]
                |cpu| self.try_each(cpu, levels, graph, open, step),
            ),
        }
    }

    #[inline(always)]
    fn try_each<const WORDS: usize>(
        &self,
        cpu: Cpu,
        levels: &mut [Level],
        graph: &Graph<WORDS>,
        open: &[Set<WORDS>; 2],
        Step { ply, expects_loss }: Step,
    ) -> Result<Proof, Stopped> {
        let (level, deeper) = levels.split_first_mut().expect("a level for each piece");
        let (own, other) = (ply % 2, 1 - ply % 2);
        let (placements, partners) = (&graph.placements[own][..], &graph.partners[own][..]);
        let [mut untried, replies, later, last] =
            [0, 1, 2, 3].map(|ahead| graph.share(open, ply + ahead));
        let has_four_hands = self.hands[1] != self.hands[3];
        let number = |place: usize| usize::from(placements[place].number);
        level.queue.clear();
        untried.for_each(
            #[inline(always)]
            |place| {
                let (theirs, mine) = (&partners[place][other], &partners[place][own]);
                let last = has_four_hands.then(|| last.and(theirs).len());
                let rank = order::rank(replies.and(theirs).len(), later.and(mine).len(), last);
                let bias = i32::from(level.biases[number(place)]);
                level.queue.push(place, rank + bias);
            },
        );
        let (mut zone, mut failures) = (0, 0);
        while let Some(chosen) = level.queue.next(|place| untried.contains(place)) {
            if WORDS >= HEED_FROM_WORDS && (self.stop)() {
                return Err(Stopped);
            }
            untried.remove_if(chosen, true);
            let next = [0, 1].map(|side| open[side].and(&partners[chosen][side]));
            let step = Step {
                ply: ply + 1,
                expects_loss: !expects_loss && failures < HOPELESS_AFTER,
            };
            let proof = self.descend(cpu, deeper, graph, &next, step)?;
            let Some(answer) = proof.winner else {
                for place in level.queue.failed() {
                    order::penalise(&mut level.biases[number(place)]);
                }
                order::reward(&mut level.biases[number(chosen)]);
                return Ok(Proof {
                    winner: Some(chosen as u16),
                    is_final: false,
                    zone: proof.zone | placements[chosen].cells,
                });
            };
            (zone, failures) = (zone | proof.zone, failures + 1);

            let beside = &graph.partners[other][usize::from(answer)][own];
            let mattering = if proof.is_final { later } else { open[own] };
            let unforeseen = mattering.and(beside).without(&next[own]);
            let mut alike = untried.and(beside);
            if unforeseen.contains(chosen) {
                alike = alike.without(&next[own]);
            }
            alike.for_each(
                #[inline(always)]
                |place| {
                    let is_clear = placements[place].cells & proof.zone == 0;
                    let is_foreseen = unforeseen.and(&partners[place][own]).is_empty();
                    untried.remove_if(place, is_clear & is_foreseen);
                },
            );
        }
        Ok(Proof {
            winner: None,
            is_final: false,
            zone,
        })
    }
}
