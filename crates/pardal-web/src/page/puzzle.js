// The solo puzzles.

import { button, byId, counted, field, offer, onSubmit } from "./dom.js";
import { hideReview } from "./review.js";
import { ask, menu } from "./server.js";
import { state, update } from "./state.js";
import { announce, showHint, table } from "./table.js";
import { carryOut } from "./tasks.js";

/** @import { Mark, Outline } from "./outline.js" */
/** @import { Move, Tray } from "./server.js" */

/** @typedef {[piece: number, cells: number[]]} Placed */

/** @typedef {{shape: string, pieces: string, spare: boolean}} Puzzle */

/**
 * @typedef {object} Layout
 * @property {Outline} outline
 * @property {Mark[]} marks
 * @property {Tray} tray
 * @property {[name: string, mark: Mark][]} pieces
 * @property {Placed[]} laid
 * @property {Placed[]} fitting
 * @property {boolean} isFinished
 */

/** @typedef {{total: number | null, distinct: number | null, hint: {placed: Placed, total: number | null} | null}} Count Null of too many. */

/** @type {Move | null} The piece that has just been taken off the board. */
let lifted = null;

/** @type {(one: Puzzle, other: Puzzle) => boolean} */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {Puzzle} puzzle */
function fillForm({ shape, pieces, spare }) {
  [field("drawn").value, field("kit").value, field("spare").checked] = [menu.puzzles.includes(shape) ? "" : shape, pieces, spare];
}

fillForm(state.puzzle);

/** @param {AbortSignal} signal */
function showShapes(signal) {
  const named = menu.puzzles.map((shape) => ({ shape, pieces: "", spare: false }));
  const all = [...named, ...state.ownPuzzles];
  const chips = all.map((puzzle, index) =>
    button(index < named.length ? puzzle.shape : `Your puzzle ${index + 1 - named.length}`, () => {
      if (index >= named.length) fillForm(puzzle);
      update({ puzzle });
    }),
  );
  byId("shapes").append(...chips.slice(byId("shapes").childElementCount));
  all.forEach((puzzle, index) => (byId("shapes").children[index].ariaCurrent = String(isSame(puzzle, state.puzzle))));
  onSubmit("drawing", "shape-problem", async () => {
    const puzzle = { shape: field("drawn").value || state.puzzle.shape, pieces: field("kit").value, spare: field("spare").checked };
    await ask("shape", puzzle, signal);
    update({ puzzle, ownPuzzles: all.some((known) => isSame(known, puzzle)) ? state.ownPuzzles : [...state.ownPuzzles, puzzle] });
  });
}

/** @param {AbortSignal} signal */
export async function showPuzzle(signal) {
  hideReview();
  showShapes(signal);
  const [puzzle, key] = [state.puzzle, JSON.stringify(state.puzzle)];
  /** @type {Layout} */
  const layout = await ask("shape", { ...puzzle, laid: state.layouts[key]?.at(-1) }, signal);
  const [{ laid, pieces }, steps] = [layout, state.layouts[key] ?? [layout.laid]];
  const setSteps = (/** @type {Placed[][]} */ next) => update({ layouts: { ...state.layouts, [key]: next } });
  /** @type {(placed: Placed) => Move} */
  const asMove = ([piece, to]) => ({ text: `${pieces[piece][0]}: it fits here.`, mark: pieces[piece][1], from: null, to });
  table.lay({
    ...layout,
    latest: [],
    whyNot: async () => "it does not fit there",
    notes: [],
    result: null,
    legal: layout.isFinished ? [] : layout.fitting.map(asMove),
    onMove: ({ to }) => setSteps([...steps, [...laid, layout.fitting.find(([, cells]) => String(cells) === String(to))]]),
    onLift: (cell) => {
      lifted = asMove(laid.find(([, cells]) => cells.includes(cell)));
      setSteps([...steps, laid.filter(([, cells]) => !cells.includes(cell))]);
    },
  });
  if (lifted) table.prepare(lifted);
  lifted = null;
  offer("undo", steps.length > 1 && (() => setSteps(steps.slice(0, -1))));
  offer("clear", String(laid) !== String(steps[0]) && (() => setSteps([...steps, steps[0]])));
  offer("hint", null);
  if (layout.isFinished) return announce("Solved!", layout.marks.includes(null) ? "Every piece is on the board." : "The shape is covered.", "win");

  /** @type {(laid: Placed[]) => Promise<Count>} */
  const count = (laid) => carryOut("count", () => ({ ...puzzle, laid }), { place: byId("aside"), label: "", signal });
  announce("Counting the completions…");
  const { total, distinct, hint } = await count(laid);
  if (hint) {
    const alike = distinct < total ? ` Distinct completions: ${distinct.toLocaleString("en")}.` : "";
    const free = `${counted(layout.marks.filter((mark) => !mark).length, "cell")} free.`;
    announce(total === null ? "It can be completed." : `${counted(total, "completion")} left.`, free + alike);
    const words = `the ${pieces[hint.placed[0]][0]} lies there in ${total === null ? "a completion" : counted(hint.total, "completion")}.`;
    return offer("hint", () => showHint(asMove(hint.placed), words, "Lay it"));
  }
  if (laid.length === 0) return announce("This puzzle has no solution.", "Choose another shape, or other pieces.", "loss");
  announce("No completion is left.", "Lift a piece, or ask for a hint.", "loss");
  offer("hint", async () => {
    offer("hint", null);
    for (let back = 1; back < steps.length; back++) {
      const earlier = await count(steps.at(-1 - back));
      const left = earlier.total === null ? "a completion" : counted(earlier.total, "completion");
      if (earlier.total !== 0) return byId("aside").append(`Hint: undo ${counted(back, "step")}, to have ${left}.`);
    }
    byId("aside").replaceChildren("This puzzle had no completion from the start.");
  });
}
