// What this browser keeps between visits.
import { Signal } from "./signal";

/** Every tab shares the first. Each has its own of the second, which outlasts a reload. */
type Area = "localStorage" | "sessionStorage";

const prefix = "irscope.";

/** Reads what this browser remembers. A frame or a private window may have no storage. */
export function recall<T>(key: string, area: Area = "localStorage"): T | undefined {
  try {
    return (JSON.parse(window[area].getItem(prefix + key) ?? "null") as T | null) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: unknown, area: Area = "localStorage"): boolean {
  try {
    window[area].setItem(prefix + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function forget(key: string): void {
  if (rememberedKeys().includes(key)) localStorage.removeItem(prefix + key);
}

export function rememberedKeys(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : []));
  } catch {
    return [];
  }
}

/** A signal that keeps its value across visits. */
export class Preference<T> extends Signal<T> {
  constructor(
    private key: string,
    initial: T,
  ) {
    super(recall<T>(key) ?? initial);
  }

  save(value: T): void {
    this.value = value;
    remember(this.key, value);
  }
}
