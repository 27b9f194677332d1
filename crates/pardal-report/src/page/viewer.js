// Steps through the sample games. viewer.rs writes the data; names go into the page as text only.
// {# The page holds that script above this one, in one module, so the import is only for tsc.
import { BoardDrawing } from "../../../pardal-draw/src/outline.js";
// #}
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("samples").textContent);
const games = data.games.filter((game) => game.pairings.length > 0);

let game, agents, sample, ply;

// The mark on each cell at the current ply, and the cells that the latest move changed.
function position() {
  const marks = game.outline.cells.map(() => null);
  const steps = sample.plies.slice(0, ply).map(([step]) => game.pool[step][2]);
  for (const changes of [game.startMarks, ...steps]) {
    for (let i = 0; i < changes.length; i += 2) marks[changes[i]] = changes[i + 1];
  }
  return { marks, changed: (steps.at(-1) ?? []).filter((_, i) => i % 2 === 0) };
}

function drawBoard() {
  const { marks, changed } = position();
  new BoardDrawing(byId("board"), game.outline).draw(marks.map((mark) => game.pool[mark] ?? null), changed);
}

const player = (side) => `${agents[side]} as ${game.roles[side]}`;

function status() {
  const total = sample.plies.length;
  let text = `The start of ${total} plies.`;
  if (ply > 0) {
    const [move, side] = game.pool[sample.plies[ply - 1][0]];
    const mover = ply <= sample.openingPlies ? `the opening gives ${game.roles[side]}` : `${player(side)} plays`;
    text = `Ply ${ply} of ${total}: ${mover} ${move}.`;
  }
  if (ply < total) return text;
  const result = sample.winner === null ? "A draw" : `Won by ${player(sample.winner)}`;
  const endings = {
    "no-move": "the other side has no move",
    "too-few": `too few ${game.roles[1 - sample.winner]} are left`,
    goal: "a piece has reached its goal",
    "move-cap": "the move cap is reached",
    forfeit: "the other side forfeits",
  };
  return `${text} ${result}: ${endings[sample.ending] ?? sample.ending}.`;
}

function goTo(target) {
  const total = sample.plies.length;
  ply = Math.max(0, Math.min(target, total));
  drawBoard();
  byId("status").textContent = status();
  const notes = ply > 0 ? sample.plies[ply - 1].slice(1) : game.startNotes;
  byId("notes").textContent = notes.map((note) => game.pool[note]).join("\n");
  for (const id of ["to-start", "back"]) byId(id).ariaDisabled = String(ply === 0);
  for (const id of ["next", "to-end"]) byId(id).ariaDisabled = String(ply === total);
  const list = byId("moves");
  const items = list.querySelectorAll("li");
  items.forEach((item, index) => (item.firstElementChild.ariaCurrent = String(index + 1 === ply)));
  list.scrollTop = (items[ply - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
}

// Fills a menu, and chooses its first entry.
function offer(id, entries, label, choose) {
  const menu = /** @type {HTMLSelectElement} */ (byId(id));
  menu.replaceChildren(...entries.map((entry) => new Option(label(entry))));
  menu.onchange = () => choose(entries[menu.selectedIndex]);
  choose(entries[0]);
}

function chooseSample([row, , winner, ending, openingPlies, plies]) {
  sample = { winner, ending, openingPlies, plies };
  const items = plies.map(([step], index) => {
    const item = document.createElement("li");
    const button = item.appendChild(document.createElement("button"));
    button.textContent = `${index + 1}. ${game.pool[step][0]}`;
    button.classList.toggle("opening", index < openingPlies);
    button.onclick = () => goTo(index + 1);
    return item;
  });
  byId("moves").replaceChildren(...items);
  byId("replay").textContent = `pardal replay . --row ${row}`;
  goTo(0);
}

function choosePairing([pair, samples]) {
  agents = pair.map((agent) => data.agents[agent]);
  const label = ([, round, winner, , , plies]) =>
    `Round ${round}: ${winner === null ? "drawn" : `won by ${game.roles[winner]}`}, ${plies.length} plies`;
  offer("choose-sample", samples, label, chooseSample);
}

function chooseGame(chosen) {
  game = chosen;
  const label = ([pair]) => pair.map((agent, side) => `${data.agents[agent]} (${game.roles[side]})`).join(" against ");
  offer("choose-pairing", game.pairings, label, choosePairing);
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
  document.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    // A wide table keeps the arrow keys for scrolling, and the browser keeps its shortcuts.
    if (!step || event.altKey || event.ctrlKey || event.metaKey || document.activeElement?.closest(".scroll, pre")) return;
    event.preventDefault();
    goTo(ply + step);
  });
}
