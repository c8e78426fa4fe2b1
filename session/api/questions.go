package api

import (
	"github.com/irscope/irscope/visual"
	"github.com/irscope/irscope/visual/graph"
)

// An Outcome is how a compilation ended.
type Outcome struct {
	Diagnostics []visual.Diagnostic `json:"diagnostics"`
	Functions   []string            `json:"functions"`
	// Log means that the source was another compiler's log, and nothing was compiled.
	Log bool `json:"log,omitempty"`
}

// A Transcript is the answer to POST /api/explore.
type Transcript struct {
	Steps []TranscribedStep `json:"steps"`
	Ending
}

// An Ending is what follows the steps of a transcript.
type Ending struct {
	Assembly    string              `json:"assembly"`
	Diagnostics []visual.Diagnostic `json:"diagnostics"`
}

// A TranscribedStep is a step with its text.
type TranscribedStep struct {
	Name      string `json:"name"`
	Changed   bool   `json:"changed"`
	Automatic bool   `json:"automatic,omitempty"`
	IR        string `json:"ir"`
}

// A Pane says what a table of code shows.
type Pane struct {
	Step int `json:"step"`
	// Diff compares the step with the one before, or else with Base, or else with
	// the end of the pipeline Against.
	Diff    bool    `json:"diff,omitempty"`
	Base    *int    `json:"base,omitempty"`
	Against *string `json:"against,omitempty"`
	Split   bool    `json:"split,omitempty"`
	// Exact asks for mlir-opt's text, with values renumbered at every step.
	Exact    bool   `json:"exact,omitempty"`
	Function string `json:"function,omitempty"`
	Overlay  string `json:"overlay,omitempty"`
	// Rewrite, counted from 1, narrows the step to one of its rewrites.
	Rewrite int `json:"rewrite,omitempty"`
}

// An Outline is the shape of a pane's table, and its first rows.
type Outline struct {
	Total int            `json:"total"`
	Split bool           `json:"split,omitempty"`
	Hunks []visual.Range `json:"hunks,omitempty"`
	Rows  []visual.Row   `json:"rows"`
}

// A RowsQuery asks for ranges of a pane's rows, joined together.
type RowsQuery struct {
	Pane   Pane           `json:"pane"`
	Ranges []visual.Range `json:"ranges"`
}

// A LocateQuery asks for the next row from Start on that holds Text, or else shows one of Ops, or
// else with Deepest is in the most deeply nested loop.
type LocateQuery struct {
	Pane    Pane        `json:"pane"`
	Deepest bool        `json:"deepest,omitempty"`
	Start   int         `json:"start"`
	Text    string      `json:"text,omitempty"`
	Ops     []visual.Op `json:"ops,omitempty"`
}

// A TraceQuery names an op in one of three ways.
type TraceQuery struct {
	Anchor *visual.Anchor `json:"anchor,omitempty"`
	// Line is a line of the source.
	Line int `json:"line,omitempty"`
	// Op stands for the op that defines Value, if that is a name that it uses in Step.
	Op    visual.Op `json:"op,omitempty"`
	Value string    `json:"value,omitempty"`
	Step  int       `json:"step,omitempty"`
}

// A GraphQuery asks for a graph of one step.
type GraphQuery struct {
	Step int `json:"step"`
	graph.Options
}

// A RewritesQuery asks for the first rewrite of a step from Number on that is by
// Pattern and in Function, if those are given, and on one of Ops, if there are any.
type RewritesQuery struct {
	Step     int         `json:"step"`
	Number   int         `json:"number"`
	Pattern  string      `json:"pattern,omitempty"`
	Function string      `json:"function,omitempty"`
	Ops      []visual.Op `json:"ops,omitempty"`
}

