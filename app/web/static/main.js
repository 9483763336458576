// Start the page, and wire up what its views have in common.

import { $ } from "./draw.js";
import { gameInAddress, positionInAddress } from "./link.js";
import { showNote } from "./notices.js";
import { inTurn, open, page } from "./page.js";
import { ask } from "./server.js";
import { load } from "./store.js";
import "./hand.js";
import "./pad.js";
import "./practice.js";
import "./rules.js";

const GAMES = [...$("game").options].map((option) => option.value);

const view = () => page.views[page.view];

// A bare address opens whatever was open last.
async function followAddress() {
  const last = load("page", { game: GAMES[0], view: "hand" });
  const named = gameInAddress() ?? (location.search ? GAMES[0] : last.game);
  const asked = location.hash.slice(1) || (location.search ? "hand" : last.view);
  page.game = GAMES[0];
  try {
    page.game = GAMES.includes(named) ? named : (await ask("rules", { game: named })).game;
  } finally {
    const linked = history.state?.position ?? positionInAddress(page.game);
    await open(Object.hasOwn(page.views, asked) ? asked : "hand", { linked });
  }
}

for (const each of Object.values(page.views)) each.tap = (move) => inTurn(() => each.add(move));
for (const tab of document.querySelectorAll("nav button")) tab.onclick = () => inTurn(() => open(tab.value));
$("game").onchange = ({ target: { value } }) =>
  inTurn(() => {
    page.game = value;
    return open(page.view);
  });
$("undo").onclick = () => inTurn(() => view().undo());
$("typing").onsubmit = (event) => {
  event.preventDefault();
  const text = $("typed").value;
  $("typed").value = "";
  inTurn(() =>
    view().add(text).catch((error) => {
      $("typed").value ||= text;
      throw error;
    }),
  );
};
addEventListener("popstate", () => {
  $("correction").close();
  if (history.state?.isFirst) showNote("Everything is kept. Go back once more to leave.");
  inTurn(followAddress, { isTap: false });
});
// Another tab may have moved the evening or the game on.
addEventListener("focus", () => {
  if (page.isStale && ["pad", "practice"].includes(document.body.dataset.view)) inTurn(() => open(page.view), { isTap: false });
  page.isStale = false;
});
addEventListener("storage", () => (page.isStale = true));

inTurn(followAddress, { isTap: false });
