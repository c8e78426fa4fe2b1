// Where documents come from: a link, the address's fragment, the draft, or an example.
import { shown } from "./core/compilation";
import { byId, make } from "./core/dom";
import { menuItem, notify, popover } from "./core/overlay";
import { followSelection } from "./core/selection";
import { Signal, effect, watch } from "./core/signal";
import { boot, currentDocument, inputs, load, sameInputs, view } from "./core/state";
import { recall, remember } from "./core/storage";
import { fromFragment } from "./fragment";
import type { Document, View } from "./protocol.gen";

/** The document of the link that the page was opened on, until the user changes it. */
let linked: Document | undefined;

export async function openFirstDocument(): Promise<void> {
  if (boot.notice) notify(boot.notice);
  const given = boot.document ?? (await fromFragment());
  load(given ?? recallDraft() ?? boot.examples?.[0]?.document ?? { source: "" });
  linked = given && currentDocument();
  reportLostNames();
  if (boot.mode !== "explore") return;
  if (!boot.file) keepDraft();
  addEventListener("hashchange", () => location.reload());
  byId("examples").onclick = openExamples;
}

/** Replaces the document, and keeps the one before within reach. */
export function openDocument(document: Document): void {
  setAside(currentDocument());
  load(document);
}

function setAside(document: Document | undefined): void {
  const isExample = boot.examples?.some((example) => document && sameInputs(example.document, document));
  if (document?.source && !isExample) remember("previous", document);
}

function openExamples(): void {
  const previous = recall<Document>("previous");
  const items = (boot.examples ?? []).flatMap(({ topic, title, look, document }) => [
    topic && make("h2", {}, topic),
    menuItem(title, look, () => openDocument(document)),
  ]);
  const advice = "What was here before you opened something else.";
  const draft = previous && menuItem("Your previous draft", advice, () => openDocument(previous));
  const pages = ["Lessons", "Reference"].map((name) => make("a.item", { href: `/${name.toLowerCase()}` }, name));
  popover(byId("examples"), draft, ...items, make("nav.narrow", {}, ...pages));
}

function recallDraft(): Document | undefined {
  const draft = recall<Document>("draft");
  return draft && { ...draft, view: recall<View>("draftView") ?? draft.view };
}

/**
 * Saves every change. Looking at a link leaves the draft alone; editing it makes it the draft.
 * The view is kept apart, so that a step through a large source does not save it all again.
 */
function keepDraft(): void {
  const largest = 5_000_000; // browsers store no more, and finding that out is slow
  const saved = new Signal(false);
  let warned = false;
  effect(() => {
    const document = inputs();
    if (linked && sameInputs(linked, document)) return;
    if (linked) {
      setAside(recallDraft());
      history.replaceState(null, "", "/");
      linked = undefined;
    }
    const fits = document.source.length < largest && remember("draft", document);
    if (!fits && !warned) notify("This browser cannot keep this document as a draft, so a reload will lose it.");
    warned = !fits;
    saved.value = fits;
  });
  effect(() => {
    if (saved.value) remember("draftView", view.value);
  });
}

/** Says so when a link names a step or an op that its compilation no longer has. */
function reportLostNames(): void {
  const asLinked = () => linked && sameInputs(linked, inputs());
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
