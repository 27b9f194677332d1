// The solo puzzles. A layout has a letter for each cell of the shape, or `#` where that is free.

import { button, byId, counted, field, offer, onSubmit } from "./dom.js";
import { hideReview } from "./review.js";
import { ask, menu } from "./server.js";
import { Grid, poses } from "./shapes.js";
import { state, update } from "./state.js";
import { announce, showHint, table } from "./table.js";
import { carryOut } from "./tasks.js";
import { pieces } from "./tray.js";

/** @import { Mark, Outline } from "./outline.js" */
/** @import { Move } from "./server.js" */

/** @typedef {{total: number, distinct: number, hint: {letter: string, to: number[], total: number} | null}} Count */

const FREE = "#";

/** @type {Move | null} The piece that has just been taken off the board. */
let lifted = null;

/**
 * @param {string} letter
 * @param {number[]} to
 * @returns {Move}
 */
const placement = (letter, to) => ({ text: `The ${letter} fits here.`, mark: pieces.get(letter).mark, from: null, to });

/**
 * Every way to put one of these pieces on free cells.
 * @param {Outline} outline
 * @param {string} layout
 * @param {string[]} letters
 */
function placements(outline, layout, letters) {
  const grid = new Grid(outline);
  return letters.flatMap((letter) =>
    poses(pieces.get(letter).shape)
      .flatMap((shape) => outline.cells.map((_, cell) => grid.under(shape, cell)))
      .filter((cells) => cells.every((cell) => layout[cell] === FREE))
      .map((cells) => placement(letter, cells)),
  );
}

/**
 * @param {Outline} outline
 * @param {string} layout
 * @param {AbortSignal} signal
 * @returns {Promise<Count>}
 */
function count(outline, layout, signal) {
  /** @type {string[]} */
  const rows = [];
  outline.cells.forEach(([column, row], cell) => (rows[row] = (rows[row] ?? "").padEnd(column, ".") + layout[cell]));
  return carryOut("count", { text: rows.join("\n") }, { place: byId("aside"), label: "", signal });
}

/** @param {AbortSignal} signal */
function showShapes(signal) {
  const chips = menu.puzzles.map((shape) => button(shape, () => update({ shape })));
  if (byId("shapes").childElementCount === 0) byId("shapes").append(...chips);
  for (const chip of byId("shapes").children) chip.ariaCurrent = String(chip.textContent === state.shape);
  onSubmit("drawing", "shape-problem", async () => {
    const text = field("drawn").value;
    await ask("shape", { text }, signal);
    update({ shape: text });
  });
}

/** @param {AbortSignal} signal */
export async function showPuzzle(signal) {
  hideReview();
  showShapes(signal);
  /** @type {{outline: Outline, marks: Mark[]}} */
  const { outline, marks } = await ask("shape", { text: state.shape }, signal);
  const steps = (state.layouts[state.shape] ??= [marks.map((mark) => mark?.[0] ?? FREE).join("")]);
  const layout = steps.at(-1);
  const letters = [...pieces.keys()].filter((letter) => !layout.includes(letter));
  const setSteps = (/** @type {string[]} */ next) => update({ layouts: { ...state.layouts, [state.shape]: next } });
  table.lay({
    outline,
    marks: [...layout].map((letter) => pieces.get(letter)?.mark ?? null),
    notes: [],
    hands: [{ name: "", isOnTurn: true, letters }],
    latest: null,
    result: null,
    legal: placements(outline, layout, letters),
    onMove: ({ to, mark }) => setSteps([...steps, [...layout].map((letter, cell) => (to.includes(cell) ? mark[0] : letter)).join("")]),
    onLift: (cell) => {
      lifted = placement(layout[cell], [...layout].flatMap((letter, other) => (letter === layout[cell] ? [other] : [])));
      setSteps([...steps, layout.replaceAll(layout[cell], FREE)]);
    },
  });
  if (lifted) table.prepare(lifted);
  lifted = null;
  offer("undo", steps.length > 1 && (() => setSteps(steps.slice(0, -1))));
  offer("clear", layout !== steps[0] && (() => setSteps([...steps, steps[0]])));
  offer("hint", null);
  if (letters.length === 0) return announce("Solved!", "All twelve pieces are on the board.", "win");

  const left = `${counted(letters.length, "piece")} to lay`;
  announce("Counting the completions…");
  const { total, distinct, hint } = await count(outline, layout, signal);
  if (hint) {
    const alike = distinct < total ? ` Distinct completions: ${distinct.toLocaleString("en")}.` : "";
    announce(`${counted(total, "completion")} left.`, `${left}.${alike}`);
    const words = `the ${hint.letter} lies there in ${counted(hint.total, "completion")}.`;
    return offer("hint", () => showHint(placement(hint.letter, hint.to), words, "Lay it"));
  }
  announce("No completion is left.", "Lift a piece, or ask for a hint.", "loss");
  offer("hint", async () => {
    offer("hint", null);
    for (let back = 1; back < steps.length; back++) {
      const earlier = await count(outline, steps.at(-1 - back), signal);
      if (earlier.total > 0) return byId("aside").append(`Hint: undo ${counted(back, "step")}, to have ${counted(earlier.total, "completion")}.`);
    }
    byId("aside").replaceChildren("This puzzle had no completion from the start.");
  });
}
