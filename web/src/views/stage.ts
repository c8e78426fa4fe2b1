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

export const viewTabs: [string, string][] = live
  ? [
      ["diff", "Diff"],
      ["ir", "IR"],
      ["graph", "Graph"],
      ["rewrites", "Rewrites"],
      ["assembly", "Assembly"],
    ]
  : [
      ["diff", "Diff"],
      ["ir", "IR"],
      ["assembly", "Assembly"],
    ];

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
  const summary = step.options || step.summary || (step.kind === "pass" && findPass(step.name)?.summary);
  return [
    make("strong", {}, step.name),
    make("span.counts", {}, ...counts(step)),
    summary && make("span.summary", { title: summary }, summary),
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
  if (tab === "graph")
    return isCompiled(step) ? { graph: graphQuery(step), of: compilation.serial } : absent("no graph");
  if (tab === "rewrites")
    return isCompiled(step) && step.kind === "pass" ? { rewrites: rewritesSetup(step) } : absent("no rewrites");
  return { table: tableSetup(step, tab === "diff") };
}

/** Builds the next view out of sight, so that the last one stays until it is ready. */
async function present(next: Content, stale: AbortSignal): Promise<void> {
  const stage = byId("stage");
  const previous = table.value;
  const swap = (element: HTMLElement) => {
    const hadFocus = stage.contains(document.activeElement);
    fill(stage, [element]);
    if (hadFocus) element.focus();
    stage.ariaBusy = "false";
    stage.classList.remove("slow");
    table.value = undefined;
  };
  stage.ariaBusy = "true";
  void pause(300, stale).then(() => stage.classList.toggle("slow", stage.ariaBusy === "true"));
  try {
    if ("absent" in next) return swap(explain(next.absent));
    if ("graph" in next) {
      const { element, mounted } = await makeGraph(shown.value, next.graph, stale);
      swap(element);
      return mounted();
    }
    if ("rewrites" in next) {
      const { element, mounted } = await makeRewrites(next.rewrites, stale);
      if (stale.aborted) return;
      swap(element);
      return mounted();
    }
    const made = await makeTable(next.table, stale);
    if (stale.aborted) return;
    const samePlace =
      previous?.setup.pane.step === next.table.pane.step && previous.setup.pane.diff === next.table.pane.diff;
    const scrollTop = samePlace ? previous.element.scrollTop : 0;
    swap(made.element);
    made.element.scrollTop = scrollTop;
    table.value = made;
  } catch (error) {
    swap(empty("This view could not be made", messageOf(error)));
  }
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
      return manual.value && !latest.value.hasError
        ? empty(
            "The automatic lowering is off",
            "Assembly needs IR in the llvm dialect.",
            button("Turn it on", () => (manual.value = false)),
          )
        : empty("The compilation stopped before the assembly", "Problems, below, says why.");
  }
}
