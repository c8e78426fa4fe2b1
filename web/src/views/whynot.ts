// Why not: each rewrite that the current step tried on the selected op, and what stopped it.
import { currentStep, shown } from "../core/compilation";
import { type Child, chip, hint, link, make } from "../core/dom";
import { lineage, select } from "../core/selection";
import { Signal, watch } from "../core/signal";
import { setView } from "../core/state";
import { reveal } from "../editor/inputs";
import { applyAlone, canSteer, isListed, toggleListed } from "../pipeline/whatif";
import type { Diagnostic, Hearing, Step, Try } from "../protocol.gen";
import { isCompiled } from "./code";

const hearing = new Signal<Hearing | undefined>(undefined);

/** The constraints in the user's patterns that the selected op fails, for their editor to underline. */
export function failedConstraints(): Diagnostic[] {
  return (hearing.value?.tries ?? []).filter(({ line }) => line).map(constraintOf);
}

function constraintOf({ line = 0, column = 0, reason = "" }: Try): Diagnostic {
  return { severity: "warning", in: "patterns", line, column, message: reason };
}

export function mountWhyNot(wanted: () => boolean): void {
  watch(
    () => wanted() && { compilation: shown.value, step: currentStep(), op: lineage.value?.op },
    async (subject, stale) => {
      hearing.value = undefined;
      if (!subject || !subject.op || subject.step?.kind !== "pass" || !isCompiled(subject.step)) return;
      const query = { step: subject.step.index, op: subject.op, related: lineage.value?.related ?? [] };
      hearing.value = await subject.compilation.ask("whyNot", query, stale).catch(() => ({ tries: [] }));
    },
  );
}

export function whyNot(): Child[] {
  const [step, anchor] = [currentStep(), lineage.value?.anchor];
  if (!anchor || step?.kind !== "pass") return hint("Choose a pass and click an op, to see what the pass tried on it.");
  if (!hearing.value) return [];
  const { tries } = hearing.value;
  const place = canSteer(step) ? hearing.value.place : undefined;
  const verb = tries.length > 0 ? "tried these on" : "had nothing to try on";
  return [
    make("p.hint", {}, `${step.name} ${verb} `, make("code", {}, anchor.name), " ", place && shieldButton(step, place)),
    ...tries.map((attempt) => row(attempt, step, place)),
  ];
}

function shieldButton(step: Step, place: string): HTMLElement {
  const label = isListed(step, "shield", place) ? "Stop shielding it" : "Shield it";
  return chip(label, () => toggleListed(step, "shield", place));
}

function row(attempt: Try, step: Step, place: string | undefined): HTMLElement {
  const { name, doc = "", rewrite, reason, culprit, culpritOp, line } = attempt;
  const showRewrite = () => setView({ step: shown.value.nameOf(step), tab: "rewrites", rewrite });
  return make(
    "div.problem.try",
    {},
    make(rewrite ? "b.added" : "b", { title: doc }, `${rewrite ? "✓" : "✗"} ${name}`),
    make("span", {}, rewrite ? link(`applied, as rewrite ${rewrite}`, showRewrite) : (reason ?? "it does not match")),
    culprit && link(culprit, () => select({ op: culpritOp }), "Select its definition"),
    !!line && link("show", () => reveal(constraintOf(attempt))),
    !!rewrite && place && applyFirst(attempt, step, place),
  );
}

function applyFirst({ name, alone }: Try, step: Step, place: string): HTMLElement {
  if (!alone) return make("span", {}, "It can't come first: it needs other rewrites.");
  return link("Apply only this first", () => applyAlone(step, name, place));
}
