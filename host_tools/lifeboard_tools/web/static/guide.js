// The guide: what the mode is, its colours and its controls, and what the board has to report.

import { byId, fill, make, makeSwatch, write } from "./dom.js";
import { modeTitle } from "./modes.js";

const log = byId("printed");
let followsLog = true; // until the user scrolls back

log.addEventListener("scroll", () => {
  followsLog = log.scrollHeight - log.scrollTop - log.clientHeight <= log.clientHeight / 4;
});

function keyRow([colour, meaning, ends]) {
  if (!ends) return make("li", {}, makeSwatch(colour), meaning);
  return make(
    "li",
    { class: "range" },
    meaning,
    makeSwatch(`linear-gradient(90deg, ${colour.join(", ")})`),
    make("span", { class: "ends note" }, ...ends.map((end) => make("span", {}, end))),
  );
}

/** Shows what modes.js says of the board's mode. */
export function showGuide({ layout, status, settings, rule }, { about, key, controls }) {
  write("guide-title", modeTitle(status.mode));
  write("about", about);
  write("rule-meaning", rule.meaning);
  byId("key-part").hidden = !key.length;
  fill(byId("key"), key.filter(Boolean), (rows) => rows.map(keyRow));
  const help = Object.keys(layout.controls)
    .filter((name) => name in controls)
    .map((name) => [
      name,
      settings.locked.includes(name) ? "Locked, in Settings." : controls[name],
    ]);
  fill(byId("control-help"), help, (rows) =>
    rows.flatMap(([name, text]) => [make("dt", {}, name), make("dd", {}, text)]),
  );
}

const place = (part) => (Array.isArray(part) ? `column ${part[0] + 1}, row ${part[1] + 1}` : part);

/** A failed mode's traceback is printed, and also follows the first line of its notice. */
function withoutTracebacks(printed, notices) {
  const traced = notices.flatMap((notice) => notice.split("\n").slice(1)).filter(Boolean);
  return printed.filter((line) => !traced.some((part) => line.endsWith(part)));
}

/** Shows the board's notices, and the lines that an own mode has printed. */
export function showReports({ status, parts, printed }) {
  const listed = (what, switches) =>
    Array.isArray(switches) && switches.length && `${what}: ${switches.map(place).join("; ")}.`;
  const notices = [
    ...(status.notices ?? []),
    listed("These switches seem stuck", status.stuck),
    listed("These switches chatter, and are being ignored", status.chattering),
    ...(parts.warnings ?? []),
  ].filter(Boolean);
  write("notices", notices.join("\n"));
  write(log, withoutTracebacks(printed, notices).join("\n"));
  byId("reports").hidden = !(notices.length || printed.length);
  if (followsLog) log.scrollTop = log.scrollHeight;
  const tab = document.querySelector("[aria-controls=guide]");
  tab.classList.toggle("has-reports", !byId("reports").hidden);
}
