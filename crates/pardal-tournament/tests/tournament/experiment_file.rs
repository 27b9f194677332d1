use std::fs;

use pardal_core::{Control, Side};
use pardal_tournament::{Experiment, OpeningValue, Overrides};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub const FULL: &str = r#"
seed = 18446744073709551615
rounds = 1_000
opening-plies = 2
games = ["Leopards : leopards = 5/6", { spec = "pentomino-draft", opening-plies = 14 },
  { name = "Book", spec = "len-choa", openings = ["a1", "a2"], opening-value = "Balanced" }]
agents = [
  "random",
  "alphabeta:depth=2/4",
  { name = "Thinker", spec = "mcts:iterations=10/100,c=1" },
  { name = "<b>=1+1, \"x\" & 100%_é", command = ["python3", "my agent.py"], move-seconds = 0.25 },
  { name = "Pair", seats = ["mcts", { name = "Mine", command = ["./mine"] }] },
]
"#;

fn labels(experiment: &Experiment, side: Side) -> Vec<&str> {
    let label = |&agent: &usize| experiment.agents()[agent].label.as_str();
    experiment.side(side).iter().map(label).collect()
}

#[test]
fn sweeps_expand_and_opening_keys_are_inherited() {
    let experiment = Experiment::parse(FULL).unwrap();
    let games = experiment.games().iter();
    let games: Vec<_> = games
        .map(|game| (&game.label[..], game.openings.plies))
        .collect();
    let sweep = [("leopards:leopards=5", 2), ("leopards:leopards=6", 2)];
    assert_eq!(
        games,
        [sweep, [("pentomino-draft", 14), ("Book", 0)]].concat()
    );
    assert_eq!(experiment.games()[3].openings.value, OpeningValue::Balanced);
    assert_eq!(
        labels(&experiment, Side::Second)[1..5],
        [
            "alphabeta:depth=2",
            "alphabeta:depth=4",
            "Thinker-10",
            "Thinker-100"
        ]
    );
    let sweep = experiment.agents()[4].sweep.clone().unwrap();
    assert_eq!(sweep.family, "Thinker");
    assert_eq!(sweep.values, [("iterations".to_owned(), "100".to_owned())]);
    assert_eq!(
        (experiment.seed(), experiment.rows()),
        (u64::MAX, 1000 * 4 * 49)
    );
}

#[test]
fn the_saved_copy_reads_back_as_itself() {
    let sides = "games = 'a'\nfirst = ['x', 'y']\nsecond = ['z', 'x']\nshard = '2/3'";
    for text in [FULL, sides] {
        let saved = Experiment::parse(text).unwrap().to_toml();
        assert_eq!(Experiment::parse(&saved).unwrap().to_toml(), saved);
    }
}

#[test]
fn rows_go_by_game_then_first_then_second() {
    let text = "games = ['a', 'b']\nfirst = ['x', 'y']\nsecond = ['z', 'x']\nself-play = false";
    let experiment = Experiment::parse(text).unwrap();
    let pairings = experiment.pairings().iter();
    let order: Vec<_> = pairings
        .map(|pairing| [pairing.game, pairing.first, pairing.second])
        .collect();
    assert_eq!(
        order,
        [
            [0, 0, 2],
            [0, 1, 2],
            [0, 1, 0],
            [1, 0, 2],
            [1, 1, 2],
            [1, 1, 0]
        ]
    );
}

