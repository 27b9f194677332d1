"""Playing, analysing and puzzles on the board."""

import re
from pathlib import Path

from board import (
    ENDED,
    PHONE,
    WAITING,
    click,
    moves,
    needs_chromium,
    place_of,
    play_out,
    press,
    preview,
    review_of,
    solve,
    watch_orders,
    worst_for_second,
)
from playwright.sync_api import expect


def test_a_hunt_is_played_by_mouse_and_its_review_leads_to_the_analysis(open_board):
    page = open_board()
    page.select_option("#game", "leopards")
    expect(page.locator("#status")).to_have_text("Your move, as tiger.")
    page.fill("#game-options", "leopards=5")
    page.press("#game-options", "Enter")
    expect(page.locator("#notes")).to_contain_text("Leopards in hand: 5")
    page.select_option("#agent", "perfect")
    page.select_option("#side", label="leopards (second)")
    expect(page.locator("#status")).to_have_text("Your move, as leopards.")
    played = play_out(
        page,
        "leopards:leopards=5",
        lambda move: click(page, *re.split("[-x]", move)),
        worst_for_second,
    )
    expect(page.locator("#status")).to_contain_text("You lose")
    review = review_of("leopards:leopards=5", played, "second (leopards)")
    expect(page.locator("#conclusion")).to_have_text(review)
    ply, lost, better = re.fullmatch(
        r"Move (\d+), (\S+), lost .* Better: (\S+)\.", review
    ).groups()
    expect(page.locator("#review figcaption")).to_have_text(
        [f"Played: {lost}", f"Better: {better}"]
    )
    orders = watch_orders(page)
    press(page, f"Analyse move {ply}")
    expect(page.locator(f'#board .loss[data-move="{lost}"]')).to_be_visible()
    expect(
        page.locator(f'#board :is(.win, .draw)[data-move="{better}"]')
    ).to_be_visible()
    expect(page.locator("#conclusion")).to_have_text(
        review.replace("for you", "for second (leopards)")
    )
    assert {order["task"] for order in orders} == {"values", "think"}


def test_a_side_that_never_had_a_chance_is_told_so(open_board):
    # Here the tiger has a quick and a slow way to lose.
    line = "b0 a3 b0-a1 b0 a1-b1 a1 b1-c1 b1 c1-c2 c3"
    page = open_board("--game", "leopards", "--agent", "perfect", "--moves", line)

    def quickest_loss(game, played):
        return min(solve(game, played), key=lambda move: move["plies"])["move"]

    play_out(
        page,
        "leopards",
        lambda move: click(page, *re.split("[-x]", move)),
        quickest_loss,
    )
    expect(page.locator("#conclusion")).to_contain_text(
        "For you the game was lost from the start"
    )
    expect(page.locator("#conclusion")).to_contain_text("shortened it most")
    expect(page.locator("#review figcaption")).to_have_count(2)
    press(page, "Play the other side")
    expect(page.locator("#status")).to_have_text("Your move, as leopards.")


def test_the_review_goes_back_through_the_early_moves_only_as_far_as_it_must(
    open_board,
):
    played = "X:e3f2f3f4g3 I:c1c2c3c4c5 P:h2h3i2i3i4 L:a1a2a3a4b1 Y:d1d2d3d4e2 N:g4h4h5i5j5 V:h1i1j1j2j3"
    page = open_board(
        "--game", "pentomino:board=10x5", "--side", "second", "--moves", played
    )
    expect(page.locator("#conclusion")).to_contain_text(
        "For you the game was already lost before move 3"
    )
    orders = watch_orders(page)
    press(page, "Review the earlier moves")
    expect(page.locator("#conclusion")).to_contain_text(
        "Move 2, I:c1c2c3c4c5, lost the game for you"
    )
    assert [order["from"] for order in orders] == [2]


def test_pentomino_is_played_by_mouse_with_undo_a_hint_and_a_reload(open_board):
    page = open_board("--agent", "greedy")
    press(page, "Piece L")
    page.mouse.move(*place_of(page, "d4"))
    seen = set()
    for turn in range(8):
        seen.add(tuple(preview(page)))
        page.keyboard.press("m") if turn == 3 else page.mouse.click(
            *place_of(page, "d4"), button="right"
        )
    assert len(seen) == 8
    cells = preview(page)
    click(page, "d4")
    expect(page.locator("#moves button")).to_have_count(2)
    played = moves(page)
    assert played[0] == f"L:{''.join(sorted(cells))}"
    page.reload()
    expect(page.locator("#board [data-cell]")).to_have_count(10)
    assert moves(page) == played
    press(page, "Undo")
    expect(page.locator("#board [data-cell]")).to_have_count(0)

    while not ENDED.match(page.inner_text("#status")):
        count = len(moves(page))
        press(page, "Hint")
        expect(page.locator("#aside")).to_contain_text("With perfect play you win")
        press(page, "Play it")
        expect(page.locator("#moves button").nth(count)).to_be_visible()
        expect(page.locator("#status")).to_have_text(WAITING)
    expect(page.locator("#status")).to_contain_text("You win")
    expect(page.locator("#conclusion")).to_contain_text(
        "For second the game was lost from the start"
    )


