// The evening as the browser keeps it: the rules, the names, and each hand's answers.

import { ask } from "./server.js";
import { withUndo } from "./store.js";

export function evenings(game) {
  return withUndo(`evening.${game}`);
}

export function askPad(evening, more = {}) {
  const { game, rules, names, dealer, games } = evening;
  return ask("pad", { game, rules, names, dealer, games, ...more });
}

// What Advice has learned of a hand goes onto the pad, if that is still the same evening's.
export function enterOnPad(game, { id, place: [number, hand] }, answers) {
  const evening = evenings(game).now();
  const hands = evening?.id === id ? evening.games[number] : null;
  if (!hands || hand > hands.length || !Object.keys(answers).length) return;
  hands[hand] = { ...hands[hand], ...answers };
  evenings(game).set(evening);
}