#[test]
fn flags_override_the_file_whose_paths_start_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("study.toml");
    let text = "\u{feff}seed = 4\r\nagents = [{ name = 'Mine', command = ['x'] }]\r\n\
                games = [{ spec = 'a', opening-file = 'book.txt' }]\r\n";
    fs::write(&file, text).unwrap();
    fs::write(
        folder.path().join("book.txt"),
        "\u{feff}# ours\r\n\r\n\"a1\";b2;\r\nc3 # fine",
    )
    .unwrap();
    let mut flags = Overrides::default();
    let experiment = Experiment::read(Some(&file), &flags).unwrap();
    assert_eq!(
        experiment.games()[0].openings.listed,
        ["\"a1\";b2;", "c3 # fine"]
    );
    assert_eq!(
        experiment.agents()[0].programs().next().unwrap().directory,
        folder.path()
    );

    flags.opening_plies = Some(3);
    flags.first = vec!["{ name = 'Hero', spec = 'mcts' }".into()];
    let experiment = Experiment::read(Some(&file), &flags).unwrap();
    let openings = &experiment.games()[0].openings;
    assert_eq!(
        (experiment.seed(), openings.plies, openings.listed.len()),
        (4, 3, 0)
    );
    assert_eq!(
        Side::BOTH.map(|side| labels(&experiment, side)),
        [["Hero"], ["Mine"]]
    );
}

#[test]
fn mistakes_are_named_with_their_line() {
    for (line, reason) in [
        ("round = 5", "did you mean `rounds`?"),
        ("rounds = 0", "from 1 to 100000000"),
        ("rounds = 1e99", "from 1 to 100000000"),
        ("seed = -1", "whole number from 0"),
        ("rounds = ", "not TOML"),
        ("agents = [“random”]", "straight quotes"),
        ("self-play = 'yes'", "true or false"),
        ("opening-value = 'draw'", "did you mean `drawn`?"),
        ("shard = '0/2'", "I/N"),
        ("format = 4", "later release"),
        (
            "agents = ['random', ' Random']",
            "two agents have the label `random`",
        ),
        ("agents = [{ name = '=1+1', spec = 'a' }]", "formula"),
        ("agents = [{ name = 'NA', spec = 'a' }]", "missing value"),
        (
            "agents = [{ name = 'A', command = 'python3 a.py' }]",
            "must be a list",
        ),
        ("agents = [{ command = ['a'] }]", "needs a `name`"),
        (
            "agents = [{ name = 'A', sepc = 'a' }]",
            "did you mean `spec`?",
        ),
        (
            "agents = [{ spec = 'a', move-seconds = 1 }]",
            "only with `command`",
        ),
        ("agents = [{ seats = ['a:x=1/2', 'b'] }]", "not a sweep"),
        ("agents = [3]", "specs in quotes"),
    ] {
        let error = Experiment::parse(&format!("games = ['a']\n{line}\n")).unwrap_err();
        let message = error.to_string();
        assert!(
            error.is_bad_input() && message.contains(reason),
            "{line}: {message}"
        );
        assert!(
            message.contains(&format!("2 | {}", line.trim())),
            "{message}"
        );
    }
}

#[test]
fn an_experiment_with_nothing_or_too_much_to_play_is_refused() {
    let many = "'a:x=0/1/2/3/4/5/6/7/8/9,y=0/1/2/3/4/5/6/7/8/9'";
    for (text, reason) in [
        ("agents = 'a'".to_owned(), "no game"),
        ("games = 'a'".to_owned(), "no agent"),
        ("games = 'a'\nfirst = 'a'".to_owned(), "nobody plays second"),
        (
            "games = 'a'\nagents = 'a'\nself-play = false".to_owned(),
            "nobody to meet",
        ),
        (
            format!("games = 'a'\nagents = [{many}, {many}, 'b']"),
            "at most 200",
        ),
        (
            format!("games = {many}\nagents = {many}"),
            "a round has at most",
        ),
        (
            format!("games = 'a'\nagents = {many}\nrounds = 1000000"),
            "the limit is",
        ),
    ] {
        let message = Experiment::parse(&text).unwrap_err().to_string();
        assert!(message.contains(reason), "{text}: {message}");
    }
}

#[test]
fn a_long_list_of_openings_is_saved_once_for_the_games_that_share_it() {
    let long = format!("'{}',", "a1 ".repeat(100)).repeat(2000);
    let games =
        "['a:x=1/2/3/4', { spec = 'b', openings = ['c3'] }, { spec = 'c', opening-plies = 0 }]";
    let text = format!("openings = [{long}]\ngames = {games}\nagents = 'a'");
    let experiment = Experiment::parse(&text).unwrap();
    let saved = experiment.to_toml();
    assert!(saved.len() < 2 * long.len());
    let again = Experiment::parse(&saved).unwrap();
    assert_eq!(again.fingerprint(), experiment.fingerprint());
}

