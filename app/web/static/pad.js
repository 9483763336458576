// The evening's score pad.

import { correct } from "./correction.js";
import { $, element, grid } from "./draw.js";
import { askPad, evenings } from "./evening.js";
import { actionKey, showKeys, wordRow } from "./keypad.js";
import { askForNames } from "./naming.js";
import { showNote } from "./notices.js";
import { inTurn, open, page, setAddress, showParts } from "./page.js";
import { clearAdvice, say, showBoard, showChances } from "./stage.js";
import { download, houseRules, isSame } from "./store.js";

const MOST_KEYS = 64; // more answers than this are typed

const kept = () => evenings(page.game);

// Nothing is kept or shown unless the server accepts the evening.
async function goTo(evening, change = {}, keep = kept().set) {
  const shown = await askPad(evening, change);
  keep({ ...evening, names: shown.names, games: shown.games });
  setAddress(`?game=${page.game}#pad`);
  showParts("pad");
  clearAdvice();
  say(shown.sentence);
  showBoard(shown.board, shown.label);
  showChances(evening, shown.hand?.standings, shown.hand?.sides);
  showQuestion(shown);
  $("sheet").replaceChildren(...shown.history.flatMap((game, number) => gameTable(game, number, shown.sides)).reverse());
  $("undo").textContent = "Undo";
  $("undo").disabled = !kept().before();
  $("to-advice").disabled = !shown.hand;
  $("adopt-rules").hidden = isSame(evening.rules, atTable(evening.names.length));
}

function showQuestion({ wanted, room }) {
  const keys = wanted?.choices.map(({ value, label, is_open }) => ({ value, label, isOpen: is_open }));
  const row = (shown) => [wordRow(shown, Math.min(room, MOST_KEYS))];
  if (!wanted) showKeys("The game is over.", row([actionKey("next", "Next game", () => inTurn(nextGame))]));
  else if (keys.length > MOST_KEYS) showKeys(`${wanted.prompt} Type it.`, row([]));
  else showKeys(wanted.prompt, row(keys), (value) => page.views.pad.tap(keys.find((key) => key.value === value).label));
}

// The latest hand is at the top.
function gameTable({ rows, verdict, note }, number, sides) {
  const lines = rows.map(({ cards, cells, problem }, hand) => {
    const label = `Correct hand ${hand + 1} of game ${number + 1}`;
    const button = element("button", { type: "button", ariaLabel: label, value: `${number}.${hand}` }, `${hand + 1} ✎\ufe0e`);
    if (cards) button.append(element("small", {}, `${cards} card${cards > 1 ? "s" : ""}`));
    if (problem) button.classList.add("problem");
    button.onclick = () => inTurn(() => correct(kept().now(), number, hand, goTo));
    return [button, ...cells.map(({ said, total }) => element("span", {}, element("b", {}, total), element("small", {}, said)))];
  });
  const problems = rows.flatMap(({ problem }, hand) => (problem ? `Hand ${hand + 1} counts as written. ${problem}` : []));
  const remarks = [note, ...problems].filter(Boolean).map((text) => element("p", { className: "faint" }, text));
  if (!rows.length && !remarks.length) return [];
  return element("div", {}, grid(["Hand", ...sides], lines.reverse(), `Game ${number + 1}. ${verdict}`), ...remarks);
}

function atTable(players) {
  const { players: usual, ...rules } = houseRules(page.game);
  return players === 4 ? rules : { ...rules, players };
}

function nextGame() {
  const evening = kept().now();
  return goTo({ ...evening, games: [...evening.games, []] });
}

function newEvening() {
  const last = kept().now();
  const start = async (table) => {
    await goTo({ ...table, id: Date.now(), game: page.game, rules: atTable(table.names.length), games: [[]] });
    if (last) showNote("A new evening has begun. Undo brings the last one back.");
  };
  return askForNames({ from: last, isNew: true, done: start, cancel: last && show });
}

function rename() {
  const evening = kept().now();
  return askForNames({ from: evening, isNew: false, done: (table) => goTo({ ...evening, ...table }), cancel: show });
}

function show() {
  return kept().now() ? goTo(kept().now()) : newEvening();
}

$("to-advice").onclick = () => inTurn(() => open("hand", { joinsPad: true }));
$("rename").onclick = () => inTurn(rename);
$("new-evening").onclick = () => inTurn(newEvening);
$("adopt-rules").onclick = () => inTurn(() => goTo({ ...kept().now(), rules: atTable(kept().now().names.length) }));
$("save-sheet").onclick = () =>
  inTurn(async () => download(`${page.game}-evening.csv`, (await askPad(kept().now(), { sheet: true })).sheet));

page.views.pad = {
  idle: "Enter each hand as it is played. For advice on your cards, tap Advice.",
  show,
  add: (text) => goTo(kept().now(), { add: text }),
  undo: () => kept().before() && goTo(kept().before(), {}, kept().undo),
};
