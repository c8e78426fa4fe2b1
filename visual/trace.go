package visual

import "time"

// A Trace is what one pass tried, and what came of it.
type Trace struct {
	Rewrites []Rewrite
	// Patterns holds the figures of each function, and under "" those of all, in order of their successes.
	Patterns map[string][]PatternUse
	// Fault is the attempt in which the pass failed, if it did in one.
	Fault *Rewrite

	step int
	// frameLines is about the size of a frame, and narrow says that it holds only one function.
	frameLines int
	narrow     bool
	tries      map[Op][]Try
}

// A Rewrite is an attempt that applied.
type Rewrite struct {
	// Number counts from 1.
	Number int    `json:"number"`
	Name   string `json:"name"`
	// Kind is "pattern", "fold" or "step".
	Kind string `json:"kind"`
	// Op is the op that it matched, or 0 if that came and went within the pass.
	Op     Op     `json:"op"`
	OpName string `json:"opName"`
	Source int    `json:"source,omitempty"`
	// Function names the function that the op is in, if any.
	Function string `json:"-"`
	// Depth is how many rewrites of a conversion needed this one.
	Depth int `json:"depth,omitempty"`
	// Undone says why a conversion rolled the rewrite back, if it did.
	Undone string   `json:"undone,omitempty"`
	Events []string `json:"events,omitempty"`

	serial int // among all attempts
}

// A PatternUse sums up the attempts of one pattern, fold or step.
type PatternUse struct {
	Name      string `json:"name"`
	Doc       string `json:"doc,omitempty"`
	Attempts  int    `json:"attempts"`
	Successes int    `json:"successes"`
	Micros    int64  `json:"micros"`

	time time.Duration
}

// A Try is the outcome of one attempt on an op.
type Try struct {
	Name string `json:"name"`
	Doc  string `json:"doc,omitempty"`
	// Rewrite is the number of the rewrite, if it applied.
	Rewrite int    `json:"rewrite,omitempty"`
	Reason  string `json:"reason,omitempty"`
	// Alone says that the rewrite also applies without those that came before it.
	Alone bool `json:"alone,omitempty"`
	// Culprit is the value at fault, and CulpritOp the op that defines it.
	Culprit   string `json:"culprit,omitempty"`
	CulpritOp Op     `json:"culpritOp,omitempty"`
	// Line and Column are the place, in the user's patterns, of the constraint that failed.
	Line   int `json:"line,omitempty"`
	Column int `json:"column,omitempty"`
}
