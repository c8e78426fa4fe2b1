// The pipeline as a list: switch passes off, reorder them, and set their options in a form.
import { findPass } from "../core/catalog";
import { dropdown, empty, make, refill, symbolButton } from "../core/dom";
import { Signal, effect } from "../core/signal";
import { pipeline } from "../core/state";
import type { OptionDoc } from "../protocol.gen";
import { type Entry, edit, optionsOf, parse, setOption } from "./flags";

/** The index of the entry whose form is open. */
const opened = new Signal(-1);

export function mountList(list: HTMLElement): void {
  effect(() => {
    const rows = parse(pipeline.value).map((entry, index) => entry.name && row(entry, index));
    const nothing = make("li", {}, empty("No passes", "Add one, or choose a preset."));
    refill(list, rows.some(Boolean) ? rows : [nothing]);
  });
}

function change(index: number, apply: (entry: Entry) => void): void {
  edit((entries) => entries[index] && apply(entries[index]));
}

function move(from: number, to: number): void {
  opened.value = -1;
  edit((entries) => entries.splice(Math.max(to, 0), 0, ...entries.splice(from, 1)));
}

function row(entry: Entry, index: number): HTMLElement {
  const { name, options, on } = entry;
  const open = opened.value === index;
  const action = (symbol: string, label: string, act: () => void) => symbolButton(symbol, `${label}: ${name}`, act);
  const header = make(
    "div.pass",
    { draggable: true, ondragstart: (event) => event.dataTransfer?.setData("text/x-pass", String(index)) },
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
      make("span", {}, options),
    ),
    action("↑", "Move up", () => move(index, index - 1)),
    action("↓", "Move down", () => move(index, index + 1)),
    action("×", "Remove", () => edit((entries) => entries.splice(index, 1))),
  );
  const ondrop = ({ dataTransfer }: DragEvent) => {
    const from = dataTransfer?.getData("text/x-pass");
    if (from) move(Number(from), index);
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
  const values = optionsOf(entry);
  const fields = (pass?.options ?? []).map((option) =>
    field(option, values.get(option.name) ?? "", (value) => change(index, (e) => setOption(e, option.name, value))),
  );
  return make("div.options", {}, make("p", {}, pass?.summary ?? "Edit this one as text."), ...fields);
}

function field(option: OptionDoc, value: string, set: (value: string) => void): HTMLElement {
  const choices = option.choices?.map((choice): [string, string] => [choice, choice]);
  const control = choices
    ? dropdown(option.name, [["", `default (${option.default ?? "none"})`], ...choices], value, set)
    : make("input", { value, placeholder: option.default ?? "", spellcheck: false });
  control.onchange = () => set(control.value);
  return make("label", { title: option.summary }, option.name, control);
}
