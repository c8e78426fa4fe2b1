// The list of steps, with its search and its filter by function.
import { currentStep, goToStep, shown } from "../core/compilation";
import { type Child, button, byId, closest, duration, empty, fill, make, plural, scrollTo } from "../core/dom";
import { dialectClass } from "../core/highlight";
import { lineage } from "../core/selection";
import { Signal, effect, pause, watch } from "../core/signal";
import { editable, live, manual, pipeline, setView, view } from "../core/state";
import { showPane } from "../layout";
import { append } from "../pipeline/flags";
import type { Step } from "../protocol.gen";
import { signs, verdictOn } from "./check";

export const searchText = new Signal("");

/** By step, whether the searched text appears or goes there. */
const sightings = new Signal(new Map<number, boolean>());
/** The steps that change the chosen function, if there is one. */
const touching = new Signal<Set<number> | undefined>(undefined);
/** The unchanged steps that the user has unfolded. */
const unfolded = new Signal(new Set<number>());

function matters(step: Step): boolean {
  return step.index === 0 || !!step.failed || !!step.handles || (touching.value?.has(step.index) ?? step.changed);
}

function listed(step: Step): boolean {
  return matters(step) || unfolded.value.has(step.index);
}

/** The next step in the list, or the one before. */
export function neighbour(direction: 1 | -1): Step | undefined {
  const [steps, index] = [shown.value.steps.value, currentStep()?.index ?? 0];
  return direction > 0 ? steps.slice(index + 1).find(listed) : steps.slice(0, index).findLast(listed);
}

export function stepBy(direction: 1 | -1): void {
  goToStep(neighbour(direction));
}

export function mountSteps(): void {
  const list = byId("step-list");
  list.onclick = (event) => {
    const step = shown.value.steps.value[Number(closest(event, ".step")?.dataset.index)];
    if (!step) return;
    if (event.shiftKey && live) setView({ base: shown.value.nameOf(step), against: undefined, tab: undefined });
    else goToStep(step);
    showPane("view");
  };
  // A log may have thousands of steps, so moving among them only changes marks.
  const drawn = new Signal(0);
  let serial = 0;
  const hiddenCurrent = new Signal<Step | undefined>(undefined);
  effect(() => {
    const step = currentStep();
    hiddenCurrent.value = step && !listed(step) ? step : undefined;
  });
  effect(() => {
    const hadFocus = list.contains(document.activeElement);
    fill(list, rows(hiddenCurrent.value));
    if (hadFocus) list.querySelector<HTMLElement>(".step")?.focus({ preventScroll: true });
    drawn.value = ++serial;
  });
  effect(() => drawn.value && markRows(list));
  effect(() => fill(byId("dialects"), legend(currentStep())));
  mountFunctionFilter();
  mountSearch();
}

function markRows(list: HTMLElement): void {
  const [current, base] = [currentStep()?.index, shown.value.find(view.value.base)?.index];
  const traced = new Set(lineage.value?.events.map((event) => event.step));
  const hadFocus = list.contains(document.activeElement);
  for (const row of list.querySelectorAll<HTMLElement>(".step")) {
    const index = Number(row.dataset.index);
    row.classList.toggle("base", index === base);
    row.classList.toggle("traced", traced.has(index));
    if ((index === current) === (row.ariaCurrent !== null)) continue;
    row.ariaCurrent = index === current ? "step" : null;
    row.tabIndex = index === current ? 0 : -1;
    if (index === current) scrollTo(list, row);
    if (index === current && hadFocus) row.focus({ preventScroll: true });
  }
}

function groupOf(step: Step): string {
  if (step.kind === "pass") return step.automatic ? "Automatic lowering" : "Pipeline";
  return step.kind === "input" ? "" : "Back end";
}

function rows(hiddenCurrent: Step | undefined): Child[] {
  const steps = shown.value.steps.value;
  if (steps.length === 0) {
    return shown.value.outcome.value ? [empty("No steps", "They appear once the source parses.")] : [];
  }
  const children: Child[] = [];
  let [group, folded] = ["", [] as Step[]];
  const endFold = () => {
    if (folded.length > 0) children.push(foldRow(folded));
    folded = [];
  };
  for (const step of steps) {
    if (groupOf(step) !== group) {
      endFold();
      group = groupOf(step);
      children.push(heading(group, step.automatic));
    }
    if (listed(step) || step === hiddenCurrent) {
      endFold();
      children.push(stepRow(step));
    } else folded.push(step);
  }
  endFold();
  const turnOn = button("Turn on", () => (manual.value = false));
  if (manual.value && editable) {
    children.push(make("div.group", {}, make("h3", {}, "Automatic lowering is off"), turnOn));
  }
  return children;
}

