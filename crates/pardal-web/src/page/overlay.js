// Draws moves and their values over a board.

import { BoardDrawing } from "./outline.js";

/** @import { Move, Value } from "./server.js" */

/**
 * `win`, `draw` or `loss`, which are classes of the style sheet too.
 * @param {Value} value
 */
export const kind = ([sign]) => ["loss", "draw", "win"][sign + 1];

/**
 * Such as `+13` for a win in 13 plies, so that no value is told by its colour alone.
 * @param {Value} value
 */
export const symbol = ([sign, plies]) => `${"−=+"[sign + 1]}${plies ?? ""}`;

/**
 * Such as `b0-a1: a win in 13 plies`.
 * @param {Move} move
 */
export function inWords({ text, value }) {
  if (!value) return text;
  const distance = value[1] ? ` in ${value[1]} ${value[1] === 1 ? "ply" : "plies"}` : "";
  return `${text}: a ${kind(value)}${distance}`;
}

/** A layer on top of a drawing. Each `look` is a list of classes. */
export class Overlay {
  /** @param {BoardDrawing} drawing */
  constructor(drawing) {
    this.drawing = drawing;
    this.layer = drawing.add("g", {});
  }

  clear() {
    this.layer.replaceChildren();
  }

  /**
   * @param {Move} move
   * @param {string} look
   */
  move(move, look) {
    if (move.to.length === 0) return;
    if (move.from !== null) this.arrow(move, look);
    if (this.drawing.outline.points) this.ring(move.to[0], look);
    else this.area(move.to, look);
  }

  /**
   * Tints some squares, and draws the line around them.
   * @param {number[]} cells
   * @param {string} look
   */
  area(cells, look) {
    const tint = this.tint(cells, look);
    this.#add("path", { class: `edge ${look}`, d: BoardDrawing.border(this.#squares(cells)) });
    return tint;
  }

  /**
   * @param {number[]} cells
   * @param {string} look
   */
  tint(cells, look) {
    const squares = this.#squares(cells).map(([x, y]) => `M${x} ${y}h1v1h-1z`);
    return this.#add("path", { class: `area ${look}`, d: squares.join(""), "data-cells": this.#names(cells) });
  }

  /**
   * @param {number} cell
   * @param {string} look
   */
  ring(cell, look, r = 0.52) {
    const [cx, cy] = this.drawing.centre(cell);
    this.#add("circle", { class: `ring ${look}`, cx, cy, r, "data-cells": this.#names([cell]) });
  }

  /**
   * Marks a cell to choose for `move`: with its value if that is known, and else with a dot.
   * @param {number} cell
   * @param {Move} move
   */
  target(cell, { value, text }) {
    const [cx, cy] = this.drawing.centre(cell);
    const size = this.drawing.outline.points ? 1 : 0.6;
    this.#add("circle", { class: `disc ${value ? kind(value) : "open"}`, cx, cy, r: size * (value ? 0.38 : 0.17), "data-move": text });
    if (value) this.write(cell, symbol(value), "#fff");
  }

  /**
   * @param {number} cell
   * @param {string} text
   * @param {string} fill
   */
  write(cell, text, fill) {
    const [x, y] = this.drawing.centre(cell);
    this.drawing.write(text, { x, y, fill, "font-size": text.length > 3 ? 0.24 : 0.3, "font-weight": 600 }, this.layer);
  }

  /**
   * @param {Move} move
   * @param {string} look
   */
  arrow({ from, to, text }, look) {
    const [[x1, y1], [x2, y2]] = [from, to[0]].map((cell) => this.drawing.centre(cell));
    const [length, angle] = [Math.hypot(x2 - x1, y2 - y1), (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI];
    const [tail, tip] = look === "latest" ? [0.15, length - 0.5] : [0.44, length - 0.2];
    const d = `M${tail} -.08H${tip - 0.36}v-.14L${tip} 0l-.36 .22v-.14H${tail}z`;
    this.#add("path", { class: `arrow ${look}`, d, transform: `translate(${x1} ${y1}) rotate(${angle})`, "data-move": text });
  }

  /** @param {number[]} cells */
  #squares(cells) {
    return cells.map((cell) => this.drawing.outline.cells[cell]).map(([x, y]) => [x, y]);
  }

  /** @param {number[]} cells */
  #names(cells) {
    return cells.map((cell) => this.drawing.outline.cells[cell][2]).join(" ");
  }

  /**
   * @param {string} tag
   * @param {Record<string, string | number>} attributes
   */
  #add(tag, attributes) {
    return /** @type {SVGElement} */ (this.drawing.add(tag, attributes, "", this.layer));
  }
}
