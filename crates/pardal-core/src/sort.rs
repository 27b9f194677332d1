//! A stable sort for code that is compiled once for each type of game. `slice::sort_by` would be
//! compiled anew each time, and its copies would be a fifth of the searches' code.

use std::cmp::Ordering;

/// Sorts as [`slice::sort_by`] does.
pub fn by<T: Copy>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let unsorted = items.to_vec();
    let order = order(items.len(), &|one, other| {
        compare(&unsorted[one], &unsorted[other])
    });
    for (item, index) in items.iter_mut().zip(order) {
        *item = unsorted[index];
    }
}

/// Sorts as [`slice::sort_by_key`] does.
pub fn by_key<T: Copy, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |one, other| key(one).cmp(&key(other)));
}

fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order = Vec::from_iter(0..count);
    order.sort_by(|&one, &other| compare(one, other));
    order
}

#[cfg(test)]
mod tests {
    #[test]
    fn equals_keep_their_order() {
        let mut rng = crate::Rng::new(1);
        let mut ours = Vec::from_iter((0..200).map(|_| rng.word()));
        let mut plain = ours.clone();
        super::by_key(&mut ours, |word| word % 7);
        plain.sort_by_key(|word| word % 7);
        assert_eq!(ours, plain);
    }
}
