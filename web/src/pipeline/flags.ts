// The pipeline is mlir-opt's flags as text. The list is only a view of that text,
// in which a pass that is switched off is a comment.
import { pipeline } from "../core/state";

export interface Entry {
  /** The pass's name, or "" for a comment. */
  name: string;
  /** Its options without their quotes, or the comment's text. */
  options: string;
  on: boolean;
  /** The comment that ends its line. */
  comment?: string;
}

const words = /#.*|(?:"[^"]*"?|'[^']*'?|[^\s"'])+/g;

export function parse(text: string, on = true): Entry[] {
  const entries: Entry[] = [];
  let end = 0;
  for (const { 0: word, index } of text.matchAll(words)) {
    const endsLine = word.startsWith("#") && !text.slice(end, index).includes("\n");
    end = index + word.length;
    const bare = word.replace(/"([^"]*)"?|'([^']*)'?/g, "$1$2");
    const [, name, options = ""] = /^--?([\w-]+)(?:=(.*))?$/s.exec(bare) ?? [];
    const last = entries.at(-1);
    if (on && /^#\s*--\w/.test(word)) entries.push(...parse(word.slice(1), false));
    else if (last && endsLine) last.comment = word;
    else if (name) entries.push({ name, options, on });
    else if (last?.name === "pass-pipeline" && !last.options) last.options = bare;
    else if (word !== "\\") entries.push({ name: "", options: word, on });
  }
  return entries;
}

/** Quotes as passes.ShellWord does, whose words the server reads back. */
function quoted(text: string): string {
  if (/^[\w=,.:+@/-]*$/.test(text)) return text;
  return `'${text.replaceAll("'", `'"'"'`)}'`;
}

function flag({ name, options }: Entry): string {
  return name ? `--${name}${options && `=${quoted(options)}`}` : options;
}

function line(entry: Entry): string {
  const text = entry.on ? flag(entry) : `# ${flag(entry).replaceAll("\n", " ")}`;
  return entry.comment ? `${text} ${entry.comment}` : text;
}

export function print(entries: Entry[]): string {
  return entries.map(line).join("\n");
}

export function isComment({ name, options }: Entry): boolean {
  return !name && options.startsWith("#");
}

/** Moves a pass, with the comments above it and on its line. The positions count passes alone. */
export function movePass(from: number, to: number): void {
  const hasPass = (group: Entry[]) => group.some(({ name }) => name);
  const groups: Entry[][] = [];
  for (const entry of parse(pipeline.value)) {
    const last = groups.at(-1);
    const mayStartGroup = !!entry.name || isComment(entry);
    if (!last || (mayStartGroup && hasPass(last))) groups.push([entry]);
    else last.push(entry);
  }
  if (!hasPass(groups[to] ?? [])) return;
  groups.splice(to, 0, ...groups.splice(from, 1));
  pipeline.value = print(groups.flat());
}

export function edit(change: (entries: Entry[]) => void): void {
  const entries = parse(pipeline.value);
  change(entries);
  pipeline.value = print(entries);
}

export function append(...passes: { name: string; options?: string }[]): void {
  edit((entries) => entries.push(...passes.map(({ name, options = "" }) => ({ name, options, on: true }))));
}

const option = /([\w-]+)(?:=(\{[^}]*\}|\S*))?/g;

export function optionsOf(entry: Entry): Map<string, string> {
  const pairs = [...entry.options.matchAll(option)];
  return new Map(pairs.map(([, name = "", value = "true"]) => [name, value.replace(/^\{(.*)\}$/s, "$1")]));
}

/** Sets an option, or removes it for "". */
export function setOption(entry: Entry, name: string, value: string): void {
  const options = [...optionsOf(entry).set(name, value.trim())].filter(([, text]) => text);
  entry.options = options.map(([key, text]) => `${key}=${/\s/.test(text) ? `{${text}}` : text}`).join(" ");
}
