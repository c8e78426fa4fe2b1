// Compiles the document as it changes, and decides which result the page shows.
import type { Diagnostic, Document, Outcome, Recording, Step, StepName } from "../protocol.gen";
import { Connection, Failure, type Method, type Oracle, type Params, type Question, type Revision } from "./connection";
import { messageOf } from "./dom";
import { Playback } from "./playback";
import { Signal, effect, pause } from "./signal";
import { boot, inputs, live, setView, view } from "./state";

/** How long a compilation may take before its steps replace the last one's as they arrive. */
const streamAfter = 250;

export const oracle: Oracle = live
  ? new Connection(boot.maxBytes ?? Infinity)
  : new Playback(boot.recording as Recording);

let lastSerial = 0;

export class Compilation implements Revision {
  readonly serial = ++lastSerial;
  readonly steps = new Signal<Step[]>([]);
  readonly outcome = new Signal<Outcome | undefined>(undefined);
  /** Whether the compiler hung or died. */
  crashed = false;
  private closed = false;
  private onFirstStep = () => {};
  readonly firstStep = new Promise<void>((resolve) => (this.onFirstStep = resolve));

  constructor(readonly document: Document) {}

  ask<M extends Method>(method: M, params: Params<M>, stale?: AbortSignal, onEvent?: Question<M>["onEvent"]) {
    return oracle.ask({ method, params, onEvent, revision: this, stale: this.closed ? AbortSignal.abort() : stale });
  }

  async start(stale: AbortSignal): Promise<void> {
    // After a reconnection the steps come again from the first.
    const onSteps = (batch: Step[]) => {
      const known = this.steps.value;
      this.steps.value = known.concat(batch.filter((step) => step.index >= known.length));
      this.onFirstStep();
    };
    try {
      this.outcome.value = await this.ask("compile", null, stale, onSteps);
    } catch (error) {
      this.crashed = error instanceof Failure && error.crash;
      const problem: Diagnostic = { severity: "error", line: 0, column: 0, message: messageOf(error) };
      this.outcome.value = { diagnostics: [problem], functions: [] };
    }
  }

  close(): void {
    this.closed = true;
    oracle.close(this);
  }

  get diagnostics(): Diagnostic[] {
    return this.outcome.value?.diagnostics ?? [];
  }

  get hasError(): boolean {
    return this.diagnostics.some((diagnostic) => diagnostic.severity === "error");
  }

  find(name: StepName | undefined): Step | undefined {
    return name && this.steps.value.filter((step) => step.name === name.name)[name.occurrence ?? 0];
  }

  nameOf({ name, index }: Step): StepName {
    return { name, occurrence: this.steps.value.filter((step) => step.name === name && step.index < index).length };
  }

  get assembly(): Step | undefined {
    return this.steps.value.findLast((step) => step.kind === "assembly");
  }

  /** The step to show when none was chosen: a failure, or else the last thing that the user's passes did. */
  get tellingStep(): Step | undefined {
    const steps = this.steps.value;
    if (!this.outcome.value) return steps[0];
    const chosen = steps.filter((step) => step.kind === "pass" && step.changed && !step.automatic);
    const failure = steps.find((step) => step.failed && !step.automatic);
    return failure ?? chosen.at(this.outcome.value.log ? 0 : -1) ?? steps[0];
  }

  /** Lets `watch` tell compilations apart cheaply. */
  toJSON(): number {
    return this.serial;
  }
}

const nothing = new Compilation({ source: "" });

/** The compilation of the newest edit, and the one on screen: while the source has an error, the last good one. */
export const latest = new Signal(nothing);
export const shown = new Signal(nothing);

export function outdated(): boolean {
  return shown.value !== latest.value && latest.value.outcome.value !== undefined;
}

export function compileAsYouType(): void {
  let edit = new AbortController();
  let compiledBefore = false;
  effect(() => {
    const document = inputs();
    edit.abort();
    edit = new AbortController();
    const stale = edit.signal;
    // A large source waits for typing to rest, unless it has just been opened.
    const delay = compiledBefore ? Math.min(document.source.length / 2000, 300) : 0;
    compiledBefore = true;
    void pause(delay, stale).then(() => compile(document));
  });
}

let compiling = new AbortController();

async function compile(document: Document): Promise<void> {
  compiling.abort();
  compiling = new AbortController();
  const stale = compiling.signal;
  const compilation = new Compilation(document);
  if (latest.value !== shown.value) latest.value.close();
  latest.value = compilation;

  let finished = false;
  void Promise.all([pause(streamAfter), compilation.firstStep]).then(() => {
    if (!finished && !stale.aborted) show(compilation);
  });
  await compilation.start(stale);
  finished = true;
  const mistyped = compilation.steps.value.length === 0 || compilation.diagnostics.some((d) => d.in === "pipeline");
  if (!mistyped || shown.value.steps.value.length === 0) show(compilation);
}

function show(compilation: Compilation): void {
  if (shown.value !== compilation) shown.value.close();
  shown.value = compilation;
}

export function currentStep(): Step | undefined {
  const { tab, step } = view.value;
  return (tab === "assembly" && shown.value.assembly) || (shown.value.find(step) ?? shown.value.tellingStep);
}

export function goToStep(step: Step | undefined): void {
  if (!step) return;
  const otherTab = view.value.tab === "assembly" ? undefined : view.value.tab;
  const tab = step.kind === "assembly" ? "assembly" : otherTab;
  setView({ step: shown.value.nameOf(step), tab, rewrite: undefined });
}