// A RewritePage answers a RewritesQuery.
type RewritePage struct {
	// Total counts all the step's rewrites. The other fields are about those that were asked for.
	Total   int              `json:"total"`
	Current *visual.Rewrite  `json:"current,omitempty"`
	Around  []visual.Rewrite `json:"around,omitempty"`
	// Previous and Next are numbers of rewrites, or 0.
	Previous int                 `json:"previous,omitempty"`
	Next     int                 `json:"next,omitempty"`
	Patterns []visual.PatternUse `json:"patterns,omitempty"`
	// Fault is the attempt in which the pass failed, if it did in one.
	Fault *visual.Rewrite `json:"fault,omitempty"`
}

// A WhyNotQuery asks about an op or, if the step did not meet it, the first of Related that it did.
type WhyNotQuery struct {
	Step    int         `json:"step"`
	Op      visual.Op   `json:"op"`
	Related []visual.Op `json:"related"`
}

// A RunQuery asks for the program to be run.
type RunQuery struct {
	// Baseline leaves out the user's pipeline and all optimization.
	Baseline bool `json:"baseline,omitempty"`
	// Against is an earlier run to compare this one with.
	Against *Timing `json:"against,omitempty"`
}

// A Timing is what the runs of some native code measured.
type Timing struct {
	// Code is a digest of the code and its data.
	Code string `json:"code"`
	// Best and Median are in microseconds.
	Best   int64 `json:"best"`
	Median int64 `json:"median"`
}

// A RunResult is what a program did.
type RunResult struct {
	Output string `json:"output"`
	// Problem says why it did not start or finish.
	Problem string `json:"problem,omitempty"`
	// Engine, which is "native" or "interpreter", and Micros are set only if it finished.
	Engine string `json:"engine,omitempty"`
	Micros int64  `json:"micros"`
	// Timing is set only for native code: the interpreter's time says nothing of the target's.
	Timing *Timing `json:"timing,omitempty"`
	// SameCode is set if the query's earlier run was of the same code.
	SameCode bool `json:"sameCode,omitempty"`
	// Speedup is how many times faster that run was, or 0 if the timings can't tell.
	Speedup float64 `json:"speedup,omitempty"`
}

// A Verdict says whether the program computes after a step what it did before.
type Verdict struct {
	Step StepName `json:"step"`
	// Kind is "agrees", "differs" or "unknown".
	Kind string `json:"kind"`
	Text string `json:"text"`
}

// Blame names the rewrite, of the step that differs, after which the result was first wrong.
type Blame struct {
	Rewrite int    `json:"rewrite,omitempty"`
	Text    string `json:"text,omitempty"`
}

// A Mark says whether one goal of an exercise is met.
type Mark struct {
	Goal string `json:"goal"`
	Met  bool   `json:"met"`
}

// A Format is a kind of file to download.
type Format string

// The formats.
const (
	StepText   Format = "text"
	FileCheck  Format = "filecheck"
	LLVMIR     Format = "llvm"
	Object     Format = "object"
	HTML       Format = "html"
	Reproducer Format = "reproducer"
)

// Enum lists the formats, for the page's types.
func (Format) Enum() []string {
	return []string{string(StepText), string(FileCheck), string(LLVMIR), string(Object), string(HTML), string(Reproducer)}
}

// A DownloadQuery asks for a file.
type DownloadQuery struct {
	Format Format `json:"format"`
	Step   int    `json:"step"`
	// View is where an HTML file opens.
	View *View `json:"view,omitempty"`
}

// A File is something to save.
type File struct {
	Name    string `json:"name"`
	Content []byte `json:"content"`
}

// A Recording holds the answers that an exported page needs, in place of a server.
type Recording struct {
	Steps   []*visual.Step `json:"steps"`
	Outcome Outcome        `json:"outcome"`
	// Diffs holds each step's whole diff, from which its plain text follows too.
	Diffs []Outline `json:"diffs"`
	// Lineages holds that of each op, in order, unless there are too many.
	Lineages []visual.Lineage `json:"lineages,omitempty"`
}

// A SharedLink is the answer to POST /api/links.
type SharedLink struct {
	ID  string `json:"id"`
	URL string `json:"url"`
}
