// The Faults pane, which damages and repairs the simulated panel.

import { send } from "./connection.js";
import { byId, write } from "./dom.js";

export class Faults {
  #powered = true;

  constructor({ bank }) {
    const bounce = byId("bounce");
    byId("wiring").hidden = !bank;
    for (const id of ["tabs", "tools"]) {
      byId(id).addEventListener("change", () =>
        byId("panel").classList.toggle("spoiling", Boolean(this.chosen())),
      );
    }
    bounce.addEventListener("input", () => send("bounce", bounce.valueAsNumber));
    byId("power").addEventListener("click", () => send("power", !this.#powered));
    byId("repair").addEventListener("click", () => send("repair"));
  }

  /** What a click on the panel does in place of working a switch. With the pane shut, nothing. */
  chosen() {
    return byId("faults").hidden ? "" : byId("tools").querySelector(":checked").value;
  }

  showParts({ powered = true, bounce_ms = 0, faults = [] }) {
    this.#powered = powered;
    write("power", powered ? "Cut the power" : "Restore the power");
    write("bounce-ms", `${bounce_ms} ms`);
    byId("repair").disabled = !faults.length;
    if (document.activeElement !== byId("bounce")) byId("bounce").value = bounce_ms;
  }
}