def test_a_draft_is_played_by_keyboard(open_board):
    game = "pentomino-draft:board=5x5"
    page = open_board("--game", game, "--agent", "random")

    def make(move):
        page.keyboard.press(move[0].lower())
        if len(move) == 1:
            return
        for turn in range(8):
            if page.locator(f'#board [data-move="{move}"]').count():
                break
            page.keyboard.press("m" if turn == 3 else "r")
        dot, cursor = (
            page.locator(f'#board [data-move="{move}"]'),
            page.locator("#board .cursor"),
        )
        for axis, keys in [
            ("cx", ["ArrowLeft", "ArrowRight"]),
            ("cy", ["ArrowUp", "ArrowDown"]),
        ]:
            steps = round(
                float(dot.get_attribute(axis)) - float(cursor.get_attribute(axis))
            )
            for _ in range(abs(steps)):
                page.keyboard.press(keys[steps > 0])
        expect(page.locator("#guide")).to_have_text(move)
        page.keyboard.press("Enter")

    played = play_out(page, game, make)
    assert len(played) > 13
    expect(page.locator("#conclusion")).not_to_be_empty()


@needs_chromium
def test_a_game_file_is_played_by_touch_and_its_names_stay_text(open_board, tmp_path):
    name = "a<img src=x onerror=alert(1)>"
    game = tmp_path / "chain.toml"
    game.write_text(
        f"""kind = "hunt"
        first = "few"
        jumps = "chain"
        captures-to-win = 2
        max-plies = 8
        lines = ["a1 b1 c1 d1 e1", "a2 b2 c2 d2 e2", "a1 a2", "c1 c2", "e1 e2"]
        few = {{ name = "{name}", start = "a1" }}
        many = {{ name = "sheep", start = "b1 d1 b2" }}"""
    )
    page = open_board("--game", str(game), "--agent", "random", device=PHONE)

    def tap(move):
        if move == "stop":
            return page.get_by_role("button", name="End the turn").tap()
        for point in re.split("[-x]", move):
            page.touchscreen.tap(*place_of(page, point))

    expect(page.locator("#status")).to_have_text(f"Your move, as {name}.")
    tap("a1xc1")
    tap("stop")
    expect(page.locator("#moves button")).to_have_count(3)
    assert play_out(page, str(game), tap)[:2] == ["a1xc1", "stop"]


def test_a_reply_of_several_moves_is_told_and_drawn_whole(open_board, tmp_path):
    game = tmp_path / "chain.toml"
    game.write_text(
        """kind = "hunt"
        first = "few"
        jumps = "chain"
        must-capture = true
        captures-to-win = 3
        lines = ["a1 b1 c1 d1 e1", "a2 b2 c2 d2 e2", "a1 a2", "c1 c2", "e1 e2"]
        few = { name = "wolf", start = "a1" }
        many = { name = "sheep", start = "b1 d1 b2 d2" }"""
    )
    page = open_board("--game", str(game), "--agent", "random", "--side", "second")
    expect(page.locator("#aside")).to_have_text(
        re.compile(r"random played a1xc1, (c1xe1|stop)\.")
    )
    expect(page.locator("#board .arrow.latest")).to_have_count(2)
    page.select_option("#side", index=0)
    press(page, "New game")
    expect(page.locator("#status")).to_have_text("Your move, as wolf.")
    click(page, "a1", "c1")
    expect(page.locator("#status")).to_have_text("Your move again, as wolf.")
    click(page, "e1")
    expect(page.locator("#moves button").nth(1)).to_have_text("2. c1xe1")


@needs_chromium
def test_a_finger_previews_a_pentomino_before_it_places_it(open_board):
    page = open_board("--agent", "random", device=PHONE)
    page.get_by_role("button", name="Piece I").tap()
    page.get_by_role("button", name="Turn").tap()
    page.touchscreen.tap(*place_of(page, "a1"))
    assert (preview(page), moves(page)) == (["a1", "a2", "a3", "a4", "a5"], [])
    page.touchscreen.tap(*place_of(page, "a3"))
    expect(page.locator("#moves button").first).to_have_text("1. I:a1a2a3a4a5")
    expect(page.locator("#undo")).to_be_in_viewport(ratio=1)
    assert (
        page.evaluate("document.documentElement.scrollWidth")
        == PHONE["viewport"]["width"]
    )


