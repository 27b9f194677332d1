// The choice of the game, the agent and the side. A change counts at once.

import { byId, complaint, field, make } from "./dom.js";
import { ask, look, menu, specText } from "./server.js";
import { match, recordMoves, state, update } from "./state.js";

/** @import { Manual, Position, Spec } from "./server.js" */

/** @type {["game" | "agent", Manual[]][]} */
const CHOICES = [
  ["game", menu.games],
  ["agent", menu.agents],
];

let checking = new AbortController();

/** Until the person has moved, another side or agent starts the game afresh. */
let isUnderWay = false;

/**
 * @param {Position} position
 * @param {boolean} keepsMoves
 */
export function showSetup({ roles }, keepsMoves) {
  isUnderWay = keepsMoves;
  const select = /** @type {HTMLSelectElement} */ (byId("side"));
  ["first", "second"].forEach((name, side) => (select.options[side].text = roles[side] === name ? name : `${roles[side]} (${name})`));
  select.selectedIndex = state.side;
}

/**
 * @param {string} id
 * @returns {Spec}
 */
const chosen = (id) => [field(id).value, field(`${id}-options`).value.trim()];

function showManuals() {
  const parts = CHOICES.flatMap(([id, manuals]) => {
    const { name, summary, options } = manuals.find((manual) => manual.name === field(id).value);
    const example = options.find(([, preset]) => /^[\w.-]+$/.test(preset));
    field(`${id}-options`).placeholder = example ? `${example[0]}=${example[1]}` : "";
    const rows = options.flatMap(([key, preset, meaning]) => [make("dt", {}, key), make("dd", {}, `${meaning} (default: ${preset || "none"})`)]);
    return [make("p", {}, make("b", {}, name), `: ${summary}`), make("dl", {}, ...rows)];
  });
  byId("manuals").replaceChildren(...parts);
}

/** Takes over whatever the program accepts, and says what is wrong with the rest. */
async function apply() {
  checking.abort();
  const { signal } = (checking = new AbortController());
  const [game, agent, side] = [chosen("game"), chosen("agent"), /** @type {HTMLSelectElement} */ (byId("side")).selectedIndex];
  const changes = { game: state.game, agent: state.agent, side };
  let problem = "";
  try {
    await look(game, [], signal);
    changes.game = game;
    await ask("agent", { game: specText(game), agent: specText(agent) }, signal);
    changes.agent = agent;
  } catch (error) {
    problem = complaint(error);
  }
  if (signal.aborted) return;
  byId("setup-problem").textContent = problem;
  const { moves, given } = match();
  if (!isUnderWay && moves.length > given) recordMoves(moves.slice(0, given));
  update(changes);
}

export function listenToSetup() {
  for (const [id, manuals] of CHOICES) {
    byId(id).append(...manuals.map(({ name }) => new Option(name, name)));
    [field(id).value, field(`${id}-options`).value] = state[id];
    byId(id).onchange = () => {
      field(`${id}-options`).value = "";
      showManuals();
    };
  }
  showManuals();
  byId("setup").onchange = apply;
}
