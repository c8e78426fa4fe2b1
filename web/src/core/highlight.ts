// One line-by-line highlighter serves the editors and the tables. It knows no
// dialect's grammar, so it works as well on a log from another compiler.

export interface Token {
  from: number;
  to: number;
  /** CSS classes. */
  kind: string;
}

/** The first rule that matches names the token. */
function grammar(rules: Record<string, RegExp>): RegExp {
  const groups = Object.entries(rules).map(([kind, pattern]) => `(?<${kind}>${pattern.source})`);
  return new RegExp(groups.join("|"), "g");
}

function either(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"));
}

const dimensions = /(?:(?:\d+|\?|\*|\[\d+\])x)+/;
const string = /"(?:[^"\\]|\\.)*"?/;
const number = /-?(?:0x[\da-fA-F]+|\d+(?:\.\d*)?(?:[eE][-+]?\d+)?)/;

const grammars = {
  mlir: grammar({
    comment: /\/\/.*/,
    op: /"[a-z]\w*\.[\w.]+"(?=\()|[a-z]\w*\.[\w.]*\w|(?:return|call|module)\b/,
    string,
    value: /%[\w$.-]*[\w$]/,
    label: /\^[\w$.]+/,
    symbol: /@(?:[\w$.]+|"(?:[^"\\]|\\.)*")/,
    attribute: /#[\w$.]+|(?:affine_map|affine_set|dense|array|strided|loc)\b/,
    type: either(/![\w$.]+/, dimensions, /(?:memref|tensor|vector|complex|tuple|index|none|[su]?i\d+|[bt]?f\d+\w*)\b/),
    keyword: /(?:to|step|iter_args|ins|outs|into|from|else|do|attributes|private|public|floordiv|ceildiv|mod)\b/,
    number: either(number, /(?:true|false)\b/),
    plain: /[\w$]+/,
  }),
  assembly: grammar({
    comment: /(?:\/\/|;|#\s).*/,
    string,
    label: /^[\w$."]+:|\.L[\w$.]+/,
    keyword: /(?<=^\s*)\.\w+|(?:[xyz]mmword|[dq]?word|byte|ptr)\b/,
    instruction: /(?<=^\s+|= )[a-z][\w.]*/,
    lanes: /%?[xyz]mm\d+|v\d+\.\d*[bhsd]\b/,
    value: /%[\w.]+/,
    number,
    plain: /[\w$.]+/,
  }),
  pipeline: grammar({
    comment: /(?<=^|\s)#.*/,
    pass: /(?<=^|\s)--?[\w-]+/,
    attribute: /[\w-]+(?==)/,
    number,
    plain: /[\w.-]+/,
  }),
  pdll: grammar({
    comment: /\/\/.*/,
    string,
    keyword: /(?:Pattern|Constraint|Rewrite|let|replace|erase|rewrite|with|benefit|return|op|attr|type)\b|#include/,
    type: /(?:Op|Value|ValueRange|Attr|Type|TypeRange)\b/,
    op: /[a-z]\w*\.[\w.]*\w(?=>)|pdl\.\w+/,
    value: /%\w+/,
    number,
    plain: /\w+/,
  }),
};

export type Language = keyof typeof grammars;

/** Past this much of a line, such as a large constant, the rest stays plain. */
const longest = 4000;

export function tokenize(line: string, language: Language): Token[] {
  const tokens: Token[] = [];
  for (const { 0: text, index, groups = {} } of line.slice(0, longest).matchAll(grammars[language])) {
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined);
    const hue = kind === "op" ? ` ${dialectClass(text.replace('"', "").split(".")[0] ?? "")}` : "";
    if (kind !== "plain") tokens.push({ from: index, to: index + text.length, kind: `t-${kind}${hue}` });
  }
  return tokens;
}

/** Dialects that share a colour are seldom seen together. */
const hues = [
  "func builtin module return call",
  "arith index",
  "affine tensor",
  "scf",
  "memref bufferization",
  "vector",
  "linalg cf",
  "llvm",
  "math ub transform",
].map((names) => names.split(" "));

/** The class that gives a dialect its colour, the same in code and in charts. */
export function dialectClass(dialect: string): string {
  const known = hues.findIndex((names) => names.includes(dialect));
  const hash = [...dialect].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
  return `hue${known >= 0 ? known : 1 + (hash % (hues.length - 1))}`;
}

/** The class that gives a source line its colour, the same in the editor and in the assembly. */
export function sourceLineClass(line: number): string {
  return `hue${1 + (line % (hues.length - 1))}`;
}
