package affine

import (
	"cmp"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
	"github.com/irscope/irscope/passes"
)

// Each affine op has a plain counterpart, which takes as values what the op states as a map:
//
//	affine.for %i = 0 to min(%n, 8) {          %upper = arith.minsi %n, 8
//	  affine.load %A[2 * %i]             =>    scf.for %i = 0 to %upper step 1 {
//	}                                            memref.load %A[arith.muli %i, 2]
//
// Only division takes thought. The affine kinds round down or up, and arith.divsi rounds towards zero.

// LowerPatterns turn affine ops into those of arith, scf, memref and vector.
var LowerPatterns = rewrite.NewSet([]*rewrite.Pattern{
	{
		Name: "lower-affine-apply", RootIf: rewrite.OneOf(affine.Apply, affine.Min, affine.Max), Apply: lowerApply,
		Doc: "Compute an affine expression with integer arithmetic.",
	},
	{
		Name: "lower-affine-for", Root: affine.For, Apply: lowerFor,
		Doc: "Compute the bounds, and loop with scf.for.",
	},
	{
		Name: "lower-affine-parallel", Root: affine.Parallel, Apply: lowerParallel,
		Doc: "Compute the bounds, and loop with scf.parallel.",
	},
	{
		Name: "lower-affine-if", Root: affine.If, Apply: lowerIf,
		Doc: "Test each constraint, and branch with scf.if.",
	},
	{
		Name:   "lower-affine-access",
		RootIf: rewrite.OneOf(affine.Load, affine.Store, affine.VectorLoad, affine.VectorStore, affine.Prefetch),
		Apply:  lowerAccess,
		Doc:    "Compute the subscripts, and access the buffer at those.",
	},
	{
		Name: "lower-affine-dma", RootIf: rewrite.OneOf(affine.DMAStart, affine.DMAWait), Apply: lowerDMA,
		Doc: "Compute the subscripts, and transfer at those.",
	},
}, expandIndexPatterns)

// lowerAll goes backwards, so that each op can still fold with the affine ops that define its operands.
func lowerAll(r *passes.Run, skipIsolated bool) error {
	// As in any conversion, ops that are not of the target dialects fold; that tidies descriptors that are already lowered.
	for _, op := range opsOf(llvm.Dialect, r.Op, skipIsolated, nil) {
		r.Fold(op)
	}
	needed := map[*ir.Op]bool{} // by an affine op that the pass's options keep as it is
	for _, op := range slices.Backward(opsOf(affine.Dialect, r.Op, skipIsolated, nil)) {
		if op.Def == affine.Yield {
			continue // it goes with its parent
		}
		if needed[op] {
			noteNeeds(op, needed)
			continue
		}
		r.Fold(op)
		if op.Block() == nil {
			continue
		}
		lowers := func(pattern *rewrite.Pattern) bool { return r.Apply(pattern, op) }
		vetoes := r.Vetoes
		switch {
		case slices.ContainsFunc(r.PatternsFor(LowerPatterns, op.Def), lowers):
		case r.Vetoes > vetoes:
			noteNeeds(op, needed)
		default:
			return op.Errorf("can't be lowered: it divides by a number that is not positive, " +
				"assigns in a reduction, or reduces signed or unsigned integers")
		}
	}
	return nil
}

// noteNeeds adds the ops that give an affine op its operands, which are valid dimensions only as long as those stay affine.
func noteNeeds(op *ir.Op, needed map[*ir.Op]bool) {
	for _, operand := range op.Operands() {
		if operand.Type() == ir.Index {
			needed[cmp.Or(operand.Op(), operand.Block().Parent())] = true
		}
	}
}

// LowerWithin lowers all the affine ops within root, as part of another rewrite, or else declines and changes nothing.
func LowerWithin(rw *rewrite.Rewriter, root *ir.Op) bool {
	return rw.Atomically(func() bool {
		for _, op := range slices.Backward(opsOf(affine.Dialect, root, true, nil)) {
			if op.Def == affine.Yield {
				continue
			}
			if !lowerOne(rw, op) {
				return false
			}
		}
		return true
	})
}

