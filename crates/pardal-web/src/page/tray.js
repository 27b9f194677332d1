// The pentominoes beside the board.

import { byId, make, makeSvg } from "./dom.js";
import { BoardDrawing } from "./outline.js";
import { kind } from "./overlay.js";
import { menu } from "./server.js";
import { centred } from "./shapes.js";

/** @import { Hand, Move } from "./server.js" */

/** Each piece by its letter, as it was last turned. */
export const pieces = new Map(
  menu.pieces.map(({ mark, squares }) => {
    const svg = makeSvg();
    const tile = make("button", { ariaLabel: `Piece ${mark[0]}` }, svg, make("span", {}, mark[0]));
    return [mark[0], { mark, shape: centred(squares), svg, tile }];
  }),
);

/**
 * The piece that a move picks or places.
 * @param {Move} move
 */
export const pieceOf = (move) => move.mark?.[0] ?? move.text;

/**
 * Lays out who holds what.
 * @param {Hand[]} hands
 */
export function fillTray(hands) {
  const rows = hands.filter((hand) => hand.letters.length > 0).map(({ name, isOnTurn, letters }) => {
    const heading = name ? [make("h2", {}, name)] : [];
    return make("div", { className: isOnTurn ? "hand" : "hand waiting" }, ...heading, ...letters.map((letter) => pieces.get(letter).tile));
  });
  byId("tray").replaceChildren(...rows);
}

/**
 * Draws each piece as it is turned, in the colour of the best of its moves.
 * @param {Move[]} legal
 * @param {unknown} held
 */
export function paintTray(legal, held) {
  for (const [letter, { mark, shape, svg, tile }] of pieces) {
    const moves = legal.filter((move) => pieceOf(move) === letter);
    const best = Math.max(...moves.map((move) => move.value?.[0] ?? 0.5));
    tile.className = Number.isInteger(best) ? kind([best, null]) : "";
    Object.assign(tile, { ariaDisabled: String(moves.length === 0), ariaPressed: String(letter === held), tabIndex: moves.length > 0 ? 0 : -1 });
    if (svg.dataset.shape === String(shape)) continue;
    svg.dataset.shape = String(shape);
    const [left, top] = [0, 1].map((axis) => Math.min(...shape.map((square) => square[axis])));
    const squares = shape.map(([x, y]) => [x - left, y - top]);
    const outline = { cells: squares.map(([x, y]) => /** @type {[number, number, string]} */ ([x, y, ""])), lines: [], columnLabels: [], rowLabels: [], points: null };
    new BoardDrawing(svg, outline).draw(squares.map(() => ["", mark[1]]));
    const corner = [0, 1].map((axis) => (Math.max(...squares.map((square) => square[axis])) + 1) / 2 - 2.6);
    svg.setAttribute("viewBox", `${corner.join(" ")} 5.2 5.2`);
  }
}
