// Makes a move by choosing points: one for a drop, or a piece and then where it goes.

import { inWords, kind } from "./overlay.js";

/** @import { Overlay } from "./overlay.js" */
/** @import { Move } from "./server.js" */
/** @import { Attempt, Scene } from "./table.js" */

export class Moving {
  /** @type {number | null} The cell of the piece in hand. */
  held = null;

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.letGo();
  }

  /** In a chain of jumps, the piece that has jumped stays in hand. */
  letGo() {
    const jumper = this.scene.latest.at(-1)?.to[0];
    this.held = this.#canMove(jumper) ? jumper : null;
  }

  /**
   * What a choice of this cell would be if it were legal, or else why it is no move at all.
   * @param {number} cell
   * @returns {Attempt}
   */
  attempt(cell) {
    const [{ outline, marks, legal }, from] = [this.scene, this.held];
    const name = (/** @type {number} */ own) => outline.cells[own][2];
    if (from !== null) return { text: `${name(from)}-${name(cell)}` };
    if (this.#open().length > 0) return { text: name(cell) };
    if (!marks[cell]) return { reason: "first choose a piece to move" };
    const isOwn = legal.some((move) => move.mark?.[0] === marks[cell][0]);
    return { reason: `the piece on ${name(cell)} ${isOwn ? "has no legal move" : "belongs to the other side"}` };
  }

  /**
   * Takes the piece on a cell, if it can move.
   * @param {number} cell
   */
  grab(cell) {
    if (this.#canMove(cell) && this.movesAt(cell).length === 0) this.held = cell;
  }

  /**
   * Takes the piece that `move` needs, and gives the cell at which it is made.
   * @param {Move} move
   */
  prepare(move) {
    this.held = move.from;
    return this.#target(move) ?? null;
  }

  /**
   * The moves that a choice of this cell would make.
   * @param {number} cell
   */
  movesAt(cell) {
    return this.#open().filter((move) => this.#target(move) === cell);
  }

  /**
   * Whether a choice of this cell does anything.
   * @param {number} cell
   */
  responds(cell) {
    return this.#canMove(cell) || this.movesAt(cell).length > 0;
  }

  /** @param {Overlay} overlay */
  paint(overlay) {
    if (this.held === null) {
      const slides = this.scene.legal.filter((move) => move.from !== null);
      for (const cell of new Set(slides.map((move) => move.from))) overlay.ring(cell, "open");
      for (const move of slides) if (move.value) overlay.arrow(move, kind(move.value));
    } else overlay.ring(this.held, "advice");
    for (const move of this.#open()) overlay.target(this.#target(move), move);
  }

  /** @param {number | null} cursor */
  guide(cursor) {
    const moves = cursor === null ? [] : this.movesAt(cursor);
    if (moves.length > 0) return moves.map(inWords).join(", or ");
    if (this.held !== null) return this.held === this.scene.latest.at(-1)?.to[0] ? "It can jump again." : "Choose where it goes.";
    return this.#open().length > 0 ? "Choose a point for a new piece." : "Choose a piece to move.";
  }

  #open() {
    return this.scene.legal.filter((move) => move.from === this.held && move.to.length > 0);
  }

  /** @param {number} cell */
  #canMove(cell) {
    return this.scene.legal.some((move) => move.from === cell);
  }

  /** @param {Move} move */
  #target({ to }) {
    return to.find((cell) => !this.scene.marks[cell]) ?? to[0];
  }
}