func lowerOne(rw *rewrite.Rewriter, op *ir.Op) (lowered bool) {
	lowers := func(pattern *rewrite.Pattern) bool { return pattern.Apply(rw, op) }
	rw.Within(ir.Before(op), func() { lowered = slices.ContainsFunc(LowerPatterns.For(op.Def), lowers) })
	return lowered
}

// opsOf appends the ops of a dialect within root, each before those in it.
func opsOf(dialect *ir.Dialect, root *ir.Op, skipIsolated bool, list []*ir.Op) []*ir.Op {
	for _, region := range root.Regions() {
		for op := range region.Ops() {
			if op.Def.Dialect() == dialect {
				list = append(list, op)
			}
			isSkipped := skipIsolated && op.Has(ir.IsolatedFromAbove)
			if len(op.Regions()) > 0 && !isSkipped {
				list = opsOf(dialect, op, skipIsolated, list)
			}
		}
	}
	return list
}

// checkDivisors declines an op that every call of its function reaches, if it divides by a constant that is not positive.
// Anywhere else such a division may be harmless: folding leaves one in a loop of no trips, whose extent was the divisor.
func checkDivisors(rw *rewrite.Rewriter, op *ir.Op, maps ...affine.ValueMap) bool {
	isAlwaysReached := op.Parent().Has(ir.IsolatedFromAbove) && op.Block() == op.ParentRegion().Entry()
	if !isAlwaysReached {
		return true
	}
	for _, m := range maps {
		if slices.ContainsFunc(m.Results(), dividesBadly) {
			return rw.Decline("%v divides by a number that is not positive", m.Map)
		}
	}
	return true
}

func dividesBadly(e *expr.Expr) bool {
	if !e.IsBinary() {
		return false
	}
	if affine.IsDivision(e) && e.RHS.IsConst() && e.RHS.Value <= 0 {
		return true
	}
	return dividesBadly(e.LHS) || dividesBadly(e.RHS)
}

// Expand inserts the integer arithmetic that computes each result of a map.
func Expand(b *ir.Builder, m affine.ValueMap) []*ir.Value {
	values := make([]*ir.Value, len(m.Results()))
	for i, e := range m.Results() {
		values[i] = expand(b, e, m)
	}
	return values
}

func expand(b *ir.Builder, e *expr.Expr, m affine.ValueMap) *ir.Value {
	if e.IsConst() {
		return arith.Index(b, e.Value)
	}
	if !e.IsBinary() {
		return m.ValueOf(e)
	}
	lhs, rhs := expand(b, e.LHS, m), expand(b, e.RHS, m)
	switch e.Kind {
	case expr.KindAdd:
		return b.Make(arith.AddI, lhs, rhs)
	case expr.KindMul:
		return arith.NewWithFlags(b, arith.MulI, scalar.NoSignedWrap, lhs, rhs)
	case expr.KindMod:
		return modulo(b, lhs, rhs, 0)
	case expr.KindFloorDiv:
		return divideDown(b, lhs, rhs)
	}
	return divideUp(b, lhs, rhs)
}

// divideDown inserts lhs < 0 ? -1 - (-1 - lhs) / rhs : lhs / rhs.
func divideDown(b *ir.Builder, lhs, rhs *ir.Value) *ir.Value {
	zero, minusOne := arith.Index(b, 0), arith.Index(b, -1)
	negative := arith.Compare(b, scalar.SLT, lhs, zero)
	dividend := b.Make(arith.Select, negative, b.Make(arith.SubI, minusOne, lhs), lhs)
	quotient := b.Make(arith.DivSI, dividend, rhs)
	return b.Make(arith.Select, negative, b.Make(arith.SubI, minusOne, quotient), quotient)
}

