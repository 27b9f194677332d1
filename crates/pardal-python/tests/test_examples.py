"""The examples, made small, and the manual. Those that need PyTorch are run by hand."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

CRATE = Path(__file__).parent.parent


def output(script, *flags):
    command = [sys.executable, script, *flags]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def test_the_search_beats_random_play():
    printed = output(CRATE / "examples/mcts_tournament.py", "--rounds", "4")
    scores = dict(re.findall(r"^ *(\S.*?) +24 +([\d.]+)", printed, re.MULTILINE))
    assert float(scores["Python MCTS (100)"]) > float(scores["random"])
    assert Path("runs/python-mcts/report.html").exists()


def test_the_tuner_gives_an_interval():
    printed = output(CRATE / "examples/tune.py", "--trials", "3", "--rounds", "2")
    score, low, high = map(float, re.findall(r"([\d.]+)%(?!:)", printed.splitlines()[-1]))
    assert low < score < high


def test_the_fitted_network_blunders_less_than_random_play():
    flags = ["--game", "leopards", "--positions", "3000", "--steps", "1000"]
    rows = output(CRATE / "examples/fit_network.py", *flags).splitlines()[1:]
    rates = {agent: float(rate) for agent, rate in map(str.split, rows)}
    assert rates["fitted:simulations=0"] < rates["random"] / 2


def test_many_games_end_in_one_figure():
    printed = output(CRATE / "examples/many_games.py", "greedy", "random", "--rounds", "1")
    assert Path(printed.split(" is ")[-1].strip()).read_text().count("hex(board_size=5)") == 1


@pytest.mark.parametrize("name", ["python.md", "python-games.md"])
def test_the_manual_runs(name):
    page = (CRATE / "../../docs" / name).read_text()
    blocks = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert len(blocks) > 2
    Path("manual.py").write_text("\n".join(blocks))
    output("manual.py")


def test_the_tutorial_gives_what_it_says(command):
    page = (CRATE / "../../docs/tutorial.md").read_text()
    printed = ""
    for kind, block in re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL):
        if kind == "toml":
            Path("pen.toml").write_text(block)
        elif kind == "python":
            with open("shepherd.py", "a") as script:
                script.write(block)
            printed = output("shepherd.py")
        elif kind == "text":
            assert printed.split() == block.split()
        elif kind == "console":
            small = ["--rounds", "1", "--cpu-ms", "0.01", "--no-report"]
            command(*block.replace("experiments/", f"{CRATE}/../../experiments/").split()[1:], *small)
        else:
            for line in block.splitlines():
                command(*line.split()[1:])
    assert Path("runs/pen/paper/sweep-pen-many-hand.pdf").exists()
