//! Reads a game file's board: its points, lines and places.

use std::collections::{BTreeSet, HashMap};
use std::f64::consts::TAU;

use pardal_core::{Error, Result, nearest};
use pardal_files::Node;

use crate::rules::runs;

pub(super) const MAX_POINTS: usize = 49;

/// Each makes two steps, and all must fit into the engine's widest set.
const MAX_NEIGHBOURS: usize = 255;

const MAX_COORDINATE: f64 = 1e9;

/// A board. Its points are numbered by their sorted names.
#[derive(Clone)]
pub(super) struct Plan {
    pub(super) names: Vec<String>,
    pub(super) lines: Vec<Vec<usize>>,
    /// Each point's x and y, with y upwards.
    pub(super) places: Vec<[f64; 2]>,
    /// Whether the places come from the file, so that up and down mean something.
    pub(super) has_directions: bool,
    /// Why no game with jumps can be played on it.
    pub(super) disputed_jump: Option<Error>,
}

/// A point's letter, if it has one, and its number. They sort so that `a2` comes before `a10`.
type Name = (Option<char>, u32);

pub(super) fn parts(name: &str) -> Option<Name> {
    let digits = name.strip_prefix(|it| matches!(it, 'a'..='w' | 'y' | 'z'));
    let (letter, digits) = digits.map_or((None, name), |digits| (name.chars().next(), digits));
    let number: u32 = digits.parse().ok()?;
    (number < 1000 && number.to_string() == digits).then_some((letter, number))
}

fn shown(name: &str) -> String {
    name.escape_debug().take(20).collect()
}

impl Plan {
    pub(super) fn read(lines: &Node, places: Option<&Node>) -> Result<Plan> {
        let items = lines.list().filter(|items| !items.is_empty());
        let items =
            items.ok_or_else(|| lines.must_be("a list such as [\"a1 b1 c1\", \"a1 a2\"]"))?;
        let points = points(items)?;
        let name = |&(letter, number): &Name| format!("{}{number}", String::from_iter(letter));
        let named_place =
            |&(letter, row): &Name| Some([u32::from(letter?) - u32::from('a'), row].map(f64::from));
        let named_places: Option<Vec<_>> = points.iter().map(named_place).collect();
        let mut plan = Plan {
            names: points.iter().map(name).collect(),
            lines: Vec::new(),
            has_directions: places.is_some() || named_places.is_some(),
            places: named_places.unwrap_or_else(|| circle(points.len())),
            disputed_jump: None,
        };
        plan.read_lines(items)?;
        let neighbours = runs::<2>(&plan.lines).len() / 2;
        if neighbours > MAX_NEIGHBOURS {
            return Err(lines.error(format!(
                "the lines join {neighbours} pairs of points, and a board has at most {MAX_NEIGHBOURS}"
            )));
        }
        if let Some(places) = places {
            plan.places = plan.read_places(places)?;
        }
        Ok(plan)
    }

    /// The points that `value` names, in its order.
    pub(super) fn points(&self, value: &Node) -> Result<Vec<usize>> {
        let words = value.words()?.into_iter();
        words.map(|name| self.point(&name, value)).collect()
    }

    fn point(&self, name: &str, value: &Node) -> Result<usize> {
        let found = self
            .names
            .iter()
            .position(|it| it.eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            let near = nearest(name, self.names.iter().map(String::as_str)).unwrap_or_default();
            let name = shown(name);
            value.error(format!(
                "unknown point `{name}`: no line has it; the nearest is `{near}`"
            ))
        })
    }

    /// A jump is known by its first two points in play, and by its ends in notation. So neither
    /// pair may belong to two jumps.
    fn read_lines(&mut self, items: &[Node]) -> Result<()> {
        let mut known: HashMap<(usize, usize, usize), ([usize; 3], &Node)> = HashMap::new();
        for item in items {
            let line = self.points(item)?;
            if line.len() < 2 {
                return Err(item.error("a line has two points or more"));
            }
            // A ring may come back to its first points, but not at once.
            let mut neighbours = line
                .iter()
                .zip(&line[1..])
                .chain(line.iter().zip(&line[2..]));
            if let Some((&point, _)) = neighbours.find(|(one, other)| one == other) {
                return Err(item.error(format!("this line has `{}` twice", self.names[point])));
            }
            for jump in runs::<3>(std::slice::from_ref(&line)) {
                for second in [1, 2] {
                    let pair = (second, jump[0], jump[second]);
                    let &mut (other, place) = known.entry(pair).or_insert((jump, item));
                    if other != jump && self.disputed_jump.is_none() {
                        self.disputed_jump = Some(item.error(format!(
                            "two lines disagree about a jump: this one has {}, and the one on line {} has {}; \
                             such a board needs `jumps` to be `none`",
                            self.jump_words(jump),
                            place.place.line().0,
                            self.jump_words(other)
                        )));
                    }
                }
            }
            self.lines.push(line);
        }
        Ok(())
    }

    fn jump_words(&self, jump: [usize; 3]) -> String {
        let [from, over, to] = jump.map(|point| &self.names[point]);
        format!("{from} over {over} to {to}")
    }

    fn read_places(&self, table: &Node) -> Result<Vec<[f64; 2]>> {
        let mut places = vec![None; self.names.len()];
        for entry in table.entries()? {
            let point = self.point(&entry.key, entry)?;
            let numbers = entry.items().iter();
            let numbers = numbers.map(|item| item.real().filter(|it| it.abs() <= MAX_COORDINATE));
            let [Some(x), Some(y)] = Vec::from_iter(numbers)[..] else {
                return Err(entry.must_be("two numbers, as [x, y]"));
            };
            let name = &self.names[point];
            if let Some(other) = places.iter().position(|&place| place == Some([x, y])) {
                let other = &self.names[other];
                return Err(entry.error(format!("`{name}` and `{other}` have the same place")));
            }
            // Adding zero turns -0 into 0, which sorts as it compares.
            if places[point].replace([x + 0.0, y + 0.0]).is_some() {
                return Err(entry.error(format!("`{name}` is given twice")));
            }
        }
        let missing = |name| table.error(format!("`[places]` has no place for `{name}`"));
        let places = places.into_iter().zip(&self.names);
        places
            .map(|(place, name)| place.ok_or_else(|| missing(name)))
            .collect()
    }
}

/// So many places, clockwise from the top. Whole numbers are the same on every platform.
fn circle(count: usize) -> Vec<[f64; 2]> {
    let place = |index: usize| {
        let (x, y) = (TAU * index as f64 / count as f64).sin_cos();
        [x, y].map(|length| (1000.0 * (1.0 + length)).round())
    };
    (0..count).map(place).collect()
}

/// The points of all lines, sorted.
fn points(lines: &[Node]) -> Result<BTreeSet<Name>> {
    let mut points = BTreeSet::new();
    for line in lines {
        for name in line.words()? {
            points.insert(parts(&name).ok_or_else(|| {
                line.error(format!(
                    "`{}` cannot name a point: a name is a number from 0 to 999, alone or after one letter other than x",
                    shown(&name)
                ))
            })?);
            if points.len() > MAX_POINTS {
                let reason =
                    format!("a board has at most {MAX_POINTS} points, and `{name}` is one more");
                return Err(line.error(reason));
            }
        }
    }
    Ok(points)
}
