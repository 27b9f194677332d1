//! Shapes as people type them.

use pardal_tiling::Puzzle;
use proptest::prelude::*;

use crate::puzzle;

/// It has a placed piece, an empty row and an empty column.
const CLEAN: &str = "..NN######.#\nNNN.######.#\n..#######..#\n............\n##########.#\n##########.#\n##########.#";

fn read(text: &str) -> (String, String) {
    let (puzzle, notes) = Puzzle::read_loosely(text).unwrap_or_else(|it| panic!("{it}:\n{text}"));
    (puzzle.to_string(), notes.join("; "))
}

fn spread(text: &str, between: &str) -> String {
    let row = |line: &str| Vec::from_iter(line.chars().map(String::from)).join(between);
    Vec::from_iter(text.lines().map(row)).join("\n")
}

#[test]
fn every_mix_of_habits_gives_the_same_shape() {
    for (cell, gap) in ["#.", "# ", "#-", "x.", "10", "01", ".#", ". ", "■□", "o_"].map(|pair| {
        let mut symbols = pair.chars();
        (symbols.next().unwrap(), symbols.next().unwrap())
    }) {
        for (letter, between) in ['N', 's'].into_iter().flat_map(|letter| {
            ["", " ", "  ", "\t", ",", "; ", "|"].map(|between| (letter, between))
        }) {
            let symbols = CLEAN.chars().map(|found| match found {
                '#' => cell,
                '.' => gap,
                'N' => letter,
                _ => found,
            });
            let rows = spread(&String::from_iter(symbols), between);
            for ending in ["\n", "\r\n\r\n", "\n \n\n"] {
                for (above, below) in [("", ""), ("# My 2nd try\n======\n\n", "\nby Ada")] {
                    let text = format!("{above}{}{below}", rows.replace('\n', ending));
                    assert_eq!(read(&text).0, CLEAN, "{text}");
                }
            }
        }
    }
}

#[test]
fn the_notes_say_how() {
    let text = format!("A title\n\n{}\nThe end\n2 of 3", spread(CLEAN, " "));
    let text = text.replace('#', "1").replace('.', "0").replace('N', "S");
    assert_eq!(
        read(&text).1,
        "line 1 is read as a title; lines 10 to 11 are read as a caption; \
         the spaces between the cells are left out; `1` is read as a cell to cover; \
         `0` is read as no cell; S is read as Conway's letter for the N"
    );
}

#[test]
fn a_shape_that_makes_sense_is_taken_literally() {
    let parts = "##### #####\n".repeat(3);
    for text in [
        CLEAN.to_owned(),
        format!("{parts}\n{parts}"),
        "#\n".repeat(60),
        "#".repeat(60),
        "##########\n..........\n".repeat(6),
    ] {
        assert_eq!(read(&text), (puzzle(&text).to_string(), String::new()));
    }
}

#[test]
fn cells_that_cannot_be_closed_up_are_pointed_out() {
    for text in ["# # # # #\n # # # # #\n".repeat(6), "#.#.#\n".repeat(20)] {
        let (shape, notes) = read(&text);
        assert_eq!(shape, puzzle(&text).to_string());
        assert!(notes.contains("no two cells of a row are side by side"));
    }
}

#[test]
fn a_mistake_is_not_read_away() {
    let rows = |count| "##########\n".repeat(count);
    for text in [
        format!("####o#####\n{}", rows(7)),
        format!("####oo####\n#\n{}", rows(6)),
        format!("IIIII\n{}", rows(6)),
        format!("####o#####\n{}", rows(5)),
        format!("{}#########\n{}", rows(5), ".".repeat(60)),
        format!("Title\n{}", rows(7)),
        format!("\t{}", rows(6)),
        CLEAN.replace('N', "R"),
    ] {
        let literal = text.parse::<Puzzle>().unwrap_err();
        assert_eq!(Puzzle::read_loosely(&text), Err(literal), "{text}");
    }
}

#[test]
fn two_symbols_of_sixty_are_ambiguous() {
    let halves = "000111\n".repeat(20);
    let error = Puzzle::read_loosely(&halves).unwrap_err().to_string();
    assert!(error.contains("`0`") && error.contains("`1`"), "{error}");
    let (_, notes) = read(&halves.replace('0', "."));
    assert_eq!(notes, "`1` is read as a cell to cover");
}

proptest! {
    #[test]
    fn no_text_panics(text in "[#. xoO01,\t\r\né\u{feff}]{0,200}") {
        let _ = Puzzle::read_loosely(&text);
    }

    #[test]
    fn what_is_written_reads_back(gaps in prop::collection::vec("[. \n]{0,2}", 60)) {
        let text: String = gaps.iter().flat_map(|gap| [gap, "#"]).collect();
        let written = Puzzle::read_loosely(&text).unwrap().0.to_string();
        prop_assert_eq!(read(&written).0, written);
    }
}
