// The Graph view. The server writes DOT, and Graphviz lays it out in a worker.
import { type Compilation, shown } from "../core/compilation";
import { type Child, button, dropdown, make, saveFile, symbolButton, toggle } from "../core/dom";
import { clearSelection, lineage, select } from "../core/selection";
import { Signal, effect } from "../core/signal";
import { setView, view, viewSwitch } from "../core/state";
import type { Camera, GraphQuery, Step } from "../protocol.gen";
import type { Layout } from "./graphviz.worker";
import { PanZoom } from "./panzoom";
import { chosenFunction, searchText } from "./steps";

const kinds: [string, string][] = [
  ["data", "Data flow"],
  ["control", "Control flow"],
  ["calls", "Calls"],
  ["iterations", "Iteration space"],
];

/** The ops whose regions the user has collapsed or expanded. Their numbers hold for one compilation. */
const toggled = new Signal<{ in?: Compilation; ops: number[] }>({ ops: [] });
const focused = viewSwitch("focus");
const drawn = new Signal<PanZoom | undefined>(undefined);

export function graphQuery(step: Step): GraphQuery {
  return {
    step: step.index,
    kind: view.value.graph ?? "data",
    function: chosenFunction(),
    toggled: toggled.value.in === shown.value ? toggled.value.ops : [],
    focus: focused.value ? lineage.value?.related : undefined,
  };
}

let worker: Worker | undefined;

/** Graphviz cannot be interrupted, so a layout that is no longer wanted ends its worker. */
function layOut(dot: string, stale: AbortSignal): Promise<string> {
  const busy = worker ?? new Worker("/static/graphviz.js");
  worker = undefined;
  const stop = () => busy.terminate();
  stale.addEventListener("abort", stop);
  return new Promise((resolve, reject) => {
    busy.onerror = () => reject(new Error("Graphviz could not be loaded"));
    busy.onmessage = ({ data }: MessageEvent<Layout>) => {
      if ("error" in data) return reject(new Error(data.error));
      stale.removeEventListener("abort", stop);
      worker = busy;
      resolve(data.svg);
    };
    busy.postMessage(dot);
  });
}

/** Returns the graph's element, and what to do once it is on the page. */
export async function makeGraph(compilation: Compilation, query: GraphQuery, stale: AbortSignal) {
  const dot = await compilation.ask("draw", query, stale);
  const svg = await layOut(dot, stale);
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("svg");
  if (!picture) throw new Error("Graphviz drew nothing");
  for (const title of picture.querySelectorAll("title")) title.remove(); // they hold only Graphviz's node names
  const canvas = new PanZoom(picture, (target) => onTap(compilation, target));
  const controls = [
    symbolButton("+", "Zoom in", () => canvas.zoom(1.25)),
    symbolButton("−", "Zoom out", () => canvas.zoom(0.8)),
    button("Fit", () => canvas.fit()),
    button("SVG", () => saveFile("graph.svg", svg), "Download as SVG"),
    button("DOT", () => saveFile("graph.dot", dot), "Download as DOT"),
  ];
  const mounted = () => {
    if (view.value.camera) canvas.middle = view.value.camera;
    else openOn(canvas, picture);
    drawn.value = canvas;
  };
  return { element: make("div.graph", {}, canvas.element, make("div.controls", {}, ...controls)), mounted };
}

/** Shows the whole graph or, if it could not be read at that size, the function with the first change. */
function openOn(canvas: PanZoom, picture: SVGSVGElement): void {
  const readable = 0.55;
  canvas.fit();
  const change = picture.querySelector(".node.added, .node.edited, .node.moved") ?? picture.querySelector(".node");
  if (canvas.camera.scale >= readable || !change) return;
  const { top, bottom } = change.getBoundingClientRect();
  const holdsChange = (box: DOMRect) => box.top <= top && bottom <= box.bottom;
  canvas.fit(
    [...picture.querySelectorAll(".cluster")].find((cluster) => holdsChange(cluster.getBoundingClientRect())),
    readable,
  );
  canvas.show(change);
}

/** The server gives each node and cluster the class "op" and its op's number. */
function opOf(element: Element | null): number {
  return Number(element?.getAttribute("class")?.match(/\bop(\d+)/)?.[1] ?? 0);
}

function onTap(compilation: Compilation, target: Element): void {
  const part = target.closest(".node, .cluster");
  const op = opOf(part);
  if (!op) return clearSelection();
  if (!part?.matches(".collapsed, .cluster")) return void select({ op });
  const ops = toggled.value.in === compilation ? toggled.value.ops : [];
  toggled.value = { in: compilation, ops: ops.includes(op) ? ops.filter((other) => other !== op) : [...ops, op] };
}

/** The part of the graph in sight. A link holds no collapsed regions, so with any the layout would not be the same. */
export function graphCamera(): Camera | undefined {
  const rearranged = toggled.value.in === shown.value && toggled.value.ops.length > 0;
  return drawn.value?.element.checkVisibility() && !rearranged ? drawn.value.middle : undefined;
}

export function mountGraph(): void {
  const opensAsLinked = new Signal(false);
  effect(() => (opensAsLinked.value = !!view.value.camera));
  effect(() => {
    const [canvas, related, text] = [drawn.value, new Set(lineage.value?.related), searchText.value];
    if (!canvas?.element.isConnected) return;
    for (const node of canvas.element.querySelectorAll(".node")) {
      node.classList.toggle("lit", related.has(opOf(node)));
      node.classList.toggle("found", text !== "" && node.textContent.includes(text));
    }
    const first = canvas.element.querySelector(".found") ?? canvas.element.querySelector(".lit");
    if (first && (text || !opensAsLinked.value)) canvas.show(first);
  });
}

export function graphTools(): Child[] {
  const kind = view.value.graph ?? "data";
  return [
    dropdown("Kind of graph", kinds, kind, (graph) => setView({ graph })),
    kind === "data" &&
      toggle("Focus", "Show only the selected op and its neighbours", focused.value, (on) => (focused.value = on)),
  ];
}
