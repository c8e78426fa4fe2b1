// Where documents come from: a link, the address's fragment, the server's file, a draft, or an example.
import { oracle, shown } from "./core/compilation";
import { button, byId, make } from "./core/dom";
import { menuItem, notify, popover } from "./core/overlay";
import { followSelection } from "./core/selection";
import { Signal, effect, watch } from "./core/signal";
import { boot, currentDocument, editable, inputs, load, loaded, sameInputs, view } from "./core/state";
import { recall, remember } from "./core/storage";
import { addDraft, held, keepDrafts, openDraft } from "./drafts/keeper";
import { showDrafts } from "./drafts/list";
import { type Draft, allDrafts, readDraft, unsavedCount } from "./drafts/store";
import { draftAddress, draftInFragment, fromFragment } from "./fragment";
import type { Document, Example, View } from "./protocol.gen";

/** The document of the link that the page was opened on. */
let linked: Document | undefined;

/** Whether the source follows the server's file. It does until something else is opened. */
export const following = new Signal(false);

/** What this tab has open, for a reload to open again. */
interface Place {
  example?: string;
  draft?: string;
  /** The time of the draft, if this tab made it. */
  ownTime?: number;
  view?: View;
}

export async function openFirstDocument(): Promise<void> {
  if (boot.notice) notify(boot.notice);
  const exploring = boot.mode === "explore";
  const draft = exploring ? namedDraft() : undefined;
  const given = (exploring && (await fromFragment())) || boot.document;
  if (draft) openDraft(draft);
  else if (given) load(given);
  else resume(recall<Place>("place", "sessionStorage") ?? {});
  linked = given && !draft ? loaded.value : undefined;
  reportLostNames();
  if (!editable) return;
  keepDrafts();
  warnWhileUnsaved();
  if (!exploring) return;
  if (boot.file && linked && given === boot.document) followFile();
  keepPlace();
  addEventListener("hashchange", () => location.reload());
  byId("examples").onclick = openExamples;
  byId("drafts").onclick = openDrafts;
}

function namedDraft(): Draft | undefined {
  const key = draftInFragment();
  const draft = key ? readDraft(key) : undefined;
  if (key && !draft) notify("This browser does not have that draft.");
  return draft;
}

/** Opens what this tab had open. A new tab opens what was written last. */
function resume(place: Place): void {
  const draft = place.draft && readDraft(place.draft);
  if (draft) return openDraft({ ...draft, view: place.view }, !!draft.time && draft.time === place.ownTime);
  const example = boot.examples?.find(({ title }) => title === place.example);
  if (example) return load({ ...example.document, view: place.view });
  const newest = allDrafts().find(({ minor }) => !minor);
  if (newest) openDraft(newest);
  else load(boot.examples?.[0]?.document ?? { source: "" });
}

/** Once the page shows something other than its link, the address stops naming the link. */
function keepPlace(): void {
  effect(() => {
    const { draft, own } = held.value ?? {};
    if (following.value || (!draft && loaded.value === linked)) return;
    if (location.pathname !== "/" || location.hash) history.replaceState(null, "", "/");
    const place: Place = draft
      ? { draft: draft.key, ownTime: own ? draft.time : undefined }
      : { example: exampleOf(loaded.value)?.title };
    remember("place", { ...place, view: view.value }, "sessionStorage");
  });
}

function exampleOf(document: Document): Example | undefined {
  return boot.examples?.find((example) => sameInputs(example.document, document));
}

function followFile(): void {
  following.value = true;
  let followed = boot.document?.source;
  // A reconnection sends the file again, which must not undo what was typed since it last changed.
  const onEvent = (source: string) => {
    if (following.value && source !== followed) load({ ...currentDocument(), source });
    followed = source;
  };
  void oracle.ask({ method: "follow", params: null, onEvent });
}

/** Replaces the document. Both it and the one before are in the history afterwards. */
export function openDocument(document: Document): void {
  leaveDocument();
  const { draft, own } = addDraft(document, boot.mode === "lesson");
  openDraft({ ...draft, view: document.view }, own);
}

/** What was written is a draft already. A link that was only looked at becomes one, as its address is about to go. */
function leaveDocument(): void {
  if (!held.value && !following.value && !exampleOf(inputs())) addDraft(currentDocument(), true);
  following.value = false;
}

function openExamples(): void {
  const open = (document: Document) => {
    leaveDocument();
    load(document);
  };
  const items = (boot.examples ?? []).flatMap(({ topic, title, look, document }) => [
    topic && make("h2", {}, topic),
    menuItem(title, look, () => open(document)),
  ]);
  const file = boot.file && !following.value && menuItem(boot.file, "Follow it again.", () => location.assign("/"));
  const drafts = menuItem("Your drafts", "What you have written in this browser.", openDrafts);
  const pages = ["Lessons", "Reference"].map((name) => make("a.item", { href: `/${name.toLowerCase()}` }, name));
  popover(byId("examples"), file, drafts, ...items, make("nav.narrow", {}, ...pages));
}

function openDrafts(): void {
  const open = (draft: Draft) => {
    if (boot.mode === "lesson") return void window.open(draftAddress(draft.key));
    leaveDocument();
    openDraft(draft);
  };
  showDrafts(open);
}

function warnWhileUnsaved(): void {
  const warning =
    "Your work is not saved, so a reload will lose it: the browser's storage has no room for it, or is switched off. " +
    "Download it, or delete other drafts.";
  watch(
    () => unsavedCount.value,
    (count, stale) => {
      if (count === 0) return;
      const takeBack = notify(warning, button("Your drafts", openDrafts));
      stale.addEventListener("abort", takeBack);
    },
  );
}

/** Says so when a link names a step or an op that its compilation no longer has. */
function reportLostNames(): void {
  const asLinked = () => linked === loaded.value && sameInputs(linked, inputs());
  followSelection(() => asLinked() && notify("The op that this link selected is not in the compilation any more."));
  watch(
    () => shown.value.outcome.value && shown.value,
    (compilation) => {
      const lost = [linked?.view?.step, linked?.view?.base].find((name) => name && !compilation?.find(name));
      if (compilation && lost && asLinked()) {
        notify(`This link's step, ${lost.name}, is not in the compilation any more.`);
      }
    },
  );
}
