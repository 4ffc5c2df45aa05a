// Everything reaches the page as text, never as markup.

const NEWS_MS = 3500;
let fading;

export const byId = (id) => document.getElementById(id);

export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Leaves alone what has not changed, so that it can be selected and is not read out again. */
export function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** News fades. An error stays until it is clicked, or Escape is pressed. */
export function say(text, isError = false) {
  clearTimeout(fading);
  byId("message").textContent = text;
  byId("message").classList.toggle("error", isError);
  if (text && !isError) fading = setTimeout(say, NEWS_MS, "");
}

export const isTyping = ({ target }) =>
  target.matches?.("select, input[type=text], input[type=number]");

byId("message").addEventListener("click", () => say(""));
addEventListener("keydown", ({ key }) => key === "Escape" && say(""));
