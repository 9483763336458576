// The evening as the browser keeps it: the rules, the names, and each hand's answers.

import { ask } from "./server.js";
import { isSame, withUndo } from "./store.js";

export function evenings(game) {
  return withUndo(`evening.${game}`);
}

export function askPad(evening, more = {}) {
  const { game, rules, names, dealer, games } = evening;
  return ask("pad", { game, rules, names, dealer, games, ...more });
}

// What Advice has learned of a hand goes onto the pad, but never over a hand that is scored. Returns whether they agree.
export async function enterOnPad(game, { id, place }, answers) {
  const evening = evenings(game).now();
  const hands = evening?.id === id ? evening.games[place[0]] : null;
  const merged = { ...hands?.[place[1]], ...answers };
  if (isSame(merged, hands?.[place[1]] ?? {})) return true;
  if (!hands || !isSame((await askPad(evening)).hand?.place, place)) return false;
  hands[place[1]] = merged;
  evenings(game).set(evening);
  return true;
}
