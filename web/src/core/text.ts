/** How many characters two texts, or lines two lists, have in common at their start, and how many more at their end. */
export function sharedEnds<T extends string | string[]>(a: T, b: T): { head: number; tail: number } {
  const shortest = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shortest && a[head] === b[head]) head++;
  while (head + tail < shortest && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return { head, tail };
}

export function unspaced(text: string): string {
  return text.replace(/\s/g, "");
}
