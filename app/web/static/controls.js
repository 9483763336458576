// A control for each kind of house rule.

import { element } from "./draw.js";
import { buttonOf, fieldset, line, numberOf, selectOf, tickOf } from "./inputs.js";
import { scoring } from "./scoring.js";

const A_NUMBER = { value: "a number", label: "a number" };
const A_LIST = { value: "a list", label: "a list" };

// One of some options, or a number, or a list of such choices.
function choice(id, { label, options, number, list }, value, change) {
  const all = [...options, ...(number ? [A_NUMBER] : []), ...(list ? [A_LIST] : [])];
  const chosen = Array.isArray(value) ? A_LIST : (options.find((option) => option.value === value) ?? A_NUMBER);
  const starts = { [A_NUMBER.value]: () => Math.max(number.min, Math.min(0, number.max)), [A_LIST.value]: () => startOf(list) };
  const parts = all.length > 1 ? [selectOf(id, label, all, chosen.value, (next) => change(starts[next]?.() ?? next))] : [];
  if (chosen === A_NUMBER) parts.push(numberOf(`${id}-number`, label, number, value, change));
  if (chosen === A_LIST) parts.push(...items(id, list, value, change));
  if (chosen.help) parts.push(element("small", { className: "wide" }, chosen.help));
  return parts;
}

// Two entries, since a list of one is the same as that one.
function startOf({ options, number }) {
  return options.length ? options.slice(-2).map((option) => option.value) : [number.min, number.min + 1];
}

function items(id, list, values, change) {
  const item = (value, place) =>
    choice(`${id}-${place}`, { ...list, label: `Hand ${place + 1}` }, value, (next) => change(values.with(place, next)));
  const more = buttonOf(`${id}-more`, "Add", () => change([...values, values.at(-1)]));
  const fewer = buttonOf(`${id}-fewer`, "Remove", () => change(values.slice(0, -1)));
  fewer.disabled = values.length < 2;
  return [more, fewer, element("span", { className: "wide" }), ...values.flatMap(item)];
}

function ticks(id, { options }, values, change) {
  const toggled = (value, isOn) => options.map((option) => option.value).filter((each) => (each === value ? isOn : values.includes(each)));
  return options.map(({ value, label }) => tickOf(`${id}-${value}`, label, values.includes(value), (isOn) => change(toggled(value, isOn))));
}

function amounts(id, { options, number }, values, change) {
  const box = ({ value, label }) => numberOf(`${id}-${value}`, label, number, values[value] ?? 0, (next) => change({ ...values, [value]: next }));
  return options.map((option) => element("label", {}, option.label, box(option)));
}

export function control(rule, value, change) {
  const id = `rule-${rule.key}`;
  const meaning = element("small", {}, rule.meaning);
  if (rule.kind === "scoring") return fieldset(rule.label, meaning, ...scoring(id, rule, value, change));
  return fieldset(rule.label, meaning, line(...{ choice, ticks, amounts }[rule.kind](id, rule, value, change)));
}
