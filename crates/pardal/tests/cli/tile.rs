//! `pardal tile`

use std::collections::BTreeSet;
use std::fs;

use serde_json::json as value;
use tempfile::TempDir;

use crate::support::{assert_refused, json, output, pardal};

const BEGUN: &str = "UUX#################\nUXXX################\nUUX#################\n";

/// The path of a file with this content.
fn file(folder: &TempDir, content: impl AsRef<[u8]>) -> String {
    let path = folder.path().join("shape.txt");
    fs::write(&path, content).unwrap();
    path.to_str().unwrap().to_owned()
}

fn blocks(text: &str) -> BTreeSet<&str> {
    text.trim_end().split("\n\n").collect()
}

#[test]
fn counts_do_not_depend_on_threads_or_the_cpu_path() {
    for flags in [
        ["--threads", "1"],
        ["--threads", "3"],
        ["--cpu", "portable"],
    ] {
        let counts = json(&[&["tile", "8x8-corners", "--count", "--json"], &flags[..]].concat());
        assert_eq!(
            counts,
            value!({ "distinct": 2170, "total": 17360, "symmetries": 8 })
        );
    }
    assert_eq!(
        output(&["tile", "3x20", "--count"]),
        "2 distinct, 8 total\n"
    );
}

#[test]
fn lists_hold_each_solution_once() {
    let (distinct, total) = (
        output(&["tile", "8x8-centre", "--all"]),
        output(&["tile", "8x8-centre", "--all", "--total"]),
    );
    assert_eq!((blocks(&distinct).len(), blocks(&total).len()), (65, 520));
    assert!(blocks(&distinct).is_subset(&blocks(&total)));
    assert!(distinct.starts_with(&output(&["tile", "8x8-centre"])));

    let csv = output(&["tile", "8x8-centre", "--all", "--csv"]);
    let rows = (1..)
        .zip(blocks(&distinct))
        .map(|(number, rows)| format!("{number},{}\n", rows.replace('\n', "/")));
    assert_eq!(csv, format!("solution,rows\n{}", rows.collect::<String>()));
}

#[test]
fn a_seed_chooses_a_solution() {
    let chosen = ["1", "1", "2"].map(|seed| output(&["tile", "15x4", "--seed", seed]));
    assert!(chosen[0] == chosen[1] && chosen[0] != chosen[2]);
    assert!(output(&["tile", "15x4", "--all"]).contains(&chosen[2]));
    assert_eq!(
        blocks(&output(&["tile", "15x4", "--seed", "2", "--limit", "7"])).len(),
        7
    );
}

#[test]
fn hints_fed_back_finish_a_puzzle() {
    let folder = TempDir::new().unwrap();
    let solutions = output(&["tile", &file(&folder, BEGUN), "--all", "--total"]);
    let mut shape = BEGUN.to_owned();
    for left in (0..10).rev() {
        shape = output(&["tile", &file(&folder, &shape), "--hint"]);
        assert_eq!(shape.matches('#').count(), 5 * left);
    }
    assert!(solutions.contains(&shape));
    assert_eq!(output(&["tile", &file(&folder, &shape), "--hint"]), shape);
}

#[test]
fn a_dead_end_is_news_and_counts_zero() {
    let folder = TempDir::new().unwrap();
    let path = file(
        &folder,
        BEGUN.replace('U', "#").replacen("#####\n", "IIIII\n", 1),
    );
    assert!(output(&["tile", &path]).starts_with("No solution"));
    assert!(output(&["tile", &path, "--hint"]).starts_with("No solution"));
    assert_eq!(json(&["tile", &path, "--count", "--json"])["total"], 0);
    assert_eq!(output(&["tile", "2x30", "--csv"]), "solution,rows\n");
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let folder = TempDir::new().unwrap();
    let text = format!("\u{feff}\r\n{}", BEGUN.replace('\n', "\r\n"));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = output(&["tile", &file(&folder, BEGUN)]);
    assert_eq!(output(&["tile", &file(&folder, text)]), expected);
    assert_eq!(output(&["tile", &file(&folder, utf16)]), expected);
}

