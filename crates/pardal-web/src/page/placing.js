// Makes a move by turning a piece and putting it on the board.

import { inWords, kind } from "./overlay.js";
import { Grid } from "./shapes.js";
import { pieceOf, pieces } from "./tray.js";

/** @import { Overlay } from "./overlay.js" */
/** @import { Move } from "./server.js" */
/** @import { Attempt, Scene } from "./table.js" */

/** @param {number[]} cells */
const key = (cells) => String([...cells].sort());

export class Placing {
  /** @type {string | null} The name of the piece in hand. */
  held = null;

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.grid = new Grid(scene.outline);
    // No two pieces of a hand have one shape, so the cells tell the piece too.
    this.placements = new Map(scene.legal.filter((move) => move.to.length > 0).map((move) => [key(move.to), move]));
  }

  /** A piece comes from the tray, never from the board. */
  grab() {}

  letGo() {
    this.held = null;
  }

  /**
   * What a choice of this cell would be if it were legal, or else why it is no move at all.
   * @param {number} cell
   * @returns {Attempt}
   */
  attempt(cell) {
    if (this.held === null) return { reason: `first ${this.placements.size === 0 ? "pick" : "take"} one of the pieces that lie by the board` };
    const cells = this.shownAt(cell);
    if (cells.length < pieces.get(this.held).pose.shape.length) return { reason: "it would reach off the board" };
    return { text: `${this.held}:${cells.map((own) => this.scene.outline.cells[own][2]).join("")}` };
  }

  /**
   * The cells on which the piece in hand is shown, whether or not it fits there.
   * @param {number} cursor
   */
  shownAt(cursor) {
    return this.movesAt(cursor)[0]?.to ?? this.grid.under(pieces.get(this.held).pose.shape, cursor).filter((cell) => cell !== undefined);
  }

  /**
   * Takes the piece of `move`, turned as there, and gives the cell at which it is made.
   * @param {Move} move
   */
  prepare(move) {
    const { to } = move;
    if (to.length === 0) return null;
    this.held = pieceOf(move);
    const shape = (pieces.get(this.held).pose.shape = this.grid.shape(to));
    return to.find((cell) => key(this.grid.under(shape, cell)) === key(to));
  }

  /**
   * The placement of the piece in hand with its middle on this cell, or else with the nearest of its squares that fits.
   * @param {number} cell
   */
  movesAt(cell) {
    if (this.held === null) return [];
    const grips = [...pieces.get(this.held).pose.shape].sort((one, other) => Math.hypot(...one) - Math.hypot(...other));
    return grips.flatMap((grip) => this.#fit(cell, grip) ?? []).slice(0, 1);
  }

  /**
   * Whether a choice of this cell does anything.
   * @param {number} cell
   */
  responds(cell) {
    return this.movesAt(cell).length > 0;
  }

  /**
   * @param {Overlay} overlay
   * @param {number | null} cursor
   */
  paint(overlay, cursor) {
    if (this.held === null) return this.#paintWins(overlay);
    const { mark } = pieces.get(this.held);
    for (const [cell, move] of this.#fits()) overlay.target(cell, move);
    if (cursor === null) return;
    const [move] = this.movesAt(cursor);
    const tone = move?.value ? kind(move.value) : "open";
    overlay.area(this.shownAt(cursor), `held ${move ? tone : "blocked"}`).style.setProperty("--own", `rgb(${mark[1]})`);
  }

  /** @param {number | null} cursor */
  guide(cursor) {
    if (this.placements.size === 0) return "Pick a piece.";
    if (this.held === null) return this.scene.legal[0].value ? "Each square counts the wins that cover it." : "Take a piece.";
    if (this.#fits().length === 0) return `It fits nowhere this way. ${this.scene.tray.turns > 4 ? "Turn or flip" : "Turn"} it.`;
    const [move] = cursor === null ? [] : this.movesAt(cursor);
    return move ? inWords(move) : "It fits at the dots.";
  }

  /**
   * @param {number} cell
   * @param {number[]} [grip]
   */
  #fit(cell, grip) {
    return this.placements.get(key(this.grid.under(pieces.get(this.held).pose.shape, cell, grip)));
  }

  /** Each placement of the piece as it is held, with the cell under its middle. */
  #fits() {
    const tried = this.scene.marks.map((_, cell) => /** @type {[number, Move]} */ ([cell, this.#fit(cell)]));
    return tried.filter(([, move]) => move);
  }

  /**
   * Thousands of placements overlap, so each square shows how many of those on it win.
   * @param {Overlay} overlay
   */
  #paintWins(overlay) {
    /** @type {Map<number, number>} */
    const wins = new Map();
    for (const { to, value } of this.scene.legal) {
      if (value) for (const cell of to) wins.set(cell, (wins.get(cell) ?? 0) + Number(value[0] > 0));
    }
    const most = Math.max(...wins.values());
    const unsolved = new Set(this.scene.legal.flatMap((move) => (move.value ? [] : move.to)));
    for (const [cell, count] of wins) {
      if (count === 0 && unsolved.has(cell)) continue;
      overlay.tint([cell], count > 0 ? "win" : "loss").style.fillOpacity = String(0.14 + (count && (0.4 * count) / most));
      if (count > 0) overlay.write(cell, String(count), "#123d30");
    }
  }
}
