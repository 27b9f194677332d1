// The mouse and fingers on the table.

import { byId } from "./dom.js";
import { table } from "./table.js";

/** How far from a cell's centre a pointer is still on it, in widths of a piece. */
const REACH = 0.85;

const board = /** @type {SVGSVGElement} */ (/** @type {Element} */ (byId("board")));

/** @type {{cell: number, places: boolean} | null} Where a finger came down, until it slides to another cell. */
let tap = null;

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
  board.onmousedown = (event) => event.preventDefault();
  board.onpointerdown = (event) => {
    /** @type {HTMLElement} */ (document.activeElement).blur();
    const cell = cellAt(event);
    if (cell === null || event.button !== 0) return;
    const places = previewsFirst(event) && table.isAimed && table.hand.movesAt(table.cursor).some((move) => move.to.includes(cell));
    tap = { cell, places };
    if (!places) table.point(cell);
    table.grab(cell);
  };
  board.onpointermove = (event) => {
    const cell = cellAt(event);
    if (cell === null || cell === tap?.cell) return;
    tap = null;
    table.point(cell);
  };
  board.onpointerup = (event) => {
    const [cell, places] = [cellAt(event), tap?.places];
    tap = null;
    if (cell === null || event.button !== 0) return;
    if (!previewsFirst(event)) table.choose(cell);
    else if (places) table.choose(table.cursor);
  };
  board.oncontextmenu = (event) => {
    if (!table.holdsPiece) return;
    event.preventDefault();
    // A finger that rests on the board asks for this menu too.
    if (event.button === 2) byId(event.shiftKey ? "flip" : "turn").click();
  };
  addEventListener("pointerup", () => (dragged = null));
  const [tray, nameAt] = [byId("tray"), (/** @type {Event} */ { target }) => /** @type {HTMLElement} */ (target).closest("button")?.dataset.piece];
  tray.onclick = (event) => table.take(nameAt(event));
  tray.onpointerdown = (event) => (dragged = event.pointerType === "mouse" ? nameAt(event) : null);
  tray.onpointerout = (event) => {
    if (dragged && dragged === nameAt(event) && table.hand.held !== dragged) table.take(dragged);
  };
}
