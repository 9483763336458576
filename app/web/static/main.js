// The page: the server says what is to be entered next, and this shows it and sends back each tap.

import { buttons, card, chart, element, withSigns } from "./draw.js";
import { ask, askWithProgress, fromAddress, toAddress } from "./link.js";

const MOST_DEALS = 40000;
const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];
const $ = (id) => document.getElementById(id);

const FIRST_GAME = $("game").options[0].value;

let position = fromAddress(FIRST_GAME);
let described; // the rules, as the server has them
let question = { key: "" }; // the advice that is shown or awaited
let comparing;
let turns = Promise.resolve();

// Taps are sent one after another, however fast they come. One that is refused changes nothing.
function inTurn(action) {
  turns = turns.then(async () => {
    const before = structuredClone(position);
    try {
      await action();
      $("error").textContent = "";
    } catch (error) {
      position = before;
      $("error").textContent = withSigns(error.message);
      if (described) showSetup();
    }
  });
}

async function setUp() {
  const rules = await ask("rules", { game: position.game, rules: position.rules });
  const players = rules.rules.players ?? 4;
  position.game = rules.game;
  if (Number(position.seat) >= players) position.seat = String(players - 1);
  if (rules.schedule && !(Number(position.cards) <= rules.deck.length / players)) position.cards = String(rules.schedule[0]);
  const before = described;
  described = rules;
  showSetup();
  await step().catch((error) => {
    described = before ?? rules;
    throw error;
  });
}

async function step(change = {}) {
  const { game, rules, seat, cards, entered } = position;
  const next = await ask("step", { game, rules, seat, cards, entered, ...change });
  position.entered = next.entered;
  toAddress(position);
  showStep(next);
  advise(next.advice);
}

function fill(id, values, chosen, label = String) {
  $(id).replaceChildren(...values.map((value) => element("option", { value }, label(value))));
  $(id).value = chosen;
}

function spelled(value) {
  if (typeof value === "boolean") return value ? "on" : "off";
  if (typeof value !== "object" || Array.isArray(value)) return String(value);
  return Object.entries(value).map((pair) => pair.join(":")).join(",");
}

// Whether a game ends after so many hands.
function countsHands() {
  const { schedule, target, game_hands } = described.rules;
  return schedule ? target === "none" : game_hands !== "none";
}

function showSetup() {
  const { rules, presets, scorings, tables, keys, deck, dealer } = described;
  const players = rules.players ?? 4;
  const upTo = (first, last) => Array.from({ length: last - first + 1 }, (_, place) => first + place);
  for (const each of document.querySelectorAll("[data-with]")) each.hidden = !(each.dataset.with in rules);
  $("hands_left").parentElement.hidden = !countsHands();
  $("compared-name").textContent = scorings ? "scorings" : "rules";
  $("game").value = position.game;
  fill("players", upTo(2, 8), players);
  fill("cards", upTo(1, Math.floor(deck.length / players)), position.cards);
  fill("seat", upTo(0, players - 1), position.seat, (seat) => (seat === players - 1 ? "last" : ORDINALS[seat]) + (seat === dealer ? " (dealer)" : ""));
  fill("preset", presets, rules.preset);
  fill("scoring", scorings ?? [], rules.scoring);
  // A link may name a player for the whole table, your own seat too.
  const whole = position.table ? [`${position.table}, and so are you`] : [];
  fill("opponents", [...whole, ...tables], whole[0] ?? position.opponents ?? "club");
  for (const key of ["scores", "hands_left"]) $(key).value = position[key] ?? "";
  const own = keys.filter(({ key }) => !["players", "scoring"].includes(key));
  const changed = own.filter(({ key }) => key in position.rules).map(({ key }) => `${key} ${position.rules[key]}`);
  $("rules-name").textContent = [rules.preset, rules.scoring && `${rules.scoring} scoring`, ...changed].filter(Boolean).join(", ");
  if ($("house").dataset.of !== position.game) $("house").replaceChildren(...own.map(houseRule));
  $("house").dataset.of = position.game;
  for (const { key, value } of own) $(`rule-${key}`).value = spelled(value);
  if ($("variants").dataset.of !== position.game) {
    const box = (value, place) => element("input", { type: "checkbox", value, checked: place < 3 });
    $("variants").replaceChildren(...(scorings ?? presets).map((name, place) => element("label", { className: "tick" }, box(name, place), name)));
    $("variants").dataset.of = position.game;
    comparing?.abort();
    $("verdict").textContent = $("compared").textContent = "";
  }
}

function houseRule({ key, meaning, choices }) {
  const input = element("input", { id: `rule-${key}`, autocomplete: "off", autocapitalize: "off" });
  input.onchange = () => change(() => (input.value.trim() ? (position.rules[key] = input.value) : delete position.rules[key]));
  return element("label", { className: "wide" }, meaning, input, element("small", {}, choices));
}

// The cards are kept where the new setting allows. Otherwise the hand starts again.
function change(apply) {
  inTurn(async () => {
    apply();
    for (const entered of [position.entered, { hand: position.entered.hand ?? [] }]) {
      position.entered = entered;
      if (await setUp().then(() => true, () => false)) return;
    }
    position.entered = {};
    await setUp();
  });
}