#[test]
fn too_long_a_list_is_refused() {
    let listing = |count, rest| {
        let list = "'a1',".repeat(count);
        Experiment::parse(&format!("games = 'a'\nopenings = [{list}]\n{rest}"))
    };
    assert!(listing(100_000, "agents = 'a'").is_ok());
    let message = listing(100_001, "agents = 'a'").unwrap_err().to_string();
    assert!(
        message.contains("line 2") && message.contains("100000"),
        "{message}"
    );
}

fn with_opening_file(path: &std::path::Path) -> Overrides {
    Overrides {
        games: vec!["a".into()],
        agents: vec!["b".into()],
        opening_file: Some(path.to_owned()),
        ..Overrides::default()
    }
}

#[test]
fn openings_may_have_move_numbers() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "1. b0 a1 2. b0-b1 c3\n1. b1 b0\n").unwrap();
    let inline =
        Experiment::parse("games = 'a'\nagents = 'b'\nopenings = ['1.b0 a1 2.b0-b1 c3', 'b1 b0']");
    let filed = Experiment::read(None, &with_opening_file(file.path()));
    for experiment in [inline.unwrap(), filed.unwrap()] {
        let experiment = experiment
            .resolve(&crate::toys::Toys::default(), &Control::default())
            .unwrap();
        let listed = &experiment.games()[0].openings.listed;
        assert_eq!(listed[..], ["b0 a1 b0-b1 c3", "b1 b0"]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1000, ..Default::default() })]

    #[test]
    fn a_damaged_file_is_refused_or_saves_faithfully(
        at in 0..FULL.len(), cut in 0..6usize, patch in "[\\[\\]{}=,\"'/ a0\n-]{0,3}|\\PC{0,2}"
    ) {
        let mut letters: Vec<char> = FULL.chars().collect();
        let range = at.min(letters.len())..(at + cut).min(letters.len());
        letters.splice(range, patch.chars());
        if let Ok(experiment) = Experiment::parse(&String::from_iter(letters)) {
            let saved = experiment.to_toml();
            prop_assert_eq!(Experiment::parse(&saved).unwrap().to_toml(), saved);
        }
    }

    #[test]
    fn any_flag_is_refused_or_saves_faithfully(
        agent in r#"\{? ?(name|spec|seats|command) ?= ?("[a=é/:]{0,4}"|\['a', ?'b'\]|1)(, spec = 'b')?\}?|\PC{0,12}"#,
        shard in "[0-9 -]{0,3}/?[0-9/]{0,21}"
    ) {
        let (agents, shard) = (vec![agent[..].into()], shard.parse().ok());
        let flags = Overrides { games: vec!["a".into()], agents, shard, ..Overrides::default() };
        if let Ok(experiment) = Experiment::read(None, &flags) {
            let saved = experiment.to_toml();
            prop_assert_eq!(Experiment::parse(&saved).unwrap().to_toml(), saved);
            prop_assert!(experiment.rows() <= 100 * experiment.pairings().len() as u64);
        }
    }

    #[test]
    fn any_opening_file_is_refused_or_gives_plain_moves(
        bytes in prop::collection::vec(prop::sample::select(&b"ab1 ,;\"#\r\n\t\0\xff\xfe"[..]), 0..24)
    ) {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, bytes).unwrap();
        let read = Experiment::read(None, &with_opening_file(file.path()));
        if let Ok(experiment) = read.and_then(|own| own.resolve(&crate::toys::Toys::default(), &Control::default())) {
            for moves in &experiment.games()[0].openings.listed {
                prop_assert!(moves.split(' ').all(|word| !word.is_empty() && !word.contains([',', '#'])));
            }
        }
    }
}
