// Advice on a hand at a real table. The server says what is to be entered next, and this sends back each tap.

import { advise } from "./advice.js";
import { $, card, fill, upTo } from "./draw.js";
import { askPad, enterOnPad, evenings } from "./evening.js";
import { actionKey, deckRows, showKeys, wordRow } from "./keypad.js";
import { addressOf } from "./link.js";
import { showError, showNote } from "./notices.js";
import { inTurn, open, page, setAddress } from "./page.js";
import { ask, Refusal } from "./server.js";
import { say, showBoard, showChances } from "./stage.js";
import { houseRules, isSame, withUndo } from "./store.js";

const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

let position; // with `pad`, it is a hand of the evening
let described; // its rules, as the server has them
let wanted;

export const hands = (game) => withUndo(`hand.${game}`);

function blank() {
  const rules = houseRules(page.game);
  return { game: page.game, seat: "0", rules, house: rules, entered: {} };
}

// Whether a game ends after so many hands.
function countsHands({ rules: { schedule, target, game_hands } }) {
  return schedule ? target === "none" : game_hands !== "none";
}

function tapsIn(entered) {
  return Object.values(entered).flat().length;
}

function standingsIn({ scores, hands_left }, rules) {
  return scores ? { scores, hands_left: hands_left || (countsHands(rules) ? 0 : null) } : {};
}

// Nothing is kept or shown unless the server accepts the position.
async function goTo(next, change = {}, keep = hands(page.game).set) {
  const asked = { game: next.game, rules: next.rules };
  const rules = isSame(asked, described?.asked) ? described : { ...(await ask("rules", asked)), asked };
  const players = rules.rules.players ?? 4;
  next = { ...next };
  if (Number(next.seat) >= players) next.seat = String(players - 1);
  if (rules.schedule && !(Number(next.cards) <= rules.deck.length / players)) next.cards = String(rules.schedule[0]);
  const { seat, cards, entered, pad } = next;
  const standings = standingsIn(next, rules);
  const step = await ask("step", { ...asked, seat, cards, entered, ...standings, names: pad?.names, first: pad?.first, ...change });
  position = { ...next, entered: step.entered };
  described = rules;
  wanted = step.wanted;
  keep(position);
  setAddress(addressOf(position), { position });
  if (pad && "add" in change && !(await enterOnPad(page.game, pad, step.answers))) {
    showNote("The score pad is at another hand, and is left as it is. Any correction is made there.");
  }
  showSetup();
  showStep(step);
  showChances(position, pad && !step.result ? { cards, ...standings } : null, pad?.sides);
  advise(step.advice && { ...asked, table: next.table, opponents: next.opponents, ...standings, ...step.advice });
  if (step.result) say(step.result.sentence);
}

function showSetup() {
  const { rules, tables, deck, dealer } = described;
  const players = rules.players ?? 4;
  const seatName = (seat) => (seat === players - 1 ? "last" : ORDINALS[seat]) + (seat === dealer ? " (dealer)" : "");
  for (const each of document.querySelectorAll("[data-with]")) each.hidden = !(each.dataset.with in rules);
  $("hands_left").parentElement.hidden = !countsHands(described);
  fill($("players"), upTo(2, 8), players);
  fill($("cards"), upTo(1, Math.floor(deck.length / players)), position.cards);
  fill($("seat"), upTo(0, players - 1), position.seat, seatName);
  // A link may name a player for the whole table, your own seat too.
  const whole = position.table ? [`${position.table}, and so are you`] : [];
  fill($("opponents"), [...whole, ...tables], whole[0] ?? position.opponents ?? "club");
  for (const key of ["scores", "hands_left"]) $(key).value = position[key] ?? "";
}

// Whoever is on turn, the whole deck is laid out, so a card is always in the same place.
function showStep({ prompt, choices, held, board, result }) {
  const { deck } = described;
  const cardKey = (value) => ({ value, isOpen: choices.includes(value), marks: held.includes(value) ? ["own"] : [] });
  const cards = choices.some((move) => deck.includes(move)) ? deck.map(cardKey) : [];
  const words = choices.filter((move) => !deck.includes(move)).map((value) => ({ value }));
  if (!wanted) words.push(actionKey("next", result ? "Next hand" : "Deal again", () => inTurn(() => dealOn(result))));
  showBoard(board, described.label);
  $("board").classList.toggle("of-evening", Boolean(position.pad));
  showKeys(prompt, [...deckRows(cards), wordRow(words)], page.views.hand.tap);
  $("held").replaceChildren(...held.map((move) => card(move)));
  $("undo").textContent = "Undo";
  $("undo").disabled = !hands(page.game).before() && !position.entered.hand.length;
}

async function add(text) {
  const before = wanted;
  await goTo(position, { add: text });
  if (before !== "bids" && wanted === "bids" && position.pad) await takeBids((await askPad(evenings(page.game).now())).hand);
}

