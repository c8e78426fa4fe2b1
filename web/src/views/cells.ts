// Draws one line of a table.
import { make, plural } from "../core/dom";
import { type Language, type Token, sourceLineClass, tokenize } from "../core/highlight";
import type { Cell, Change } from "../protocol.gen";

/** Colour never speaks alone: each change has a sign, and a word for screen readers. */
const signs: Record<Change, string> = {
  "": "",
  added: "+",
  removed: "−",
  was: "−",
  edited: "+",
  left: "↱",
  moved: "↳",
};

export function drawCell(cell: Cell | undefined, language: Language, searched: string): HTMLElement {
  if (!cell) return make("div.cell.filler");
  const { text, number, change = "", op, source, loops = 0, note } = cell;
  const code = make("code", {}, ...spans(text, [...tokenize(text, language), ...marks(cell, searched)]));
  const indent = text.slice(0, text.search(/\S|$/)).replaceAll("\t", "    ").length;
  code.style.setProperty("--indent", `${indent}ch`);
  if (note) code.append(make("span.note", {}, note));
  const element = make(
    `div.cell.${change}`,
    {},
    make("span.number", {}, String(number)),
    make("span.sign", change ? { role: "img", ariaLabel: change } : {}, signs[change]),
    code,
  );
  if (op) element.dataset.op = String(op);
  if (language === "assembly") {
    if (source) element.classList.add("sourced", sourceLineClass(source));
    if (source) element.dataset.source = String(source);
    const bars = Array.from({ length: loops }, () => make("i"));
    code.before(make("span.loops", { title: loops ? `In ${plural(loops, "loop")}` : "" }, ...bars));
  }
  return element;
}

function marks({ text, marks = [] }: Cell, searched: string): Token[] {
  const found = marks.map(([from, to]) => ({ from, to, kind: "mark" }));
  for (let at = searched ? text.indexOf(searched) : -1; at >= 0; at = text.indexOf(searched, at + searched.length)) {
    found.push({ from: at, to: at + searched.length, kind: "found" });
  }
  return found;
}

/** Cuts text wherever one of the ranges, which may overlap, starts or ends. */
function spans(text: string, ranges: Token[]): (HTMLElement | string)[] {
  const cuts = [...new Set([0, text.length, ...ranges.flatMap(({ from, to }) => [from, to])])].sort((a, b) => a - b);
  return cuts.slice(1).map((to, i) => {
    const from = cuts[i] ?? 0;
    const covering = ranges.filter((range) => range.from <= from && to <= range.to);
    if (covering.length === 0) return text.slice(from, to);
    const span = make("span", { className: covering.map(({ kind }) => kind).join(" ") }, text.slice(from, to));
    span.dataset.word = text.slice(covering[0]?.from, covering[0]?.to); // the whole token, for clicks and hovers
    return span;
  });
}
