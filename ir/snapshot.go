package ir

import "slices"

// These let a rewriter undo its changes.

// A Snapshot holds all that can change about an op in place.
type Snapshot struct {
	op          *Op
	loc         Loc
	operands    []*Value
	types       []Type
	properties  []Attr
	discardable *DictAttr
	successors  []*Block
}

// Snapshot records the op's present state.
func (op *Op) Snapshot() Snapshot {
	return Snapshot{op, op.Loc, slices.Clone(op.Operands()), TypesOf(op.Results()),
		slices.Clone(op.Properties()), op.Discardable(), op.Successors()}
}

// Restore returns the op to the recorded state.
func (s Snapshot) Restore() {
	s.op.Loc = s.loc
	s.op.SetOperands(s.operands)
	copy(s.op.Properties(), s.properties)
	s.op.SetDiscardable(s.discardable)
	for i, t := range s.types {
		s.op.Result(i).typ = t
	}
	for i, to := range s.successors {
		s.op.SetSuccessor(i, to)
	}
}

// Revive restores the op's own uses of values and blocks after [Op.Erase].
func (op *Op) Revive() {
	for i, v := range op.Operands() {
		op.SetOperand(i, v)
	}
	for i, edge := range op.edges() {
		op.SetSuccessor(i, edge.To)
	}
}
