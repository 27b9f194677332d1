//! Shape files as people save them.

use pardal_tiling::{Kit, Puzzle};
use proptest::prelude::*;

use crate::{counts, puzzle};

const CLEAN: &str = "..UU####....\n..U#######..\n..UU########\n............\n############\n############\n############";

fn error(text: &str) -> String {
    text.parse::<Puzzle>().unwrap_err().to_string()
}

#[test]
fn saving_habits_change_nothing() {
    let by_line =
        |change: fn(&str) -> String| CLEAN.lines().map(change).collect::<Vec<_>>().join("\n");
    for text in [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        format!("\n \n{CLEAN}\n\n\t\n"),
        CLEAN.to_lowercase(),
        CLEAN.replace('.', " "),
        by_line(|line| line.trim_end_matches('.').to_owned()),
        by_line(|line| format!("   {line} \t")),
    ] {
        assert_eq!(
            text.parse::<Puzzle>().unwrap().to_string(),
            CLEAN,
            "{text:?}"
        );
    }
}

#[test]
fn mistakes_are_named_with_their_place() {
    assert!(error(&CLEAN.replacen('#', "", 1)).contains("has 59 cells"));
    assert!(error("").contains("has 0 cells"));
    assert!(error("\n##\n#é#").starts_with("line 3, column 2: 'é'"));
    assert!(error("#\t#").starts_with("line 1, column 2: '\\t'"));
    assert!(
        error(&CLEAN.replace('U', "v"))
            .starts_with("line 1, column 3: the letter V marks cells that do not")
    );
    assert!(error(&CLEAN.replace('#', "X")).contains("X marks 55 of the cells, not 5"));
}

#[test]
fn the_bounding_box_has_a_limit() {
    let spanning = |side: usize| {
        format!(
            "{}{}{}#",
            "#".repeat(59),
            "\n".repeat(side - 1),
            ".".repeat(side - 1)
        )
    };
    assert_eq!(counts(&puzzle(&spanning(Puzzle::MAX_SIDE))).total, 0);
    assert!(error(&spanning(201)).contains("spans 201 columns and 201 rows"));
}

#[test]
fn names() {
    assert_eq!(puzzle(" 8X8-Center "), puzzle("8x8-centre"));
    assert_eq!((puzzle("12x5").columns(), puzzle("12x5").rows()), (12, 5));
    let error = Kit::default().named("7x9").unwrap().unwrap_err();
    assert!(error.to_string().contains("has 63 cells"));
    assert_eq!(Kit::default().named("box.txt"), None);
}

proptest! {
    #[test]
    fn no_text_panics(text in "[#. xXiI\r\n\té\u{feff}0-9]{0,120}") {
        let _ = (text.parse::<Puzzle>(), Kit::default().named(&text));
    }

    #[test]
    fn any_sixty_cells_read_back(gaps in prop::collection::vec("[. \n]{0,2}", 60)) {
        let read: Puzzle = gaps.iter().flat_map(|gap| [gap, "#"]).collect::<String>().parse().unwrap();
        prop_assert_eq!(read.to_string().parse(), Ok(read));
    }
}
