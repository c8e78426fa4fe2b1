// Bundles src into ../static/assets, with the licence of each package that went in.
import { build } from "esbuild";
import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";

const outdir = "../static/assets";
const banner = "/* Generated from web/src by make generate. DO NOT EDIT. Licences: NOTICES.txt */";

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
  target: ["chrome120", "firefox128", "safari17.5"],
  bundle: true,
  minify: true,
  lineLimit: 500,
  metafile: true,
});

const folders = Object.keys(metafile.inputs).flatMap(
  (input) => input.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
);
const notices = [...new Set(folders)].sort().map((folder) => {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `== ${name} ${version} (${license}) ==\n\n${file ? readFileSync(`${folder}/${file}`, "utf8") : ""}`;
});
writeFileSync(`${outdir}/NOTICES.txt`, [readFileSync("notices.txt", "utf8"), ...notices].join("\n"));
