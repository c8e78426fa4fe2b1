// Gathers the licence of everything that goes into the bundles.
//
// Viz.js comes without its licence, or those of the libraries that are compiled into it, so licences/ has them:
// expat.txt and epl-1.0.txt are the COPYING of Expat 2.8.5 and of Graphviz 14.1.2, epl-2.0.txt is SPDX's text,
// and viz-js.txt is the MIT licence under the copyright line of Viz.js's own header.
import { readFileSync, readdirSync } from "node:fs";

const read = (path) => readFileSync(path, "utf8");
const notice = (title, ...texts) => [`== ${title} ==`, ...texts].join("\n\n");

function noticesOfViz(folder, title) {
  // Viz.js records which sources it was built from.
  const sourceOf = (name) => read(`${folder}/lib/provenance.json`).match(`https://[^"]*/${name}-[\\d.]+\\.tar\\.gz`)[0];
  return [
    notice(title, read("licences/viz-js.txt")),
    notice("Expat, within Viz.js (MIT)", `Source: ${sourceOf("expat")}`, read("licences/expat.txt")),
    notice(
      "Graphviz, within Viz.js (Eclipse Public License)",
      `Source, with its copyright notices: ${sourceOf("graphviz")}\nBoth versions of the licence follow.`,
      read("licences/epl-1.0.txt"),
      read("licences/epl-2.0.txt"),
    ),
  ];
}

function noticesOfPackage(folder) {
  const { name, version, license } = JSON.parse(read(`${folder}/package.json`));
  const title = `${name} ${version} (${license})`;
  if (name === "@viz-js/viz") return noticesOfViz(folder, title);
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} comes without its licence: add it to web/licences and web/notices.mjs`);
  return [notice(title, read(`${folder}/${file}`))];
}

/** Returns the notices for the packages that some files belong to. */
export function notices(files) {
  const folders = files.flatMap((file) => file.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  const texts = [...new Set(folders)].sort().flatMap(noticesOfPackage);
  return ["The explorer's bundles include the packages below.\n", ...texts].join("\n");
}
