package general

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes"
)

// LoopInvariantSubsetHoisting carries a part of a tensor round a loop, in place of taking it out and putting it back.
var LoopInvariantSubsetHoisting = &passes.Pass{
	Name:    "loop-invariant-subset-hoisting",
	Summary: "When each trip of a loop reads and rewrites the same part of a tensor, does that once around the loop.",
	Run: passes.Local(func(r *passes.Run) {
		ir.WalkPost(r.Op, func(op *ir.Op) { HoistSubsets(r, op) })
	}),
}

// A subset is the box of a tensor that an op extracts or inserts.
type subset struct {
	*ir.Op
	inserts        bool
	offsets, sizes []ir.Mixed
	strides        []ir.Mixed
}

// subsetOf returns the subset that a use of a tensor extracts from it or inserts into it.
func subsetOf(use *ir.Use) (s subset, ok bool) {
	op := use.Op
	s = subset{Op: op, inserts: op.Is(tensor.InsertSlice) || op.Is(vector.TransferWrite)}
	switch {
	case !tensor.Is(use.Value()), s.inserts != (use.Index() == 1), use.Index() > 1:
		return s, false
	case op.Is(tensor.ExtractSlice) || op.Is(tensor.InsertSlice):
		slice := shapes.SliceOf(op)
		s.offsets, s.sizes, s.strides = slice.Offsets, slice.Sizes, slice.Strides
		return s, true
	case !op.Is(vector.TransferRead) && !op.Is(vector.TransferWrite):
		return s, false
	}
	transfer := vector.AsTransfer(op)
	s.offsets = shapes.Mix(transfer.Indices())
	s.sizes, s.strides = shapes.Repeat(1, len(s.offsets)), shapes.Repeat(1, len(s.offsets))
	for i, result := range transfer.Map().Results {
		if result.Kind == expr.KindDim {
			s.sizes[result.Value] = ir.Static(transfer.VectorType().Shape[i])
		}
	}
	return s, transfer.Mask() == nil && transfer.VectorType().Scalable == nil
}

// part returns the value that is extracted or inserted.
func (s subset) part() *ir.Value {
	if s.inserts {
		return s.Operand(0)
	}
	return s.Result(0)
}

// difference returns Σ plus - Σ minus, if that is a constant.
func difference(plus, minus []ir.Mixed) (int64, bool) {
	sum := expr.Const(0)
	for i := range len(plus) + len(minus) {
		if i < len(plus) {
			sum = sum.Add(expr.Symbol(i))
		} else {
			sum = sum.Sub(expr.Symbol(i))
		}
	}
	bound := affine.Bind(expr.NewMap(0, len(plus)+len(minus), sum), slices.Concat(plus, minus)...)
	return bound.Composed().Canonical().Simplified().Const()
}

func (s subset) pairsWith(t subset) bool {
	same := func(a, b ir.Mixed) bool {
		gap, known := difference([]ir.Mixed{a}, []ir.Mixed{b})
		return known && gap == 0
	}
	return s.part().Type() == t.part().Type() && s.Attr("permutation_map") == t.Attr("permutation_map") &&
		slices.EqualFunc(slices.Concat(s.offsets, s.sizes, s.strides), slices.Concat(t.offsets, t.sizes, t.strides), same)
}

func (s subset) endsBefore(t subset) bool {
	for d := range s.offsets {
		gap, known := difference(t.offsets[d:d+1], []ir.Mixed{s.offsets[d], s.sizes[d]})
		stride, _ := t.strides[d].Int()
		if known && gap >= 0 && s.strides[d].IsInt(1) && stride > 0 {
			return true
		}
	}
	return false
}

// subsetChain follows a carried tensor through insertions and inner loops to
// its own yield. It returns the subset ops on the way, if nothing else uses it.
func subsetChain(op *ir.Op, carried int) (chain []subset, ok bool) {
	like, _ := ir.As[ir.LoopLike](op)
	for v := like.Loop().Carried[carried]; ; {
		var next *ir.Value
		yielded, ways := false, 0
		for use := range v.Uses() {
			s, isSubset := subsetOf(use)
			switch inner := innerPosition(use); {
			case isSubset:
				chain = append(chain, s)
				if s.inserts {
					next, ways = s.Result(0), ways+1
				}
			case inner >= 0:
				nested, ok := subsetChain(use.Op, inner)
				if !ok {
					return nil, false
				}
				chain, next, ways = append(chain, nested...), use.Op.Result(inner), ways+1
			case use.Op == op.Body().Last() && use.Index() == carried:
				yielded, ways = true, ways+1
			default:
				return nil, false
			}
		}
		if ways != 1 || yielded {
			return chain, ways == 1
		}
		v = next
	}
}

