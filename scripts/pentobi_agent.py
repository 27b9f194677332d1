#!/usr/bin/env python3
"""Enters Pentobi as an outside agent in `corners`, which is its game Duo.

Try it with:  pardal check-agent --game corners -- python3 scripts/pentobi_agent.py pentobi-gtp 3
"""

import argparse
import json
import re
import subprocess
import sys
from itertools import takewhile

OTHER = {"b": "w", "w": "b"}


def cells(move: str) -> str:
    """A move of either program as Pentobi reads it."""
    return ",".join(re.findall(r"[a-z]\d+", move.rpartition(":")[2]))


class Pentobi:
    """Its program for the Go Text Protocol, on one thread. What it refuses ends the script."""

    def __init__(self, program: str, level: int) -> None:
        command = [program, "-g", "duo", "-l", str(level), "--nobook", "--noresign", "-q"]
        pipe = subprocess.PIPE
        try:
            self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, bufsize=1)
        except OSError as error:
            sys.exit(f"cannot run {program}: {error.strerror}")
        self.clear()

    def send(self, request: str) -> str:
        """The answer, which begins with `=` unless the request is refused."""
        assert self.process.stdin and self.process.stdout
        print(request, file=self.process.stdin)
        return " ".join(takewhile(bool, map(str.strip, self.process.stdout)))

    def ask(self, request: str) -> str:
        answer = self.send(request)
        if not answer.startswith("="):
            sys.exit(f"Pentobi refuses `{request}`: {answer}")
        return answer[1:].strip()

    def clear(self) -> None:
        self.ask("clear_board")
        self.plies, self.last = 0, "w"

    def follow(self, moves: list[str]) -> None:
        """Plays those of a game's moves that it has not seen. A side with no move is skipped."""
        for move in moves[self.plies :]:
            if self.send(f"play {OTHER[self.last]} {cells(move)}").startswith("="):
                self.last = OTHER[self.last]
            elif self.ask(f"all_legal {OTHER[self.last]}"):
                sys.exit(f"Pentobi refuses {move} after {' '.join(moves[: self.plies])}")
            else:
                self.ask(f"play {self.last} {cells(move)}")
            self.plies += 1

    def choose(self, colour: str) -> str:
        self.plies, self.last = self.plies + 1, colour
        return self.ask(f"genmove {colour}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the path of pentobi-gtp")
    parser.add_argument("level", type=int, choices=range(1, 10))
    arguments = parser.parse_args()
    pentobi = Pentobi(arguments.program, arguments.level)
    for message in map(json.loads, sys.stdin):
        answer = {"id": message.get("id")}
        if message["type"] == "hello":
            answer["protocol"] = 1
        elif message["type"] == "start":
            pentobi.clear()
            pentobi.ask(f"set_random_seed {message['seed']}")
        elif message["type"] == "move":
            pentobi.follow(message["moves"])
            answer["move"] = pentobi.choose("bw"[message["seat"]])
        if "id" in message:
            print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
