//! The search of at most 64 placements without AVX-512: a position is one word, and so are the
//! partners of each placement. A position costs one pass over its placements.

use std::hint::select_unpredictable;

use pardal_core::cpu::{Cpu, members};

use super::list::{List, Users};
use super::set::Set;

/// The partners of each placement, and none for one more.
pub(super) struct Words([u64; 65]);

/// A placement's number of replies, above its lane.
type Rank = u32;

impl Words {
    /// A winning one of these placements of a list, if the seat on turn wins with only them.
    #[inline(always)]
    pub(super) fn winner(cpu: Cpu, list: &List, open: &Set) -> Option<usize> {
        let (mut users, mut indices, mut len) = (Users::NONE, [0u16; 64], 0);
        for block in 0..list.blocks() {
            for lane in members(open.word(block)) {
                indices[len % 64] = (64 * block + lane) as u16;
                users.add(list.needs(64 * block + lane), len);
                len += 1;
            }
        }
        let mut graph = Words([0; 65]);
        for (partners, &index) in graph.0.iter_mut().zip(&indices[..len]) {
            *partners = !users.clashing(list.needs(index.into()));
        }
        let winner = graph.search(cpu, !u64::MAX.unbounded_shl(len as u32));
        indices
            .get(winner.trailing_zeros() as usize)
            .map(|&index| index.into())
    }

    /// A winning placement as a lane, or 0.
    #[inline(always)]
    fn search(&self, cpu: Cpu, open: u64) -> u64 {
        let (mut untried, mut best) = (0, Rank::MAX);
        for lane in members(open) {
            let replies = open & self.0[lane];
            // Most placements are answered so that none is left, and often by their first reply.
            let first = self.0[replies.trailing_zeros() as usize];

            let may_win = (replies & first) >= u64::from(replies != 0);
            untried |= u64::from(may_win) << lane;
            best = best.min(select_unpredictable(
                may_win,
                rank(replies, lane),
                Rank::MAX,
            ));
        }
        match best {
            Rank::MAX => 0,
            // With two replies, they go together and the mover ends the game.
            ..192 => 1 << (best % 64),
            _ => cpu.tuned(
                #[inline(always)]
                move |cpu| self.try_each(cpu, open, untried, best),
            ),
        }
    }

    #[inline(always)]
    fn try_each(&self, cpu: Cpu, open: u64, mut untried: u64, mut best: Rank) -> u64 {
        while best != Rank::MAX {
            let chosen = best as usize % 64;
            let next = open & self.0[chosen];
            let answer = self.search(cpu, next);
            if answer == 0 {
                return 1 << chosen;
            }
            // The answer beats every placement with which it leaves nothing, or the same lost position.
            let beside = open & self.0[answer.trailing_zeros() as usize];
            let others = untried & !answer;
            (untried, best) = (0, Rank::MAX);
            for lane in members(others) {
                let left = beside & self.0[lane];
                let may_win = (beside >> lane & 1 == 0) | (left.min(left ^ (beside & next)) != 0);
                untried |= u64::from(may_win) << lane;
                best = best.min(select_unpredictable(
                    may_win,
                    rank(open & self.0[lane], lane),
                    Rank::MAX,
                ));
            }
        }
        0
    }
}

#[inline(always)]
fn rank(replies: u64, lane: usize) -> Rank {
    replies.count_ones() << 6 | lane as Rank
}
