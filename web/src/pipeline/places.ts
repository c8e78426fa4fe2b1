// Finds an op of one source in the next. Only the texts are compared, so it is all one
// whether the user typed, pasted, pressed Format, or saved the file that the page follows.
import { sharedEnds, unspaced } from "../core/text";

/** Returns a place such as 12, 12:5 or 12:5:2 as it is in the new source, unless its op is gone. */
export function movePlace(place: string, oldSource: string, newSource: string): string | undefined {
  const [line = 0, column = 0, ...rank] = place.split(":").map(Number);
  const [before, after] = [oldSource.split("\n"), newSource.split("\n")];
  const old = before[line - 1];
  if (old === undefined) return place;
  const index = moveLine(line - 1, column, before, after);
  if (index === undefined) return undefined;
  return (column ? [index + 1, moveColumn(column, old, after[index] ?? ""), ...rank] : [index + 1]).join(":");
}

function moveLine(index: number, column: number, before: string[], after: string[]): number | undefined {
  const { head, tail } = sharedEnds(before, after);
  if (index < head) return index;
  if (index >= before.length - tail) return index + after.length - before.length;
  const [removed, added] = [before.slice(head, before.length - tail), after.slice(head, after.length - tail)];
  if (removed.length === 1 && added.length === 1) return added[0]?.trim() ? index : undefined;

  // Among the lines that changed, the op is known by all of its line, or else by its results and its name.
  const old = before[index] ?? "";
  for (const text of [old, old.slice(0, Math.max(column - 1, 0)) + wordAt(old, column)].map(unspaced)) {
    const holders = (lines: string[]) => lines.flatMap((line, i) => (text && unspaced(line).includes(text) ? [i] : []));
    const found = holders(added)[holders(removed).indexOf(index - head)];
    if (found !== undefined) return head + found;
  }
  return undefined;
}

function moveColumn(column: number, before: string, after: string): number {
  const word = wordAt(before, column);
  const { head, tail } = sharedEnds(before, after);
  if (column - 1 + word.length <= head) return column;
  if (column - 1 >= before.length - tail) return column + after.length - before.length;
  return after.indexOf(word) + 1 || column;
}

function wordAt(line: string, column: number): string {
  return /^\S*/.exec(line.slice(Math.max(column - 1, 0)))?.[0] ?? "";
}
