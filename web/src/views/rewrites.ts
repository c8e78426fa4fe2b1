// The Rewrites view: a pass, one rewrite at a time.
import { type Compilation, currentStep, shown } from "../core/compilation";
import { type Child, chip, duration, empty, link, make, plural, scrollTo, toggle } from "../core/dom";
import { lineage } from "../core/selection";
import { setView, view, viewSwitch } from "../core/state";
import { canSteer, isListed, toggleListed } from "../pipeline/whatif";
import type { PatternUse, Rewrite, RewritePage, RewritesQuery, Step } from "../protocol.gen";
import { makeTable, table } from "./code";
import { chosenFunction, searchText } from "./steps";

const onSelection = viewSwitch("thisOp");
const showsPatterns = viewSwitch("patternTable");

/** The page on screen, unless another is on its way. */
let page: RewritePage | undefined;

/** How far the presses of ← and → that came while a page was on its way have yet to move, and in which step. */
let owed = { step: -1, rewrites: 0 };

export interface RewritesSetup {
  compilation: Compilation;
  step: Step;
  query: RewritesQuery;
  showsPatterns: boolean;
}

export function rewritesSetup(step: Step): RewritesSetup {
  const query = {
    step: step.index,
    number: view.value.rewrite ?? 1,
    pattern: view.value.pattern ?? "",
    function: chosenFunction(),
    ops: onSelection.value ? lineage.value?.related : undefined,
  };
  return { compilation: shown.value, step, query, showsPatterns: showsPatterns.value };
}

export function rewriteTools(): Child[] {
  const filter = (label: string, title: string, state: { value: boolean }) =>
    toggle(label, title, state.value, (on) => (state.value = on));
  return [
    filter("This op", "Only the rewrites of the selected op and its kin", onSelection),
    filter("Patterns", "Attempts, successes and time by pattern", showsPatterns),
  ];
}

/** Goes to the next rewrite or the one before, and reports whether this view is the one on screen. */
export function rewriteBy(direction: 1 | -1): boolean {
  if (view.value.tab !== "rewrites") return false;
  const step = currentStep()?.index ?? -1;
  owed = { step, rewrites: (owed.step === step ? owed.rewrites : 0) + direction };
  if (page) settleOn(page, step);
  return true;
}

/** Stays on a page that has come, or moves as far towards the rewrite that is owed as the page knows the way. */
function settleOn(found: RewritePage, step: number): void {
  const { previous, around = [], current, next } = found;
  const known = [previous, ...around.map(({ number }) => number), next].filter((number) => number !== undefined);
  const numbers = [...new Set(known)].sort((a, b) => a - b);
  const from = numbers.indexOf(current?.number ?? 0);
  const to = Math.max(0, Math.min(from + owed.rewrites, numbers.length - 1));
  const stays = from < 0 || to === from || owed.step !== step;
  owed.rewrites = stays ? 0 : owed.rewrites - (to - from);
  page = stays ? found : undefined;
  if (!stays) setView({ rewrite: numbers[to] });
}

/** Returns the view's element, and what to do once it is on the page. */
export async function makeRewrites(setup: RewritesSetup, stale: AbortSignal) {
  const { compilation, step, query } = setup;
  stale.addEventListener("abort", () => (page = undefined));
  const found = await compilation.ask("rewrites", query, stale);
  const { current } = found;
  if (setup.showsPatterns || !current) {
    const element =
      found.patterns && (setup.showsPatterns || found.total === 0) ? patternTable(step, found) : nothing(step, found);
    return { element, mounted: () => settleOn(found, step.index) };
  }
  const pane = { step: step.index, diff: true, rewrite: current.number, function: query.function };
  const diff = await makeTable({ compilation, pane, language: "mlir", searched: searchText.value }, stale);
  const list = make(
    "div.list",
    {},
    query.pattern && filterChip(query.pattern),
    ...(found.around ?? []).map((r) => item(r, r.number === current.number)),
  );
  const scrollTop = document.querySelector(".rewrites .list")?.scrollTop ?? 0;
  const mounted = () => {
    settleOn(found, step.index);
    table.value = diff;
    list.scrollTop = scrollTop;
    scrollTo(list, list.querySelector("[aria-current]"));
  };
  return {
    element: make("div.rewrites", {}, list, make("div.column", {}, details(step, current, found), diff.element)),
    mounted,
  };
}

