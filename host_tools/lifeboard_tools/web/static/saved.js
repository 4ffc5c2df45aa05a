// The patterns that the board keeps: saving the seed under a name, and playing or deleting one.

import { command, order } from "./connection.js";
import { byId, fill, make, makeButton, onSubmit } from "./dom.js";
import { mayDiscardGame } from "./games.js";
import { ask, confirm, say } from "./messages.js";

const TOUCH_EVERY_MS = 1000; // while a name is being typed

function savedRow({ name, label, width, height, rule, isListed }) {
  const warning = isListed ? " The playlist uses it, and will have to go without." : "";
  const answers = { yes: "Delete it", no: "Keep it" };
  const play = async () => (await mayDiscardGame()) && order("play", name);
  const remove = async () =>
    (await confirm(`Delete ${label} from the board?${warning}`, answers)) && order("delete", name);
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

export function showSaved({ saved, playlist }) {
  const listed = playlist.filter(({ kind }) => kind === "saved").map(({ name }) => name);
  const patterns = saved.map((one) => ({ ...one, isListed: listed.includes(one.name) }));
  fill(byId("saved"), patterns, () => patterns.map(savedRow));
}

/** Makes typing a name count as a touch, so that the show leaves the person's pattern alone. */
export function holdShowWhileNaming(board) {
  let touchedMs = -Infinity;
  byId("title").addEventListener("input", () => {
    if (board.status.show !== false || performance.now() - touchedMs < TOUCH_EVERY_MS) return;
    touchedMs = performance.now();
    command("stay").catch(() => {}); // Save will say what is wrong
  });
}

/** Saves the person's seed, but asks before it replaces another. Resolves to whether it did. */
async function save(typed) {
  const reply = await order("save", typed);
  if (!reply?.taken) return Boolean(reply);
  const { title, free_title, seed } = reply.taken;
  const answer = await ask(
    `Another pattern is already called ${title}. Keep both, with yours as ${free_title}?`,
    { both: "Keep both", replace: "Replace it", cancel: "Cancel" },
  );
  const chosen = { both: free_title, replace: title }[answer];
  return Boolean(chosen && (await order("save", chosen, seed)));
}

onSubmit("save", async () => {
  const title = byId("title").value;
  say("Saving…");
  byId("save-button").disabled = true;
  // The field is left empty for the next person, unless they have begun to type.
  if ((await save(title)) && byId("title").value === title) byId("title").value = "";
  byId("save-button").disabled = false;
});
