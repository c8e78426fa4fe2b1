// The drawer under the view: problems, the selected op's history, and the program's output.
import { type Compilation, goToStep, latest, shown } from "../core/compilation";
import { type Child, button, byId, chip, hint, link, make, refill, saveFile, tabs } from "../core/dom";
import { lineage, select } from "../core/selection";
import { Signal, effect, watch } from "../core/signal";
import { boot, editable, hasLineage, live, view } from "../core/state";
import { mend, reveal } from "../editor/inputs";
import { goals } from "../exercise";
import { showPane } from "../layout";
import { bytesOf } from "../fragment";
import type { Diagnostic, Event } from "../protocol.gen";
import { args, checked, mountCheck, reduceButton, verdicts } from "./check";
import { output, runProgram } from "./output";
import { mountWhyNot, whyNot } from "./whynot";

type DrawerTab = "goals" | "checked" | "problems" | "history" | "whyNot" | "output";

const tab = new Signal<DrawerTab>("problems");
const open = new Signal(boot.mode === "explore");

/** The last compilation that finished, so that problems do not flicker while the next one runs. */
const finished = new Signal<Compilation | undefined>(undefined);

export function showMessages(name: DrawerTab): void {
  tab.value = name;
  open.value = true;
}

export function showsWhyNot(): boolean {
  return open.value && tab.value === "whyNot";
}

export function mountDrawer(): void {
  effect(() => {
    if (latest.value.outcome.value) finished.value = latest.value;
  });
  tabs(byId("drawer-tabs"), choices, () => tab.value, showMessages);
  mountWhyNot(() => tab.value === "whyNot");
  if (view.value.whyNot) showMessages("whyNot");
  const showDifference = () => {
    if (!boot.exercise) showMessages("checked");
  };
  if (live) mountCheck(() => tab.value === "checked", showDifference);
  byId("toggle-drawer").onclick = () => (open.value = !open.value);
  effect(() => {
    byId("view").classList.toggle("drawer-closed", !open.value);
    byId("toggle-drawer").ariaExpanded = String(open.value);
  });
  effect(() => refill(byId("drawer-body"), { goals, checked, problems, history, whyNot, output }[tab.value]()));
  watch(
    () => finished.value?.hasError,
    (failed) => void (failed && showMessages("problems")),
  );
  watch(
    () => lineage.value?.anchor,
    (anchor) => {
      if (!anchor || ["whyNot", "checked", "goals"].includes(tab.value) || finished.value?.hasError) return;
      tab.value = view.value.tab === "rewrites" ? "whyNot" : "history";
    },
  );
}

function choices(): [DrawerTab, string][] {
  const diagnostics = finished.value?.diagnostics ?? [];
  const onlyRemarks = diagnostics.every(({ severity }) => severity === "remark");
  const counted = `${onlyRemarks ? "Remarks" : "Problems"} (${diagnostics.length})`;
  const all: [DrawerTab, string][] = [
    ["problems", diagnostics.length === 0 ? "Problems" : counted],
    ["history", "History"],
    ["whyNot", "Why not"],
    ["checked", checkTitle()],
    ["output", "Output"],
  ];
  if (boot.exercise) return [["goals", "Exercise"], ...all];
  const offered = { goals: false, problems: true, history: hasLineage, whyNot: live, checked: live, output: editable };
  return all.filter(([name]) => offered[name]);
}

/** The check may run while its tab is closed, so the title says when that is on the user's arguments alone. */
function checkTitle(): string {
  const differs = verdicts.value.at(-1)?.kind === "differs";
  return `Check${args.value && " (your arguments)"}${differs ? " ✗" : ""}`;
}

function problems(): Child[] {
  const compilation = finished.value;
  if (!compilation?.diagnostics.length) {
    return hint("No problems. Errors, and what passes say about your IR, appear here.");
  }
  const rows = compilation.diagnostics
    .toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"))
    .flatMap((diagnostic) => [diagnostic, ...(diagnostic.notes ?? [])])
    .map(problem);
  const saveReproducer = async () => {
    const file = await compilation.ask("download", { format: "reproducer", step: 0 });
    saveFile(file.name, bytesOf(file.content));
  };
  if (compilation.crashed) rows[0]?.append(button("Download a reproducer", saveReproducer));
  const passFailed = compilation.hasError && compilation.steps.value.some(({ failed }) => failed);
  const mistyped = compilation.diagnostics.some(({ severity, in: where }) => severity === "error" && where);
  return [...rows, passFailed && !mistyped && reduceButton()];
}

function problem(diagnostic: Diagnostic): HTMLElement {
  const { severity, line, column, message, fix, in: where } = diagnostic;
  const step = diagnostic.step ? finished.value?.steps.value[diagnostic.step] : undefined;
  return make(
    `div.problem.${severity}`,
    {},
    make("b", {}, severity),
    line > 0 && live && link(`${where ? `${where} ` : ""}${line}:${column}`, () => reveal(diagnostic)),
    make(message.trim().includes("\n") ? "span.printed" : "span", {}, message),
    fix && editable && chip(fix.title, () => mend(diagnostic, finished.value?.document)),
    step && link(step.name, () => goToStep(step)),
  );
}

function history(): Child[] {
  if (!lineage.value) return hint("Click an op or a value anywhere to see which rewrites made, changed and erased it.");
  const { op, anchor, events } = lineage.value;
  const entry = (event: Event) => {
    const step = shown.value.steps.value[event.step];
    return make(
      event.op === op ? "div.event.own" : "div.event",
      {},
      link(step?.name, () => goToStep(step)),
      make(`span.verb.${event.verb}`, {}, event.verb),
      make("button.op", { onclick: () => select({ op: event.op }), title: "Select this op" }, event.name),
      make("span.by", {}, event.by && `by ${event.by}`),
    );
  };
  const origin = anchor.line > 0 && `, from line ${anchor.line} of the source`;
  return [make("p.hint", {}, make("code", {}, anchor.name), origin), make("div.events", {}, ...events.map(entry))];
}

export function run(): void {
  showMessages("output");
  showPane("view");
  void runProgram();
}
