// The selected op, which every view lights up together with its ancestors and descendants.
import type { Lineage, TraceQuery } from "../protocol.gen";
import { shown } from "./compilation";
import { Signal, watch } from "./signal";
import { hasLineage, setView, view } from "./state";

export const lineage = new Signal<Lineage | undefined>(undefined);

/** The name of the value that was clicked, whose other mentions are marked. */
export const pickedValue = new Signal("");

let choosing = new AbortController();

export async function select(query: TraceQuery): Promise<void> {
  choosing.abort();
  choosing = new AbortController();
  pickedValue.value = query.value ?? "";
  if (!hasLineage || shown.value.outcome.value?.log) return;
  const found = await shown.value.ask("trace", query, choosing.signal);
  lineage.value = found.op ? found : undefined;
  setView({ selection: lineage.value?.anchor });
}

export function clearSelection(): void {
  choosing.abort();
  pickedValue.value = "";
  setView({ selection: undefined });
}

/** Finds the selected op again in each new compilation, whose ops have other numbers. */
export function followSelection(onLost: () => void): void {
  let resolvedIn = shown.value;
  watch(
    () => ({ compilation: shown.value, done: !!shown.value.outcome.value, anchor: view.value.selection }),
    async ({ compilation, done, anchor }, stale) => {
      if (compilation === resolvedIn && anchor === lineage.value?.anchor) return;
      lineage.value = undefined;
      if (!anchor || !done || !hasLineage || compilation.crashed) return;
      const found = await compilation.ask("trace", { anchor }, stale);
      resolvedIn = compilation;
      if (found.op) lineage.value = found;
      else onLost();
    },
  );
}
