// The document and the view: everything that a link or a draft restores.
import type { Boot, Document, Recording, View } from "../protocol.gen";
import { byId } from "./dom";
import { Signal } from "./signal";

export const boot = JSON.parse(byId("boot").textContent) as Boot;
export const editable = boot.mode === "explore" || boot.mode === "lesson";
/** Whether a server answers, and not a recording. */
export const live = boot.mode !== "exported";
export const hasLineage = live || !!(boot.recording as Recording).lineages;

export const source = new Signal("");
export const pipeline = new Signal("");
export const patterns = new Signal("");
export const target = new Signal("");
export const optimize = new Signal(false);
export const manual = new Signal(false);
export const view = new Signal<View>({});

/** The document as it was last loaded, before any edits. */
export const loaded = new Signal<Document>({ source: "" });

/** What decides the compilation. */
export function inputs(): Document {
  return {
    source: source.value,
    pipeline: pipeline.value || undefined,
    patterns: patterns.value || undefined,
    target: target.value || undefined,
    optimize: optimize.value || undefined,
    manual: manual.value || undefined,
  };
}

export function currentDocument(): Document {
  return { ...inputs(), view: view.value };
}

export function sameInputs(a: Document, b: Document): boolean {
  const fields = ["source", "pipeline", "patterns", "target", "optimize", "manual"] as const;
  return fields.every((field) => (a[field] || "") === (b[field] || ""));
}

/** The editors hold line feeds alone, whatever a file was saved with. */
export function normalized(text: string): string {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

export function load(document: Document): void {
  source.value = normalized(document.source);
  pipeline.value = normalized(document.pipeline ?? "");
  patterns.value = normalized(document.patterns ?? "");
  target.value = document.target ?? "";
  optimize.value = document.optimize ?? false;
  manual.value = document.manual ?? false;
  view.value = document.view ?? {};
  loaded.value = currentDocument();
}

export function setView(change: Partial<View>): void {
  // These say how a link opens, and hold only until the user moves on.
  const opening = { row: undefined, camera: undefined, whyNot: undefined };
  const pattern = "step" in change ? undefined : view.value.pattern; // a pattern is chosen for one step
  view.value = { ...view.value, ...opening, pattern, ...change };
}

/** One of the view's switches, read and set as a signal is. */
export function viewSwitch(name: "focus" | "patternTable" | "thisOp"): { value: boolean } {
  return {
    get value() {
      return view.value[name] ?? false;
    },
    set value(on) {
      setView({ [name]: on || undefined });
    },
  };
}
