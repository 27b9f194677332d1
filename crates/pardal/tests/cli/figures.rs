//! `pardal figures`, and what an analysis adds to figures and to the page.

use pardal::pardal_stats::wilson;

use crate::workspace::Workspace;

const RUN: &str = "run --game leopards --agent random --agent greedy --rounds 30 --out run";

#[test]
fn figures_are_written_for_a_column_and_bad_flags_are_refused() {
    let space = Workspace::new();
    space.exits(0, RUN);
    space.says(2, "figures run --width 8.4", "with its unit");
    space.says(2, "figures run --width 2cm", "from 5cm to 30cm");
    space.says(2, "figures run --anchor gredy", "did you mean `greedy`");
    space.says(2, "figures .", "not the folder of a run");
    assert!(!space.path("run/paper").exists());

    space.exits(0, "analyse run");
    space.says(0, "figures run --anchor random", "leopards-accuracy-table");
    let files = space.files("run/paper");
    assert!(files["leopards-blunders-by-ply-second.pdf"].starts_with(b"%PDF"));
    assert!(files["leopards-ratings.svg"].starts_with(b"<svg width=\"238.11pt\""));
    space.exits(0, "figures run --anchor random --width 8.4cm");
    assert!(space.files("run/paper") == files);
}

/// Where all games start alike, each has at most one decision at a ply, so the interval is Wilson's.
#[test]
fn blunders_by_ply_have_intervals_and_agents_are_not_ranked() {
    let space = Workspace::new();
    space.exits(0, RUN);
    space.says(0, "analyse run", "do not rank the agents");
    assert!(
        space
            .read("run/charts/leopards-accuracy.svg")
            .contains("different")
    );
    let rows = space.records("run/blunders-by-ply.csv");
    assert!(rows.len() > 10);
    for row in rows {
        let number = |column: &str| row[column].parse::<f64>().unwrap();
        let wanted = wilson(number("blunders") as u64, number("decisions") as u64).unwrap();
        assert!((number("blunder_low") - wanted.low).abs() < 1e-9, "{row:?}");
        assert!(
            (number("blunder_high") - wanted.high).abs() < 1e-9,
            "{row:?}"
        );
    }
}

#[test]
fn an_analysis_of_the_first_release_is_shown_without_what_it_lacks() {
    let space = Workspace::new();
    space.exits(0, RUN);
    space.exits(0, "analyse run");
    let accuracy = space.read("run/accuracy.csv");
    let mut file: serde_json::Value =
        serde_json::from_str(&space.read("run/analysis.json")).unwrap();
    file.as_object_mut().unwrap().remove("samples").unwrap();
    for agent in file["games"][0]["agents"].as_array_mut().unwrap() {
        let agent = agent.as_object_mut().unwrap();
        agent.retain(|key, _| ["sides", "plies"].contains(&key.as_str()));
    }
    space.write("run/analysis.json", &file.to_string());
    space.exits(0, "report run");
    assert_eq!(space.read("run/accuracy.csv"), accuracy);
    let rows = space.records("run/blunders-by-ply.csv");
    assert!(!rows[0]["blunder_rate"].is_empty() && rows[0]["blunder_low"].is_empty());
    space.exits(0, "figures run");
    let caption = space.read("run/paper/leopards-blunders-by-ply-second.tex");
    assert!(caption.contains("would add intervals"), "{caption}");
}

#[test]
fn more_rounds_renew_the_figures_as_they_were_asked_for() {
    let space = Workspace::new();
    let run = |rounds, out| {
        let flags = "--game len-choa --agent random --agent greedy";
        space.exits(0, &format!("run {flags} --rounds {rounds} --out {out}"))
    };
    for (rounds, out) in [(3, "run"), (9, "fresh")] {
        run(rounds, out);
        space.exits(0, &format!("figures {out} --width 12cm --anchor random"));
    }
    space.write("fresh/paper/games-table.tex", "mine");
    space.exits(0, "report fresh");
    assert_eq!(space.read("fresh/paper/games-table.tex"), "mine");
    run(9, "run");
    for file in ["len-choa-ratings.svg", "len-choa-standings-table.tex"] {
        let [own, fresh] = ["run", "fresh"].map(|out| space.read(&format!("{out}/paper/{file}")));
        assert_eq!(own, fresh);
    }

    // As in a folder of release 0.1.1, which did not note how its figures were drawn.
    std::fs::remove_file(space.path("run/.paper.json")).unwrap();
    assert!(!run(9, "run").contains("paper/") && !space.files("run/paper").is_empty());
    assert!(run(10, "run").contains("had the old numbers"));
    assert!(space.files("run/paper").is_empty());
}
