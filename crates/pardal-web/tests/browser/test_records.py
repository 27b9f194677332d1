"""No move is lost, and a newcomer is told what to do."""

import pytest
from board import (
    PHONE,
    WAITING,
    click,
    moves,
    needs_chromium,
    place_of,
    play_out,
    press,
    preview,
    watch_orders,
)
from playwright.sync_api import expect


def expect_moves(page, played):
    expect(page.locator("#moves button")).to_have_text(
        [f"{n}. {move}" for n, move in enumerate(played, 1)]
    )


def choose(page, game, options=None):
    page.select_option("#game", game)
    if options is not None:
        page.fill("#game-options", options)
        page.press("#game-options", "Enter")


def open_after_a_reply(open_board, *flags):
    page = open_board("--game", "leopards", "--agent", "greedy", *flags)
    click(page, "b0")
    expect(page.locator("#moves button")).to_have_count(2)
    expect(page.locator("#status")).to_have_text(WAITING)
    return page, moves(page)


def test_a_change_of_side_or_agent_takes_no_move_away(open_board):
    page = open_board(
        "--game",
        "leopards",
        "--agent",
        "alphabeta:ms=60000,eval=none",
        "--side",
        "second",
    )
    page.select_option("#side", index=0)
    page.select_option("#agent", "greedy")
    press(page, "New game")
    expect(page.locator("#status")).to_have_text("Your move, as tiger.")
    click(page, "b0")
    expect(page.locator("#aside")).to_contain_text("greedy played")
    played = moves(page)
    page.select_option("#agent", "perfect")
    page.fill("#agent-options", "depth=1")
    page.press("#agent-options", "Enter")
    expect(page.locator("#setup-problem")).to_contain_text("unknown option")
    expect(page.locator("#aside")).to_contain_text("greedy played")
    page.select_option("#side", index=1)
    expect(page.locator("#aside")).to_contain_text("perfect played")
    expect(page.locator("#agent-options")).to_have_value("")
    assert moves(page)[:2] == played


def test_each_game_keeps_its_side_and_its_result(open_board):
    page = open_board("--game", "leopards", "--agent", "perfect")
    played = play_out(
        page, "leopards", lambda move: click(page, *move.replace("x", "-").split("-"))
    )
    choose(page, "kaooa")
    expect(page.locator("#about")).to_contain_text("kaooa")
    page.select_option("#side", index=1)
    expect(page.locator("#moves button")).to_have_count(1)
    for game in ["pentomino-draft", "cram", "leopards"]:
        choose(page, game)
    expect_moves(page, played)
    expect(page.locator("#status")).to_contain_text("You lose")
    expect(page.locator("#side")).to_have_value("tiger (first)")
    page.select_option("#side", index=1)
    page.reload()
    expect(page.locator("#status")).to_contain_text("You lose")


def test_a_game_is_the_same_however_its_options_are_typed(open_board):
    page, played = open_after_a_reply(open_board)
    choose(page, "leopards", "leopards=7")
    page.reload()
    expect_moves(page, played)
    choose(page, "leopards", "leopards=5")
    expect(page.locator("#notes")).to_contain_text("in hand: 5")
    choose(page, "kaooa")
    expect(page.locator("#about")).to_contain_text("kaooa")
    choose(page, "leopards")
    expect(page.locator("#notes")).to_contain_text("Leopards in hand: 5")


def test_what_is_replaced_can_be_brought_back(open_board):
    page, played = open_after_a_reply(open_board)
    press(page, "New game")
    expect_moves(page, [])
    expect(page.locator("#undo")).to_have_attribute("aria-disabled", "false")
    press(page, "Undo")
    expect_moves(page, played)
    press(page, "Analyse")
    pasted = ["b1", "a1", "b1-c1", "b2"]
    page.fill("#pasted", " ".join(pasted))
    press(page, "Load")
    expect_moves(page, pasted)
    page.locator("#moves button").nth(2).click()
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#aside")).to_contain_text("After move 2 of 4")
    press(page, "Play from here")
    expect_moves(page, pasted[:2])
    press(page, "Bring it back")
    expect_moves(page, played)
    press(page, "Analyse")
    page.fill("#pasted", "")
    press(page, "Load")
    expect(page.locator("#moves-problem")).to_contain_text("no move")
    expect_moves(page, pasted)
    press(page, "Analyse my game")
    expect_moves(page, played)
    press(page, "Analysis of leopards, 4 moves")
    expect_moves(page, pasted)


def test_undo_goes_on_through_a_game_that_it_brought_back(open_board):
    page = open_board(
        "--game", "leopards", "--agent", "greedy", "--side", "second", "--moves", "b0"
    )
    click(page, "c3")
    expect(page.locator("#moves button")).to_have_count(3)
    played = moves(page)
    press(page, "New game")
    expect(page.locator("#moves button")).to_have_count(1)
    for left in [played, played[:1]]:
        expect(page.locator("#status")).to_contain_text("Your move")
        press(page, "Undo")
        expect_moves(page, left)


def test_variations_push_no_game_off_the_shelf(open_board):
    page, played = open_after_a_reply(open_board)
    press(page, "New game")
    page.evaluate("""async () => {
        const { openStudy, newStudy } = await import("./state.js");
        for (let turn = 0; turn < 300; turn++) {
            const study = newStudy({ start: "", moves: [["a1", "b1"][turn % 2]] }, 1, true);
            openStudy({ ...study, turn: turn % 150 });
        }
    }""")
    expect(page.locator("#earlier button")).to_have_count(101)
    page.locator("#earlier button").last.click()
    expect_moves(page, played)


