// The mouse and fingers on the table.

import { byId } from "./dom.js";
import { Placing } from "./placing.js";
import { table } from "./table.js";

/** How far from a cell's centre a pointer is still on it, in widths of a piece. */
const REACH = 0.85;

const board = /** @type {SVGSVGElement} */ (/** @type {Element} */ (byId("board")));

/** @type {{cell: number | null, places: boolean} | null} The press that began on the board. Its cell is null once it slides. */
let press = null;

/** @type {string | null} The piece of the tray on which the mouse button went down. */
let dragged = null;

/** @param {PointerEvent} event */
function cellAt({ clientX, clientY }) {
  if (!table.scene) return null;
  const at = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM().inverse());
  return table.nearest((x, y) => (Math.hypot(x - at.x, y - at.y) > REACH ? Infinity : Math.hypot(x - at.x, y - at.y)));
}

/**
 * A finger cannot hover, so its first tap only shows the piece, and a tap on that places it.
 * @param {PointerEvent} event
 */
const previewsFirst = (event) => event.pointerType !== "mouse" && table.holdsPiece;

export function listenToPointer() {
  // A click leaves the focus off the board, so that the arrow keys go on stepping through an analysis.
  board.onmousedown = (event) => {
    event.preventDefault();
    // In a puzzle the second click would take back the first.
    if (event.detail > 1 && table.scene?.onLift) press = null;
  };
  board.onpointerdown = (event) => {
    /** @type {HTMLElement} */ (document.activeElement).blur();
    const cell = cellAt(event);
    if (event.button === 1 && table.holdsPiece) byId("flip").click();
    if (cell === null || event.button !== 0) return;
    const places = previewsFirst(event) && table.hand instanceof Placing && table.hand.shownAt(table.cursor).includes(cell) && !table.canLift(cell);
    press = { cell, places };
    if (!places) table.point(cell);
    table.grab(cell);
  };
  board.onpointermove = (event) => {
    const cell = cellAt(event);
    if (cell === null || cell === press?.cell) return;
    if (press) press = { cell: null, places: false };
    if (event.pointerType === "mouse") table.hover(cell);
    else table.point(cell);
  };
  board.onpointerleave = () => table.holdsPiece && table.hover(table.anchor);
  board.onpointerup = (event) => {
    const cell = cellAt(event);
    // A press that began elsewhere, such as a selection of text, makes no move.
    if (cell === null || event.button !== 0 || !(press || dragged)) return;
    if (press?.places) table.choose(table.cursor);
    else if (!previewsFirst(event) || (press?.cell === cell && table.canLift(cell))) table.choose(cell);
  };
  board.oncontextmenu = (event) => {
    if (!table.holdsPiece) return;
    event.preventDefault();
    // A finger that rests on the board asks for this menu too.
    if (event.button === 2) byId("turn").click();
  };
  addEventListener("pointerup", () => (press = dragged = null));
  const [tray, nameAt] = [byId("tray"), (/** @type {Event} */ { target }) => /** @type {HTMLElement} */ (target).closest("button")?.dataset.piece];
  tray.onclick = (event) => table.take(nameAt(event));
  tray.onpointerdown = (event) => (dragged = event.pointerType === "mouse" ? nameAt(event) : null);
  tray.onpointerout = (event) => {
    if (dragged && dragged === nameAt(event) && table.hand.held !== dragged) table.take(dragged);
  };
}
