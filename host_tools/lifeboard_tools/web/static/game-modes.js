// What the page says of Nim and Domineering, in the form that modes.js describes.

import { capital } from "./dom.js";

/** Whose turn it is in a game. `moves` says how each colour moves. */
function turnHint({ layout, status, colours }, moves) {
  const { turn, winner, players, show } = status;
  if (!layout.bank) return { text: "This panel has no switches, so the board plays itself." };
  if (show) {
    return {
      lead: "The board is playing itself.",
      text: "Click any ball to start a game of your own.",
    };
  }
  if (winner) {
    const alone = winner === "blue" ? "You win!" : "The board wins.";
    const lead = players === 1 ? alone : `${capital(winner)} wins!`;
    return { lead, colour: colours[winner], text: "A new game follows." };
  }
  const colour = colours[turn];
  if (players === 2) return { lead: `${capital(turn)} to move.`, colour, text: moves[turn] };
  if (turn === "blue") return { lead: "Your move: you are blue.", colour, text: moves.blue };
  return { lead: "The board's move: it is amber.", colour, text: "" };
}

/** One swatch for both players' colours. */
const halves = ([left, right]) => `linear-gradient(90deg, ${left} 50%, ${right} 0)`;

/** Who plays each colour. */
export const sides = ({ players, show }) =>
  players === 1 && !show ? { blue: "You", amber: "The board" } : { blue: "Blue", amber: "Amber" };

const touchRows = (colours) => [
  [colours.touch, "Your click was felt"],
  [colours.refusal, "That move is not allowed"],
];

const GAME_CONTROLS = {
  run: "Has the board play both sides, or stop.",
  step: "Has the board make this move for you.",
  back: "Takes back your move.",
  restart: "Starts this game again.",
  clear: "Starts a new game.",
  random: "Starts a new game.",
  mode: "Goes to the next mode.",
  next: "Starts a game that the board plays by itself.",
};

export function nim(board) {
  const { status, colours } = board;
  const move = "Click a counter to take it and all those above it.";
  const { blue, amber } = sides(status);
  return {
    about:
      "Each column is a heap of counters. Two players take turns to take as many as they like " +
      "from one heap. Whoever takes the last counter wins. " +
      "When you play, blue moves first, and can always win.",
    hint: turnHint(board, { blue: move, amber: move }),
    key: [
      [colours.blue, `${blue} to move`],
      [colours.amber, `${amber} to move`],
      [halves(colours.faint), "Faint: the counters just taken"],
      ...touchRows(colours),
    ],
    controls: { ...GAME_CONTROLS, rule: "Changes between one player and two." },
  };
}

export function domineering(board) {
  const { status, colours } = board;
  const move = (way) => `Click a pulsing square to lay a domino, which runs ${way} if it can.`;
  const { blue, amber } = sides(status);
  return {
    about:
      "Two players take turns to lay a domino on two free squares. Blue lays them upright, and " +
      "amber lays them flat. Whoever has no room left loses.",
    hint: turnHint(board, { blue: move("down"), amber: move("to the right") }),
    key: [
      [colours.blue, `${blue}: upright dominoes`],
      [colours.amber, `${amber}: flat dominoes`],
      [colours.faint[0], "Dim blue, pulsing: blue can play here"],
      [colours.faint[1], "Dim amber, pulsing: amber can play here"],
      [halves(colours.pale), "Pale: the last domino laid"],
      [colours.glow, "Grey: no room for this player's domino"],
      ...touchRows(colours),
    ],
    controls: { ...GAME_CONTROLS, rule: "Changes the players, and then the size of the field." },
  };
}
