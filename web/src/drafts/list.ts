// The dialog that lists the drafts. Every page has it.
import { type Child, button, empty, make, plural, refill, saveFile } from "../core/dom";
import { openDialog } from "../core/overlay";
import { type Draft, allDrafts, deleteDraft, isUnsaved, mostDrafts, mostMinorDrafts } from "./store";

const limits =
  `This browser keeps your last ${mostDrafts} drafts, and the last ${mostMinorDrafts} things that you only tried: ` +
  "a link or an example with other settings, or a change in a lesson.";

export function showDrafts(open: (draft: Draft) => void): void {
  const list = make("div.drafts");
  const draw = () => {
    const rows = allDrafts().map(row);
    refill(list, rows.length > 0 ? rows : [empty("No drafts yet", "What you write is kept here as you type.")]);
  };
  const row = (draft: Draft) => {
    const choose = () => {
      dialog.close();
      open(draft);
    };
    const remove = () => {
      deleteDraft(draft.key);
      draw();
    };
    return make(
      "div.draft",
      {},
      make("button.item", { onclick: choose }, make("strong", {}, titleOf(draft)), ...details(draft)),
      button("Download", () => download(draft)),
      deleteButton(remove),
    );
  };
  draw();
  const dialog = openDialog("Your drafts", list, make("footer", {}, make("span", {}, limits)));
}

/** Nothing brings a deleted draft back, so the button asks once more. */
function deleteButton(remove: () => void): HTMLElement {
  const ask = () => Object.assign(element, { textContent: "Delete for good?", onclick: remove });
  const element: HTMLElement = make("button.quiet.once", { onclick: ask }, "Delete");
  return element;
}

/** The first few symbols of the source, or else its first line. */
function titleOf({ source }: Draft): string {
  const start = source.slice(0, 10_000);
  const symbols = [...new Set(start.match(/@[\w$.]+/g))];
  return symbols.slice(0, 3).join(", ") || start.trim().split("\n")[0]?.slice(0, 80) || "An empty source";
}

function details({ key, time, source, pipeline, patterns, target, optimize }: Draft): Child[] {
  const facts = [
    time && new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }),
    plural(source.trimEnd().split("\n").length, "line"),
    patterns && "patterns",
    target,
    optimize && "-O",
    pipeline?.slice(0, 200),
  ];
  return [
    make("span", {}, facts.filter(Boolean).join(" · ")),
    isUnsaved(key) && make("b.removed", {}, "Not saved: it is lost when this page closes."),
  ];
}

function download({ source, pipeline, patterns }: Draft): void {
  const comment = pipeline ? `\n${pipeline.replace(/^/gm, "// ")}\n` : ""; // at the end, so that lines keep their numbers
  saveFile("draft.mlir", source + comment);
  if (patterns) saveFile("draft.pdll", patterns);
}
