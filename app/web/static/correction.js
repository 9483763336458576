// Correct a hand that is on the score pad. It can be saved once its answers fit together.

import { $, element, fill } from "./draw.js";
import { askPad } from "./evening.js";
import { inTurn } from "./page.js";

export async function correct(evening, game, hand, keep, given) {
  const { fields, answers, problem } = await askPad(evening, { correct: { game, hand, answers: given } });
  const focused = document.activeElement.name;
  const control = ({ key, label, choices }) => {
    const select = element("select", { name: key });
    const labels = new Map(choices.map((choice) => [choice.value, choice.label]));
    fill(select, [...labels.keys()], answers[key], (value) => labels.get(value));
    select.onchange = () => {
      const chosen = Object.fromEntries([...$("answers").querySelectorAll("select")].map((each) => [each.name, each.value]));
      const changed = Object.entries({ ...answers, ...chosen }).filter(([, value]) => value);
      inTurn(() => correct(evening, game, hand, keep, Object.fromEntries(changed)));
    };
    return element("label", {}, label, select);
  };
  $("correcting").textContent = `Correct hand ${hand + 1}`;
  $("answers").replaceChildren(...fields.map(control));
  $("problem").textContent = problem;
  $("correct").disabled = Boolean(problem);
  $("correct").onclick = () => {
    const changed = structuredClone(evening);
    changed.games[game][hand] = answers;
    $("correction").close();
    inTurn(() => keep(changed));
  };
  if (!given) $("correction").showModal();
  else [...$("answers").querySelectorAll("select")].find((each) => each.name === focused)?.focus();
}

$("cancel").onclick = () => $("correction").close();
