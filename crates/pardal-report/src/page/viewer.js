// Steps through the sample games. viewer.rs writes the data; names go into the page as text only.
// {# The page holds that script above this one, in one module, so the import is only for tsc.
import { BoardDrawing } from "../../../pardal-draw/src/outline.js";
// #}
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("samples").textContent);
const games = data.games.filter((game) => game.pairings.length > 0);

let game, agents, sample, ply;

/** @type {Record<string, any>} The text that was last chosen in each menu, the row and the ply. The history keeps it for Back and a reload. */
const chosen = history.state ?? {};

let keeping;
function keep() {
  // Browsers refuse as many changes of the history as a held key would make.
  clearTimeout(keeping);
  keeping = setTimeout(() => history.replaceState(chosen, ""), 50);
}

/** @type {(sign: number) => string} A solved value, for the side that moves. */
const result = (sign) => ["a loss", "a draw", "a win"][sign + 1];

/**
 * Draws the position after some plies, with a ring on each cell that the last one changed.
 * @param {number[][]} plies Each is the place of a move in the pool, and then those of its notes.
 */
function drawBoard(plies) {
  const marks = game.outline.cells.map(() => null);
  const [startMarks, startNotes] = game.pool[sample.start];
  const steps = plies.map(([step]) => game.pool[step][2]);
  for (const changes of [startMarks, ...steps]) {
    for (let i = 0; i < changes.length; i += 2) marks[changes[i]] = changes[i + 1];
  }
  const changed = (steps.at(-1) ?? []).filter((_, i) => i % 2 === 0);
  // A game from outside has at most a text of its board.
  byId("viewer").classList.toggle("as-text", marks.length === 0);
  if (marks.length > 0) new BoardDrawing(byId("board"), game.outline).draw(marks.map((mark) => game.pool[mark] ?? null), changed);
  const notes = plies.at(-1)?.slice(1) ?? startNotes;
  byId("notes").textContent = notes.map((note) => game.pool[note]).join("\n");
}

const player = (side) => `${agents[side]} as ${game.roles[side]}`;

function status() {
  const total = sample.plies.length;
  let text = `The start of ${total} plies.`;
  if (ply > 0) {
    const [move, side] = game.pool[sample.plies[ply - 1][0]];
    const mover = ply <= sample.openingPlies ? `the opening gives ${game.roles[side]}` : `${player(side)} plays`;
    text = `Ply ${ply} of ${total}: ${side === null ? "" : `${mover} `}${move}.`;
  }
  if (ply < total) return text;
  const outcome = sample.winner === null ? "A draw" : `Won by ${player(sample.winner)}`;
  return `${text} ${outcome}: ${sample.ending}.`;
}

/** @param {boolean} showsBetter Whether the board has the better move in place of a blunder. */
function showMove(showsBetter) {
  const blunder = sample.blunders.get(ply);
  const plies = sample.plies.slice(0, ply);
  drawBoard(showsBetter ? [...plies.slice(0, -1), blunder.better] : plies);
  byId("blunder").hidden = !blunder;
  byId("better").ariaPressed = String(showsBetter);
  byId("status").textContent = status();
  if (!blunder) return;
  const [[move], [better]] = [plies.at(-1), blunder.better].map(([step]) => game.pool[step]);
  const [before, after] = blunder.signs.map(result);
  if (showsBetter) byId("status").textContent = `Ply ${ply} as it might have been: ${better} in place of ${move}.`;
  byId("blunder-text").textContent = `Blunder: ${move} turns ${before} into ${after}. Better is ${better}, which keeps ${before}.`;
}

