//! Reads what a search found from its tree.

use std::cmp::Reverse;

use pardal_core::{Candidate, Estimate, Findings, Game, Side};

use super::tree::{ROOT, Tree};

/// What the move to one of the root's children is worth to `side`, who makes it.
pub(super) fn estimate<M: Copy + Eq>(tree: &Tree<M>, child: usize, side: Side) -> Option<Estimate> {
    match tree.proof(child) {
        Some(proof) => Some(proof.of_move(side)),
        None => (tree.value(child)).map(|value| Estimate::new(2.0 * value - 1.0)),
    }
}

/// What the root is worth, by its `chosen` child. Short of a win, a proof takes all its moves.
pub(super) fn of_root<M: Copy + Eq>(tree: &Tree<M>, chosen: usize, side: Side) -> Option<Estimate> {
    let mut estimate = estimate(tree, chosen, side)?;
    let is_proven = |child| tree.proof(child).is_some();
    estimate.proven =
        (estimate.proven).filter(|own| own.sign(side) > 0 || tree.children(ROOT).all(is_proven));
    Some(estimate)
}

/// The findings of a search from `root` that chose the child `chosen`.
pub(super) fn findings<G: Game>(
    tree: &Tree<G::Move>,
    game: &G,
    root: &G::Position,
    chosen: usize,
) -> Findings<G::Move> {
    let side = game.turn(root).side();
    let mut children: Vec<usize> = tree.children(ROOT).collect();
    pardal_core::sort::by_key(&mut children, |&child| {
        (child != chosen, Reverse(tree.merit(child, side)))
    });
    let moves = children.into_iter().map(|child| {
        let visits = tree.visits(child).into();
        Candidate::new(tree.move_to(child), visits, estimate(tree, child, side))
    });
    let (mut line, mut position, mut next) = (Vec::new(), *root, Some(chosen));
    while let Some(node) = next {
        line.push(tree.move_to(node));
        game.play(&mut position, tree.move_to(node));
        next = tree.best_of(tree.tried(node), game.turn(&position).side());
    }
    Findings::new(depth(tree), line, moves.collect())
}

/// The plies from the root to the deepest node that has been visited.
fn depth<M: Copy + Eq>(tree: &Tree<M>) -> u32 {
    let (mut deepest, mut waiting) = (1, vec![(ROOT, 0)]);
    while let Some((node, depth)) = waiting.pop() {
        deepest = deepest.max(depth);
        waiting.extend(tree.tried(node).map(|child| (child, depth + 1)));
    }
    deepest
}
