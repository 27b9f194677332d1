//! Covers a shape with the twelve pentominoes.

use std::fs;
use std::path::{Path, PathBuf};

use pardal_core::{Control, Error, Result, Seed, unknown};
use pardal_draw::{Chart, Figure, Panel, Panels};
use pardal_files::read_text;
use pardal_tiling::{Hint, Puzzle, Solutions};
use serde_json::{Value, json};

use crate::threads::in_pool;
use crate::within;

/// The most squares, gaps included, in the boards of one sheet: 2,500 boards of 8 by 8.
const MAX_SHEET_SQUARES: usize = 160_000;

/// A shape, and what is wanted of it. By default that is its first solution.
#[derive(Clone, Debug, Default)]
pub struct Tiling {
    /// Its name, or its file.
    pub shape: PathBuf,
    /// Only the numbers of solutions.
    pub count: bool,
    /// One more piece, where the most solutions have it.
    pub hint: bool,
    /// Every solution.
    pub all: bool,
    /// So many solutions.
    pub limit: Option<u64>,
    /// A random choice of them, by this seed.
    pub seed: Option<u64>,
    /// Whether to tell apart solutions that a turn or flip maps onto each other.
    pub total: bool,
    /// The `.svg` and `.png` files to draw the result in.
    pub draw: Vec<PathBuf>,
}

impl Tiling {
    fn check_conflicts(&self) -> Result<()> {
        let given = [
            ("count", self.count),
            ("hint", self.hint),
            ("all", self.all),
            ("limit", self.limit.is_some()),
            ("seed", self.seed.is_some()),
            ("total", self.total),
            ("draw", self.count && !self.draw.is_empty()),
        ];
        let mut given = given
            .into_iter()
            .filter_map(|(field, is_given)| is_given.then_some(field));
        match [given.next(), given.next()] {
            [Some(one @ ("count" | "hint")), Some(other)] => Err(Error::input(format!(
                "`{one}` cannot be used with `{other}`"
            ))
            .field(one)
            .field(other)),
            _ => Ok(()),
        }
    }
}

/// What was found.
pub struct Tiled {
    /// The shape.
    pub puzzle: Puzzle,
    /// All its solutions.
    pub solutions: Solutions,
    /// Those that were asked for, each with its place, from 1, in the fixed order of all.
    pub chosen: Option<Vec<(usize, Puzzle)>>,
    /// The hint if one was asked for, unless there is none.
    pub hint: Option<Option<Hint>>,
}

impl Tiled {
    /// The same, under the names that the manual gives them.
    pub fn to_json(&self) -> Value {
        let (all, rows) = (&self.solutions, |puzzle: &Puzzle| {
            Value::from_iter(puzzle.to_string().lines())
        });
        let mut json = json!({ "distinct": all.distinct(), "total": all.total(), "symmetries": all.symmetries() });
        if let Some(chosen) = &self.chosen {
            json["solutions"] = chosen.iter().map(|(_, solution)| rows(solution)).collect();
        }
        if let Some(hint) = &self.hint {
            let facts = |hint: &Hint| json!({ "piece": hint.piece.letter(), "total": hint.solutions, "rows": rows(&hint.puzzle) });
            json["hint"] = hint.as_ref().map(facts).into();
        }
        json
    }
}

