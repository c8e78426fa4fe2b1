// "What if" choices are options of a pass in the pipeline, so they reach links and the command line.
import { shown } from "../core/compilation";
import { toast } from "../core/overlay";
import { effect } from "../core/signal";
import { editable, pipeline, setView, source, view } from "../core/state";
import type { Anchor, Step } from "../protocol.gen";
import { type Entry, optionsOf, setOption } from "./flags";
import { editPasses, passesIn } from "./passes";
import { movePlace } from "./places";

/** Which of the pipeline's passes made a step, or -1 if none did or the pipeline has since changed there. */
function positionOf(step: Step): number {
  const own = shown.value.steps.value.filter(
    ({ kind, automatic, partial }) => kind === "pass" && !automatic && !partial,
  );
  const position = own.indexOf(step);
  const nameIn = (text = "") => passesIn(text)[position]?.name;
  const name = nameIn(pipeline.value);
  return name && name === nameIn(shown.value.document.pipeline) ? position : -1;
}

export function canSteer(step: Step): boolean {
  return editable && positionOf(step) >= 0;
}

function listOf(pass: Entry | undefined, option: string): string[] {
  return (pass && optionsOf(pass).get(option)?.split(",")) ?? [];
}

export function isListed(step: Step, option: "disable-patterns" | "shield", item: string): boolean {
  return listOf(passesIn(pipeline.value)[positionOf(step)], option).includes(item);
}

/** Puts other passes in the place of the one that made a step. */
function steer(step: Step, change: (pass: Entry) => Entry[]): void {
  const position = positionOf(step);
  editPasses((pass, index) => (index === position ? change(pass) : [pass]));
}

/** Adds an item to one of a step's lists, or takes it off. */
export function toggleListed(step: Step, option: "disable-patterns" | "shield", item: string): void {
  setView({ step: shown.value.nameOf(step) }); // it may come to change nothing, and so not be the telling one
  steer(step, (pass) => {
    const items = listOf(pass, option);
    const next = items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
    setOption(pass, option, next.join(","));
    return [pass];
  });
}

/** Adds a step before this one, which applies one of its rewrites to one op. */
export function applyAlone(step: Step, name: string, place: string): void {
  if (pipeline.value !== shown.value.document.pipeline) return; // as on the second click of two
  setView({ step: shown.value.nameOf(step), rewrite: undefined });
  steer(step, (pass) => {
    const alone = { ...pass, comment: undefined };
    setOption(alone, "apply-once", name);
    setOption(alone, "only-at", place);
    return [alone, pass];
  });
}

/** Keeps the places that the pipeline and the selection name on their ops, as the source is edited around them. */
export function followPlaces(): void {
  const present = () => ({ source: source.value, pipeline: pipeline.value, selection: view.value.selection });
  let last = present();
  const beforeLosses = new Map<string, string>();
  effect(() => {
    const [before, now] = [last, present()];
    if (now.pipeline !== before.pipeline) beforeLosses.clear(); // the user's own change must not be undone
    // What comes together with a new source is of another document, and is in its place already.
    if (now.source !== before.source && now.pipeline === before.pipeline) {
      movePipeline(before.source, now.source, beforeLosses);
      if (now.selection && now.selection === before.selection) moveSelection(now.selection, before.source, now.source);
    }
    last = present();
  });
}

const placeOptions = ["shield", "only-at"];

/** beforeLosses holds the pipeline of each source whose edit took a place away, so that undoing it brings the place back. */
function movePipeline(oldSource: string, newSource: string, beforeLosses: Map<string, string>): void {
  const old = pipeline.value;
  const earlier = beforeLosses.get(newSource);
  if (earlier) pipeline.value = earlier;
  else editPasses((pass) => movePlaces(pass, oldSource, newSource));
  if (countPlaces(pipeline.value) < countPlaces(old)) beforeLosses.set(oldSource, old);
}

function countPlaces(text: string): number {
  return passesIn(text).flatMap((pass) => placeOptions.flatMap((option) => listOf(pass, option))).length;
}

function moveSelection(anchor: Anchor, oldSource: string, newSource: string): void {
  const place = `${anchor.line}:${anchor.column}`;
  const moved = movePlace(place, oldSource, newSource);
  const [line = 0, column = 0] = moved?.split(":").map(Number) ?? [];
  if (moved !== place) setView({ selection: moved ? { ...anchor, line, column } : undefined });
}

function movePlaces(pass: Entry, oldSource: string, newSource: string): Entry[] {
  for (const option of placeOptions) {
    const places = listOf(pass, option);
    const moved = places.flatMap((place) => movePlace(place, oldSource, newSource) ?? []);
    if (moved.length < places.length) toast(`An op that ${pass.name} named is gone, and so is its ${option}.`);
    // Without its last op the pass would rewrite every op, where it was to rewrite none but that.
    if (option === "only-at" && places.length > 0 && moved.length === 0) return [];
    if (moved.join() !== places.join()) setOption(pass, option, moved.join(","));
  }
  return [pass];
}
