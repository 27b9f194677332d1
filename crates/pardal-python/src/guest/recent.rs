//! The positions that were used lately, so that memory does not grow with the games played.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

use super::rules::Node;

/// Twice this many are kept at most.
const GENERATION: usize = 4096;

/// The younger and the older ones, by the digests of the ways to them.
#[derive(Default)]
pub(super) struct Recent(Mutex<[HashMap<u128, Arc<Node>>; 2]>);

impl Recent {
    pub(super) fn get(&self, way: u128) -> Option<Arc<Node>> {
        let [young, old] = &mut *self.0.lock();
        if let Some(node) = young.get(&way) {
            return Some(Arc::clone(node));
        }
        old.remove(&way)
            .inspect(|node| drop(young.insert(way, Arc::clone(node))))
    }

    pub(super) fn insert(&self, way: u128, node: Arc<Node>) {
        // Dropping a position may run Python code, which must not be while the lock is held.
        let _dropped = {
            let [young, old] = &mut *self.0.lock();
            let expired =
                (young.len() >= GENERATION).then(|| std::mem::replace(old, std::mem::take(young)));
            (expired, young.insert(way, node))
        };
    }
}
