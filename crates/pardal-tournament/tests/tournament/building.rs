//! Experiments that are put together in code.

use pardal_core::{AnyCatalogue, Control, Spec};
use pardal_tournament::{AgentItem, Experiment, GameItem, OpeningValue, Tournament};

use crate::experiment_file::FULL;
use crate::toys::{Toys, play, warnings};

#[test]
fn code_gives_the_experiment_that_a_file_gives() {
    let book = GameItem::spec("len-choa").named("Book");
    let book = book.openings(["a1", "a2"]);
    let outsider = AgentItem::command("<b>=1+1, \"x\" & 100%_é", ["python3", "my agent.py"]);
    let pair = AgentItem::team(["mcts".into(), AgentItem::command("Mine", ["./mine"])]);
    let built = Experiment::builder()
        .seed(u64::MAX)
        .rounds(1000)
        .opening_plies(2)
        .game("Leopards : leopards = 5/6")
        .game(GameItem::spec("pentomino-draft").opening_plies(14))
        .game(book.opening_value(OpeningValue::Balanced))
        .agent("random")
        .agent("alphabeta:depth=2/4")
        .agent(AgentItem::spec("mcts:iterations=10/100,c=1").named("Thinker"))
        .agent(outsider.move_seconds(0.25))
        .agent(pair.named("Pair"));
    assert_eq!(
        built.build().unwrap().to_toml(),
        Experiment::parse(FULL).unwrap().to_toml()
    );
}

#[test]
fn code_puts_an_agent_into_a_sweep_as_a_file_does() {
    let point = AgentItem::spec("greedy").swept("Mine", &[("ms", "2")]);
    let built = Experiment::builder().game("leopards").agent(point);
    let file = r#"games = ["leopards"]
        agents = [{ spec = "greedy", sweep = "Mine", swept = { ms = 2 } }]"#;
    assert_eq!(
        built.build().unwrap().to_toml(),
        Experiment::parse(file).unwrap().to_toml()
    );
}

#[test]
fn code_is_refused_what_a_file_is() {
    let start = || Experiment::builder().game("a").agent("b");
    let command = || AgentItem::command("Mine", ["x"]);
    for (builder, reason) in [
        (start().rounds(0), "from 1 to 100000000"),
        (start().opening_plies(1001), "from 0 to 1000"),
        (start().openings([""; 0]), "no opening"),
        (start().openings(["a1"]).opening_plies(1), "not both"),
        (start().first("c"), "not both"),
        (start().self_play(false), "nobody to meet"),
        (start().agent("B"), "two agents have the label `b`"),
        (start().game(GameItem::spec("c").named("=1")), "formula"),
        (start().agent(command().move_seconds(0.0)), "from 0.001"),
        (start().agent(AgentItem::command("A", [""])), "a list of"),
        (start().agent(AgentItem::team(["a:x=1/2", "b"])), "a sweep"),
        (
            start().agent(AgentItem::spec("c").directory("d")),
            "only with `command`",
        ),
    ] {
        let error = builder.build().unwrap_err();
        assert!(
            error.is_bad_input() && error.to_string().contains(reason),
            "{error}"
        );
    }
}

#[test]
fn a_ready_made_agent_plays_in_place_of_the_catalogues() {
    let ready = AgentItem::ready("panicker", |game| {
        Toys::default().agent(game, &Spec::parse("calm")?)
    });
    let builder = Experiment::builder().game("hunt").first(ready).second("a");
    let tournament = Tournament::new(builder.build().unwrap(), &Toys::default()).unwrap();
    assert_eq!(play(&tournament, &Control::default()).unwrap().played, 100);
}

#[test]
fn labels_that_load_as_one_value_are_warned_of() {
    for (names, count) in [
        (["1.1", "1.10"], 2),
        (["1e3", "01000"], 2),
        (["True", "TRUE"], 2),
        (["1.1", "1.2"], 0),
        (["v1.1", "v1.10"], 0),
    ] {
        let builder = names.iter().fold(Experiment::builder(), |builder, &name| {
            let builder = builder.game(GameItem::spec("hunt").named(name));
            builder.agent(AgentItem::spec("a").named(name))
        });
        let experiment = builder.build().unwrap();
        let cautions =
            warnings(|control| drop(Tournament::prepare(experiment, &Toys::default(), control)))
                .concat();
        assert_eq!(cautions.matches("pandas").count(), count, "{names:?}");
    }
}
