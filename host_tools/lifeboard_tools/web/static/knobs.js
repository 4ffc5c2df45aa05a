// The two knobs under the panel.
//
// Each points at the value that is in force, so that a turn starts from there. One that the board
// lacks stands for its setting. That writes flash, so it is sent only when the knob is let go.

import { order, send } from "./connection.js";
import { byId, make, write } from "./dom.js";
import { shortcut } from "./keys.js";
import { followPointer } from "./pointer.js";

const KEYS = { speed: ["[", "]"], brightness: ["-", "="] };
const NUDGES = {
  ArrowUp: 1,
  ArrowRight: 1,
  ArrowDown: -1,
  ArrowLeft: -1,
  PageUp: 4,
  PageDown: -4,
  Home: -20,
  End: 20,
};
const NUDGE = 0.05;
const TRAVEL_PX = 160;
const SETTLING_MS = 1000; // after a turn, for the board's figures to catch up
const UNNOTICED = 0.025; // the firmware may take a smaller move for noise
const NOTICED_MS = 300;
const SAME_SPEED = 0.05; // a knob's steps let it come back only this near to a speed

const clamp = (part) => Math.min(Math.max(part, 0), 1);

const inForceOf = (name, status, settings) =>
  [status.in_force?.[name], settings[name]].find(Number.isFinite);

/** The speed in force as a round number, which is the setting's if it is all but that. */
export function shownSpeed(status, settings) {
  const speed = inForceOf("speed", status, settings);
  const isSettings = Math.abs(speed / settings.speed - 1) < SAME_SPEED;
  return isSettings ? settings.speed : Number(speed.toPrecision(2));
}

class Knob {
  #turn = 0; // from 0 to 1. The value rises with its square, as on a real knob.
  #isTurning = false;
  #releasedMs = -Infinity;
  #followed = null; // the last turn that the board's figures gave
  #shaft; // where the board's own knob stands, from 0 to 1
  #setting;

  constructor(name, { knobs, fields, knob_dead_end }) {
    Object.assign(this, { name, fitted: knobs[name], field: fields[name], deadEnd: knob_dead_end });
    this.#setting = name;
    this.readout = make("output", { "aria-hidden": true });
    this.element = make(
      "div",
      { class: "knob", role: "slider", tabindex: 0, "aria-label": name },
      make("span", { class: "dial" }),
      name,
      make("span", {}, this.readout, " ", make("kbd", {}, KEYS[name].join(" "))),
    );
    this.#listen();
  }

  show({ status, settings, parts }) {
    this.#shaft = parts.knobs?.[this.name];
    if (!settings || !status.mode) return write(this.readout, "–");
    const { name, fitted } = this;
    const inForce = inForceOf(name, status, settings);
    const text = name === "speed" ? `${shownSpeed(status, settings)}/s` : `${Math.round(inForce)}%`;
    write(this.readout, text);
    this.element.setAttribute("aria-valuetext", text);
    this.element.classList.toggle("locked", settings.locked.includes(name));
    let [value, { low, high }] = [inForce, this.field];
    if (name === "brightness" && fitted) {
      high = settings.brightness;
    } else if (name === "brightness") {
      this.#setting = "dimmer" in settings ? "dimmer" : name; // the first release has no dimmer
      value = settings[this.#setting];
    }
    this.#follow(high > low ? Math.sqrt(clamp((value - low) / (high - low))) : 1);
  }

  #listen() {
    const { element } = this;
    const release = () => this.#release();
    followPointer(element, (origin) => {
      const grip = this.#turn - (origin.x - origin.y) / TRAVEL_PX;
      return { move: ({ x, y }) => this.#turnTo(grip + (x - y) / TRAVEL_PX), end: release };
    });
    element.addEventListener("keydown", (event) => {
      if (!(event.key in NUDGES)) return;
      event.preventDefault();
      this.#turnTo(this.#turn + NUDGE * NUDGES[event.key]);
    });
    for (const end of ["keyup", "blur"]) element.addEventListener(end, release);
    KEYS[this.name].forEach((key, up) => {
      shortcut(key, () => this.#turnTo(this.#turn + (up ? NUDGE : -NUDGE)), release);
    });
  }

  #isBusy() {
    return this.#isTurning || performance.now() - this.#releasedMs < SETTLING_MS;
  }

  #follow(turn) {
    if (this.#isBusy() || turn === this.#followed) return;
    this.#followed = turn;
    this.#point(turn);
  }

  #point(turn) {
    this.#turn = clamp(turn);
    this.element.style.setProperty("--turn", this.#turn);
    this.element.setAttribute("aria-valuenow", Math.round(100 * this.#turn));
  }

  #turnTo(turn) {
    const from = this.#position();
    const isFirst = !this.#isBusy();
    this.#isTurning = true;
    this.#point(turn);
    if (!this.fitted) return;
    const isThere = (position) => Math.abs(position - this.#shaft) < UNNOTICED;
    const sendPosition = () => send("knob", this.name, this.#position());
    if (isFirst && isThere(this.#position()) && !isThere(from)) {
      // The board's own knob was left just here, and the value has changed since. The firmware
      // heeds only a move, so the knob first goes to where this turn began.
      send("knob", this.name, from);
      setTimeout(sendPosition, NOTICED_MS);
    } else {
      sendPosition();
    }
  }

  /** Where the board's own knob must stand. The firmware ignores a little of each end. */
  #position() {
    const isAtEnd = this.#turn === 0 || this.#turn === 1;
    return isAtEnd ? this.#turn : this.deadEnd + this.#turn * (1 - 2 * this.deadEnd);
  }

  #release() {
    if (!this.#isTurning) return;
    this.#isTurning = false;
    this.#releasedMs = performance.now();
    const { low, high, whole } = this.field;
    const value = low + (high - low) * this.#turn ** 2;
    if (!this.fitted) order("set", this.#setting, value.toFixed(whole ? 0 : 2));
  }
}

export class Knobs {
  constructor(layout) {
    this.knobs = Object.keys(layout.knobs).map((name) => new Knob(name, layout));
    byId("knobs").append(...this.knobs.map(({ element }) => element));
  }

  show(board) {
    for (const knob of this.knobs) knob.show(board);
  }
}