function showStep({ prompt, choices, held, state, wanted, entered }) {
  const deck = described.deck;
  const isOwn = choices.every((move) => held.includes(move));
  const layout = isOwn ? held : choices.some((move) => deck.includes(move)) ? deck : [];
  const focused = $("choices").contains(document.activeElement) ? document.activeElement.value : null;
  $("held").replaceChildren(...held.map(card));
  $("state").replaceChildren(...state.map((line) => element("li", {}, withSigns(line))));
  $("prompt").textContent = prompt;
  const all = wanted ? [...new Set([...layout, ...choices])] : [];
  $("choices").replaceChildren(...buttons(all, choices, (move) => inTurn(() => step({ add: move }))));
  $("typed").disabled = !wanted;
  $("undo").disabled = !entered.hand.length;
  const open = [...$("choices").querySelectorAll("button:enabled")];
  const next = open.find((button) => all.indexOf(button.value) >= all.indexOf(focused)) ?? open[0];
  for (const button of open) button.tabIndex = button === next ? 0 : -1;
  if (focused !== null) (next ?? $("new")).focus({ preventScroll: true });
}

async function advise(advice, deals) {
  const { game, rules, table, opponents, scores, hands_left } = position;
  const { route, ...seen } = advice ?? {};
  const standings = scores ? { scores, hands_left: countsHands() ? hands_left || 0 : null } : {};
  const body = { game, rules, table, opponents, ...standings, ...seen };
  const key = advice ? JSON.stringify([route, body]) : "";
  if (key === question.key && !deals) return;
  question.waiting?.abort();
  const own = (question = { key, advice, waiting: new AbortController() });
  $("advice").hidden = true;
  $("sentence").textContent = advice ? "Playing it out…" : "";
  if (!advice) return;
  try {
    const answer = await ask(route, { ...body, deals }, own.waiting.signal);
    own.deals = answer.deals;
    $("sentence").textContent = withSigns(answer.glance.sentence);
    $("reasons").replaceChildren(...answer.glance.reasons.map((reason) => element("li", {}, withSigns(reason))));
    $("chart").replaceChildren(...chart(answer.glance));
    $("deeper").hidden = answer.deals >= MOST_DEALS;
    $("deeper").textContent = "Play more deals";
  } catch (error) {
    if (own.waiting.signal.aborted) return;
    $("sentence").textContent = withSigns(error.message);
    $("chart").textContent = "";
    $("deeper").hidden = false;
    $("deeper").textContent = "Ask again";
  }
  $("advice").hidden = false;
}

async function compare() {
  if (comparing) return comparing.abort();
  const key = described.scorings ? "scoring" : "preset";
  const variants = [...$("variants").querySelectorAll(":checked")].map((box) => ({ [key]: box.value }));
  comparing = new AbortController();
  $("verdict").textContent = $("compared").textContent = "";
  Object.assign($("progress"), { hidden: false, value: 0 });
  $("compare").textContent = "Stop";
  try {
    const body = { game: position.game, rules: position.rules, variants };
    const { glance } = await askWithProgress("compare", body, comparing.signal, (share) => ($("progress").value = share));
    $("verdict").textContent = glance.sentence;
    $("compared").replaceChildren(...chart(glance));
  } catch (error) {
    $("verdict").textContent = comparing.signal.aborted ? "" : error.message;
  }
  comparing = null;
  $("progress").hidden = true;
  $("compare").textContent = "Compare";
}

// The arrow keys move among the choices, which together take one stop of the Tab key.
function moveFocus(event) {
  const open = [...$("choices").querySelectorAll("button:enabled")];
  const here = document.activeElement;
  const offset = (button, side) => button.getBoundingClientRect()[side] - here.getBoundingClientRect()[side];
  const distance = (button) => Math.abs(offset(button, "top")) + Math.abs(offset(button, "left"));
  const nearest = (way) => open.filter((b) => way * offset(b, "top") > 1).sort((a, b) => distance(a) - distance(b))[0];
  const place = open.indexOf(here);
  const targets = { ArrowRight: open[place + 1], ArrowLeft: open[place - 1], ArrowDown: nearest(1), ArrowUp: nearest(-1) };
  if (!(event.key in targets)) return;
  event.preventDefault();
  const next = targets[event.key] ?? here;
  [here.tabIndex, next.tabIndex] = [-1, 0];
  next.focus();
}

function onChange(id, apply) {
  $(id).onchange = () => {
    const { value } = $(id);
    change(() => apply(value));
  };
}

onChange("game", (game) => (position = { game, seat: "0", rules: {}, entered: {} }));
onChange("preset", (preset) => (position.rules = { preset, ...(position.rules.players && { players: position.rules.players }) }));
for (const key of ["players", "scoring"]) onChange(key, (value) => (position.rules[key] = value));
for (const key of ["seat", "cards", "scores", "hands_left"]) onChange(key, (value) => (position[key] = value));
onChange("opponents", (value) => {
  delete position.table;
  position.opponents = value;
});
$("typing").onsubmit = (event) => {
  event.preventDefault();
  const text = $("typed").value;
  $("typed").value = "";
  inTurn(() =>
    step({ add: text }).catch((error) => {
      $("typed").value ||= text;
      throw error;
    }),
  );
};
$("undo").onclick = () => inTurn(() => step({ undo: true }));
$("new").onclick = () => change(() => (position.entered = {}));
$("deeper").onclick = () => advise(question.advice, Math.min(5 * (question.deals ?? 400), MOST_DEALS));
$("compare").onclick = compare;
$("choices").onkeydown = moveFocus;

// An address that cannot be used gives its reason, over an empty hand.
inTurn(setUp);
turns = turns.then(async () => {
  if ($("prompt").textContent) return;
  const blank = { game: FIRST_GAME, seat: "0", rules: {}, entered: {} };
  for (const simpler of [{ ...position, entered: {} }, { ...blank, game: position.game }, blank]) {
    position = simpler;
    if (await setUp().then(() => true, () => false)) return;
  }
});
