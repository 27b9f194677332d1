//! All that the few of one class can do in a turn, wherever the many stand.

use pardal_core::Rng;
use pardal_core::cpu::{Cpu, members, tuned};

use super::space::{Class, Frame, Layer, Space};
use super::subsets::Pattern;

/// The random chains from which the number of all is estimated.
const PROBES: u32 = 200;

/// A drop, a slide, or a whole chain of jumps. Its patterns are of the class's axes.
pub(super) struct Turn {
    /// Where the many must stand, and must not. Those that are wanted are captured.
    pub(super) needs: Pattern,
    /// Where the few stand afterwards, or `None` if they have won.
    pub(super) leads_to: Option<Frame>,
    /// The few's points that it frees or fills.
    pub(super) path: u64,
    /// The jumps that it leaves unmade. If one is open, the turn is forbidden under `must-capture`,
    /// and otherwise takes a `stop` more.
    pub(super) declines: Vec<Pattern>,
}

impl Turn {
    pub(super) fn captures(&self) -> u32 {
        self.needs.wanted.count_ones()
    }
}

/// A turn so far, in points.
#[derive(Clone, Copy)]
struct Path {
    few: u64,
    /// The point of the piece that moved.
    at: usize,
    needs: Pattern,
}

struct Lister<'a> {
    cpu: Cpu,
    space: &'a Space,
    class: Class,
    layer: Layer,
    turns: Vec<Turn>,
}

pub(super) fn list(cpu: Cpu, space: &Space, layer: Layer, class: Class) -> Vec<Turn> {
    let mut lister = Lister::new(cpu, space, layer, class);
    match layer.few < space.rules.few.pieces() {
        true => lister.drops(),
        false => lister.slides_and_jumps(),
    }
    lister.turns
}

/// About how many chains of 1, 2, 3… jumps a class has; none in a game without chains. They can be
/// too many to list, so each random one stands for the product of its choices (Knuth's estimate).
pub(super) fn estimate_chains(space: &Space) -> Vec<f64> {
    let layer = Layer {
        few: space.rules.few.pieces(),
        in_hand: 0,
        captured: 0,
    };
    let (classes, mut rng, mut counts) = (space.classes(layer), Rng::new(0), Vec::new());
    for _ in (0..PROBES).filter(|_| space.rules.chains) {
        let class = classes[rng.below(classes.len())];
        let lister = Lister::new(tuned(|cpu| cpu), space, layer, class);
        let (mut choices, mut weight) = (lister.first_jumps(), 1.0 / f64::from(PROBES));
        let mut depth = 0;
        while !choices.is_empty() {
            weight *= choices.len() as f64;
            counts.resize(counts.len().max(depth + 1), 0.0);
            counts[depth] += weight;
            choices = lister.jumps(choices[rng.below(choices.len())]);
            depth += 1;
        }
    }
    counts
}

impl<'a> Lister<'a> {
    fn new(cpu: Cpu, space: &'a Space, layer: Layer, class: Class) -> Self {
        Lister {
            cpu,
            space,
            class,
            layer,
            turns: Vec::new(),
        }
    }

    fn drops(&mut self) {
        let points = (1 << self.space.rules.points.len()) - 1;
        for at in members(points & !self.class.few) {
            let path = Path {
                few: self.class.few | 1 << at,
                at,
                needs: Pattern {
                    mask: 1 << at,
                    wanted: 0,
                },
            };
            self.add(path, false, &[]);
        }
    }

    fn slides_and_jumps(&mut self) {
        let (rules, few) = (&self.space.rules, self.class.few);
        let jumps = self.first_jumps();
        for &[from, at] in &rules.few.slides {
            if few >> from & 1 == 1 && few >> at & 1 == 0 {
                let path = Path {
                    few: few ^ 1 << from ^ 1 << at,
                    at,
                    needs: Pattern {
                        mask: 1 << at,
                        wanted: 0,
                    },
                };
                let declined = if rules.must_capture { &jumps[..] } else { &[] };
                self.add(path, rules.few.goal >> at & 1 == 1, declined);
            }
        }
        jumps.into_iter().for_each(|jump| self.add_chains(jump));
    }

    fn first_jumps(&self) -> Vec<Path> {
        let few = self.class.few;
        let standing = members(few).map(|at| Path {
            few,
            at,
            needs: Pattern::default(),
        });
        standing.flat_map(|path| self.jumps(path)).collect()
    }

    /// The ways in which a path can gain a jump.
    fn jumps(&self, path: Path) -> Vec<Path> {
        let Pattern { mask, wanted } = path.needs;
        // No piece of the many is on these, whatever they started from.
        let known = mask | self.class.few;
        let has_victims = wanted.count_ones() < self.space.size(self.layer);
        let jumps = self.space.rules.jumps.iter().filter(|&&[from, over, to]| {
            has_victims && from == path.at && known >> over & 1 == 0 && path.few >> to & 1 == 0
        });
        let extend = |&[from, over, at]: &[usize; 3]| Path {
            few: path.few ^ 1 << from ^ 1 << at,
            at,
            needs: Pattern {
                mask: mask | 1 << over | 1 << at & !known,
                wanted: wanted | 1 << over,
            },
        };
        jumps.map(extend).collect()
    }

    /// Adds a path that ends with a jump, and all that go on from it.
    fn add_chains(&mut self, path: Path) {
        let rules = &self.space.rules;
        let captured = self.layer.captured + path.needs.wanted.count_ones();
        let wins = Some(captured) == rules.captures_to_win || rules.few.goal >> path.at & 1 == 1;
        let longer = match rules.chains && !wins {
            true => self.jumps(path),
            false => Vec::new(),
        };
        self.add(path, wins, &longer);
        longer.into_iter().for_each(|path| self.add_chains(path));
    }

    fn add(&mut self, path: Path, wins: bool, declined: &[Path]) {
        let in_axes = |path: &Path| Pattern {
            mask: self.class.axes(self.cpu, path.needs.mask),
            wanted: self.class.axes(self.cpu, path.needs.wanted),
        };
        self.turns.push(Turn {
            needs: in_axes(&path),
            leads_to: (!wins).then(|| self.space.frame(path.few)),
            path: path.few ^ self.class.few,
            declines: declined.iter().map(in_axes).collect(),
        });
    }
}
