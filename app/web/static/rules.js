// The house rules, as a form. They are in force once they fit together, and until then the form keeps its draft.

import { showVariants } from "./compare.js";
import { control } from "./controls.js";
import { $, element, fill, grid } from "./draw.js";
import { hands } from "./hand.js";
import { inTurn, page } from "./page.js";
import { ask, Refusal } from "./server.js";
import { download, houseRules, isSame, save, withUndo } from "./store.js";

const MOST_FILE_BYTES = 64 * 1024;

const drafts = () => withUndo(`draft.${page.game}`, houseRules(page.game));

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

// Only a control whose rule has changed is drawn again, since the user may already be at the next one.
function showControls(draft, isPending) {
  if ($("house").dataset.of !== page.game) {
    const group = ({ heading, controls }, place) =>
      element("details", { open: !place }, element("summary", {}, heading), ...controls.map(() => element("fieldset")));
    $("house").replaceChildren(...form.groups.map(group));
    $("house").dataset.of = page.game;
  }
  const focused = document.activeElement;
  const shown = $("house").querySelectorAll("details > fieldset");
  form.groups.flatMap((group) => group.controls).forEach((rule, place) => {
    const isDrafted = rule.key in draft && (isPending || (rule.kind === "scoring" && typeof draft[rule.key] === "object"));
    const value = isDrafted ? draft[rule.key] : rule.value;
    const key = JSON.stringify([rule, value]);
    if (shown[place].dataset.of === key) return;
    const drawn = control(rule, value, (next) => inTurn(() => goTo({ ...drafts().now(), [rule.key]: next })));
    drawn.dataset.of = key;
    shown[place].replaceWith(drawn);
  });
  if (focused.isConnected) return;
  $(focused.id)?.focus({ preventScroll: true });
  $(focused.id)?.select?.();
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
