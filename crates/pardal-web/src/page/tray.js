// The pieces beside the board.

import { byId, make, makeSvg } from "./dom.js";
import { BoardDrawing } from "./outline.js";
import { kind } from "./overlay.js";
import { centred } from "./shapes.js";

/** @import { Move, Piece, Tray } from "./server.js" */
/** @import { Shape } from "./shapes.js" */

/** @type {Map<string, Piece & {pose: {shape: Shape}, tile: HTMLElement}>} Those of the side on turn, by name. */
export const pieces = new Map();

/** @type {Map<string, {shape: Shape}>} How each piece was last turned. */
const poses = new Map();

/**
 * The name of the piece that a move picks or places.
 * @param {Move} move
 */
export const pieceOf = (move) => move.text.split(":")[0];

/**
 * Lays out who holds what.
 * @param {Tray | null} tray
 * @param {number} [reader] The person's side.
 */
export function fillTray(tray, reader) {
  pieces.clear();
  const rows = (tray?.hands ?? []).filter((hand) => hand.pieces.length > 0).map(({ name, side, isOnTurn, pieces: held }) => {
    const tiles = held.map((piece) => {
      const key = JSON.stringify([piece.name, piece.squares, tray.turns]);
      const pose = poses.get(key) ?? { shape: centred(piece.squares) };
      const label = make("span", {}, piece.left > 1 ? `${piece.name} ×${piece.left}` : piece.name);
      const tile = make("button", { ariaLabel: `Piece ${piece.name}`, ariaDisabled: "true", tabIndex: -1 }, makeSvg(), label);
      poses.set(key, pose);
      drawPiece(tile.querySelector("svg"), pose.shape, piece.mark[1]);
      if (isOnTurn) pieces.set((tile.dataset.piece = piece.name), { ...piece, pose, tile });
      return tile;
    });
    const className = `hand${isOnTurn ? "" : " waiting"}${held.length > 12 ? " many" : ""}`;
    const title = side === null ? name : side === reader ? `Your hand, as ${name}` : `Hand of ${name}`;
    return make("div", { className }, ...(title ? [make("h2", {}, title)] : []), ...tiles);
  });
  byId("tray").replaceChildren(...rows);
}

/**
 * Draws each piece as it is turned, in the colour of the best of its moves.
 * @param {Move[]} legal
 * @param {unknown} held
 * @param {Move | null} advised
 */
export function paintTray(legal, held, advised) {
  for (const [name, { mark, pose, tile }] of pieces) {
    const moves = legal.filter((move) => pieceOf(move) === name);
    const best = Math.max(...moves.map((move) => move.value?.[0] ?? 0.5));
    tile.className = Number.isInteger(best) ? kind([best, null]) : "";
    tile.classList.toggle("advice", moves.includes(advised));
    Object.assign(tile, { ariaDisabled: String(moves.length === 0), ariaPressed: String(name === held), tabIndex: moves.length > 0 ? 0 : -1 });
    drawPiece(tile.querySelector("svg"), pose.shape, mark[1]);
  }
}

/**
 * @param {SVGElement} svg
 * @param {Shape} shape
 * @param {number[]} colour
 */
export function drawPiece(svg, shape, colour) {
  if (svg.dataset.shape === String(shape)) return;
  svg.dataset.shape = String(shape);
  const [left, top] = [0, 1].map((axis) => Math.min(...shape.map((square) => square[axis])));
  const squares = shape.map(([x, y]) => [x - left, y - top]);
  const outline = { cells: squares.map(([x, y]) => /** @type {[number, number, string]} */ ([x, y, ""])), lines: [], goals: [], columnLabels: [], rowLabels: [], points: null };
  new BoardDrawing(svg, outline).draw(squares.map(() => ["", colour]));
  const extent = [0, 1].map((axis) => Math.max(...squares.map((square) => square[axis])) + 1);
  const side = Math.max(5, ...extent) + 0.2;
  svg.setAttribute("viewBox", `${extent.map((own) => (own - side) / 2).join(" ")} ${side} ${side}`);
}
