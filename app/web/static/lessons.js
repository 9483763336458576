// What practice leaves behind: each game's review, the error rate from game to game, and the drills.

import { $, blocks, element, entries, plural, withSigns } from "./draw.js";
import { showError } from "./notices.js";
import { page } from "./page.js";
import { askWithProgress } from "./server.js";
import { isSame, load, save } from "./store.js";

const MOST_DRILLS = 40;
const MOST_GAMES = 500;
const GAMES_SHOWN = 10;
const PASSES = 2; // a drill is dropped once it is got right so often running

// `waiting` has the games whose review is not done yet, so that it survives a reload.
const kept = (game) => load(`lessons.${game}`, { games: [], drills: [], waiting: [], review: null });
const keep = (game, changes) => save(`lessons.${game}`, { ...kept(game), ...changes });

let onScreen; // the game whose review is wanted there
let isReviewing = false;

// The untried come first, the worst of them at their head.
export function drills(game) {
  return kept(game).drills.sort((a, b) => a.tried - b.tried || byGravity(a, b));
}

function byGravity(a, b) {
  return b.gravity[0] - a.gravity[0] || b.gravity[1] - a.gravity[1];
}

export function addDrill(game, { hands, gravity }) {
  const id = `${game.seed} ${hands.length} ${hands.at(-1).length}`;
  const others = kept(game.game).drills.filter((drill) => drill.id !== id);
  const drill = { id, game: { ...game, hands }, gravity, tried: 0, passes: 0 };
  keep(game.game, { drills: [...others, drill].sort(byGravity).slice(0, MOST_DRILLS) });
}

export function noteAttempt(game, id, isRight) {
  const noted = (drill) => (drill.id === id ? { ...drill, tried: Date.now(), passes: isRight ? drill.passes + 1 : 0 } : drill);
  keep(game, { drills: kept(game).drills.map(noted).filter((drill) => drill.passes < PASSES) });
}

// Only a game with an `ending` counts toward the error rate.
export function reviewLater(game, ending) {
  const { waiting, review } = kept(game.game);
  const isKnown = [review, ...waiting].some((each) => isSame(each?.game, game));
  if (!isKnown) keep(game.game, { waiting: [...waiting, { game, ending }] });
  showLessons(onScreen);
}

async function reviewWaiting(name) {
  if (isReviewing) return;
  isReviewing = true;
  for (let next; (next = kept(name).waiting[0]); ) {
    Object.assign($("reviewing"), { hidden: false, value: 0 });
    try {
      enter(next, await askWithProgress("review", next.game, undefined, (share) => ($("reviewing").value = share)));
    } catch (error) {
      showError(error.message);
    }
    keep(name, { waiting: kept(name).waiting.filter((each) => !isSame(each, next)) });
  }
  $("reviewing").hidden = true;
  isReviewing = false;
  showLessons(onScreen);
}

function enter({ game, ending }, answer) {
  const { sentence, rate, hands, choices, mistakes } = answer;
  const worst = answer.drills.map((drill) => drill.sentence);
  for (const drill of answer.drills) addDrill(game, drill);
  keep(game.game, { review: { game, sentence, worst, blocks: answer.blocks } });
  if (!ending) return;
  const others = kept(game.game).games.filter((each) => each.seed !== game.seed);
  const played = { seed: game.seed, date: new Date().toISOString(), opponents: game.opponents, ...ending, rate, hands, choices, mistakes };
  keep(game.game, { games: [...others, played].slice(-MOST_GAMES) });
}

function reviewParts({ sentence, worst, blocks: whole }) {
  return [
    element("h2", {}, "Your review"),
    element("p", {}, sentence),
    element("ol", {}, ...worst.map((text) => element("li", {}, withSigns(text)))),
    element("details", {}, element("summary", {}, "The whole table's review"), ...blocks(whole)),
  ];
}

// Points are not alike under all rules, so only games under the latest one's are averaged.
function rateParts(games) {
  const alike = games.filter((each) => each.label === games.at(-1).label);
  const sum = (part) => alike.reduce((total, each) => total + part(each), 0);
  const hands = sum((each) => each.hands);
  const mean = sum((each) => each.rate.value * each.hands) / hands;
  const reach = Math.sqrt(sum((each) => ((each.rate.high - each.rate.value) * each.hands) ** 2)) / hands;
  const row = (each) => [
    `${new Date(each.date).toLocaleDateString()}, ${each.has_won ? "won" : "lost"} against ${each.opponents} (${each.label})`,
    `${each.rate.text} points a hand, and ${plural(each.mistakes, "mistake")} in ${each.choices} choices`,
  ];
  const overall = `${mean.toFixed(1)} ±${(Math.ceil(10 * reach) / 10).toFixed(1)}`;
  return [
    element("h2", {}, "Your error rate"),
    element("p", {}, `Over ${plural(alike.length, "game")} under these rules, your errors cost ${overall} points a hand.`),
    ...entries(["Game", "Errors"], games.slice(-GAMES_SHOWN).reverse().map(row)),
    element("p", { className: "faint" }, `${games.at(-1).rate.source} A move that you took back does not count.`),
  ];
}

export function showLessons(game) {
  const { games, drills: all, waiting, review } = kept(page.game);
  const isOfThisGame = game && review?.game.seed === game.seed;
  const key = JSON.stringify([page.game, isOfThisGame && review.sentence, games.at(-1)]);
  onScreen = game;
  if (game) $("drill").textContent = all.length ? `Drills (${all.length})` : "Drills";
  if (waiting.length) reviewWaiting(page.game);
  if ($("review").dataset.of === key) return;
  $("review").dataset.of = key;
  $("review").replaceChildren(...(isOfThisGame ? reviewParts(review) : []));
  $("error-rate").replaceChildren(...(games.length ? rateParts(games) : []));
}
