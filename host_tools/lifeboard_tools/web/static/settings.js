// The Settings pane: a form made from the firmware's table of settings.

import { command, order } from "./connection.js";
import { byId, make, makeButton, write } from "./dom.js";
import { EDITORS } from "./editors.js";
import { fieldOf, mayDiscardGame } from "./games.js";
import { shownSpeed } from "./knobs.js";
import { withdrawError } from "./messages.js";
import { modeTitle } from "./modes.js";
import { Pending } from "./pending.js";

const END_A_GAME = ["mode", "players", "domineering_field"];

/** What the panel is really using for a setting that a knob or a control can override. */
function overrides({ status, settings, rule }) {
  const { mode, in_force } = status;
  return {
    ...in_force,
    speed: shownSpeed(status, settings),
    mode,
    ...{
      life: { rule: rule.name },
      life3d: { life3d_rule: rule.name },
      boids: { boids_switches: rule.name },
      nim: { players: status.players },
      domineering: {
        players: status.players,
        domineering_field: fieldOf(rule.name),
      },
    }[mode],
  };
}

/** Refuses a number that is outside this board's range, which may be less than the table's. */
function checkRange({ kind, low, high, why_no_higher = "" }, typed) {
  if (kind !== "number" || typed === "default" || (typed && typed >= low && typed <= high)) return;
  const why = typed > high ? ` ${why_no_higher}` : "";
  throw new Error(`${typed || "That"} will not do. Give a number from ${low} to ${high}.${why}`);
}

/** One setting: its label, its editor, its help, and what is in force if that differs. */
class Setting {
  #board;
  #pending = new Pending();
  #value;

  constructor(name, field) {
    const id = `setting-${name}`;
    Object.assign(this, { name, field });
    this.editor = EDITORS[field.kind]({ ...field, id }, (typed) => this.#store(typed));
    this.reset = makeButton("Reset", () => this.#store("default"), {
      class: "link",
      title: "Forget the stored value",
      "aria-label": `Reset ${field.label}`,
    });
    this.inForce = make("span", { class: "in-force" });
    this.refusal = make("p", { class: "note refusal", "aria-live": "assertive" });
    const label = make("label", { for: id }, field.label);
    this.element = make(
      "div",
      { class: "setting", "data-setting": name },
      make("div", { class: "title" }, label, this.reset, this.inForce, make("code", {}, name)),
      ...this.editor.elements,
      make("p", { class: "note" }, field.help),
      this.refusal,
    );
  }

  showInventory(board) {
    const { name } = this;
    this.#board = board;
    this.element.hidden = !(name in board.settings); // older firmware has fewer
    if (this.element.hidden || this.#pending.isBusy) return;
    const value = board.stored[name] ?? board.settings[name];
    if (String(value) !== String(this.#value)) write(this.refusal, "");
    this.#value = value;
    this.reset.hidden = !(name in board.stored);
    this.editor.show(value, board);
  }

  showInForce(value, title) {
    const differs = value !== undefined && String(value) !== String(this.#value);
    write(this.inForce, differs && !this.#pending.isBusy ? `In force: ${title ?? value}` : "");
  }

  /** Resolves to false if the value was refused. */
  async #store(typed) {
    await this.#pending.during(() => this.#send(typed));
    const isRefused = Boolean(this.refusal.textContent);
    this.showInventory(this.#board);
    return !isRefused;
  }

  async #send(typed) {
    try {
      checkRange(this.field, typed);
      if (!END_A_GAME.includes(this.name) || (await mayDiscardGame())) {
        await command("set", this.name, typed);
      }
      write(this.refusal, "");
      withdrawError();
    } catch (error) {
      write(this.refusal, error.message);
    }
  }
}

export class Settings {
  #settings = [];

  constructor({ fields }) {
    const groups = new Map();
    for (const [name, field] of Object.entries(fields)) {
      if (!groups.has(field.group)) {
        groups.set(field.group, make("details", {}, make("summary", {}, field.group)));
      }
      const setting = new Setting(name, field);
      setting.element.hidden = true; // until the board has said what it has
      groups.get(field.group).append(setting.element);
      this.#settings.push(setting);
    }
    byId("groups").append(...groups.values());
    byId("sleep").addEventListener("click", async () => (await mayDiscardGame()) && order("sleep"));
  }

  showInventory(board) {
    for (const setting of this.#settings) setting.showInventory(board);
  }

  showInForce(board) {
    const inForce = { ...board.settings, ...overrides(board) };
    const titles = {
      mode: modeTitle(inForce.mode),
      rule: board.status.mode === "life" ? board.rule.title : null,
    };
    for (const setting of this.#settings)
      setting.showInForce(inForce[setting.name], titles[setting.name]);
  }
}
