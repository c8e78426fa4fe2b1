// The source and patterns editors, and the ways that text gets into them.
import { lintGutter } from "@codemirror/lint";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { latest, outdated } from "../core/compilation";
import { byId, tabs } from "../core/dom";
import { sourceLineClass } from "../core/highlight";
import { notify } from "../core/overlay";
import { lineage, select } from "../core/selection";
import { Signal, effect, watch } from "../core/signal";
import { boot, editable, inputs, patterns, source, view } from "../core/state";
import { openDocument } from "../documents";
import { showPane } from "../layout";
import { mountPipeline, pipelineTab } from "../pipeline/pane";
import type { Diagnostic, Document } from "../protocol.gen";
import { type EditorName, applyFix, createEditor, positionOf } from "./editor";
import { mlirSupport } from "./mlir";
import { addPatternsPass, pdllSupport } from "./pdll";

const editors: Partial<Record<string, EditorView>> = {};
const inputTab = new Signal<EditorName>(boot.mode === "lesson" && boot.document?.patterns ? "patterns" : "source");

/** The source lines that the assembly on screen stems from. */
export const colouredLines = new Signal<number[]>([]);

const patternsHint = `Write rewrite patterns in PDLL or the pdl dialect:

Pattern DoubleNegative {
  let minus = op<arith.negf>(x: Value);
  replace op<arith.negf>(minus) with x;
}`;

/** patternMarks gives the places to underline in the patterns. */
export function mountInputs(patternMarks: () => Diagnostic[]): void {
  const code = [lineNumbers(), lintGutter()];
  editors.source = createEditor({
    name: "source",
    parent: byId("source"),
    text: source,
    language: "mlir",
    hint: "Type or paste MLIR, or a log from --mlir-print-ir-after-all.",
    extensions: [code, mlirSupport(), lineMarks, selectOnClick, keymap.of([{ key: "Shift-Alt-f", run: format }])],
  });
  editors.patterns = createEditor({
    name: "patterns",
    parent: byId("patterns"),
    text: patterns,
    language: "pdll",
    hint: patternsHint,
    extensions: [code, pdllSupport()],
    marks: patternMarks,
  });
  editors.pipeline = mountPipeline();

  const choices: [EditorName, string][] = [
    ["source", "Source"],
    ["patterns", "Patterns"],
  ];
  tabs(
    byId("input-tabs"),
    () => choices,
    () => inputTab.value,
    (name) => (inputTab.value = name),
  );
  effect(() => choices.forEach(([name]) => (byId(name).hidden = name !== inputTab.value)));
  markLines(editors.source);
  byId("format").onclick = format;
  if (editable) acceptFiles();
}

/** Puts the cursor at a diagnostic's place. */
export function reveal({ in: name = "source", line, column }: Diagnostic): void {
  const editor = editors[name];
  if (!editor) return;
  showPane("inputs");
  if (name === "pipeline") pipelineTab.save("text");
  else inputTab.value = name as EditorName;
  requestAnimationFrame(() => {
    const anchor = positionOf(editor.state.doc, line, column);
    editor.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    editor.focus();
  });
}

/** Applies the fix of a diagnostic that a document had. */
export function mend({ in: name = "source", fix }: Diagnostic, document: Document | undefined): void {
  if (editors[name] && fix) applyFix(editors[name], fix, document?.[name as EditorName]);
}

function format(): boolean {
  const compilation = latest.value;
  void compilation.ask("reformat", null).then((text) => {
    if (source.value === compilation.document.source) source.value = text;
  });
  return true;
}

function acceptFiles(): void {
  const picker = byId<HTMLInputElement>("file");
  byId("open-file").onclick = () => picker.click();
  picker.onchange = () => void openFile(picker.files?.[0]).then(() => (picker.value = ""));
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  const onDrop = (event: DragEvent) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation(); // the editor would insert the file at the pointer
    void openFile(event.dataTransfer.files[0]);
  };
  addEventListener("drop", onDrop, { capture: true });
}

async function openFile(file: File | undefined): Promise<void> {
  if (!file) return;
  if (file.size > (boot.maxBytes ?? Infinity)) {
    return void notify(`${file.name} is past this server's limit of ${boot.maxBytes?.toLocaleString("en")} bytes.`);
  }
  const name = file.name.endsWith(".pdll") ? "patterns" : "source";
  const kept = name === "patterns" ? { arguments: view.value.arguments } : undefined;
  openDocument({ ...inputs(), [name]: await file.text(), view: kept });
  if (name === "patterns") addPatternsPass();
  inputTab.value = name;
}

const selectOnClick = EditorView.domEventHandlers({
  click(_, { state }) {
    const { empty, head } = state.selection.main;
    if (empty && !outdated()) void select({ line: state.doc.lineAt(head).number });
  },
});

const setLineMarks = StateEffect.define<DecorationSet>();

const lineMarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { changes, effects }) => effects.find((e) => e.is(setLineMarks))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** Lights the selected op's line and, beside the assembly, gives each line its colour there. */
function markLines(editor: EditorView): void {
  watch(
    () => ({ lit: lineage.value?.anchor.line, coloured: view.value.tab === "assembly" ? colouredLines.value : [] }),
    ({ lit, coloured }) => {
      const { doc } = editor.state;
      const mark = (line: number | undefined, kind: string) =>
        line && line <= doc.lines ? [Decoration.line({ class: kind }).range(doc.line(line).from)] : [];
      const litMarks = mark(lit, "lit");
      const marks = [...litMarks, ...coloured.flatMap((line) => mark(line, `sourced ${sourceLineClass(line)}`))];
      const scrolls = editor.hasFocus
        ? []
        : litMarks.map(({ from }) => EditorView.scrollIntoView(from, { yMargin: 40 }));
      editor.dispatch({ effects: [setLineMarks.of(Decoration.set(marks, true)), ...scrolls] });
    },
  );
}
