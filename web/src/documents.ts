// Where documents come from: a link, the address's fragment, the draft, or an example.
import { shown } from "./core/compilation";
import { byId, make } from "./core/dom";
import { menuItem, notify, popover } from "./core/overlay";
import { followSelection } from "./core/selection";
import { effect, watch } from "./core/signal";
import { boot, currentDocument, inputs, load, sameInputs } from "./core/state";
import { recall, remember } from "./core/storage";
import type { Document } from "./protocol.gen";

const fragmentPrefix = "#z=";

/** The document of the link that the page was opened on, until the user changes it. */
let linked: Document | undefined;

export async function openFirstDocument(): Promise<void> {
  if (boot.notice) notify(boot.notice);
  const given = boot.document ?? (await fromFragment());
  load(given ?? recall<Document>("draft") ?? boot.examples?.[0]?.document ?? { source: "" });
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
  popover(
    byId("examples"),
    previous &&
      menuItem("Your previous draft", "What was here before you opened something else.", () => openDocument(previous)),
    ...items,
    make(
      "nav.narrow",
      {},
      ...["Lessons", "Reference"].map((name) => make("a.item", { href: `/${name.toLowerCase()}` }, name)),
    ),
  );
}

/** Saves every change. Looking at a link leaves the draft alone; editing it makes it the draft. */
function keepDraft(): void {
  const largest = 5_000_000; // browsers store no more, and finding that out is slow
  let warned = false;
  effect(() => {
    const document = currentDocument();
    if (linked && sameInputs(linked, document)) return;
    if (linked) {
      setAside(recall<Document>("draft"));
      history.replaceState(null, "", "/");
      linked = undefined;
    }
    const saved = document.source.length < largest && remember("draft", document);
    if (!saved && !warned) notify("This browser cannot keep this document as a draft, so a reload will lose it.");
    warned = !saved;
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
      if (compilation && lost && asLinked())
        notify(`This link's step, ${lost.name}, is not in the compilation any more.`);
    },
  );
}

export function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

/** A link that holds the whole document. Browsers do not send a fragment to the server. */
export async function selfContainedLink(document: Document): Promise<string> {
  const packed = new Blob([JSON.stringify(document)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${location.origin}/${fragmentPrefix}${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

async function fromFragment(): Promise<Document | undefined> {
  if (!location.hash.startsWith(fragmentPrefix)) return undefined;
  try {
    const bytes = bytesOf(location.hash.slice(fragmentPrefix.length).replaceAll("-", "+").replaceAll("_", "/"));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    const document = (await new Response(unpacked).json()) as Document;
    if ([document.source, document.pipeline ?? "", document.patterns ?? ""].every((text) => typeof text === "string"))
      return document;
  } catch {
    // reported below
  }
  notify("This link is damaged. Check that all of it was copied.");
  return undefined;
}
