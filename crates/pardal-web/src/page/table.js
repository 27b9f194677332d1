// The board with its pieces, on which a person makes a move. Each mode lays a scene on it.

import { button, byId, complaint, make, offer } from "./dom.js";
import { Moving } from "./moving.js";
import { BoardDrawing } from "./outline.js";
import { Overlay, inWords, kind } from "./overlay.js";
import { Placing } from "./placing.js";
import { flipped, turned } from "./shapes.js";
import { fillTray, paintTray, pieceOf, pieces } from "./tray.js";

/** @import { Move, Position } from "./server.js" */

/**
 * @typedef {object} Actions
 * @property {(move: Move) => void} onMove
 * @property {(text: string) => Promise<string>} whyNot Why a move is illegal.
 * @property {number} [reader] The person's side, if they have only one.
 * @property {(cell: number) => void} [onLift] Takes a piece off the board, where that is allowed.
 */

/** @typedef {Pick<Position, "outline" | "marks" | "notes" | "tray" | "latest" | "legal" | "result"> & Actions} Scene */

/** @typedef {{text?: string, reason?: string}} Attempt */

/** More than the way across any board. */
const FAR = 1000;

const board = byId("board");

class Table {
  /** @type {Scene} */
  scene;
  /** @type {BoardDrawing} */
  drawing;
  /** @type {Overlay} */
  overlay;
  /** @type {Moving | Placing} */
  hand;
  /** @type {number | null} The cell that is pointed at. */
  cursor = null;
  /** @type {number | null} Where the cursor goes back to when the mouse leaves the board. */
  anchor = null;
  /** Why the last choice was no move. */
  #refusal = "";
  /** @type {Move | null} */
  #advised = null;
  /** @type {Move | null} */
  #previewed = null;

  /** @param {Scene} scene */
  lay(scene) {
    const { outline, marks, latest, tray } = scene;
    const keepsFocus = byId("tray").contains(document.activeElement) || byId("choices").contains(document.activeElement);
    if (String(outline.cells) !== String(this.scene?.outline.cells)) this.cursor = this.anchor = null;
    this.scene = scene;
    this.#refusal = "";
    this.hand = tray ? new Placing(scene) : new Moving(scene);
    this.#advised = this.#previewed = null;
    this.drawing = new BoardDrawing(board, outline);
    this.drawing.draw(marks, outline.points ? latest.findLast((move) => move.to.length > 0)?.to : []);
    for (const move of latest) {
      if (!outline.points) new Overlay(this.drawing).move(move, "latest");
      else if (move.from !== null) new Overlay(this.drawing).arrow(move, "latest");
    }
    this.overlay = new Overlay(this.drawing);
    fillTray(tray, scene.reader);
    byId("stage").classList.toggle("hunt", !tray);
    byId("tools").hidden = !tray || Boolean(scene.result);
    byId("notes").replaceChildren(...(tray ? (tray.notes ?? []) : scene.notes).map((note) => make("li", {}, note)));
    // Such as the `stop` that ends a chain of jumps.
    this.#offerChoices(tray ? [] : scene.legal.filter((move) => move.to.length === 0));
    if (keepsFocus) board.focus({ preventScroll: true });
    this.paint();
  }

  /** Takes no more moves until the next scene is laid. */
  close() {
    if (this.scene) this.scene.onMove = this.scene.onLift = () => {};
  }

