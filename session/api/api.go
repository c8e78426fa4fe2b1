// Package api defines what the page and the server say to each other. The page's
// TypeScript types are generated from these.
//
// The page sends Requests over one WebSocket, and each gets any number of events
// and then one result or failure. A request is about a revision: a Document that
// the page attaches the first time it is mentioned, and closes when it has no
// more use for it. Every answer follows from the document and the question alone,
// so after a dropped connection the page simply asks again.
//
// Nothing large is pushed. Steps stream as summaries, and the page asks for the
// rows that it is about to show.
package api

import (
	"encoding/json"
	"reflect"

	"github.com/irscope/irscope/visual"
)

// A Request is one message from the page. If it has a Document, the next message is
// that document's source as plain text, which spares both ends escaping a large log.
type Request struct {
	ID       int             `json:"id"`
	Method   string          `json:"method"`
	Revision int             `json:"revision,omitempty"`
	Document *Document       `json:"document,omitempty"`
	Params   json.RawMessage `json:"params,omitempty"`
}

// A Reply is one message to the page, with one of its last three fields set.
type Reply struct {
	ID      int             `json:"id"`
	Event   json.RawMessage `json:"event,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	Failure *Failure        `json:"failure,omitempty"`
}

// A Failure says why a request has no result. Faults in the user's IR are not
// failures, but results with diagnostics.
type Failure struct {
	Message string `json:"message"`
	// Crash means that the compiler hung or died on this document.
	Crash bool `json:"crash,omitempty"`
}

// Two requests get no reply: one abandons the request with its ID, and the other
// forgets its revision.
const (
	Cancel = "cancel"
	Close  = "close"
)

// A Method is the name of a question, with the types of its parameters, events and result.
type Method[Params, Event, Result any] string

// Nothing stands for parameters or events that a method does not have.
type Nothing struct{}

// A Signature is any Method.
type Signature interface {
	Signature() (name string, params, event, result reflect.Type)
}

// Signature describes the method.
func (m Method[Params, Event, Result]) Signature() (name string, params, event, result reflect.Type) {
	return string(m), reflect.TypeFor[Params](), reflect.TypeFor[Event](), reflect.TypeFor[Result]()
}

// The methods.
const (
	// Compile streams the steps, a few at a time.
	Compile Method[Nothing, []*visual.Step, Outcome] = "compile"
	// Transcribe streams the whole text of each step.
	Transcribe Method[Nothing, TranscribedStep, Ending] = "transcribe"
	// Show returns the outline of a pane.
	Show Method[Pane, Nothing, Outline] = "show"
	// Rows returns some of a pane's rows.
	Rows Method[RowsQuery, Nothing, []visual.Row] = "rows"
	// Locate returns the index of a row, or -1.
	Locate Method[LocateQuery, Nothing, int] = "locate"
	// Search returns the steps at which a text appears or goes.
	Search Method[string, Nothing, []visual.Sighting] = "search"
	// Touching returns the steps that change a function.
	Touching Method[string, Nothing, []int] = "touching"
	// Trace returns an op's lineage, whose Op is 0 if there is no such op.
	Trace Method[TraceQuery, Nothing, visual.Lineage] = "trace"
	// Draw returns a graph in Graphviz's language.
	Draw Method[GraphQuery, Nothing, string] = "draw"
	// Rewrites returns one rewrite of a step, and those around it.
	Rewrites Method[RewritesQuery, Nothing, RewritePage] = "rewrites"
	// WhyNot returns what a step tried on an op.
	WhyNot Method[WhyNotQuery, Nothing, visual.Hearing] = "whyNot"
	// Describe says what a line of assembly does.
	Describe Method[string, Nothing, string] = "describe"
	// Reformat returns the source as the printer lays it out.
	Reformat Method[Nothing, Nothing, string] = "reformat"
	// Command returns a shell command that runs the user's pipeline.
	Command Method[Nothing, Nothing, string] = "command"
	// Suggest returns the passes that would change the IR at the end of the user's pipeline.
	Suggest Method[Nothing, Nothing, []string] = "suggest"
	// Run runs the program.
	Run Method[RunQuery, Nothing, RunResult] = "run"
	// Check streams a verdict on each pass, given the arguments to try or "".
	Check Method[string, Verdict, Blame] = "check"
	// Reduce returns a smaller source that goes wrong in the same way, given the arguments to try or "".
	Reduce Method[string, Nothing, string] = "reduce"
	// Grade checks the document against an exercise.
	Grade Method[Exercise, Nothing, []Mark] = "grade"
	// Download returns a step, or the whole compilation, as a file.
	Download Method[DownloadQuery, Nothing, File] = "download"
	// Follow streams the text of the file that the server was started on, as it changes.
	Follow Method[Nothing, string, Nothing] = "follow"
)

// Methods lists the methods that the page may call.
func Methods() []Signature {
	return []Signature{
		Compile, Show, Rows, Locate, Search, Touching, Trace, Draw, Rewrites, WhyNot,
		Describe, Reformat, Command, Suggest, Run, Check, Reduce, Grade, Download, Follow,
	}
}
