// What the three editors share: keys, highlighting, diagnostics, and the signal that each edits.
import { acceptCompletion, closeBrackets } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { type Diagnostic as Lint, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, RangeSetBuilder, type Text } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  ViewPlugin,
  type ViewUpdate,
  hoverTooltip,
  keymap,
  placeholder,
  tooltips,
} from "@codemirror/view";
import { linked } from "../core/catalog";
import { latest } from "../core/compilation";
import { byId } from "../core/dom";
import { type Language, type Token, tokenize } from "../core/highlight";
import { type Signal, effect, watch } from "../core/signal";
import { editable } from "../core/state";
import { sharedEnds } from "../core/text";
import type { Diagnostic, Fix } from "../protocol.gen";

export type EditorName = "source" | "pipeline" | "patterns";

interface Setup {
  name: EditorName;
  parent: HTMLElement;
  text: Signal<string>;
  language: Language;
  hint: string;
  extensions: Extension;
  /** What to underline besides the compilation's diagnostics. */
  marks?: () => Diagnostic[];
}

/** Past this size the text is read out only when typing pauses. */
const largeText = 200_000;

export function createEditor({ name, parent, text, language, hint, extensions, marks = () => [] }: Setup): EditorView {
  let synced = "";
  let timer = 0;
  const publish = () => {
    clearTimeout(timer);
    timer = 0;
    text.value = synced = editor.state.doc.toString();
  };
  const onUpdate = ({ docChanged, focusChanged, state }: ViewUpdate) => {
    if (docChanged) clearTimeout(timer);
    if (docChanged && state.doc.length > largeText) timer = setTimeout(publish, 500);
    else if (docChanged || (focusChanged && timer)) publish();
  };
  const editor = new EditorView({
    parent,
    extensions: [
      extensions,
      highlighter(language),
      history(),
      closeBrackets(),
      placeholder(hint),
      tooltips({ parent: document.body }),
      keymap.of([{ key: "Tab", run: acceptCompletion }, ...searchKeymap, ...historyKeymap]),
      keymap.of(defaultKeymap.filter(({ key }) => key !== "Mod-Enter")),
      keymap.of([{ key: "Escape", run: () => leave(parent) }]),
      EditorState.readOnly.of(!editable),
      EditorState.languageData.of(() => [{ commentTokens: { line: language === "pipeline" ? "#" : "//" } }]),
      EditorView.contentAttributes.of({ "aria-label": name, tabindex: "0" }),
      EditorView.cspNonce.of(byId("boot").nonce ?? ""),
      EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
      EditorView.updateListener.of(onUpdate),
    ],
  });
  effect(() => {
    if (text.value === synced) return;
    synced = text.value;
    replaceText(editor, synced);
    clearTimeout(timer);
  });
  showDiagnostics(editor, name, text, marks);
  return editor;
}

