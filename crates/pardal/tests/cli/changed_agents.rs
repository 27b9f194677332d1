//! No agent gets the results of an earlier version of itself.

use std::fs;
use std::process::ExitCode;

use pardal::Catalogue;
use pardal::pardal_core::{Agent, AgentHandle, Forfeit, Manual, Turn, plain};
use pardal::pardal_leopards::{Hunt, Move};

use crate::promises::{copy_all, kept};
use crate::workspace::Workspace;

/// It takes its way of choosing from a file that its command does not name.
const SCRIPT: &str = r#". ./choice
echo $$ >>"$1"
while read -r line; do
    id=${line#*\"id\":} && id=${id%%[,\}]*}
    first=${line#*\"legal\":\[\"} && first=${first%%\"*}
    last=${line%\"\],\"moves*} && last=${last##*\"}
    case $line in
    *\"type\":\"end\"*) ;;
    *\"legal\"*) choose && echo "{\"id\": $id, \"move\": \"$move\"}" ;;
    *) echo "{\"id\": $id, \"protocol\": 1}" ;;
    esac
done
echo bye >>"$1"
"#;
const FIRST: &str = "choose() { move=$first; }";
const LAST: &str = "choose() { move=$last; }";
const UNSEEDED: &str =
    "choose() { move=$first; [ $(od -An -N1 -tu1 /dev/urandom) -lt 128 ] || move=$last; }";
const MINE: &str = "{name='Mine',command=['sh','agent.sh','cache.txt']}";
const CHANGED: &str = "`Mine` has changed since it played in ";

fn lab(choice: &str) -> Workspace {
    let space = Workspace::new();
    space.write("agent.sh", SCRIPT);
    space.write("cache.txt", "");
    space.write("choice", choice);
    space
}

fn flags(more: &str) -> String {
    format!("--game leopards:max-plies=12 --agent {MINE} --agent random --agent greedy {more}")
}

fn run(more: &str) -> String {
    format!("run {} --no-report", flags(more))
}

#[test]
fn a_changed_import_or_script_has_only_its_own_games_played_anew() {
    let space = lab(FIRST);
    let old = space.play("run", &flags("--rounds 2"));
    space.write("choice", LAST);
    assert!(
        space
            .exits(2, &run("--rounds 1 --out run"))
            .contains("beyond round 1")
    );
    assert_eq!(space.log("run"), old);
    let said = space.exits(0, &run("--rounds 3 --out run"));
    assert!(
        said.contains(CHANGED) && said.contains("it now plays other moves"),
        "{said}"
    );
    assert!(
        said.contains("Played 19 games") && said.contains("held 8 already"),
        "{said}"
    );
    assert_eq!(space.read("run/games.csv.saved-1"), old);
    assert_eq!(space.log("run"), space.play("fresh", &flags("--rounds 3")));
    let mine = |folder| {
        Vec::from_iter(
            space
                .counts(folder)
                .into_iter()
                .filter(|row| row[1] == "Mine"),
        )
    };
    assert_eq!(mine("run"), mine("fresh"));

    space.write("agent.sh", &format!("{SCRIPT}# better\n"));
    let said = space.exits(0, &run("--rounds 3 --out run"));
    assert!(
        said.contains("agent.sh is not as it was") && said.contains("saved-2"),
        "{said}"
    );
    assert!(
        !space
            .exits(0, &run("--rounds 4 --out run"))
            .contains("warning")
    );
}

#[test]
fn an_unchanged_program_goes_on_in_silence_though_it_is_unseeded_and_writes_to_a_file() {
    for choice in [FIRST, UNSEEDED] {
        let space = lab(choice);
        for rounds in 1..4 {
            let said = space.exits(0, &run(&format!("--rounds {rounds} --out run")));
            assert!(
                said.contains("Played 9 games") && !said.contains("warning"),
                "{said}"
            );
        }
    }
}

#[test]
fn the_modules_that_a_python_script_imports_are_part_of_it() {
    let space = lab(UNSEEDED);
    // The shell passes over an argument, so no Python is needed.
    let flags = "--game leopards:max-plies=4 --rounds 1 --no-report --out run --agent \
                 {name='Mine',command=['sh','agent.sh','cache.txt','bot/main.py','-m','pack.run']}";
    space.write("bot/main.py", "import json, helper as h  # import other\n");
    space.write(
        "bot/helper.py",
        "from rules.deep import (\n    weights,\n)\n",
    );
    space.write(
        "bot/rules/deep/weights.py",
        "import rules.far\nfrom .. import near\n",
    );
    space.write("pack/run/__main__.py", "");
    for (file, counts) in [
        ("other", false),
        ("helper", true),
        ("rules/deep/weights", true),
        ("rules/far", true),
        ("rules/near", true),
        ("../pack/run/__main__", true),
    ] {
        let file = format!("bot/{file}.py");
        let text = fs::read_to_string(space.path(&file)).unwrap_or_default();
        space.write(&file, &text);
        space.exits(0, &format!("run {flags}"));
        space.write(&file, &(text + "DEPTH = 2\n"));
        let said = space.exits(0, &format!("run {flags}"));
        assert_eq!(
            said.contains(&format!("{} is not as it was", file.replace("bot/../", ""))),
            counts,
            "{said}"
        );
    }
}

#[test]
fn mending_a_crash_brings_back_the_forfeited_games() {
    let space = lab("choose() { move=z9; }");
    space.play("run", &flags("--rounds 1"));
    space.write("choice", FIRST);
    space.says(0, &run("--rounds 1 --out run"), CHANGED);
    assert!(!space.log("run").contains("fault") && !space.path("run/forfeits.log").exists());
}

#[test]
fn a_renewal_that_is_cut_short_loses_no_game_and_can_be_taken_back() {
    let space = lab(FIRST);
    let old = space.play("run", &flags("--rounds 3"));
    space.write("agent.sh", &format!("{SCRIPT}# better\n"));
    // The account of its forfeit then cannot be written, which stops the run.
    space.write("choice", "choose() { mkdir -p run/forfeits.log; move=z9; }");
    space.says(1, &run("--rounds 3 --out run"), CHANGED);
    fs::remove_dir(space.path("run/forfeits.log")).unwrap();
    space.write("agent.sh", SCRIPT);
    space.write("choice", FIRST);
    space.says(0, &run("--rounds 3 --out run"), "Played 0 games");
    assert_eq!(space.log("run"), old);
    assert!(
        space
            .files("run")
            .keys()
            .all(|name| !name.starts_with(".renewing"))
    );
}

#[test]
fn reuse_and_a_sequential_test_take_no_game_of_a_changed_agent() {
    let space = lab(FIRST);
    let test = format!(
        "sprt --game leopards:max-plies=40 --agent {MINE} --agent greedy --elo0 0 --elo1 50 --max-pairs 6 --json --out"
    );
    let old = space.play("old", &flags("--rounds 2"));
    space.exits(0, &format!("{test} test"));
    space.write("choice", LAST);
    let said = space.exits(0, &run("--rounds 2 --reuse old --out new"));
    assert!(
        said.contains(CHANGED) && said.contains("reused 8"),
        "{said}"
    );
    assert_eq!(space.log("new"), space.play("fresh", &flags("--rounds 2")));
    assert_eq!(space.log("old"), old);

    let [again, fresh] = ["test", "test-2"].map(|out| space.exits(0, &format!("{test} {out}")));
    assert!(again.contains(CHANGED), "{again}");
    assert_eq!(again.lines().next(), fresh.lines().next());
    assert_eq!(space.log("test"), space.log("test-2"));
}

#[test]
fn kept_games_are_told_of_and_shards_of_two_versions_are_refused() {
    let space = lab(FIRST);
    let old = space.play("run", &flags("--rounds 1"));
    space.play("s1", &flags("--rounds 2 --shard 1/2"));
    space.play("same", &flags("--rounds 2 --shard 2/2"));
    assert!(
        !space
            .exits(0, "merge s1 same --out fine --no-report")
            .contains("warning")
    );
    space.write("agent.sh", &format!("{SCRIPT}# better\n"));
    space.write("choice", LAST);
    space.play("s2", &flags("--rounds 2 --shard 2/2"));
    space.says(
        2,
        "merge s1 s2 --out all",
        "`Mine` is not the same in s2 as in s1",
    );
    assert!(!space.path("all").exists());
    space.says(
        1,
        "verify run --run-commands",
        "agent.sh has changed since `Mine`",
    );

    let pooled = "results of Mine count games that were kept from an earlier version";
    space.says(0, "merge s1 s2 --out all --keep-games --no-report", pooled);
    space.says(0, &run("--rounds 2 --out run --keep-games"), pooled);
    let said = space.exits(0, &run("--rounds 3 --out run"));
    assert!(said.contains(pooled) && !said.contains(CHANGED), "{said}");
    assert!(space.log("run").starts_with(&old));
    space.says(
        0,
        "verify run --run-commands",
        "only: 5, since they may have been kept",
    );
    space.exits(0, "report run");
    assert!(space.read("run/report.html").contains(pooled));
    space.says(0, &run("--rounds 3 --reuse run --out new"), CHANGED);
}

#[test]
fn alpha_beta_from_before_its_mend_is_a_changed_agent() {
    let space = Workspace::new();
    copy_all(&kept("before-mend"), &space.path("old"));
    let old = space.log("old");
    space.exits(0, "report old");
    let said = space.exits(0, "verify old");
    assert!(
        said.contains("seeds: 4 of 16") && said.contains("only: 12, since"),
        "{said}"
    );
    assert!(
        said.contains("a move that it had just proved losing"),
        "{said}"
    );

    space.play("s2", "old/experiment.toml --rounds 8 --shard 2/2");
    space.play("s1", "old/experiment.toml --rounds 8 --shard 1/2");
    let copy = space.read("s1/experiment.toml");
    space.write(
        "s1/experiment.toml",
        &copy.replace(env!("CARGO_PKG_VERSION"), "0.1.1"),
    );
    space.says(
        2,
        "merge s1 s2 --out all",
        "`alphabeta:nodes=100` is not the same",
    );

    let said = space.exits(0, "run old/experiment.toml --out old --no-report");
    assert!(
        said.contains("has changed") && said.contains("Played 12 games"),
        "{said}"
    );
    assert_eq!(space.read("old/games.csv.saved-1"), old);
    assert_ne!(space.log("old"), old);
    space.says(0, "verify old", "16 of 16");
}

struct Nth(usize);

impl Agent<Hunt> for Nth {
    fn choose(&mut self, turn: Turn<'_, Hunt>) -> Result<Move, Forfeit> {
        let moves = plain::moves(turn.game, turn.position);
        Ok(moves[self.0 % moves.len()])
    }
}

#[test]
fn a_rust_agent_is_judged_by_its_games_and_a_timed_one_by_its_build() {
    let space = Workspace::new();
    let play = |nth: usize, is_timed: bool, folder: &str| {
        let mut catalogue = Catalogue::standard();
        catalogue.add_agent(Manual::new("nth", "", &[]), move |_, _: &Hunt, options| {
            Ok(AgentHandle::new(&options.identity(), move || Nth(nth)).with_timed(is_timed))
        });
        let path = space.path(folder).display().to_string();
        let line =
            "pardal run --game leopards --agent nth --agent random --rounds 3 --no-report --out";
        let code = pardal::cli::run(&catalogue, line.split(' ').chain([&path[..]]));
        assert_eq!(code, ExitCode::SUCCESS);
        let names = space.files(folder).into_keys();
        names
            .filter(|name| name.starts_with("games.csv.saved"))
            .count()
    };
    let rebuild = |folder: &str| {
        let file = format!("{folder}/programs.toml");
        space.write(
            &file,
            &space.read(&file).replace("build = \"", "build = \"0"),
        );
    };
    for (folder, is_timed) in [("counted", false), ("timed", true)] {
        assert_eq!([0, 0].map(|nth| play(nth, is_timed, folder)), [0, 0]);
        rebuild(folder);
        assert_eq!(play(0, is_timed, folder), usize::from(is_timed));
    }
    assert_eq!(play(1, false, "counted"), 1);
}

#[test]
fn a_grading_keeps_the_answers_of_the_earlier_version() {
    let space = lab(FIRST);
    let grade = format!("grade --game len-choa --agent {MINE} --positions 20 --out graded");
    space.exits(0, &grade);
    assert!(!space.exits(0, &grade).contains("warning"));
    let old = space.read("graded/grade.csv");
    space.write("choice", LAST);
    space.says(
        0,
        &grade,
        "grade.csv.saved-1, grade-comparisons.csv.saved-1 and grade-positions.csv.saved-1",
    );
    assert_eq!(space.read("graded/grade.csv.saved-1"), old);
}

#[test]
fn the_page_shows_no_command_and_no_folder() {
    let space = lab(FIRST);
    let out = space.path("a folder");
    let flags = "--game len-choa --agent {name='Mine',command=['sh','agent.sh','--key=hunter2']}";
    let call = |line: &str| {
        let output = space.command(line).arg(&out).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    };
    call(&format!("run {flags} --rounds 1 --out"));
    call("analyse");
    call(&format!("run {flags} --rounds 2 --out"));
    let page = space.read("a folder/report.html");
    assert!(page.contains("To renew it: pardal analyse ."));
    let home = space.path("").file_name().unwrap().display().to_string();
    assert!(!page.contains("hunter2") && !page.contains(&home));
}
