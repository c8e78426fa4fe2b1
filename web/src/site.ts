// The script of the lessons' and the reference's pages.
import { byId } from "./core/dom";
import { recall } from "./core/storage";
import { mountTheme } from "./core/theme";

function all(selector: string, within: ParentNode = document): HTMLElement[] {
  return [...within.querySelectorAll<HTMLElement>(selector)];
}

function filterReference(query: string): void {
  const terms = query.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = ({ textContent }: HTMLElement) => terms.every((term) => textContent.toLowerCase().includes(term));
  for (const entry of all("article")) entry.hidden = !matches(entry);
  for (const patterns of all("article:not([hidden]) details")) {
    const rows = all("div", patterns);
    const some = terms.length > 0 && rows.some(matches);
    for (const row of rows) row.hidden = some && !matches(row);
    patterns.toggleAttribute("open", some);
  }
  for (const section of all("section")) section.hidden = all("article:not([hidden])", section).length === 0;
  for (const preamble of all("section > :is(p, dl), .contents")) preamble.hidden = terms.length > 0;
  byId("no-match").hidden = all("article:not([hidden])").length > 0;
}

mountTheme();
for (const item of all("[data-lesson]")) item.classList.toggle("solved", !!recall(`solved.${item.dataset.lesson}`));
const filter = document.querySelector<HTMLInputElement>("#filter");
filter?.addEventListener("input", () => filterReference(filter.value));
