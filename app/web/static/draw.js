// Cards, buttons and charts. All text goes in as text, and every suit has a sign or a letter besides its colour.

const SUITS = { S: ["♠", "spades"], H: ["♥", "hearts"], D: ["♦", "diamonds"], C: ["♣", "clubs"] };
const COLOURS = { R: "red", Y: "yellow", G: "green", B: "black" };
const RANKS = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function face(move) {
  if (/^[2-9TJQKA][SHDC]$/.test(move)) {
    const [sign, suit] = SUITS[move[1]];
    return { text: `${move[0].replace("T", "10")}${sign}\ufe0e`, name: `${RANKS[move[0]] ?? move[0]} of ${suit}`, suit };
  }
  if (/^[RYGB]\d+$/.test(move)) return { text: move, name: `${COLOURS[move[0]]} ${move.slice(1)}`, suit: COLOURS[move[0]] };
  return { text: move, name: move, suit: /^[A-Z][a-z]+$/.test(move) ? "bird" : "word" };
}

// Ordinary playing cards, wherever a sentence names them.
export function withSigns(text) {
  return text.replace(/\b[2-9TJQKA][SHDC]\b/g, (card) => face(card).text);
}

export function card(move) {
  const { text, name, suit } = face(move);
  return element("li", { className: `card ${suit}`, ariaLabel: name }, text);
}

// `all` is laid out in full, a row to a suit, so that no card moves when another is taken.
export function buttons(all, open, choose) {
  const rows = new Map();
  for (const move of all) {
    const { text, name, suit } = face(move);
    const button = element("button", { type: "button", className: `card ${suit}`, ariaLabel: name, value: move }, text);
    button.disabled = !open.includes(move);
    button.onclick = () => choose(move);
    const row = all.length > 20 || suit === "word" ? suit : "few";
    rows.set(row, [...(rows.get(row) ?? []), button]);
  }
  return [...rows].map(([row, members]) => element("div", { className: `row of-${row}` }, ...members));
}

export function chart({ measure, bars, notes }) {
  const least = Math.min(0, ...bars.map((bar) => bar.low));
  const most = Math.max(0, ...bars.map((bar) => bar.high));
  const span = (from, to, className) => {
    const mark = element("span", { className });
    mark.style.left = `${(100 * (Math.min(from, to) - least)) / (most - least || 1)}%`;
    mark.style.width = `${(100 * Math.abs(to - from)) / (most - least || 1)}%`;
    return mark;
  };
  const rows = bars.map((bar) =>
    element(
      "tr",
      { className: bar.best ? "best" : "" },
      element("th", { scope: "row" }, withSigns(bar.label), bar.best ? element("small", {}, "best") : ""),
      element("td", { className: "track" }, element("div", {}, span(0, bar.value, "bar"), span(bar.low, bar.high, "interval"), span(0, 0, "zero"))),
      element("td", {}, bar.text, element("small", {}, bar.detail)),
    ),
  );
  const isWordy = bars.some((bar) => bar.label.length > 8);
  const table = element("table", { className: isWordy ? "wordy" : "" }, element("caption", {}, measure), element("tbody", {}, ...rows));
  return [table, ...notes.map((note) => element("p", { className: "faint" }, withSigns(note)))];
}
