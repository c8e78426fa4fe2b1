package rewrite

import (
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
)

// A conversion is a search, depth first, for a way to make each op legal. A pattern is applied, and then whatever it made
// or changed is legalized in turn. If one of those ops is stuck, a journal undoes the pattern and the next is tried:
//
//	a.op  ─ first pattern  →  b.op  ─ no pattern: undone
//	      ─ second pattern →  c.op  ─ a third pattern →  legal.op
//
// A pattern is not tried on what it has made itself unless it is Recursive, so the search ends. Values whose types change
// are joined to their users by casts: see convert_values.go.

// Legality is what a [Target] thinks of an op.
type Legality uint8

// The verdicts.
const (
	Undecided Legality = iota // converted if possible; an error only in a full conversion
	Legal
	LegalWithin // legal, with all that is in it
	Illegal
)

// A Target says which ops a conversion may leave. The first of these fields
// to name an op decides. Casts that the conversion makes are always legal.
type Target struct {
	Dynamic                        func(*ir.Op) Legality // may be nil
	LegalOps, IllegalOps           []*ir.OpDef
	LegalDialects, IllegalDialects []*ir.Dialect
	Otherwise                      Legality
}

// Judge returns the target's verdict on an op.
func (t *Target) Judge(op *ir.Op) Legality {
	if t.Dynamic != nil {
		if verdict := t.Dynamic(op); verdict != Undecided {
			return verdict
		}
	}
	switch dialect := op.Def.Dialect(); {
	case slices.Contains(t.LegalOps, op.Def):
		return Legal
	case slices.Contains(t.IllegalOps, op.Def):
		return Illegal
	case slices.Contains(t.LegalDialects, dialect):
		return Legal
	case slices.Contains(t.IllegalDialects, dialect):
		return Illegal
	}
	return t.Otherwise
}

// A Conversion rewrites ops until they are legal for a target.
type Conversion struct {
	Target   Target
	Patterns *Set
	Types    *TypeConverter // nil if no type changes
	// Full makes it an error to leave an op that is not legal, and not only one that is illegal.
	Full      bool
	NoFolding bool
	// SkipIsolated leaves the regions of nested isolated ops alone.
	SkipIsolated bool
}

// An IllegalOpError reports the op at which a conversion failed.
type IllegalOpError struct {
	*ir.Diagnostic
	Left *ir.Op
}

func (e IllegalOpError) Unwrap() error { return e.Diagnostic }

// Convert legalizes the ops within root, in program order. A pattern counts
// only if all that it makes can be legalized in turn; else it is rolled back.
// On failure, the ops converted so far stay converted, and the IR is valid.
func Convert(rw *Rewriter, root *ir.Op, settings *Conversion) error {
	c, stop := startConversion(rw, settings)
	defer stop()
	for _, op := range c.collect(root, nil) {
		if isGone(op) {
			continue
		}
		vetoes := rw.Vetoes
		isLegal := c.legalize(op)
		isSpared := rw.Vetoes > vetoes
		if !isLegal && !isSpared && (settings.Full || settings.Target.Judge(op) == Illegal) {
			illegal := op.Diagnose(ir.Error, "failed to legalize '%s': no pattern of this pass converts it", op.Name())
			return errors.Join(IllegalOpError{illegal, op}, c.finish(root))
		}
		c.journal.entries = c.journal.entries[:0]
	}
	return c.finish(root)
}

// Convertible returns the ops within root that a conversion could legalize, and leaves the IR as it was.
func Convertible(rw *Rewriter, root *ir.Op, settings *Conversion) []*ir.Op {
	c, stop := startConversion(rw, settings)
	defer stop()
	start := c.checkpoint()
	var ops []*ir.Op
	for _, op := range c.collect(root, nil) {
		if stuck := c.firstStuck(op); stuck == nil {
			ops = append(ops, op)
		}
	}
	c.rollBack(start, "this was only an analysis")
	return ops
}

type conversion struct {
	*Conversion
	rw      *Rewriter
	journal journal
	active  []*Pattern // those that wait for their ops to be legalized; nil stands for a fold
	replacements
}

func startConversion(rw *Rewriter, settings *Conversion) (c *conversion, stop func()) {
	c = &conversion{Conversion: settings, rw: rw}
	outer, stopListening := rw.conversion, rw.Listen(&c.journal)
	rw.conversion = c
	return c, func() {
		stopListening()
		rw.conversion = outer
	}
}