function nothing(step: Step, { total }: RewritePage): HTMLElement {
  if (total > 0) return empty("No rewrite matches", "Choose another function or op, or switch off “This op”.");
  if (step.failed) return empty("This pass failed before its first rewrite", "Problems, below, says why.");
  return step.changed
    ? empty("This pass does not work by separate rewrites", "Diff shows all that it did.")
    : empty("This pass found nothing to try", "None of the ops here is of a kind that it rewrites.");
}

function filterChip(name: string): HTMLElement {
  return chip(`${name} ×`, () => setView({ pattern: undefined }), "Show all rewrites");
}

function item({ number, name, opName, depth = 0, undone }: Rewrite, isCurrent: boolean): HTMLElement {
  return make(
    undone ? "button.rewrite.undone" : "button.rewrite",
    {
      ariaCurrent: isCurrent ? "true" : null,
      title: `${name} on ${opName}`,
      onclick: () => setView({ rewrite: number }),
    },
    make("span.time", {}, String(number)),
    make("span.name", {}, `${"↳ ".repeat(Math.min(depth, 4))}${name}`),
    make("span.on", {}, undone ? `${opName}, rolled back` : opName),
  );
}

function details(
  step: Step,
  { number, name, opName, source, undone, events = [] }: Rewrite,
  { total, patterns, fault }: RewritePage,
): HTMLElement {
  const slider = make("input", { type: "range", min: "1", max: String(total), ariaLabel: "Rewrite" });
  slider.value = String(number);
  slider.onchange = () => setView({ rewrite: Number(slider.value) });
  const doc = patterns?.find((pattern) => pattern.name === name)?.doc;
  return make(
    "div.details",
    {},
    make("p", {}, make("strong", {}, name), " on ", make("code", {}, opName), !!source && `, from line ${source}`),
    doc && make("p.hint", {}, doc),
    undone && make("p", {}, make("b.removed", {}, "Rolled back: "), undone),
    number === total && faultNote(fault),
    make("p.hint.events-heard", { title: events.join("\n") }, events.join(" · ")),
    make("div.actions", {}, slider, make("span.counts", {}, `${number} of ${total}`), switchFor(step, name)),
  );
}

function switchFor(step: Step, name: string): Child {
  const label = isListed(step, "disable-patterns", name) ? "Switch on" : "Switch off";
  const onclick = () => toggleListed(step, "disable-patterns", name);
  return canSteer(step) && make("button.chip", { onclick, ariaLabel: `${label} ${name}` }, label);
}

function faultNote(fault: Rewrite | undefined): Child {
  if (!fault) return undefined;
  const origin = fault.source ? `, from line ${fault.source}` : "";
  const story = `${fault.name} went wrong on ${fault.opName}${origin}. Problems, below, says how.`;
  return make("p.hint.fault", {}, make("b.removed", {}, "The pass failed: "), story);
}

function patternTable(step: Step, { patterns = [], fault }: RewritePage): HTMLElement {
  const row = ({ name, doc, attempts, successes, micros }: PatternUse) => {
    const onclick = () => setView({ pattern: name, patternTable: undefined, rewrite: undefined });
    const title = successes > 0 ? link(name, onclick, `Go through its ${plural(successes, "rewrite")}`) : name;
    const figures = [String(attempts), String(successes), duration(micros)].map((text) => make("td", {}, text));
    return make(
      "tr",
      {},
      make("th", { scope: "row" }, title, doc && make("span", {}, doc)),
      ...figures,
      make("td", {}, switchFor(step, name)),
    );
  };
  const headings = ["Pattern", "Tried", "Applied", "Time", "What if"].map((text) => make("th", { scope: "col" }, text));
  const advice =
    !step.changed &&
    !step.failed &&
    make("p.hint", {}, "Nothing applied. Click an op in Diff or IR, and open Why not.");
  return make(
    "div.patterns",
    { tabIndex: 0 },
    faultNote(fault) || advice,
    make("table", {}, make("tr", {}, ...headings), ...patterns.map(row)),
  );
}
