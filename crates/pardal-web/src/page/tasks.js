// Follows work that may take long, with a line that says what is going on and a button that stops it.

import { button, complaint, make } from "./dom.js";
import { ask, lineText, specText } from "./server.js";
import { match } from "./state.js";

/** @import { Line } from "./server.js" */

/** A stopped search answers with its best move so far. Other work is given up after so many polls. */
const POLLS_AFTER_STOP = 6;

/** @type {Set<number>} */
const atWork = new Set();

/** @param {number} job */
const stop = (job) => atWork.delete(job) && ask("stop", job).catch(() => null);

export const stopAll = () => atWork.forEach(stop);

/**
 * @typedef {object} Errand
 * @property {HTMLElement} place Its content gives way to the line.
 * @property {string} label
 * @property {AbortSignal} signal Calls the work off.
 * @property {(partial: any) => void} [onPartial]
 */

/**
 * The result of a task in tasks.rs, about the end of a line in the chosen game.
 * @param {object | (() => object)} task A function is asked anew for each attempt.
 * @param {Line} line
 * @param {Errand} errand
 */
export function order(task, line, errand) {
  const subject = { game: specText(match().game), moves: lineText(line), seed: match().seed };
  return carryOut("order", () => ({ ...(task instanceof Function ? task() : task), ...subject }), errand);
}

/**
 * The result of a job. After a stop, an error or a warning of the cost, it waits for the person to go on.
 * What the solver refuses never has a result.
 * @param {string} question
 * @param {() => object} body
 * @param {Errand} errand
 */
export async function carryOut(question, body, errand) {
  const { place, signal } = errand;
  for (let patient = false; ; ) {
    const end = await follow(question, { ...body(), patient }, errand).catch((error) => ({ error: error.message }));
    signal.throwIfAborted();
    const { cost, refusal } = end.result ?? {};
    if (refusal) return new Promise(() => place.replaceChildren(make("p", { className: "task" }, complaint(new Error(refusal)))));
    if (end.result && !cost) {
      place.replaceChildren();
      return end.result;
    }
    let [words, action] = ["Stopped.", "Go on"];
    if (cost) [words, action] = [cost, "Solve it"];
    if (end.error) [words, action] = [complaint(new Error(end.error)), "Try again"];
    await new Promise((resolve) => {
      place.replaceChildren(make("p", { className: "task" }, make("span", {}, words), button(action, () => resolve(null))));
    });
    signal.throwIfAborted();
    patient ||= Boolean(cost);
  }
}

/**
 * How one run of a job ended.
 * @param {string} question
 * @param {object} body
 * @param {Errand} errand
 */
async function follow(question, body, { place, label, signal, onPartial }) {
  const job = await ask(question, body);
  const halt = () => stop(job);
  atWork.add(job);
  signal.addEventListener("abort", halt);
  try {
    signal.throwIfAborted();
    const progress = make("progress");
    place.replaceChildren(make("p", { className: "task working" }, progress, make("span", {}, label), button("Stop", halt)));
    for (let polls = 0; polls < POLLS_AFTER_STOP; polls += atWork.has(job) ? 0 : 1) {
      const news = await ask("poll", job, signal);
      if (!news.working) {
        atWork.delete(job);
        return news;
      }
      if (news.built !== null) progress.value = news.built;
      if (news.partial) onPartial?.(news.partial);
    }
    return { stopped: true };
  } finally {
    signal.removeEventListener("abort", halt);
    halt();
  }
}
