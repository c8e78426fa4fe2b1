package api

import "strings"

// A Catalog describes the ops and passes that the compiler has, for completion, hovers
// and the reference. What only the reference shows is not sent to the page.
type Catalog struct {
	Ops    []OpDoc   `json:"ops"`
	Passes []PassDoc `json:"passes"`
	// Natives are the constraints and helpers that patterns may call.
	Natives  []Topic      `json:"natives"`
	Dialects []DialectDoc `json:"-"`
	// Samples holds an example of each op, type, attribute, fold, pattern and pass, by [SampleKey].
	Samples map[string]Sample `json:"-"`
	// CommonOptions are those that every pass has.
	CommonOptions []OptionDoc `json:"-"`
}

// A Sample is an example as the reference shows it, with the document that its "Try it" opens.
type Sample struct {
	// Description is prose, in which backquotes mark code.
	Description string
	Document    Document
}

// SampleKey returns the key of the sample of an "op", a "pass" or the like.
func SampleKey(kind, name string) string { return kind + "/" + name }

// A DialectDoc describes a dialect, apart from its ops.
type DialectDoc struct {
	Topic
	Types, Attributes []Topic
}

// A Topic is a dialect, a type, an attribute, a pattern or a native.
type Topic struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
}

// An OpDoc describes an op.
type OpDoc struct {
	Name       string   `json:"name"`
	Summary    string   `json:"summary"`
	Operands   []string `json:"operands,omitempty"`
	Results    []string `json:"results,omitempty"`
	Attributes []string `json:"attributes,omitempty"`
}

// A PassDoc describes a pass.
type PassDoc struct {
	Name     string      `json:"name"`
	Summary  string      `json:"summary"`
	Options  []OptionDoc `json:"options,omitempty"`
	Patterns []Topic     `json:"-"`
}

// An OptionDoc describes an option of a pass.
type OptionDoc struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
	Default string `json:"default,omitempty"`
	// Choices lists the values that the option may have, if they are few.
	Choices []string `json:"choices,omitempty"`
}

// Explanation returns the summary, and the choices where they are more than true and false.
func (o OptionDoc) Explanation() string {
	if len(o.Choices) == 0 || o.Choices[0] == "true" {
		return o.Summary
	}
	return o.Summary + " One of " + strings.Join(o.Choices, ", ") + "."
}
