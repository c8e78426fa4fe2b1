// "What if" choices are options of a pass in the pipeline, so they reach links and the command line.
import { shown } from "../core/compilation";
import { editable, pipeline, setView } from "../core/state";
import type { Anchor, Step } from "../protocol.gen";
import { type Entry, edit, optionsOf, parse, setOption } from "./flags";

/** The entry that made a step, unless the step is automatic or part of a --pass-pipeline. */
function entryOf(entries: Entry[], step: Step): Entry | undefined {
  const own = entries.filter(({ name, on }) => on && name === step.name);
  return step.automatic ? undefined : own[shown.value.nameOf(step).occurrence ?? 0];
}

export function canSteer(step: Step): boolean {
  return editable && entryOf(parse(pipeline.value), step) !== undefined;
}

function listOf(entry: Entry | undefined, option: string): string[] {
  return (entry && optionsOf(entry).get(option)?.split(",")) ?? [];
}

export function isListed(step: Step, option: "disable-patterns" | "shield", item: string): boolean {
  return listOf(entryOf(parse(pipeline.value), step), option).includes(item);
}

/** Adds an item to one of a step's lists, or takes it off. */
export function toggleListed(step: Step, option: "disable-patterns" | "shield", item: string): void {
  setView({ step: shown.value.nameOf(step) }); // it may come to change nothing, and so not be the telling one
  edit((entries) => {
    const entry = entryOf(entries, step);
    const items = listOf(entry, option);
    const next = items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
    if (entry) setOption(entry, option, next.join(","));
  });
}

export function placeOf({ line, column }: Anchor): string {
  return `${line}:${column}`;
}

/** Adds a step before this one, which applies one of its patterns to one op. */
export function applyAlone(step: Step, pattern: string, anchor: Anchor): void {
  setView({ step: shown.value.nameOf(step), rewrite: undefined });
  edit((entries) => {
    const entry = entryOf(entries, step);
    if (!entry) return;
    const alone = { ...entry };
    setOption(alone, "enable-patterns", pattern);
    setOption(alone, "only-at", placeOf(anchor));
    entries.splice(entries.indexOf(entry), 0, alone);
  });
}
