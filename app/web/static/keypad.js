// The keys for cards, bids and words. A key keeps its place for as long as it is shown.

import { $, element, face } from "./draw.js";

const KEYS_ACROSS = 7;
const DOUBLE_TAP = 350; // milliseconds
const FINGER = 30; // pixels

let lastTap = { time: -Infinity }; // on a key

// The second half of a double tap must not choose again, nor choose whatever has taken the first key's place.
function dropEcho(event) {
  if (!event.detail) return; // from the keyboard
  const { timeStamp: time, clientX: x, clientY: y } = event;
  const value = event.target.closest("#choices button")?.value;
  const isClose = time - lastTap.time < DOUBLE_TAP && Math.hypot(x - lastTap.x, y - lastTap.y) < FINGER;
  if (isClose && (event.detail > 1 || value !== lastTap.value)) event.stopPropagation();
  else if (value) lastTap = { time, x, y, value };
}

addEventListener("click", dropEcho, { capture: true });

// A key has a `value`, and may have a `label`, marks that style it, and an `action` of its own.
function button({ value, label, isOpen = true, marks = [], action }, choose) {
  const { text, name, suit } = label === undefined ? face(value) : { text: label, name: label, suit: "word" };
  const made = element("button", { type: "button", className: ["card", suit, ...marks].join(" "), ariaLabel: name, value }, text);
  made.disabled = !isOpen;
  made.classList.toggle("short", text.length <= 3);
  made.onclick = () => {
    if (made.ariaPressed) return;
    if (action || suit !== "word") made.ariaPressed = "true"; // until the answer comes
    (action ?? choose)(value);
  };
  return made;
}

// A row for each suit.
export function deckRows(keys) {
  const suits = [...new Set(keys.map((key) => face(key.value).suit))];
  return suits.map((suit) => ({ kind: suit, keys: keys.filter((key) => face(key.value).suit === suit) }));
}

// With room for so many cards, whatever the size of this hand.
export function handRow(keys, room) {
  return { kind: "hand", keys, rows: Math.ceil(room / KEYS_ACROSS) };
}

export function wordRow(keys, room = 0) {
  return { kind: "word", keys, rows: Math.ceil(room / KEYS_ACROSS) };
}

export function actionKey(value, label, action) {
  return { value, label, action, marks: ["main"] };
}

export function showKeys(prompt, rows, choose) {
  const hadFocus = $("choices").contains(document.activeElement);
  const focused = document.activeElement?.value;
  const drawn = rows.filter(({ keys, rows }) => keys.length || rows).map(({ kind, keys, rows }) => {
    const row = element("div", { className: `row of-${kind}` }, ...keys.map((key) => button(key, choose)));
    if (rows) row.style.setProperty("--rows", rows);
    return row;
  });
  $("prompt").textContent = prompt;
  $("prompt").className = prompt.length > 36 ? "long" : "";
  $("choices").replaceChildren(...drawn);
  const all = [...$("choices").querySelectorAll("button")];
  const from = hadFocus ? all.findIndex((each) => each.value === focused) : 0;
  const next = all.find((each, place) => !each.disabled && place >= from) ?? all.find((each) => !each.disabled);
  for (const each of all) each.tabIndex = each === next ? 0 : -1;
  if (hadFocus) (next ?? $("sentence")).focus({ preventScroll: true });
}

export function releaseKeys() {
  for (const each of $("choices").querySelectorAll("[aria-pressed]")) each.ariaPressed = null;
}

export function markAdvised(values) {
  for (const each of $("choices").querySelectorAll("button")) each.classList.toggle("advised", values.includes(each.value));
}

// The arrow keys move among the keys, which together take one stop of the Tab key.
$("choices").onkeydown = (event) => {
  const open = [...$("choices").querySelectorAll("button:enabled")];
  const here = document.activeElement;
  const offset = (other, side) => other.getBoundingClientRect()[side] - here.getBoundingClientRect()[side];
  const distance = (other) => Math.abs(offset(other, "top")) + Math.abs(offset(other, "left"));
  const nearest = (way) => open.filter((other) => way * offset(other, "top") > 1).sort((a, b) => distance(a) - distance(b))[0];
  const place = open.indexOf(here);
  const targets = { ArrowRight: open[place + 1], ArrowLeft: open[place - 1], ArrowDown: nearest(1), ArrowUp: nearest(-1) };
  if (!(event.key in targets)) return;
  event.preventDefault();
  const next = targets[event.key] ?? here;
  here.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
};
