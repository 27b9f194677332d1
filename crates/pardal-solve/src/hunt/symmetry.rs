//! A board's symmetries, acting on sets of points.

use pardal_leopards::Rules;

use super::subsets::Mapping;

pub(super) struct Symmetry {
    pub(super) forth: Mapping,
    pub(super) back: Mapping,
}

/// The symmetries, the identity first.
pub(super) fn find(rules: &Rules) -> Vec<Symmetry> {
    let points = rules.points.len();
    let symmetry = |images: Vec<usize>| {
        let mut back = vec![0; points];
        (0..points).for_each(|point| back[images[point]] = 1 << point);
        Symmetry {
            forth: Mapping::new(&Vec::from_iter(images.iter().map(|image| 1 << image))),
            back: Mapping::new(&back),
        }
    };
    rules.symmetries(false).into_iter().map(symmetry).collect()
}
