package web

// A Catalog describes the ops and passes that the compiler has, for completion and hovers.
type Catalog struct {
	Ops    []OpDoc   `json:"ops"`
	Passes []PassDoc `json:"passes"`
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
	Name    string      `json:"name"`
	Summary string      `json:"summary"`
	Options []OptionDoc `json:"options,omitempty"`
}

// An OptionDoc describes an option of a pass.
type OptionDoc struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
	Default string `json:"default,omitempty"`
	// Choices lists the values that the option may have, if they are few.
	Choices []string `json:"choices,omitempty"`
}
