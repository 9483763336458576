// Whole games against the computer, and drills. The browser keeps the seed and the moves; the server deals from those.

import { $, card, element } from "./draw.js";
import { actionKey, handRow, markAdvised, showKeys, wordRow } from "./keypad.js";
import { addDrill, drills, noteAttempt, reviewLater, showLessons } from "./lessons.js";
import { showNote } from "./notices.js";
import { inTurn, isBusy, page, setAddress, supersede } from "./page.js";
import { ask } from "./server.js";
import { clearAdvice, say, showBoard, showChances, showGlance } from "./stage.js";
import { download, houseRules, isSame, load, save } from "./store.js";

// `previous` is the game before this one. While there is a `drill`, it is shown in the game's place.
const BLANK = { game: null, previous: null, drill: null, opponents: "club", tutor: "comments" };

const kept = () => load(`practice.${page.game}`, BLANK);
const keep = (changes) => save(`practice.${page.game}`, { ...kept(), ...changes });
const current = () => kept().drill?.game ?? kept().game;

let shown; // the server's last answer
let comments; // aborted once the moves that they are about are no longer the game's

// Nothing is kept or shown unless the server accepts the move. `more` is kept along with the game.
async function goTo(given, change = {}, more = {}) {
  shown = await ask("practice", { ...given, ...change });
  const game = { ...given, hands: shown.hands };
  const { drill, tutor, opponents } = { ...kept(), ...more };
  const isAnswered = Boolean(drill && (shown.decided || (drill.isAnswered && !change.undo)));
  keep(drill ? { ...more, drill: { ...drill, game, isAnswered } } : { ...more, game });
  setAddress(`?game=${page.game}#practice`);
  clearAdvice();
  showBoard(shown.board, shown.label);
  showChances(game, drill ? null : shown.standings, shown.sides, game.opponents === "club" ? "club" : "strong");
  showMoves(game, drill && kept().drill);
  showDeal(shown.result);
  $("against").value = opponents;
  $("tutor").value = tutor;
  $("undo").textContent = "Take back";
  $("undo").disabled = drill ? isSame(game.hands, drill.hands) : !shown.can_undo && !kept().previous;
  $("hint").disabled = tutor === "silent" || Boolean(shown.result) || isAnswered;
  $("save-record").disabled = $("review-now").disabled = Boolean(drill) || (game.hands.length < 2 && !shown.result);
  $("drill").textContent = drill ? "To the game" : "Drills";
  if (drill) say(isAnswered ? "" : "A drill: you went wrong here once. What is best?");
  else if (shown.result) say(shown.result.sentence);
  if (change.add === undefined && !change.hands) comments = supersede("comments");
  if (shown.decided && (drill || tutor === "comments")) comment(game, shown.decided, drill);
  if (shown.result?.is_last && !drill) reviewLater(game, { has_won: shown.result.has_won, label: shown.label });
  showLessons(drill ? null : game);
}

// A card keeps its place in the hand, and leaves a gap when it is played.
function showMoves(game, drill) {
  const { prompt, choices, held, dealt, room, result } = shown;
  const open = drill?.isAnswered ? [] : choices;
  const cards = dealt.map((value) => ({ value, isOpen: open.includes(value), marks: held.includes(value) ? [] : ["gone"] }));
  const words = open.filter((move) => !dealt.includes(move)).map((value) => ({ value }));
  if (drill?.isAnswered) words.push(actionKey("next", "Next drill", () => inTurn(nextDrill)));
  else if (result?.is_last) words.push(actionKey("next", "Another game", () => inTurn(newGame)));
  else if (result) words.push(actionKey("next", "Next hand", () => inTurn(() => goTo(game, { hands: [...game.hands, []] }))));
  // A tap that comes before the others have answered was not meant for the trick that it would land in.
  const choose = (move) => isBusy() || page.views.practice.tap(move);
  const heading = drill?.isAnswered ? "" : result?.is_last ? "The game is over." : prompt;
  showKeys(heading, [handRow(cards, room), wordRow(words)], choose);
}

