// Elements are only ever built from nodes and text, never from markup, so a user's text stays text.
import { effect } from "./signal";

export type Child = Node | string | false | undefined;
type Tag = keyof HTMLElementTagNameMap;

/** Makes an element from a selector such as "button.quiet", its properties and its children. */
export function make<T extends Tag>(
  selector: T | `${T}.${string}`,
  properties: Partial<HTMLElementTagNameMap[T]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[T] {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag as T), properties);
  element.classList.add(...classes.filter(Boolean));
  fill(element, children);
  return element;
}

export function fill(parent: Element, children: Child[]): void {
  const fragment = document.createDocumentFragment();
  for (const child of children) if (child) fragment.append(child);
  parent.replaceChildren(fragment);
}

/** Refills an element, and gives the focus back to the control that took the place of the one that had it. */
export function refill(parent: Element, children: Child[]): void {
  const controls = () => [...parent.querySelectorAll<HTMLElement>("button, input, select")];
  const active = document.activeElement as HTMLElement;
  const focused = parent.contains(active) ? controls().indexOf(active) : -1;
  fill(parent, children);
  if (focused >= 0) controls()[focused]?.focus({ preventScroll: true });
}

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element as T;
}

export function closest<T extends Element = HTMLElement>(event: Event, selector: string): T | undefined {
  return (event.target instanceof Element && event.target.closest<T>(selector)) || undefined;
}

/** Scrolls a pane, and not the page around it, so that a part of it shows. */
export function scrollTo(pane: Element, part: Element | null | undefined, centred = false): void {
  if (!part) return;
  const [box, frame] = [part.getBoundingClientRect(), pane.getBoundingClientRect()];
  const nearest = (before: number, after: number) => Math.min(before, Math.max(after, 0));
  pane.scrollLeft += nearest(box.left - frame.left, box.right - frame.right);
  pane.scrollTop += centred
    ? box.top - frame.top - frame.height / 3
    : nearest(box.top - frame.top, box.bottom - frame.bottom);
}

export function button(label: string, onclick: (event: MouseEvent) => void, title = ""): HTMLButtonElement {
  return make("button.quiet", { onclick, title }, label);
}

/** A button whose label is a symbol, and so needs words for screen readers. */
export function symbolButton(symbol: string, label: string, onclick: () => void): HTMLButtonElement {
  return make("button.quiet", { onclick, title: label, ariaLabel: label }, symbol);
}

/** A button that reads as a link to some place in the compilation. */
export function link(label: Child, onclick: () => unknown, title = ""): HTMLButtonElement {
  return make("button.place", { onclick, title }, label);
}

export function chip(label: string, onclick: () => unknown, title = ""): HTMLButtonElement {
  return make("button.chip", { onclick, title }, label);
}

export function toggle(label: string, title: string, on: boolean, set: (on: boolean) => void): HTMLButtonElement {
  return make("button.toggle", { title, ariaPressed: String(on), onclick: () => set(!on) }, label);
}

export function dropdown(label: string, choices: [string, string][], value: string, set: (value: string) => void) {
  const options = choices.map(([choice, text]) => new Option(text, choice, false, choice === value));
  const select: HTMLSelectElement = make("select", { ariaLabel: label, onchange: () => set(select.value) }, ...options);
  return select;
}

/** Keeps a tab list in step with its choices, each a name and a label. */
export function tabs<T extends string>(
  list: HTMLElement,
  choices: () => [T, string][],
  get: () => T,
  set: (name: T) => void,
) {
  effect(() => {
    const tab = ([name, label]: [T, string]) =>
      make("button", { role: "tab", name, ariaSelected: String(name === get()), onclick: () => set(name) }, label);
    refill(list, choices().map(tab));
  });
}

/** What a view shows when it has nothing: the state of things, and what to do next. */
export function empty(title: string, advice: string, ...actions: Child[]): HTMLElement {
  return make("div.empty", {}, make("strong", {}, title), make("p", {}, advice), ...actions);
}

export function hint(text: string): Child[] {
  return [make("p.hint", {}, text)];
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function duration(micros: number): string {
  if (micros < 1000) return `${micros} µs`;
  const [amount, unit] = micros < 1e6 ? [micros / 1e3, "ms"] : [micros / 1e6, "s"];
  return `${amount.toFixed(amount < 10 ? 1 : 0)} ${unit}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function saveFile(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function all(selector: string, within: ParentNode = document): HTMLElement[] {
  return [...within.querySelectorAll<HTMLElement>(selector)];
}
