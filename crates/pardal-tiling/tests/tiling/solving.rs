//! Counts, lists and hints on known shapes.

use pardal_tiling::Puzzle;

use crate::{counts, hint, list, plain, puzzle};

/// From Zapletal's *Velká encyklopedie her*; the 8x8 totals agree with the `dlx` crate.
const COUNTS: [(&str, u64, u64); 6] = [
    ("6x10", 2339, 9356),
    ("5x12", 1010, 4040),
    ("4x15", 368, 1472),
    ("3x20", 2, 8),
    ("8x8-corners", 2170, 17360),
    ("8x8-centre", 65, 520),
];

#[test]
fn named_shapes_have_the_published_counts_either_way_round() {
    assert_eq!(COUNTS.map(|row| row.0), Puzzle::NAMES);
    for (name, distinct, total) in COUNTS {
        let upright = puzzle(name);
        let turned = puzzle(&plain::turned(&upright.to_string(), 4));
        for found in [counts(&upright), counts(&turned)] {
            assert_eq!((found.distinct, found.total), (distinct, total), "{name}");
        }
    }
}

#[test]
fn the_order_of_solutions_is_fixed() {
    assert_eq!(
        list(&puzzle("20x3"), false),
        [
            "UUXIIIIINNNFTWYYYYZV\nUXXXPPLNNFFFTWWYZZZV\nUUXPPPLLLLFTTTWWZVVV",
            "UUXIIIIIZWWTTTFLLLLV\nUXXXPPZZZYWWTFFFNNLV\nUUXPPPZYYYYWTFNNNVVV",
        ]
    );
}

#[test]
fn impossible_shapes_count_zero() {
    let parts_of_29_and_31 =
        "######.######/######.######/######.######/######.######/#####..######/.......#";
    let walled_in_corner = "#X########/XXX#######/#X########/##########/##########/##########";
    let scattered = "#.".repeat(60);
    for text in [
        "2x30",
        "60x1",
        parts_of_29_and_31,
        walled_in_corner,
        &scattered,
    ] {
        let shape = puzzle(text);
        assert_eq!(
            (counts(&shape).total, list(&shape, true), hint(&shape)),
            (0, vec![], None),
            "{text}"
        );
    }
}

#[test]
fn hints_lead_to_a_solution_and_count_what_is_left() {
    let mut begun = puzzle("15x4");
    for laid in 1..=12 {
        let hint = hint(&begun).unwrap();
        assert_eq!(
            hint.puzzle
                .to_string()
                .replace(&begun.kit().pieces()[hint.placed.0].name, "#"),
            begun.to_string()
        );
        begun = hint.puzzle;
        assert_eq!(
            (begun.placed().len(), Some(counts(&begun).total)),
            (laid, hint.solutions)
        );
    }
    assert_eq!(list(&begun, true), [begun.to_string()]);
    assert_eq!(hint(&begun), None);
}
