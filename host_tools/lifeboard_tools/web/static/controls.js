// The row of control buttons under the panel.

import { byId, make, write } from "./dom.js";
import { send } from "./connection.js";
import { discardsGame, mayDiscardGame } from "./games.js";
import { shortcut } from "./keys.js";
import { followPointer } from "./pointer.js";

const KEYS = {
  run: "p",
  step: "s",
  back: "b",
  restart: "r",
  clear: "c",
  random: "n",
  rule: "u",
  mode: "m",
  next: "x",
};

/** Presses a control and lets it go, once the user has agreed to lose any game that it would end. */
export async function tap(name) {
  if (discardsGame(name) && !(await mayDiscardGame())) return;
  for (const held of [true, false]) send("control", name, held);
}

class Control {
  #held = false;

  constructor(name) {
    const key = KEYS[name] ?? "";
    this.name = name;
    this.label = make("span", {}, name);
    const button = make(
      "button",
      { class: "control", "data-control": name, "aria-label": name, "aria-keyshortcuts": key },
      make("span", { class: "cap" }),
      this.label,
      make("kbd", {}, key),
    );
    this.button = button;
    const release = () => this.#hold(false);
    const pressOnce = (event) => event.repeat || this.#press();
    const pressWithPointer = () => {
      this.#press();
      return { end: release };
    };
    followPointer(button, pressWithPointer, { isButton: true });
    shortcut(key, pressOnce, release);
    // Enter and Space hold it down, as a finger would. Left alone, Enter would click over and over.
    button.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      pressOnce(event);
    });
    button.addEventListener("keyup", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      release();
    });
    button.addEventListener("blur", release);
    // A screen reader clicks with neither a pointer nor a key.
    button.addEventListener("click", ({ detail }) => detail === 0 && tap(name));
  }

  #press() {
    if (discardsGame(this.name)) tap(this.name);
    else this.#hold(true);
  }

  #hold(held) {
    if (held !== this.#held) send("control", this.name, held);
    this.#held = held;
    this.button.classList.toggle("pressed", held);
  }
}

export class Controls {
  constructor({ controls }) {
    this.controls = Object.keys(controls).map((name) => new Control(name));
    byId("controls").append(...this.controls.map(({ button }) => button));
  }

  showParts({ held = [] }) {
    for (const { name, button } of this.controls)
      button.classList.toggle("held", held.includes(name));
  }

  /** `help` says what each control does in this mode. */
  show({ status, settings }, help) {
    for (const { name, button, label } of this.controls) {
      button.classList.toggle("locked", Boolean(settings?.locked.includes(name)));
      button.title = help[name] ?? "";
      if (name !== "run") continue;
      const state = { true: "paused", false: "running" }[status.paused];
      write(label, status.paused ? "paused" : name);
      if (state) button.dataset.state = state;
      else delete button.dataset.state;
      if (state) button.setAttribute("aria-pressed", !status.paused);
      else button.removeAttribute("aria-pressed");
    }
  }
}