function heading(title: string, automatic = false): HTMLElement {
  const isWorthAdopting = (step: Step) => step.automatic && !step.partial && (step.changed || step.failed);
  const adopt = () => {
    const stillFollowPipeline = (shown.value.document.pipeline ?? "") === pipeline.value;
    if (stillFollowPipeline) append(...shown.value.steps.value.filter(isWorthAdopting));
  };
  const actions = [
    make("button.quiet.once", { onclick: adopt, title: "Add these passes to your pipeline" }, "Adopt"),
    button("Off", () => (manual.value = true), "Stop after your pipeline"),
  ];
  return make("div.group", {}, make("h3", {}, title), ...(automatic && editable ? actions : []));
}

function foldRow(steps: Step[]): HTMLElement {
  const onclick = () => (unfolded.value = new Set([...unfolded.value, ...steps.map((step) => step.index)]));
  const label = steps.length === 1 ? `${steps[0]?.name}: unchanged` : `${steps.length} unchanged`;
  const names = steps.slice(0, 30).map((step) => step.name);
  return make("button.folded", { onclick, title: names.join("\n") }, label);
}

function compact(count: number): string {
  return count < 10_000 ? String(count) : `${Math.round(count / 1000)}k`;
}

export function counts(step: Step): Child[] {
  if (step.failed) return [make("span.removed", {}, "failed")];
  if (!step.changed) return [make("span", {}, "unchanged")];
  const ops = step.kind !== "stage" && step.kind !== "assembly" && !shown.value.outcome.value?.log;
  if (step.fresh) return [make("span", {}, plural(step.size, ops ? "op" : "line"))];
  if (step.added + step.removed === 0) return [make("span", {}, "edited")];
  return [
    step.added > 0 && make("span.added", {}, `+${compact(step.added)}`),
    step.removed > 0 && make("span.removed", {}, `−${compact(step.removed)}`),
  ];
}

function stepRow(step: Step): HTMLElement {
  const [sighting, verdict] = [sightings.value.get(step.index), verdictOn(step)];
  const row = make(
    matters(step) ? "button.step" : "button.step.idle",
    { tabIndex: -1, title: [step.name, step.options].filter(Boolean).join(" ") },
    make(
      "span.name",
      {},
      verdict && make(`b.${verdict.kind}`, { title: verdict.text }, `${signs[verdict.kind]} `),
      step.name,
    ),
    make("span.counts", {}, ...counts(step)),
    sighting === undefined ? chart(step) : make("span.sighting", {}, sighting ? "text appears" : "text goes"),
    make("span.time", {}, step.scope ? `@${step.scope}` : step.micros > 0 && duration(step.micros)),
  );
  row.dataset.index = String(step.index);
  return row;
}

function chart({ dialects = [] }: Step): HTMLElement {
  const bars = dialects.map(({ name, ops }) => {
    const bar = make(`i.${dialectClass(name)}`, { title: `${name}: ${plural(ops, "op")}` });
    bar.style.flexGrow = String(ops);
    return bar;
  });
  return make("span.chart", {}, ...bars);
}

function legend(step: Step | undefined): Child[] {
  return (step?.dialects ?? []).map(({ name, ops }) =>
    make("span", {}, make(`i.${dialectClass(name)}`), name, make("b", {}, String(ops))),
  );
}

function mountFunctionFilter(): void {
  const select = byId<HTMLSelectElement>("function");
  select.onchange = () => setView({ function: select.value || undefined });
  watch(
    () => ({ compilation: shown.value, names: shown.value.outcome.value?.functions, chosen: chosenFunction() }),
    async ({ compilation, names, chosen }, stale) => {
      if (!names || !live) return;
      fill(select, [
        new Option("All functions", ""),
        ...names.map((name) => new Option(`@${name}`, name, false, name === chosen)),
      ]);
      select.hidden = names.length < 2;
      touching.value = chosen ? new Set(await compilation.ask("touching", chosen, stale)) : undefined;
    },
  );
}

/** The function to show alone, if the source still has it. */
export function chosenFunction(): string | undefined {
  const [name, outcome] = [view.value.function, shown.value.outcome.value];
  return name && (!outcome || outcome.functions.includes(name)) ? name : undefined;
}

function mountSearch(): void {
  const input = byId<HTMLInputElement>("search");
  input.oninput = () => (searchText.value = input.value);
  let searched = "";
  watch(
    () => ({ compilation: shown.value.outcome.value && shown.value, text: searchText.value }),
    async ({ compilation, text }, stale) => {
      await pause(120, stale);
      const found = compilation && text ? await compilation.ask("search", text, stale) : [];
      if (found.length > 0 || sightings.value.size > 0) {
        sightings.value = new Map(found.map(({ step, appears }) => [step, appears]));
      }
      input.ariaInvalid = String(text !== "" && found.length === 0);
      if (text !== searched && found[0]) goToStep(compilation?.steps.value[found[0].step]);
      searched = text;
    },
  );
}
