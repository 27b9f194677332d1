//! How an experiment asks for openings.

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use pardal_core::{Error, Result, has_no_moves, unknown};
use pardal_files::{Node, Place, read_text};

pub(super) const OPENING_KEYS: [&str; 4] =
    ["opening-plies", "opening-value", "opening-file", "openings"];
const MAX_PLIES: u64 = 1000;
const MAX_LISTED: usize = 100_000;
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
struct Listed(Arc<[String]>, Arc<[Place]>);

/// The opening keys given at one level: for all games, or for one.
#[derive(Clone, Debug, Default)]
pub(super) struct OpeningKeys {
    /// A length or a list, which displace each other.
    source: Option<(u32, Listed)>,
    value: Option<OpeningValue>,
}

impl OpeningKeys {
    pub(super) fn read(table: &Node, base: &Path) -> Result<OpeningKeys> {
        let value = table.read("opening-value", |node| {
            node.text()?.parse().map_err(|error| node.error(error))
        })?;
        let plies = table.read("opening-plies", |node| node.whole(0..=MAX_PLIES))?;
        let listed = match (table.get("opening-file"), table.get("openings"), plies) {
            (Some(node), Some(_), _) => {
                return Err(node.error("give `opening-file` or `openings`, not both"));
            }
            (Some(node), _, Some(1..)) | (_, Some(node), Some(1..)) => {
                return Err(node.error("give `opening-plies` or `opening-file`, not both"));
            }
            (Some(node), ..) => Some(read_opening_file(&base.join(node.text()?))?),
            (_, Some(node), _) => {
                let read = |item: &Node| Ok((item.text()?.to_owned(), item.place.clone()));
                let listed = node.items().iter().map(read).collect::<Result<_>>()?;
                Some(counted(listed).map_err(|why| node.error(format!("`openings`: {why}")))?)
            }
            (None, None, _) => plies.map(|_| Listed::default()),
        };
        Ok(OpeningKeys {
            source: listed.map(|listed| (plies.unwrap_or(0) as u32, listed)),
            value,
        })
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
fn read_opening_file(path: &Path) -> Result<Listed> {
    let text = read_text(path)?;
    let lines = Place::lines(path.display(), &text).filter(|(line, _)| !has_no_moves(line));
    let listed = lines.map(|(line, place)| (line.trim_end().to_owned(), place));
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
