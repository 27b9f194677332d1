// The choice of the game, the agent and the side. A change counts at once, and takes no move away.

import { byId, field, make, showProblem } from "./dom.js";
import { Refusal, ask, look, menu, specText } from "./server.js";
import { match, newMatch, state, update } from "./state.js";

/** @import { Manual, Position, Spec } from "./server.js" */

/** @type {["game" | "agent", Manual[]][]} */
const CHOICES = [
  ["game", menu.games],
  ["agent", menu.agents],
];

const side = /** @type {HTMLSelectElement} */ (byId("side"));

/** Changes are checked one after the other, in the order in which they were made. */
let changes = Promise.resolve();
let waiting = 0;

/** @type {object | null} The match whose settings the form has. */
let filled = null;

/** @param {Position} position */
export function showSetup({ roles, rules }) {
  ["first", "second"].forEach((name, index) => (side.options[index].text = roles[index] === name ? name : `${roles[index]} (${name})`));
  const { label, summary } = menu.games.find((manual) => manual.name === match().game[0]);
  byId("about").replaceChildren(make("b", {}, label), `: ${summary}`);
  byId("rules").replaceChildren(...[...rules, "A ply is one move of one side."].map((sentence) => make("li", {}, sentence)));
}

/** Shows the settings of another match, unless the person is still choosing. */
export function fillSetup() {
  if (waiting > 0 || filled === match()) return;
  filled = match();
  for (const [id] of CHOICES) [field(id).value, field(`${id}-options`).value] = match()[id];
  side.selectedIndex = match().side;
  byId("setup-problem").replaceChildren();
  showManuals();
}

/**
 * @param {string} id
 * @returns {Spec}
 */
const typed = (id) => [field(id).value, field(`${id}-options`).value.trim()];

function showManuals() {
  const parts = CHOICES.flatMap(([id, manuals]) => {
    const { label, summary, options } = manuals.find((manual) => manual.name === field(id).value);
    const example = options.find(([, preset]) => /^[\w.-]+$/.test(preset));
    field(`${id}-options`).placeholder = example ? `${example[0]}=${example[1]}` : "";
    const rows = options.flatMap(([key, preset, meaning]) => [make("dt", {}, key), make("dd", {}, `${meaning} (default: ${preset || "none"})`)]);
    return [make("p", {}, make("b", {}, label), `: ${summary}`), make("dl", {}, ...rows)];
  });
  byId("manuals").replaceChildren(...parts);
}

/** @type {(game: Spec, agent: Spec) => Promise<Spec>} Gives the agent, if it can play the game. */
const check = (game, agent) => ask("agent", { game: specText(game), agent: specText(agent) }).then(() => agent);

/** @param {Spec} game */
async function chooseGame(game) {
  const { identity } = await look(game, { start: "", moves: [] });
  if (!state.matches[identity]) {
    const agent = await check(game, match().agent).catch((error) => (error instanceof Refusal ? check(game, ["mcts", ""]) : Promise.reject(error)));
    state.matches[identity] = newMatch({ ...match(), game, agent });
  }
  state.matches[identity].game = game;
  state.options[game[0]] = game[1];
  state.chosen = identity;
}

/** @param {Spec} agent */
async function chooseAgent(agent) {
  const record = match();
  record.agent = await check(record.game, agent);
}

/** @param {() => unknown} change */
function apply(change) {
  waiting += 1;
  changes = changes.then(async () => {
    try {
      await change();
      // The form may still hold what an earlier change was refused for.
      filled = null;
    } catch (error) {
      return showProblem("setup-problem", error, error instanceof Refusal ? null : () => apply(change));
    } finally {
      waiting -= 1;
    }
    update();
  });
}

export function listenToSetup() {
  for (const [id, manuals] of CHOICES) {
    const choose = () => apply((id === "game" ? chooseGame : chooseAgent).bind(null, typed(id)));
    byId(id).append(...manuals.map(({ name, label }) => new Option(label, name)));
    byId(`${id}-options`).onchange = choose;
    byId(id).onchange = () => {
      field(`${id}-options`).value = (id === "game" && state.options[field(id).value]) || "";
      showManuals();
      choose();
    };
  }
  side.onchange = () => {
    const chosen = side.selectedIndex;
    apply(() => (match().side = chosen));
  };
}
