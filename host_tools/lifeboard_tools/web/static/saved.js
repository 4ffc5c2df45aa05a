// The patterns that the board keeps: saving the seed under a name, and playing or deleting one.

import { order } from "./connection.js";
import { byId, fill, make, makeButton, onSubmit } from "./dom.js";
import { mayDiscardGame } from "./games.js";
import { confirm, say } from "./messages.js";

function savedRow({ name, label, width, height, rule }) {
  const play = async () => (await mayDiscardGame()) && order("play", name);
  const remove = async () =>
    (await confirm(`Delete ${label} from the board?`, { yes: "Delete it", no: "Keep it" })) &&
    order("delete", name);
  const size = make("small", {}, [`${width}×${height}`, rule].filter(Boolean).join(" · "));
  const row = make(
    "div",
    { class: "row" },
    make("span", { class: "name" }, make("bdi", {}, label), size),
    makeButton("Play", play, { "aria-label": `Play ${label}` }),
    makeButton("×", remove, { class: "icon", "aria-label": `Delete ${label}`, title: "Delete" }),
  );
  return make("li", {}, row);
}

export function showSaved({ saved }) {
  fill(byId("saved"), saved, (patterns) => patterns.map(savedRow));
}

onSubmit("save", async () => {
  const title = byId("title").value;
  say("Saving…");
  byId("save-button").disabled = true;
  // The field is left empty for the next person, unless they have begun to type.
  if ((await order("save", title)) && byId("title").value === title) byId("title").value = "";
  byId("save-button").disabled = false;
});
