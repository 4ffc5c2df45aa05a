// Keeps a game from being lost without warning. The board itself never asks.

import { confirm } from "./messages.js";

const HARMLESS_CONTROLS = ["step", "back"];

let board = { status: {} };

export function watchGame(latest) {
  board = latest;
}

export const isGame = ({ mode }) => mode === "nim" || mode === "domineering";

const isUnderWay = ({ status }) =>
  isGame(status) && status.moves > 0 && !status.winner && !status.show;

export const discardsGame = (control) =>
  isUnderWay(board) && ![...HARMLESS_CONTROLS, ...(board.settings?.locked ?? [])].includes(control);

/** Resolves to true if no game is under way, or if the user agrees to lose it. */
export async function mayDiscardGame() {
  const answers = { yes: "Give it up", no: "Keep playing" };
  return !isUnderWay(board) || confirm("That would end your game. Give it up?", answers);
}

/** The seconds until the board, left alone, takes away a game under way. It may be Infinity. */
export function secondsLeft() {
  const { status, settings } = board;
  if (!(settings && isUnderWay(board) && "untouched_s" in status)) return Infinity;
  const isOwnersGame =
    status.mode === settings.mode &&
    status.players === settings.players &&
    status.rule.startsWith("FULL") ===
      (status.mode === "domineering" && settings.domineering_field === "panel");
  // A reset brings back the owner's game, and starts the show unless that is switched off.
  const resetEndsIt = settings.give_way_s > 0 || !isOwnersGame;
  const limits = [settings.give_way_s, resetEndsIt && settings.reset_s].filter(Boolean);
  return Math.max(0, Math.ceil(Math.min(...limits) - status.untouched_s));
}
