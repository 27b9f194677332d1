//! Placement games from files.

mod keys;
mod naming;

use std::sync::LazyLock;

use pardal_core::{Manual, OptionManual, Options, Result, Spec};
use pardal_files::GameText;

use crate::rules::cell_name;
use crate::{MAX_CELLS, Piece, Placing, Rules, Shape, Touch, Turning, Win};

const MAX_COLUMNS: usize = 26;
const MAX_ROWS: usize = 256;

const HANDS: [&str; 2] = ["shared", "own"];
const TURNING: [&str; 3] = ["flip", "turn", "none"];
const TOUCH: [&str; 2] = ["any", "corner"];
const WIN: [&str; 3] = ["last-move", "misere", "most-cells"];

/// The options of every file. Their defaults are the file's.
const OPTIONS: [OptionManual; 6] = [
    OptionManual::new("board", "", "columns x rows, with at most 256 cells"),
    OptionManual::new(
        "copies",
        "",
        "how often each piece may be laid, or unlimited",
    ),
    OptionManual::new("hands", "", "shared or own"),
    OptionManual::new("touch", "", "any or corner"),
    OptionManual::new("turning", "", "flip, turn or none"),
    OptionManual::new("win", "", "last-move, misere or most-cells"),
];

const SHIPPED: [&str; 5] = [
    include_str!("../games/pentomino-misere.toml"),
    include_str!("../games/cram.toml"),
    include_str!("../games/domineering.toml"),
    include_str!("../games/corners.toml"),
    include_str!("../games/corners-mini.toml"),
];

/// A board, its pieces and their rules, as read from a file.
#[derive(Clone, Debug)]
pub struct PlacementFile {
    source: GameText,
    rules: Rules,
    /// Whether a side has a list of pieces of its own.
    has_own_lists: bool,
}

/// Why rules make no game: the key that is most to blame, and the reason.
type Flaw = (&'static str, String);

impl PlacementFile {
    /// Reads the text of the file at `path`. An error names that path, the line and the cause.
    pub fn parse(text: &str, path: &str) -> Result<PlacementFile> {
        keys::read(GameText::parse(text, path)?)
    }

    /// The files that ship with Pardal, each with its name and its options' defaults.
    pub fn shipped() -> &'static [(Manual, PlacementFile)] {
        static FILES: LazyLock<[(Manual, PlacementFile); 5]> = LazyLock::new(|| {
            SHIPPED.map(|text| {
                let file = PlacementFile::parse(text, "").expect("the shipped files are valid");
                (
                    file.source.manual(&OPTIONS, file.rules.options().map(Some)),
                    file,
                )
            })
        });
        &*FILES
    }

    /// Its text, its name and the like.
    pub fn source(&self) -> &GameText {
        &self.source
    }

    /// Its rules, with the options of `spec` in place of the file's values.
    pub fn rules(&self, spec: &Spec) -> Result<Rules> {
        let (options, mut rules) = (
            Options::new(spec, Manual::new("", "", &OPTIONS))?,
            self.rules.clone(),
        );
        for (key, text) in spec.options() {
            let is_drawing = key == "board" && Shape::rectangle(text).is_none();
            let set = if is_drawing {
                Err("`board` must be columns x rows, such as 7x6".to_owned())
            } else {
                rules.set(key, text)
            };
            set.map_err(|reason| options.error(&reason))?;
        }
        self.check(&rules)
            .map_err(|(_, reason)| options.error(&reason))?;
        Ok(rules)
    }

    /// The game of those.
    pub fn game(&self, spec: &Spec) -> Result<Placing> {
        self.rules(spec).map(Placing::new)
    }

    fn check(&self, rules: &Rules) -> Result<(), Flaw> {
        if rules.is_shared && self.has_own_lists {
            return Err((
                "hands",
                "`hands` cannot be shared, since a side has `pieces` of its own".to_owned(),
            ));
        }
        for (side, key) in ["first", "second"].into_iter().enumerate() {
            // Reading has checked the hands under the file's own turning.
            if rules.turning != self.rules.turning {
                let hand = Vec::from_iter(rules.pieces_of(rules.hands[side]).cloned());
                Piece::check_distinct(&hand, rules.turning)
                    .map_err(|reason| ("turning", reason))?;
            }
            if let Some(start) =
                rules.starts[side].filter(|&start| rules.board.find(start).is_none())
            {
                return Err((
                    key,
                    format!(
                        "the start of `{key}`, {}, is not on the board",
                        cell_name(start)
                    ),
                ));
            }
        }
        let (board, start) = (
            &rules.board,
            rules.starts[0].and_then(|start| rules.board.find(start)),
        );
        let fits = |pose: Shape| {
            board
                .squares()
                .iter()
                .filter_map(|&anchor| board.under(&pose, anchor))
                .any(|places| start.is_none_or(|start| places.contains(&start)))
        };
        match rules
            .pieces_of(rules.hands[0])
            .flat_map(|piece| piece.shape.poses(rules.turning))
            .any(fits)
        {
            true => Ok(()),
            false => Err((
                "board",
                format!(
                    "the game is over at the start, since no piece of {} fits",
                    rules.roles[0]
                ),
            )),
        }
    }
}