/** Left to itself, Chrome would keep the old text's colours as inline styles, which the page's policy forbids. */
function typeOverSelection({ inputType, data }: InputEvent, editor: EditorView): boolean {
  const { state } = editor;
  const wraps = /^[([{'"]$/.test(data ?? "");
  if (inputType !== "insertText" || !data || wraps || state.selection.main.empty || state.readOnly) return false;
  editor.dispatch(state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}

/** Gives the focus to the current step or, if none is in sight, to the editor's frame. The page's keys work in both. */
function leave(frame: HTMLElement): boolean {
  const step = byId("step-list").querySelector<HTMLElement>("[aria-current]");
  frame.tabIndex = -1;
  (step?.checkVisibility() ? step : frame).focus();
  return true;
}

/** Replaces only what differs, so that the cursor and the scroll position stay. It is one step to undo. */
function replaceText(editor: EditorView, next: string): void {
  const old = editor.state.doc.toString();
  const { head, tail } = sharedEnds(old, next);
  const changes = { from: head, to: old.length - tail, insert: next.slice(head, next.length - tail) };
  editor.dispatch({ changes, annotations: isolateHistory.of("full") });
}

/** Decorates the visible lines' tokens with the class that `classOf` gives, if any. */
export function markTokens(
  language: Language,
  classOf: (editor: EditorView) => (token: Token, text: string) => string,
) {
  const build = (editor: EditorView) => {
    const [marks, classify, { doc }] = [new RangeSetBuilder<Decoration>(), classOf(editor), editor.state];
    for (let n = doc.lineAt(editor.viewport.from).number; n <= doc.lineAt(editor.viewport.to).number; n++) {
      const line = doc.line(n);
      for (const token of tokenize(line.text, language)) {
        const kind = classify({ ...token, from: line.from + token.from }, line.text.slice(token.from, token.to));
        if (kind) marks.add(line.from + token.from, line.from + token.to, Decoration.mark({ class: kind }));
      }
    }
    return marks.finish();
  };
  return ViewPlugin.define(
    (editor) => ({
      marks: build(editor),
      update({ docChanged, viewportChanged, selectionSet }: ViewUpdate) {
        if (docChanged || viewportChanged || selectionSet) this.marks = build(editor);
      },
    }),
    { decorations: (plugin) => plugin.marks },
  );
}

function highlighter(language: Language): Extension {
  return markTokens(language, () => (token) => token.kind);
}

export function tokenAt(doc: Text, position: number, language: Language): (Token & { text: string }) | undefined {
  const line = doc.lineAt(position);
  const offset = position - line.from;
  const token = tokenize(line.text, language).find(({ from, to }) => from <= offset && offset <= to);
  if (!token) return undefined;
  const { from, to, kind } = token;
  return { from: line.from + from, to: line.from + to, kind, text: line.text.slice(from, to) };
}

/** Shows the card that `describe` has for the token under the pointer. */
export function hoverCards(language: Language, describe: (text: string) => HTMLElement | undefined): Extension {
  return hoverTooltip(({ state }, position) => {
    const token = tokenAt(state.doc, position, language);
    const dom = token && linked(describe(token.text));
    return dom ? { pos: token.from, end: token.to, create: () => ({ dom }) } : null;
  });
}

/** Converts the compiler's place, whose columns count bytes, to the editor's. */
export function positionOf(doc: Text, lineNumber: number, column: number): number {
  const line = doc.line(Math.min(Math.max(lineNumber, 1), doc.lines));
  const before = new TextEncoder().encode(line.text).subarray(0, Math.max(column - 1, 0));
  return Math.min(line.from + new TextDecoder().decode(before).length, line.to);
}

/** A fix names places in the text that was compiled, and so is not applied to any other. */
export function applyFix(editor: EditorView, fix: Fix, compiled: string | undefined): void {
  const [{ doc }, { line, column, endLine, endColumn, text }] = [editor.state, fix];
  if (doc.toString() !== compiled) return;
  editor.dispatch({
    changes: { from: positionOf(doc, line, column), to: positionOf(doc, endLine, endColumn), insert: text },
  });
}

/** What a diagnostic at some place is about: a string, a list, a name, or else one character. */
const underlined = /^"[^"]*"|^\([^()]*\)|^[%^@#!]?[\w$.-]+|^./;

function showDiagnostics(editor: EditorView, name: EditorName, text: Signal<string>, marks: () => Diagnostic[]): void {
  const toLint = ({ severity, line, column, message, fix }: Diagnostic): Lint => {
    const { doc } = editor.state;
    const from = positionOf(doc, line, column);
    const word = underlined.exec(doc.sliceString(from, doc.lineAt(from).to))?.[0] ?? "";
    return {
      from,
      to: from + word.length,
      message,
      severity: severity === "error" || severity === "warning" ? severity : "info",
      actions: fix && [{ name: fix.title, apply: () => applyFix(editor, fix, doc.toString()) }],
    };
  };
  watch(
    () => ({ compilation: latest.value.outcome.value && latest.value, extra: marks() }),
    ({ compilation, extra }) => {
      if (!compilation || (compilation.document[name] ?? "") !== text.value) return;
      const own = compilation.diagnostics.filter(
        (diagnostic) => diagnostic.line > 0 && (diagnostic.in ?? "source") === name,
      );
      editor.dispatch(setDiagnostics(editor.state, [...own, ...extra].map(toLint)));
    },
  );
}
