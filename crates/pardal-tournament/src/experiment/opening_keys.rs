//! How an experiment asks for openings.

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use pardal_core::{has_no_moves, unknown};

use super::draft::Limit;
use super::node::Node;
use crate::error::{Error, Place, Result};
use crate::text::read_text;

pub(super) const OPENING_KEYS: [&str; 4] =
    ["opening-plies", "opening-value", "opening-file", "openings"];
pub(super) const PLIES: Limit = Limit("opening-plies", 0..=1000);
pub(super) const MAX_LISTED: usize = 100_000;
/// Each game holds its own copy of a list, so this bounds the memory of all games together.
const MAX_MEGABYTES_IN_ALL: usize = 512;

/// Where the rounds of one game start.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OpeningPlan {
    /// The length of a random opening; 0 if they are listed.
    pub plies: u32,
    /// Which solved values are wanted.
    pub value: OpeningValue,
    /// Positions to use in turn, each as its moves; empty if openings are random. They stand as
    /// typed until a tournament has read them, and in a run's folder as the game writes them.
    pub listed: Vec<String>,
    /// Where each listed position was typed.
    pub(crate) places: Arc<[Place]>,
}

impl OpeningPlan {
    /// Whether there are no openings: every game begins at the start.
    pub fn at_start(&self) -> bool {
        self.plies == 0 && self.listed.is_empty()
    }
}

/// Which solved values openings must have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OpeningValue {
    /// Any.
    #[default]
    Any,
    /// A draw.
    Drawn,
    /// Won for `first` in odd rounds, and for `second` in even ones.
    Balanced,
}

impl OpeningValue {
    const ALL: [OpeningValue; 3] = [Self::Any, Self::Drawn, Self::Balanced];

    /// Its name in experiment files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Any => "any",
            Self::Drawn => "drawn",
            Self::Balanced => "balanced",
        }
    }
}

impl fmt::Display for OpeningValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for OpeningValue {
    type Err = Error;

    fn from_str(text: &str) -> Result<OpeningValue> {
        let named = |value: &Self| value.name().eq_ignore_ascii_case(text.trim());
        let unknown = || Error::input(unknown("opening-value", text, Self::ALL.map(Self::name)));
        Self::ALL.into_iter().find(named).ok_or_else(unknown)
    }
}

/// Positions as their moves, and where each was typed.
#[derive(Clone, Debug, Default)]
pub(super) struct Listed(Arc<[String]>, Arc<[Place]>);

/// The opening keys as code gives them, unchecked.
#[derive(Clone, Debug, Default)]
pub(super) struct GivenOpenings {
    pub(super) plies: Option<u64>,
    pub(super) value: Option<OpeningValue>,
    pub(super) listed: Option<Vec<String>>,
}

impl GivenOpenings {
    pub(super) fn keys(&self) -> Result<OpeningKeys> {
        let listed = self.listed.as_ref().map(|listed| {
            let placed = |moves: &String| (moves.clone(), Place::default());
            let listed = counted(listed.iter().map(placed).collect());
            listed.map_err(|why| Error::input(format!("`openings`: {why}")))
        });
        OpeningKeys::new(PLIES.flag(self.plies)?, self.value, listed.transpose()?)
            .map_err(Error::input)
    }
}

/// The opening keys given at one level: for all games, or for one.
#[derive(Clone, Debug, Default)]
pub(super) struct OpeningKeys {
    /// A length or a list, which displace each other.
    source: Option<(u32, Listed)>,
    value: Option<OpeningValue>,
}

impl OpeningKeys {
    pub(super) fn new(
        plies: Option<u64>,
        value: Option<OpeningValue>,
        listed: Option<Listed>,
    ) -> Result<OpeningKeys, &'static str> {
        let source = match (plies, listed) {
            (None, None) => None,
            (Some(1..), Some(_)) => return Err("give `opening-plies` or `opening-file`, not both"),
            (plies, listed) => Some((plies.unwrap_or(0) as u32, listed.unwrap_or_default())),
        };
        Ok(OpeningKeys { source, value })
    }

    pub(super) fn read(table: Node<'_>) -> Result<OpeningKeys> {
        let value = table.read("opening-value", |node| {
            node.text()?.parse().map_err(|error| node.error(error))
        })?;
        let (list_node, listed) = match (table.get("opening-file"), table.get("openings")) {
            (Some(node), Some(_)) => {
                return Err(node.error("give `opening-file` or `openings`, not both"));
            }
            (Some(node), None) => (node, Some(read_opening_file(&node.path()?)?)),
            (None, Some(node)) => {
                let read = |item: Node<'_>| Ok((item.text()?.to_owned(), item.place()));
                let listed = node.items().into_iter().map(read).collect::<Result<_>>()?;
                (node, Some(counted(listed).map_err(|why| node.error(why))?))
            }
            (None, None) => (table, None),
        };
        OpeningKeys::new(PLIES.read(table)?, value, listed).map_err(|why| list_node.error(why))
    }

    /// These keys, with those that they leave open taken from `general`.
    pub(super) fn or(self, general: &OpeningKeys) -> OpeningKeys {
        OpeningKeys {
            source: self.source.or_else(|| general.source.clone()),
            value: self.value.or(general.value),
        }
    }

    /// Refuses lists that the games could not all hold.
    pub(super) fn check_total<'a>(games: impl Iterator<Item = &'a OpeningKeys>) -> Result<()> {
        let lists = games.filter_map(|keys| keys.source.as_ref());
        let all = lists.flat_map(|(_, listed)| listed.0.iter());
        let megabytes = all.map(String::len).sum::<usize>() >> 20;
        if megabytes >= MAX_MEGABYTES_IN_ALL {
            return Err(Error::input(format!(
                "the games' listed openings take {megabytes} MB in all, and the limit is \
                 {MAX_MEGABYTES_IN_ALL} MB"
            )));
        }
        Ok(())
    }

    pub(super) fn finish(self) -> OpeningPlan {
        let (plies, Listed(listed, places)) = self.source.unwrap_or_default();
        OpeningPlan {
            plies,
            value: self.value.unwrap_or_default(),
            listed: listed.to_vec(),
            places,
        }
    }
}

/// Reads a position a line, and passes over lines with no move.
pub(super) fn read_opening_file(path: &Path) -> Result<Listed> {
    let name: Arc<str> = path.display().to_string().into();
    let read_line = |(index, line): (usize, &str)| {
        (!has_no_moves(line)).then(|| (line.to_owned(), Place::new(&name, index + 1, line)))
    };
    let text = read_text(path)?;
    let listed = text.lines().enumerate().filter_map(read_line);
    counted(listed.take(MAX_LISTED + 1).collect()).map_err(|why| Error::reading(path, why))
}

fn counted(listed: Vec<(String, Place)>) -> Result<Listed, String> {
    match listed.len() {
        1..=MAX_LISTED => {
            let (moves, places): (Vec<_>, Vec<_>) = listed.into_iter().unzip();
            Ok(Listed(moves.into(), places.into()))
        }
        0 => Err("it holds no opening".to_owned()),
        _ => Err(format!(
            "it holds more than the limit of {MAX_LISTED} openings"
        )),
    }
}