/** @param {number} target */
function goTo(target) {
  const total = sample.plies.length;
  ply = Math.max(0, Math.min(target, total));
  Object.assign(chosen, { row: sample.row, ply });
  keep();
  showMove(false);
  for (const id of ["to-start", "back"]) byId(id).ariaDisabled = String(ply === 0);
  for (const id of ["next", "to-end"]) byId(id).ariaDisabled = String(ply === total);
  const list = byId("moves");
  const items = list.querySelectorAll("li");
  items.forEach((item, index) => (item.firstElementChild.ariaCurrent = String(index + 1 === ply)));
  list.scrollTop = (items[ply - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
}

// What the solver says of the whole game.
function review() {
  if (!sample.isGraded && !game.mayBeSolved) return "This game is not solved here, so no blunder is marked.";
  if (!data.isAnalysed) return "pardal analyse marks the blunders here.";
  if (game.fromPly === null) return "This game is not solved, so no blunder is marked.";
  if (!sample.isGraded) return "Run pardal analyse again to mark the blunders.";
  const counts = game.roles.map((role, side) => {
    const own = [...sample.blunders.keys()].filter((at) => game.pool[sample.plies[at - 1][0]][1] === side);
    return `${own.length} by ${role}`;
  });
  const from = Math.max(game.fromPly - sample.laid, sample.openingPlies + 1);
  return sample.blunders.size > 0 ? `Blunders (??) from ply ${from} on: ${counts.join(", ")}.` : `No blunder from ply ${from} on.`;
}

/**
 * Fills a menu, and chooses the entry that was chosen last, or else the first.
 * @template Entry
 * @param {string} id
 * @param {Entry[]} entries
 * @param {(entry: Entry) => string} label
 * @param {(entry: Entry) => void} choose
 */
function offer(id, entries, label, choose) {
  const menu = /** @type {HTMLSelectElement} */ (byId(id));
  const labels = entries.map(label);
  menu.replaceChildren(...labels.map((text) => new Option(text)));
  menu.selectedIndex = Math.max(0, labels.indexOf(chosen[id]));
  menu.onchange = () => {
    chosen[id] = labels[menu.selectedIndex];
    choose(entries[menu.selectedIndex]);
  };
  choose(entries[menu.selectedIndex]);
}

/** @param {any[]} entry A game as viewer.rs lists it. */
function chooseSample([row, , winner, ending, openingPlies, plies, marked, [start, laid]]) {
  const blunders = new Map(marked?.map(([at, signs, better]) => [at, { signs, better }]));
  sample = { row, start, laid, winner, ending, openingPlies, plies, blunders, isGraded: marked !== null };
  const items = plies.map(([step], index) => {
    const item = document.createElement("li");
    const button = item.appendChild(document.createElement("button"));
    button.textContent = `${index + 1}. ${game.pool[step][0]}${blunders.has(index + 1) ? " ??" : ""}`;
    button.classList.toggle("opening", index < openingPlies);
    button.classList.toggle("blunder", blunders.has(index + 1));
    button.onclick = () => goTo(index + 1);
    return item;
  });
  byId("moves").replaceChildren(...items);
  byId("review").textContent = review();
  byId("next-blunder").hidden = blunders.size === 0;
  byId("replay").textContent = `pardal replay . --row ${row}`;
  goTo(chosen.row === row ? chosen.ply : 0);
}

function choosePairing([pair, samples]) {
  agents = pair.map((agent) => data.agents[agent]);
  const label = ([, round, winner, , , plies]) =>
    `Round ${round}: ${winner === null ? "drawn" : `won by ${game.roles[winner]}`}, ${plies.length} plies`;
  offer("choose-sample", samples, label, chooseSample);
}

/** @param {number} first The agent of the first side. */
function chooseFirst(first) {
  const pairings = game.pairings.filter(([pair]) => pair[0] === first);
  offer("choose-second", pairings, ([pair]) => data.agents[pair[1]], choosePairing);
}

function chooseGame(entry) {
  game = entry;
  ["first-role", "second-role"].forEach((id, side) => (byId(id).textContent = `As ${game.roles[side]}`));
  const firsts = new Set(game.pairings.map(([pair]) => pair[0]));
  offer("choose-first", [...firsts], (agent) => data.agents[agent], chooseFirst);
}

// Whether the focus is in a table or the like that is in view and scrolls sideways.
function focusScrolls() {
  const region = document.activeElement?.closest(".scroll, pre");
  if (!region || region.scrollWidth <= region.clientWidth) return false;
  const { top, bottom } = region.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

const missing = data.games.reduce((sum, each) => sum + each.pairingsPlayed - each.pairings.length, 0);
if (missing > 0 || games.length === 0) {
  byId("viewer-missing").hidden = false;
  byId("viewer-missing").textContent =
    missing > 0 ? `Pairings with no sample on this page: ${missing}. pardal replay shows any game.` : "No game has been played.";
}
if (games.length > 0) {
  byId("viewer-body").hidden = false;
  offer("choose-game", games, (each) => each.label, chooseGame);
  byId("to-start").onclick = () => goTo(0);
  byId("back").onclick = () => goTo(ply - 1);
  byId("next").onclick = () => goTo(ply + 1);
  byId("to-end").onclick = () => goTo(Infinity);
  byId("better").onclick = () => showMove(byId("better").ariaPressed !== "true");
  byId("next-blunder").onclick = () => {
    const plies = [...sample.blunders.keys()];
    goTo(plies.find((at) => at > ply) ?? plies[0]);
  };
  // Each link within the page makes a new entry in the history.
  addEventListener("hashchange", () => history.replaceState(chosen, ""));
  document.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    // A wide table keeps the arrow keys for scrolling, and the browser keeps its shortcuts.
    if (!step || event.altKey || event.ctrlKey || event.metaKey || focusScrolls()) return;
    event.preventDefault();
    goTo(ply + step);
  });
}
