// Ask for advice on the position under Advice, and show it.

import { $ } from "./draw.js";
import { markAdvised } from "./keypad.js";
import { ask } from "./server.js";
import { clearAdvice, say, showGlance } from "./stage.js";

const MOST_DEALS = 40000;

let question = { key: "" }; // the advice that is shown or awaited

// `asked` has the route and all that it takes. The same question is not asked twice.
export async function advise(asked, deals) {
  const key = JSON.stringify(asked ?? "");
  if (key !== question.key || question.signal?.aborted || deals) {
    const signal = clearAdvice();
    const { route, ...body } = asked ?? {};
    question = { key, signal, answer: asked && ask(route, { ...body, deals }, signal) };
    say(asked ? "Playing it out…" : "");
  }
  const { signal, answer } = question;
  if (!asked) return say("");
  try {
    const { glance, deals: played } = await answer;
    if (signal.aborted) return;
    say(glance.sentence);
    showGlance(glance);
    markAdvised(glance.keys);
    $("deeper").hidden = played >= MOST_DEALS;
    $("deeper").onclick = () => advise(asked, Math.min(5 * played, MOST_DEALS));
  } catch (error) {
    if (!signal.aborted) say(error.message, true);
  }
}
