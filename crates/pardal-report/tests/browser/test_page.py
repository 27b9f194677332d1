"""report.html of a real run, in a real browser. `.ci/browser` runs this."""

import csv
import math
import os
import shutil
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

HOSTILE = '<b>=1+1, "x" & 100%_é'
SCRIPT = "</script><img src=x onerror=alert(1)>"
EXPERIMENT = f"""
rounds = 30
opening-plies = 2
games = ["leopards", "pentomino:board=6x6"]
agents = [
  {{ name = '{HOSTILE}', spec = "random" }},
  {{ name = '{SCRIPT}', spec = "greedy" }},
  "mcts:iterations=10/50",
]
"""
DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    home = tmp_path_factory.mktemp("run")
    (home / "test.toml").write_text(EXPERIMENT, encoding="utf-8")
    for arguments in (["run", "test.toml", "--out", "out"], ["analyse", "out"]):
        subprocess.run([os.environ["PARDAL"], *arguments], cwd=home, check=True)
    return home / "out"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=os.environ["CHROMIUM"])


@pytest.fixture
def page(browser, folder, tmp_path):
    """The page, alone in a folder and offline. It may ask for nothing and raise nothing."""
    alone = tmp_path / "report.html"
    shutil.copy(folder / "report.html", alone)
    page = browser.new_page(viewport=DESKTOP, offline=True)
    requests, faults = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", faults.append)
    page.on("console", faults.append)
    page.on("dialog", faults.append)
    page.goto(alone.as_uri())
    yield page
    page.close()
    assert requests == [alone.as_uri()]
    assert faults == []


def rows(folder, name):
    with (folder / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def shown_game(page, folder):
    """The row of games.csv that the viewer says it shows."""
    number = int(page.inner_text("#replay").split()[-1])
    return rows(folder, "games.csv")[number - 1]


def pieces(page):
    return page.eval_on_selector_all(
        "#board [data-cell]",
        "all => Object.fromEntries(all.map(text => [text.dataset.cell, text.textContent]))",
    )


def test_it_opens_with_the_findings(page):
    sections = page.eval_on_selector_all("section", "all => all.map(each => each.id)")
    assert sections == [
        "findings",
        "tables",
        "charts",
        "accuracy",
        "reproduce",
        "viewer",
    ]
    expect(page.locator(".findings li").first).to_be_in_viewport()
    expect(page.locator("#accuracy svg:visible").first).to_be_visible()


def test_names_stay_text(page):
    assert page.locator("b, img").count() == 0
    for name in (HOSTILE, SCRIPT):
        assert name in page.locator("#tables td").all_inner_texts()
        assert name in page.inner_text("#choose-pairing")
    assert HOSTILE in page.text_content("#charts")


def test_tables_sort_by_number_and_by_text(page, folder):
    table = page.locator("table").first
    standings = [r for r in rows(folder, "standings.csv") if r["game"] == "leopards"]
    wins = sorted(int(row["wins"]) for row in standings)
    for expected in (wins[::-1], wins):
        table.get_by_role("button", name="Its wins").click()
        cells = table.locator("td:nth-child(5)").all_inner_texts()
        assert [int(cell) for cell in cells] == expected
    table.get_by_role("button", name="Side").press("Enter")
    sides = table.locator("td:nth-child(2)").all_inner_texts()
    assert sides == sorted(row["role"] for row in standings)


def test_buttons_and_arrow_keys_step_through_a_game(page, folder):
    moves = shown_game(page, folder)["moves"].split()
    status = page.locator("#status")
    page.keyboard.press("ArrowLeft")
    assert pieces(page) == {}
    page.click("#next")
    assert pieces(page) == {moves[0]: "T"}
    page.keyboard.press("ArrowRight")
    assert pieces(page) == {moves[0]: "T", moves[1]: "L"}
    page.keyboard.press("ArrowLeft")
    expect(status).to_contain_text("Ply 1 of")
    page.click("#to-end")
    page.keyboard.press("ArrowRight")
    expect(status).to_contain_text(f"Ply {len(moves)} of {len(moves)}")
    page.click("#back")
    expect(status).to_contain_text(f"Ply {len(moves) - 1} of")
    page.click("#to-start")
    assert pieces(page) == {}


def hunt_board(moves):
    board = {}
    for ply, move in enumerate(moves):
        if len(move) > 2:
            del board[move[:2]]
        if "x" in move:
            board.pop(jumped(move[:2], move[3:]))
        board[move[-2:]] = "TL"[ply % 2]
    return board


def jumped(start, end):
    if start[1] == end[1]:
        return "b" + start[1]
    ray = end[0] if start == "b0" else start[0]
    return ray + str((int(start[1]) + int(end[1])) // 2)


def pentomino_board(moves):
    return {move[at : at + 2]: move[0] for move in moves for at in range(2, 12, 2)}


@pytest.mark.parametrize("game, final_board", [(0, hunt_board), (1, pentomino_board)])
def test_every_pairing_ends_on_the_real_board(page, folder, game, final_board):
    page.select_option("#choose-game", index=game)
    pairings = set()
    for index in range(page.locator("#choose-pairing option").count()):
        page.select_option("#choose-pairing", index=index)
        page.select_option("#choose-sample", index=1)
        page.dispatch_event("#to-end", "click")
        row = shown_game(page, folder)
        assert pieces(page) == final_board(row["moves"].split())
        result = "A draw" if row["winner"] == "draw" else f"Won by {row[row['winner']]}"
        assert result in page.text_content("#status")
        pairings.add((row["first"], row["second"]))
    assert len(pairings) == 16


def test_a_file_is_drawn_from_its_places_and_its_words_stay_text(browser, tmp_path):
    def pardal(*arguments):
        command = [os.environ["PARDAL"], *arguments]
        return subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")

    star = pardal("list", "--file", "kaooa")
    for word, text in [("kaooa", HOSTILE), ("vulture", f"v{SCRIPT}"[:40])]:
        star = star.replace(f'"{word}"', f"'{text}'")
    star = star.replace("from India", SCRIPT)
    (tmp_path / "star.toml").write_text(star, encoding="utf-8")
    pardal("run", "--game", "star.toml", "--agent", "random", "--out", "out")
    page = browser.new_page(viewport=DESKTOP, offline=True)
    page.goto((tmp_path / "out" / "report.html").as_uri())
    assert page.locator("b, img").count() == 0
    assert page.inner_text("h1") == HOSTILE
    assert SCRIPT in page.inner_text(".about")

    names = page.locator("#board .name").all_text_contents()
    centres = page.eval_on_selector_all(
        "#board circle", "all => all.map(it => [it.cx.baseVal.value, it.cy.baseVal.value])"
    )
    at = dict(zip(names, centres, strict=True))
    sides = [math.dist(at[f"t{n}"], at[f"t{n % 5 + 1}"]) for n in range(1, 6)]
    assert max(sides) / min(sides) < 1.02
    assert min(at, key=lambda name: at[name][1]) == "t1"
    page.close()


def test_it_fits_a_phone(page):
    charts = page.locator(".chart svg:visible")
    on_desktop = charts.count()
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert charts.count() == on_desktop > 0
    scales = charts.evaluate_all(
        "all => all.map(svg => svg.clientWidth / svg.getAttribute('width'))"
    )
    assert min(scales) > 0.75
    assert page.locator("#next").bounding_box()["height"] >= 44