function showDeal(result) {
  const holdings = [...(result?.deal ?? []), ...(result?.discards.length ? [{ name: "Put back", cards: result.discards }] : [])];
  const row = ({ name, cards }) => [element("small", {}, name), element("ul", { className: "cards" }, ...cards.map((each) => card(each)))];
  $("deal").replaceChildren(...(result ? [element("h2", {}, "The deal")] : []), ...holdings.flatMap(row));
}

// Play goes on meanwhile, so the comment may come a move late. It names the move, and offers it again.
async function comment(game, before, drill) {
  const signal = comments;
  if (drill) say("The tutor is playing it out…");
  const answer = await ask("tutor", { ...game, about: "last" }, signal).catch(() => null);
  if (!answer || signal.aborted) return;
  if (drill) noteAttempt(game.game, drill.id, !answer.is_costly);
  else if (answer.is_costly) addDrill(game, { hands: before, gravity: answer.gravity });
  if (page.view !== "practice" || page.game !== game.game || !(drill || answer.is_costly)) return;
  const ending = shown.result && !drill ? ` ${shown.result.sentence}` : "";
  say(answer.sentence + ending, answer.is_costly);
  showGlance(answer.glance);
  showLessons(drill ? null : current());
  $("again").hidden = Boolean(drill);
  $("again").onclick = () => inTurn(() => goTo({ ...game, hands: before }));
}

async function hint() {
  const signal = clearAdvice();
  say("The tutor is playing it out…");
  try {
    const { glance } = await ask("tutor", { ...current(), about: "next" }, signal);
    say(glance.sentence);
    showGlance(glance);
    markAdvised(glance.keys);
  } catch (error) {
    if (!signal.aborted) say(error.message, true);
  }
}

async function newGame() {
  if (kept().drill) await leaveDrills();
  const { game, opponents, previous } = kept();
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const isUnderWay = game && shown?.can_undo && !shown.result?.is_last;
  const next = { game: page.game, rules: houseRules(page.game), opponents, seed, hands: [] };
  await goTo(next, {}, { drill: null, previous: game && (shown?.can_undo ?? true) ? game : previous });
  if (isUnderWay) showNote("A new game has begun. Take back, before you move, brings the last one back.");
}

function nextDrill() {
  const [next] = drills(page.game);
  if (next) return goTo(next.game, {}, { drill: { id: next.id, hands: next.game.hands } });
  showNote("There are no drills now. They are the positions that cost you most in practice.");
  return leaveDrills();
}

function leaveDrills() {
  return goTo(kept().game, {}, { drill: null });
}

function takeBack() {
  const { drill, previous } = kept();
  if (drill) return goTo({ ...drill.game, hands: drill.hands }, {}, { drill: { ...drill, isAnswered: false } });
  if (shown.can_undo) return goTo(current(), { undo: true });
  return previous && goTo(previous, {}, { previous: null });
}

// A game in which the player has not moved yet is dealt again under new house rules.
async function show() {
  shown = null;
  if (!current()) return newGame();
  await goTo(current());
  if (kept().drill || isSame(current().rules, houseRules(page.game))) return;
  if (shown.can_undo) showNote("This game keeps the rules that it began with. The next has your house rules.");
  else await newGame();
}

$("hint").onclick = hint;
$("new-game").onclick = () => inTurn(newGame);
$("drill").onclick = () => inTurn(kept().drill ? leaveDrills : nextDrill);
$("review-now").onclick = () => reviewLater(current(), null);
$("save-record").onclick = () =>
  inTurn(async () => download(`${page.game}-practice.txt`, (await ask("practice", { ...current(), record: true })).record));
$("tutor").onchange = ({ target: { value: tutor } }) => inTurn(() => goTo(current(), {}, { tutor }));
$("against").onchange = ({ target: { value: opponents } }) =>
  inTurn(() => goTo({ ...kept().game, opponents }, {}, { opponents, drill: null }));

page.views.practice = { idle: "The tutor speaks here.", show, add: (text) => goTo(current(), { add: text }), undo: takeBack };
