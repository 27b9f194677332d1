//! Sweeps of agents that no spec sweeps, and agents that join a run.

use crate::workspace::Workspace;

const HEAD: &str = "rounds = 2\ngames = 'leopards:max-plies=8'";

#[test]
fn named_agents_share_a_chart() {
    let space = Workspace::new();
    let agents =
        "{ name = 'Quick', spec = 'mcts:iterations=7', sweep = 'Mine', swept = { ms = 0.5 } },
        { name = 'Slow', spec = 'alphabeta:nodes=90', sweep = 'Mine', swept = { ms = 2 } }";
    space.write(
        "study.toml",
        &format!("{HEAD}\nagents = [{agents}, 'random']"),
    );
    space.exits(0, "run study.toml --out run");
    let chart = space.read("run/charts/leopards-max-plies-8-sweep-mine-ms.svg");
    assert!(chart.contains("Strength of Mine by ms") && chart.contains("0.5"));

    let alone = "{ name = 'A', spec = 'mcts', swept = { ms = 1 } }";
    space.write("study.toml", &format!("{HEAD}\nagents = [{alone}]"));
    space.says(2, "run study.toml", "`sweep` and `swept` go together");

    let twice = "{ spec = 'mcts:iterations=5/9', sweep = 'M', swept = { iterations = 1 } }";
    space.write("study.toml", &format!("{HEAD}\nagents = [{twice}]"));
    space.says(2, "run study.toml", "`iterations` is swept twice");
}

#[cfg(unix)]
#[test]
fn a_command_is_started_once_for_each_value() {
    let space = Workspace::new();
    space.write("agent.sh", include_str!("../data/agent.sh"));
    let study = |word: &str| {
        let agent = format!(
            "{{ name = 'Mine', command = ['sh', 'agent.sh', '{word}'], swept = {{ way = ['behave', 'illegal'] }} }}"
        );
        space.write(
            "study.toml",
            &format!("{HEAD}\nfirst = 'random'\nsecond = [{agent}]"),
        );
    };
    study("{way}");
    space.exits(0, "run study.toml --out run --log-moves");
    for row in space.records("run/games.csv") {
        assert_eq!(row["ending"] == "forfeit", row["second"] == "Mine-illegal");
    }
    for line in space.records("run/moves.csv") {
        assert_eq!(
            line["cpu_seconds"].is_empty(),
            line["agent"] == "Mine-behave"
        );
    }
    let chart = "run/charts/leopards-max-plies-8-sweep-mine-way.svg";
    std::fs::remove_file(space.path(chart)).unwrap();
    space.exits(0, "report run");
    assert!(space.read(chart).contains("way=illegal"));

    study("behave");
    space.says(2, "run study.toml", "`command` has no {way}");

    let agent = "{ name = 'Mine', command = ['sh', 'agent.sh', '{way}'], swept = { way = 'illegal', note = 1 } }";
    space.write(
        "study.toml",
        &format!("{HEAD}\nopening-plies = 1\nfirst = 'random'\nsecond = [{agent}]"),
    );
    space.exits(0, "run study.toml --out single --log-moves --no-report");
    assert!(!space.read("single/experiment.toml").contains("{way}"));
    assert!(space.records("single/moves.csv").is_empty());
}

#[test]
fn an_added_agent_plays_only_its_own_games() {
    let space = Workspace::new();
    space.write(
        "study.toml",
        &format!("{HEAD}\nagents = ['random', 'greedy']"),
    );
    let two = space.play("two", "study.toml");
    let three = space.play(
        "three",
        "study.toml --agent random --agent greedy --agent flat",
    );
    assert_eq!(space.play("filed", "study.toml --add-agent flat"), three);

    let line = "run two --add-agent flat --out grown --no-report";
    let said = space.exits(0, line);
    assert!(
        said.contains("Played 10 games") && said.contains("reused 8 from two"),
        "{said}"
    );
    assert_eq!([space.log("grown"), space.log("two")], [three, two]);

    space.play("sided", "two --add-second flat");
    let rows = space.records("sided/games.csv");
    assert_eq!(rows.len(), 12);
    assert!(rows.iter().all(|row| row["first"] != "flat"));
    space.says(
        2,
        "run two --add-agent greedy",
        "two agents have the label `greedy`",
    );
}
