"""An outside agent for Pardal: it captures when it can, and otherwise moves at random.

Try it with:  pardal check-agent -- python3 scripts/example_agent.py
The protocol is in docs/outside-agents.md.
"""

import json
import random
import sys
from typing import Any


def choose(request: dict[str, Any], rng: random.Random) -> str:
    """Return one of request["legal"]. The position is in "board" and "moves"."""
    legal: list[str] = request["legal"]
    jumps = [move for move in legal if "x" in move and ":" not in move]
    return rng.choice(jumps or legal)


def main() -> None:
    rng = random.Random()
    for line in sys.stdin:
        message = json.loads(line)
        answer = {"id": message.get("id")}
        if message["type"] == "hello":
            answer["protocol"] = 1
        elif message["type"] == "start":
            rng.seed(message["seed"])  # the only source of randomness, so games repeat
        elif message["type"] == "move":
            answer["move"] = choose(message, rng)
        if "id" in message:  # "end" takes no answer
            print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
