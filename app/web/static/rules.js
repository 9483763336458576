// The house rules, as a form. They are in force once they fit together, and until then the form keeps its draft.

import { showVariants } from "./compare.js";
import { control } from "./controls.js";
import { $, element, fill, grid } from "./draw.js";
import { hands } from "./hand.js";
import { inTurn, page } from "./page.js";
import { ask, Refusal } from "./server.js";
import { download, houseRules, isSame, save, withUndo } from "./store.js";

const MOST_FILE_BYTES = 64 * 1024;

const drafts = () => withUndo(`draft.${page.game}`, {});

let form; // for the rules in force

async function goTo(draft, keep = drafts().set) {
  let problem = "";
  try {
    form = await ask("form", { game: page.game, rules: draft });
    save(`rules.${page.game}`, { rules: isSame(form.rules, { preset: form.presets[0] }) ? {} : form.rules });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    problem = error.message;
    form = await ask("form", { game: page.game, rules: houseRules(page.game) });
  }
  keep(draft);
  $("rules-state").textContent = problem ? `Not in force yet. ${problem}` : `In force: ${form.label}. This browser remembers them.`;
  $("rules-state").className = problem ? "costly" : "";
  $("save-rules").disabled = Boolean(problem);
  $("undo-rule").disabled = !drafts().before();
  $("link-rules").hidden = isSame(hands(page.game).now()?.rules ?? {}, hands(page.game).now()?.house ?? {});
  fill($("preset"), form.presets, draft.preset ?? form.presets[0]);
  showControls(draft, Boolean(problem));
  $("preview").replaceChildren(...form.preview.map(({ text, headings, rows }) => (rows ? grid(headings, rows) : element("p", {}, text))));
  await showVariants();
}

function showControls(draft, isPending) {
  const focused = document.activeElement.id;
  const opened = [...$("house").querySelectorAll("details")].map((each) => each.open);
  const drawn = (rule) => {
    const isDrafted = rule.key in draft && (isPending || (rule.kind === "scoring" && typeof draft[rule.key] === "object"));
    const change = (value) => inTurn(() => goTo({ ...drafts().now(), [rule.key]: value }));
    return control(rule, isDrafted ? draft[rule.key] : rule.value, change);
  };
  const group = ({ heading, controls }, place) =>
    element("details", { open: opened[place] ?? !place }, element("summary", {}, heading), ...controls.map(drawn));
  $("house").replaceChildren(...form.groups.map(group));
  if (focused) $(focused)?.focus({ preventScroll: true });
}

async function openFile(file) {
  if (file.size > MOST_FILE_BYTES) throw new Error(`A rules file may have ${MOST_FILE_BYTES / 1024} KiB at most.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoded = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  await goTo((await ask("form", { game: page.game, file: encoded })).rules);
}

$("preset").onchange = ({ target: { value: preset } }) =>
  inTurn(() => {
    const { players } = drafts().now();
    return goTo(players ? { preset, players } : { preset });
  });
$("undo-rule").onclick = () => inTurn(() => drafts().before() && goTo(drafts().before(), drafts().undo));
$("save-rules").onclick = () => download(`${page.game}-rules.toml`, form.file);
$("open-rules").onclick = () => $("rules-file").click();
$("rules-file").onchange = ({ target }) => {
  const [file] = target.files;
  inTurn(() => openFile(file).finally(() => (target.value = "")));
};
$("link-rules").onclick = () =>
  inTurn(async () => goTo((await ask("form", { game: page.game, rules: hands(page.game).now().rules })).rules));

page.views.rules = { show: () => goTo(drafts().now()) };
