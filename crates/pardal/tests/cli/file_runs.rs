//! Runs of games from files, and the copies in their folders.

use std::fs;

use crate::game_files::CORRIDOR;
use crate::workspace::Workspace;

const RUN: &str = "--game mine.toml --agent random --agent greedy";

fn with_file() -> Workspace {
    let space = Workspace::new();
    space.write("mine.toml", CORRIDOR);
    space
}

/// The path of the first game's copy in a run's folder.
fn copy(space: &Workspace, folder: &str) -> String {
    let experiment = space.read(&format!("{folder}/experiment.toml"));
    let (_, rest) = experiment.split_once("spec = \"").unwrap();
    format!("{folder}/{}", rest.split(['"', ':']).next().unwrap())
}

#[test]
fn a_path_starts_at_the_experiment_and_the_label_is_the_games_name() {
    let space = Workspace::new();
    space.write("lab/Games/My Game.toml", CORRIDOR);
    space.write(
        "lab/Bare One.TOML",
        &CORRIDOR.replace("name = \"Corridor\"", ""),
    );
    space.write(
        "lab/study.toml",
        "agents = 'random'\nrounds = 1\ngames = ['Games/My Game.toml: Max-Plies=8/9', 'Bare One.TOML', \
         { name = 'Short', spec = 'Bare One.TOML:max-plies=3' }]",
    );
    space.exits(0, "run lab/study.toml --out run");
    let labels = space
        .records("run/games.csv")
        .into_iter()
        .map(|row| row["game"].clone());
    assert_eq!(
        Vec::from_iter(labels),
        [
            "Corridor:max-plies=8",
            "Corridor:max-plies=9",
            "Bare One",
            "Short"
        ]
    );
    assert!(
        space
            .path("run/charts/sweep-corridor-max-plies.svg")
            .exists()
    );

    let printed = space
        .command("run lab/study.toml --dry-run")
        .output()
        .unwrap()
        .stdout;
    space.write(
        "far/away/printed.toml",
        &String::from_utf8(printed).unwrap(),
    );
    assert_eq!(
        space.play("again", "far/away/printed.toml"),
        space.log("run")
    );
}

#[test]
fn a_folder_does_everything_without_the_original() {
    let space = with_file();
    let whole = space.play("whole", &format!("{RUN} --rounds 6"));
    assert!(whole.contains(" stop") && whole.contains(",goal,"));
    space.play("short", &format!("{RUN} --rounds 2"));
    for shard in [1, 2] {
        space.play(
            &format!("s{shard}"),
            &format!("{RUN} --rounds 6 --shard {shard}/2"),
        );
    }
    fs::remove_file(space.path("mine.toml")).unwrap();
    fs::rename(space.path("short"), space.path("moved")).unwrap();

    space.says(0, "report moved", "A wolf & two <sheep>");
    assert!(!space.read("moved/report.html").contains("<sheep>"));
    space.says(0, "replay moved --row 1", "wolf");
    space.says(
        0,
        "run whole/experiment.toml --reuse moved --no-report",
        "reused 8",
    );
    assert_eq!(
        space.play("moved", "moved/experiment.toml --rounds 6"),
        whole
    );
    space.exits(0, "merge s1 s2 --out joined --no-report");
    fs::remove_dir_all(space.path("s1")).unwrap();
    assert_eq!(space.log("joined"), whole);
    assert_eq!(
        space.read("joined/experiment.toml"),
        space.read("whole/experiment.toml")
    );
    space.says(0, "verify joined", "No game differs");
}

#[test]
fn a_run_goes_on_after_a_comment_but_not_after_a_change_of_rules() {
    let space = with_file();
    space.play("run", &format!("{RUN} --rounds 2"));
    let more = format!("run {RUN} --rounds 3 --out run --no-report");
    let before = space.files("run");
    for (old, new) in [("win = 2", "win = 1"), (", \"b1 b2\"", "")] {
        space.write("mine.toml", &CORRIDOR.replace(old, new));
        space.says(
            2,
            &more,
            "its game `Corridor` has other options or openings, or other rules",
        );
        assert_eq!(space.files("run"), before);
    }
    let commented = format!("\u{feff}# mine\n{CORRIDOR}").replace('\n', "\r\n");
    space.write("mine.toml", &commented);
    space.says(0, &more, "the folder held 8 already");
    assert_eq!(space.read(&copy(&space, "run")), commented);
}

