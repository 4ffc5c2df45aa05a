// The page's line to the server: a WebSocket for news and for the hands, and HTTP for the rest.

import { say, withdrawError } from "./messages.js";

const RETRY_MS = 1000;
// An address with a secret in it lasts for only one run.
export const STOPPED = /^\/[^/]*$/.test(location.pathname)
  ? "Lifeboard has stopped. Start it again, and this page will carry on."
  : "Lifeboard is out of reach. If it has been started again, scan its new QR code.";

let socket, listeners;
let lastCommand = Promise.resolve();

/** Keeps a socket open. `topics` has a function for each topic, and `lights` and `closed` too. */
export function connect(topics) {
  listeners = topics;
  socket = new WebSocket(`ws://${location.host}${location.pathname.replace(/[^/]*$/, "socket")}`);
  socket.binaryType = "arraybuffer";
  socket.addEventListener("message", ({ data }) => {
    if (typeof data === "string") {
      const [topic, body] = JSON.parse(data);
      topics[topic](body);
    } else {
      topics.lights(new Uint8Array(data, 4), new DataView(data).getUint32(0, true));
    }
  });
  socket.addEventListener("close", () => {
    topics.closed();
    setTimeout(connect, RETRY_MS, topics);
  });
}

export const isConnected = () => socket.readyState === WebSocket.OPEN;

/** Whether the user is doing something new, and not just pointing, or letting go of a button. */
const isNewAct = ([kind, ...values]) =>
  kind === "switch" || kind === "control" ? values.at(-1) : kind !== "locate";

/** Moves a switch, a control or a knob, or works a fault. A refusal comes as the topic `error`. */
export function send(...action) {
  if (!isConnected()) return say(STOPPED, true);
  if (isNewAct(action)) withdrawError(); // which hides the hint
  socket.send(JSON.stringify(action));
}

/** Makes an HTTP request. A refusal throws an Error that says why. */
export async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error(
      options?.body instanceof Blob
        ? "it could not be sent. Check that it is a file, and that Lifeboard is running."
        : STOPPED,
    );
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** Does one of the commands in commands.py, after any earlier ones. It resolves to the reply. */
export function command(...words) {
  const done = lastCommand.then(async () => {
    const response = await request("command", { method: "POST", body: JSON.stringify(words) });
    const { inventory, ...reply } = await response.json();
    listeners.inventory(inventory);
    return reply;
  });
  lastCommand = done.catch(() => {});
  return done;
}

/** Does a command and says how it went. It resolves to the reply, or to null if it was refused. */
export async function order(...words) {
  try {
    const reply = await command(...words);
    say(reply.said ?? "");
    return reply;
  } catch (error) {
    say(error.message, true);
    return null;
  }
}
