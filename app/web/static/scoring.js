// A family's own scoring: for each outcome some points, and so many more for each trick, card or player.

import { element } from "./draw.js";
import { fieldset, line, numberOf, selectOf, tickOf } from "./inputs.js";

const OWN = { value: "", label: "our own" };
const ANY_NUMBER = { step: "any" };
const TERM = /^([+-]?)(\d*\.?\d*)(.*)$/;

const squeezed = (text) => String(text).replaceAll(" ", "");

// The points and the terms of a formula, or null if it is more than the form can say.
function parsed(formula, known) {
  const found = { points: 0, terms: [] };
  for (const part of squeezed(formula).split(/(?<=.)(?=[+-](?![^(]*\)))/)) {
    const [, sign, digits, rest] = TERM.exec(part);
    const times = Number(`${sign}${digits || 1}`);
    const term = known.find((each) => squeezed(each) === rest);
    if (!rest) found.points += times;
    else if (term) found.terms.push({ times, term });
    else return null;
  }
  return found;
}

function written({ points, terms }) {
  const parts = terms.filter(({ times }) => times).map(({ times, term }) => `${times < 0 ? "-" : "+"} ${Math.abs(times)}${term}`);
  return [points, ...parts].join(" ");
}

function outcome(id, { label, terms: names }, formula, change) {
  const known = Object.keys(names);
  const found = parsed(formula, known);
  if (!found) {
    const input = element("input", { id, ariaLabel: label, className: "wide", value: formula, onchange: () => change(input.value) });
    const help = "This takes a formula, in which b is the bid, t the tricks, d their difference, h the cards dealt and H the most of those.";
    return fieldset(label, line(input, element("small", {}, help)));
  }
  const options = known.map((value) => ({ value, label: `per ${names[value]}` }));
  const spare = known.find((term) => !found.terms.some((each) => each.term === term));
  const terms = spare ? [...found.terms, { times: 0, term: spare }] : found.terms;
  const row = ({ times, term }, place) => {
    // A term that counts for nothing is in no formula, so its choice waits on the page for a number.
    const set = (changes) => {
      terms[place] = { ...terms[place], ...changes };
      if (times || terms[place].times) change(written({ ...found, terms }));
    };
    const amount = numberOf(`${id}-times-${place}`, `${label}: points for each`, ANY_NUMBER, times, (next) => set({ times: next }));
    const what = selectOf(`${id}-term-${place}`, `${label}: for each`, options, term, (next) => set({ term: next }));
    return element("div", { className: "fields term" }, "+", amount, what);
  };
  const points = numberOf(id, `${label}: points`, ANY_NUMBER, found.points, (next) => change(written({ points: next, terms })));
  return fieldset(label, line(points, "points"), ...terms.map(row));
}

// The value is a scheme's name, or else its formulas.
export function scoring(id, { label, options, outcomes, formulas }, value, change) {
  const isOwn = typeof value === "object";
  const own = isOwn ? value : { ...formulas, name: "our own" };
  const scheme = line(selectOf(id, label, [OWN, ...options], isOwn ? OWN.value : value, (name) => change(name || own)));
  if (!isOwn) return [scheme];
  const part = (each) => outcome(`${id}-${each.key}`, each, own[each.key], (formula) => change({ ...own, [each.key]: formula }));
  const lowest = tickOf(`${id}-lowest`, "The lowest total wins", own.lowest_wins, (lowest_wins) => change({ ...own, lowest_wins }));
  lowest.classList.add("wide");
  return [scheme, ...outcomes.map(part), line(lowest)];
}
