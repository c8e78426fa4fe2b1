// A table of code of any length. It is laid out in blocks, and only those near
// the screen are fetched and drawn; the rest are empty boxes of about the right height,
// which split into smaller ones as they come near.
import type { Compilation } from "../core/compilation";
import { all, closest, fill, make, plural, scrollTo } from "../core/dom";
import type { Language } from "../core/highlight";
import { lineage, pickedValue, select } from "../core/selection";
import type { LocateQuery, Outline, Pane, Row } from "../protocol.gen";
import { drawCell } from "./cells";

/** A block of more rows than this is not drawn, but split into as many blocks. */
const blockRows = 40;

/** Some rows, either shown or folded into one. */
interface Part {
  from: number;
  to: number;
  folded: boolean;
}

interface Block {
  parts: Part[];
  element: HTMLElement;
  drawn?: Promise<void>;
}

type Search = Pick<LocateQuery, "text" | "ops" | "deepest">;

export interface TableSetup {
  compilation: Compilation;
  pane: Pane;
  language: Language;
  searched: string;
}

function partsOf({ total, hunks = [] }: Outline): Part[] {
  if (hunks.length === 0) return [{ from: 0, to: total, folded: false }];
  const parts: Part[] = [];
  const addGap = (to: number) => {
    const from = parts.at(-1)?.to ?? 0;
    if (to > from) parts.push({ from, to, folded: to - from > 3 });
  };
  for (const [from, to] of hunks) {
    addGap(from);
    parts.push({ from, to, folded: false });
  }
  addGap(total);
  return parts;
}

let lastSerial = 0;

function sizeOf(parts: Part[]): number {
  return parts.reduce((rows, { from, to, folded }) => rows + (folded ? 1 : to - from), 0);
}

export class Table {
  readonly serial = ++lastSerial;
  readonly element = make("div.table", { tabIndex: 0, role: "group", ariaLabel: "Code" });
  private blocks = new Map<Element, Block>();
  private observer = new IntersectionObserver((entries) => entries.forEach((entry) => this.onApproach(entry)), {
    root: this.element,
    rootMargin: "100% 0px",
  });
  /** The row that the last search or jump ended on. */
  private cursor = -1;

  constructor(
    readonly setup: TableSetup,
    private outline: Outline,
    private stale: AbortSignal,
    private onDraw: (rows: Row[]) => void,
  ) {
    this.element.classList.toggle("split", !!outline.split);
    this.element.style.setProperty("--digits", String(String(outline.total).length));
    fill(this.element, this.makeBlocks(partsOf(outline)));
    this.element.onclick = (event) => this.onClick(event);
    stale.addEventListener("abort", () => this.observer.disconnect());
  }

  /** Draws the top, and the row that a query finds, so that the table is not seen empty or seen to jump. */
  async prepare(opening?: Search): Promise<void> {
    const first = this.blockAt(0);
    const second = this.blockAt(first?.parts.at(-1)?.to ?? 0);
    await Promise.all([first && this.draw(first), second && this.draw(second), opening && this.find(opening)]);
  }

  /** Scrolls to the next row that the query finds. */
  async reveal(query: Search): Promise<void> {
    if (await this.find(query)) this.showCursor();
  }

  showCursor(): void {
    const element = this.element.querySelector(`[data-row="${this.cursor}"]`);
    if (element && !this.inView(element)) scrollTo(this.element, element, true);
  }

  /** The first row that is mostly in sight. */
  get topRow(): number {
    const { top } = this.element.getBoundingClientRect();
    const inSight = (box: DOMRect) => box.top + box.height / 2 > top;
    const row = all(".row", this.element).find((row) => inSight(row.getBoundingClientRect()));
    return this.element.scrollTop > 0 ? Number(row?.dataset.row ?? 0) : 0;
  }

  /** Draws a row and those around it, so that it stays put, and scrolls it to the top. */
  async scrollToRow(row: number): Promise<void> {
    const blocks = [-2, -1, 0, 1, 2].map((step) => this.blockAt(row + step * blockRows, step === 0));
    await Promise.all(blocks.map((block) => block && this.draw(block)));
    const box = this.element.querySelector(`[data-row="${row}"]`)?.getBoundingClientRect();
    if (box) this.element.scrollTop += box.top - this.element.getBoundingClientRect().top;
  }

  /** Moves the cursor to the next row that the query finds, if there is one, and unfolds and draws it. */
  private async find(query: Search): Promise<boolean> {
    const { compilation, pane } = this.setup;
    const start = query.text ? this.cursor + 1 : 0;
    const row = await compilation.ask("locate", { ...query, pane, start }, this.stale);
    const block = this.blockAt(row, true);
    if (!block) return false;
    await this.draw(block);
    this.cursor = row;
    return true;
  }

  /** Marks the selection, and reports whether some of it is on screen. */
  light(within: Element = this.element): boolean {
    const [related, value] = [new Set(lineage.value?.related), pickedValue.value];
    const lit = [...within.querySelectorAll<HTMLElement>(".cell")].filter((cell) =>
      cell.classList.toggle("lit", related.has(Number(cell.dataset.op))),
    );
    for (const name of within.querySelectorAll<HTMLElement>(".t-value")) {
      name.classList.toggle("picked", name.dataset.word === value);
    }
    return within === this.element && lit.some((cell) => this.inView(cell));
  }

