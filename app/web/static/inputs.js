// The inputs that the rules' controls are made of. Each calls `change` with its new value.

import { element } from "./draw.js";

// The options' values keep their types.
export function selectOf(id, name, options, chosen, change) {
  const select = element("select", { id, ariaLabel: name }, ...options.map(({ value, label }) => element("option", { value }, label)));
  select.selectedIndex = options.findIndex(({ value }) => value === chosen);
  select.onchange = () => change(options[select.selectedIndex].value);
  return select;
}

export function numberOf(id, name, limits, value, change) {
  const input = element("input", { id, ariaLabel: name, type: "number", ...limits, value });
  input.onchange = () => change(Number(input.value));
  return input;
}

export function tickOf(id, label, checked, change) {
  const input = element("input", { id, type: "checkbox", checked });
  input.onchange = () => change(input.checked);
  return element("label", { className: "tick" }, input, label);
}

export function buttonOf(id, text, onclick) {
  return element("button", { id, type: "button", onclick }, text);
}

export function line(...parts) {
  return element("div", { className: "fields" }, ...parts);
}

export function fieldset(legend, ...parts) {
  return element("fieldset", { className: "rule" }, element("legend", {}, legend), ...parts);
}
