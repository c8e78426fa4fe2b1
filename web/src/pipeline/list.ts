// The pipeline as a list: switch passes off, reorder them, and set their options in a form.
import { catalog, findPass } from "../core/catalog";
import { dropdown, empty, make, refill, symbolButton } from "../core/dom";
import { Signal, effect, watch } from "../core/signal";
import { pipeline } from "../core/state";
import type { OptionDoc } from "../protocol.gen";
import { type Entry, edit, movePass, optionsOf, parse, setOption } from "./flags";

/** The index of the entry whose form is open. */
const opened = new Signal(-1);

/**
 * A field reports its change as the focus leaves it, on the way to another control. That control must still be there,
 * so a change of options draws no new rows, but is written into those that stand.
 */
export function mountList(list: HTMLElement): void {
  const shape = () => parse(pipeline.value).map(({ name, on }) => [name, on]);
  watch(
    () => [shape(), opened.value, catalog.value.passes.length],
    () => {
      let position = 0;
      const rows = parse(pipeline.value).map((entry, index) => entry.name && row(entry, index, position++));
      const nothing = make("li", {}, empty("No passes", "Add one, or choose a preset."));
      refill(list, rows.some(Boolean) ? rows : [nothing]);
      showOptions(list);
    },
  );
  effect(() => showOptions(list));
}

function showOptions(list: HTMLElement): void {
  const passes = parse(pipeline.value).filter(({ name }) => name);
  for (const [index, entry] of passes.entries()) {
    const [row, values] = [list.children[index], optionsOf(entry)];
    row?.querySelector(".name span")?.replaceChildren(entry.options);
    for (const control of row?.querySelectorAll<HTMLInputElement>(".options [name]") ?? []) {
      const value = values.get(control.name) ?? "";
      if (control.value !== value) control.value = value;
    }
  }
}

function change(index: number, apply: (entry: Entry) => void): void {
  edit((entries) => entries[index] && apply(entries[index]));
}

function move(from: number, to: number): void {
  opened.value = -1;
  movePass(from, to);
}

/** The index counts all entries, and the position only the passes. */
function row(entry: Entry, index: number, position: number): HTMLElement {
  const { name, on } = entry;
  const open = opened.value === index;
  const action = (symbol: string, label: string, act: () => void) => symbolButton(symbol, `${label}: ${name}`, act);
  const remove = action("×", "Remove", () => edit((entries) => entries.splice(index, 1)));
  remove.classList.add("once");
  const header = make(
    "div.pass",
    { draggable: true, ondragstart: (event) => event.dataTransfer?.setData("text/x-pass", String(position)) },
    make("input", {
      type: "checkbox",
      checked: on,
      ariaLabel: `Run ${name}`,
      onchange: () => change(index, (e) => (e.on = !on)),
    }),
    make(
      "button.name",
      { ariaExpanded: String(open), onclick: () => (opened.value = open ? -1 : index) },
      name,
      make("span"),
    ),
    action("↑", "Move up", () => move(position, position - 1)),
    action("↓", "Move down", () => move(position, position + 1)),
    remove,
  );
  const ondrop = ({ dataTransfer }: DragEvent) => {
    const from = dataTransfer?.getData("text/x-pass");
    if (from) move(Number(from), position);
  };
  return make(
    on ? "li" : "li.off",
    { ondragover: (event) => event.preventDefault(), ondrop },
    header,
    open && form(entry, index),
  );
}

function form(entry: Entry, index: number): HTMLElement {
  const pass = findPass(entry.name);
  const fields = (pass?.options ?? []).map((option) =>
    field(option, (value) => change(index, (e) => setOption(e, option.name, value))),
  );
  return make("div.options", {}, make("p", {}, pass?.summary ?? "Edit this one as text."), ...fields);
}

function field(option: OptionDoc, set: (value: string) => void): HTMLElement {
  const choices = option.choices?.map((choice): [string, string] => [choice, choice]);
  const control = choices
    ? dropdown(option.name, [["", `default (${option.default ?? "none"})`], ...choices], "", set)
    : make("input", { placeholder: option.default ?? "", spellcheck: false });
  control.name = option.name;
  control.onchange = () => set(control.value);
  return make("label", { title: option.summary }, option.name, control);
}
