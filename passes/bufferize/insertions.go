package bufferize

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/control"
)

// Tiled code updates a tensor one slice at a time:
//
//	%s = tensor.extract_slice %t[%i][4][1]
//	%f = linalg.fill ins(%x) outs(%s)                   writes to the buffer of %t ...
//	%u = tensor.insert_slice %f into %t[%i][4][1]       ... which this reads afterwards
//
// That looks like a conflict, and is none: the insertion reads only the rest of %t, and finds its slice already in place.

// An Insertion is an op that replaces all or part of one tensor by another. Its other operands say which part.
type Insertion struct {
	Source, Dest *ir.Use
	// IsPart reports whether a tensor is an extraction of just that part from the destination, and
	// Extract inserts such an extraction. Both are nil if the op replaces all of it.
	IsPart  func(v *ir.Value) bool
	Extract func(b *ir.Builder) *ir.Value
}

// Place returns the operands that say where the source goes: the destination, and any that pick its part.
func (i Insertion) Place() []*ir.Value {
	source := i.Source.Index()
	return slices.Delete(slices.Clone(i.Source.Op.Operands()), source, source+1)
}

// AsInsertion describes an op, if it is an insertion.
func (a *Analysis) AsInsertion(op *ir.Op) (Insertion, bool) {
	model := a.models[op.Def]
	if model == nil || model.Inserts == nil {
		return Insertion{}, false
	}
	return model.Inserts(op)
}

// areApart reports whether a read and a write are parts of an update of one slice.
func (a *Analysis) areApart(read, write *ir.Use) bool {
	// An insertion reads only the rest of its destination.
	reader, isInsertion := a.AsInsertion(read.Op)
	if isInsertion && read == reader.Dest && a.liesInPart(write.Value(), reader) {
		return true
	}
	// An insertion of a slice that is already in its place writes nothing.
	writer, isInsertion := a.AsInsertion(write.Op)
	return isInsertion && write == writer.Dest && read.Value() == writer.Source.Value() && a.liesInPart(read.Value(), writer)
}

// liesInPart reports whether v always lies in the part of a tensor that an insertion replaces.
func (a *Analysis) liesInPart(v *ir.Value, insertion Insertion) bool {
	isPart := insertion.IsPart
	if isPart == nil {
		isPart = func(v *ir.Value) bool { return v.Op() != nil && v == insertion.Dest.Value() }
	}
	_, elsewhere := a.trace(v, isPart, nil)
	return len(elsewhere) == 0
}

// mayMove reports whether an insertion may replace another slice each time that it repeats without one of the
// definitions. Then the rest of its destination, which it reads, holds the slices of earlier trips.
func (a *Analysis) mayMove(op *ir.Op, definitions []*ir.Value) bool {
	insertion, isInsertion := a.AsInsertion(op)
	if !isInsertion {
		return false
	}
	for _, bound := range insertion.Place() {
		if bound == insertion.Dest.Value() || ir.ConstantOf(bound) != nil {
			continue
		}
		changesMoreOftenThan := func(definition *ir.Value) bool {
			return a.repeater(op, definition).Contains(control.Owner(bound)) || a.cycles.Join(op, op, definition)
		}
		if slices.ContainsFunc(definitions, changesMoreOftenThan) {
			return true
		}
	}
	return false
}
