//! Finds the ways to renumber a board's points that leave its rules as they are.

use crate::Rules;

/// Any of the symmetries will do, so the search stops at this many, or after this many trials.
/// Stored tables are read through them, so their order is fixed.
const MOST: usize = 64;
const TRIALS: u32 = 1_000_000;

impl Rules {
    /// Up to 64 ways to renumber the points that keep the moves and the goals, and if `keeps_start`
    /// the start too. Each gives the image of every point, and the identity is first.
    pub fn symmetries(&self, keeps_start: bool) -> Vec<Vec<usize>> {
        let points = self.points.len();
        let mut search = Search {
            rules: self,
            links: vec![vec![0; points]; points],
            images: Vec::new(),
            found: Vec::new(),
            trials: 0,
        };
        for (kind, party) in [(1, &self.few), (2, &self.many)] {
            for &[from, to] in &party.slides {
                search.links[from][to] |= kind;
            }
            for point in 0..points {
                let has = |set: u64| u8::from(set >> point & 1 == 1);
                let starts = has(party.start) * u8::from(keeps_start);
                search.links[point][point] |= kind * (has(party.goal) + 8 * starts);
            }
        }
        for &[from, _, to] in &self.jumps {
            search.links[from][to] |= 4;
        }
        search.extend();
        search.found
    }
}

struct Search<'a> {
    rules: &'a Rules,
    /// For two points, the kinds of move from one to the other; for one, whose goal or start it is.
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
