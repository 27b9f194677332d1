"""report.html of a real run, in a real browser. `.ci/browser` runs this."""

import csv
import itertools
import json
import math
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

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
PHONE = {"width": 360, "height": 640}
needs_chromium = pytest.mark.skipif(
    "FIREFOX" in os.environ, reason="Playwright cannot go back or print in it"
)
# A4 within a browser's usual margins.
PAPER = {"width": 700, "height": 1000}


def pardal(home, *arguments):
    command = [os.environ["PARDAL"], *arguments]
    return subprocess.check_output(command, cwd=home, encoding="utf-8")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    home = tmp_path_factory.mktemp("run")
    (home / "test.toml").write_text(EXPERIMENT, encoding="utf-8")
    pardal(home, "run", "test.toml", "--out", "out")
    pardal(home, "analyse", "out", "--from-ply", "pentomino:board=6x6=4")
    return home / "out"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        if "FIREFOX" in os.environ:
            path = os.environ["FIREFOX"]
            yield playwright.firefox.launch(executable_path=path, channel="moz-firefox")
        else:
            yield playwright.chromium.launch(executable_path=os.environ["CHROMIUM"])


@pytest.fixture
def page(browser, folder, tmp_path):
    """The page, alone in a folder and offline. It may ask for nothing and raise nothing."""
    alone = tmp_path / "report.html"
    shutil.copy(folder / "report.html", alone)
    page = browser.new_page(viewport=DESKTOP, offline=True)
    requests, faults = [], []
    page.on("request", lambda request: requests.append(request.url))
    for event in ["pageerror", "console", "dialog"]:
        page.on(event, lambda fault: faults.append(fault))
    page.goto(alone.as_uri())
    yield page
    page.close()
    assert requests in ([], [alone.as_uri()])
    assert faults == []


@pytest.fixture
def page_of(browser, tmp_path):
    """Plays a run with these arguments into `tmp_path`, and opens its page."""
    page = browser.new_page(viewport=DESKTOP, offline=True)

    def play(*arguments):
        pardal(tmp_path, "run", *arguments, "--out", "out")
        page.goto((tmp_path / "out" / "report.html").as_uri())
        return page

    yield play
    page.close()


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
    expect(page.locator("#findings table").first).to_be_in_viewport()
    expect(page.locator("#accuracy svg:visible").first).to_be_visible()


def test_names_stay_text(page):
    assert page.locator("b, img").count() == 0
    for name in (HOSTILE, SCRIPT):
        assert name in page.locator("#tables td").all_inner_texts()
        assert name in page.text_content("#choose-first")
    assert HOSTILE in page.text_content("#charts")


def test_tables_sort_by_number_and_by_text(page, folder):
    table = page.locator("#tables table").first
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
    for first, second in itertools.product(range(4), repeat=2):
        page.select_option("#choose-first", index=first)
        page.select_option("#choose-second", index=second)
        page.select_option("#choose-sample", index=1)
        page.dispatch_event("#to-end", "click")
        row = shown_game(page, folder)
        assert pieces(page) == final_board(row["moves"].split())
        result = "A draw" if row["winner"] == "draw" else f"Won by {row[row['winner']]}"
        assert result in page.text_content("#status")
        pairings.add((row["first"], row["second"]))
    assert len(pairings) == 16


def test_a_file_is_drawn_from_its_places_and_its_words_stay_text(page_of, tmp_path):
    star = pardal(tmp_path, "list", "--file", "kaooa")
    for word, text in [("kaooa", HOSTILE), ("vulture", f"v{SCRIPT}"[:40])]:
        star = star.replace(f'"{word}"', f"'{text}'")
    star = star.replace("from India", SCRIPT)
    (tmp_path / "star.toml").write_text(star, encoding="utf-8")
    page = page_of("--game", "star.toml", "--agent", "random")
    assert page.locator("b, img").count() == 0
    assert page.inner_text("h1") == HOSTILE
    assert SCRIPT in page.inner_text(".about")

    names = page.locator("#board .name").all_text_contents()
    centres = page.eval_on_selector_all(
        "#board circle",
        "all => all.map(it => [it.cx.baseVal.value, it.cy.baseVal.value])",
    )
    at = dict(zip(names, centres, strict=True))
    sides = [math.dist(at[f"t{n}"], at[f"t{n % 5 + 1}"]) for n in range(1, 6)]
    assert max(sides) / min(sides) < 1.02
    assert min(at, key=lambda name: at[name][1]) == "t1"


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
    expect(page.locator("nav a").last).to_be_in_viewport(ratio=0.99)


def test_a_phones_first_screen_has_the_answer_over_seven_games(page_of):
    games = ["leopards", "leopards-large", "len-choa", "pentomino"]
    games += [f"pentomino-{kind}" for kind in ("draft", "handicap", "teams")]
    agents = ["random", "alphabeta:depth=1", "mcts:iterations=10"]
    flags = [f"--game={game}" for game in games] + [
        f"--agent={name}" for name in agents
    ]
    page = page_of(*flags, "--rounds=10", "--opening-plies=2")
    page.set_viewport_size(PHONE)
    assert page.locator(".headlines a").all_inner_texts() == games
    expect(page.locator("#findings table").first).to_be_in_viewport(ratio=0.99)
    page.locator(".headlines a").last.click()
    expect(page.locator("#findings h3").last).to_be_in_viewport()


