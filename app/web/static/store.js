// What the browser keeps. Each item is read afresh for every use, so that two tabs do not undo each other's work.

import { showNote } from "./notices.js";

const VERSION = 1;
const MOST_UNDOS = 60;

const unsaved = new Map(); // what could not be written lasts until the page is closed

function stored(key) {
  if (unsaved.has(key)) return structuredClone(unsaved.get(key));
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

export function load(name, blank) {
  const item = stored(`tricklab.${name}`);
  return { ...blank, ...(item?.version === VERSION ? item : {}) };
}

export function save(name, value) {
  const key = `tricklab.${name}`;
  const item = { ...value, version: VERSION };
  if (stored(key)?.version > VERSION) {
    unsaved.set(key, item);
    return showNote("A later tricklab has saved work here. It is left as it is, and what you do now will not be kept.");
  }
  try {
    if (!unsaved.has(key)) return localStorage.setItem(key, JSON.stringify(item));
  } catch {
    showNote("This browser has no room for the page, or does not allow it any, so a reload will lose this work.");
  }
  unsaved.set(key, item);
}

export function isSame(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

// A value, and those that it had before.
export function withUndo(name, blank = null) {
  const read = () => load(name, { now: blank, past: [] });
  return {
    now: () => read().now,
    before: () => read().past.at(-1),
    set(value) {
      const { now, past } = read();
      if (!isSame(now, value)) save(name, { now: value, past: (now ? [...past, now] : past).slice(-MOST_UNDOS) });
    },
    replace: (value) => save(name, { ...read(), now: value }),
    undo() {
      const { past } = read();
      if (past.length) save(name, { now: past.pop(), past });
    },
  };
}

// The house rules that are in force. The form may hold a later draft that does not fit together yet.
export function houseRules(game) {
  return load(`rules.${game}`, { rules: {} }).rules;
}

export function download(name, text) {
  const mark = name.endsWith(".csv") && /[^\0-\x7f]/.test(text) ? "\ufeff" : ""; // without it, Excel misreads accents
  const href = URL.createObjectURL(new Blob([mark, text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
