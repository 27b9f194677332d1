// Draws a board into an SVG element, for every page that shows one. It knows no rules, and needs no style sheet.

/**
 * What outline.rs writes. Lengths are in widths of a piece.
 * @typedef {object} Outline
 * @property {[column: number, row: number, name: string][]} cells
 * @property {number[][]} lines Pairs of cells.
 * @property {[cell: number, colour: number[]][]} goals
 * @property {string[]} columnLabels
 * @property {string[]} rowLabels
 * @property {{step: number, size: number[], centres: number[][], names: number[][]} | null} points Null on a board of squares.
 */

/** @typedef {[letter: string, colour: number[], copy?: number] | null} Mark What stands on a cell. */

export class BoardDrawing {
  /**
   * @param {Element} svg
   * @param {Outline} outline
   */
  constructor(svg, outline) {
    this.svg = svg;
    this.outline = outline;
  }

  /**
   * Adds a shape on top of the others.
   * @param {string} tag
   * @param {Record<string, string | number>} attributes
   */
  add(tag, attributes, text = "", parent = this.svg) {
    const shape = document.createElementNS(this.svg.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
    shape.textContent = text;
    return parent.appendChild(shape);
  }

  /**
   * The middle of a cell.
   * @param {number} cell
   */
  centre(cell) {
    const [column, row] = this.outline.cells[cell];
    return this.outline.points?.centres[cell] ?? [this.#along(column), this.#along(row)];
  }

  /**
   * Replaces the drawing.
   * @param {Mark[]} marks One for each cell.
   * @param {number[]} changed The cells that the latest move changed.
   */
  draw(marks, changed = []) {
    const { cells, points, columnLabels, rowLabels } = this.outline;
    const [width, height] = points?.size ?? [0, 1].map((axis) => 1 + Math.max(...cells.map((cell) => Number(cell[axis]))));
    const [left, below] = [rowLabels, columnLabels].map((labels) => (labels.length > 0 ? 0.6 : 0.15));
    this.svg.replaceChildren();
    this.svg.setAttribute("viewBox", `${-left} -0.15 ${width + left + 0.15} ${height + 0.15 + below}`);
    if (!points) this.#squares(marks);
    this.#goals(marks);
    if (points) this.#points(marks, points);
    marks.forEach((mark, cell) => {
      const [x, y] = this.centre(cell);
      if (mark) this.write(mark[0], { x, y, "data-cell": cells[cell][2] });
      if (!changed.includes(cell)) return;
      const dashes = { fill: "none", stroke: "#000", "stroke-width": 0.04, "stroke-dasharray": "0.08 0.09" };
      this.add("circle", { cx: x, cy: y, r: points ? 0.55 : 0.36, class: "changed", ...dashes });
    });
    const label = { class: "label", fill: "#5a5a5a", "font-size": 0.3 };
    columnLabels.forEach((text, column) => this.write(text, { x: this.#along(column), y: height + 0.33, ...label }));
    rowLabels.forEach((text, row) => this.write(text, { x: -0.33, y: this.#along(row), ...label }));
  }

  /**
   * Adds text around the place `x`, `y`.
   * @param {string} text
   * @param {Record<string, string | number>} attributes
   */
  write(text, attributes, parent = this.svg) {
    const centred = { fill: "#1a1a1a", "font-size": 0.42, "text-anchor": "middle", "dominant-baseline": "central" };
    return this.add("text", { ...centred, ...attributes }, text, parent);
  }

  /**
   * The line around some squares, as the `d` of a path.
   * @param {number[][]} squares Each one's column and row.
   */
  static border(squares) {
    const inside = new Set(squares.map(String));
    const sides = squares.flatMap(([x, y]) =>
      [[-1, 0], [1, 0], [0, -1], [0, 1]]
        .filter(([dx, dy]) => !inside.has(`${x + dx},${y + dy}`))
        .map(([dx, dy]) => `M${x + Math.max(dx, 0)} ${y + Math.max(dy, 0)}l${Math.abs(dy)} ${Math.abs(dx)}`),
    );
    return sides.join("");
  }

  /** @param {number} steps A column's or a row's number. */
  #along(steps) {
    return steps * (this.outline.points?.step ?? 1) + 0.5;
  }

  /**
   * Where two share a cell, the second lies within the first.
   * @param {Mark[]} marks
   */
  #goals(marks) {
    const { goals, points } = this.outline;
    goals.forEach(([cell, colour], index) => {
      const share = goals.findIndex(([other]) => other === cell) < index ? 0.7 : 1;
      const [[x, y], r] = [this.centre(cell), share * (points ? 0.66 : 0.36)];
      if (points || !marks[cell]) this.add("path", { class: "goal", fill: `rgb(${colour})`, d: `M${x} ${y - r}l${r} ${r} ${-r} ${r} ${-r} ${-r}z` });
    });
  }

  /** @param {Mark[]} marks */
  #squares(marks) {
    /** @type {Map<string, number[][]>} */
    const pieces = new Map();
    this.outline.cells.forEach(([x, y], cell) => {
      const mark = marks[cell];
      const look = mark
        ? { class: "piece", fill: `rgb(${mark[1]})`, "shape-rendering": "crispEdges" }
        : { class: "square", fill: "#fff", stroke: "#dcdcdc", "stroke-width": 0.02 };
      this.add("rect", { x, y, width: 1, height: 1, ...look });
      pieces.set(String(mark), [...(pieces.get(String(mark)) ?? []), [x, y]]);
    });
    for (const squares of pieces.values()) this.add("path", { d: BoardDrawing.border(squares), ...BoardDrawing.#INK });
  }

  /**
   * @param {Mark[]} marks
   * @param {NonNullable<Outline["points"]>} points
   */
  #points(marks, { centres, names }) {
    for (const line of this.outline.lines) {
      const [[x1, y1], [x2, y2]] = line.map((cell) => centres[cell]);
      this.add("line", { x1, y1, x2, y2, ...BoardDrawing.#INK });
    }
    centres.forEach(([cx, cy], cell) => {
      const mark = marks[cell];
      this.add("circle", { cx, cy, r: mark ? 0.42 : 0.13, fill: mark ? `rgb(${mark[1]})` : "#fff", ...BoardDrawing.#INK });
    });
    const name = { class: "label name", fill: "#5a5a5a", "font-size": 0.38 };
    names.forEach(([x, y], cell) => this.write(this.outline.cells[cell][2], { x, y, ...name }));
  }

  static #INK = { stroke: "#1a1a1a", "stroke-width": 0.035, "stroke-linecap": "square" };
}
