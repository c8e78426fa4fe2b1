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
  /** The file that the server had. One that has another file opens that instead. */
  file?: string;
  /** If the tab followed the file, the rest of its document. */
  besideFile?: Omit<Document, "source">;
  /** The address of a link that was not edited. */
  link?: string;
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
  const place = (exploring && recall<Place>("place", "sessionStorage")) || {};
  const isFile = !!boot.file && location.pathname === "/" && given === boot.document;
  if (draft) openDraft(draft);
  else if (given && isFile) openFile(given, place.file === boot.file ? place : {});
  else if (given) openLink(given, place);
  else resume(place);
  reportLostNames();
  if (!editable) return;
  keepDrafts();
  warnWhileUnsaved();
  if (!exploring) return;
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

function openFile({ source }: Document, place: Place): void {
  if (reopen(place)) return;
  load({ ...place.besideFile, source, view: place.besideFile && place.view });
  followFile();
}

/** A link opens on its own view, but a reload stays where the user went from there. */
function openLink(document: Document, place: Place): void {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const isReload = navigation?.type === "reload" && place.link === location.href;
  load(isReload ? { ...document, view: place.view } : document);
  linked = loaded.value;
}

/** Opens what this tab had open. A new tab opens what was written last. */
function resume(place: Place): void {
  if (reopen(place)) return;
  const newest = allDrafts().find(({ minor }) => !minor);
  if (newest) openDraft(newest);
  else load(boot.examples?.[0]?.document ?? { source: "" });
}

/** Opens the draft or the example that a place names, and says whether there was one. */
function reopen(place: Place): boolean {
  const draft = place.draft && readDraft(place.draft);
  const example = boot.examples?.find(({ title }) => title === place.example);
  if (draft) openDraft({ ...draft, view: place.view }, !!draft.time && draft.time === place.ownTime);
  else if (example) load({ ...example.document, view: place.view });
  return !!(draft || example);
}

/** Once the page shows something other than its link, the address stops naming the link. */
function keepPlace(): void {
  effect(() => {
    const place = presentPlace();
    const hasAddress = location.pathname !== "/" || location.hash;
    if (hasAddress && !place.link) history.replaceState(null, "", "/");
    rememberPlace({ ...place, file: boot.file, view: view.value });
  });
}

function presentPlace(): Place {
  const { draft, own } = held.value ?? {};
  if (following.value) {
    const { source: _, ...besideFile } = inputs();
    return { besideFile };
  }
  if (draft) return { draft: draft.key, ownTime: own ? draft.time : undefined };
  if (loaded.value === linked) return { link: location.href };
  return { example: exampleOf(loaded.value)?.title };
}

function rememberPlace(place: Place): void {
  remember("place", place, "sessionStorage");
}

function followAgain(): void {
  rememberPlace({});
  location.assign("/");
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
  const file = boot.file && !following.value && menuItem(boot.file, "Follow it again.", followAgain);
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

/** Says so when a link names a step or an op that its compilation no longer has, for as long as the page shows the link. */
function reportLostNames(): void {
  const asLinked = () => loaded.value === linked && sameInputs(linked, inputs());
  let takeBack = () => {};
  const report = (message: string) => {
    if (asLinked()) takeBack = notify(message);
  };
  watch(asLinked, (still) => void (still || takeBack()));
  followSelection(() => report("The op that this link selected is not in the compilation any more."));
  watch(
    () => shown.value.outcome.value && shown.value,
    (compilation) => {
      const lost = [linked?.view?.step, linked?.view?.base].find((name) => name && !compilation?.find(name));
      if (compilation && lost) report(`This link's step, ${lost.name}, is not in the compilation any more.`);
    },
  );
}
