// Calls to the server. It keeps nothing, so a call that gets no answer is simply made again.

import { $ } from "./draw.js";
import { showError } from "./notices.js";

const NO_ANSWER = "The server does not answer. Nothing is lost, and the page will keep trying. Is tricklab serve running?";
const FIRST_WAIT = 150; // milliseconds
const LONGEST_WAIT = 2000;
const PATIENCE = 10000; // for a route that answers at once; it doubles with each try
const AT_ONCE = ["rules", "step", "form", "pad", "practice"];
const WORTH_REPEATING = [408, 502, 503, 504];

// The server understood, and said no.
export class Refusal extends Error {}

async function patiently(attempt, signal) {
  for (let tries = 0; ; tries++) {
    try {
      const answer = await attempt(tries);
      if ($("error").textContent === NO_ANSWER) showError("");
      return answer;
    } catch (error) {
      if (error instanceof Refusal || signal?.aborted) throw error;
      if (tries) showError(NO_ANSWER);
      await new Promise((resume) => setTimeout(resume, Math.min(FIRST_WAIT * 2 ** tries, LONGEST_WAIT)));
    }
  }
}

async function post(route, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`api/${route}`, { method: "POST", headers, body: JSON.stringify(body), signal });
  if (response.ok) return response;
  if (WORTH_REPEATING.includes(response.status)) throw new Error(response.statusText);
  throw new Refusal((await response.json()).error);
}

export function ask(route, body, signal) {
  const limit = (tries) => (AT_ONCE.includes(route) ? AbortSignal.timeout(PATIENCE * 2 ** Math.min(tries, 3)) : undefined);
  return patiently(async (tries) => (await post(route, body, signal ?? limit(tries))).json(), signal);
}

// The answer is a line of JSON for each report of progress, and then one for the result.
export function askWithProgress(route, body, signal, report) {
  return patiently(async () => {
    const reader = (await post(route, body, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = "", piece; !(piece = await reader.read()).done; ) {
      const lines = (rest + piece.value).split("\n");
      rest = lines.pop();
      for (const line of lines.map((text) => JSON.parse(text))) {
        if (line.error) throw new Refusal(line.error);
        if (!("progress" in line)) return line;
        report(line.progress);
      }
    }
    throw new Error("The server stopped before it was done.");
  }, signal);
}
