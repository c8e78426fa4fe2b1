// The Diff, IR and Assembly views: one table, and the switches that choose what it shows.
import { card, describeOp } from "../core/catalog";
import { shown } from "../core/compilation";
import { type Child, byId, dropdown, toggle } from "../core/dom";
import { tooltips } from "../core/overlay";
import { lineage, pickedValue } from "../core/selection";
import { Signal, watch } from "../core/signal";
import { live, setView, view } from "../core/state";
import { Preference } from "../core/storage";
import { colouredLines } from "../editor/inputs";
import type { Pane, Row, Step } from "../protocol.gen";
import { comparison } from "./comparison";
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

function isIR({ kind }: Step): boolean {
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
  const opensOnLoop = live && isAssembly(setup) && !setup.searched && !lineage.value && !view.value.row;
  await made.prepare(opensOnLoop ? { deepest: true } : undefined);
  if (outline.total > largeTable && live && !setup.pane.rewrite) void anticipate(setup, stale);
  return made;
}

/** Has the server work out the neighbouring steps, so that they are ready when the user steps on. */
async function anticipate({ compilation, pane }: TableSetup, stale: AbortSignal): Promise<void> {
  for (const step of [neighbour(1), neighbour(-1)]) {
    if (step) await compilation.ask("show", tableSetup(step, !!pane.diff).pane, stale).catch(() => {});
  }
}

function isAssembly({ compilation, pane }: TableSetup): boolean {
  return pane.step === compilation.assembly?.index;
}

export function mountCode(): void {
  watch(
    () => [table.value?.serial, lineage.value?.op, pickedValue.value],
    () => {
      const [current, ops] = [table.value, lineage.value?.related];
      const visible = current?.light();
      if (current?.setup.searched) void current.reveal({ text: current.setup.searched });
      else if (view.value.row)
        return; // a link opens where its sender had scrolled to
      else if (ops && !visible) void current?.reveal({ ops });
    },
  );
  watch(
    () => table.value?.serial,
    () => {
      if (view.value.row && table.value?.element.scrollTop === 0) void table.value.scrollToRow(view.value.row);
    },
  );
  byId("search").onkeydown = ({ key }) => void (key === "Enter" && table.value?.reveal({ text: searchText.value }));
  tooltips(byId("stage"), async (target) => {
    if (target.matches(".t-instruction") && live) {
      const description = await shown.value.ask("describe", target.closest("code")?.textContent ?? "");
      return description && card(target.dataset.word ?? "", description);
    }
    return target.matches(".t-op") && describeOp(target.dataset.word ?? "");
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
