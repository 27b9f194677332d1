// Any position of a game, with the solved value of each move and what an agent thinks.

import { button, byId, capital, counted, field, fillChips, make, offer, onSubmit } from "./dom.js";
import { listMoves, offerMoves, offerSetup, outcome } from "./moves.js";
import { inWords, kind, symbol } from "./overlay.js";
import { showReview } from "./review.js";
import { lineText, look, read, specText, whyNot } from "./server.js";
import { showSetup } from "./setup.js";
import { match, newMatch, newStudy, openMatch, openStudy, ownLines, state, update } from "./state.js";
import { announce, table } from "./table.js";
import { order } from "./tasks.js";

/** @import { Move, Position, Value } from "./server.js" */
/** @import { Study } from "./state.js" */

/** @type {Map<string, Value[]>} The values that were found in the latest positions, so that no solve begins anew. */
const solved = new Map();
const MOST_SOLVED = 50;

/** @param {Study} study */
const isOfMatch = ({ start, main }) => lineText({ start, moves: main }) === lineText(match());

/** The chosen game's study. One that has nothing of its own follows the match. */
function currentStudy() {
  const study = state.studies[state.chosen];
  return study && (ownLines(study).length > 0 || isOfMatch(study)) ? study : (state.studies[state.chosen] = newStudy(match()));
}

/** @param {AbortSignal} signal */
export async function showAnalysis(signal) {
  const [study, { game }] = [currentStudy(), match()];
  const { start, main, moves: line, ply } = study;
  const goTo = (/** @type {number} */ target) => {
    study.ply = target;
    update();
  };
  offerMoves(study);
  offer("to-start", ply > 0 && (() => goTo(0)));
  offer("back", ply > 0 && (() => goTo(ply - 1)));
  offer("next", ply < line.length && (() => goTo(ply + 1)));
  offer("to-end", ply < line.length && (() => goTo(line.length)));
  const fork = line.findIndex((text, index) => text !== main[index]);
  offer("restore", fork >= 0 && (() => openStudy({ ...study, moves: main, ply: fork })));
  offer("to-match", !isOfMatch(study) && (() => openStudy(newStudy(match()))));
  onSubmit("pasting", "moves-problem", () => load(signal));

  const shown = line.slice(0, ply);
  const [position, end] = await Promise.all([look(game, { start, moves: shown }, signal), look(game, study, signal)]);
  const onMove = (/** @type {Move} */ { text }) => (text === line[ply] ? goTo(ply + 1) : openStudy({ ...study, moves: [...shown, text], ply: ply + 1 }));
  table.lay({ ...position, onMove, whyNot: (text) => whyNot(game, position, text) });
  showSetup(position);
  offerSetup(position);
  listMoves(line, ply, goTo);
  showReview(end, null);
  offer("take-over", !position.result && (() => takeOver(study, position)));

  const next = ply < line.length ? ` Next comes ${line[ply]}.` : "";
  const where = ply > 0 ? `After move ${ply} of ${line.length}, ${line[ply - 1]}.` : start ? "The given position." : "The start.";
  announce(position.result ? outcome(position, null) : `${capital(position.mover)} to move.`, where + next);
  byId("values-card").hidden = byId("thought-card").hidden = Boolean(position.result);
  if (!position.result) await Promise.all([showValues(position, signal), showThought(position, signal)]);
}

/**
 * Opens the pasted list as far as it is legal.
 * @param {AbortSignal} signal
 */
async function load(signal) {
  const line = await read(match().game, { start: "", moves: [] }, field("pasted").value, signal);
  const [{ illegal }, isEmpty] = [line, lineText(line) === ""];
  if (!isEmpty) openStudy(newStudy(line, line.moves.length, true));
  if (illegal?.isMove) throw new Error(`\`${illegal.text}\` is illegal: ${illegal.reason}.${isEmpty ? "" : " What comes before it is loaded"}`);
  if (illegal) throw new Error(`the position is wrong: ${illegal.reason}`);
  if (isEmpty) throw new Error("there is no move or position to load");
}

/**
 * @param {Study} study
 * @param {Position} position
 */
function takeOver(study, position) {
  // It would otherwise follow the new match, and lose its later moves.
  study.isOwn ||= study.ply < study.main.length;
  openMatch(newMatch({ ...match(), side: position.side }, position));
  scrollTo(0, 0);
}