/// Solves the shape.
pub fn tile(request: &Tiling, control: &Control) -> Result<Tiled> {
    request.check_conflicts()?;
    let is_picture = |path: &PathBuf| {
        path.extension()
            .is_some_and(|own| own.eq_ignore_ascii_case("svg") || own.eq_ignore_ascii_case("png"))
    };
    if !request.draw.iter().all(is_picture) {
        return Err(Error::input("the name in `draw` must end in .svg or .png").field("draw"));
    }
    let limit = request
        .limit
        .map(|limit| within("limit", limit, 1..=u32::MAX.into()))
        .transpose()?;
    let puzzle = open(&request.shape, control)?;
    let solutions = in_pool(control, || Ok(puzzle.solve()))?;
    let mut tiled = Tiled {
        puzzle,
        chosen: None,
        hint: request.hint.then(|| solutions.hint()),
        solutions,
    };
    if let Some(Some(hint)) = &tiled.hint {
        draw(&[(1, hint.puzzle.clone())], "", &request.draw, control)?;
    }
    if request.hint || request.count {
        return Ok(tiled);
    }
    let list = if request.total {
        tiled.solutions.list_total()
    } else {
        tiled.solutions.list_distinct()
    };
    let (among, mut chosen) = (list.len(), Vec::from_iter((1..).zip(list)));
    if let Some(seed) = request.seed {
        Seed::new(seed, &["tile"]).rng(0).shuffle(&mut chosen);
    }
    chosen.truncate(limit.map_or(if request.all { among } else { 1 }, |limit| limit as usize));
    let kind = if request.total { "" } else { "distinct " };
    let share = if chosen.len() == among {
        String::new()
    } else {
        format!("{} of ", chosen.len())
    };
    let name = request.shape.file_name().unwrap_or_default().display();
    draw(
        &chosen,
        &format!("{name}: {share}the {among} {kind}solutions"),
        &request.draw,
        control,
    )?;
    tiled.chosen = Some(chosen);
    Ok(tiled)
}

fn open(shape: &Path, control: &Control) -> Result<Puzzle> {
    let name = shape.to_string_lossy();
    let puzzle = match Puzzle::named(&name) {
        Some(named) => named,
        None if shape.exists() => {
            Puzzle::read_loosely(&read_text(shape)?).map(|(puzzle, notes)| {
                notes
                    .iter()
                    .for_each(|note| control.say(format!("note: {name}: {note}")));
                puzzle
            })
        }
        None if shape.extension().is_some() || shape.components().count() > 1 => {
            return Err(Error::input(format!("there is no file {name}")));
        }
        None => {
            return Err(Error::input(unknown(
                "shape or file",
                &name,
                Puzzle::NAMES.iter().copied(),
            )));
        }
    };
    puzzle.map_err(|error| Error::input(format!("{name}: {error}")))
}

/// Draws one solution bare, and several as a sheet with `title` and their numbers.
fn draw(
    solutions: &[(usize, Puzzle)],
    title: &str,
    paths: &[PathBuf],
    control: &Control,
) -> Result<()> {
    let chart = match solutions {
        _ if paths.is_empty() => return Ok(()),
        [] => {
            control.warn("there is nothing to draw");
            return Ok(());
        }
        [(_, only)] => Chart::new("", Panels::new([Panel::new(only.picture())])),
        [(_, first), ..] => {
            let (most, count) = (
                MAX_SHEET_SQUARES / (first.columns() * first.rows()),
                solutions.len(),
            );
            if count > most {
                let reason = format!(
                    "a sheet holds at most {most} solutions of this shape, not {count}; choose some with `limit`"
                );
                return Err(Error::input(reason).field("limit"));
            }
            let panel = |(number, solution): &(usize, Puzzle)| {
                Panel::new(solution.picture()).caption(number.to_string())
            };
            Chart::new(title, Panels::new(solutions.iter().map(panel)))
        }
    };
    if let Some(path) = paths.iter().find(|path| is_foreign(path)) {
        return Err(Error::input(format!(
            "{} is not a picture that Pardal drew. Nothing was replaced; choose another name, or move it away",
            path.display()
        )));
    }
    let figure = chart.figure();
    for path in paths {
        figure
            .save(path)
            .map_err(|error| Error::writing(path, error))?;
        control.say(format!("Drew {}", path.display()));
    }
    Ok(())
}

/// An empty file, as `mktemp` makes, has nothing to lose.
fn is_foreign(path: &Path) -> bool {
    let is_work = |content: Vec<u8>| !content.is_empty() && !Figure::could_have_drawn(&content);
    path.is_file() && fs::read(path).is_ok_and(is_work)
}
