package bufferize

import (
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/tensor"
)

// A conflict is what would go wrong if a use worked in place. With only
// a write, several threads would write to one buffer.
type conflict struct {
	write, read *ir.Use
	readOnly    *ir.Value
	rival       *ir.Use // another write, which goes on at the same time
}

func (c *conflict) String() string {
	switch {
	case c.readOnly != nil && c.readOnly.Op() == nil:
		return describe(c.write.Op) + " would write to an argument that is not writable"
	case c.readOnly != nil:
		return describe(c.write.Op) + " would write to the result of " +
			describe(c.readOnly.Op()) + ", which is not writable"
	case c.rival != nil && c.rival.Op == c.write.Op:
		return fmt.Sprintf("%s would write operands #%d and #%d to one buffer", describe(c.write.Op), c.write.Index(), c.rival.Index())
	case c.rival != nil:
		return describe(c.write.Op) + " and " + describe(c.rival.Op) + " would both be at work on one buffer"
	case c.read == nil:
		return describe(c.write.Op) + " would write to the same buffer from every thread"
	case c.read.Op == c.write.Op && c.read != c.write:
		return fmt.Sprintf("%s would overwrite operand #%d while it reads it", describe(c.write.Op), c.read.Index())
	case c.read == c.write:
		return describe(c.write.Op) + " would overwrite what it reads again on the next trip of the loop"
	}
	return describe(c.write.Op) + " would overwrite what " + describe(c.read.Op) + " still has to read"
}

func describe(op *ir.Op) string {
	if op.Loc.Line == 0 {
		return "'" + op.Name() + "'"
	}
	return fmt.Sprintf("'%s' on line %d", op.Name(), op.Loc.Line)
}

// findConflict looks for what would go wrong if several classes were one.
func (a *analysis) findConflict(classes []*class) *conflict {
	for _, writer := range slices.Backward(classes) {
		for _, reader := range classes {
			if writer == reader || len(writer.writes.uses) == 0 {
				continue
			}
			if found := a.conflictBetween(writer, reader); found != nil {
				return found
			}
		}
	}
	return nil
}

// conflictBetween looks for something in one class that a write in another would spoil.
func (a *analysis) conflictBetween(writer, reader *class) *conflict {
	writes, reads := &writer.writes, &reader.reads
	switch {
	case reader.readOnly != nil:
		return &conflict{write: writes.uses[0], readOnly: reader.readOnly}
	case writer.racing != nil && len(reads.uses) > 0:
		return &conflict{write: writer.racing}
	case len(writes.uses) < len(reads.uses):
		for _, write := range writes.uses {
			if read := reads.find(a.spans[write.Op],
				func(read *ir.Use) bool { return a.spoils(write, read) }); read != nil {
				return &conflict{write: write, read: read}
			}
		}
	default:
		for i, read := range reads.uses {
			if write := writes.find(reads.levels[0][i],
				func(write *ir.Use) bool { return a.spoils(write, read) }); write != nil {
				return &conflict{write: write, read: read}
			}
		}
	}
	return a.findRivals(writes, &reader.writes)
}

// findRivals looks for two writes by one op, or by one op and another within it. A loop, call or structured op keeps
// values of its own in a buffer that it writes, for as long as it runs, and no read in the class stands for those.
func (a *analysis) findRivals(some, others *useList) *conflict {
	if len(some.uses) > len(others.uses) {
		some, others = others, some
	}
	for _, write := range some.uses {
		isRival := func(other *ir.Use) bool { return write.Op.Contains(other.Op) || other.Op.Contains(write.Op) }
		if rival := others.find(a.spans[write.Op], isRival); rival != nil {
			return &conflict{write: write, rival: rival}
		}
	}
	return nil
}

// isRace reports whether threads would all write to a buffer that comes from outside their region.
func (a *analysis) isRace(write *ir.Use) bool {
	region := innermost(write.Op.ParentRegion(), isParallel)
	if region == nil || a.options.IgnoreParallelism {
		return false
	}
	stops, ends := a.trace(write.Value(), a.isDefinition, nil)
	return slices.ContainsFunc(append(stops, ends...), func(v *ir.Value) bool {
		return innermost(v.Region(), isParallel) != region
	})
}

// spoils reports whether a write may come between a read and the definition of what that reads.
func (a *analysis) spoils(write, read *ir.Use) bool {
	definitions := a.definitionsOf(read.Value())
	if !slices.ContainsFunc(definitions, func(definition *ir.Value) bool { return a.mayFollow(write, definition) }) {
		return false
	}
	if a.mayRepeatAfter(read, write, definitions) {
		return !a.areApart(read, write) || a.mayMove(read.Op, definitions)
	}
	if read == write || a.happensBefore(read.Op, write.Op) || areExclusive(read.Op, write.Op) || a.isElementwise(read, write) {
		return false
	}
	return !a.areApart(read, write)
}

// mayMove reports whether an insertion may replace another slice each time that it repeats without one of the
// definitions. Then the rest of its destination, which it reads, holds the slices of earlier trips.
func (a *analysis) mayMove(insertion *ir.Op, definitions []*ir.Value) bool {
	return slices.ContainsFunc(insertion.Operands()[2:], func(bound *ir.Value) bool {
		isNewer := func(definition *ir.Value) bool {
			return repeater(insertion, definition).Contains(owner(bound)) || a.loops.inOneCycle(insertion, insertion, definition)
		}
		return ir.ConstantOf(bound) == nil && slices.ContainsFunc(definitions, isNewer)
	})
}

