package api

import (
	"strings"

	"github.com/irscope/irscope/visual"
)

// A Document is what a user works on and shares. Stored links hold this form,
// so a field is never renamed or given another meaning.
type Document struct {
	// Source is MLIR, or a log of dumps from --mlir-print-ir-after-all.
	Source   string `json:"source"`
	Pipeline string `json:"pipeline,omitempty"`
	Patterns string `json:"patterns,omitempty"`
	Target   string `json:"target,omitempty"`
	Optimize bool   `json:"optimize,omitempty"`
	// Manual stops after Pipeline, without the automatic lowering.
	Manual bool  `json:"manual,omitempty"`
	View   *View `json:"view,omitempty"`
}

// A View is what the page shows of a document. It names steps and ops in ways
// that outlast a release which adds a pass or numbers ops differently.
type View struct {
	Step      *StepName      `json:"step,omitempty"`
	Base      *StepName      `json:"base,omitempty"`
	Against   *string        `json:"against,omitempty"`
	Selection *visual.Anchor `json:"selection,omitempty"`
	Tab       string         `json:"tab,omitempty"`
	Split     bool           `json:"split,omitempty"`
	Exact     bool           `json:"exact,omitempty"`
	Function  string         `json:"function,omitempty"`
	Overlay   string         `json:"overlay,omitempty"`
	Graph     string         `json:"graph,omitempty"`
	Rewrite   int            `json:"rewrite,omitempty"`
	// Focus keeps the graph to the selected op and its neighbours.
	Focus bool `json:"focus,omitempty"`
	// Rewrites shows its table if PatternTable is set. Else it may keep to one Pattern, or to the selected op.
	PatternTable bool   `json:"patternTable,omitempty"`
	Pattern      string `json:"pattern,omitempty"`
	ThisOp       bool   `json:"thisOp,omitempty"`
	// WhyNot opens that tab of the messages, and Row is the row of code to scroll to the top, counted from 0.
	WhyNot bool `json:"whyNot,omitempty"`
	Row    int  `json:"row,omitempty"`
	// Arguments are those that the user gave Check.
	Arguments string `json:"arguments,omitempty"`
	// Camera is the part of the graph to show.
	Camera *Camera `json:"camera,omitempty"`
}

// A Camera is the point of a picture that is in the middle of its frame, and how much the picture is enlarged.
type Camera struct {
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	Scale float64 `json:"scale"`
}

// A StepName is a pass or stage, and how many of that name come before it.
type StepName struct {
	Name       string `json:"name"`
	Occurrence int    `json:"occurrence,omitempty"`
}

// An Exercise is what a learner's document must achieve.
type Exercise struct {
	// Wants are texts that the IR must hold after the pipeline, and Avoids those that it must not.
	Wants  []string `json:"wants,omitempty"`
	Avoids []string `json:"avoids,omitempty"`
	// Has are queries that some op must meet after the pipeline, and Lacks those that none may.
	Has   []string `json:"has,omitempty"`
	Lacks []string `json:"lacks,omitempty"`
	// Computes are functions, as @f, that must do after the pipeline what they do in the source Reference.
	// One that is followed by "roughly" may round otherwise.
	Computes  []string `json:"computes,omitempty"`
	Reference string   `json:"reference,omitempty"`
	// Keeps are the names of symbols that must stay as they are in the source Given.
	Keeps []string `json:"keeps,omitempty"`
	Given string   `json:"given,omitempty"`
	// Assembly are texts that the assembly must hold.
	Assembly []string `json:"assembly,omitempty"`
	// Instructions are texts that an instruction must hold, each perhaps followed by "in @f".
	Instructions []string `json:"instructions,omitempty"`
	// Prints are the lines that main must print.
	Prints []string `json:"prints,omitempty"`
	// Source and Pipeline, if set, must stay as they are.
	Source   *string  `json:"source,omitempty"`
	Pipeline *string  `json:"pipeline,omitempty"`
	Hints    []string `json:"hints,omitempty"`
}

// SplitGoal parts a goal from the words, if any, that its teacher gave it after an arrow.
func SplitGoal(goal string) (text, label string) {
	text, label, _ = strings.Cut(goal, " => ")
	return text, label
}
