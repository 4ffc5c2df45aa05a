// Making and changing elements. Everything reaches the page as text, never as markup.

const drawnFrom = new WeakMap();

export const byId = (id) => document.getElementById(id);

export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function makeButton(text, onClick, attributes = {}) {
  const button = make("button", { type: "button", ...attributes }, text);
  button.addEventListener("click", onClick);
  return button;
}

/** Makes the options of a drop-down, from pairs of a value and its text. */
export const makeOptions = (pairs) => pairs.map(([value, text]) => make("option", { value }, text));

export function makeSwatch(colour) {
  const swatch = make("span", { class: "swatch" });
  swatch.style.setProperty("--colour", colour);
  return swatch;
}

/** Sets an element's text. Text that has not changed stays selected, and is not read out again. */
export function write(target, text) {
  const element = typeof target === "string" ? byId(target) : target;
  if (element.textContent !== text) element.textContent = text;
}

/** Gives an element the children that `draw` makes of `data`, unless it was last drawn from the same. */
export function fill(element, data, draw) {
  const json = JSON.stringify(data);
  if (drawnFrom.get(element) === json) return;
  drawnFrom.set(element, json);
  element.replaceChildren(...draw(data));
}

export function onSubmit(id, act) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}