@pytest.mark.parametrize("game, board_after", [(0, hunt_board), (1, pentomino_board)])
def test_blunders_are_marked_with_their_cost_and_a_better_move(
    page, folder, game, board_after
):
    page.select_option("#choose-game", index=game)
    seen = 0
    for sample in range(3):
        page.select_option("#choose-sample", index=sample)
        row = shown_game(page, folder)
        moves = row["moves"].split()
        replay = [*page.inner_text("#replay").split()[1:], f"--from-ply={3 + game}"]
        wanted = re.findall(r"^(\d+)\. .* \?\? ", pardal(folder, *replay), re.MULTILINE)
        marked = page.locator("#moves .blunder").all_inner_texts()
        assert [text.split(".")[0] for text in marked] == wanted
        expect(page.locator("#blunder")).to_be_hidden()
        for ply in map(int, wanted[:2]):
            above = "it => it.getBoundingClientRect().top + scrollY"
            place = page.eval_on_selector("#next-blunder", above)
            page.click("#next-blunder")
            assert page.eval_on_selector("#next-blunder", above) == pytest.approx(
                place, abs=1
            )
            expect(page.locator("#status")).to_contain_text(f"Ply {ply} of")
            words = r"Blunder: (\S+) turns a (\w+) into a (\w+)\. Better is (\S+),"
            played, held, left, better = re.match(
                words, page.inner_text("#blunder-text")
            ).groups()
            assert played == moves[ply - 1]
            for move, value in [(played, left), (better, held)]:
                line = [*moves[: ply - 1], move]
                assert pieces(page) == board_after(line)
                position = [f"--game={row['game']}", f"--moves={' '.join(line)}"]
                winner = json.loads(pardal(folder, "solve", *position, "--json"))[
                    "winner"
                ]
                mover = ["second", "first"][ply % 2]
                assert value == {mover: "win", "draw": "draw"}.get(winner, "loss")
                expect(page.locator("#status")).to_contain_text(f" {move}")
                page.click("#better")
            assert held != left
            seen += 1
    assert seen > 0


@needs_chromium
def test_back_and_a_reload_keep_the_menus_and_the_board_together(page_of, tmp_path):
    games = ["--game=pentomino:board=6x6", "--game=leopards"]
    page = page_of(*games, "--agent=random", "--agent=greedy", "--rounds=3")
    page.select_option("#choose-game", label="leopards")
    page.select_option("#choose-second", label="greedy")
    page.select_option("#choose-sample", index=2)
    page.click("#next")
    page.wait_for_function("() => history.state?.ply === 1")
    (tmp_path / "other.html").write_text("<p>Elsewhere", encoding="utf-8")

    def leave_and_return():
        page.goto((tmp_path / "other.html").as_uri())
        page.go_back()

    def follow_a_link():
        page.click("nav >> text=Tables")

    for step in (
        leave_and_return,
        page.reload,
        follow_a_link,
        page.reload,
        page.go_back,
    ):
        step()
        row = shown_game(page, tmp_path / "out")
        assert (row["game"], row["second"], row["round"]) == ("leopards", "greedy", "3")
        menus = page.locator("option:checked").all_inner_texts()
        assert menus[:3] == ["leopards", "random", "greedy"]
        assert menus[3].startswith("Round 3")
        expect(page.locator("#status")).to_contain_text("Ply 1 of")


@pytest.mark.parametrize("screen", [DESKTOP, PHONE])
def test_arrow_keys_work_after_sorting(page, screen):
    page.set_viewport_size(screen)
    page.locator("#tables table").first.get_by_role("button", name="Its wins").click()
    if screen == PHONE:
        page.keyboard.press("ArrowRight")
        expect(page.locator("#status")).to_contain_text("The start")
        page.locator("#board").scroll_into_view_if_needed()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#status")).to_contain_text("Ply 1 of")


@needs_chromium
def test_nothing_is_cut_in_print(page):
    page.set_viewport_size(PAPER)
    page.emulate_media(media="print")
    overhangs = page.locator(".scroll:visible, pre").evaluate_all(
        "all => all.map(it => Math.max(it.scrollWidth - it.clientWidth, it.scrollHeight - it.clientHeight))"
    )
    assert len(overhangs) > 20
    assert max(overhangs) <= 1
    assert page.evaluate("document.documentElement.scrollWidth") <= PAPER["width"]
    lines_of_each_word = page.locator("th button").evaluate_all(
        """all => all.filter(it => !it.textContent.includes(" ")).map(it => {
          const range = new Range();
          range.selectNodeContents(it);
          return range.getClientRects().length;
        })"""
    )
    assert set(lines_of_each_word) == {1}


