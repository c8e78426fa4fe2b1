// The history of what the user has written. Each draft has a key of its own in the browser's storage, and there is no
// index, so two tabs never have to change the same thing. The keys "draft" and "previous", which are all that the first
// release had, are drafts like the others.
import { Signal } from "../core/signal";
import { forget, recall, remember, rememberedKeys } from "../core/storage";
import type { Document, View } from "../protocol.gen";

/** A draft as it is stored. */
interface Stored extends Document {
  /** When it was last changed, in milliseconds since 1970. */
  time?: number;
  /** Whether it was only tried out. Such drafts never push the others out of the history. */
  minor?: boolean;
}

export interface Draft extends Stored {
  key: string;
}

export const mostDrafts = 50;
export const mostMinorDrafts = 20;

/** Browsers store no more, and finding that out is slow. */
const largestSource = 5_000_000;

/** The drafts for which the browser had no room. They last as long as the page. */
const unsaved = new Map<string, Draft>();

export const unsavedCount = new Signal(0);

export function isUnsaved(key: string): boolean {
  return unsaved.has(key);
}

export function newKey(): string {
  return `draft.${Date.now().toString(36)}${Math.random().toString(36).slice(2)}`;
}

/** The view is kept apart, so that a step through a large source does not save it all again. */
function viewKey(key: string): string {
  return key.replace(/^\w+/, "$&View");
}

export function readDraft(key: string): Draft | undefined {
  const stored = unsaved.get(key) ?? recall<Stored>(key);
  if (typeof stored?.source !== "string") return undefined;
  return { ...stored, key, view: recall<View>(viewKey(key)) ?? stored.view };
}

/** Every draft, the newest first. */
export function allDrafts(): Draft[] {
  const stored = rememberedKeys().filter((key) => /^(draft|previous|draft\.\w+)$/.test(key));
  return [...new Set([...stored, ...unsaved.keys()])]
    .flatMap((key) => readDraft(key) ?? [])
    .sort((a, b) => (b.time ?? 0) - (a.time ?? 0) || a.key.localeCompare(b.key));
}

/** Saves a draft if there is room. Room is never made by deleting others: that is for the user to choose. */
export function writeDraft(draft: Draft): void {
  const { key, ...stored } = draft;
  const fits = draft.source.length < largestSource && remember(key, stored);
  if (fits) unsaved.delete(key);
  else unsaved.set(key, draft);
  unsavedCount.value = unsaved.size;
}

export function writeView(key: string, view: View): void {
  if (rememberedKeys().includes(key)) remember(viewKey(key), view);
}

/** Deletes a draft, and gives its room to those that had none. */
export function deleteDraft(key: string): void {
  unsaved.delete(key);
  forget(key);
  forget(viewKey(key));
  [...unsaved.values()].forEach(writeDraft);
  unsavedCount.value = unsaved.size;
}

export function deleteOldest(): void {
  const drafts = allDrafts().filter(({ key }) => !isUnsaved(key));
  const [minor, others] = [drafts.filter(({ minor }) => minor), drafts.filter(({ minor }) => !minor)];
  for (const { key } of [...minor.slice(mostMinorDrafts), ...others.slice(mostDrafts)]) deleteDraft(key);
}
