// The reference's search. Entries whose names match come first, and then, in their sections, those that mention the words.
import { all, byId } from "./core/dom";

interface Entry {
  article: HTMLElement;
  /** Holds the article's place in its section while it stands among the closest names. */
  home: Comment;
  name: string;
  /** What the entry says, without its example: most examples use ops that they are not about. */
  text: string;
}

function entryOf(article: HTMLElement): Entry {
  const home = document.createComment("");
  article.before(home);
  const text = all(":scope > :not(pre)", article).map((part) => part.textContent);
  return {
    article,
    home,
    name: bare(article.querySelector("h3 code")?.textContent ?? ""),
    text: text.join(" ").toLowerCase(),
  };
}

function bare(name: string): string {
  return name.toLowerCase().replace(/^[-!#]+/, "");
}

/** How close a name is to a query: 0 if it is the query, more as it is less so, and undefined if it does not hold it. */
function distance(name: string, query: string): number | undefined {
  const rank = [name === query, name.endsWith(`.${query}`), name.includes(query)].indexOf(true);
  return query === "" || rank < 0 ? undefined : rank;
}

function search(entries: Entry[], query: string): void {
  const terms = query.toLowerCase().split(/\s+/).filter(Boolean);
  const holdsTerms = (text: string) => terms.every((term) => text.includes(term));
  const closest: HTMLElement[][] = [[], [], []];
  for (const { article, home, name, text } of entries) {
    const rank = distance(name, bare(query.trim()));
    article.hidden = rank === undefined && !holdsTerms(text);
    if (rank !== undefined) closest[rank]?.push(article);
    else if (home.nextSibling !== article) home.after(article);
  }
  byId("best").append(...closest.flat());

  for (const patterns of all("article:not([hidden]) details")) {
    const matches = (row: HTMLElement) => holdsTerms(row.textContent.toLowerCase());
    const rows = all("div", patterns);
    const some = terms.length > 0 && rows.some(matches);
    for (const row of rows) row.hidden = some && !matches(row);
    patterns.toggleAttribute("open", some);
  }
  for (const section of all("section")) section.hidden = !section.querySelector("article:not([hidden])");
  for (const preamble of all("section > :is(p, dl), .contents")) preamble.hidden = terms.length > 0;
  byId("no-match").hidden = document.querySelector("article:not([hidden])") !== null;
}

export function mountSearch(box: HTMLInputElement): void {
  const entries = all("article").map(entryOf);
  box.addEventListener("input", () => search(entries, box.value));
}
