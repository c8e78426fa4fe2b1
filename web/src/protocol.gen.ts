// Code generated from session/api by go generate. DO NOT EDIT.

export interface Methods {
  compile: { params: null; event: Step[]; result: Outcome };
  show: { params: Pane; event: null; result: Outline };
  rows: { params: RowsQuery; event: null; result: Row[] };
  locate: { params: LocateQuery; event: null; result: number };
  search: { params: string; event: null; result: Sighting[] };
  touching: { params: string; event: null; result: number[] };
  trace: { params: TraceQuery; event: null; result: Lineage };
  draw: { params: GraphQuery; event: null; result: string };
  rewrites: { params: RewritesQuery; event: null; result: RewritePage };
  whyNot: { params: WhyNotQuery; event: null; result: Hearing };
  describe: { params: string; event: null; result: string };
  reformat: { params: null; event: null; result: string };
  command: { params: null; event: null; result: string };
  suggest: { params: null; event: null; result: string[] };
  run: { params: RunQuery; event: null; result: RunResult };
  check: { params: string; event: Verdict; result: Blame };
  reduce: { params: string; event: null; result: string };
  grade: { params: Exercise; event: null; result: Mark[] };
  download: { params: DownloadQuery; event: null; result: File };
  follow: { params: null; event: string; result: null };
}

export interface Anchor {
  line: number;
  column: number;
  name: string;
  occurrence?: number;
}

export interface Blame {
  rewrite?: number;
  text?: string;
}

export interface Boot {
  mode: Mode;
  document?: Document;
  file?: string;
  notice?: string;
  targets?: string[];
  examples?: Example[];
  exercise?: Exercise;
  solution?: Document;
  tasks?: Task[];
  maxBytes?: number;
  recording?: unknown;
}

export interface Camera {
  x: number;
  y: number;
  scale: number;
}

export interface Catalog {
  ops: OpDoc[];
  passes: PassDoc[];
  natives: Topic[];
}

export interface Cell {
  text: string;
  number: number;
  change?: Change;
  op?: number;
  source?: number;
  loops?: number;
  marks?: [number, number][];
  note?: string;
}

export type Change = "" | "added" | "removed" | "was" | "edited" | "left" | "moved";

export interface Diagnostic {
  severity: Severity;
  line: number;
  column: number;
  message: string;
  in?: string;
  step?: number;
  notes?: Diagnostic[];
  fix?: Fix;
}

export interface DialectCount {
  name: string;
  ops: number;
}

export interface Document {
  source: string;
  pipeline?: string;
  patterns?: string;
  target?: string;
  optimize?: boolean;
  manual?: boolean;
  view?: View;
}

export interface DownloadQuery {
  format: Format;
  step: number;
  view?: View;
}

export interface Event {
  step: number;
  verb: string;
  op: number;
  name: string;
  by?: string;
}

export interface Example {
  title: string;
  look: string;
  topic?: string;
  document: Document;
}

export interface Exercise {
  wants?: string[];
  avoids?: string[];
  has?: string[];
  lacks?: string[];
  computes?: string[];
  reference?: string;
  keeps?: string[];
  given?: string;
  assembly?: string[];
  instructions?: string[];
  prints?: string[];
  source?: string;
  pipeline?: string;
  hints?: string[];
}

export interface Failure {
  message: string;
  crash?: boolean;
}

export interface File {
  name: string;
  content: string;
}

export interface Fix {
  title: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  text: string;
}

export type Format = "text" | "filecheck" | "llvm" | "object" | "html" | "reproducer";

export interface GraphQuery {
  step: number;
  kind: string;
  function?: string;
  toggled?: number[];
  focus?: number[];
}

export interface Hearing {
  tries: Try[];
  place?: string;
}

export interface Lineage {
  op: number;
  anchor: Anchor;
  related: number[];
  events: Event[];
}

export interface LocateQuery {
  pane: Pane;
  deepest?: boolean;
  start: number;
  text?: string;
  ops?: number[];
}

export interface Mark {
  goal: string;
  met: boolean;
}

export type Mode = "explore" | "lesson" | "embedded" | "exported";

