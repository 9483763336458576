// Which of some scorings, or presets, rewards skill most.

import { $, chart, element } from "./draw.js";
import { page } from "./page.js";
import { ask, askWithProgress } from "./server.js";
import { houseRules } from "./store.js";

const USUAL_GAMES = 1000;
const MOST_GAMES = 100000;
const LONGER = 5; // times as many games

let variants = new Map(); // by name, each as its changes to the house rules
let running;
let last; // the request whose answer is shown

export async function showVariants() {
  const { rules, scorings, presets } = await ask("rules", { game: page.game, rules: houseRules(page.game) });
  const own = typeof rules.scoring === "object" ? [[rules.scoring.name, {}]] : [];
  variants = new Map([...own, ...(scorings ?? presets).map((name) => [name, { [scorings ? "scoring" : "preset"]: name }])]);
  const key = [...variants.keys()].join();
  if ($("variants").dataset.of === key) return;
  const box = (value, place) => element("input", { type: "checkbox", value, checked: place < 3 });
  $("variants").replaceChildren(...[...variants.keys()].map((name, place) => element("label", { className: "tick" }, box(name, place), name)));
  $("variants").dataset.of = key;
  $("compared-name").textContent = scorings ? "scorings" : "rules";
  running?.abort();
  showAnswer(null, null);
}

function showAnswer(request, glance) {
  last = request;
  $("verdict").textContent = glance?.sentence ?? "";
  $("compared").replaceChildren(...(glance ? chart(glance) : []));
  $("longer").disabled = !request || request.games >= MOST_GAMES;
}

// The answer so far stays until a longer run has replaced it.
async function run(request) {
  running = new AbortController();
  Object.assign($("progress"), { hidden: false, value: 0 });
  $("compare").textContent = "Stop";
  try {
    const { glance } = await askWithProgress("compare", request, running.signal, (share) => ($("progress").value = share));
    showAnswer(request, glance);
  } catch (error) {
    if (!running.signal.aborted) showAnswer(null, { sentence: error.message, bars: [], notes: [], measure: "" });
  }
  running = null;
  $("progress").hidden = true;
  $("compare").textContent = "Compare";
}

$("compare").onclick = () => {
  if (running) return running.abort();
  const chosen = [...$("variants").querySelectorAll(":checked")].map((box) => variants.get(box.value));
  showAnswer(null, null);
  run({ game: page.game, rules: houseRules(page.game), variants: chosen, games: USUAL_GAMES });
};
$("longer").onclick = () => running || run({ ...last, games: Math.min(LONGER * last.games, MOST_GAMES) });
