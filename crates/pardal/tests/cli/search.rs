//! What `choose` shows of a search, the searches' options, and `calibrate`.

use pardal::Catalogue;
use pardal_core::Spec;
use serde_json::json;

use crate::support::{assert_refused, json, output, pardal};

fn choose<'a>(moves: &'a str, agent: &'a str) -> Vec<&'a str> {
    vec![
        "choose", "--game", "leopards", "--moves", moves, "--agent", agent,
    ]
}

fn thought(moves: &str, agent: &str) -> serde_json::Value {
    json(&[choose(moves, agent), vec!["--json"]].concat())
}

fn identity(agent: &str) -> String {
    let catalogue = Catalogue::standard();
    let game = catalogue.game(&Spec::parse("leopards").unwrap()).unwrap();
    let agent = catalogue.agent(&game, &Spec::parse(agent).unwrap());
    agent.unwrap().identity().to_owned()
}

#[test]
fn choose_prints_the_move_alone_and_tells_the_rest_on_standard_error() {
    let done = pardal(&choose("b0 a1", "alphabeta:depth=2,eval=material"))
        .output()
        .unwrap();
    let told = String::from_utf8(done.stderr).unwrap();
    assert_eq!(done.stdout, b"b0xa2\n");
    for line in [
        "value: +0.500 (score 100)",
        "depth: 2",
        "line:  b0xa2 ",
        "at most +0.000",
    ] {
        assert!(told.contains(line), "{line} is not in\n{told}");
    }
}

#[test]
fn its_json_has_what_each_agent_knows() {
    assert_eq!(thought("b0 a1", "random").as_object().unwrap().len(), 2);
    let found = thought("b0 a1", "mcts:iterations=500,solver=false");
    let moves = found["moves"].as_array().unwrap();
    assert_eq!(
        moves
            .iter()
            .map(|one| one["visits"].as_u64().unwrap())
            .sum::<u64>(),
        500
    );
    assert_eq!(found["nodes"], 500);
    assert_eq!(
        [&found["move"], &found["value"]],
        [&found["line"][0], &moves[0]["value"]]
    );

    let trap = thought("b3 b0 b3-b2 a2 b2-b3 c1 b3-b2 c3 b2-c2", "alphabeta");
    let keys = ["move", "value", "winner", "plies", "depth"].map(|key| trap[key].clone());
    assert_eq!(json!(keys), json!(["b2", 1.0, "second", 1, 1]));
}

#[test]
fn methods_that_are_off_stay_out_of_the_identity() {
    let off = "mcts:amaf=off,amaf-ref=5,minimax=0.0,eval=material,cutoff=none,reuse=false,root=uct";
    assert_eq!(identity(off), identity("mcts"));
    assert_eq!(
        identity("alphabeta:table=exact,quiescence=false"),
        identity("alphabeta")
    );
    assert_eq!(
        identity("alphabeta:ms=2.0"),
        "alphabeta:eval=standard,memory=64,ms=2"
    );
    assert!(identity("mcts:ms=.250").contains("ms=0.25,"));
    assert!(identity("mcts:cutoff=0,eval=material").contains("cutoff=0,eval=material"));
}

#[test]
fn an_option_that_could_do_nothing_is_refused() {
    for (agent, reason) in [
        ("mcts:epsilon=0.2", "needs `playout=mast`"),
        ("mcts:amaf-ref=5", "needs `amaf=grave`"),
        ("mcts:eval=material", "an evaluation needs"),
        ("mcts:cutoff=-1", "from 0 to 10000"),
        ("mcts:ms=0", "from 0.01 to"),
        (
            "alphabeta:eval=none,w-capture=1",
            "unknown option `w-capture`",
        ),
    ] {
        assert_refused(&choose("", agent), reason);
    }
}

#[test]
fn a_weight_is_listed_and_changes_the_search_and_its_identity() {
    assert!(output(&["list"]).contains("weights of standard: w-capture=100, w-slide=15"));
    assert_eq!(identity("greedy:w-capture=100"), "greedy:eval=standard");
    assert_eq!(
        identity("greedy:w-capture=-7"),
        "greedy:eval=standard,w-capture=-7"
    );
    for agent in [
        "greedy:",
        "alphabeta:depth=2,",
        "mcts:cutoff=0,iterations=20,",
    ] {
        let chosen = |weight: i32| {
            thought("b0 a1", &format!("{agent}eval=material,w-capture={weight}"))["move"].clone()
        };
        assert_eq!(chosen(500), "b0xa2", "{agent}");
        assert_ne!(chosen(-500), "b0xa2", "{agent}");
    }
    assert_refused(&choose("", "greedy:w-hole=1"), "unknown option `w-hole`");
}

fn calibrate<'a>(agent: &'a str, ms: &'a str) -> Vec<&'a str> {
    vec![
        "calibrate",
        "--game",
        "pentomino:board=6x6",
        "--agent",
        agent,
        "--ms",
        ms,
    ]
}

#[test]
fn calibrate_gives_a_spec_that_plays() {
    let rows = json(&[calibrate("flat", "1"), vec!["--json"]].concat());
    assert_eq!(
        json!([rows[0]["agent"], rows[0]["ms"]]),
        json!(["flat", 1.0])
    );
    let spec = rows[0]["spec"].as_str().unwrap();
    assert!(spec.starts_with("flat:iterations="), "{spec}");
    output(&choose("", spec));
}

#[test]
fn the_option_of_a_method_that_is_off_is_still_checked() {
    for options in [
        "playout=greedy,epsilon=banana",
        "amaf=rave,amaf-ref=-5",
        "amaf=off,amaf-bias=x",
    ] {
        let key = options.split([',', '=']).nth(2).unwrap();
        assert_refused(&choose("", &format!("mcts:{options}")), key);
    }
}

#[test]
fn calibrate_says_what_it_cannot_do() {
    assert_refused(
        &calibrate("greedy", "1"),
        "no budget of nodes or iterations",
    );
    assert_refused(&calibrate("alphabeta:depth=2", "1"), "leave out `depth`");
    assert_refused(&calibrate("mcts", "1/0"), "--ms must be from 0.01 to 1000");
}
