"""Each long call would take minutes at least. A process of its own gets a real Ctrl-C."""

import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import pardal

SCRIPT = """
import os, signal, threading, time
import pardal

class Spinner:
    def choose(self, state, rng):
        while True:
            pass

class Sleeper:
    def choose(self, state, rng):
        time.sleep(1000)

class Asker:
    def choose(self, state, rng):
        return pardal.Agent(SLOW).choose(state)

def interrupt():
    # This thread gets to run only if the call lets it.
    global sent
    time.sleep(0.5)
    sent = time.monotonic()
    os.kill(os.getpid(), signal.SIGINT)

SLOW = "flat:ms=1000000"
threading.Thread(target=interrupt).start()
try:
{call}
except KeyboardInterrupt:
    print(time.monotonic() - sent)
    # The work must end too, and not only the wait for it.
    for _ in range(100):
        before = time.process_time()
        time.sleep(0.1)
        if time.process_time() - before < 0.002:
            print("idle")
            break
"""


@pytest.mark.parametrize(
    "call",
    [
        "pardal.run('leopards', ['random', SLOW])",
        "pardal.run('leopards', Spinner())",
        "pardal.run('leopards', Sleeper())",
        "pardal.run('leopards', Asker())",
        "pardal.run('bagh-chal', 'perfect')",
        "pardal.sprt('leopards', [SLOW, 'random'], elo0=0, elo1=5)",
        "pardal.grade('leopards', SLOW)",
        "pardal.grade('pentomino', 'random', positions=100_000)",
        "pardal.Agent(SLOW).choose(pardal.Game('leopards').start())",
        "pardal.Game('bagh-chal').start().solve()",
        "pardal.Batch('bagh-chal', 2).values()",
        "pardal.Game('pentomino-draft:board=9x7').start().solve()",
    ],
)
def test_ctrl_c_stops_a_long_call(call):
    script = SCRIPT.replace("{call}", textwrap.indent(call, "    "))
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=60, check=True
    )
    seconds, *rest = done.stdout.split()
    assert float(seconds) < 1
    assert rest == ["idle"]
    assert "panicked" not in done.stderr


def test_an_interrupted_run_goes_on_with_the_same_games():
    def stop(done, total):
        if done > 0:
            raise KeyboardInterrupt

    arguments = {"games": "leopards", "agents": "mcts:iterations=300", "rounds": 200}
    with pytest.raises(KeyboardInterrupt):
        pardal.run(**arguments, out="run", threads=1, progress=stop)
    assert 0 < len(pardal.open("run").games) < 200
    continued = pardal.run(**arguments, out="run", report=False)
    assert continued.games.equals(pardal.run(**arguments).games)


def test_the_command_saves_its_games_on_ctrl_c():
    program = Path(sys.executable).with_name("pardal")
    flags = ["--game", "leopards", "--agent", "mcts:ms=5", "--rounds", "100000", "--out", "run"]
    with subprocess.Popen([program, "run", *flags], stderr=subprocess.PIPE, text=True) as process:
        games = Path("run/games.csv")
        while process.poll() is None and not (games.exists() and games.read_text().count("\n") > 1):
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.05)
        process.send_signal(signal.SIGINT)
        assert "the same command continues the run" in process.stderr.read()
    assert process.returncode == 130
