"""These tests are of the installed package; .ci/python builds and installs it."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

# A shell starts a background job with Ctrl-C ignored, and the tests of it would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

SPECS = [
    "leopards",
    "leopards:jumps=chain,max-plies=30",
    "bagh-chal",
    "hare-and-hounds",
    "pentomino:board=6x6",
    "pentomino-teams:board=6x6",
]


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PARDAL_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def command():
    """Gives what the installed `pardal` prints."""

    def output(*words, code=0):
        program = Path(sys.executable).with_name("pardal")
        done = subprocess.run([program, *words], capture_output=True, text=True, check=False)
        assert done.returncode == code, done.stderr
        return done.stdout if code == 0 else done.stderr

    return output


@pytest.fixture
def game_file(command):
    path = Path("My Games/mine (1).toml")
    path.parent.mkdir()
    path.write_text(command("list", "--file", "kaooa"))
    return path


@pytest.fixture(params=[*SPECS, "a file"])
def spec(request):
    if request.param == "a file":
        return f"{request.getfixturevalue('game_file')}:max-plies=40"
    return request.param
