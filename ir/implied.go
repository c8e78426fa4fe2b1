package ir

// IsImplied reports whether op is a terminator that says nothing: the one that
// its parent's blocks always end in, with no operands or attributes.
func (op *Op) IsImplied() bool {
	parent := op.Parent()
	return parent != nil && op.Def == parent.Def.Terminator && op.numOperands == 0 && op.Discardable() == nil
}
