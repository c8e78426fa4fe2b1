// An example inside a lesson: its way out to the explorer and, for an exercise, its goals.
import { latest } from "./core/compilation";
import { type Child, byId, chip, hint, make, messageOf } from "./core/dom";
import { Signal, effect } from "./core/signal";
import { boot, currentDocument, load } from "./core/state";
import { recall, remember } from "./core/storage";
import { selfContainedLink } from "./fragment";
import { showPane } from "./layout";
import type { Document, Exercise, Mark } from "./protocol.gen";

const marks = new Signal<Mark[] | undefined>(undefined);
const hintsShown = new Signal(0);

export function mountLesson(showGoals: () => void): void {
  const { document: start, exercise } = boot;
  byId("reset").onclick = () => start && load(start);
  effect(() => void selfContainedLink(currentDocument()).then((link) => (byId<HTMLAnchorElement>("open").href = link)));
  if (!exercise) return;
  const attempt = recall<Document>(`attempt.${location.pathname}`);
  if (attempt) load(attempt);
  effect(() => void remember(`attempt.${location.pathname}`, currentDocument()));
  showGoals();
  byId("check").onclick = () => {
    showGoals();
    showPane("view");
    void check(exercise);
  };
}

async function check(exercise: Exercise): Promise<void> {
  marks.value = undefined;
  marks.value = await latest.value.ask("grade", exercise).catch((error) => [{ goal: messageOf(error), met: false }]);
  if (marks.value.every(({ met }) => met)) remember(`solved.${location.pathname.replace(/\/\d+$/, "")}`, true);
}

export function goals(): Child[] {
  if (marks.value?.every(({ met }) => met)) return [make("p.solved", { role: "status" }, "✓ Solved.")];
  const hints = boot.exercise?.hints?.slice(0, hintsShown.value) ?? [];
  const unmetFirst = marks.value?.toSorted((a, b) => Number(a.met) - Number(b.met));
  return [
    make("div.help", {}, helpButton()),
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
