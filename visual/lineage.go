package visual

import (
	"cmp"
	"slices"
)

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

// maxEvents bounds a history. The events of an op and its ancestors come first.
const maxEvents = 300

// lineage returns the history of an op, or nothing if there is no such op.
func (l *ledger) lineage(op Op) Lineage {
	if op <= 0 || int(op) >= len(l.ops) {
		return Lineage{}
	}
	lineage := Lineage{Op: op, Anchor: l.anchor(op)}
	for ancestor := op; ancestor != 0; ancestor = l.ops[ancestor].origin {
		lineage.Related = append(lineage.Related, ancestor)
	}
	slices.Reverse(lineage.Related)
	// An op has a higher number than its origin, so one pass finds all descendants.
	related := make([]bool, len(l.ops))
	related[op] = true
	for later := op + 1; int(later) < len(l.ops); later++ {
		if related[l.ops[later].origin] {
			related[later] = true
			lineage.Related = append(lineage.Related, later)
		}
	}
	for _, relative := range lineage.Related {
		related[relative] = true
	}
	for _, e := range l.events {
		if related[e.op] {
			event := Event{int(e.step), e.verb.String(), e.op, l.ops[e.op].def.Name, l.rewrites[e.by]}
			lineage.Events = append(lineage.Events, event)
		}
	}
	slices.SortStableFunc(lineage.Events, func(a, b Event) int { return cmp.Compare(a.Op, b.Op) })
	lineage.Events = lineage.Events[:min(len(lineage.Events), maxEvents)]
	slices.SortStableFunc(lineage.Events, func(a, b Event) int { return a.Step - b.Step })
	return lineage
}

// namesakes returns, in order, the ops that differ only in their anchors' Occurrence.
func (l *ledger) namesakes(anchor Anchor) (ops []Op) {
	for i, record := range l.ops {
		isThere := int(record.line) == anchor.Line && int(record.column) == anchor.Column
		if i > 0 && isThere && record.def.Name == anchor.Name {
			ops = append(ops, Op(i))
		}
	}
	return ops
}

func (l *ledger) anchor(op Op) Anchor {
	record := &l.ops[op]
	anchor := Anchor{Line: int(record.line), Column: int(record.column), Name: record.def.Name}
	anchor.Occurrence = slices.Index(l.namesakes(anchor), op)
	return anchor
}

func (l *ledger) resolve(anchor Anchor) Op {
	if ops := l.namesakes(anchor); 0 <= anchor.Occurrence && anchor.Occurrence < len(ops) {
		return ops[anchor.Occurrence]
	}
	return 0
}