// mayFollow reports whether a write may run after a definition, and is not that definition.
func (a *analysis) mayFollow(write *ir.Use, definition *ir.Value) bool {
	if op := definition.Op(); op == nil {
		within := definition.Region().Ancestor(write.Op)
		return within != nil && a.order.BlockDominates(definition.Block(), within.Block()) && !a.defines(write, definition)
	} else if op != write.Op && (op.Contains(write.Op) || a.happensBefore(write.Op, op)) {
		return false
	}
	return !a.defines(write, definition)
}

func (a *analysis) defines(write *ir.Use, definition *ir.Value) bool {
	if write.Op != owner(definition) {
		return false
	}
	aliases := a.aliases(write)
	return len(aliases) == 1 && aliases[0].value == definition
}

// happensBefore reports whether first, or an op around it, is done before second starts.
func (a *analysis) happensBefore(first, second *ir.Op) bool {
	if first.Block() == second.Block() {
		return first.IsBefore(second)
	}
	for ; first != nil && !first.Contains(second); first = first.Parent() {
		if a.order.Dominates(first, second) {
			return true
		}
	}
	return false
}

// mayRepeatAfter reports whether a loop may run the read again after the
// write, without a new definition between them. Then their order means nothing.
func (a *analysis) mayRepeatAfter(read, write *ir.Use, definitions []*ir.Value) bool {
	return slices.ContainsFunc(definitions, func(definition *ir.Value) bool {
		return repeater(read.Op, definition).Contains(write.Op) || a.loops.inOneCycle(read.Op, write.Op, definition)
	})
}

// repeater returns the outermost op that runs op repeatedly without a definition, or nil.
func repeater(op *ir.Op, definition *ir.Value) (loop *ir.Op) {
	for region := op.ParentRegion(); region != nil && !region.Encloses(definition); region = around(region) {
		if isRepetitive(region) {
			loop = region.Parent()
		}
	}
	return loop
}

func around(region *ir.Region) *ir.Region { return region.Parent().ParentRegion() }

func innermost(region *ir.Region, wanted func(*ir.Region) bool) *ir.Region {
	for region != nil && !wanted(region) {
		region = around(region)
	}
	return region
}

// isRepetitive reports whether a region may run more than once each time that its op does.
func isRepetitive(region *ir.Region) bool {
	op := region.Parent()
	if grid, ok := ir.As[scf.ForallOp](op); ok {
		for i, bound := range grid.Upper() {
			lower, lowerKnown := grid.Lower()[i].Int()
			step, stepKnown := grid.Step()[i].Int()
			if upper, known := bound.Int(); !known || !lowerKnown || !stepKnown || lower+step < upper {
				return true
			}
		}
		return false
	}
	_, isLoop := ir.As[ir.LoopLike](op)
	return isLoop || linalg.IsStructured(op.Def) || op.Is(tensor.Generate) || op.Is(tensor.Pad) || op.Has(ir.Unregistered)
}

func isParallel(region *ir.Region) bool {
	return (region.Parent().Is(scf.Forall) || region.Parent().Is(scf.Parallel)) && isRepetitive(region)
}

// areExclusive reports whether two ops stand in different branches of a conditional.
func areExclusive(x, y *ir.Op) bool {
	for region := x.ParentRegion(); region != nil; region = around(region) {
		if op := region.Parent(); op.Contains(y) {
			return (op.Is(scf.If) || op.Is(scf.IndexSwitch)) && op != y && region.Ancestor(y) == nil
		}
	}
	return false
}

// isElementwise reports whether one op reads and writes the same tensor element by element.
func (a *analysis) isElementwise(read, write *ir.Use) bool {
	m := a.model(read.Op)
	if read.Op != write.Op || m == nil || m.elementwise == nil || !m.elementwise(read, write) {
		return false
	}
	comesFrom := func(v, origin *ir.Value) bool {
		stops, others := a.trace(v, func(v *ir.Value) bool { return v == origin }, keepsElements)
		return len(stops) > 0 && len(others) == 0
	}
	return comesFrom(read.Value(), write.Value()) || comesFrom(write.Value(), read.Value())
}

// keepsElements reports whether an alias has each element of its source at the same indices.
func keepsElements(s source) bool {
	return s.whole && (s.use.Value().Type() == s.value.Type() || s.value.IsResultOf(tensor.Cast))
}

// areApart reports whether a read and a write are parts of an update of one
// slice: it is extracted, changed, and inserted where it came from.
func (a *analysis) areApart(read, write *ir.Use) bool {
	// An insertion reads only the rest of its destination.
	if isInsertion(read.Op) && read.Index() == 1 && a.isInsertedSlice(write.Value(), read.Op) {
		return true
	}
	// An insertion of a slice that is already in its place writes nothing.
	return isInsertion(write.Op) && write.Index() == 1 && read.Value() == write.Op.Operand(0) &&
		a.isInsertedSlice(read.Value(), write.Op)
}

func isInsertion(op *ir.Op) bool {
	_, ok := tensor.AsInsertion(op)
	return ok || op.Is(bufferization.Materialize) || op.Is(linalg.Copy) && ir.SameTypes(op.Operands()[:1], op.Results())
}

// isInsertedSlice reports whether v always lies in the part of a tensor that an insertion replaces.
func (a *analysis) isInsertedSlice(v *ir.Value, op *ir.Op) bool {
	_, ends := a.trace(v, func(v *ir.Value) bool {
		insertion, ok := tensor.AsInsertion(op)
		if !ok {
			return v.Op() != nil && v == op.Operand(1)
		}
		extraction, ok := ir.DefinedBy[tensor.ExtractSliceOp](v)
		return ok && extraction.Operand(0) == insertion.Dest() && extraction.Slice().Equal(insertion.Slice())
	}, nil)
	return len(ends) == 0
}
