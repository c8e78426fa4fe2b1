// The compiler's own descriptions of its ops and passes.
import type { Catalog, OpDoc, PassDoc } from "../protocol.gen";
import { make } from "./dom";
import { Signal, pause } from "./signal";

export const catalog = new Signal<Catalog>({ ops: [], passes: [], natives: [] });

export async function loadCatalog(): Promise<void> {
  for (;;) {
    const response = await fetch("/api/catalog").catch(() => undefined);
    if (response?.ok) return void (catalog.value = (await response.json()) as Catalog);
    await pause(3000);
  }
}

/** Inside a function, func's ops may go without their prefix, as builtin's may anywhere. */
export function findOp(name: string): OpDoc | undefined {
  const names = [name, `func.${name}`, `builtin.${name}`];
  return catalog.value.ops.find((op) => names.includes(op.name));
}

export function findPass(name: string): PassDoc | undefined {
  return catalog.value.passes.find((pass) => pass.name === name);
}

/** A card of documentation: a name, a sentence, and a table of the rows that have a value. */
export function card(name: string, summary: string, rows: [string, string | undefined][] = []): HTMLElement {
  const table = rows.flatMap(([term, text]) => (text ? [make("dt", {}, term), make("dd", {}, text)] : []));
  return make(
    "div.card",
    {},
    make("code", {}, name),
    make("p", {}, summary),
    table.length > 0 && make("dl", {}, ...table),
  );
}

/** Adds a link to the reference, for a card that the pointer can reach. */
export function linked(described: HTMLElement | undefined): HTMLElement | undefined {
  const href = `/reference#${described?.querySelector("code")?.textContent}`;
  described?.append(make("a", { href, target: "_blank" }, "Reference"));
  return described;
}

/** The card of the op that a word names, in quotes or not, if it names one. */
export function describeOp(word: string): HTMLElement | undefined {
  const op = findOp(word.replaceAll('"', ""));
  return op && opCard(op);
}

export function opCompletions() {
  return catalog.value.ops.map((op) => ({ label: op.name, info: () => opCard(op) }));
}

function opCard({ name, summary, operands, results, attributes }: OpDoc): HTMLElement {
  return card(name, summary, [
    ["operands", operands?.join(", ")],
    ["results", results?.join(", ")],
    ["attributes", attributes?.join(", ")],
  ]);
}

export function passCard({ name, summary, options = [] }: PassDoc): HTMLElement {
  return card(
    `--${name}`,
    summary,
    options.map((option) => [option.name, option.summary]),
  );
}