/**
 * Higher for a better move: the quickest win first, and the slowest loss before other losses.
 * @param {Move} move
 */
const rank = ({ value: [sign, plies] }) => sign * (1e6 - (plies ?? 0));

/**
 * Colours the legal moves as they are solved.
 * @param {Position} position
 * @param {AbortSignal} signal
 */
async function showValues(position, signal) {
  const [{ legal, mover }, subject] = [position, `${state.chosen} ${lineText(position)}`];
  const values = solved.get(subject) ?? [];
  solved.set(subject, values);
  if (solved.size > MOST_SOLVED) solved.delete(solved.keys().next().value);
  const chips = new Map(legal.map((move) => [move, button(move.text, () => table.scene.onMove(move))]));
  for (const [move, chip] of chips) table.previewOn(chip, move);
  fillChips(byId("legal"), [...chips.values()]);
  for (const id of ["outlook", "tally", "solving"]) byId(id).replaceChildren();

  /** @param {{own: string, from: number, moves: Value[]}} found */
  const colour = (found) => {
    found.moves.forEach((value, index) => (values[found.from + index] = value));
    values.forEach((value, index) => {
      const move = legal[index];
      if (move.value) return;
      move.value = value;
      Object.assign(chips.get(move), { className: kind(value), textContent: `${move.text} ${symbol(value)}`, title: inWords(move) });
    });
    const tally = [1, 0, -1].map((sign) => {
      const [name, count] = [kind([sign, null]), values.filter((value) => value[0] === sign).length];
      return make("span", { className: name, hidden: count === 0 }, `${symbol([sign, null])} ${counted(count, name, sign < 0 ? "losses" : undefined)}`);
    });
    const left = legal.length - values.length;
    byId("tally").replaceChildren(...tally, left > 0 ? `${counted(left, "move")} unsolved` : "");
    byId("outlook").textContent = `With perfect play, a ${found.own} for ${mover}.`;
    table.paint();
  };
  colour(await order(() => ({ task: "values", known: values.length }), position, { place: byId("solving"), label: "Solving…", signal, onPartial: colour }));
  const bestFirst = [...legal].sort((one, other) => rank(other) - rank(one));
  fillChips(byId("legal"), bestFirst.map((move) => chips.get(move)));
  // A chip that is sorted away from under the pointer is never told that the pointer has left.
  table.preview(null);
}

/**
 * @typedef {object} Thought
 * @property {string} chosen
 * @property {string | null} value
 * @property {number} nodes
 * @property {number | null} depth
 * @property {string[] | null} line
 * @property {{text: string, visits: number, value: string | null}[]} moves The best few.
 */

/**
 * @param {Position} position
 * @param {AbortSignal} signal
 */
async function showThought(position, signal) {
  const [{ legal, mover }, agent, place] = [position, specText(match().agent), byId("thought")];
  place.replaceChildren();
  /** @type {Thought} */
  const thought = await order({ task: "think", agent }, position, { place, label: `${agent} is thinking…`, signal });
  /**
   * @param {HTMLElement} element
   * @param {string} text
   */
  const previewing = (element, text) => {
    table.previewOn(element, legal.find((move) => move.text === text));
    return element;
  };
  const worth = thought.value ? `, which it rates for ${mover} as ${thought.value}` : "";
  place.append(previewing(make("p", {}, `${agent} would play `, make("b", {}, thought.chosen), `${worth}.`), thought.chosen));
  if (thought.line?.length > 1) {
    const effort = `It searched ${counted(thought.nodes, "node")}, to depth ${thought.depth}`;
    place.append(make("p", { className: "small" }, `${effort}, and expects ${thought.line.join(" ")}.`));
  }
  if (thought.moves.length === 0) return;
  /**
   * @param {"th" | "td"} tag
   * @param {string[]} texts
   */
  const row = (tag, texts) => make("tr", {}, ...texts.map((text) => make(tag, {}, text)));
  const rows = thought.moves.map(({ text, visits, value }) => previewing(row("td", [text, visits.toLocaleString("en"), value ?? "unknown"]), text));
  place.append(make("table", {}, row("th", ["move", "visits", "value"]), ...rows));
}
