//! Keeps a part of the tree for the next move.

use pardal_core::memory::{self, NoMemory};

use super::{Node, ROOT, SAMPLED, Tree};

impl<M: Copy + Eq> Tree<M> {
    /// The node that these moves lead to, if it is below the root and has all its moves.
    pub(in crate::mcts) fn follow(&self, moves: &[M]) -> Option<usize> {
        let node = moves.iter().try_fold(ROOT, |node, &chosen| {
            self.nodes[node]
                .tried()
                .find(|&child| self.move_to(child) == chosen)
        })?;
        (node != ROOT && !self.is_leaf(node) && !self.is_sampling(node)).then_some(node)
    }

    fn is_sampling(&self, node: usize) -> bool {
        self.nodes[node].moves > self.many && self.nodes[node].tried <= SAMPLED
    }

    /// Makes `root` the root, and gives the old number of each node that is left.
    pub(in crate::mcts) fn keep(&mut self, root: usize) -> Result<Vec<usize>, NoMemory> {
        let (mut kept, mut nodes, most) = (vec![root], Vec::new(), self.nodes.len());
        while let Some(&old) = kept.get(nodes.len()) {
            let node = self.nodes[old];
            let places = if self.is_sampling(old) {
                SAMPLED
            } else {
                node.moves
            };
            let length = kept.len() + places as usize;
            memory::reserve(&mut kept, length, most)?;
            memory::reserve(&mut nodes, length, most)?;
            nodes.push(Node {
                first_child: kept.len() as u32,
                ..node
            });
            kept.extend((node.first_child..node.first_child + places).map(|child| child as usize));
        }
        self.nodes = nodes;
        for scores in [&mut self.means, &mut self.spreads] {
            *scores = select(scores, &kept)?;
        }
        if self.has_notes {
            self.notes = select(&self.notes, &kept)?;
        }
        self.reserve(kept.len())?;
        self.make_room_for_scores();
        self.charged = 0;
        Ok(kept)
    }
}

fn select<T: Copy>(items: &[T], kept: &[usize]) -> Result<Vec<T>, NoMemory> {
    let mut selected = Vec::new();
    memory::reserve(&mut selected, kept.len(), items.len())?;
    selected.extend(kept.iter().map(|&old| items[old]));
    Ok(selected)
}
