// The explorer's entry point. State lives in core/, and each module mounts one part of the page.
import { loadCatalog } from "./core/catalog";
import { steadyClicks } from "./core/clicks";
import { compileAsYouType, latest, outdated } from "./core/compilation";
import { Failure, offline } from "./core/connection";
import { byId, fill } from "./core/dom";
import { toast } from "./core/overlay";
import { effect, pause, watch } from "./core/signal";
import { boot, editable, live, optimize, target } from "./core/state";
import { following, openFirstDocument } from "./documents";
import { mountInputs } from "./editor/inputs";
import { mountLesson } from "./exercise";
import { mountKeys } from "./keys";
import { mountLayout } from "./layout";
import { mountSharing, share } from "./share";
import { mountDrawer, run, showMessages } from "./views/drawer";
import { mountStage } from "./views/stage";
import { mountSteps } from "./views/steps";
import { failedConstraints } from "./views/whynot";

function mountTopBar(): void {
  const targets = byId<HTMLSelectElement>("target");
  const options = (boot.targets ?? []).map((name) => new Option(name));
  fill(targets, options);
  targets.onchange = () => (target.value = targets.value);
  effect(() => (targets.value = target.value || (boot.targets?.[0] ?? "")));
  byId("optimize").onclick = () => (optimize.value = !optimize.value);
  effect(() => (byId("optimize").ariaPressed = String(optimize.value)));
  byId("run").onclick = run;
  if (boot.mode === "explore") byId("share").onclick = share;
  else mountLesson(() => showMessages("goals"));
}

function status(): string {
  if (offline.value) return "Reconnecting…";
  if (!latest.value.outcome.value) return "Compiling…";
  if (outdated()) return "Error. Showing the last good result.";
  return following.value ? `Following ${boot.file}` : "";
}

/** Any question can fail, as when the server is busy. Those that have no better place to say so get a toast. */
function reportFailure(event: PromiseRejectionEvent): void {
  if (!(event.reason instanceof Failure)) return;
  event.preventDefault();
  toast(event.reason.message);
}

async function main(): Promise<void> {
  addEventListener("unhandledrejection", reportFailure);
  steadyClicks();
  mountLayout();
  await openFirstDocument();
  compileAsYouType();
  if (editable) mountTopBar();
  if (boot.mode === "embedded") byId<HTMLAnchorElement>("open").href = location.pathname.replace("/embed/", "/s/");
  if (live) mountInputs(failedConstraints);
  mountSteps();
  mountStage();
  mountDrawer();
  mountSharing();
  mountKeys();
  watch(status, async (text, stale) => {
    if (text) await pause(300, stale); // what passes quickly is not worth a flicker
    byId("status").textContent = text;
  });
  if (live) await loadCatalog();
}

void main();
