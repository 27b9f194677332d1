"""The examples, made small, and the manual. The example of PPO needs PyTorch, and is run by hand."""

import re
import subprocess
import sys
from pathlib import Path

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


def test_the_manual_runs():
    page = (CRATE / "../../docs/python.md").read_text()
    blocks = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert len(blocks) > 3
    Path("manual.py").write_text("\n".join(blocks))
    output("manual.py")
