//! Reads a game file's keys.

use pardal_core::{Error, Result};
use pardal_files::{GameText, Node};

use super::board::{MAX_POINTS, Plan};
use super::{FIRST, GameFile, Settings};
use crate::look::Naming;
use crate::rules::{JUMPS, MAX_PLIES};

const DEFAULT_MAX_PLIES: u32 = 200;

#[rustfmt::skip]
const KEYS: [&str; 12] = [
    "kind", "name", "about", "lines", "places", "first", "jumps", "must-capture", "captures-to-win",
    "max-plies", "few", "many",
];
const TEAM_KEYS: [&str; 6] = ["name", "letter", "start", "hand", "never", "goal"];
const WAYS: [&str; 4] = ["up", "down", "left", "right"];

/// What the table `[few]` or `[many]` says, but for the hand.
#[derive(Clone)]
pub(super) struct Team {
    pub(super) naming: Naming,
    pub(super) start: u64,
    pub(super) goal: u64,
}

impl Team {
    /// Whether `never` allows a slide or jump between these points.
    pub(super) fn may_go(&self, plan: &Plan, from: usize, to: usize) -> bool {
        let ([x, y], [to_x, to_y]) = (plan.places[from], plan.places[to]);
        match self.naming.never {
            Some("up") => to_y <= y,
            Some("down") => to_y >= y,
            Some("left") => to_x >= x,
            Some(_) => to_x <= x,
            None => true,
        }
    }
}

pub(super) fn read(text: &str, path: &str) -> Result<GameFile> {
    let source = GameText::parse(text, path)?;
    let top = &source.keys;
    source.check_placing(&KEYS, FIRST, &TEAM_KEYS, "places")?;
    top.allow(&KEYS)?;
    top.needed("kind")?.choice(&["hunt"])?;
    let plan = Plan::read(top.needed("lines")?, top.get("places"))?;
    let few = top.needed("few")?.allow(&TEAM_KEYS)?;
    let many = top.needed("many")?.allow(&TEAM_KEYS)?;
    let file = GameFile {
        source: source.clone(),
        teams: teams(&plan, few, many)?,
        settings: settings(top, [few, many])?,
        plan,
    };
    file.check_jumps(&file.settings)?;
    file.build(&file.settings).map_err(|(key, reason)| {
        let place = match key.split_once('.') {
            Some(("few", key)) => place_of(few, key),
            Some((_, key)) => place_of(many, key),
            None => place_of(top, key),
        };
        place.error(reason)
    })?;
    Ok(file)
}

/// The value of `key`, or else the table: the place to blame.
fn place_of<'a>(table: &'a Node, key: &str) -> &'a Node {
    table.get(key).unwrap_or(table)
}

fn settings(top: &Node, [few, many]: [&Node; 2]) -> Result<Settings> {
    let whole = |table: &Node, key, range| table.read(key, |value| Ok(value.whole(range)? as u32));
    // A hand beyond the board has a clearer message than a range.
    let hand = |team: &Node| whole(team, "hand", 0..=1_000_000);
    let max_plies = whole(top, "max-plies", 1..=MAX_PLIES.into())?;
    Ok(Settings {
        first: top.needed("first")?.choice(&FIRST)?,
        jumps: (top.read("jumps", |value| value.choice(&JUMPS))?).unwrap_or(JUMPS[0]),
        must_capture: top.read("must-capture", Node::flag)?.unwrap_or(false),
        captures_to_win: whole(top, "captures-to-win", 1..=MAX_POINTS as u64)?,
        hands: [hand(few)?.unwrap_or(0), hand(many)?.unwrap_or(0)],
        max_plies: max_plies.unwrap_or(DEFAULT_MAX_PLIES),
    })
}

fn teams(plan: &Plan, few: &Node, many: &Node) -> Result<[Team; 2]> {
    let one = team(plan, few, 0)?;
    let other = team(plan, many, one.start)?;
    let (role, letter) = (other.naming.role, other.naming.letter);
    if one.naming.role.to_lowercase() == role.to_lowercase() {
        return Err(place_of(many, "name").error(format!("both sides are named `{role}`")));
    }
    if one.naming.letter == letter {
        let place = many.get("letter").unwrap_or(place_of(many, "name"));
        let reason = format!("both sides have the letter {letter}; give one another `letter`");
        return Err(place.error(reason));
    }
    Ok([one, other])
}

/// `taken` is where the other side starts.
fn team(plan: &Plan, table: &Node, taken: u64) -> Result<Team> {
    let points = |key| Ok::<_, Error>(table.read(key, |it| plan.points(it))?.unwrap_or_default());
    let mut start = 0;
    for point in points("start")? {
        if (start | taken) >> point & 1 == 1 {
            let reason = format!("two pieces start on one point, `{}`", plan.names[point]);
            return Err(place_of(table, "start").error(reason));
        }
        start |= 1 << point;
    }
    Ok(Team {
        naming: naming(plan, table)?,
        start,
        goal: points("goal")?
            .iter()
            .fold(0, |goal, point| goal | 1 << point),
    })
}

fn naming(plan: &Plan, table: &Node) -> Result<Naming> {
    let role = table.needed("name")?.role()?;
    let initial = role.chars().next().unwrap_or_default();
    let letter = table.read("letter", |value| {
        match Vec::from_iter(value.one_line()?.chars())[..] {
            [letter] if letter.is_alphanumeric() => Ok(letter),
            _ => Err(value.must_be("one letter")),
        }
    })?;
    let capital = initial.to_uppercase().next().unwrap_or(initial);
    Ok(Naming {
        title: format!("{capital}{}", &role[initial.len_utf8()..]),
        piece: format!("piece of the {role}"),
        letter: letter.unwrap_or(capital),
        never: table.read("never", |value| match plan.has_directions {
            true => value.choice(&WAYS),
            false => Err(value.error("`never` needs `[places]` where points are plain numbers")),
        })?,
        role,
    })
}
