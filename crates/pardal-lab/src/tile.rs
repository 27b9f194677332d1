//! Covers a shape with polyominoes.

use std::path::{Path, PathBuf};

use pardal_core::{Control, Error, Result, Seed, unknown};
use pardal_draw::{Chart, Panel, Panels};
use pardal_files::read_text;
use pardal_tiling::{Counts, Hint, Kit, Puzzle};
use serde_json::{Value, json};

use crate::threads::in_pool;
use crate::{drawing, within};

/// The most squares, gaps included, in the boards of one sheet: 2,500 boards of 8 by 8.
const MAX_SHEET_SQUARES: usize = 160_000;

/// The most solutions to show of a puzzle that has too many to list.
const MAX_UNCOUNTED: u64 = 100_000;

/// A shape, and what is wanted of it. By default that is its first solution.
#[derive(Clone, Debug, Default)]
pub struct Tiling {
    /// Its name, its file, or a game file.
    pub shape: PathBuf,
    /// The names of the pieces, or a game file that has them. By default those of the shape's, or the pentominoes.
    pub pieces: Option<String>,
    /// Whether all pieces are laid, and cells may stay empty.
    pub spare: bool,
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
    /// The `.svg`, `.png` and `.pdf` files to draw the result in.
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
    /// The numbers of its solutions, unless they were too many to list and no count was asked for.
    pub counts: Option<Counts>,
    /// Those that were asked for, each with its place, from 1, in the fixed order of all.
    pub chosen: Option<Vec<(usize, Puzzle)>>,
    /// The hint if one was asked for, unless there is none.
    pub hint: Option<Option<Hint>>,
}

impl Tiled {
    /// The same, under the names that the manual gives them.
    pub fn to_json(&self) -> Value {
        let (all, rows) = (self.counts, |puzzle: &Puzzle| {
            Value::from_iter(puzzle.to_string().lines())
        });
        let mut json = json!({ "distinct": all.map(|all| all.distinct), "total": all.map(|all| all.total), "symmetries": all.map(|all| all.symmetries) });
        if let Some(chosen) = &self.chosen {
            json["solutions"] = chosen.iter().map(|(_, solution)| rows(solution)).collect();
        }
        if let Some(hint) = &self.hint {
            let facts = |hint: &Hint| json!({ "piece": self.puzzle.kit().pieces()[hint.placed.0].name, "total": hint.solutions, "rows": rows(&hint.puzzle) });
            json["hint"] = hint.as_ref().map(facts).into();
        }
        json
    }
}

/// Solves the shape.
pub fn tile(request: &Tiling, control: &Control) -> Result<Tiled> {
    request.check_conflicts()?;
    drawing::check(&request.draw)?;
    let limit = request
        .limit
        .map(|limit| within("limit", limit, 1..=u32::MAX.into()))
        .transpose()?;
    let mut tiled = Tiled {
        puzzle: open(request, control)?,
        counts: None,
        chosen: None,
        hint: None,
    };
    if request.count {
        tiled.counts = Some(in_pool(control, || tiled.puzzle.count(control))?);
        return Ok(tiled);
    }
    let solutions = in_pool(control, || tiled.puzzle.solve(control))?;
    tiled.counts = solutions.counts();
    if request.hint {
        let hint = tiled.hint.insert(solutions.hint(control)?);
        hint.iter()
            .try_for_each(|hint| draw(&[(1, hint.puzzle.clone())], "", &request.draw, control))?;
        return Ok(tiled);
    }
    let among = tiled.counts.map(|counts| {
        if request.total {
            counts.total
        } else {
            counts.distinct
        }
    });
    let most = limit.or(if request.all { among } else { Some(1) });
    let Some(most) = most.filter(|&most| among.is_some() || most <= MAX_UNCOUNTED) else {
        let reason = format!(
            "the solutions are too many to list, or take too long to find; `count` counts them, and `limit` shows up to {MAX_UNCOUNTED}"
        );
        return Err(Error::input(reason).field("count").field("limit"));
    };
    if among.is_none() && request.seed.is_some() {
        control.say("note: the solutions are too many to list, so the seed shuffles the search, and some are likelier than others");
    }
    let rng = request.seed.map(|seed| Seed::new(seed, &["tile"]).rng(0));
    let chosen = solutions.choose(most as usize, request.total, rng, control)?;
    let kind = if request.total { "" } else { "distinct " };
    let share = match among {
        Some(among) if among == chosen.len() as u64 => format!("the {among}"),
        Some(among) => format!("{} of the {among}", chosen.len()),
        None => chosen.len().to_string(),
    };
    let name = request.shape.file_name().unwrap_or_default().display();
    draw(
        &chosen,
        &format!("{name}: {share} {kind}solutions"),
        &request.draw,
        control,
    )?;
    tiled.chosen = Some(chosen);
    Ok(tiled)
}

fn open(request: &Tiling, control: &Control) -> Result<Puzzle> {
    let game_file = |path: &Path| {
        let is_one = path
            .extension()
            .is_some_and(|own| own.eq_ignore_ascii_case("toml"));
        is_one
            .then(|| Kit::of_file(&read_text(path)?, &path.to_string_lossy()))
            .transpose()
    };
    let (shape, name) = (&request.shape, request.shape.to_string_lossy());
    let (own, cells) = game_file(shape)?.unzip();
    let kit = match &request.pieces {
        Some(names) => {
            game_file(names.as_ref())?.map_or_else(|| Kit::listed(names), |file| Ok(file.0))?
        }
        None => own.unwrap_or_default(),
    };
    let kit = kit.with_spare(request.spare)?;
    let puzzle = match cells
        .map(|cells| kit.on(cells))
        .or_else(|| kit.named(&name))
    {
        Some(named) => named,
        None if shape.exists() => kit.read_loosely(&read_text(shape)?).map(|(puzzle, notes)| {
            notes
                .iter()
                .for_each(|note| control.say(format!("note: {name}: {note}")));
            puzzle
        }),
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
    let puzzle = puzzle.map_err(|error| error.within(|why| format!("{name}: {why}")))?;
    if let Some(area) = kit.area().filter(|&area| area > puzzle.size()) {
        control.say(format!(
            "note: {name} has {} cells and the pieces have {area}, so some are left over",
            puzzle.size()
        ));
    }
    Ok(puzzle)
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
    drawing::save(paths, control, || Ok(chart.figure()))
}
