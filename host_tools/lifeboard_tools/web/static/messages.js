// What the page tells the user in passing, and what it asks them.

import { byId, make, write } from "./dom.js";

const NEWS_MS = 5000;
let fading;

/** Shows a message. News fades. An error stays until it is dismissed or withdrawn. */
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

/**
 * Asks a question, and resolves to the key of the answer that is chosen, or to "" on Escape.
 * `answers` has the text of each button. The first has the focus, so it should be the safe one.
 */
export function ask(question, answers) {
  if (isAsking()) return Promise.resolve("");
  const dialog = byId("question");
  const buttons = Object.entries(answers).map(([value, text]) => make("button", { value }, text));
  buttons[0].className = "primary";
  write("question-text", question);
  byId("answers").replaceChildren(...buttons);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => {
    dialog.addEventListener("close", () => answer(dialog.returnValue), { once: true });
  });
}

/** Asks a question, and resolves to whether the answer was `yes`. */
export const confirm = async (question, { yes, no }) =>
  (await ask(question, { no, yes })) === "yes";

byId("tabs").addEventListener("change", withdrawError);
byId("message").addEventListener("click", () => say(""));
addEventListener("keydown", ({ key }) => key === "Escape" && say(""));
