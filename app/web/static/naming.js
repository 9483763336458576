// The form that names the evening's players.

import { $, element, fill, upTo } from "./draw.js";
import { inTurn, page, showParts } from "./page.js";
import { ask } from "./server.js";
import { houseRules } from "./store.js";

const MOST_NAME = 60;

function typedNames() {
  return [...$("names").querySelectorAll("input")].map((input) => input.value.trim() || input.placeholder);
}

function showChoices(dealer = $("dealer").value, me = $("me").value) {
  const names = typedNames();
  const people = upTo(0, names.length - 1);
  fill($("dealer"), people, Math.min(dealer, names.length - 1), (person) => names[person]);
  fill($("me"), people, Math.min(me, names.length - 1), (person) => names[person]);
}

function showBoxes(count, names) {
  const box = (person) => {
    const placeholder = `Player ${person + 1}`;
    const input = element("input", { id: `name-${person}`, placeholder, value: names[person] ?? "", maxLength: MOST_NAME, autocomplete: "off" });
    return element("label", {}, placeholder, input);
  };
  $("names").replaceChildren(...upTo(0, count - 1).map(box));
}

// `from` is the evening whose names are offered. Once it has begun, only the names and whom advice is for can change.
export async function askForNames({ from, isNew, done, cancel }) {
  const { rules, label } = await ask("rules", { game: page.game, rules: houseRules(page.game) });
  const count = from?.names.length ?? rules.players ?? 4;
  showParts("naming");
  fill($("how-many"), upTo(2, 8), count);
  showBoxes(count, from?.names ?? []);
  showChoices(from?.dealer ?? 0, from?.me ?? 0);
  $("how-many").parentElement.hidden = !isNew || !rules.players;
  $("partners").hidden = Boolean(rules.players);
  $("dealer").disabled = !isNew && from.games.flat().length > 0;
  $("naming-rules").textContent = isNew ? `Rules: ${label}. Change them under Rules.` : "";
  $("start").textContent = isNew ? "Start" : "Save";
  $("keep-evening").hidden = !cancel;
  $("keep-evening").onclick = () => inTurn(cancel);
  $("naming").onsubmit = (event) => {
    event.preventDefault();
    const table = { names: typedNames(), dealer: Number($("dealer").value), me: Number($("me").value) };
    inTurn(() => done(table));
  };
}

$("names").oninput = () => showChoices();
$("how-many").onchange = () => {
  showBoxes(Number($("how-many").value), [...$("names").querySelectorAll("input")].map((input) => input.value));
  showChoices();
};