#[test]
fn a_shape_that_is_read_loosely_is_counted_with_a_note() {
    let folder = TempDir::new().unwrap();
    let holes = |[cell, hole]: [&str; 2]| {
        let shape = "########\n#.####.#\n########\n########\n";
        let lower = shape.chars().rev().skip(1);
        let whole = String::from_iter(shape.chars().chain(lower));
        whole.replace('#', cell).replace('.', hole)
    };
    let conway = "O#########\nO#########\nO#########\nO##X######\nO#XXX#####\n###X######\n";
    for (text, distinct, note) in [
        ("# # # # # # # # # #\n".repeat(6), 2339, "the spaces"),
        ("##########\n\n".repeat(6), 2339, "the blank lines"),
        ("......\n".repeat(10), 2339, "`.` is read as a cell"),
        (holes(["x", "."]), 188, "`x` is read as a cell"),
        (holes(["0", "1"]), 188, "`1` is read as no cell"),
        (
            format!("# four holes\n{}", holes(["#", "."])),
            188,
            "line 1 is read as a title",
        ),
        (conway.to_owned(), 46, "Conway's letter for the I"),
    ] {
        let path = file(&folder, &text);
        let done = pardal(&["tile", &path, "--count"]).output().unwrap();
        let [count, notes] = [done.stdout, done.stderr].map(|it| String::from_utf8(it).unwrap());
        assert!(
            count.starts_with(&format!("{distinct} distinct")),
            "{text}: {count}{notes}"
        );
        assert!(notes.contains(note), "{text}: {notes}");
    }
}

#[test]
fn solutions_are_drawn_alone_or_as_a_sheet() {
    let folder = TempDir::new().unwrap();
    let [svg, png] =
        ["sheet.svg", "one.PNG"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    output(&["tile", "20x3", "--draw", &png]);
    assert!(fs::read(&png).unwrap().starts_with(b"\x89PNG"));
    output(&["tile", "20x3", "--all", "--total", "--draw", &svg]);
    assert!(fs::read_to_string(&svg).unwrap().contains("8 solutions"));
    assert_refused(
        &["tile", "6x10", "--all", "--total", "--draw", &svg],
        "--limit",
    );
    assert_refused(&["tile", "6x10", "--draw", "x.jpg"], ".svg, .png or .pdf");
}

#[test]
fn a_drawing_replaces_an_earlier_one_and_no_other_picture() {
    let folder = TempDir::new().unwrap();
    for name in ["one.svg", "one.png"] {
        let path = folder.path().join(name);
        let command = ["tile", "20x3", "--draw", path.to_str().unwrap()];
        let mine = "<svg width=\"1\"><text>mine</text></svg>";
        fs::write(&path, mine).unwrap();
        assert_refused(&command, "not a picture that Pardal drew");
        assert_eq!(fs::read_to_string(&path).unwrap(), mine);
        fs::write(&path, "").unwrap();
        output(&command);
        output(&command);
    }
    for (name, old, new) in [
        ("edited.svg", "</svg>", "<text>mine</text></svg>"),
        (
            "edited.pdf",
            "%%EOF",
            "%%EOF\n% a note\nstartxref\n0\n%%EOF",
        ),
    ] {
        let path = folder.path().join(name);
        let command = ["tile", "20x3", "--draw", path.to_str().unwrap()];
        output(&command);
        output(&command);
        let drawn = String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned();
        let (start, rest) = (fs::read(&path).unwrap(), drawn.rsplit_once(old).unwrap().1);
        let start = &start[..start.len() - rest.len() - old.len()];
        fs::write(&path, [start, new.as_bytes(), rest.as_bytes()].concat()).unwrap();
        assert_refused(&command, "or was edited");
    }
}

#[test]
fn other_pieces_and_spare_cells() {
    let data = |name| format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"));
    assert_eq!(
        output(&["tile", &data("five-by-five.txt"), "--count"]),
        "107 distinct, 856 total\n"
    );
    assert_eq!(
        json(&["tile", &data("calendar-25-january.toml"), "--json"])["total"],
        216
    );
    assert_eq!(
        output(&["tile", "3x2", "--pieces", "I1, I2, V3", "--count"]),
        "3 distinct, 12 total\n"
    );
    let spare = data("spare-cells-9x7.txt");
    assert_refused(&["tile", &spare], "--spare");
    let packing = output(&["tile", &spare, "--spare"]);
    assert_eq!(
        ["#", "X", "L"].map(|mark| packing.matches(mark).count()),
        [3, 5, 5]
    );
}

#[test]
fn mistakes_are_named() {
    let folder = TempDir::new().unwrap();
    assert_refused(&["tile", &file(&folder, format!("{BEGUN}#"))], "61 cells");
    assert_refused(&["tile", &file(&folder, "##\n#o")], "line 2, column 2");
    assert_refused(&["tile", "8x8-corner"], "did you mean `8x8-corners`");
    assert_refused(&["tile", "8x8"], "64 cells");
    assert_refused(&["tile", "missing.txt"], "no file missing.txt");
}
