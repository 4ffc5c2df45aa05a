// The drop-downs that choose a mode and a rule by name.

import { order } from "./connection.js";
import { byId, fill, makeOptions, write } from "./dom.js";
import { mayDiscardGame } from "./games.js";
import { modeTitle, ruleHeading } from "./modes.js";
import { Pending } from "./pending.js";

/** The modes that this board has, as pairs of a name and a title. */
export function modeOptions({ layout, status, settings, own_modes = [] }) {
  const names = [...layout.modes, ...own_modes, ...(settings?.modes ?? []), status.mode];
  return [...new Set(names)].filter(Boolean).map((name) => [name, modeTitle(name)]);
}

/** One drop-down. It follows the board, but leaves a choice alone until the board has had it. */
class Choice {
  #pending = new Pending();
  #shown = null;

  constructor(kind) {
    this.select = byId(kind);
    this.select.addEventListener("change", async () => {
      const name = this.select.value;
      const done = await this.#pending.during(
        async () => (await mayDiscardGame()) && order("choose", kind, name),
      );
      if (!done) this.select.value = this.#shown;
    });
  }

  show(options, value) {
    this.#shown = value;
    if (this.#pending.isBusy) return;
    fill(this.select, options, makeOptions);
    if (this.select.value !== value) this.select.value = value;
    this.select.disabled = options.length < 2;
  }
}

export class Choices {
  #mode = new Choice("mode");
  #rule = new Choice("rule");

  show(board) {
    const { status, rule } = board;
    this.#mode.show(modeOptions(board), status.mode);
    this.#rule.show(rule.options, rule.name);
    write("rule-name", ruleHeading(status.mode));
  }
}
