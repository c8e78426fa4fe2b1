// What the Diff view compares a step with: the one before, another step, or another pipeline.
import { currentStep, shown } from "../core/compilation";
import { button, byId, dropdown, make } from "../core/dom";
import { popover } from "../core/overlay";
import { pipeline, setView, view } from "../core/state";

export function comparison(): HTMLElement {
  const base = shown.value.find(view.value.base)?.name ?? "previous";
  const label = `vs ${view.value.against === undefined ? base : "other pipeline"}`;
  return make("button.quiet.menu", { id: "compare", onclick: () => openComparison(byId("view-tools")) }, label);
}

function openComparison(anchor: HTMLElement): void {
  const compilation = shown.value;
  const steps = compilation.steps.value.filter((step) => step.changed && step !== currentStep());
  const choices = steps.map(({ index, name }): [string, string] => [String(index), name]);
  const chooseStep = (index: string) => {
    const step = index ? compilation.steps.value[Number(index)] : undefined;
    setView({ base: step && compilation.nameOf(step), against: undefined });
    panel.hidePopover();
  };
  const other = make("textarea", { rows: 3, spellcheck: false, value: view.value.against ?? pipeline.value });
  const choosePipeline = () => {
    setView({ against: other.value, base: undefined });
    panel.hidePopover();
  };
  const current = String(compilation.find(view.value.base)?.index ?? "");
  const bases = dropdown("Base step", [["", "the previous step"], ...choices], current, chooseStep);
  const compiled = !compilation.outcome.value?.log;
  const compare = compiled && make("button.primary", { onclick: choosePipeline }, "Compare pipelines");
  const reset = button("Reset", () => chooseStep(""));
  const form = make(
    "div.form",
    {},
    make("label", {}, "Compare this step with", bases),
    compiled && make("label", {}, "or with another pipeline on the same source", other),
    make("div", {}, compare, reset),
  );
  const panel = popover(anchor, form);
}
