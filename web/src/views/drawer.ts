// The drawer under the view: problems, the selected op's history, and the program's output.
import { type Compilation, goToStep, latest, shown } from "../core/compilation";
import { type Child, button, byId, duration, hint, make, messageOf, refill, saveFile, tabs } from "../core/dom";
import { lineage, select } from "../core/selection";
import { Signal, effect, watch } from "../core/signal";
import { boot, editable, live, view } from "../core/state";
import { mend, reveal } from "../editor/inputs";
import { goals } from "../exercise";
import { showPane } from "../layout";
import { command } from "../pipeline/flags";
import type { Diagnostic, Event, RunResult } from "../protocol.gen";
import { checked, mountCheck, reduceButton, verdicts } from "./check";
import { mountWhyNot, whyNot } from "./whynot";

type DrawerTab = "goals" | "checked" | "problems" | "history" | "whyNot" | "output";

const tab = new Signal<DrawerTab>("problems");
const open = new Signal(boot.mode === "explore");

/** The last compilation that finished, so that problems do not flicker while the next one runs. */
const finished = new Signal<Compilation | undefined>(undefined);

interface Runs {
  of: Compilation;
  result?: RunResult;
  baseline?: RunResult;
}

const runs = new Signal<Runs | undefined>(undefined);

export function showMessages(name: DrawerTab): void {
  tab.value = name;
  open.value = true;
}

export function mountDrawer(): void {
  effect(() => void (latest.value.outcome.value && (finished.value = latest.value)));
  tabs(byId("drawer-tabs"), choices, () => tab.value, showMessages);
  mountWhyNot(() => tab.value === "whyNot");
  if (live)
    mountCheck(
      () => tab.value === "checked",
      () => boot.exercise || showMessages("checked"),
    );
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
  const all: [DrawerTab, string][] = [
    [
      "problems",
      diagnostics.length === 0 ? "Problems" : `${onlyRemarks ? "Remarks" : "Problems"} (${diagnostics.length})`,
    ],
    ["history", "History"],
    ["whyNot", "Why not"],
    ["checked", verdicts.value.at(-1)?.kind === "differs" ? "Check ✗" : "Check"],
    ["output", "Output"],
  ];
  if (boot.exercise) return [["goals", "Exercise"], ...all];
  return all.slice(0, editable ? 5 : live ? 4 : 1);
}

function problems(): Child[] {
  const compilation = finished.value;
  if (!compilation?.diagnostics.length)
    return hint("No problems. Errors, and what passes say about your IR, appear here.");
  const rows = compilation.diagnostics
    .toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"))
    .flatMap((diagnostic) => [diagnostic, ...(diagnostic.notes ?? [])])
    .map(problem);
  const saveReproducer = () =>
    saveFile("reproducer.mlir", `// RUN: ${command("irscope asm %s")}\n\n${compilation.document.source}`);
  if (compilation.crashed) rows[0]?.append(button("Download a reproducer", saveReproducer));
  const passFailed = compilation.hasError && compilation.steps.value.some(({ failed }) => failed);
  return [...rows, passFailed && reduceButton()];
}

function problem(diagnostic: Diagnostic): HTMLElement {
  const { severity, line, column, message, fix, in: where } = diagnostic;
  const step = diagnostic.step ? finished.value?.steps.value[diagnostic.step] : undefined;
  return make(
    `div.problem.${severity}`,
    {},
    make("b", {}, severity),
    line > 0 &&
      live &&
      make("button.place", { onclick: () => reveal(diagnostic) }, `${where ? `${where} ` : ""}${line}:${column}`),
    make("span", {}, message),
    fix && editable && make("button.chip", { onclick: () => mend(diagnostic) }, fix.title),
    step && make("button.place", { onclick: () => goToStep(step) }, step.name),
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
      make("button.place", { onclick: () => goToStep(step) }, step?.name),
      make(`span.verb.${event.verb}`, {}, event.verb),
      make("button.op", { onclick: () => select({ op: event.op }), title: "Select this op" }, event.name),
      make("span.by", {}, event.by && `by ${event.by}`),
    );
  };
  const origin = anchor.line > 0 && `, from line ${anchor.line} of the source`;
  return [make("p.hint", {}, make("code", {}, anchor.name), origin), make("div.events", {}, ...events.map(entry))];
}

let running = new AbortController();

/** Runs the program, and then its unoptimized lowering to compare with. Nothing runs unless the user asks. */
export async function run(): Promise<void> {
  running.abort();
  running = new AbortController();
  const [of, stale] = [latest.value, running.signal];
  const once = (baseline: boolean) =>
    of
      .ask("run", { baseline }, stale)
      .catch((error): RunResult => ({ output: "", micros: 0, problem: messageOf(error) }));
  showMessages("output");
  showPane("view");
  runs.value = { of };
  const result = await once(false);
  runs.value = { of, result };
  const { pipeline, optimize } = of.document;
  if (!result.problem && (pipeline || optimize)) runs.value = { of, result, baseline: await once(true) };
}

function output(): Child[] {
  const { of, result, baseline } = runs.value ?? {};
  const edited = of !== latest.value;
  if (!result)
    return hint(
      edited ? "Run compiles the function main, and shows what it prints and how long it takes." : "Running…",
    );
  const facts = [
    result.engine &&
      make(
        "span",
        {},
        `Ran ${result.engine === "native" ? "natively" : "in the interpreter, as this server cannot run the target,"} in `,
        make("b", {}, duration(result.micros)),
      ),
    baseline && !baseline.problem && compareRuns(result, baseline),
    edited && make("span", {}, "Edited since: Run again."),
  ];
  return [
    result.problem && make("div.problem.error", {}, make("b", {}, "error"), make("span", {}, result.problem)),
    result.engine && make("p.hint.facts", {}, ...facts),
    result.output
      ? make("pre", {}, result.output)
      : !result.problem && make("p.hint", {}, "It printed nothing. vector.print shows a value."),
  ];
}

function compareRuns(result: RunResult, baseline: RunResult): HTMLElement {
  const ratio = Math.max(baseline.micros, 1) / Math.max(result.micros, 1);
  const speed = ratio >= 1 ? `${ratio.toFixed(1)}× faster` : `${(1 / ratio).toFixed(1)}× slower`;
  // Below a millisecond, starting the process is most of what was timed.
  const comparable = Math.max(baseline.micros, result.micros) >= 1000;
  return make(
    "span",
    {},
    comparable && make("b", {}, speed),
    `${comparable ? " than the" : "The"} unoptimized lowering (${duration(baseline.micros)}), `,
    result.output === baseline.output
      ? "same output"
      : make("b.removed", { title: baseline.output.slice(0, 2000) }, "different output"),
  );
}