  /** Selects the op after the selected one, or before it. */
  selectNeighbour(direction: 1 | -1): void {
    const cells = [...this.element.querySelectorAll<HTMLElement>(".cell[data-op]")];
    const from = cells.findIndex((cell) => Number(cell.dataset.op) === lineage.value?.op);
    const ahead = direction > 0 ? cells.slice(from + 1) : cells.slice(0, Math.max(from, 0)).reverse();
    const isFirstLine = (cell: HTMLElement) => cells.find(({ dataset }) => dataset.op === cell.dataset.op) === cell;
    const next = ahead.find((cell) => isFirstLine(cell) && (from >= 0 || this.inView(cell)));
    scrollTo(this.element, next);
    if (next) void select({ op: Number(next.dataset.op) });
  }

  /** Splits blocks, and if asked unfolds, until a row is in one that can be drawn. */
  private blockAt(row: number, unfold = false): Block | undefined {
    const holds = ({ from, to }: Part) => from <= row && row < to;
    for (;;) {
      const block = [...this.blocks.values()].find(({ parts }) => parts.some(holds));
      const folded = unfold && block?.parts.find((part) => holds(part) && part.folded);
      if (folded) folded.folded = false;
      if (!block || (!folded && sizeOf(block.parts) <= blockRows)) return block;
      this.split(block);
    }
  }

  private split(block: Block): void {
    this.blocks.delete(block.element);
    this.observer.unobserve(block.element);
    block.element.replaceWith(...this.makeBlocks(block.parts));
  }

  private inView(element: Element): boolean {
    const [box, frame] = [element.getBoundingClientRect(), this.element.getBoundingClientRect()];
    return box.top >= frame.top && box.bottom <= frame.bottom;
  }

  private makeBlocks(parts: Part[]): HTMLElement[] {
    const elements: HTMLElement[] = [];
    const limit = blockRows * Math.ceil(sizeOf(parts) / blockRows ** 2);
    let [pending, size] = [[] as Part[], 0];
    const endBlock = () => {
      const block = { parts: pending, element: make("div.block") };
      block.element.style.height = `calc(${size} * var(--row))`;
      this.blocks.set(block.element, block);
      this.observer.observe(block.element);
      elements.push(block.element);
      [pending, size] = [[], 0];
    };
    for (const { from, to, folded } of parts) {
      for (let start = from; start < to;) {
        const end = folded ? to : Math.min(to, start + limit - size);
        pending.push({ from: start, to: end, folded });
        size += folded ? 1 : end - start;
        if (size === limit) endBlock();
        start = end;
      }
    }
    if (size > 0) endBlock();
    return elements;
  }

  private onApproach({ target, isIntersecting, boundingClientRect }: IntersectionObserverEntry): void {
    const block = this.blocks.get(target);
    if (!block) return;
    if (isIntersecting && sizeOf(block.parts) > blockRows) this.split(block);
    else if (isIntersecting) void this.draw(block);
    else if (block.drawn && this.blocks.size > 10 && boundingClientRect.height > 0) {
      block.element.style.height = `${boundingClientRect.height}px`;
      block.element.replaceChildren();
      block.drawn = undefined;
    }
  }

  private draw(block: Block): Promise<void> {
    block.drawn ??= this.fillBlock(block).catch((error) => {
      block.drawn = undefined; // it is tried again when it next comes near
      throw error;
    });
    return block.drawn;
  }

  private async fillBlock({ parts, element }: Block): Promise<void> {
    const rows = await this.fetch(parts.filter(({ folded }) => !folded));
    this.onDraw(rows);
    const drawPart = (part: Part) => {
      if (part.folded) return this.drawFold(part);
      return rows.splice(0, part.to - part.from).map((row, i) => this.drawRow(row, part.from + i));
    };
    fill(element, parts.flatMap(drawPart));
    element.style.height = "";
    this.light(element);
  }

  private async fetch(parts: Part[]): Promise<Row[]> {
    const [{ compilation, pane }, { rows }] = [this.setup, this.outline];
    if (parts.every(({ to }) => to <= rows.length)) return parts.flatMap(({ from, to }) => rows.slice(from, to));
    return compilation.ask("rows", { pane, ranges: parts.map(({ from, to }) => [from, to]) }, this.stale);
  }

  private drawRow({ left, right }: Row, index: number): HTMLElement {
    const { compilation, pane, language, searched } = this.setup;
    const cells = (this.outline.split ? [left, right] : [right]).map((cell) => drawCell(cell, language, searched));
    const handles = compilation.steps.value[pane.step]?.handles;
    if (handles?.includes(right?.op ?? -1)) cells.at(-1)?.classList.add("handle");
    const row = make("div.row", {}, ...cells);
    row.dataset.row = String(index);
    return row;
  }

  private drawFold(part: Part): HTMLElement {
    const onclick = () => {
      const block = this.blockAt(part.from, true);
      if (block) void this.draw(block);
    };
    return make("button.fold", { onclick }, plural(part.to - part.from, "unchanged line"));
  }

  private onClick(event: MouseEvent): void {
    const cell = closest(event, ".cell");
    if (!cell || !getSelection()?.isCollapsed) return;
    const value = closest(event, ".t-value")?.dataset.word;
    void select({ op: Number(cell.dataset.op ?? 0), value, step: this.setup.pane.step });
  }
}
