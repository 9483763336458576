// The table that three of the views draw on: a tile for each player, what is said, and the advice beneath.

import { $, card, chart, element, withSigns } from "./draw.js";
import { supersede } from "./page.js";
import { ask } from "./server.js";

const MOST_ACROSS = 6;

let odds = { key: "" }; // the chances of winning that are shown or awaited

function tile({ name, total, said, deals, is_on_turn, card: played, last, won_last }) {
  const before = last ? [won_last ? "won " : "last ", card(last, "span")] : [];
  return element(
    "li",
    { className: is_on_turn ? "on-turn" : "" },
    element("span", { className: deals ? "name dealer" : "name", title: name }, name),
    element("span", { className: "total" }, total ?? ""),
    element("span", { className: "chance" }),
    element("span", { className: "said" }, said),
    element("span", { className: "played" }, played ? card(played, "span") : ""),
    element("span", { className: won_last ? "last won" : "last" }, ...before),
  );
}

export function showBoard({ tiles, facts, asides }, rulesName) {
  $("board").style.setProperty("--across", tiles.length > MOST_ACROSS ? 4 : tiles.length);
  $("board").replaceChildren(...tiles.map(tile));
  $("facts").textContent = withSigns(facts.join(" "));
  $("asides").textContent = asides.join(" ");
  $("rules-name").textContent = rulesName;
}

// `sides` says which of the standings is each tile's. Without standings, no chances are shown.
export async function showChances({ game, rules }, standings, sides, table) {
  const body = standings && { game, rules, ...standings, table };
  const key = JSON.stringify(body ?? "");
  if (key !== odds.key) {
    const signal = supersede("chances");
    odds = { key, answer: body && ask("chances", body, signal).catch(() => null) };
  }
  const own = (odds = { ...odds });
  $("basis").textContent = "";
  const answer = await own.answer;
  if (own !== odds || !answer) return;
  $("board").querySelectorAll(".chance").forEach((each, place) => {
    each.textContent = answer.chances[sides[place]].text;
    each.title = "Chance of winning the game";
  });
  $("basis").textContent = answer.note;
}

export function say(sentence, isCostly = false) {
  $("sentence").textContent = withSigns(sentence);
  $("sentence").className = isCostly ? "costly" : "";
}

export function showGlance(glance) {
  $("reasons").replaceChildren(...(glance?.reasons ?? []).map((reason) => element("li", {}, withSigns(reason))));
  $("chart").replaceChildren(...(glance ? chart(glance) : []));
  $("deeper").hidden = true;
  $("again").hidden = true;
}

// Whatever was being worked out for the last position is no longer wanted.
export function clearAdvice() {
  say("");
  showGlance(null);
  return supersede("advice");
}
