// Makes and finds elements. Whatever a user or a file wrote goes into the page as text only.

/** @param {string} id */
export const byId = (id) => document.getElementById(id);

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} selector */
export const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const makeSvg = () => document.createElementNS("http://www.w3.org/2000/svg", "svg");

/**
 * @param {string} text
 * @param {() => unknown} onclick
 */
export const button = (text, onclick) => make("button", { onclick }, text);

/**
 * Gives a button its action, or none. Unlike a disabled button, it keeps the focus meanwhile.
 * @param {string} id
 * @param {(() => unknown) | false | null} action
 */
export function offer(id, action) {
  Object.assign(byId(id), { onclick: action || null, ariaDisabled: String(!action) });
}

/**
 * Has a form run `action`, and tells in the element `problem` why that failed.
 * @param {string} id
 * @param {string} problem
 * @param {() => Promise<void>} action
 */
export function onSubmit(id, problem, action) {
  byId(id).onsubmit = () => {
    byId(problem).textContent = "";
    action().catch((error) => showProblem(problem, error));
  };
}

/**
 * Tells of an error in an element, with a button for another try if there is one.
 * @param {string} id
 * @param {Error} error
 * @param {() => unknown} [retry]
 */
export function showProblem(id, error, retry) {
  if (complaint(error)) byId(id).replaceChildren(complaint(error), ...(retry ? [" ", button("Try again", retry)] : []));
}

/**
 * An error as a sentence. Work that was called off is no error.
 * @param {Error} error
 */
export const complaint = (error) => (error.name === "AbortError" ? "" : `${capital(error.message).replace(/\.$/, "")}.`);

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Such as `1 way` or `9,356 ways`.
 * @param {number} count
 * @param {string} one
 */
export const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/**
 * Fills a list with buttons. Tab stops at one of them and the keys for up and down reach the rest, since there may be thousands.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} chips
 */
export function fillChips(list, chips, current = chips[0]) {
  const hadFocus = list.contains(document.activeElement);
  for (const chip of chips) chip.tabIndex = chip === current ? 0 : -1;
  list.replaceChildren(...chips);
  if (hadFocus) current?.focus({ preventScroll: true });
  list.scrollTop = current === chips[0] ? 0 : current.offsetTop - list.clientHeight / 2;
  list.onkeydown = (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    chips[chips.indexOf(/** @type {HTMLElement} */ (event.target)) + step]?.focus();
  };
}