def test_the_analysis_takes_pasted_moves_and_colours_every_legal_one(open_board):
    game = "pentomino:board=5x5"
    page = open_board("--game", game, "--agent", "mcts:iterations=200")
    press(page, "Analyse")
    page.fill("#pasted", "1. I:a1a2a3a4a5 2. I:b1b2b3b4b5")
    press(page, "Load")
    expect(page.locator("#moves-problem")).to_contain_text(
        "`I:b1b2b3b4b5` is illegal: I is already"
    )
    solved = solve(game, ["I:a1a2a3a4a5"])
    wins = {move["move"] for move in solved if move["winner"] == "second"}
    expect(page.locator("#legal .win")).to_have_count(len(wins))
    expect(page.locator("#legal .loss")).to_have_count(len(solved) - len(wins))
    assert {
        chip.split()[0] for chip in page.locator("#legal .win").all_text_contents()
    } == wins
    expect(page.locator("#thought")).to_contain_text("mcts:iterations=200 would play")
    expect(page.locator("#thought tr")).to_have_count(6)
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#aside")).to_contain_text("The start.")


def test_numbered_points_are_played_and_pasted_and_a_second_tab_opens(
    open_board, browser
):
    game = Path(__file__).parents[3] / "pardal/tests/data/numbered-points.toml"
    page = open_board("--game", str(game), "--agent", "greedy")
    expect(page.locator("#status")).to_contain_text("Your move")
    click(page, "5")
    expect(page.locator("#moves button")).to_have_count(2)
    assert moves(page)[0] == "5"
    press(page, "Analyse")
    page.fill("#pasted", '[Event "Ours"]\n1. 5 0-1?! {away} 2. 9 1-0 0-1')
    press(page, "Load")
    expect(page.locator("#moves button")).to_have_count(4)
    assert moves(page) == ["5", "0-1", "9", "1-0"]
    with browser.new_page() as second:
        second.goto(page.url)
        expect(second.locator("#status")).to_contain_text("Your move")


def test_long_work_leaves_the_page_alive_and_can_be_stopped(open_board):
    page = open_board("--agent", "alphabeta:depth=12", "--side", "second")
    press(page, "Stop")
    expect(page.locator("#status")).to_have_text("Your move, as second.")
    press(page, "Analyse")
    page.select_option("#agent", "random")
    page.select_option("#game", "pentomino-draft")
    expect(page.locator("#tally")).to_contain_text("11 wins")
    page.fill("#game-options", "board=8x7")
    page.press("#game-options", "Enter")
    press(page, "Solve it")
    page.locator("#solving").get_by_role("button", name="Stop").click()
    expect(page.locator("#solving")).to_have_text("Stopped.Go on")
    page.select_option("#game", "fox-and-geese")
    expect(page.locator("#solving")).to_contain_text("too large to solve")
    expect(page.locator("#solving button")).to_have_count(0)


def test_a_puzzle_is_laid_with_its_completions_counted(open_board):
    page = open_board()
    status = page.locator("#status")
    press(page, "Puzzles")
    expect(status).to_have_text("9,356 completions left.")
    press(page, "Piece X")
    click(page, "2,2")
    expect(status).to_have_text("No completion is left.")
    press(page, "Hint")
    expect(page.locator("#aside")).to_have_text(
        "Hint: undo 1 step, to have 9,356 completions."
    )
    click(page, "2,2")
    expect(status).to_contain_text("9,356")
    click(page, "3,2")
    expect(page.locator("#board [data-cell]")).to_have_count(5)
    page.reload()
    for left in range(11, 0, -1):
        expect(page.locator("#aside")).to_contain_text(
            re.compile(f"^{5 * left} cells free")
        )
        page.keyboard.press("h")
        promised = re.search(r"in (.* completions?)", page.inner_text("#aside"))[1]
        page.keyboard.press("Enter")
        expect(status).to_have_text(f"{promised} left." if left > 1 else "Solved!")
    expect(page.locator("#board [data-cell]")).to_have_count(60)


def test_a_puzzle_takes_other_pieces(open_board):
    page = open_board()
    press(page, "Puzzles")
    page.fill("#kit", "I1 I2 V3")
    page.fill("#drawn", "3x2")
    page.locator("#kit").press("Enter")
    expect(page.locator("#status")).to_have_text("12 completions left.")


def test_a_game_from_a_placement_file_is_played_by_hints_to_its_end(open_board):
    page = open_board("--game", "corners-mini", "--agent", "random")
    status = page.locator("#status")
    expect(status).to_contain_text("Your move")
    while not ENDED.search(status.inner_text()):
        before = len(moves(page))
        press(page, "Hint")
        expect(page.locator("#aside")).to_contain_text("Hint")
        press(page, "Play it")
        expect(page.locator("#moves button").nth(before)).to_be_visible()
        expect(status).to_contain_text(WAITING)
    expect(status).to_contain_text("You win")
