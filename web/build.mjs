// Bundles src into ../static/assets, with the licence of each package that went in.
import { build } from "esbuild";
import { rmSync, writeFileSync } from "node:fs";
import { notices } from "./notices.mjs";

const outdir = "../static/assets";
const banner = "/* Generated from web/src by make generate. DO NOT EDIT. The explorer's help has the licences. */";

rmSync(outdir, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: [
    { in: "src/main.ts", out: "explorer" },
    { in: "src/views/graphviz.worker.ts", out: "graphviz" },
    { in: "src/styles/explorer.css", out: "explorer" },
    { in: "src/site.ts", out: "site" },
    { in: "src/styles/site.css", out: "site" },
    { in: "src/styles/fonts.css", out: "fonts" },
    { in: "src/styles/icon.svg", out: "icon" },
  ],
  outdir,
  assetNames: "[name]",
  loader: { ".woff2": "file", ".svg": "copy" },
  banner: { js: banner, css: banner },
  // The styles use light-dark(), which sets the oldest Chrome and Safari.
  target: ["chrome123", "firefox128", "safari17.5"],
  bundle: true,
  minify: true,
  lineLimit: 500,
  metafile: true,
});

writeFileSync(`${outdir}/NOTICES.txt`, notices(Object.keys(metafile.inputs)));
