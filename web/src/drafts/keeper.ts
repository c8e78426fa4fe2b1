// Saves each change of the document as a draft.
//
// A tab changes in place only a draft that it made, and that no other tab has changed since. Any other change starts a
// new draft: the first one to a link, to an example or to an older draft, and one that replaces most of a text. So
// whatever is opened, pasted or done in another tab, what was there before stays in the history.
import { Signal, effect } from "../core/signal";
import { boot, inputs, load, loaded, sameInputs, view } from "../core/state";
import { sharedEnds } from "../core/text";
import { isPreset } from "../pipeline/presets";
import type { Document } from "../protocol.gen";
import { type Draft, allDrafts, deleteOldest, newKey, readDraft, writeDraft, writeView } from "./store";

/** The draft that holds what is on screen, if one does, and whether this tab made it. */
export const held = new Signal<{ draft: Draft; own: boolean } | undefined>(undefined);

/** The document that was loaded last. Until it is changed, there is nothing to save. */
let origin: Document | undefined;

export function keepDrafts(): void {
  effect(() => {
    if (origin !== loaded.value) held.value = undefined;
    origin = loaded.value;
    const document = inputs();
    if (!sameInputs(held.value?.draft ?? origin, document)) save(document, origin);
  });
  effect(() => held.value && writeView(held.value.draft.key, view.value));
}

export function openDraft(draft: Draft, own = false): void {
  load(draft);
  origin = loaded.value;
  held.value = { draft: { ...draft, ...origin }, own };
}

/** Puts a document into the history, unless it is there. */
export function addDraft(document: Document, minor: boolean): { draft: Draft; own: boolean } {
  const twin = allDrafts().find((draft) => sameInputs(draft, document) && (minor || !draft.minor));
  if (twin) return { draft: twin, own: false };
  const draft = { ...document, key: newKey(), time: Date.now(), minor };
  writeDraft(draft);
  deleteOldest();
  return { draft, own: true };
}

function save(document: Document, origin: Document): void {
  const { draft: before, own } = held.value ?? {};
  const nothingWritten = (!before || !!before.minor) && sameTexts(origin, document);
  const minor = boot.mode === "lesson" || nothingWritten;
  if (!before || !own || changedElsewhere(before) || replacesMost(before, document)) {
    held.value = addDraft(document, minor);
    return;
  }
  const draft = { ...document, key: before.key, time: Date.now(), minor };
  writeDraft(draft);
  held.value = { draft, own };
}

function sameTexts(a: Document, b: Document): boolean {
  return sameInputs(a, { ...b, target: a.target, optimize: a.optimize, manual: a.manual });
}

function changedElsewhere({ key, time }: Draft): boolean {
  return readDraft(key)?.time !== time;
}

function replacesMost(before: Document, after: Document): boolean {
  return (
    replacesText(before.source, after.source) ||
    replacesText(before.patterns, after.patterns) ||
    replacesPipeline(before.pipeline, after.pipeline)
  );
}

function replacesText(old = "", next = ""): boolean {
  const fewCharacters = 10;
  return removedLength(old, next) > Math.max(old.length / 2, fewCharacters);
}

/** A pipeline is short, so little of it counts. The List rewrites much of its text, but keeps its words. */
function replacesPipeline(old = "", next = ""): boolean {
  const removed = removedLength(old, next);
  const isKeystroke = removed <= 1;
  if (isKeystroke || isPreset(old)) return false;
  if (isPreset(next)) return true;
  const kept = new Set(next.split(/\s+/));
  const losesWords = old
    .trim()
    .split(/\s+/)
    .some((word) => !kept.has(word));
  return losesWords && removed > old.replace(/^-+/, "").length / 2;
}

function removedLength(old: string, next: string): number {
  const { head, tail } = sharedEnds(old, next);
  return old.length - head - tail;
}
