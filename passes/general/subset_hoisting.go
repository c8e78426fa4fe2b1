package general

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/passes"
)

// A tiled loop often takes one part out of a tensor that it carries, updates it, and puts it back, on every trip.
// The loop can carry the part instead:
//
//	%r = for iter_args(%t = %init) {         %first = extract %init[%i]
//	  %part = extract %t[%i]                 %r:2 = for iter_args(%t = %init, %part = %first) {
//	  %new = update %part            =>        %new = update %part
//	  %u = insert %new into %t[%i]             yield %t, %new
//	  yield %u                               }
//	}                                        insert %r#1 into %r#0[%i]
//
// From then on the tensor within the loop is stale in that box, so nothing else there may see the box. Hence the
// tensor must pass from the loop's argument to its yield along one chain of insertions and inner loops, with only
// extractions on the side, and each other box on the chain must be apart from this one.

// LoopInvariantSubsetHoisting carries a part of a tensor round a loop, in place of taking it out and putting it back.
var LoopInvariantSubsetHoisting = &passes.Pass{
	Name:    "loop-invariant-subset-hoisting",
	Summary: "When each trip of a loop reads and rewrites the same part of a tensor, does that once around the loop.",
	Run: passes.Local(func(r *passes.Run) {
		ir.WalkPost(r.Op, func(op *ir.Op) { HoistSubsets(r, op) })
	}),
}

// HoistSubsets hoists what it can from one loop, and returns the loop that takes its place.
func HoistSubsets(r *passes.Run, loop *ir.Op) *ir.Op {
	if !isCarryingLoop(loop) {
		return loop
	}
	h := subsetHoister{Run: r, support: supportOf(r), loop: loop}
	// The loop gains results on the way, and a part that it comes to carry may have parts of its own.
	for carried := 0; carried < h.loop.NumResults(); {
		if !h.hoistOne(carried) {
			carried++
		}
	}
	return h.loop
}

// A subset is an op that extracts or inserts a box of a tensor.
type subset struct {
	*ir.Op
	ir.Subset
}

// subsetOf returns the subset that a use of a tensor extracts from it or inserts into it.
func subsetOf(use *ir.Use) (subset, bool) {
	access, ok := ir.As[ir.SubsetAccess](use.Op)
	if !ok {
		return subset{}, false
	}
	box, ok := access.Subset()
	return subset{use.Op, box}, ok && box.Whole == use
}

func (s subset) inserts() bool { return s.Inserted != nil }

// part returns the value that is extracted or inserted.
func (s subset) part() *ir.Value {
	if s.inserts() {
		return s.Inserted.Value()
	}
	return s.Result(0)
}

// variesIn reports whether an operand other than the tensor and the part is defined in a loop.
func (s subset) variesIn(loop *ir.Op) bool {
	for i, v := range s.Operands() {
		if use := s.Use(i); use != s.Whole && use != s.Inserted && loop.Encloses(v) {
			return true
		}
	}
	return false
}

// subsetChain follows a carried tensor through insertions and inner loops to
// its own yield. It returns the subset ops on the way, if nothing else uses it.
func subsetChain(loop *ir.Op, carried int) (chain []subset, ok bool) {
	yield := loop.Body().Last().Use(carried)
	for version := carriedAt(loop, carried); version != nil; {
		var successors []*ir.Value // the next versions of the tensor, with nil for the end
		for use := range version.Uses() {
			if s, ok := subsetOf(use); ok {
				chain = append(chain, s)
				if s.inserts() {
					successors = append(successors, s.Result(0))
				}
			} else if inner, ok := startsCarried(use); ok {
				nested, ok := subsetChain(use.Op, inner)
				if !ok {
					return nil, false
				}
				chain = append(chain, nested...)
				successors = append(successors, use.Op.Result(inner))
			} else if use == yield {
				successors = append(successors, nil)
			} else {
				return nil, false
			}
		}
		if len(successors) != 1 {
			return nil, false
		}
		version = successors[0]
	}
	return chain, true
}

type subsetHoister struct {
	*passes.Run
	support supports
	loop    *ir.Op // replaced by each hoist
}

