// Errors and notes, which lie over the top of the screen.

import { $, withSigns } from "./draw.js";

const NOTE_MILLISECONDS = 7000;

let fading;

export function showError(text) {
  $("error").textContent = withSigns(text);
}

export function showNote(text) {
  $("note").textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => ($("note").textContent = ""), NOTE_MILLISECONDS);
}