def test_a_failed_request_is_tried_again_and_moves_are_copied_without_it(open_board):
    page, played = open_after_a_reply(open_board)
    page.evaluate("() => { navigator.clipboard.writeText = async () => {}; }")
    page.route("**/position", lambda route: route.abort())
    press(page, "Undo")
    press(page, "Try again")
    page.unroute("**/position")
    press(page, "Try again")
    expect(page.locator("#board [data-cell]")).to_have_count(0)
    page.route("**/position", lambda route: route.abort())
    click(page, "b0")
    expect(page.locator("#error")).to_contain_text("does not answer")
    press(page, "Copy moves")
    expect(page.locator("#copied")).to_have_text("Copied: b0")
    page.unroute("**/position")
    press(page, "Try again")
    expect_moves(page, played)


def test_a_position_is_pasted_played_and_copied(open_board):
    word = "[few=b2/many=a1+c3/hand=4/turn=many]"
    page = open_board("--game", "leopards", "--agent", "greedy")
    page.evaluate("() => { navigator.clipboard.writeText = async () => {}; }")
    press(page, "Analyse")
    page.fill("#pasted", word.upper())
    press(page, "Load")
    expect(page.locator("#aside")).to_have_text("The given position.")
    press(page, "Play from here")
    expect(page.locator("#status")).to_have_text("Your move, as leopards.")
    press(page, "Copy position")
    expect(page.locator("#copied")).to_have_text(f"Copied: {word}")
    click(page, "b0")
    expect(page.locator("#aside")).to_contain_text("greedy played")


def test_the_rules_the_goal_and_the_reason_for_a_refusal_are_shown(open_board):
    page = open_board("--game", "hare-and-hounds", "--agent", "greedy")
    expect(page.locator("#rules")).to_contain_text("never moves left")
    expect(page.locator("#board .goal")).not_to_have_count(0)
    for cells, reason in [
        (["e2"], "other side"),
        (["c2"], "first choose"),
        (["b1", "d3"], "not next to"),
    ]:
        click(page, *cells)
        expect(page.locator("#guide")).to_contain_text(reason)
    choose(page, "corners-mini")
    expect(page.locator("#tray")).to_contain_text("Your hand")
    page.focus("#game")
    page.keyboard.press("l")
    click(page, "g2")
    expect(page.locator("#guide")).to_contain_text("must cover")
    expect(page.locator("#game")).to_have_value("corners-mini")


def test_a_preview_stays_put_and_a_selection_makes_no_move(open_board):
    page = open_board("--agent", "greedy")
    press(page, "Piece X")
    shown = preview(page)
    page.mouse.move(*place_of(page, "b2"))
    assert preview(page) != shown
    page.hover("#status")
    assert preview(page) == shown
    page.mouse.down()
    page.mouse.move(*place_of(page, "b2"))
    page.mouse.up()
    assert moves(page) == []


def test_a_stopped_solve_goes_on_where_it_was(open_board):
    page = open_board(
        "--agent",
        "random",
        "--moves",
        "N:c4d4d5e5f5 I:a1a2a3a4a5",
        "--game",
        "pentomino",
    )
    press(page, "Analyse")
    expect(page.locator("#legal :is(.win, .loss)").first).to_be_visible()
    page.locator("#solving").get_by_role("button", name="Stop").click()
    orders = watch_orders(page)
    press(page, "Go on")
    expect(page.locator("#solving")).to_contain_text("Solving")
    assert orders[0]["known"] > 0


@needs_chromium
def test_a_puzzle_keeps_its_shape_and_lets_pieces_be_lifted(open_board):
    page = open_board()
    press(page, "Puzzles")
    page.fill("#drawn", "20x3")
    press(page, "Load")
    expect(page.locator("#status")).to_have_text("8 completions left.")
    press(page, "Piece I")
    page.mouse.dblclick(*place_of(page, "3,1"), delay=100)
    expect(page.locator("#board [data-cell]")).to_have_count(5)
    press(page, "Piece L")
    page.reload()
    page.locator("#shapes button").first.click()
    expect(page.locator("#status")).to_contain_text("9,356")
    press(page, "Your puzzle 1")
    expect(page.locator("#board [data-cell]")).to_have_count(5)
    press(page, "Piece L")
    click(page, page.locator("#board [data-cell]").first.get_attribute("data-cell"))
    expect(page.locator("#board [data-cell]")).to_have_count(0)
    page.fill("#drawn", "30x2")
    press(page, "Load")
    expect(page.locator("#status")).to_have_text("This puzzle has no solution.")


@pytest.mark.parametrize("game", ["pentomino-teams", "bagh-chal", "corners"])
def test_every_mode_fits_every_width(open_board, game):
    page = open_board("--game", game, "--agent", "random", device=PHONE)
    for mode in ["play", "analysis", "puzzle"]:
        page.locator(f"[data-mode={mode}]").click()
        for width, height in [
            (320, 568),
            (390, 844),
            (568, 320),
            (667, 375),
            (768, 1024),
            (850, 400),
        ]:
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate("document.documentElement.scrollWidth") <= width, (
                mode,
                width,
            )
            cut = "all => all.filter(it => it.scrollWidth > it.clientWidth + 1).map(it => it.textContent)"
            assert page.eval_on_selector_all("#stage .row button", cut) == [], (
                mode,
                width,
            )
            assert page.locator("#board").bounding_box()["height"] <= height, (
                mode,
                width,
            )
