// The Share dialog, and the files that the page saves.
import { currentStep, shown } from "./core/compilation";
import { byId, messageOf, saveFile } from "./core/dom";
import { copy, menuItem, popover, toast } from "./core/overlay";
import { currentDocument, view } from "./core/state";
import { bytesOf, selfContainedLink } from "./fragment";
import type { Document, Format, SharedLink, View } from "./protocol.gen";
import { table } from "./views/code";
import { showsWhyNot } from "./views/drawer";
import { graphCamera } from "./views/graph";

/** Longer addresses do not survive mail and chat programs. */
const longestAddress = 60_000;

export function mountSharing(): void {
  byId("save").onclick = openSaveMenu;
  byId("export").onclick = () => download("html");
  for (const copier of document.querySelectorAll<HTMLElement>("[data-copies]")) {
    const field = byId<HTMLInputElement>(copier.dataset.copies ?? "");
    field.onfocus = () => field.select();
    copier.onclick = () => field.value && copy(field.value, "it");
  }
}

/** The view as it is on screen. Its step is named, as a later release may find another one telling. */
function pinnedView(): View {
  const step = currentStep();
  return {
    ...view.value,
    step: step ? shown.value.nameOf(step) : view.value.step,
    whyNot: showsWhyNot() || undefined,
    camera: graphCamera(),
    row: table.value?.topRow || undefined,
  };
}

export async function share(): Promise<void> {
  const document = { ...currentDocument(), view: pinnedView() };
  const problem = byId("share-problem");
  const show = (id: string, value: string, placeholder = "") => Object.assign(byId(id), { value, placeholder });
  for (const id of ["short-link", "long-link", "embed-code"]) show(id, "", "Preparing…");
  problem.hidden = true;
  byId<HTMLDialogElement>("share-dialog").showModal();
  void selfContainedLink(document).then((link) =>
    show("long-link", link.length > longestAddress ? "" : link, "This document is too large for an address."),
  );
  try {
    const { url } = await store(document);
    show("short-link", url).focus();
    const address = url.replace("/s/", "/embed/");
    show("embed-code", `<iframe src="${address}" title="irscope" width="100%" height="520"></iframe>`);
  } catch (error) {
    for (const id of ["short-link", "embed-code"]) show(id, "", "Not stored");
    problem.textContent =
      `The link was not stored: ${messageOf(error)}. ` +
      "Your work is still here, and the other ways to share it below need no store.";
    problem.hidden = false;
  }
}

async function store(document: Document): Promise<SharedLink> {
  const response = await fetch("/api/links", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(document),
  });
  const answer = (await response.json()) as SharedLink & { error?: string };
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

async function download(format: Format, step = currentStep(), deliver = saveFile): Promise<void> {
  const file = await shown.value.ask("download", { format, step: step?.index ?? 0, view: pinnedView() });
  deliver(file.name, bytesOf(file.content));
  const compares = view.value.base || view.value.against !== undefined;
  if (format === "html" && compares)
    toast("The file compares each step with the one before. A link keeps your comparison.");
}

function openSaveMenu(): void {
  const [step, { assembly }] = [currentStep(), shown.value];
  const copyAs = (what: string) => (_: string, content: BlobPart) =>
    void new Blob([content]).text().then((text) => copy(text, what));
  const compiled = step?.kind === "pass" && !shown.value.outcome.value?.log;
  popover(
    byId("save"),
    menuItem("Copy this step", "", () => download("text", step, copyAs("the step"))),
    compiled && menuItem("Copy it as a FileCheck test", "", () => download("filecheck", step, copyAs("the test"))),
    menuItem("Download this step", "", () => download("text")),
    assembly && menuItem("Download LLVM IR", "", () => download("llvm")),
    assembly && menuItem("Download assembly", "", () => download("text", assembly)),
    assembly && menuItem("Download the object file", "", () => download("object")),
    menuItem("Export as one HTML file", "", () => download("html")),
  );
}
