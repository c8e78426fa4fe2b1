// What the source editor knows of MLIR: completion, hovers, and where a name is defined and used.
import { type CompletionContext, type CompletionResult, autocompletion } from "@codemirror/autocomplete";
import type { Extension, Text } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { describeOp, findOp, opCompletions } from "../core/catalog";
import { tokenize } from "../core/highlight";
import { hoverCards, markTokens, tokenAt } from "./editor";

const types = ["index", "i1", "i8", "i16", "i32", "i64", "f16", "bf16", "f32", "f64", "memref", "tensor", "vector"];

/** How many lines either way a search for a name looks. */
const reach = 5000;

const functionHeader = /^\s*\w+\.func\b/;

interface Mention {
  from: number;
  text: string;
  defines: boolean;
}

/** The names that start with `sigil` and are in scope at a position: its function's, or all for symbols. */
function mentions(doc: Text, position: number, sigil: string): Mention[] {
  const local = sigil === "%" || sigil === "^";
  const here = doc.lineAt(position).number;
  let first = here;
  while (first > Math.max(1, here - reach) && !(local && functionHeader.test(doc.line(first).text))) first--;
  const found: Mention[] = [];
  for (let n = first; n <= Math.min(doc.lines, here + reach); n++) {
    const line = doc.line(n);
    if (local && n > here && functionHeader.test(line.text)) break;
    for (const { from, to } of line.text.includes(sigil) ? tokenize(line.text, "mlir") : []) {
      if (line.text[from] !== sigil) continue;
      const defines = isDefinition(line.text.slice(0, from), sigil, line.text.slice(to));
      found.push({ from: line.from + from, text: line.text.slice(from, to), defines });
    }
  }
  return found;
}

function isDefinition(before: string, sigil: string, after: string): boolean {
  if (sigil === "@") return /(func|global|module)\b[^@]*$/.test(before) && !before.includes("get_");
  if (sigil === "%") return /^(:\d+)?(, %[\w$.]+)*\)? = |^: /.test(after);
  return before.trim() === "";
}

function nameAt(doc: Text, position: number): string | undefined {
  return tokenAt(doc, position, "mlir")?.text.match(/^[%^@#!].*/)?.[0];
}

/** Moves the cursor to the mention that `choose` picks among those of the name under it. */
function jump(choose: (same: Mention[], position: number) => Mention | undefined) {
  return (editor: EditorView, position = editor.state.selection.main.head): boolean => {
    const name = nameAt(editor.state.doc, position);
    if (!name) return false;
    const same = mentions(editor.state.doc, position, name.charAt(0)).filter(({ text }) => text === name);
    const goal = choose(same, position);
    if (goal) editor.dispatch({ selection: { anchor: goal.from }, scrollIntoView: true });
    return true;
  };
}

const toDefinition = jump((same, position) => {
  const definitions = same.filter(({ defines }) => defines);
  return definitions.findLast(({ from }) => from <= position) ?? definitions[0];
});

const toNextUse = jump((same, position) => same.find(({ from }) => from > position) ?? same[0]);

function complete(context: CompletionContext): CompletionResult | null {
  const { doc } = context.state;
  const word = context.matchBefore(/[%^@#!]?[\w$.]*/);
  if (!word || (!word.text && !context.explicit)) return null;
  const { from } = word;
  if (/^[%^@#!]/.test(word.text)) {
    const defined = mentions(doc, from, word.text.charAt(0)).filter(
      (mention) => mention.defines && mention.from !== from,
    );
    return { from, options: [...new Set(defined.map(({ text }) => text))].map((label) => ({ label })) };
  }
  const before = doc.sliceString(doc.lineAt(from).from, from);
  if (/^\s*(%[^=]*=\s*)?$/.test(before)) {
    // Enter after a finished name, such as "return", must start a new line.
    return findOp(word.text) && !context.explicit ? null : { from, options: opCompletions() };
  }
  const wantsType = /(:|->)\s*$/.test(before) && !types.includes(word.text);
  return wantsType ? { from, options: types.map((label) => ({ label })) } : null;
}

export function mlirSupport(): Extension {
  return [
    autocompletion({ override: [complete], icons: false }),
    hoverCards("mlir", describeOp),
    markTokens("mlir", ({ state }) => {
      const name = nameAt(state.doc, state.selection.main.head);
      return (_, text) => (text === name ? "picked" : "");
    }),
    keymap.of([
      { key: "F12", run: (editor) => toDefinition(editor) },
      { key: "Shift-F12", run: (editor) => toNextUse(editor) },
    ]),
    EditorView.domEventHandlers({
      mousedown: (event, editor) =>
        (event.ctrlKey || event.metaKey) && toDefinition(editor, editor.posAtCoords(event, false)),
    }),
  ];
}