def test_on_a_phone_a_scrolled_number_keeps_its_agent_and_side(page):
    page.set_viewport_size(PHONE)
    # The standings, whose rows are an agent on a side, and the pairings.
    for index in (0, 1):
        region = page.locator("#tables .scroll").nth(index)
        region.scroll_into_view_if_needed()
        region.evaluate("it => it.scrollTo(9999, 0)")
        assert region.evaluate("it => it.scrollLeft") > 50
        cells = region.locator("tbody tr").first.locator("td")
        agent, side, last = (cells.nth(at).bounding_box() for at in (0, 1, -1))
        assert agent["x"] >= 0
        assert side["x"] == pytest.approx(agent["x"] + agent["width"], abs=1)
        assert side["x"] + side["width"] <= last["x"]


def test_long_names_leave_room_for_the_numbers_at_every_width(page_of):
    agents = [
        f"--agent={{ name = '{letter * 60}', spec = 'random' }}" for letter in "AB"
    ]
    page = page_of("--game=leopards", *agents, "--rounds=2")
    for width in (320, 545, 667, 850):
        page.set_viewport_size({"width": width, "height": 400})
        for table in page.locator("table").all():
            names = (
                table.locator("tbody tr")
                .first.locator("td.text:nth-child(-n + 2)")
                .all()
            )
            assert sum(cell.bounding_box()["width"] for cell in names) < 0.65 * width


def test_a_game_from_a_setup_starts_there_and_an_unsolved_one_advises_nothing(
    page_of, tmp_path
):
    (tmp_path / "words.txt").write_text(
        "[few=b2/many=c3/hand=6/turn=few]", encoding="utf-8"
    )
    page = page_of(
        "--game=leopards", "--agent=random", "--opening-file=words.txt", "--rounds=1"
    )
    assert pieces(page) == {"b2": "T", "c3": "L"}
    shutil.rmtree(tmp_path / "out")
    page = page_of("--game=fox-and-geese", "--agent=random", "--rounds=1")
    expect(page.locator("#review")).to_contain_text("not solved")


def test_twelve_agents_make_short_menus_and_a_matrix_that_fits_a_phone(page_of):
    sweep = "/".join(str(count) for count in range(1, 13))
    page = page_of("--game=len-choa", f"--agent=mcts:iterations={sweep}", "--rounds=1")
    page.set_viewport_size(PHONE)
    lengths = page.eval_on_selector_all("select", "all => all.map(it => it.length)")
    assert lengths == [1, 12, 12, 1]
    expect(page.locator("#review")).to_contain_text("pardal analyse marks")
    matrix = page.locator(".chart .scroll:visible").first
    assert matrix.evaluate("it => it.scrollWidth") <= PHONE["width"]


def test_the_steps_to_reproduce_give_the_same_analysis(page, folder, tmp_path):
    text = page.locator("#reproduce pre").first.text_content()
    (tmp_path / "experiment.toml").write_text(text, encoding="utf-8")
    for line in page.inner_text("#again").splitlines():
        pardal(tmp_path, *shlex.split(line)[1:])
    assert rows(tmp_path / "again", "accuracy.csv") == rows(folder, "accuracy.csv")
    assert page.inner_text("#verify") == "pardal verify ."


def test_the_steps_to_reproduce_start_outside_programs(page_of, tmp_path):
    script = Path(__file__).parents[4] / "scripts" / "example_agent.py"
    command = json.dumps([sys.executable, str(script)])
    agent = f'--agent={{ name = "Mine", command = {command} }}'
    page = page_of("--game=len-choa", agent, "--rounds=2")
    assert "analyse" not in page.inner_text("#again")
    said = pardal(tmp_path / "out", *page.inner_text("#verify").split()[1:])
    assert "2 of 2" in said


# Where each ASCII letter and digit of an element stands, line by line.
ORDER = """all => all.map(element => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const places = [];
  while (walker.nextNode()) {
    for (const { index } of walker.currentNode.data.matchAll(/[!-~]/g)) {
      const range = new Range();
      range.setStart(walker.currentNode, index);
      range.setEnd(walker.currentNode, index + 1);
      const { left, bottom } = range.getBoundingClientRect();
      places.push([Math.round(bottom / 12), left]);
    }
  }
  const isTurned = (place, at) => at > 0 && place[0] === places[at - 1][0] && place[1] < places[at - 1][1];
  return places.some(isTurned) ? element.textContent : null;
}).filter(Boolean)"""


def test_right_to_left_names_leave_the_text_around_them_in_order(page_of):
    names = ["\u05d1\u05d5\u05d8", "\u0644\u0627\u0639\u0628", "\u202e\u00e9"]
    specs = ["random", "greedy", "mcts:iterations=5"]
    agents = [
        f'--agent={{ name = "{name}", spec = "{spec}" }}'
        for name, spec in zip(names, specs, strict=True)
    ]
    game = '--game={ name = "\u05e0\u05de\u05e8", spec = "leopards" }'
    page = page_of(game, *agents, "--rounds=20")
    page.click("#to-end")
    texts = "h1, h3, li, p, figcaption, th"
    assert page.eval_on_selector_all(texts, ORDER) == []
    page.evaluate(
        "document.body.innerHTML = document.body.innerHTML.replace(/[\u2068\u2069]/g, '')"
    )
    assert page.eval_on_selector_all(texts, ORDER) != []
