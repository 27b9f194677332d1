//! Finds the ways to renumber a board's points that leave its rules as they are.

use pardal_leopards::Rules;

use super::subsets::Mapping;

/// Any of the symmetries will do, so the search stops at this many, or after this many trials.
const MOST: usize = 64;
const TRIALS: u32 = 1_000_000;

pub(super) struct Symmetry {
    pub(super) forth: Mapping,
    pub(super) back: Mapping,
}

/// The symmetries, the identity first.
pub(super) fn find(rules: &Rules) -> Vec<Symmetry> {
    let points = rules.points.len();
    let mut search = Search {
        rules,
        links: vec![vec![0; points]; points],
        images: Vec::new(),
        found: Vec::new(),
        trials: 0,
    };
    for (kind, party) in [(1, &rules.few), (2, &rules.many)] {
        for &[from, to] in &party.slides {
            search.links[from][to] |= kind;
        }
        for point in super::subsets::members(party.goal) {
            search.links[point][point] |= kind;
        }
    }
    for &[from, _, to] in &rules.jumps {
        search.links[from][to] |= 4;
    }
    search.extend();
    let symmetry = |images: Vec<usize>| {
        let mut back = vec![0; points];
        (0..points).for_each(|point| back[images[point]] = 1 << point);
        Symmetry {
            forth: Mapping::new(&Vec::from_iter(images.iter().map(|image| 1 << image))),
            back: Mapping::new(&back),
        }
    };
    search.found.into_iter().map(symmetry).collect()
}

struct Search<'a> {
    rules: &'a Rules,
    /// For two points, the kinds of move from one to the other; for one, whose goal it is.
    links: Vec<Vec<u8>>,
    /// The images of the first points.
    images: Vec<usize>,
    found: Vec<Vec<usize>>,
    trials: u32,
}

impl Search<'_> {
    fn extend(&mut self) {
        let point = self.images.len();
        if point == self.links.len() {
            let jumps = &self.rules.jumps;
            let image = |jump: &[usize; 3]| jump.map(|point| self.images[point]);
            if jumps
                .iter()
                .all(|jump| jumps.binary_search(&image(jump)).is_ok())
            {
                self.found.push(self.images.clone());
            }
            return;
        }
        for image in 0..self.links.len() {
            self.trials += 1;
            if self.found.len() == MOST || self.trials > TRIALS {
                return;
            }
            if self.fits(point, image) {
                self.images.push(image);
                self.extend();
                self.images.pop();
            }
        }
    }

    fn fits(&self, point: usize, image: usize) -> bool {
        let links = &self.links;
        let degree = |point: usize| {
            links[point]
                .iter()
                .map(|&link| u32::from(link))
                .sum::<u32>()
        };
        let is_alike = |(other, &its): (usize, &usize)| {
            its != image
                && links[point][other] == links[image][its]
                && links[other][point] == links[its][image]
        };
        self.images.iter().enumerate().all(is_alike)
            && links[point][point] == links[image][image]
            && degree(point) == degree(image)
    }
}
