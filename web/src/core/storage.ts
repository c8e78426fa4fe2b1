// What this browser keeps between visits.
import { Signal } from "./signal";

/** Reads what this browser remembers. A frame or a private window may have no storage. */
export function recall<T>(key: string): T | undefined {
  try {
    return (JSON.parse(localStorage.getItem(`irscope.${key}`) ?? "null") as T | null) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: unknown): boolean {
  try {
    localStorage.setItem(`irscope.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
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
