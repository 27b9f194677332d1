//! The search of the root, and of more than 64 placements. Each position gets a list and a graph of its own, since
//! building them costs less than counting replies in the larger graph of an earlier position.

use pardal_core::cpu::Cpu;

use super::super::Stopped;
use super::bytes::{Bytes, is_wide};
use super::graph::Graph;
use super::list::{BLOCKS, List};
use super::rows::Rows;
use super::set::Set;
use super::words::Words;
use super::{order, small};

/// Longer lists have too few placements that lose at once to repay looking for them. Without
/// AVX-512 no list has enough.
const SWEEP_UP_TO: usize = 128;

/// Many positions are won before this many placements have failed, and need no sweep.
const SWEEP_AFTER: usize = 2;

/// A search that is asked to stop looks only in lists longer than this.
const HEED_FROM: usize = 256;

/// A placement that was searched in vain, and the answer that beat it, by their places in the list.
pub(super) struct Failure {
    pub(super) chosen: u16,
    answer: u16,
    resources: u64,
}

/// The working memory of one ply.
pub(super) struct Level {
    pub(super) list: List,
    pub(super) failures: Vec<Failure>,
    /// What the caller adds to each placement's rank. Only the first level has any.
    pub(super) advice: Vec<i8>,
    /// Only one of these two is in use: the first with AVX-512.
    graph: Graph,
    rows: Rows,
    ranks: [Bytes; BLOCKS],
    untried: Set,
    listed: Set,
    /// The partners of the placement being tried, and of its answer.
    next: Set,
    beside: Set,
}

/// Winning placements of a list: some lanes of one block, and none if the seat on turn loses.
#[derive(Clone, Copy)]
pub(super) struct Winners {
    block: usize,
    lanes: u64,
}

impl Winners {
    #[inline(always)]
    pub(super) fn first(self) -> Option<usize> {
        (self.lanes != 0).then_some(64 * self.block + self.lanes.trailing_zeros() as usize)
    }
}

/// Searches the first level's list. The other levels are for the plies that follow.
#[inline(always)]
pub(super) fn winners(
    cpu: Cpu,
    levels: &mut [Level],
    stop: &dyn Fn() -> bool,
) -> Result<Winners, Stopped> {
    let (level, deeper) = levels.split_first_mut().expect("a level for each piece");
    level.failures.clear();
    if is_wide(cpu) && level.list.len() <= 64 {
        let lanes = small::winners(cpu, &level.list);
        return Ok(Winners { block: 0, lanes });
    }
    level.search(cpu, deeper, stop)
}

impl Level {
    pub(super) const EMPTY: Level = Level {
        list: List::EMPTY,
        failures: Vec::new(),
        advice: Vec::new(),
        graph: Graph::EMPTY,
        rows: Rows::EMPTY,
        ranks: [Bytes::ZERO; BLOCKS],
        untried: Set::EMPTY,
        listed: Set::EMPTY,
        next: Set::EMPTY,
        beside: Set::EMPTY,
    };

    #[inline(always)]
    fn search(
        &mut self,
        cpu: Cpu,
        deeper: &mut [Level],
        stop: &dyn Fn() -> bool,
    ) -> Result<Winners, Stopped> {
        cpu.tuned(
            #[inline(always)]
            move |cpu| {
                if let Some(last_moves) = self.prepare(cpu) {
                    return Ok(last_moves);
                }
                while let Some(chosen) = self.most_promising(cpu) {
                    if self.list.len() > HEED_FROM && stop() {
                        return Err(Stopped);
                    }
                    let Some(answer) = self.answer(cpu, chosen, deeper, stop)? else {
                        return Ok(Winners {
                            block: chosen / 64,
                            lanes: 1 << (chosen % 64),
                        });
                    };
                    self.learn(cpu, chosen, answer);
                }
                Ok(Winners { block: 0, lanes: 0 })
            },
        )
    }

    /// Builds the graph and ranks the placements; or finds one that ends the game.
    #[inline(always)]
    fn prepare(&mut self, cpu: Cpu) -> Option<Winners> {
        let list = &self.list;
        match is_wide(cpu) {
            true => self.graph.connect(cpu, list),
            false => self.rows.connect(list),
        }
        for block in 0..list.blocks() {
            self.untried.set_word(block, list.lanes(block));
            self.listed.set_word(block, list.lanes(block));
        }
        for block in 0..list.blocks() {
            let replies = match is_wide(cpu) {
                true => self.graph.count_partners(cpu, block, &self.listed),
                false => self.rows.count_partners(block),
            };
            let mut any = Bytes::ZERO;
            for (any, count) in any.0.iter_mut().zip(replies) {
                *any = count.min(255) as u8;
            }
            let last_moves = any.zeros(cpu) & self.untried.word(block);
            if last_moves != 0 {
                return Some(Winners {
                    block,
                    lanes: last_moves,
                });
            }
            self.ranks[block] = order::ranks(&replies, list.len(), list.biases(block));
        }
        for (index, &advice) in self.advice.iter().enumerate() {
            let rank = &mut self.ranks[index / 64].0[index % 64];
            *rank = rank.saturating_add_signed(advice);
        }
        None
    }