func carriesInits(op *ir.Op) bool {
	return ir.Implements[ir.LoopLike](op.Def) && len(op.Regions()) == 1 && op.Def.InputIndex("inits") >= 0 &&
		op.Body().Last().NumOperands() == op.NumResults() && len(op.Body().Last().Regions()) == 0
}

// innerPosition returns which of a loop's carried values a use starts, or -1.
func innerPosition(use *ir.Use) int {
	if !carriesInits(use.Op) {
		return -1
	}
	return max(-1, use.Index()-(use.Op.NumOperands()-use.Op.NumResults()))
}

// HoistSubsets hoists what it can from one loop, and returns the loop that takes its place.
func HoistSubsets(r *passes.Run, loop *ir.Op) *ir.Op {
	if !carriesInits(loop) {
		return loop
	}
	for i := 0; i < loop.NumResults(); i++ {
		chain, ok := subsetChain(loop, i)
		for _, extraction := range chain {
			if ok && !extraction.inserts && extraction.Parent() == loop {
				ok = !r.Try("hoist-subset", extraction.Op, func() bool { return hoistPair(r, &loop, i, extraction, chain) })
				if !ok {
					i-- // look at the same tensor again
				}
			}
		}
	}
	return loop
}

func hoistPair(r *passes.Run, loop **ir.Op, carried int, extraction subset, chain []subset) bool {
	old := *loop
	at := slices.IndexFunc(chain, func(s subset) bool { return s.inserts && s.Parent() == old && s.pairsWith(extraction) })
	if at < 0 || !extraction.IsBefore(chain[at].Op) {
		return r.Remark(extraction.Op, "stays in the loop: nothing after it puts the same part back")
	}
	insertion := chain[at]
	if slices.ContainsFunc(slices.Concat(extraction.Operands()[1:], insertion.Operands()[2:]), old.Encloses) {
		return r.Remark(extraction.Op, "stays in the loop: the part may differ from trip to trip")
	}
	isSafe := ir.IsSpeculatable(extraction.Op) && ir.IsSpeculatable(insertion.Op)
	if !isSafe && !dependence.EntryOf(old).Reaches(extraction.Op) {
		return r.Remark(extraction.Op, "stays in the loop: the part may be out of bounds, and the loop might not have used it")
	}
	read, isTransfer := ir.As[vector.TransferOp](extraction.Op)
	if isTransfer && !read.IsWhole() && !StaysInLanes(read.Result(0), insertion.Op) {
		return r.Remark(extraction.Op, "stays in the loop: its lanes that are out of bounds must be padded again on each trip")
	}
	for _, other := range chain {
		isApart := other.endsBefore(extraction) || extraction.endsBefore(other)
		if other.Op != extraction.Op && other.Op != insertion.Op && !isApart {
			return r.Remark(extraction.Op, "stays in the loop: the part may overlap the one that '%s' on line %d uses",
				other.Name(), other.Loc.Line)
		}
	}
	body, part := old.Body(), extraction.Result(0)
	r.ReplaceUses(part, r.AddArg(body, part.Type()))
	r.Move(extraction.Op, ir.Before(old))
	r.SetOperand(extraction.Op, 0, old.Inputs("inits")[carried])
	r.Modify(body.Last(), func() { body.Last().SetOperands(append(slices.Clone(body.Last().Operands()), insertion.part())) })
	r.ReplaceUses(insertion.Result(0), insertion.Operand(1))

	r.At = ir.Before(old)
	grown := r.Remake(old, old.Operands(), append(ir.TypesOf(old.Results()), part.Type()))
	r.Modify(grown, func() { grown.SetInputs("inits", append(slices.Clone(old.Inputs("inits")), part)...) })
	r.MoveRegion(old.Region(0), grown.Region(0), nil)
	r.Move(insertion.Op, ir.After(grown))
	r.SetOperand(insertion.Op, 0, grown.Result(old.NumResults()))
	r.SetOperand(insertion.Op, 1, grown.Result(carried))
	results := slices.Clone(grown.Results()[:old.NumResults()])
	results[carried], *loop = insertion.Result(0), grown
	return r.Replace(old, results...)
}
