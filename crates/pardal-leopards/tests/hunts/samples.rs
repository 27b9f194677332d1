//! Seeded random game files. The solver's tests use them too.

use pardal_core::{Rng, Spec};
use pardal_leopards::{FileHunt, GameFile};

/// A board of up to `columns` × `rows` points with some of its straight lines, under any rules.
pub fn random_file(rng: &mut Rng, columns: usize, rows: usize) -> String {
    let (columns, rows) = (columns - rng.below(2), rows - rng.below(2));
    let name = |(x, y): (usize, usize)| format!("{}{}", char::from(b'a' + x as u8), y + 1);
    let mut points = Vec::from_iter((0..columns).flat_map(|x| (0..rows).map(move |y| (x, y))));
    let on_board = |&(x, y): &(usize, usize)| x < columns && y < rows;
    // Boards with all lines of a kind keep their symmetries.
    let keeps = [[4, 4, 0, 0], [4, 4, 4, 4], [4, 3, 2, 2]][rng.below(3)];
    let mut lines = Vec::new();
    for ((dx, dy), keep) in [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().zip(keeps) {
        let step = |(x, y): (usize, usize), sign: isize| {
            let next = (
                x.wrapping_add_signed(sign * dx),
                y.wrapping_add_signed(sign * dy),
            );
            Some(next).filter(on_board)
        };
        for &start in points.iter().filter(|&&point| step(point, -1).is_none()) {
            let line = std::iter::successors(Some(start), |&point| step(point, 1));
            let line = Vec::from_iter(line.map(name));
            if line.len() > 1 && rng.below(4) < keep {
                lines.push(line.join(" "));
            }
        }
    }
    let jumps = ["single", "single", "chain", "chain", "none"][rng.below(5)];
    let mut text = format!(
        "kind = 'hunt'\nlines = {lines:?}\nfirst = '{}'\njumps = '{jumps}'\nmust-capture = {}\n",
        ["few", "many"][rng.below(2)],
        rng.below(3) == 0
    );
    let few = 1 + rng.below(3);
    let many = 1 + rng.below(points.len() - few);
    if jumps != "none" {
        text += &format!("captures-to-win = {}\n", 1 + rng.below(many.min(4) + 1));
    }
    rng.shuffle(&mut points);
    let mut free = points.iter().map(|&point| name(point));
    for (table, role, pieces) in [("few", "wolves", few), ("many", "sheep", many)] {
        let hand = [0, pieces, rng.below(pieces + 1)][rng.below(3)];
        let start = Vec::from_iter(free.by_ref().take(pieces - hand)).join(" ");
        text += &format!("[{table}]\nname = '{role}'\nhand = {hand}\nstart = '{start}'\n");
        if rng.below(5) == 0 {
            text += &format!(
                "never = '{}'\n",
                ["up", "down", "left", "right"][rng.below(4)]
            );
        }
        if rng.below(5) == 0 {
            text += &format!("goal = '{}'\n", name(points[rng.below(points.len())]));
        }
    }
    text
}

/// The games of such files, with these options, and without those that are over at the start.
pub fn random_games(
    seed: u64,
    [columns, rows]: [usize; 2],
    options: &str,
) -> impl Iterator<Item = (String, FileHunt)> {
    let (mut rng, spec) = (
        Rng::new(seed),
        Spec::parse(&format!("any:{options}")).unwrap(),
    );
    std::iter::repeat_with(move || random_file(&mut rng, columns, rows)).filter_map(move |text| {
        match GameFile::parse(&text, "random.toml") {
            Ok(file) => Some((text, file.game(&spec).unwrap())),
            Err(error) if error.to_string().contains("over at the start") => None,
            Err(error) => panic!("{error}\n{text}"),
        }
    })
}

/// A game that ships as a file, with any options.
pub fn shipped(spec: &str) -> FileHunt {
    let spec = Spec::parse(spec).unwrap();
    let mut files = GameFile::shipped().iter();
    let (_, file) = files
        .find(|(_, file)| file.source().name == spec.name())
        .unwrap();
    file.game(&spec).unwrap()
}