// hoistOne hoists the first part that it can of one carried tensor.
func (h *subsetHoister) hoistOne(carried int) bool {
	chain, _ := subsetChain(h.loop, carried)
	for _, extraction := range chain {
		if extraction.inserts() || extraction.Parent() != h.loop {
			continue
		}
		hoisted := h.Try("hoist-subset", extraction.Op, func() bool { return h.hoist(carried, extraction, chain) })
		if hoisted {
			return true
		}
	}
	return false
}

func (h *subsetHoister) hoist(carried int, extraction subset, chain []subset) bool {
	putsBack := func(s subset) bool { return s.inserts() && s.Parent() == h.loop && h.areSame(s, extraction) }
	at := slices.IndexFunc(chain, putsBack)
	if at < 0 || !extraction.IsBefore(chain[at].Op) {
		return h.Remark(extraction.Op, "stays in the loop: nothing after it puts the same part back")
	}
	insertion := chain[at]
	if extraction.variesIn(h.loop) || insertion.variesIn(h.loop) {
		return h.Remark(extraction.Op, "stays in the loop: the part may differ from trip to trip")
	}
	isSafe := ir.IsSpeculatable(extraction.Op) && ir.IsSpeculatable(insertion.Op)
	if !isSafe && !h.support.entryOf(h.loop).Reaches(extraction.Op) {
		return h.Remark(extraction.Op, "stays in the loop: the part may be out of bounds, and the loop might not have used it")
	}
	if extraction.MayOverhang && !StaysInLanes(extraction.part(), insertion.Inserted) {
		return h.Remark(extraction.Op, "stays in the loop: its lanes that are out of bounds must be padded again on each trip")
	}
	for _, other := range chain {
		if other.Op == extraction.Op || other.Op == insertion.Op {
			continue
		}
		if !h.endsBefore(other, extraction) && !h.endsBefore(extraction, other) {
			return h.Remark(extraction.Op, "stays in the loop: the part may overlap the one that '%s' on line %d uses",
				other.Name(), other.Loc.Line)
		}
	}
	return h.carry(carried, extraction, insertion)
}

func (h *subsetHoister) carry(carried int, extraction, insertion subset) bool {
	old := h.loop
	h.SetOperand(extraction.Op, extraction.Whole.Index(), old.Operand(firstInit(old)+carried))
	h.ReplaceUses(insertion.Result(0), insertion.Whole.Value())
	h.loop = CarryRead(h.Run, old, extraction.Op, insertion.Inserted)

	h.Move(insertion.Op, ir.After(h.loop))
	h.SetOperand(insertion.Op, insertion.Inserted.Index(), h.loop.Result(old.NumResults()))
	h.SetOperand(insertion.Op, insertion.Whole.Index(), h.loop.Result(carried))
	results := slices.Clone(h.loop.Results()[:old.NumResults()])
	results[carried] = insertion.Result(0)
	return h.Replace(old, results...)
}

// areSame reports whether two subsets are one box, with its elements in one order.
func (h *subsetHoister) areSame(s, t subset) bool {
	if s.part().Type() != t.part().Type() || s.Arrangement != t.Arrangement {
		return false
	}
	equal := func(a, b ir.Mixed) bool {
		gap, known := h.support.difference([]ir.Mixed{a}, []ir.Mixed{b})
		return known && gap == 0
	}
	return slices.EqualFunc(s.Offsets, t.Offsets, equal) &&
		slices.EqualFunc(s.Sizes, t.Sizes, equal) &&
		slices.EqualFunc(s.Strides, t.Strides, equal)
}

// endsBefore reports whether, in some dimension, all of s lies before all of t.
func (h *subsetHoister) endsBefore(s, t subset) bool {
	for d := range s.Offsets {
		stride, _ := t.Strides[d].Int()
		if !s.Strides[d].IsInt(1) || stride <= 0 {
			continue
		}
		end := []ir.Mixed{s.Offsets[d], s.Sizes[d]}
		if gap, known := h.support.difference(t.Offsets[d:d+1], end); known && gap >= 0 {
			return true
		}
	}
	return false
}
