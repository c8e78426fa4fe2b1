// Run: what the program printed, and how its time compares with that of the plain lowering.
import { type Compilation, latest } from "../core/compilation";
import { type Child, duration, hint, make, messageOf } from "../core/dom";
import { Signal } from "../core/signal";
import type { RunQuery, RunResult } from "../protocol.gen";

interface Runs {
  of: Compilation;
  result?: RunResult;
  baseline?: RunResult;
}

const runs = new Signal<Runs | undefined>(undefined);

let running = new AbortController();

/** Runs the program, and then its unoptimized lowering to compare with. Nothing runs unless the user asks. */
export async function runProgram(): Promise<void> {
  running.abort();
  running = new AbortController();
  const [of, stale] = [latest.value, running.signal];
  const once = (query: RunQuery) =>
    of.ask("run", query, stale).catch((error): RunResult => ({ output: "", micros: 0, problem: messageOf(error) }));
  runs.value = { of };
  const result = await once({});
  runs.value = { of, result };
  const { pipeline, optimize } = of.document;
  if (result.problem || !(pipeline || optimize)) return;
  runs.value = { of, result, baseline: await once({ baseline: true, against: result.timing }) };
}

export function output(): Child[] {
  const { of, result, baseline } = runs.value ?? {};
  const edited = of !== latest.value;
  if (!result && !edited) return hint("Running…");
  if (!result) return hint("Run compiles the function main, and shows what it prints and how long it takes.");
  const how = result.engine === "native" ? "natively" : "in the interpreter, as this server cannot run the target,";
  const facts = [
    result.engine && make("span", {}, `Ran ${how} in `, make("b", {}, duration(result.micros))),
    baseline && !baseline.problem && compareRuns(result, baseline),
    baseline?.problem && make("span", {}, `The unoptimized lowering failed: ${baseline.problem}`),
    edited && make("span", {}, "Edited since: Run again."),
  ];
  return [
    result.problem && make("div.problem.error", {}, make("b", {}, "error"), make("span", {}, result.problem)),
    facts.some(Boolean) && make("p.hint.facts", {}, ...facts),
    result.output
      ? make("pre", {}, result.output)
      : !result.problem && make("p.hint", {}, "It printed nothing. vector.print shows a value."),
  ];
}

/** printMemrefF32 and its kin print where the buffer is, which differs from run to run. */
function withoutAddresses(output: string): string {
  return output.replaceAll(/Memref base@ = \S+/g, "");
}

function compareSpeed({ timing, sameCode, speedup, micros }: RunResult): Child[] {
  const other = `unoptimized lowering (${duration(micros)})`;
  if (!timing) return [`The ${other}`];
  if (sameCode) return ["The same code as the unoptimized lowering"];
  if (!speedup) return [`Too close to the ${other} to tell which is faster`];
  const speed = speedup >= 1 ? `${speedup.toFixed(1)}× faster` : `${(1 / speedup).toFixed(1)}× slower`;
  return [make("b", {}, speed), ` than the ${other}`];
}

function compareRuns(result: RunResult, baseline: RunResult): HTMLElement {
  return make(
    "span",
    {},
    ...compareSpeed(baseline),
    ", ",
    withoutAddresses(result.output) === withoutAddresses(baseline.output)
      ? "same output"
      : make("b.removed", { title: baseline.output.slice(0, 2000) }, "different output"),
  );
}