// divideUp inserts lhs <= 0 ? lhs / rhs : (lhs - 1) / rhs + 1.
func divideUp(b *ir.Builder, lhs, rhs *ir.Value) *ir.Value {
	zero, one := arith.Index(b, 0), arith.Index(b, 1)
	notPositive := arith.Compare(b, scalar.SLE, lhs, zero)
	dividend := b.Make(arith.Select, notPositive, lhs, b.Make(arith.SubI, lhs, one))
	quotient := b.Make(arith.DivSI, dividend, rhs)
	return b.Make(arith.Select, notPositive, quotient, b.Make(arith.AddI, quotient, one))
}

// modulo inserts the remainder that is never negative.
func modulo(b *ir.Builder, lhs, rhs *ir.Value, flags int64) *ir.Value {
	remainder := b.Make(arith.RemSI, lhs, rhs)
	negative := arith.Compare(b, scalar.SLT, remainder, arith.Index(b, 0))
	return b.Make(arith.Select, negative, arith.NewWithFlags(b, arith.AddI, flags, remainder, rhs), remainder)
}

// expandExtreme inserts the least or greatest result of a map.
func expandExtreme(b *ir.Builder, m affine.ValueMap, x affine.Extremum) *ir.Value {
	def, values := arith.MinSI, Expand(b, m)
	if x == affine.Greatest {
		def = arith.MaxSI
	}
	for _, v := range values[1:] {
		values[0] = b.Make(def, values[0], v)
	}
	return values[0]
}

func lowerApply(rw *rewrite.Rewriter, op *ir.Op) bool {
	apply := affine.ApplyOp{Op: op}
	if !checkDivisors(rw, op, apply.ValueMap()) {
		return false
	}
	return rw.Replace(op, expandExtreme(&rw.Builder, apply.ValueMap(), apply.Extremum()))
}

// replaceKeepingRegions replaces op by one of another kind, and each affine.yield by what terminate builds.
func replaceKeepingRegions(rw *rewrite.Rewriter, op *ir.Op, def *ir.OpDef, groups [][]*ir.Value,
	terminate func(yielded []*ir.Value)) bool {
	lowered := rw.Create(def, ir.State{Groups: groups, Types: ir.TypesOf(op.Results())})
	for i, region := range op.Regions() {
		if !region.Empty() {
			yield := region.Entry().Last()
			rw.MoveRegion(region, lowered.Region(i), nil)
			rw.At = ir.Before(yield)
			terminate(yield.Operands())
			rw.Erase(yield)
		}
	}
	return rw.ReplaceWith(op, lowered)
}

func lowerFor(rw *rewrite.Rewriter, op *ir.Op) bool {
	loop, b := affine.ForOp{Op: op}, &rw.Builder
	if !checkDivisors(rw, op, loop.Lower(), loop.Upper()) {
		return false
	}
	lower, upper := expandExtreme(b, loop.Lower(), affine.Greatest), expandExtreme(b, loop.Upper(), affine.Least)
	groups := [][]*ir.Value{{lower, upper, arith.Index(b, loop.Step())}, loop.Inits()}
	return replaceKeepingRegions(rw, op, scf.For, groups, func(yielded []*ir.Value) { b.Do(scf.Yield, yielded...) })
}

func lowerParallel(rw *rewrite.Rewriter, op *ir.Op) bool {
	loop, b := affine.ParallelOp{Op: op}, &rw.Builder
	lower, upper, kinds := loop.Lower(), loop.Upper(), loop.Reductions()
	if slices.ContainsFunc(kinds, func(kind int64) bool { return arith.Combiner(kind) == nil }) {
		return rw.Decline("a reduction that assigns has no value to start from")
	}
	if slices.ContainsFunc(op.Results(), hasSignedness) {
		return rw.Decline("arith computes only on signless integers")
	}
	if len(lower) == 0 {
		return rw.ReplaceWithBlock(op, op.Body())
	}
	if !checkDivisors(rw, op, slices.Concat(lower, upper)...) {
		return false
	}
	var starts, ends, steps, inits []*ir.Value
	for i := range lower {
		starts = append(starts, expandExtreme(b, lower[i], affine.Greatest))
		ends = append(ends, expandExtreme(b, upper[i], affine.Least))
	}
	for _, step := range loop.Steps() {
		steps = append(steps, arith.Index(b, step))
	}
	for i, kind := range kinds {
		neutral := arith.Neutral(arith.Combiner(kind), op.Result(i).Type())
		inits = append(inits, arith.NewConstant(b, neutral))
	}
	groups := [][]*ir.Value{starts, ends, steps, inits}
	return replaceKeepingRegions(rw, op, scf.Parallel, groups, func(yielded []*ir.Value) {
		scf.NewReduce(b, yielded, func(i int, x, y *ir.Value) *ir.Value { return b.Make(arith.Combiner(kinds[i]), x, y) })
	})
}

