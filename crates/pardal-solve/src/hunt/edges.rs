//! The many's slides, forwards and backwards, as sets of the edges between neighbours.

use pardal_core::cpu::Cpu;
use pardal_leopards::Rules;

use super::space::Class;
use super::subsets::Mapping;

/// Up to 64 edges. Each array has an entry for their lower ends and one for their upper ends.
struct Word {
    ends: Vec<[usize; 2]>,
    /// The edges that have that end among some points.
    touched: [Mapping; 2],
    /// The edges along which a piece may leave that end.
    allowed: [u64; 2],
    /// Those of them on which it so wins.
    winning: [u64; 2],
}

pub(super) struct Edges(Vec<Word>);

/// The edges that the few of one class leave open, each with its two axes.
pub(super) struct OpenEdges<'a>(Vec<(&'a Word, u64, [u64; 64])>);

impl Edges {
    pub(super) fn new(rules: &Rules) -> Edges {
        let (slides, goal) = (&rules.many.slides, rules.many.goal);
        let mut edges = Vec::from_iter(slides.iter().map(|&[a, b]| [a.min(b), a.max(b)]));
        edges.sort_unstable();
        edges.dedup();
        let word = |ends: &[[usize; 2]]| {
            let those = |end: usize, wanted: &dyn Fn([usize; 2]) -> bool| {
                let ways = ends.iter().map(|ends| [ends[end], ends[1 - end]]);
                ways.zip(0..)
                    .fold(0, |set, (way, edge)| set | u64::from(wanted(way)) << edge)
            };
            let touched = |end| {
                let points = 0..rules.points.len();
                Mapping::new(&Vec::from_iter(
                    points.map(|point| those(end, &|way| way[0] == point)),
                ))
            };
            let is_allowed = |way| slides.contains(&way);
            Word {
                ends: ends.to_vec(),
                touched: [0, 1].map(touched),
                allowed: [0, 1].map(|end| those(end, &is_allowed)),
                winning: [0, 1]
                    .map(|end| those(end, &|way| is_allowed(way) && goal >> way[1] & 1 == 1)),
            }
        };
        Edges(edges.chunks(64).map(word).collect())
    }

    #[inline(always)]
    pub(super) fn open(&self, cpu: Cpu, class: Class) -> OpenEdges<'_> {
        let mut words = Vec::new();
        for word in &self.0 {
            let open = !(word.touched[0].of(class.few) | word.touched[1].of(class.few));
            let mut paths = [0; 64];
            for (path, [low, high]) in paths.iter_mut().zip(&word.ends) {
                *path = class.axes(cpu, 1 << low | 1 << high);
            }
            words.push((word, open, paths));
        }
        OpenEdges(words)
    }
}

/// The open edges with one of the many on their lower end alone, and on their upper end alone.
#[inline(always)]
fn half_held(word: &Word, open: u64, many: u64) -> [u64; 2] {
    let (low, high) = (word.touched[0].of(many), word.touched[1].of(many));
    [low & !high & open, high & !low & open]
}

impl OpenEdges<'_> {
    /// How many slides the many have from these points, and whether one of them wins.
    #[inline(always)]
    pub(super) fn count(&self, many: u64) -> (u32, bool) {
        let (mut count, mut winning) = (0, 0);
        for &(word, open, _) in &self.0 {
            let [low, high] = half_held(word, open, many);
            count += (low & word.allowed[0] | high & word.allowed[1]).count_ones();
            winning |= low & word.winning[0] | high & word.winning[1];
        }
        (count, winning != 0)
    }

    /// The edges of the slides from these points, or with `BACK` of the slides to them: up to 64 at
    /// a time, with each edge's two axes.
    #[inline(always)]
    pub(super) fn words<const BACK: bool>(
        &self,
        many: u64,
    ) -> impl Iterator<Item = (u64, &[u64; 64])> {
        self.0.iter().map(
            #[inline(always)]
            move |(word, open, paths)| {
                let held = half_held(word, *open, many);
                let (up, down) = (held[usize::from(BACK)], held[usize::from(!BACK)]);
                (up & word.allowed[0] | down & word.allowed[1], paths)
            },
        )
    }
}
