// What the patterns editor knows of PDLL: completion, hovers, and the pass that applies what is typed.
import { type CompletionContext, type CompletionResult, autocompletion } from "@codemirror/autocomplete";
import { type Extension, Transaction } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import { card, catalog, describeOp, opCompletions } from "../core/catalog";
import { pipeline, setView } from "../core/state";
import { append } from "../pipeline/flags";
import { editPasses, passesIn } from "../pipeline/passes";
import { hoverCards } from "./editor";

function complete(context: CompletionContext): CompletionResult | null {
  const opName = context.matchBefore(/(?<=\b[oO]p<)[\w.]*/);
  if (opName) return { from: opName.from, options: opCompletions() };
  const word = context.matchBefore(/\b[A-Z]\w*/);
  const options = catalog.value.natives.map(({ name, summary }) => ({ label: name, info: () => card(name, summary) }));
  return word && context.explicit ? { from: word.from, options } : null;
}

/** Patterns without their pass would do nothing. */
export function addPatternsPass(): void {
  if (!passesIn(pipeline.value).some(({ name }) => name === "apply-patterns")) append({ name: "apply-patterns" });
  setView({ step: { name: "apply-patterns" } });
}

/** The first thing typed here adds the pass, and deleting the last removes it. Undo does each in reverse. */
function keepPassInStep({ startState, state, transactions }: ViewUpdate): void {
  const isByUser = transactions.some((transaction) => transaction.annotation(Transaction.userEvent));
  const [was, is] = [startState, state].map(({ doc }) => doc.toString().trim() !== "");
  if (!isByUser || was === is) return;
  if (is) addPatternsPass();
  else editPasses((pass) => (pass.name === "apply-patterns" ? [] : [pass]));
}

export function pdllSupport(): Extension {
  return [
    autocompletion({ override: [complete], icons: false }),
    hoverCards("pdll", describeOp),
    EditorView.updateListener.of(keepPassInStep),
  ];
}
