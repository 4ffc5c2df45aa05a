// Patterns in, from the library, a file, a drop or a paste; and downloads out.

import { order, request, send } from "./connection.js";
import { byId, make, onSubmit } from "./dom.js";
import { mayDiscardGame } from "./games.js";
import { say } from "./messages.js";

const LONGEST_NAME = 80;
// Each button's id, its path on the server, and the name that the browser gives the file.
const DOWNLOADS = [
  ["download", "grid.rle", "lifeboard.rle"],
  ["download-seed", "seed.rle", "lifeboard-seed.rle"],
  ["download-backup", "backup.json", "lifeboard-backup.json"],
];

async function play(name, path, body) {
  if (!(await mayDiscardGame())) return;
  const title = name.slice(0, LONGEST_NAME);
  try {
    const response = await request(path, { method: "POST", body });
    say(`${title}: ${await response.text()}`);
  } catch (error) {
    say(`${title}: ${error.message}`, true);
  }
}

async function download(path, name) {
  say("Reading the board…");
  try {
    const response = await request(path);
    const warning = decodeURIComponent(response.headers.get("Lifeboard-Warning"));
    say(warning ? `Download: ${warning}` : "", Boolean(warning));
    const href = URL.createObjectURL(new Blob([await response.text()]));
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    say(`Download: ${error.message}`, true);
  }
}

/** Whether what is pasted could be meant for the field that has the focus, and not as a pattern. */
function suitsField({ target, clipboardData }) {
  const text = clipboardData.getData("text/plain").trim();
  if (clipboardData.files.length) return false;
  if (target.matches?.("input[type=number]")) return Number.isFinite(Number(text));
  const isPattern = text.includes("\n") || /^(?=.*[\d$])[\dbo$]+!$/.test(text);
  return target.matches?.("input[type=text]") && !isPattern;
}

function useFiles({ max_bytes }) {
  // One byte over the limit is enough to be told so.
  const upload = (name, blob) => play(name, "pattern", blob.slice(0, max_bytes + 1));

  function receive(transfer, name) {
    const [file] = transfer.files;
    if (file) upload(file.name, file);
    else upload(name, new Blob([transfer.getData("text/plain")]));
  }

  for (const [id, path, name] of DOWNLOADS)
    byId(id).addEventListener("click", () => download(path, name));
  byId("open").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", ({ target }) => {
    if (target.files.length) receive(target);
    target.value = ""; // so that the same file can be chosen again
  });
  addEventListener("paste", (event) => {
    if (suitsField(event)) return;
    event.preventDefault();
    receive(event.clipboardData, "Pasted text");
  });
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    receive(event.dataTransfer, "Dropped text");
  });
}

export function usePatterns(layout, panel) {
  const { library, has_levers } = layout;
  const onClick = (id, act) =>
    byId(id).addEventListener("click", async () => (await mayDiscardGame()) && act());
  useFiles(layout);
  for (const [label, names] of Object.entries(library)) {
    const options = names.map((name) => make("option", {}, name));
    byId("library").append(make("optgroup", { label }, ...options));
  }
  byId("library").value = "glider";
  onSubmit("choose", () => {
    const name = byId("library").value;
    play(name, `library/${encodeURIComponent(name)}`);
  });
  byId("levers").hidden = !has_levers;
  onClick("recall", () => order("recall", false));
  onClick("recall-levers", () => order("recall", true));
  onClick("lower", () => panel.closedCells().forEach((cell) => send("lever", ...cell, false)));
}