    #[inline(always)]
    fn most_promising(&self, cpu: Cpu) -> Option<usize> {
        let ranks = &self.ranks[..self.list.blocks()];
        let mut least = Bytes::FULL;
        for (block, ranks) in ranks.iter().enumerate() {
            least = least.min(cpu, ranks.only(cpu, self.untried.word(block)));
        }
        let least = least.least(cpu);
        let mut chosen = usize::MAX;
        for (block, ranks) in ranks.iter().enumerate() {
            let lanes = ranks.equal(cpu, least) & self.untried.word(block);
            let first = 64 * block + lanes.trailing_zeros() as usize;
            chosen = std::hint::select_unpredictable(lanes != 0, first, chosen);
        }
        (chosen != usize::MAX).then_some(chosen)
    }

    /// The lanes of a block that go with the placement at `index`.
    #[inline(always)]
    fn partners(&self, cpu: Cpu, block: usize, index: usize) -> u64 {
        match is_wide(cpu) {
            true => self.graph.partners(cpu, block, index) & self.list.lanes(block),
            false => self.rows.partners(block, index),
        }
    }

    /// A placement that beats `chosen`, if there is one.
    #[inline(always)]
    fn answer(
        &mut self,
        cpu: Cpu,
        chosen: usize,
        deeper: &mut [Level],
        stop: &dyn Fn() -> bool,
    ) -> Result<Option<usize>, Stopped> {
        let mut replies = 0;
        for block in 0..self.list.blocks() {
            self.next.set_word(block, self.partners(cpu, block, chosen));
            replies += self.next.word(block).count_ones();
        }
        if !is_wide(cpu) && replies <= 64 {
            return Ok(Words::winner(cpu, &self.list, &self.next));
        }
        let next = &mut deeper[0].list;
        next.clear();
        for block in 0..self.list.blocks() {
            next.extend(cpu, &self.list, block, self.next.word(block));
        }
        if replies > 64 {
            self.suggest_answers(chosen, next);
        }
        let answers = winners(cpu, deeper, stop)?;
        let Some(answer) = answers.first() else {
            return Ok(None);
        };
        for failure in &deeper[0].failures {
            let place = self.next.nth(cpu, failure.chosen.into());
            order::penalise(self.list.bias_mut(place));
        }
        if answers.block == 0 {
            self.rule_out(cpu, answers.lanes);
        }
        Ok(Some(self.next.nth(cpu, answer)))
    }

    /// Favours the answers that beat placements like `chosen`.
    #[inline(always)]
    fn suggest_answers(&self, chosen: usize, next: &mut List) {
        let resources = self.list.resources(chosen);
        for failure in &self.failures {
            let common = (failure.resources & resources).count_ones();
            if let Some(bonus) = order::likeness_bonus(common)
                && let Some(place) = self.next.rank(failure.answer.into())
            {
                let bias = next.bias_mut(place);
                *bias = bias.saturating_sub(bonus);
            }
        }
    }

    /// Drops the placements that are these lanes of the next list's first block.
    #[inline(always)]
    fn rule_out(&mut self, cpu: Cpu, mut lanes: u64) {
        for block in 0..self.list.blocks() {
            let places = self.next.word(block);
            self.untried.remove(block, cpu.deposit(lanes, places));
            lanes = lanes.unbounded_shr(places.count_ones());
        }
    }

    /// Draws what follows from `chosen` losing to `answer`.
    #[inline(always)]
    fn learn(&mut self, cpu: Cpu, chosen: usize, answer: usize) {
        order::reward(self.list.bias_mut(answer));
        self.failures.push(Failure {
            chosen: chosen as u16,
            answer: answer as u16,
            resources: self.list.resources(chosen),
        });

        // The two placements commute, so each beats the other.
        self.untried.remove(answer / 64, 1 << (answer % 64));
        let blocks = self.list.blocks();
        for block in 0..blocks {
            self.beside
                .set_word(block, self.partners(cpu, block, answer));
        }
        // The answer beats every placement with which it leaves the same lost position.
        for block in 0..blocks {
            let lanes = self.beside.word(block) & self.untried.word(block);
            let alike = match is_wide(cpu) {
                true => self.graph.leaving(cpu, block, &self.beside, &self.next) & lanes,
                false => self.rows.leaving(block, lanes, &self.beside, &self.next),
            };
            self.untried.remove(block, alike);
        }
        if is_wide(cpu) && self.failures.len() == SWEEP_AFTER && self.list.len() <= SWEEP_UP_TO {
            for block in 0..blocks {
                let losing = self.graph.losing_at_once(cpu, block, &self.listed);
                self.untried.remove(block, losing);
            }
        }
    }
}
