"""What a person does on the board, and what the command line says of the same game."""

import json
import os
import re
import subprocess

import pytest
from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {
    "viewport": {"width": 360, "height": 740},
    "has_touch": True,
    "is_mobile": True,
}
ENDED = re.compile("You win|You lose|A draw")
needs_chromium = pytest.mark.skipif(
    "FIREFOX" in os.environ, reason="Playwright cannot tap or double-click in it"
)
WAITING = re.compile(f"Your move|{ENDED.pattern}")


def pardal(*arguments):
    return subprocess.run(
        [os.environ["PARDAL"], *arguments], check=True, capture_output=True, text=True
    ).stdout


def moves(page):
    return [
        chip.split()[1] for chip in page.locator("#moves button").all_text_contents()
    ]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def place_of(page, name):
    """Where the cell with this name is on the screen."""
    return page.evaluate(
        """async (name) => {
            const { drawing } = (await import("./table.js")).table;
            const centre = drawing.centre(drawing.outline.cells.findIndex((cell) => cell[2] === name));
            const { x, y } = new DOMPoint(...centre).matrixTransform(drawing.svg.getScreenCTM());
            return [x, y];
        }""",
        name,
    )


def click(page, *names):
    for name in names:
        page.mouse.click(*place_of(page, name))


def preview(page):
    return page.locator("#board .area.held").get_attribute("data-cells").split()


def solve(game, played):
    return json.loads(
        pardal(
            "solve",
            "--game",
            game,
            "--moves",
            " ".join(played),
            "--each-move",
            "--json",
        )
    )["moves"]


def first_legal(game, played):
    return pardal("moves", "--game", game, "--moves", " ".join(played)).split()[0]


def worst_for_second(game, played):
    order = ["first", "draw", "second"]
    return min(
        solve(game, played),
        key=lambda move: (order.index(move["winner"]), move["plies"] or 0),
    )["move"]


def play_out(page, game, make, choose=first_legal):
    """Makes moves with `make` until the game ends, and gives them all."""
    while True:
        expect(page.locator("#status")).to_have_text(WAITING)
        before = moves(page)
        if ENDED.match(page.inner_text("#status")):
            return before
        chosen = choose(game, before)
        make(chosen)
        expect(page.locator("#moves button").nth(len(before))).to_contain_text(chosen)


def watch_orders(page):
    """A list that gets each task that the page orders from now on."""
    orders = []
    # Firefox does not tell its driver what a request holds.
    page.expose_function("tell", lambda body: orders.append(json.loads(body)))
    page.evaluate("""() => {
        const send = fetch;
        window.fetch = async (path, init) => (path.endsWith("order") && (await tell(init.body)), send(path, init));
    }""")
    return orders


def review_of(game, played, loser):
    """The terminal's review, as told to the loser."""
    printed = pardal("replay", "--game", game, "--moves", " ".join(played))
    return printed.split("Review: ")[1].strip().replace(loser, "you")