impl Rules {
    /// Sets one of the [`OPTIONS`].
    fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        let word = text
            .trim()
            .to_lowercase()
            .replace('è', "e")
            .replace('_', "-");
        let choice = |names: &[&str]| {
            names.iter().position(|&name| name == word).ok_or_else(|| {
                pardal_core::unknown(&format!("value of `{key}`,"), text, names.iter().copied())
            })
        };
        match key {
            "board" => self.board = board(text)?,
            "copies" if word == "unlimited" => self.copies = None,
            "copies" => {
                self.copies = Some(
                    word.parse()
                        .ok()
                        .filter(|&count| count > 0)
                        .ok_or("`copies` must be a whole number from 1 to 255, or \"unlimited\"")?,
                )
            }
            "hands" => self.is_shared = choice(&HANDS)? == 0,
            "touch" => self.touch = [Touch::Any, Touch::Corner][choice(&TOUCH)?],
            "turning" => {
                self.turning = [Turning::Flip, Turning::Turn, Turning::None][choice(&TURNING)?]
            }
            _ => self.win = [Win::LastMove, Win::Misere, Win::MostCells][choice(&WIN)?],
        }
        Ok(())
    }

    /// The value of each of the [`OPTIONS`].
    fn options(&self) -> [String; 6] {
        let [columns, rows] = self.board.extent();
        [
            if columns * rows == self.board.squares().len() {
                format!("{columns}x{rows}")
            } else {
                self.board.to_string()
            },
            self.copies
                .map_or("unlimited".to_owned(), |count| count.to_string()),
            HANDS[usize::from(!self.is_shared)].to_owned(),
            TOUCH[self.touch as usize].to_owned(),
            TURNING[self.turning as usize].to_owned(),
            WIN[self.win as usize].to_owned(),
        ]
    }
}

fn board(text: &str) -> Result<Shape, String> {
    let shape = match Shape::rectangle(text) {
        Some(Ok(shape)) if !shape.squares().is_empty() => shape,
        Some(found) => {
            return Err(format!(
                "a board has from 1 to {MAX_CELLS} cells, and this one has {}",
                found.err().unwrap_or(0)
            ));
        }
        None if !text.contains('#') => return Err(
            "`board` must be columns x rows, such as \"7x6\", or a drawing with `#` for each cell"
                .to_owned(),
        ),
        None => Shape::drawn(text)?,
    };
    match shape.extent() {
        [..=MAX_COLUMNS, ..=MAX_ROWS] => Ok(shape),
        [columns, rows] => Err(format!(
            "a board has at most {MAX_COLUMNS} columns and {MAX_ROWS} rows, and this one has {columns} and {rows}"
        )),
    }
}
