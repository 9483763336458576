// The address names the game and the page. Under Advice it also has the position, so that can be kept or sent.

const LISTS = ["hand", "face_up", "burial", "nest", "trump", "discards", "bids", "plays"];
const SETTINGS = ["game", "seat", "cards", "table", "opponents", "scores", "hands_left"];

export function gameInAddress() {
  return new URLSearchParams(location.search).get("game");
}

// Null where the address has no more than the game.
export function positionInAddress(game) {
  const position = { game, seat: "0", rules: Object.create(null), entered: {} };
  const given = [...new URLSearchParams(location.search)].filter(([key]) => key !== "game");
  for (const [key, value] of given) {
    if (LISTS.includes(key)) position.entered[key] = value.split(/[ ,]+/).filter(Boolean);
    else if (SETTINGS.includes(key)) position[key] = value;
    else if (key.startsWith("rules.")) position.rules[key.slice("rules.".length)] = ruleIn(value);
  }
  return given.length ? position : null;
}

function ruleIn(text) {
  try {
    return text.startsWith("{") ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

export function addressOf(position) {
  const query = new URLSearchParams();
  for (const key of SETTINGS) if (position[key]) query.set(key, position[key]);
  for (const [key, value] of Object.entries(position.rules)) {
    query.set(`rules.${key}`, typeof value === "object" && !Array.isArray(value) ? JSON.stringify(value) : value);
  }
  for (const key of LISTS) if (position.entered[key]?.length) query.set(key, position.entered[key].join(" "));
  return `?${query}`;
}