func hasSignedness(v *ir.Value) bool {
	elem := ir.ElemOf(v.Type())
	return ir.Is[*ir.IntType](elem) && !ir.AnySignless.Admits(elem)
}

func lowerIf(rw *rewrite.Rewriter, op *ir.Op) bool {
	guard, b := affine.IfOp{Op: op}, &rw.Builder
	constraints := guard.Constraints()
	if !checkDivisors(rw, op, constraints) {
		return false
	}
	var all *ir.Value
	zero := arith.Index(b, 0)
	for i, e := range constraints.Results() {
		predicate := scalar.SGE
		if guard.Set().IsEquality[i] {
			predicate = scalar.EQ
		}
		holds := arith.Compare(b, predicate, expand(b, e, constraints), zero)
		if all == nil {
			all = holds
		} else {
			all = b.Make(arith.AndI, all, holds)
		}
	}
	return replaceKeepingRegions(rw, op, scf.If, [][]*ir.Value{{all}}, func(yielded []*ir.Value) {
		b.Do(scf.Yield, yielded...)
	})
}

func lowerAccess(rw *rewrite.Rewriter, op *ir.Op) bool {
	access := affine.AccessOp{Op: op}
	at := access.Subscripts()
	if !checkDivisors(rw, op, at) {
		return false
	}
	// The plain ops too take the stored value, if there is one, then the buffer and then the indices.
	operands := append(make([]*ir.Value, 0, 8), op.Operands()[:access.MemRefIndex()+1]...)
	for _, e := range at.Results() {
		operands = append(operands, expand(&rw.Builder, e, at))
	}
	state, def := ir.State{Operands: operands}, memref.Load
	switch op.Def {
	case affine.Store:
		def = memref.Store
	case affine.VectorLoad:
		def, state.Types = vector.Load, []ir.Type{op.Type()}
	case affine.VectorStore:
		def = vector.Store
	case affine.Prefetch:
		isMap := func(a ir.NamedAttr) bool { return a.Name == affine.MapName }
		def, state.Attrs = memref.Prefetch, slices.DeleteFunc(op.AppendProperties(nil), isMap)
	}
	return rw.ReplaceWith(op, rw.Create(def, state))
}

func lowerDMA(rw *rewrite.Rewriter, op *ir.Op) bool {
	dma := affine.DMAOp{Op: op}
	places, counts := dma.Parts()
	for _, place := range places {
		if !checkDivisors(rw, op, place.At) {
			return false
		}
	}
	operandsFor := func(place affine.Place) []*ir.Value {
		return append([]*ir.Value{place.MemRef}, Expand(&rw.Builder, place.At)...)
	}
	if op.Def == affine.DMAWait {
		return rw.ReplaceWith(op, rw.Do(memref.DMAWait, append(operandsFor(dma.Tag()), counts...)...))
	}
	source, destination, tag := operandsFor(dma.Source()), operandsFor(dma.Destination()), operandsFor(dma.Tag())
	elements, strides := counts[:1], counts[1:]
	return rw.ReplaceWith(op, rw.Do(memref.DMAStart, slices.Concat(source, destination, elements, tag, strides)...))
}
