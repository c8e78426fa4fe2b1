package bufferize

import (
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/control"
)

// A write spoils a read of the same buffer if it may come between that read and a definition of what it reads:
//
//	%a = linalg.fill ...                      the definition
//	%b = tensor.insert %x into %a[%i]         the write
//	%old = tensor.extract %a[%i]              the read
//
// A read that comes first is safe, unless a loop runs it again after the write without passing the definition. So are a
// read and a write in different branches, an op that reads each element just before it writes it, and the parts of an
// update of one slice (insertions.go). Besides, nothing may write to a buffer that is read-only, two writes may not be
// under way at once, and threads may not all write to a buffer that is read.

// A conflict is what would go wrong if a use worked in place. With only
// a write, several threads would write to one buffer.
type conflict struct {
	write, read *ir.Use
	readOnly    *ir.Value
	rival       *ir.Use // another write, which goes on at the same time
}

func (c *conflict) String() string {
	writer := describe(c.write.Op)
	switch {
	case c.readOnly != nil && c.readOnly.Op() == nil:
		return writer + " would write to an argument that is not writable"
	case c.readOnly != nil:
		return writer + " would write to the result of " + describe(c.readOnly.Op()) + ", which is not writable"
	case c.rival != nil && c.rival.Op == c.write.Op:
		return fmt.Sprintf("%s would write operands #%d and #%d to one buffer", writer, c.write.Index(), c.rival.Index())
	case c.rival != nil:
		return writer + " and " + describe(c.rival.Op) + " would both be at work on one buffer"
	case c.read == nil:
		return writer + " would write to the same buffer from every thread"
	case c.read == c.write:
		return writer + " would overwrite what it reads again on the next trip of the loop"
	case c.read.Op == c.write.Op:
		return fmt.Sprintf("%s would overwrite operand #%d while it reads it", writer, c.read.Index())
	}
	return writer + " would overwrite what " + describe(c.read.Op) + " still has to read"
}

func describe(op *ir.Op) string {
	if op.Loc.Line == 0 {
		return "'" + op.Name() + "'"
	}
	return fmt.Sprintf("'%s' on line %d", op.Name(), op.Loc.Line)
}

// findConflict looks for what would go wrong if several classes were one. Each is free of conflicts by itself.
func (a *Analysis) findConflict(classes []*class) *conflict {
	for _, writer := range slices.Backward(classes) {
		for _, other := range classes {
			if writer == other || len(writer.writes.uses) == 0 {
				continue
			}
			if found := a.conflictBetween(writer, other); found != nil {
				return found
			}
		}
	}
	return nil
}

// conflictBetween looks for something in another class that a write in one would spoil.
func (a *Analysis) conflictBetween(writer, other *class) *conflict {
	if other.readOnly != nil {
		return &conflict{write: writer.writes.uses[0], readOnly: other.readOnly}
	}
	if writer.racing != nil && len(other.reads.uses) > 0 {
		return &conflict{write: writer.racing}
	}
	if found := a.findSpoiledRead(&writer.writes, &other.reads); found != nil {
		return found
	}
	return a.findRivals(&writer.writes, &other.writes)
}

// findSpoiledRead goes through the shorter of two lists, and searches the longer.
func (a *Analysis) findSpoiledRead(writes, reads *useList) *conflict {
	if len(writes.uses) < len(reads.uses) {
		for i, write := range writes.uses {
			isSpoiled := func(read *ir.Use) bool { return a.spoils(write, read) }
			if read := reads.find(writes.span(i), isSpoiled); read != nil {
				return &conflict{write: write, read: read}
			}
		}
		return nil
	}
	for i, read := range reads.uses {
		spoilsIt := func(write *ir.Use) bool { return a.spoils(write, read) }
		if write := writes.find(reads.span(i), spoilsIt); write != nil {
			return &conflict{write: write, read: read}
		}
	}
	return nil
}

// findRivals looks for two writes by one op, or by one op and another within it. A loop, call or structured op keeps
// values of its own in a buffer that it writes, for as long as it runs, and no read in the class stands for those.
func (a *Analysis) findRivals(some, others *useList) *conflict {
	if len(some.uses) > len(others.uses) {
		some, others = others, some
	}
	for i, write := range some.uses {
		isRival := func(other *ir.Use) bool { return write.Op.Contains(other.Op) || other.Op.Contains(write.Op) }
		if rival := others.find(some.span(i), isRival); rival != nil {
			return &conflict{write: write, rival: rival}
		}
	}
	return nil
}

// isRace reports whether threads would all write to a buffer that comes from outside their region.
func (a *Analysis) isRace(write *ir.Use) bool {
	region := a.parallelRegionAround(write.Op.ParentRegion())
	if region == nil || a.options.IgnoreParallelism {
		return false
	}
	definitions, undefined := a.trace(write.Value(), a.isDefinition, nil)
	isFromOutside := func(v *ir.Value) bool { return a.parallelRegionAround(v.Region()) != region }
	return slices.ContainsFunc(definitions, isFromOutside) || slices.ContainsFunc(undefined, isFromOutside)
}

// spoils reports whether a write may come between a read and the definition of what that reads.
func (a *Analysis) spoils(write, read *ir.Use) bool {
	definitions := a.definitionsOf(read.Value())
	comesBeforeWrite := func(definition *ir.Value) bool { return a.mayFollow(write, definition) }
	if !slices.ContainsFunc(definitions, comesBeforeWrite) {
		return false
	}
	if a.mayRepeatAfter(read, write, definitions) {
		return !a.areApart(read, write) || a.mayMove(read.Op, definitions)
	}
	isReadFirst := read == write || a.happensBefore(read.Op, write.Op) || a.isElementwise(read, write)
	return !isReadFirst && !a.areExclusive(read.Op, write.Op) && !a.areApart(read, write)
}

// mayFollow reports whether a write may run after a definition, and is not that definition.
func (a *Analysis) mayFollow(write *ir.Use, definition *ir.Value) bool {
	switch definer := definition.Op(); {
	case definer == nil:
		within := definition.Region().Ancestor(write.Op)
		if within == nil || !a.order.BlockDominates(definition.Block(), within.Block()) {
			return false
		}
	case definer != write.Op:
		if definer.Contains(write.Op) || a.happensBefore(write.Op, definer) {
			return false
		}
	}
	return !a.defines(write, definition)
}

// defines reports whether a write is the one that gives a definition its contents.
func (a *Analysis) defines(write *ir.Use, definition *ir.Value) bool {
	if write.Op != control.Owner(definition) {
		return false
	}
	aliases := a.aliases(write)
	return len(aliases) == 1 && aliases[0].Value == definition
}

// isElementwise reports whether one op reads and writes the same tensor element by element.
func (a *Analysis) isElementwise(read, write *ir.Use) bool {
	if read.Op != write.Op {
		return false
	}
	model := a.model(read.Op)
	if model == nil || model.Elementwise == nil || !model.Elementwise(read, write) {
		return false
	}
	return a.hasElementsOf(read.Value(), write.Value()) || a.hasElementsOf(write.Value(), read.Value())
}

// hasElementsOf reports whether v can get its buffer only from origin, with each element at the same indices.
func (a *Analysis) hasElementsOf(v, origin *ir.Value) bool {
	isOrigin := func(v *ir.Value) bool { return v == origin }
	reached, others := a.trace(v, isOrigin, a.keepsElements)
	return len(reached) > 0 && len(others) == 0
}
