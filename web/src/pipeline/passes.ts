// The passes that a pipeline runs, in order, whether it has them as flags or within a --pass-pipeline.
import { pipeline } from "../core/state";
import { type Entry, isComment, parse, print } from "./flags";

/** Returns what takes the place of a pass: itself, others, or none. */
type Change = (pass: Entry, position: number) => Entry[];

/** An op to nest in, as in `func.func(`, or else a pass with its options, as in `cse{shield=3}`, and its comma. */
const element = /[\w.]+\s*\(|([\w-]+)(?:\s*\{((?:[^{}]|\{[^{}]*\})*)\})?(\s*,)?/g;

function mapPasses(entries: Entry[], change: Change): Entry[] {
  let position = 0;
  const inText = (whole: string, name?: string, options = "", comma = "") => {
    if (!name) return whole;
    const passes = change({ name, options, on: true }, position++);
    const text = passes.map((pass) => pass.name + (pass.options && `{${pass.options}}`)).join(",");
    return text && text + comma;
  };
  return entries.flatMap((entry) => {
    if (!entry.on || isComment(entry)) return [entry];
    if (!["pass-pipeline", "p", ""].includes(entry.name)) return change({ ...entry }, position++);
    const options = entry.options.replace(element, inText).replace(/,(?=\s*(\)|$))/g, "");
    return [{ ...entry, options }];
  });
}

export function passesIn(text: string): Entry[] {
  const passes: Entry[] = [];
  mapPasses(parse(text), (pass) => {
    passes.push(pass);
    return [pass];
  });
  return passes;
}

/** Changes the pipeline pass by pass. If none changes, its text keeps its layout. */
export function editPasses(change: Change): void {
  const entries = parse(pipeline.value);
  const changed = print(mapPasses(entries, change));
  if (changed !== print(mapPasses(entries, (pass) => [pass]))) pipeline.value = changed;
}