// Once the hand has come to the bidding, its bids are the pad's.
async function takeBids(hand) {
  const { entered, pad } = position;
  const isDue = wanted === "bids" || entered.bids.length > 0;
  if (!hand?.bids || !isDue || !isSame(hand.place, pad.place) || isSame(hand.bids, entered.bids)) return;
  await fitted({ ...position, entered: { ...entered, bids: hand.bids } });
}

async function newHand() {
  const empty = { ...position, entered: {} };
  if (!position.pad || !(await followPad(empty))) await goTo(apart(empty));
}

async function dealOn(result) {
  if (result && position.pad) return (await followPad({ ...position, entered: {} })) || open("pad");
  const next = Object.entries(result?.next ?? {}).map(([key, value]) => [key, String(value ?? "")]);
  return goTo({ ...position, ...Object.fromEntries(next), entered: {} });
}

// Take the seat, the size of the hand and the totals from the evening. Returns whether it has a hand in progress.
async function followPad(from) {
  const evening = evenings(page.game).now();
  const hand = evening && (await askPad(evening).catch(() => null))?.hand;
  if (!hand) return false;
  const { cards, scores, hands_left } = hand.standings;
  const pad = { id: evening.id, place: hand.place, names: hand.names, first: hand.seating.indexOf(0), sides: hand.sides };
  const isSameHand = from.pad?.id === pad.id && isSame(from.pad.place, pad.place);
  const settings = { seat: hand.seating.indexOf(evening.me), cards: cards ?? "", scores, hands_left: hands_left ?? "" };
  const typed = Object.fromEntries(Object.entries(settings).map(([key, value]) => [key, String(value)]));
  await fitted({ ...from, ...typed, rules: evening.rules, pad, entered: isSameHand ? from.entered : {} });
  await takeBids(hand);
  if (!isSameHand && tapsIn(from.entered)) showNote("This is the score pad's present hand. Undo brings the last one back.");
  return true;
}

// As much of the hand is kept as the new setting allows.
async function fitted(next) {
  const { hand = [], trump = [], face_up = [] } = next.entered;
  const cut = hand.slice(0, Number(next.cards) || hand.length);
  const tries = [next.entered, { ...next.entered, plays: [] }, { hand, trump, face_up }, { hand }, { hand: cut }];
  for (const entered of [...tries, null]) {
    try {
      await goTo({ ...next, entered: entered ?? {} });
    } catch (error) {
      if (entered && error instanceof Refusal) continue;
      throw error;
    }
    const lost = tapsIn(next.entered) - tapsIn(position.entered);
    if (lost) showNote(`That does not fit the last ${lost === 1 ? "tap" : `${lost} taps`} of the hand. Undo brings all back.`);
    return;
  }
}

// An address that cannot be used gives its reason, over an empty hand.
async function showLinked(linked) {
  const { now, set } = hands(page.game);
  const house = houseRules(page.game);
  const isOwn = now() && addressOf(now()) === addressOf(linked);
  try {
    await goTo(isOwn ? now() : { house, ...linked }, {}, set);
  } catch (error) {
    await goTo({ house, ...linked, entered: {} }).catch(() => goTo(blank()));
    showError(error.message);
  }
}

async function show({ linked, joinsPad } = {}) {
  if (linked) return showLinked(linked);
  const kept = hands(page.game).now() ?? blank();
  const house = houseRules(page.game);
  const isFree = !tapsIn(kept.entered) && !kept.isApart;
  if ((joinsPad || kept.pad || isFree) && (await followPad({ ...kept, isApart: false }))) return;
  if (isSame(kept.house, house)) return showLinked(kept);
  const isSameTable = String(house.players ?? 4) === String(kept.rules.players ?? 4);
  await fitted({ ...apart(kept), rules: house, house, ...(isSameTable ? {} : { scores: "", hands_left: "" }) });
}

// Once its seat or rules are changed by hand, a position is no longer the evening's.
function apart({ pad, ...rest }) {
  return { ...rest, isApart: rest.isApart || Boolean(pad) };
}

function onChange(id, changed) {
  $(id).onchange = () => {
    const { value } = $(id);
    inTurn(() => fitted(changed(value)).finally(showSetup));
  };
}

onChange("players", (players) => ({ ...apart(position), rules: { ...position.rules, players }, scores: "" }));
for (const key of ["seat", "cards", "scores", "hands_left"]) onChange(key, (value) => ({ ...apart(position), [key]: value }));
onChange("opponents", (opponents) => ({ ...position, table: undefined, opponents }));
$("new").onclick = () => inTurn(newHand);

page.views.hand = {
  idle: "Tap your cards, and then each bid and card as it comes. On your turn, the advice is here.",
  show,
  add,
  undo() {
    const { before, undo, replace } = hands(page.game);
    return before() ? goTo(before(), {}, undo) : goTo(position, { undo: true }, replace);
  },
};
