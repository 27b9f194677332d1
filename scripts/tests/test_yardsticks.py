"""The yardsticks against known results, and each script that runs them. See .ci/yardsticks."""

import os
import re
import subprocess
import sys

import pytest
from programs import ROOT, output, yardstick

PARDAL = os.environ["PARDAL"]


def script(name, *arguments):
    return output([sys.executable, "-B", str(ROOT / "scripts" / name), *map(str, arguments)])


def test_pentomino_counts_the_moves():
    counts = output([yardstick("pentomino"), "perft", "8x8", "2"]).split()[1::2]
    assert counts == ["2308", "3418576"]


def test_hunts_counts_the_moves_of_bagh_chal():
    rows = [[column + row for column in "abcde"] for row in "12345"]
    lines = [" ".join(line) for line in [*rows, *zip(*rows, strict=True)]]
    lines += ["a1 b2 c3 d4 e5", "a5 b4 c3 d2 e1", "a3 b4 c5", "c5 d4 e3", "e3 d2 c1", "c1 b2 a3"]
    game = [yardstick("hunts"), "|".join(lines), "a1 a5 e1 e5", "20", "5"]
    counts = output([*game, "perft", "5"]).split()[1::2]
    assert counts == ["21", "252", "5052", "68204", "1304788"]


def test_leopards_plays_games_as_long_as_ours():
    theirs = float(output([yardstick("leopards"), "200000"]).split()[3])
    bench = [PARDAL, "bench", "playouts", "--game", "leopards", "--count", "200000", "--json"]
    ours = float(re.search(r'"mean_plies": ?([\d.]+)', output(bench))[1])
    assert theirs == pytest.approx(ours, rel=0.02)


@pytest.mark.parametrize("names", [[], ["pentomino", "leopards"]])
def test_playouts_are_compared_with_or_without_the_paths(names):
    flags = ["--count", 20000, "--turns", 1]
    table = script("compare_playouts.py", PARDAL, *flags, *map(yardstick, names))
    for game in ["pentomino", "leopards", "bagh-chal"]:
        assert re.search(rf"{game} +yardstick .* 1\.00x", table)
        assert re.search(rf"{game} +portable ", table)


def test_the_solvers_agree():
    table = script("compare_solver.py", PARDAL, "--plies", 3, "--count", 3)
    assert re.search(r"pardal +[\d.]+ s CPU", table)


def test_a_logged_run_is_compared():
    lines = script("measure_scale.py", PARDAL, "--games", 20000, "--repeats", 1).splitlines()
    assert [line.split(":")[0] for line in lines if "ratio" in line] == ["leopards", "pentomino"]


def test_stored_answers_are_confirmed_and_a_wrong_verdict_is_not(tmp_path):
    log = tmp_path / "confirmed.csv"
    flags = ["--answers", "3", "--refutations", "0", "--log", str(log)]
    assert re.match(r"3 of \d+ answers confirmed", script("check_openings.py", *flags))
    log.write_text(log.read_text().replace(",first,", ",second,", 1))
    again = [sys.executable, "-B", ROOT / "scripts/check_openings.py", yardstick("pentomino")]
    done = subprocess.run([*again, *flags], capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert "the yardstick disagrees" in done.stderr


def test_the_first_picks_of_teams_follow_from_their_deals_and_a_wrong_one_does_not(tmp_path):
    flags = ["--six", "0", "--teams", "0"]
    assert script("check_deals.py", *flags).startswith("12 first picks")
    for table in (ROOT / "results").glob("pentomino-*.csv"):
        (tmp_path / table.name).write_text(table.read_text().replace("F,second,L", "F,first,"))
    again = [sys.executable, "-B", ROOT / "scripts/check_deals.py", "--results", tmp_path, *flags]
    done = subprocess.run(again, capture_output=True, text=True, check=False)
    assert "the deals do not prove that first wins after F" in done.stderr


def test_placement_games_and_puzzles_are_compared():
    flags = ["--count", 20, "--turns", 1, "--every", 35, "--board", "5x5"]
    table = script("compare_placement.py", PARDAL, *flags)
    assert re.search(r"(?s)corners, portable .*corners-mini +solved in .*5x5 +tiled in", table)


def test_a_stored_proof_is_confirmed_and_a_wrong_one_is_not(tmp_path):
    flags = ["pentomino-misere", "--size", "2", "--deeper"]
    assert script("check_placement.py", PARDAL, *flags).startswith("2 of 292 positions")
    (tmp_path / "cram.txt").write_text("title\n0 first>=1\n0 first>=1 I2:d3d4 I2:d2e2\n")
    again = [sys.executable, "-B", ROOT / "scripts/check_placement.py", PARDAL, "cram"]
    done = subprocess.run([*again, "--data", tmp_path], capture_output=True, text=True, check=False)
    assert "the yardstick disagrees" in done.stderr
