// The keyboard's shortcuts. The help dialog lists them.
import { byId, closest } from "./core/dom";
import { clearSelection } from "./core/selection";
import { editable, setView } from "./core/state";
import { present } from "./layout";
import { share } from "./share";
import { table } from "./views/code";
import { run } from "./views/drawer";
import { rewriteBy } from "./views/rewrites";
import { viewTabs } from "./views/stage";
import { stepBy } from "./views/steps";

type Keys = Partial<Record<string, () => unknown>>;

const anywhere: Keys = editable ? { Enter: run, s: share } : {};

const outsideFields: Keys = {
  ArrowUp: () => stepBy(-1),
  ArrowDown: () => stepBy(1),
  ArrowLeft: () => rewriteBy(-1) || stepBy(-1),
  ArrowRight: () => rewriteBy(1) || stepBy(1),
  j: () => table.value?.selectNeighbour(1),
  k: () => table.value?.selectNeighbour(-1),
  p: () => present(),
  "/": () => byId("search").focus(),
  "?": () => byId("help").click(),
  Escape: () => {
    clearSelection();
    present(false);
  },
  ...Object.fromEntries(viewTabs.map(([tab], index) => [String(index + 1), () => setView({ tab })])),
};

export function mountKeys(): void {
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.altKey || document.querySelector("dialog[open], .popover")) return;
    const inField = closest(event, "input, select, textarea, .cm-editor");
    const act = event.ctrlKey || event.metaKey ? anywhere[event.key] : !inField && outsideFields[event.key];
    if (!act) return;
    event.preventDefault();
    act();
  });
}