// collect lists the ops within parent so that definitions come before their uses.
func (c *conversion) collect(parent *ir.Op, ops []*ir.Op) []*ir.Op {
	for _, region := range parent.Regions() {
		for _, block := range dominanceOrder(region) {
			for op := block.First(); op != nil; op = op.Next() {
				ops = append(ops, op)
				isSkipped := c.SkipIsolated && op.Has(ir.IsolatedFromAbove)
				if len(op.Regions()) > 0 && !isSkipped && c.Target.Judge(op) != LegalWithin {
					ops = c.collect(op, ops)
				}
			}
		}
	}
	return ops
}

// dominanceOrder lists all the blocks of a region, each reachable one after its dominators.
func dominanceOrder(region *ir.Region) []*ir.Block {
	all := slices.Collect(region.Blocks())
	if len(all) <= 2 {
		return all
	}
	order := region.PostOrder()
	slices.Reverse(order)
	if len(order) < len(all) {
		listed := map[*ir.Block]bool{}
		for _, block := range order {
			listed[block] = true
		}
		order = append(order, slices.DeleteFunc(all, func(b *ir.Block) bool { return listed[b] })...)
	}
	return order
}

type checkpoint struct {
	entries, replaced, changes int
	rewrites                   uint32
}

func (c *conversion) checkpoint() checkpoint {
	return checkpoint{len(c.journal.entries), len(c.replaced), c.rw.Changes, c.rw.Rewrites}
}

func (c *conversion) rollBack(to checkpoint, reason string) {
	c.journal.rollBack(c.rw, to.entries)
	c.forget(to.replaced)
	if undone := c.rw.Rewrites - to.rewrites; undone > 0 && c.rw.Tracer != nil {
		c.rw.Tracer.Undo(int(undone), reason)
	}
	c.rw.Changes = to.changes
}

// maxDepth stops recursive patterns and folds that make no progress.
const maxDepth = 500

// isGone reports whether an op needs no legalizing: it is erased, replaced, or one of the conversion's own casts.
func isGone(op *ir.Op) bool { return op.Block() == nil || op.Mark != 0 }

func (c *conversion) isLegal(op *ir.Op) bool {
	verdict := c.Target.Judge(op)
	return verdict == Legal || verdict == LegalWithin
}

func (c *conversion) legalize(op *ir.Op) bool {
	if c.isLegal(op) {
		return true
	}
	if len(c.active) > maxDepth {
		return false
	}
	if folded := c.legalizeByFolding(op); folded {
		return true
	}
	return c.legalizeByPattern(op)
}

func (c *conversion) legalizeByFolding(op *ir.Op) bool {
	firstRewrite := c.rw.Rewrites
	for !c.NoFolding && c.rw.Rewrites-firstRewrite < maxDepth {
		start := c.checkpoint()
		if folded := c.rw.Fold(op); !folded {
			return false
		}
		if isReplaced := op.Mark != 0; isReplaced {
			return c.legalizeOutcome(nil, op, start)
		}
		// A fold in place is kept, whatever becomes of the op.
		if c.isLegal(op) {
			return true
		}
	}
	return false
}

func (c *conversion) legalizeByPattern(op *ir.Op) bool {
	for _, pattern := range c.rw.PatternsFor(c.Patterns, op.Def) {
		if !pattern.Recursive && slices.Contains(c.active, pattern) {
			continue
		}
		start := c.checkpoint()
		if applied := c.rw.Apply(pattern, op); !applied {
			c.rollBack(start, "")
			continue
		}
		if kept := c.legalizeOutcome(pattern, op, start); kept {
			return true
		}
	}
	return false
}

// legalizeOutcome legalizes what a rewrite of root made or changed, or else rolls it back.
func (c *conversion) legalizeOutcome(by *Pattern, root *ir.Op, start checkpoint) bool {
	touched := make([]*ir.Op, 0, 8)
	for _, e := range c.journal.entries[start.entries:] {
		if e.kind == ir.OpInserted || e.kind == ir.OpChanging {
			touched = append(touched, e.op)
		}
	}
	c.active = append(c.active, by)
	stuck := c.firstStuck(append(touched, root)...)
	c.active = c.active[:len(c.active)-1]
	if stuck != nil {
		c.rollBack(start, "'"+stuck.Name()+"' could not be made legal")
	}
	return stuck == nil
}

// firstStuck legalizes ops in turn, and returns the first for which that fails, or nil.
func (c *conversion) firstStuck(ops ...*ir.Op) *ir.Op {
	for _, op := range ops {
		if isGone(op) {
			continue
		}
		if isLegal := c.legalize(op); !isLegal {
			return op
		}
	}
	return nil
}
