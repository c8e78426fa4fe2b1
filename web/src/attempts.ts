// Finds the learner's attempt at an exercise, wherever the teacher has since moved that exercise in its lesson.
//
// An exercise has no name, so an attempt is stored with the start and the goals that it was begun on. The attempts and
// the exercises of a lesson are paired off, the best fit first. Each exercise is a frame of its own; all come to the
// same pairs, so none has to move what another reads.
import { boot, sameInputs } from "./core/state";
import { forget, recall, remember, rememberedKeys } from "./core/storage";
import { unspaced } from "./core/text";
import type { Document, Exercise, Task } from "./protocol.gen";

/** What an attempt was begun on. */
type Start = Document & { goals?: Exercise };

/** Where an attempt is stored, and what is there. */
export interface Slot {
  /** The address that the exercise had when the attempt was begun, and a "+" for each other attempt begun there. */
  name: string;
  attempt?: Document;
  /** The first release stored none. */
  start?: Start;
}

export const lessonPath = location.pathname.replace(/\/\d+$/, "");

/** The slot of this frame's exercise: that of its attempt, or else a free one. */
export function findSlot(): Slot {
  const slots = storedSlots();
  const pairs = slots.flatMap((slot) => (boot.tasks ?? []).map((task) => ({ slot, task, fit: fit(slot, task) })));
  const paired = new Set<Slot | Task>();
  for (const { slot, task } of pairs.filter(({ fit }) => fit > 0).sort((a, b) => b.fit - a.fit)) {
    if (paired.has(slot) || paired.has(task)) continue;
    if (task.part === partOf(location.pathname)) return slot;
    paired.add(slot).add(task);
  }
  let name = location.pathname;
  while (slots.some((slot) => slot.name === name)) name += "+";
  return { name };
}

export function storeAttempt({ name }: Slot, attempt: Document, start?: Start): void {
  remember(`attempt.${name}`, attempt);
  if (start) remember(`start.${name}`, start);
}

export function forgetAttempt({ name }: Slot): void {
  forget(`attempt.${name}`);
  forget(`start.${name}`);
}

function storedSlots(): Slot[] {
  const keys = rememberedKeys().filter((key) => key.startsWith(`attempt.${lessonPath}/`));
  return keys.sort().map((key) => {
    const name = key.slice("attempt.".length);
    return { name, attempt: recall<Document>(key), start: recall<Start>(`start.${name}`) };
  });
}

function partOf(address: string): number {
  return parseInt(address.slice(lessonPath.length + 1));
}

/** How well an attempt fits an exercise, or 0 if it is not of that one. */
function fit({ name, attempt, start }: Slot, task: Task): number {
  if (!attempt) return 0;
  const alike = likeness(start ?? attempt, task.start);
  const samePlace = partOf(name) === task.part;
  if (alike < 0.5 && !samePlace) return 0;
  // What the learner wrote says less about the exercise than its start does, so the place counts for more.
  if (!start) return alike + (samePlace ? 0.25 : 0);
  const sameStart = sameInputs(start, task.start);
  const sameGoals = JSON.stringify(start.goals) === JSON.stringify(task.goals);
  return alike + (sameStart ? 1 : 0) + (sameGoals ? 0.25 : 0) + (samePlace ? 0.01 : 0);
}

/** The share of two documents' text that is in lines which both have, from 0 to 1. */
function likeness(a: Document, b: Document): number {
  const [first, second] = [linesOf(a), linesOf(b)];
  const shared = first.filter((line) => second.includes(line));
  return (2 * shared.join("").length) / ([...first, ...second].join("").length || 1);
}

function linesOf({ source, pipeline, patterns }: Document): string[] {
  return [...new Set([source, pipeline, patterns].join("\n").split("\n").map(unspaced))];
}
