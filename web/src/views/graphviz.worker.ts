// Lays graphs out with Graphviz, away from the page's thread.
import { instance } from "@viz-js/viz";

export type Layout = { svg: string } | { error: string };

const graphviz = instance();

onmessage = async ({ data }: MessageEvent<string>) => {
  let layout: Layout;
  try {
    layout = { svg: (await graphviz).renderString(data, { format: "svg" }) };
  } catch (error) {
    layout = { error: String(error) };
  }
  postMessage(layout);
};
