// Keeps a game from being lost without warning. The board itself never asks.

import { confirm } from "./messages.js";

const HARMLESS_CONTROLS = ["step", "back"];

let board = { status: {} };

export function watchGame(latest) {
  board = latest;
}

export const isGame = ({ mode }) => mode === "nim" || mode === "domineering";

/** The value of `domineering_field` that gives a game of Domineering this name. */
export const fieldOf = (rule) => (rule.startsWith("FULL") ? "panel" : "4x4");

const isUnderWay = ({ status }) =>
  isGame(status) && status.moves > 0 && !status.winner && !status.show;

export const discardsGame = (control) =>
  isUnderWay(board) && ![...HARMLESS_CONTROLS, ...(board.settings?.locked ?? [])].includes(control);

/** Resolves to true if no game is under way, or if the user agrees to lose it. */
export async function mayDiscardGame() {
  const answers = { yes: "Give it up", no: "Keep playing" };
  return !isUnderWay(board) || confirm("That would end your game. Give it up?", answers);
}

/** Whether this is the game that the settings name, with their players and their field. */
function isOwnersGame({ status, settings }) {
  if (status.mode !== settings.mode || status.players !== settings.players) return false;
  return status.mode === "nim" || fieldOf(status.rule) === settings.domineering_field;
}

/** How long the board leaves an untouched game alone. A setting of 0 means for ever. */
function patienceS({ status, settings }) {
  const giveWayS = settings.give_way_s || Infinity;
  const resetS = settings.reset_s || Infinity;
  // With no show to start, a reset only returns to the owner's game.
  if (giveWayS === Infinity && isOwnersGame({ status, settings })) return Infinity;
  return Math.min(giveWayS, resetS);
}

/** The seconds until the board, left alone, takes away a game under way. It may be Infinity. */
export function secondsLeft() {
  const { status, settings } = board;
  if (!(settings && isUnderWay(board) && "untouched_s" in status)) return Infinity;
  return Math.max(0, Math.ceil(patienceS(board) - status.untouched_s));
}
