// Cards, charts and tables. All text goes in as text, and every suit has a sign or a letter besides its colour.

const SUITS = { S: ["♠", "spades"], H: ["♥", "hearts"], D: ["♦", "diamonds"], C: ["♣", "clubs"] };
const COLOURS = { R: "red", Y: "yellow", G: "green", B: "black" };
const RANKS = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function face(move) {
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

export function card(move, tag = "li") {
  const { text, name, suit } = face(move);
  return element(tag, { className: `card ${suit}`, ariaLabel: name }, text);
}

export function fill(select, values, chosen, label = String) {
  select.replaceChildren(...values.map((value) => element("option", { value }, label(value))));
  select.value = chosen;
}

export function upTo(first, last) {
  return Array.from({ length: last - first + 1 }, (_, place) => first + place);
}

export function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function grid(headings, rows, caption = "") {
  const head = element("tr", {}, ...headings.map((heading) => element("th", { scope: "col" }, heading)));
  const body = rows.map(([first, ...cells]) =>
    element("tr", {}, element("th", { scope: "row" }, first), ...cells.map((cell) => element("td", {}, cell))),
  );
  const parts = [element("caption", {}, caption), element("thead", {}, head), element("tbody", {}, ...body)];
  return element("table", { className: "grid" }, ...parts);
}

// A table of any width fits a phone if each of its rows is a list.
export function entries(headings, rows) {
  const pair = (cell, place) => (cell ? [element("dt", {}, headings[place]), element("dd", {}, withSigns(cell))] : []);
  return rows.map((cells) => element("dl", { className: "entry" }, ...cells.flatMap(pair)));
}

// What the terminal would print.
export function blocks(listed) {
  return listed.flatMap(({ text, style, headings, rows }) => {
    if (rows) return entries(headings, rows);
    return style === "bold" ? element("h2", {}, text) : element("p", { className: style === "dim" ? "faint" : "" }, text);
  });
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
  const table = element("table", { className: isWordy ? "chart wordy" : "chart" }, element("caption", {}, measure), element("tbody", {}, ...rows));
  return [table, ...notes.map((note) => element("p", { className: "faint" }, withSigns(note)))];
}