#[test]
fn an_edited_or_lost_copy_is_noticed_and_the_same_command_restores_it() {
    let space = with_file();
    space.play("run", RUN);
    let (copy, edited) = (copy(&space, "run"), CORRIDOR.replace("a3\" }", "d2\" }"));
    space.write(&copy, &edited);
    for line in [
        "report run",
        "verify run",
        "replay run --row 1",
        "merge run --out m --no-report",
    ] {
        space.says(2, line, "no longer what this run played");
    }
    space.play("run", RUN);
    assert_eq!(space.read(&format!("{copy}.saved-1")), edited);
    fs::remove_dir_all(space.path("run/files")).unwrap();
    space.says(2, "verify run", "cannot read");
    space.play("run", RUN);
    space.says(0, "verify run", "No game differs");
}

#[test]
fn a_copy_of_a_shipped_game_is_that_game_and_only_files_need_format_2() {
    let space = Workspace::new();
    space.write("star.toml", &space.exits(0, "list --file kaooa"));
    let shipped = space.play("run", "--game kaooa --agent random");
    assert_eq!(
        space.play("own", "--game star.toml --agent random"),
        shipped
    );
    space.says(
        0,
        "run --game star.toml --agent random --reuse run --no-report",
        "reused 100",
    );
    space.play("old", "--game leopards --agent random");
    for (folder, format) in [("run", 2), ("own", 2), ("old", 1)] {
        let experiment = space.read(&format!("{folder}/experiment.toml"));
        assert!(experiment.starts_with(&format!("format = {format}\n")));
    }
    let both = "run --game kaooa --agent random --dry-run --game";
    space.says(
        2,
        &format!("{both} star.toml"),
        "as in { name = \"other\", spec = ",
    );
    space.exits(0, &format!("{both} {{name='other',spec='star.toml'}}"));
}

#[test]
fn a_refusal_names_its_cause_and_writes_nothing() {
    let space = with_file();
    space.write("formula.toml", &CORRIDOR.replace("Corridor", "=1+1"));
    space.write("bad.toml", &CORRIDOR.replace("goal", "gaol"));
    for (flags, reason) in [
        ("--game formula.toml --agent random", "as a formula"),
        ("--game bad.toml --agent random", "bad.toml, line 9"),
        (
            "--game absent.toml --agent random",
            "cannot read absent.toml",
        ),
        ("mine.toml --agent random", "name it with --game"),
        ("--game fox-and-geese --agent perfect", "`fox-and-geese`"),
        (
            "--game fox-and-geese --agent random --opening-plies 4 --opening-value balanced",
            "`fox-and-geese`",
        ),
    ] {
        space.says(2, &format!("run {flags} --out run"), reason);
        assert!(!space.path("run").exists());
    }
}

#[test]
fn a_sequential_test_takes_a_file() {
    let space = with_file();
    space.says(
        0,
        &format!("sprt {RUN} --elo0 0 --elo1 50 --max-pairs 5 --out run"),
        "of Corridor",
    );
    fs::remove_file(space.path("mine.toml")).unwrap();
    space.says(0, "verify run", "No game differs");
}

#[cfg(unix)]
#[test]
fn an_outside_agent_is_told_the_identity_and_the_rules() {
    let space = with_file();
    space.write("agent.sh", include_str!("../data/agent.sh"));
    space.write("spy.sh", "tee -a heard | sh agent.sh fair");
    let agent = "{name='Spy',command=['sh','spy.sh']}";
    let flags = format!("--first {agent} --second random --rounds 1 --threads 1");
    space.play(
        "run",
        &format!("--game mine.toml:max-plies=30 --game leopards {flags}"),
    );
    let heard = space.read("heard");
    let messages = heard
        .lines()
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let starts = Vec::from_iter(messages.filter(|message| message["type"] == "start"));
    assert!(starts[0]["game"].as_str().unwrap().starts_with("hunt-"));
    assert_eq!(starts[0]["rules"]["max-plies"], 30);
    assert_eq!(starts[0]["rules"]["few"]["goal"], "a3");
    assert!(starts[1].get("rules").is_none());
    space.exits(0, "check-agent --game mine.toml -- sh agent.sh fair");
}
