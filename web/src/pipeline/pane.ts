// The pipeline's pane: its text, its list, presets, and suggestions.
import { type CompletionContext, type CompletionResult, autocompletion } from "@codemirror/autocomplete";
import { redo, undo } from "@codemirror/commands";
import { EditorView } from "@codemirror/view";
import { card, catalog, findPass, passCard } from "../core/catalog";
import { latest, shown } from "../core/compilation";
import { button, byId, chip, closest, fill, make, tabs } from "../core/dom";
import { copy, menuItem, popover, toast } from "../core/overlay";
import { Signal, effect, pause, watch } from "../core/signal";
import { editable, pipeline } from "../core/state";
import { Preference } from "../core/storage";
import { createEditor, hoverCards } from "../editor/editor";
import { append } from "./flags";
import { mountList } from "./list";
import { isPreset, presets } from "./presets";
import { followPlaces } from "./whatif";

export const pipelineTab = new Preference<"text" | "list">("pipelineTab", "text");

/** The passes that would change the IR at the end of the pipeline. */
const suggested = new Signal<string[]>([]);

export function mountPipeline(): EditorView {
  const describe = (text: string) => {
    const pass = findPass(text.replace(/^-+/, ""));
    return pass && passCard(pass);
  };
  const editor = createEditor({
    name: "pipeline",
    parent: byId("pipeline-text"),
    text: pipeline,
    language: "pipeline",
    hint: "mlir-opt's flags, such as --canonicalize --cse",
    extensions: [
      EditorView.lineWrapping,
      autocompletion({ override: [complete], icons: false }),
      hoverCards("pipeline", describe),
    ],
  });
  byId("copy-command").onclick = async () => copy(await latest.value.ask("command", null), "the irscope opt command");
  if (!editable) return editor;

  tabs(
    byId("pipeline-tabs"),
    () => [
      ["text", "Text"],
      ["list", "List"],
    ],
    () => pipelineTab.value,
    (tab) => pipelineTab.save(tab),
  );
  effect(() => ["text", "list"].forEach((tab) => (byId(`pipeline-${tab}`).hidden = tab !== pipelineTab.value)));
  mountList(byId("pipeline-list"));
  byId("add-pass").onclick = openPicker;
  byId("presets").onclick = openPresets;
  byId("pipeline").onkeydown = (event) => undoFromButtons(event, editor);
  suggest();
  followPlaces();
  return editor;
}

/** The last pipeline that a preset replaced, other than a preset. */
let replaced = "";

function openPresets(): void {
  const choose = (title: string, flags: string[]) => {
    const before = pipeline.value;
    if (!isPreset(before)) replaced = before;
    pipeline.value = flags.join("\n");
    toast(
      `The pipeline is now “${title}”.`,
      button("Undo", () => (pipeline.value = before)),
    );
  };
  const items = presets.map(([title, flags]) => menuItem(title, flags.join(" "), () => choose(title, flags)));
  const canGoBack = replaced !== "" && replaced !== pipeline.value;
  const back = canGoBack && menuItem("Back to your pipeline", replaced, () => (pipeline.value = replaced));
  popover(byId("presets"), back, ...items);
}

/** The List and the buttons change the pipeline's text, so its editor can undo what they did. */
function undoFromButtons(event: KeyboardEvent, editor: EditorView): void {
  const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
  if (!isUndo || !closest(event, "button, select, [type=checkbox]")) return;
  event.preventDefault();
  (event.shiftKey ? redo : undo)(editor);
}

function complete(context: CompletionContext): CompletionResult | null {
  const flag = context.matchBefore(/(?<=^|\s)--?[\w-]*/);
  if (flag) {
    const options = catalog.value.passes.map((pass) => ({
      label: `--${pass.name}`,
      boost: suggested.value.includes(pass.name) ? 10 : 0,
      info: () => passCard(pass),
    }));
    // Enter after a finished name must start a new line.
    return findPass(flag.text.slice(2)) && !context.explicit ? null : { from: flag.from, options };
  }
  const inOptions = /.*--([\w-]+)=(?:["'](?:[^"']* )?)?([\w-]*)$/;
  const [, name = "", typed = ""] = context.matchBefore(/--.*/)?.text.match(inOptions) ?? [];
  const options = findPass(name)?.options?.map((option) => ({
    label: `${option.name}=`,
    info: () => card(option.name, option.summary, [["default", option.default]]),
  }));
  return options ? { from: context.pos - typed.length, options } : null;
}

function openPicker(): void {
  const results = make("div.results");
  const search = make("input", { type: "search", placeholder: "Search the passes", ariaLabel: "Search the passes" });
  const list = () => {
    const terms = search.value.toLowerCase().split(/\s+/);
    const rank = (name: string) => Number(name === search.value) * 2 + Number(suggested.value.includes(name));
    const items = catalog.value.passes
      .filter(({ name, summary }) => terms.every((term) => `--${name} ${summary}`.toLowerCase().includes(term)))
      .sort((a, b) => rank(b.name) - rank(a.name))
      .map(({ name, summary }) => {
        const item = menuItem(name, summary, () => append({ name }));
        if (suggested.value.includes(name)) item.firstElementChild?.append(make("em", {}, "changes this IR"));
        return item;
      });
    fill(results, items.length > 0 ? items : [make("p", {}, "No pass matches. Try fewer words.")]);
  };
  search.oninput = list;
  search.onkeydown = ({ key }) => void (key === "Enter" && results.querySelector("button")?.click());
  list();
  popover(byId("add-pass"), search, results);
}

function suggest(): void {
  watch(
    () => shown.value.outcome.value && shown.value,
    async (compilation, stale) => {
      if (!compilation) return;
      await pause(600, stale); // it tries every pass, so it waits until typing rests
      const hopeless = compilation.crashed || compilation.outcome.value?.log;
      suggested.value = hopeless ? [] : await compilation.ask("suggest", null, stale).catch(() => []);
    },
  );
  effect(() => {
    const chips = suggested.value.map((name) => chip(`+ ${name}`, () => append({ name }), findPass(name)?.summary));
    fill(byId("suggestions"), chips.length > 0 ? [make("span", {}, "Try next"), ...chips] : []);
  });
}
