// The view pane: its tabs, its heading, and whichever view of the current step is chosen.
import { findPass } from "../core/catalog";
import { currentStep, latest, outdated, shown } from "../core/compilation";
import { type Child, button, byId, empty, fill, make, messageOf, refill, tabs } from "../core/dom";
import { effect, pause, watch } from "../core/signal";
import { live, manual, setView, view } from "../core/state";
import type { GraphQuery, Step } from "../protocol.gen";
import { codeTools, isCompiled, makeTable, mountCode, table, tableSetup, wrap } from "./code";
import { graphQuery, graphTools, makeGraph, mountGraph } from "./graph";
import { type RewritesSetup, makeRewrites, rewriteTools, rewritesSetup } from "./rewrites";
import { counts, stepBy } from "./steps";
import type { TableSetup } from "./table";

const everyTab: [string, string][] = [
  ["diff", "Diff"],
  ["ir", "IR"],
  ["graph", "Graph"],
  ["rewrites", "Rewrites"],
  ["assembly", "Assembly"],
];

export const viewTabs = everyTab.filter(([name]) => live || (name !== "graph" && name !== "rewrites"));

function currentTab(): string {
  return viewTabs.find(([name]) => name === view.value.tab)?.[0] ?? "diff";
}

export function mountStage(): void {
  tabs(
    byId("view-tabs"),
    () => viewTabs,
    currentTab,
    (tab) => setView({ tab }),
  );
  byId("previous").onclick = () => stepBy(-1);
  byId("next").onclick = () => stepBy(1);
  effect(() => fill(byId("step-title"), title(currentStep())));
  effect(() => refill(byId("view-tools"), tools(currentStep())));
  effect(() => byId("stage").classList.toggle("wrap", wrap.value));
  effect(() => byId("panes").classList.toggle("outdated", outdated()));
  mountCode();
  mountGraph();
  watch(content, present);
}

function title(step: Step | undefined): Child[] {
  if (!step) return [];
  const about = step.options || step.summary || (step.kind === "pass" && findPass(step.name)?.summary) || "";
  const summary = about.replace(step.assumes ?? "", "");
  return [
    make("strong", {}, step.name),
    make("span.counts", {}, ...counts(step)),
    summary && make("span.summary", { title: summary }, summary),
    step.assumes && make("span.assumes", {}, step.assumes),
  ];
}

function tools(step: Step | undefined): Child[] {
  if (!step) return [];
  if (currentTab() === "rewrites") return rewriteTools();
  return currentTab() === "graph" ? graphTools() : codeTools(step, currentTab() === "diff");
}

type Absence = "waiting" | "no steps" | "no assembly" | "no graph" | "no rewrites";
type Content =
  | { table: TableSetup }
  | { rewrites: RewritesSetup }
  | { graph: GraphQuery; of: number }
  | { absent: Absence; of?: number };

function content(): Content {
  const [compilation, step, tab] = [shown.value, currentStep(), currentTab()];
  const absent = (why: Absence) => ({ absent: compilation.outcome.value ? why : "waiting", of: compilation.serial });
  if (!step) return absent("no steps");
  if (tab === "assembly" && step.kind !== "assembly") return absent("no assembly");
  if (tab === "graph") {
    return isCompiled(step) ? { graph: graphQuery(step), of: compilation.serial } : absent("no graph");
  }
  if (tab === "rewrites") {
    return isCompiled(step) && step.kind === "pass" ? { rewrites: rewritesSetup(step) } : absent("no rewrites");
  }
  return { table: tableSetup(step, tab === "diff") };
}

/** A view, and what to do once it is on the page. */
interface Prepared {
  element: HTMLElement;
  mounted?(): void;
}

/** Builds the next view out of sight, so that the last one stays until it is ready. */
async function present(next: Content, stale: AbortSignal): Promise<void> {
  const stage = byId("stage");
  stage.ariaBusy = "true";
  void pause(300, stale).then(() => stage.classList.toggle("slow", stage.ariaBusy === "true"));
  const failed = (error: unknown): Prepared => ({ element: empty("This view could not be made", messageOf(error)) });
  const { element, mounted } = await prepare(next, stale).catch(failed);
  if (stale.aborted) return;
  const hadFocus = stage.contains(document.activeElement);
  fill(stage, [element]);
  if (hadFocus) element.focus();
  stage.ariaBusy = "false";
  stage.classList.remove("slow");
  table.value = undefined;
  mounted?.();
}

async function prepare(next: Content, stale: AbortSignal): Promise<Prepared> {
  if ("absent" in next) return { element: explain(next.absent) };
  if ("graph" in next) return makeGraph(shown.value, next.graph, stale);
  if ("rewrites" in next) return makeRewrites(next.rewrites, stale);
  const made = await makeTable(next.table, stale);
  const [previous, { step, diff }] = [table.value, next.table.pane];
  const samePlace = previous?.setup.pane.step === step && previous.setup.pane.diff === diff;
  const scrollTop = samePlace ? previous.element.scrollTop : 0;
  const mounted = () => {
    if (scrollTop > 0) made.element.scrollTop = scrollTop;
    else made.showCursor();
    table.value = made;
  };
  return { element: made.element, mounted };
}

function explain(why: Absence): HTMLElement {
  const isLog = shown.value.outcome.value?.log;
  switch (why) {
    case "waiting":
      return empty("Compiling…", "Steps appear as they finish.");
    case "no steps":
      return empty("Nothing to show yet", "Mend the error under Problems, or choose one of the Examples.");
    case "no graph":
      return isLog
        ? empty("A log has no graphs", "Copy a step with Save, and paste it as the source.")
        : empty("Graphs are drawn from IR", "Choose a step before the back end.");
    case "no rewrites":
      return isLog
        ? empty("A log has no rewrites", "Copy a step with Save, paste it as the source, and add the pass.")
        : empty("Only passes have rewrites", "Choose a pass among the steps.");
    case "no assembly":
      if (isLog) return empty("A log has no assembly", "Copy a step with Save, and paste it as the source.");
      if (manual.value && !latest.value.hasError) {
        const turnOn = button("Turn it on", () => (manual.value = false));
        return empty("The automatic lowering is off", "Assembly needs IR in the llvm dialect.", turnOn);
      }
      return empty("The compilation stopped before the assembly", "Problems, below, says why.");
  }
}
