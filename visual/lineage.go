package visual

// An Anchor names an op by the place in the source that it stems from, its name,
// and how many such ops were made before it.
type Anchor struct {
	Line       int    `json:"line"`
	Column     int    `json:"column"`
	Name       string `json:"name"`
	Occurrence int    `json:"occurrence,omitempty"`
}

// A Lineage is the history of one op: its own, that of the ops that it was made
// from, and that of the ops made from it.
type Lineage struct {
	Op      Op      `json:"op"`
	Anchor  Anchor  `json:"anchor"`
	Related []Op    `json:"related"`
	Events  []Event `json:"events"`
}

// An Event is something that a step did to an op.
type Event struct {
	Step int `json:"step"`
	// Verb is "parsed", "made", "changed", "moved", "replaced" or "erased".
	Verb string `json:"verb"`
	Op   Op     `json:"op"`
	Name string `json:"name"`
	// By is the pattern or fold that did it, if the pass itself did not.
	By string `json:"by,omitempty"`
}
