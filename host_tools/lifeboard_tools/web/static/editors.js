// An editor for each kind of setting.
//
// Each is made from the setting's field, as layout.py describes it, and a function that stores a
// typed value. It returns its `elements`, and a function that is to `show` the board's value. The
// first of its inputs has the field's `id`, for the label.

import { modeOptions } from "./choices.js";
import { fill, make, makeOptions } from "./dom.js";
import { follow, onChange } from "./field.js";

const WIDEST_SLIDER = 400; // a wider range cannot be set by hand
const OWN = "own";

const row = (...inputs) => make("div", { class: "row" }, ...inputs);

/** The options that a field has, and any others that the board has now. */
function optionsFor({ options, of }, values, board) {
  const known =
    { modes: () => modeOptions(board), rules: () => board.layout.rules }[of]?.() ?? options;
  const others = values.filter((value) => !known.some(([option]) => option === value));
  return [...known, ...others.map((value) => [value, value])];
}

function input(attributes, store) {
  const element = make("input", { autocomplete: "off", ...attributes });
  return onChange(element, () => store(element.value));
}

function number({ id, label, low, high, whole }, store) {
  const range = { min: low, max: high };
  const box = input({ id, type: "number", step: whole ? 1 : "any", ...range }, store);
  const inputs = [box];
  if (high - low <= WIDEST_SLIDER) {
    const attributes = { type: "range", step: whole ? 1 : low, "aria-label": `${label}, slider` };
    const slider = input({ ...attributes, ...range }, store);
    slider.addEventListener("input", () => (box.value = slider.value));
    inputs.unshift(slider);
  }
  return {
    elements: [row(...inputs)],
    show: (value) => inputs.forEach((one) => follow(one, value)),
  };
}

function text({ id }, store) {
  const box = input({ id, type: "text", spellcheck: false }, store);
  return { elements: [row(box)], show: (value) => follow(box, value) };
}

/** A box in which to type a rule that has no name. It empties, unless the rule is refused. */
function spellingBox({ label }, store) {
  const attributes = { type: "text", spellcheck: false, "aria-label": `${label}, another` };
  const box = input({ ...attributes, placeholder: "Or spell one, as in B36/S23" }, (typed) => {
    box.value = "";
    return !typed.trim() || store(typed);
  });
  return row(box);
}

function choice(field, store) {
  const select = make("select", { id: field.id });
  onChange(select, () => store(select.value));
  return {
    elements: [row(select), ...(field.of === "rules" ? [spellingBox(field, store)] : [])],
    show(value, board) {
      fill(select, optionsFor(field, [String(value)], board), makeOptions);
      follow(select, value);
    },
  };
}

/** Checkboxes. What is ticked later comes later in the list. */
function list(field, store) {
  const boxes = make("div", { class: "choices", role: "group", "aria-label": field.label });
  let values = [];
  const change = (changed) => store((values = changed).join(","));

  function makeBox([value, title]) {
    const box = make("input", { type: "checkbox", value });
    box.addEventListener("change", () => {
      const others = values.filter((one) => one !== value);
      change(box.checked ? [...others, value] : others);
    });
    return make("label", {}, box, title);
  }

  const add = (typed) => change([...values, typed]);
  return {
    elements: [boxes, ...(field.of === "rules" ? [spellingBox(field, add)] : [])],
    show(latest, board) {
      values = latest;
      fill(boxes, optionsFor(field, values, board), (options) => options.map(makeBox));
      for (const box of boxes.querySelectorAll("input")) box.checked = values.includes(box.value);
    },
  };
}

/** A palette by name, and three colour pickers that make it one's own. */
function palette({ id, options, colours }, store) {
  const select = make("select", { id }, ...makeOptions([...options, [OWN, "Your own"]]));
  const storeOwn = () => store(pickers.map(({ value }) => value.slice(1)).join(","));
  const pickers = [0, 1, 2].map(() => input({ type: "color" }, storeOwn));
  const labels = ["Newborn", "Surviving", "Dying"].map((name, at) =>
    make("label", { class: "stack" }, pickers[at], make("span", { class: "note" }, name)),
  );
  onChange(select, () => (select.value === OWN ? storeOwn() : store(select.value)));
  return {
    elements: [row(select), make("div", { class: "row even" }, ...labels)],
    show(value) {
      follow(select, value in colours ? value : OWN);
      const chosen = colours[value] ?? value.split(",").map((hex) => `#${hex}`);
      pickers.forEach((picker, at) => follow(picker, chosen[at]));
    },
  };
}

export const EDITORS = { number, text, choice, list, palette };
