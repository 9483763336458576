// The position lives in the address, so it can be reloaded, kept or sent. And the calls to the server.

const LISTS = ["hand", "face_up", "burial", "nest", "trump", "discards", "bids", "plays"];
const SETTINGS = ["game", "seat", "cards", "table", "opponents", "scores", "hands_left"];

export function fromAddress(game) {
  const position = { game, seat: "0", rules: Object.create(null), entered: {} };
  for (const [key, value] of new URLSearchParams(location.search)) {
    if (LISTS.includes(key)) position.entered[key] = value.split(/[ ,]+/).filter(Boolean);
    else if (SETTINGS.includes(key)) position[key] = value;
    else if (key.startsWith("rules.")) position.rules[key.slice("rules.".length)] = value;
  }
  return position;
}

export function toAddress(position) {
  const query = new URLSearchParams();
  for (const key of SETTINGS) if (position[key]) query.set(key, position[key]);
  for (const [key, value] of Object.entries(position.rules)) query.set(`rules.${key}`, value);
  for (const [key, list] of Object.entries(position.entered)) if (list.length) query.set(key, list.join(" "));
  history.replaceState(null, "", `?${query}`);
}

async function post(route, body, signal) {
  let response;
  try {
    const headers = { "Content-Type": "application/json" };
    response = await fetch(`api/${route}`, { method: "POST", headers, body: JSON.stringify(body), signal });
  } catch (error) {
    throw signal?.aborted ? error : new Error("The server does not answer. Is `tricklab serve` still running?");
  }
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ error: "The server is busy. Try again in a moment." }));
  throw new Error(refusal.error);
}

export async function ask(route, body, signal) {
  return (await post(route, body, signal)).json();
}

// The answer is a line of JSON for each report of progress, and then one for the result.
export async function askWithProgress(route, body, signal, report) {
  const reader = (await post(route, body, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", piece; !(piece = await reader.read()).done; ) {
    const lines = (rest + piece.value).split("\n");
    rest = lines.pop();
    for (const line of lines.map((text) => JSON.parse(text))) {
      if (line.error) throw new Error(line.error);
      if (!("progress" in line)) return line;
      report(line.progress);
    }
  }
  throw new Error("The server stopped before it was done.");
}
