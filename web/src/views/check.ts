// Check: the interpreter runs the program after each pass, and says whether its results stayed the same.
import { type Compilation, goToStep, latest, shown } from "../core/compilation";
import { type Child, chip, hint, link, make, messageOf } from "../core/dom";
import { toast } from "../core/overlay";
import { Signal, effect, pause, watch } from "../core/signal";
import { currentDocument, editable, loaded, setView, source, view } from "../core/state";
import { sharedEnds, unspaced } from "../core/text";
import { following, openDocument } from "../documents";
import type { Blame, Step, Verdict } from "../protocol.gen";

export const verdicts = new Signal<Verdict[]>([]);

const ending = new Signal<{ blame?: Blame; problem?: string } | undefined>(undefined);

/** The view's arguments, or "" to have them made up. Its readers are spared the view's other changes. */
export const args = new Signal("");

export const signs: Record<string, string> = { agrees: "✓", differs: "✗", unknown: "?" };

export function verdictOn(step: Step): Verdict | undefined {
  return verdicts.value.find(
    (verdict) => (step.kind === "assembly" || verdict.step.name === step.name) && stepOf(verdict) === step,
  );
}

/** The verdict on the run of the generated code belongs to the assembly. */
function stepOf({ step }: Verdict): Step | undefined {
  return step.name === "native code" ? shown.value.assembly : shown.value.find(step);
}

/** Checks while the tab is open, and always checks the user's own patterns. */
export function mountCheck(wanted: () => boolean, onDifference: () => void): void {
  watch(
    () => view.value.arguments ?? "",
    (given) => void (args.value = field.value = given),
  );
  forgetArgumentsWithTheirSource();
  const subject = () => (wanted() || !!shown.value.document.patterns) && shown.value.outcome.value && shown.value;
  watch(
    () => ({ compilation: subject(), args: args.value }),
    async ({ compilation, args }, stale) => {
      if (verdicts.value.length > 0) verdicts.value = [];
      ending.value = undefined;
      if (!compilation) return;
      await pause(200, stale);
      await check(compilation, args, stale);
      if (verdicts.value.at(-1)?.kind === "differs") onDifference();
    },
  );
}

/** Arguments last through edits, but not into a source that replaces most of theirs. Another document brings its own. */
function forgetArgumentsWithTheirSource(): void {
  let last = { source: source.value, loaded: loaded.value };
  effect(() => {
    const before = last;
    last = { source: source.value, loaded: loaded.value };
    const isAnother = last.loaded !== before.loaded && !following.value;
    if (!view.value.arguments || last.source === before.source || isAnother) return;
    const old = unspaced(before.source);
    const { head, tail } = sharedEnds(old, unspaced(last.source));
    if (head + tail < old.length / 2) setView({ arguments: undefined });
  });
}

async function check(compilation: Compilation, args: string, stale: AbortSignal): Promise<void> {
  const add = (verdict: Verdict) => {
    const isSame = ({ step }: Verdict) => JSON.stringify(step) === JSON.stringify(verdict.step);
    verdicts.value = [...verdicts.value.filter((other) => !isSame(other)), verdict];
  };
  try {
    ending.value = { blame: await compilation.ask("check", args, stale, add) };
  } catch (error) {
    ending.value = { problem: messageOf(error) };
  }
}

/** It outlives each redrawing, so that verdicts which arrive do not undo typing. */
const field = make("input", {
  placeholder: "Arguments, such as 1, 2.5; or leave them to be made up",
  ariaLabel: "Arguments",
  spellcheck: false,
  onchange: () => setView({ arguments: field.value || undefined }),
});

export function checked(): Child[] {
  const { blame, problem } = ending.value ?? {};
  const status = ending.value ? problem && `Stopped: ${problem}` : "Interpreting the program after each pass…";
  const differing = verdicts.value.filter(({ kind }) => kind === "differs");
  const showRewrite = () => setView({ step: differing[0]?.step, tab: "rewrites", rewrite: blame?.rewrite });
  return [
    ...differing.map(row),
    blame?.text && make("p.hint", {}, "It first goes wrong at ", link(blame.text, showRewrite)),
    differing.length > 0 && !shown.value.outcome.value?.log && reduceButton(args.value),
    ...verdicts.value.filter(({ kind }) => kind !== "differs").map(row),
    ...(status ? hint(status) : []),
    !shown.value.outcome.value?.log && field,
  ];
}

/** Replaces the source with a smaller one that goes as wrong. Undo brings it back. */
export function reduceButton(args = ""): Child {
  const reduce = async () => {
    const compilation = latest.value;
    toast("Reducing…");
    const reduced = await compilation.ask("reduce", args);
    if (source.value === compilation.document.source) openDocument({ ...currentDocument(), source: reduced });
  };
  return editable && chip("Reduce the source", reduce, "Shrink the source while it still goes wrong");
}

function row(verdict: Verdict): HTMLElement {
  const { step, kind, text } = verdict;
  return make(
    "div.problem.try",
    {},
    make(`b.${kind}`, { role: "img", ariaLabel: kind }, signs[kind]),
    link(step.name, () => goToStep(stepOf(verdict))),
    make("span.verdict", {}, text),
  );
}
