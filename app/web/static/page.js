// What the views share: which of them is open, the browser's history, and the order in which things are done.

import { $ } from "./draw.js";
import { releaseKeys } from "./keypad.js";
import { showError } from "./notices.js";
import { save } from "./store.js";

export const page = { game: "", view: "", views: {} };

let turns = Promise.resolve();
let waiting = 0;
let wantsEntry = false; // whether the user has done something that Back should lead from

// Taps are dealt with one after another, however fast they come. One that is refused changes nothing.
export function inTurn(action, { isTap = true } = {}) {
  document.body.ariaBusy = String(++waiting > 0);
  turns = turns.then(async () => {
    // A page that grew shorter would be scrolled, and its keys would move.
    document.documentElement.style.minHeight = `${scrollY + innerHeight}px`;
    wantsEntry = isTap;
    if (isTap) showError("");
    try {
      await action();
    } catch (error) {
      showError(error.message);
    }
    if (!--waiting) releaseKeys();
    document.body.ariaBusy = String(waiting > 0);
  });
}

export function isBusy() {
  return waiting > 0;
}

export function open(view, ...given) {
  if (view !== page.view) scrollTo(0, 0);
  page.view = view;
  save("page", { game: page.game, view });
  $("game").value = page.game;
  for (const tab of document.querySelectorAll("nav button")) tab.ariaCurrent = tab.value === view ? "page" : null;
  showParts(view);
  $("sentence").dataset.idle = page.views[view].idle;
  if (view !== "hand") setAddress(`?game=${page.game}#${view}`);
  return page.views[view].show(...given);
}

export function showParts(name) {
  document.body.dataset.view = name;
  for (const part of document.querySelectorAll("[data-for]")) part.hidden = !part.dataset.for.split(" ").includes(name);
}

// The first entry of the history is only ever come back to, so Back does not leave the page at once.
export function setAddress(address, state = {}) {
  const isNew = address !== location.search + location.hash || history.state?.isFirst;
  try {
    if (wantsEntry && isNew) history.pushState(state, "", address);
    else history.replaceState({ ...state, isFirst: history.state?.isFirst ?? !history.state }, "", address);
  } catch {
    // Safari refuses more than a hundred changes in ten seconds. The work is in the store, and the next tap catches up.
  }
  wantsEntry = false;
}

// Work that only the latest call for a name still wants.
const latest = new Map();

export function supersede(name) {
  latest.get(name)?.abort();
  latest.set(name, new AbortController());
  return latest.get(name).signal;
}
