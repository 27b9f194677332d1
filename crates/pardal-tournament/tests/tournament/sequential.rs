//! The sequential test as a library.

use pardal_tournament::{Decision, Evidence, SequentialTest};

use crate::toys::Toys;

fn evidence(keys: &str) -> Evidence {
    let tournament = Toys::tournament(&format!("self-play = false\n{keys}"));
    let test = SequentialTest::new([0.0, 100.0], 0.05, 0.05).unwrap();
    test.play(&tournament, &mut ()).unwrap()
}

#[test]
fn equal_agents_end_in_h0_with_no_warning() {
    let found = evidence("agents = ['a', 'b']\nopening-plies = 1\nrounds = 10000");
    assert_eq!((found.decision(), found.warnings.len()), (Decision::H0, 0));
    assert_eq!(found.games.played, 2 * found.pairs());
}

#[test]
fn lines_that_reach_one_position_count_once() {
    const DROPS: &str = "b0 a3 b0-b1 c3 b1-b0 b3 b0-b1 a2 b1-b0 c2 b0-b1 b2 b1-b0 a1";
    for (lines, words) in [
        (
            "'b0 a1', 'c3 b1', 'B0 A1'",
            "3 pairs were played from 2 listed",
        ),
        ("'b0', 'b0', 'b0'", "from 1 listed opening "),
        ("'b0 a3 b0-b1 c3', 'b0 c3 b0-b1 a3', 'b0'", "from 2 listed"),
        // One board, at two plies.
        (
            &format!("'{DROPS}', '{DROPS} b0-c1 a1-b1 c1-b0 b1-a1', 'b0'"),
            "from 2 listed",
        ),
    ] {
        let found = evidence(&format!(
            "agents = ['a', 'b']\nrounds = 3\nopenings = [{lines}]"
        ));
        assert!(found.warnings.concat().contains(words), "{found:?}");
    }
}

#[test]
fn two_names_for_one_agent_are_warned_of() {
    let found = evidence("agents = ['a', { name = 'Twin', spec = 'a' }]");
    assert_eq!(found.pentanomial[2], found.pairs());
    assert!(found.warnings[0].contains("one agent under two names"));
}

#[test]
fn a_tournament_that_is_not_made_of_pairs_is_refused() {
    let test = SequentialTest::new([0.0, 5.0], 0.05, 0.05).unwrap();
    let error = test.play(&Toys::tournament("agents = ['a', 'b']"), &mut ());
    assert!(error.unwrap_err().is_bad_input());
}
