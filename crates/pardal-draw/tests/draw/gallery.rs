//! Charts of made-up data.

use pardal_core::{Cell, Mark, Picture, Style};
use pardal_draw::{
    Axis, Chart, Histogram, Intervals, LinePoint, Lines, Matrix, Measure, Panel, Panels, Shading,
    palette,
};

pub const HOSTILE: &str = "<b>=1+1, \"x\" & 100%_é";

pub fn gallery() -> Vec<(String, Chart)> {
    let few = ["random", "mcts"].map(String::from).to_vec();
    let many = (1..=20)
        .map(|n| format!("mcts:iterations={}", n * 50))
        .collect();
    let long = [
        HOSTILE,
        "mcts:iterations=100000,c=1.414,playout=greedy,solver=false",
        &"W".repeat(64),
        "alphabeta:depth=3",
    ];
    let mut charts = Vec::new();
    for (size, names) in [
        ("few", few),
        ("many", many),
        ("long", long.map(String::from).to_vec()),
    ] {
        for (kind, chart) in [
            ("matrix", matrix(&names)),
            ("rows", rows(&names)),
            ("lines", lines(&names)),
        ] {
            charts.push((format!("{kind}-{size}"), chart));
        }
    }
    let weights = |peak: u32| {
        (5..=200).map(move |x: u32| (x, 0.02 / (1.0 + f64::from(x.abs_diff(peak)).powi(2) / 90.0)))
    };
    let histogram = Histogram::new(Axis::whole("Plies"), Axis::percent("Share of games"))
        .series("tiger wins", palette::BLUE, weights(40))
        .series("leopards win", palette::ORANGE, weights(16));
    charts.push(("histogram".into(), Chart::new("Lengths", histogram)));
    let panels = Panels::new((0..12).map(|n| {
        Panel::new(squares())
            .caption(format!("Board {n}"))
            .tint(3, palette::ORANGE)
    }));
    charts.push((
        "panels".into(),
        Chart::new("Boards", panels.key(palette::ORANGE, "tinted")),
    ));
    let both = Panels::new([Panel::new(squares()).write(3, "100"), Panel::new(points())]);
    charts.push(("boards".into(), Chart::new("", both)));
    charts
}

fn score(row: usize, column: usize) -> Measure {
    let value = 1.0 / (1.0 + (0.4 * (column as f64 - row as f64 - 0.7)).exp());
    Measure::between(value, value * 0.93, value * 0.93 + 0.07)
}

fn matrix(names: &[String]) -> Chart {
    let mut matrix = Matrix::new(
        names,
        names,
        Shading::diverging("leopards win", "tiger wins"),
    )
    .titles("Tiger", "Leopards");
    for cell in (1..names.len().pow(2)).map(|n| [n / names.len(), n % names.len()]) {
        matrix.set(
            cell,
            cell[0] as f64 / (names.len() - 1) as f64,
            "100",
            "99.1–100",
        );
    }
    Chart::new("A matrix", matrix).subtitle(
        "A subtitle, long enough to need a second line in any of the layouts that there are.",
    )
}

fn rows(names: &[String]) -> Chart {
    let plot = match names.len() {
        20 => Intervals::points(Axis::linear("Rating"), names),
        _ => Intervals::bars(Axis::percent("Score").range(0.0, 1.0).reference(0.5), names),
    };
    let series = |column| (0..names.len()).map(move |row| Some(score(row, column)));
    Chart::new(
        "Rows",
        plot.series("as tiger", series(1))
            .series("as leopards", series(4)),
    )
    .note("A note.")
}

fn lines(names: &[String]) -> Chart {
    let plot = Lines::new(Axis::log("Milliseconds"), Axis::percent("Score"));
    let plot = names.iter().enumerate().fold(plot, |plot, (series, name)| {
        let count = if names.len() == 2 { 16 } else { 4 };
        let point =
            |n| LinePoint::new(0.01 * 2_f64.powi(n as i32), score(n, series)).label(format!("{n}"));
        plot.series(name, (0..count).map(point))
    });
    Chart::new("Lines", plot)
}

fn squares() -> Picture {
    let rows = ["LLL.. ", "L.X...", "LXXX..", "..X.. "];
    let cells = rows.iter().enumerate().flat_map(|(row, letters)| {
        letters
            .char_indices()
            .filter(|(_, letter)| *letter != ' ')
            .map(move |(column, letter)| {
                Cell::new(
                    "",
                    column,
                    row,
                    (letter != '.').then_some(Mark::new(letter, [letter as u8 * 2, 200, 230])),
                )
            })
    });
    let mut picture = Picture::new(Style::Squares, cells.collect());
    picture.row_labels = ["4", "3", "2", "1"].map(String::from).to_vec();
    picture.column_labels = ["a", "b", "c", "d", "e", "f"].map(String::from).to_vec();
    picture
}

fn points() -> Picture {
    let tiger = Some(Mark::new('T', [240, 200, 120]));
    let cells = [(2, 0, tiger), (1, 1, None), (3, 1, None), (0, 2, None)];
    let mut picture = Picture::new(
        Style::Points,
        cells
            .map(|(column, row, mark)| Cell::new("", column, row, mark))
            .to_vec(),
    );
    picture.lines = vec![[0, 1], [0, 2], [1, 2], [1, 3]];
    picture.notes = vec!["7 leopards in hand".into()];
    picture
}
