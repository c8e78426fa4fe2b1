// The Diff, IR and Assembly views: one table, and the switches that choose what it shows.
import { card, findOp, opCard } from "../core/catalog";
import { currentStep, shown } from "../core/compilation";
import { type Child, button, byId, dropdown, make, toggle } from "../core/dom";
import { popover, tooltips } from "../core/overlay";
import { lineage, pickedValue } from "../core/selection";
import { Signal, watch } from "../core/signal";
import { live, pipeline, setView, view } from "../core/state";
import { Preference } from "../core/storage";
import { colouredLines } from "../editor/inputs";
import type { Pane, Row, Step } from "../protocol.gen";
import { chosenFunction, neighbour, searchText } from "./steps";
import { Table, type TableSetup } from "./table";

export const wrap = new Preference("wrap", true);

/** The rows from which a diff takes long enough to notice. */
const largeTable = 5000;

/** The table on screen, if the view is one. */
export const table = new Signal<Table | undefined>(undefined);

const overlays: [string, string][] = [
  ["", "No overlay"],
  ["dominance", "Dominance"],
  ["liveness", "Liveness"],
  ["ranges", "Integer ranges"],
  ["aliasing", "Aliasing"],
  ["dependences", "Dependences"],
  ["in-place", "In-place decisions"],
];

export function isIR({ kind }: Step): boolean {
  return kind === "input" || kind === "pass";
}

/** Whether the step is IR that the server holds, and not just its text. */
export function isCompiled(step: Step): boolean {
  return live && isIR(step) && !shown.value.outcome.value?.log;
}

export function tableSetup(step: Step, diff: boolean): TableSetup {
  const { base, against, split, exact, overlay } = view.value;
  const pane: Pane = {
    step: step.index,
    function: chosenFunction(),
    exact: exact && isCompiled(step) && (diff || !overlay),
  };
  if (diff) Object.assign(pane, { diff, split: split && live, against, base: shown.value.find(base)?.index });
  else if (isCompiled(step)) pane.overlay = overlay;
  return { compilation: shown.value, pane, language: isIR(step) ? "mlir" : "assembly", searched: searchText.value };
}

export async function makeTable(setup: TableSetup, stale: AbortSignal): Promise<Table> {
  const outline = await setup.compilation.ask("show", setup.pane, stale);
  const sources = new Set<number>();
  const noteSources = (rows: Row[]) => {
    if (setup.language !== "assembly") return;
    for (const { right } of rows) if (right?.source) sources.add(right.source);
    colouredLines.value = [...sources];
  };
  const made = new Table(setup, outline, stale, noteSources);
  await made.prepare();
  if (outline.total > largeTable && live && !setup.pane.rewrite) void anticipate(setup, stale);
  return made;
}

/** Has the server work out the neighbouring steps, so that they are ready when the user steps on. */
async function anticipate({ compilation, pane }: TableSetup, stale: AbortSignal): Promise<void> {
  for (const step of [neighbour(1), neighbour(-1)]) {
    if (step) await compilation.ask("show", tableSetup(step, !!pane.diff).pane, stale).catch(() => {});
  }
}

function isAssembly(shownTable: Table | undefined): boolean {
  return shownTable?.setup.pane.step === shown.value.assembly?.index;
}

export function mountCode(): void {
  watch(
    () => [table.value?.serial, lineage.value?.op, pickedValue.value],
    () => {
      const [current, ops] = [table.value, lineage.value?.related];
      const visible = current?.light();
      if (current?.setup.searched) void current.reveal({ text: current.setup.searched });
      else if (ops && !visible) void current?.reveal({ ops });
      else if (!ops && isAssembly(current) && current?.element.scrollTop === 0) void current.reveal({ deepest: true });
    },
  );
  byId("search").onkeydown = ({ key }) => void (key === "Enter" && table.value?.reveal({ text: searchText.value }));
  tooltips(byId("stage"), async (target) => {
    if (target.matches(".t-instruction") && live) {
      const description = await shown.value.ask("describe", target.closest("code")?.textContent ?? "");
      return description && card(target.dataset.word ?? "", description);
    }
    const op = target.matches(".t-op") && findOp(target.dataset.word?.replaceAll('"', "") ?? "");
    return op && opCard(op);
  });
}

export function codeTools(step: Step, diff: boolean): Child[] {
  const { split = false, exact = false, overlay = "" } = view.value;
  return [
    diff && live && comparison(),
    diff && live && toggle("Split", "Side by side", split, (on) => setView({ split: on })),
    !diff && isCompiled(step) && dropdown("Overlay", overlays, overlay, (name) => setView({ overlay: name })),
    isCompiled(step) &&
      (diff || !overlay) &&
      toggle("Exact", "mlir-opt's exact text, with values renumbered", exact, (on) => setView({ exact: on })),
    toggle("Wrap", "Wrap long lines", wrap.value, (on) => wrap.save(on)),
  ];
}

function comparison(): HTMLElement {
  const [base, { against }] = [shown.value.find(view.value.base), view.value];
  const label = against !== undefined ? "vs other pipeline" : base ? `vs ${base.name}` : "vs previous";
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
  const panel = popover(
    anchor,
    make(
      "div.form",
      {},
      make(
        "label",
        {},
        "Compare this step with",
        dropdown("Base step", [["", "the previous step"], ...choices], current, chooseStep),
      ),
      !compilation.outcome.value?.log && make("label", {}, "or with another pipeline on the same source", other),
      make(
        "div",
        {},
        !compilation.outcome.value?.log && make("button.primary", { onclick: choosePipeline }, "Compare pipelines"),
        button("Reset", () => chooseStep("")),
      ),
    ),
  );
}
