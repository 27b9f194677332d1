//! `list`, `moves`, `choose`, help and errors.

use std::process::Stdio;

use crate::support::{assert_refused, output, pardal};

const TRAPPED: &str = "b3 b0 b3-b2 a2 b2-b3 c1 b3-b2 c3 b2-c2 b2";

#[test]
fn list_shows_options_with_their_defaults() {
    let list = output(&["list"]);
    for line in [
        "pentomino-teams",
        "hands=own",
        "len-choa",
        "leopards=6",
        "iterations=1000",
        "standard, material, mobility",
    ] {
        assert!(list.contains(line), "{line} is not in\n{list}");
    }
}

#[test]
fn moves_ignore_case_and_stop_with_the_game() {
    assert_eq!(
        output(&["moves", "--game", " Leopards ", "--moves", " B0  A1 "]),
        "b0xa2\nb0-b1\nb0-c1\n"
    );
    assert_eq!(
        output(&["moves", "--game", "leopards", "--moves", TRAPPED]),
        ""
    );
    assert_eq!(
        output(&[
            "perft", "--game", "leopards", "--moves", TRAPPED, "--depth", "2"
        ]),
        "1 0\n2 0\n"
    );
}

#[test]
fn a_choice_depends_on_the_identity_and_the_seed() {
    let choose = |agent, seed| {
        output(&[
            "choose",
            "--game",
            "pentomino",
            "--agent",
            agent,
            "--seed",
            seed,
        ])
    };
    assert_eq!(
        choose("mcts", "1"),
        choose("MCTS: solver = true, iterations = 1e3", "1")
    );
    assert_ne!(choose("mcts", "1"), choose("mcts", "2"));
}

#[test]
fn mistakes_are_named() {
    let choose =
        |game, agent, reason| assert_refused(&["choose", "--game", game, "--agent", agent], reason);
    choose("leopard", "random", "did you mean `leopards`?");
    choose("leopards", "mtcs", "did you mean `mcts`?");
    choose("leopards", "alphabeta:dpeth=2", "did you mean `depth`?");
    choose(
        "leopards",
        "greedy:eval=materail",
        "did you mean `material`?",
    );
    choose("leopards", "alphabeta:depth=2,ms=5", "not both");
    choose("leopards", "mcts:iterations=0", "from 1 to 1000000000");
    choose("leopards", "mcts:iterations=10/100", "sweep");
    choose("leopards:leopards=3", "random", "from 4 to 9");
    choose("pentomino:board=9x8", "random", "1 to 64 cells");
    choose("pentomino:board=2x2", "random", "the game is over");
    assert_refused(
        &["moves", "--game", "leopards", "--moves", "b0 a1 b0-b3"],
        "move 3, `b0-b3`, is illegal: b3 is not next to b0",
    );
    assert_refused(&["list", "--cpu", "avx"], "did you mean `avx2`?");
}

#[test]
fn an_empty_cpu_variable_is_unset_and_a_wrong_one_is_named() {
    let bench = |variable: &str| {
        let words = [
            "bench", "playouts", "--game", "leopards", "--count", "1", "--json",
        ];
        let mut command = crate::support::pardal(&words);
        let done = command.env("PARDAL_CPU", variable).output().unwrap();
        String::from_utf8([done.stdout, done.stderr].concat()).unwrap()
    };
    let fastest = pardal_core::cpu::Path::available().last().unwrap();
    for empty in ["", " "] {
        assert!(bench(empty).contains(&format!("\"{fastest}\"")));
    }
    assert!(bench("portable").contains("\"portable\""));
    assert!(bench("fast").contains("PARDAL_CPU: unknown CPU path"));
}

#[test]
fn every_command_has_help_with_an_example() {
    let help = output(&["--help"]);
    let commands = help
        .lines()
        .skip_while(|&line| line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names: Vec<&str> = commands
        .filter_map(|line| line.split_whitespace().next())
        .filter(|&name| name != "help")
        .collect();
    assert!(names.contains(&"perft"), "{help}");
    for name in names {
        let help = output(&[name, "--help"]);
        assert!(help.contains(&format!("\n  pardal {name}")), "{help}");
    }
}

#[test]
fn completions_know_the_games() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(
            output(&["completions", shell]).contains("leopards-large"),
            "{shell}"
        );
    }
}

#[test]
fn output_into_a_closed_pipe_ends_quietly() {
    for arguments in [
        &["moves", "--game", "pentomino"][..],
        &["list"],
        &["--help"],
        &["completions", "bash"],
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = pardal(arguments)
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{arguments:?}: {output:?}"
        );
    }
}
