// The keyboard's shortcuts. The help dialog lists them.
import { byId, closest } from "./core/dom";
import { clearSelection } from "./core/selection";
import { boot, editable, setView } from "./core/state";
import { isPresenting, present } from "./layout";
import { share } from "./share";
import { table } from "./views/code";
import { run } from "./views/drawer";
import { rewriteBy } from "./views/rewrites";
import { viewTabs } from "./views/stage";
import { stepBy } from "./views/steps";

type Keys = Partial<Record<string, () => unknown>>;

const anywhere: Keys = editable ? { Enter: run, s: boot.exercise ? () => byId("check").click() : share } : {};

const back = () => rewriteBy(-1) || stepBy(-1);
const onward = () => rewriteBy(1) || stepBy(1);

/** What a presenter's clicker sends. At other times these keys scroll, and press buttons. */
const clicker: Keys = { PageUp: back, PageDown: onward, " ": onward };

const outsideFields: Keys = {
  ArrowUp: () => stepBy(-1),
  ArrowDown: () => stepBy(1),
  ArrowLeft: back,
  ArrowRight: onward,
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

function actionOf(event: KeyboardEvent): Keys[string] {
  if (event.ctrlKey || event.metaKey) return anywhere[event.key];
  if (isPresenting() && clicker[event.key]) return event.shiftKey ? back : clicker[event.key];
  return closest(event, "input, select, textarea, .cm-editor") ? undefined : outsideFields[event.key];
}

export function mountKeys(): void {
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.altKey || document.querySelector("dialog[open], .popover")) return;
    const act = actionOf(event);
    if (!act) return;
    event.preventDefault();
    act();
  });
}