export interface OpDoc {
  name: string;
  summary: string;
  operands?: string[];
  results?: string[];
  attributes?: string[];
}

export interface OptionDoc {
  name: string;
  summary: string;
  default?: string;
  choices?: string[];
}

export interface Outcome {
  diagnostics: Diagnostic[];
  functions: string[];
  log?: boolean;
}

export interface Outline {
  total: number;
  split?: boolean;
  hunks?: [number, number][];
  rows: Row[];
}

export interface Pane {
  step: number;
  diff?: boolean;
  base?: number;
  against?: string;
  split?: boolean;
  exact?: boolean;
  function?: string;
  overlay?: string;
  rewrite?: number;
}

export interface PassDoc {
  name: string;
  summary: string;
  options?: OptionDoc[];
}

export interface PatternUse {
  name: string;
  doc?: string;
  attempts: number;
  successes: number;
  micros: number;
}

export interface Recording {
  steps: Step[];
  outcome: Outcome;
  diffs: Outline[];
  lineages?: Lineage[];
}

export interface Reply {
  id: number;
  event?: unknown;
  result?: unknown;
  failure?: Failure;
}

export interface Request {
  id: number;
  method: string;
  revision?: number;
  document?: Document;
  params?: unknown;
}

export interface Rewrite {
  number: number;
  name: string;
  kind: string;
  op: number;
  opName: string;
  source?: number;
  depth?: number;
  undone?: string;
  events?: string[];
}

export interface RewritePage {
  total: number;
  current?: Rewrite;
  around?: Rewrite[];
  previous?: number;
  next?: number;
  patterns?: PatternUse[];
  fault?: Rewrite;
}

export interface RewritesQuery {
  step: number;
  number: number;
  pattern?: string;
  function?: string;
  ops?: number[];
}

export interface Row {
  left?: Cell;
  right?: Cell;
}

export interface RowsQuery {
  pane: Pane;
  ranges: [number, number][];
}

export interface RunQuery {
  baseline?: boolean;
  against?: Timing;
}

export interface RunResult {
  output: string;
  problem?: string;
  engine?: string;
  micros: number;
  timing?: Timing;
  sameCode?: boolean;
  speedup?: number;
}

export type Severity = "error" | "warning" | "remark" | "note";

export interface SharedLink {
  id: string;
  url: string;
}

export interface Sighting {
  step: number;
  appears: boolean;
}

export interface Step {
  index: number;
  kind: StepKind;
  name: string;
  options?: string;
  summary?: string;
  assumes?: string;
  scope?: string;
  automatic?: boolean;
  partial?: boolean;
  handles?: number[];
  fresh?: boolean;
  changed: boolean;
  failed?: boolean;
  size: number;
  added: number;
  removed: number;
  micros: number;
  dialects?: DialectCount[];
}

export type StepKind = "input" | "pass" | "stage" | "assembly";

export interface StepName {
  name: string;
  occurrence?: number;
}

export interface Task {
  part: number;
  start: Document;
  goals: Exercise;
}

export interface Timing {
  code: string;
  best: number;
  median: number;
}

export interface Topic {
  name: string;
  summary: string;
}

export interface TraceQuery {
  anchor?: Anchor;
  line?: number;
  op?: number;
  value?: string;
  step?: number;
}

export interface Try {
  name: string;
  doc?: string;
  rewrite?: number;
  reason?: string;
  alone?: boolean;
  culprit?: string;
  culpritOp?: number;
  line?: number;
  column?: number;
}

export interface Verdict {
  step: StepName;
  kind: string;
  text: string;
}

export interface View {
  step?: StepName;
  base?: StepName;
  against?: string;
  selection?: Anchor;
  tab?: string;
  split?: boolean;
  exact?: boolean;
  function?: string;
  overlay?: string;
  graph?: string;
  rewrite?: number;
  focus?: boolean;
  patternTable?: boolean;
  pattern?: string;
  thisOp?: boolean;
  whyNot?: boolean;
  row?: number;
  arguments?: string;
  camera?: Camera;
}

export interface WhyNotQuery {
  step: number;
  op: number;
  related: number[];
}
