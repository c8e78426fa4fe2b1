// An example inside a lesson: its way out to the explorer and, for an exercise, its goals.
import { findSlot, forgetAttempt, lessonPath, storeAttempt } from "./attempts";
import { latest } from "./core/compilation";
import { type Child, byId, chip, hint, make, messageOf } from "./core/dom";
import { Signal, effect, watch } from "./core/signal";
import { boot, currentDocument, inputs, load, sameInputs } from "./core/state";
import { forget, remember } from "./core/storage";
import { selfContainedLink } from "./fragment";
import { showPane } from "./layout";
import type { Document, Exercise, Mark } from "./protocol.gen";

const marks = new Signal<Mark[] | undefined>(undefined);
const hintsShown = new Signal(0);

/** Whether the learner's attempt was begun on a version of the exercise that the teacher has since changed. */
const isOfOtherVersion = new Signal(false);

const solvedKey = `solved.${lessonPath}`;

export function mountLesson(showGoals: () => void): void {
  const { document: start, exercise } = boot;
  if (!start) return;
  byId("reset").onclick = () => reset(start);
  effect(() => void selfContainedLink(currentDocument()).then((link) => (byId<HTMLAnchorElement>("open").href = link)));
  if (!exercise) return;
  keepAttempt(start);
  watch(inputs, () => void (marks.value = undefined)); // they are those of the answer that was submitted
  showGoals();
  byId("check").onclick = () => {
    showGoals();
    showPane("view");
    void check(exercise);
  };
}

function reset(start: Document): void {
  load(start);
  marks.value = undefined;
  hintsShown.value = 0;
  if (boot.exercise) forget(solvedKey);
}

/** Only what the learner has changed is an attempt. An exercise that they merely saw stays the teacher's to edit. */
function keepAttempt(start: Document): void {
  const slot = findSlot();
  if (slot.attempt) {
    load(slot.attempt);
    isOfOtherVersion.value = !slot.start || !sameInputs(slot.start, start);
  }
  effect(() => {
    if (sameInputs(inputs(), start)) {
      forgetAttempt(slot);
      isOfOtherVersion.value = false;
      return;
    }
    storeAttempt(slot, currentDocument(), isOfOtherVersion.value ? undefined : { ...start, goals: boot.exercise });
  });
}

async function check(exercise: Exercise): Promise<void> {
  marks.value = undefined;
  const answer = latest.value;
  const given = await answer.ask("grade", exercise).catch((error) => [{ goal: messageOf(error), met: false }]);
  if (!sameInputs(answer.document, inputs())) return;
  marks.value = given;
  if (given.every(({ met }) => met)) remember(solvedKey, true);
}

export function goals(): Child[] {
  if (marks.value?.every(({ met }) => met)) return [make("p.solved", { role: "status" }, "✓ Solved.")];
  const hints = boot.exercise?.hints?.slice(0, hintsShown.value) ?? [];
  const unmetFirst = marks.value?.toSorted((a, b) => Number(a.met) - Number(b.met));
  return [
    make("div.help", {}, helpButton()),
    ...(isOfOtherVersion.value
      ? hint("The exercise may have changed since you began. Reset gives the present one.")
      : []),
    ...hints.map((text) => make("div.problem", {}, make("b", {}, "hint"), make("span", {}, text))).reverse(),
    ...(unmetFirst?.map(markRow) ?? hint("Press Submit when you think that you have it.")),
  ];
}

function helpButton(): Child {
  const { exercise, solution } = boot;
  if (hintsShown.value < (exercise?.hints?.length ?? 0)) return chip("Give me a hint", () => hintsShown.value++);
  return solution && chip("Show a solution", () => load(solution));
}

function markRow({ goal, met }: Mark): HTMLElement {
  return make("div.problem.try", {}, make(met ? "b.added" : "b.removed", {}, met ? "✓" : "✗"), make("span", {}, goal));
}
