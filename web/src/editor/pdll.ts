// What the patterns editor knows of PDLL: completion, hovers, and the pass that applies what is typed.
import { type CompletionContext, type CompletionResult, autocompletion } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import { card, catalog, describeOp, opCompletions } from "../core/catalog";
import { pipeline, setView } from "../core/state";
import { append } from "../pipeline/flags";
import { hoverCards } from "./editor";

function complete(context: CompletionContext): CompletionResult | null {
  const opName = context.matchBefore(/(?<=\b[oO]p<)[\w.]*/);
  if (opName) return { from: opName.from, options: opCompletions() };
  const word = context.matchBefore(/\b[A-Z]\w*/);
  const options = catalog.value.natives.map(({ name, summary }) => ({ label: name, info: () => card(name, summary) }));
  return word && context.explicit ? { from: word.from, options } : null;
}

/** The first thing typed here adds the pass, as patterns without it would do nothing. */
function addPass({ startState, transactions }: ViewUpdate): void {
  const begun = startState.doc.length === 0 && transactions.some((transaction) => transaction.isUserEvent("input"));
  if (!begun || pipeline.value.includes("apply-patterns")) return;
  append({ name: "apply-patterns" });
  setView({ step: { name: "apply-patterns" } });
}

export function pdllSupport(): Extension {
  return [
    autocompletion({ override: [complete], icons: false }),
    hoverCards("pdll", describeOp),
    EditorView.updateListener.of(addPass),
  ];
}
