// The page's state is held in signals. An effect runs again, once per burst of
// changes, whenever a signal that it read has changed.

let running: Effect | undefined;
const due = new Set<Effect>();

export class Signal<T> {
  private readers = new Set<Effect>();

  constructor(private current: T) {}

  get value(): T {
    if (running) {
      this.readers.add(running);
      running.sources.push(this.readers);
    }
    return this.current;
  }

  set value(next: T) {
    if (Object.is(next, this.current)) return;
    this.current = next;
    if (due.size === 0) queueMicrotask(flush);
    for (const reader of this.readers) due.add(reader);
  }
}

class Effect {
  sources: Set<Effect>[] = [];

  constructor(private body: () => void) {}

  run(): void {
    for (const readers of this.sources.splice(0)) readers.delete(this);
    within(this, this.body);
  }
}

function within(reader: Effect | undefined, body: () => void): void {
  const outer = running;
  running = reader;
  try {
    body();
  } catch (error) {
    reportError(error); // one broken view must not stop the others
  }
  running = outer;
}

function flush(): void {
  for (const reader of due) {
    due.delete(reader);
    reader.run();
  }
}

export function effect(body: () => void): void {
  new Effect(body).run();
}

/**
 * Calls `act` with the value of `read` whenever its JSON changes. `stale` aborts as
 * soon as there is a newer value, which is how no late answer replaces a newer one.
 */
export function watch<T>(read: () => T, act: (value: T, stale: AbortSignal) => void | Promise<void>): void {
  let last: string | undefined | null = null;
  let controller = new AbortController();
  effect(() => {
    const value = read();
    const key = JSON.stringify(value);
    if (key === last) return;
    last = key;
    controller.abort();
    controller = new AbortController();
    within(undefined, () => void act(value, controller.signal));
  });
}

/** Resolves after a while, or never if `stale` aborts first. */
export function pause(milliseconds: number, stale?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    setTimeout(() => {
      if (!stale?.aborted) resolve();
    }, milliseconds);
  });
}