  paint() {
    const { scene, hand, overlay, cursor } = this;
    overlay.clear();
    if (this.#advised) overlay.move(this.#advised, "advice");
    if (this.#previewed) overlay.move(this.#previewed, this.#previewed.value ? kind(this.#previewed.value) : "advice");
    else hand.paint(overlay, cursor);
    if (cursor !== null) overlay.ring(cursor, "cursor", scene.outline.points ? 0.64 : 0.42);
    const holdsPiece = this.holdsPiece;
    board.classList.toggle("holding", holdsPiece);
    board.classList.toggle("ready", cursor !== null && (hand.responds(cursor) || this.canLift(cursor)));
    paintTray(scene.legal, hand.held, this.#advised);
    offer("let-go", holdsPiece && (() => this.letGo()));
    offer("turn", holdsPiece && scene.tray.turns > 1 && (() => this.#reshape(turned)));
    offer("flip", holdsPiece && scene.tray.turns > 4 && (() => this.#reshape(flipped)));
    offer("place", holdsPiece && cursor !== null && hand.responds(cursor) && (() => this.choose(cursor)));
    const guide = this.#refusal || this.#guide();
    byId("guide").classList.toggle("refusal", Boolean(this.#refusal));
    if (byId("guide").textContent !== guide) byId("guide").textContent = guide;
  }

  get holdsPiece() {
    return this.hand instanceof Placing && this.hand.held !== null;
  }

  /** @param {number | null} cell */
  point(cell) {
    this.hover((this.anchor = cell));
  }

  /** @param {number | null} cell */
  hover(cell) {
    if (cell === this.cursor && !this.#previewed) return;
    this.cursor = cell;
    this.preview(null);
  }

  /**
   * Makes the move that ends on this cell, or takes the piece on it, or lets go.
   * @param {number} cell
   */
  choose(cell) {
    const moves = this.hand.movesAt(cell);
    if (moves.length === 1) return this.scene.onMove(moves[0]);
    if (moves.length > 1) return this.#offerChoices(moves);
    if (this.canLift(cell)) return this.scene.onLift(cell);
    if (this.hand.responds(cell)) return this.grab(cell);
    if (this.scene.result) return;
    const attempt = this.scene.legal.length > 0 || this.scene.onLift ? this.hand.attempt(cell) : { reason: "it is not your move" };
    if (this.hand instanceof Moving) this.hand.letGo();
    this.#refuse(attempt);
  }

  /** @param {Attempt} attempt */
  async #refuse({ text, reason }) {
    const { scene } = this;
    const why = reason ?? (await scene.whyNot(text));
    if (scene !== this.scene) return;
    this.#refusal = why && complaint(new Error(`not possible: ${why}`));
    this.paint();
  }

  /** @param {number} cell */
  grab(cell) {
    this.#refusal = "";
    this.hand.grab(cell);
    this.paint();
  }

  /**
   * Picks a piece in a draft, or takes it to place it, or turns it if it is in hand already.
   * @param {string} name
   */
  take(name) {
    const move = this.scene.legal.find((legal) => pieceOf(legal) === name);
    if (!name || !(this.hand instanceof Placing)) return;
    if (!move) return void (this.scene.result || this.#refuse({ reason: this.scene.legal.length > 0 ? `${name} fits nowhere` : "it is not your move" }));
    if (move.to.length === 0) return this.scene.onMove(move);
    board.focus({ preventScroll: true });
    if (this.hand.held === name) return byId("turn").click();
    this.hand.held = name;
    const [fromX, fromY] = this.drawing.centre(this.cursor ?? this.middle());
    this.cursor = this.anchor = this.nearest((x, y, cell) => Math.hypot(x - fromX, y - fromY) + (this.hand.responds(cell) ? 0 : FAR));
    this.preview(null);
  }

  letGo() {
    this.hand.letGo();
    this.preview(null);
  }

  /**
   * Gets a move ready, so that Enter makes it.
   * @param {Move} move
   */
  prepare(move) {
    this.cursor = this.anchor = this.hand.prepare(move) ?? this.cursor;
    board.focus({ preventScroll: true });
    this.paint();
  }

  /**
   * Marks a move until the next scene, and gets it ready.
   * @param {Move} move
   */
  advise(move) {
    this.#advised = move;
    this.prepare(move);
  }

  /**
   * Shows a move while the pointer or the focus is on `element`.
   * @param {HTMLElement} element
   * @param {Move} move
   */
  previewOn(element, move) {
    element.onpointerenter = element.onfocus = () => this.preview(move);
    element.onpointerleave = element.onblur = () => this.preview(null);
  }

  /** @param {Move | null} move */
  preview(move) {
    this.#refusal = "";
    this.#previewed = this.scene.legal.includes(move) ? move : null;
    this.paint();
  }

  /**
   * The cell that is best by `cost`, which gets the place of its centre.
   * @param {(x: number, y: number, cell: number) => number} cost Infinite for a cell that will not do.
   */
  nearest(cost) {
    const costs = this.scene.marks.map((_, cell) => {
      const [x, y] = this.drawing.centre(cell);
      return cost(x, y, cell);
    });
    const least = Math.min(...costs);
    return least === Infinity ? null : costs.indexOf(least);
  }

  middle() {
    const centres = this.scene.marks.map((_, cell) => this.drawing.centre(cell));
    const [midX, midY] = [0, 1].map((axis) => centres.reduce((sum, centre) => sum + centre[axis], 0) / centres.length);
    return this.nearest((x, y) => Math.hypot(x - midX, y - midY));
  }

  #guide() {
    const { scene, cursor } = this;
    if (this.#previewed) return inWords(this.#previewed);
    const advice = scene.legal.length > 0 ? this.hand.guide(cursor) : "";
    if (cursor === null || !board.matches(":focus-visible") || this.hand.movesAt(cursor).length > 0) return advice;
    return `${scene.outline.cells[cursor][2]}: ${scene.marks[cursor]?.[0] ?? "empty"}. ${advice}`;
  }

  /** @param {number} cell */
  canLift(cell) {
    return Boolean(this.scene.onLift && this.scene.marks[cell]);
  }

  /** @param {typeof turned} change */
  #reshape(change) {
    const { pose } = pieces.get(String(this.hand.held));
    pose.shape = change(pose.shape);
    this.preview(null);
  }

  /** @param {Move[]} moves */
  #offerChoices(moves) {
    const name = (/** @type {Move} */ move) => (move.text === "stop" ? "End the turn" : move.text);
    byId("choices").replaceChildren(...moves.map((move) => button(name(move), () => this.scene.onMove(move))));
  }
}

export const table = new Table();

/**
 * Sets the lines above the board.
 * @param {string} status
 * @param {Node | string} aside
 * @param {string} tone A class of the style sheet.
 */
export function announce(status, aside = "", tone = "") {
  Object.assign(byId("status"), { textContent: status, className: tone });
  byId("aside").replaceChildren(aside);
}

/**
 * Shows a hint above the board and on it.
 * @param {Move} move
 * @param {string} words
 * @param {string} action The words on the button that makes the move.
 */
export function showHint(move, words, action) {
  const accept = button(action, () => table.scene.onMove(move));
  byId("aside").replaceChildren(make("p", { className: "task" }, make("span", {}, `Hint: ${words}`), accept));
  table.advise(move);
}
