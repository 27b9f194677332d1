//! Reads what a search found from its root and its table.

use std::cmp::Reverse;
use std::sync::Arc;

use pardal_core::{Agent, Candidate, Estimate, Findings, Game, Rng, Turn};

use super::root::Root;
use super::{AlphaBeta, Limit};

/// The table lacks forced moves and many of a line's last plies, so these are searched again.
const SEARCHED_AGAIN: u8 = 4;

impl<G: Game> AlphaBeta<G> {
    /// What the root's move with this index is worth.
    pub(super) fn estimate_of(&self, root: &Root<G>, index: usize) -> Estimate {
        let rival = &root.rivals[index];
        let mut estimate = self.judge.estimate(rival.value(), self.side);
        estimate.at_most = rival.at_most;
        let is_open = !rival.has_result() || (estimate.at_most && rival.value() > 0);
        estimate.proven = estimate.proven.filter(|_| !is_open);
        estimate
    }

    pub(super) fn findings_of(&self, game: &G, root: &Root<G>) -> Findings<G::Move> {
        let mut order: Vec<usize> = (0..root.rivals.len()).collect();
        // The score of a move beyond the width is not to be compared with those that were searched.
        let is_judged = |index: usize| {
            let rival = &root.rivals[index];
            self.style.width.is_none()
                || rival.has_result()
                || rival.depth >= root.rivals[0].depth.min(2)
        };
        pardal_core::sort::by_key(&mut order[1..], |&index| {
            Reverse((is_judged(index), root.rivals[index].value()))
        });
        let moves = order.into_iter().map(|index| {
            let rival = &root.rivals[index];
            Candidate::new(
                rival.chosen,
                rival.nodes,
                is_judged(index).then(|| self.estimate_of(root, index)),
            )
        });
        let depth = root.rivals[0].depth.into();
        Findings::new(depth, self.line(game, root), moves.collect())
    }

    /// The best move and the table's moves after it, for as long as it has them.
    fn line(&self, game: &G, root: &Root<G>) -> Vec<G::Move> {
        let (mut position, best) = (root.position, root.rivals[0]);
        let mut line = vec![best.chosen];
        for depth in (1..best.depth).rev() {
            game.play(&mut position, line[line.len() - 1]);
            let next = match game.count_moves(&position) {
                0 => None,
                moves if moves == 1 || depth <= SEARCHED_AGAIN => {
                    let (limit, judge) = (Limit::Depth(depth), Arc::clone(&self.judge));
                    let mut again = AlphaBeta::new(limit, judge, self.style, 1 << 20);
                    again
                        .choose(Turn::new(game, &position, &[], &mut Rng::new(0)))
                        .ok()
                }
                _ => (self
                    .memory
                    .table
                    .get(self.style.key(game, &position, depth)))
                .map(|entry| entry.best),
            };
            match next {
                Some(next) => line.push(next),
                None => break,
            }
        }
        line
    }
}
