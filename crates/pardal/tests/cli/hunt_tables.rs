//! Solving hunts from the command line: counts, limits and the cache.

use std::process::Stdio;

use crate::support::{assert_refused, output};
use crate::workspace::Workspace;

#[test]
fn counts_cover_every_arrangement() {
    let text = output(&["solve", "--game", "hare-and-hounds", "--counts"]);
    let rows = Vec::from_iter(text.lines().map(|line| Vec::from_iter(line.split(','))));
    assert_eq!(
        rows[0].join(","),
        "in_hand,captured,on_turn,few_win,draws,many_win"
    );
    for (row, on_turn) in rows[1..].iter().zip(["many", "few"]) {
        let all: u32 = row[3..]
            .iter()
            .map(|count| count.parse::<u32>().unwrap())
            .sum();
        // The hare on one of 11 points, and the hounds on three of the other ten.
        assert_eq!((&row[..3], all), (&["0", "0", on_turn][..], 11 * 120));
    }
    assert_eq!(rows.len(), 3);
    assert_refused(
        &["solve", "--game", "kaooa", "--counts"],
        "start on the board",
    );
    assert_refused(&["solve", "--game", "pentomino", "--counts"], "for hunts");
}

#[test]
fn a_game_beyond_the_limit_is_refused_with_its_size_and_still_plays() {
    let size = "53 billion arrangements";
    assert_refused(&["solve", "--game", "fox-and-geese"], size);
    assert_refused(
        &["choose", "--game", "fox-and-geese", "--agent", "perfect"],
        size,
    );
    output(&["choose", "--game", "fox-and-geese", "--agent", "alphabeta"]);
}

#[test]
fn two_processes_share_one_build_which_the_cache_lists_and_clears() {
    let space = Workspace::new();
    space.write("cache/mine.table", "not Pardal's");
    let command = |line| {
        let mut command = space.command(line);
        command.env("PARDAL_CACHE", space.path("cache"));
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    };
    let texts = |output: std::process::Output| {
        assert!(output.status.success(), "{output:?}");
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    };
    // Just large enough to be stored, and quick since nearly all of it is drawn.
    let solve = "solve --game aadu-puli:jumps=none,many-hand=5 --json";
    let both = [solve; 2].map(|line| command(line).spawn().unwrap());
    let [one, other] = both.map(|child| texts(child.wait_with_output().unwrap()));
    assert_eq!(one[0], other[0]);
    let notices = format!("{}{}", one[1], other[1]);
    assert_eq!(notices.matches("will take about").count(), 1, "{notices}");

    let run = |line| texts(command(line).output().unwrap());
    let again = run(solve);
    assert!(again[0] == one[0] && !again[1].contains("Solving"));
    assert!(run("cache")[0].contains("aadu-puli:jumps=none,many-hand=5\n1 table"));
    run("cache --clear");
    assert!(run("cache")[0].starts_with("0 tables"));
    assert_eq!(
        Vec::from_iter(space.files("cache").into_keys()),
        ["mine.table"]
    );
}
