// What the page tells the user in passing, and what it asks them.

import { byId, write } from "./dom.js";

const NEWS_MS = 5000;
let fading;

/** Shows a message. News fades. An error stays until it is dismissed, or `withdrawError` is called. */
export function say(text, isError = false) {
  clearTimeout(fading);
  byId("message").textContent = text;
  byId("message").classList.toggle("error", isError);
  if (text && !isError) fading = setTimeout(say, NEWS_MS, "");
}

export function withdrawError() {
  if (byId("message").classList.contains("error")) say("");
}

export const isAsking = () => byId("question").open;

/** Asks a question, and resolves to whether the answer was `yes`. Escape answers `no`. */
export function confirm(question, { yes, no }) {
  if (isAsking()) return Promise.resolve(false);
  const dialog = byId("question");
  write("question-text", question);
  write("question-yes", yes);
  write("question-no", no);
  dialog.returnValue = "no";
  dialog.showModal();
  return new Promise((answer) => {
    dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"), { once: true });
  });
}

byId("message").addEventListener("click", () => say(""));
addEventListener("keydown", ({ key }) => key === "Escape" && say(""));
