// The geometry of pieces. A shape is its squares, each a column and a row.

/** @import { Outline } from "./outline.js" */

/** @typedef {number[][]} Shape */

/**
 * The shape in reading order, around a square near its middle, which is at 0, 0.
 * @param {Shape} squares
 */
export function centred(squares) {
  const sorted = [...squares].sort((one, other) => one[1] - other[1] || one[0] - other[0]);
  const sum = [0, 1].map((axis) => sorted.reduce((total, square) => total + square[axis], 0));
  /** @param {number[]} square */
  const away = ([x, y]) => (sorted.length * x - sum[0]) ** 2 + (sorted.length * y - sum[1]) ** 2;
  const [left, top] = sorted.reduce((best, square) => (away(square) < away(best) ? square : best));
  return sorted.map(([x, y]) => [x - left, y - top]);
}

/** @param {Shape} shape */
export const turned = (shape) => centred(shape.map(([x, y]) => [-y, x]));

/** @param {Shape} shape */
export const flipped = (shape) => centred(shape.map(([x, y]) => [-x, y]));

/** The squares of a board. */
export class Grid {
  /** @param {Outline} outline */
  constructor(outline) {
    this.squares = outline.cells.map(([x, y]) => [x, y]);
    this.numbers = new Map(this.squares.map((square, cell) => [String(square), cell]));
  }

  /** @param {number[]} cells */
  shape(cells) {
    return centred(cells.map((cell) => this.squares[cell]));
  }

  /**
   * The cells under a shape whose square `grip` is on `cell`, with `undefined` for those off the board.
   * @param {Shape} shape
   * @param {number} cell
   */
  under(shape, cell, grip = [0, 0]) {
    const [left, top] = this.squares[cell];
    return shape.map(([x, y]) => this.numbers.get(`${left + x - grip[0]},${top + y - grip[1]}`));
  }
}
