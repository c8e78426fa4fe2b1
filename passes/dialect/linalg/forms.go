package linalg

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes"
)

// A named op is a linalg.generic whose name implies its maps, iterators and region. This file goes between the two:
//
//	linalg.matmul ins(%a, %b) outs(%c)    <=>    linalg.generic (m, n, k) ins(%a[m, k], %b[k, n]) outs(%c[m, n]) { c + a * b }
//
// To find a name it knows nothing of the candidates. It builds each on the same operands, and keeps the first that has
// the same maps and iterators, and computes the same.

// GeneralizeNamed spells named ops out.
var GeneralizeNamed = &passes.Pass{
	Name:    "linalg-generalize-named-ops",
	Summary: "Rewrites each named structured op as the linalg.generic that it stands for.",
	Patterns: rewrite.NewSet([]*rewrite.Pattern{
		{
			Name:   "generalize",
			Doc:    "Spell out the indexing maps, iterators and region that a name implies.",
			RootIf: func(def *ir.OpDef) bool { return linalg.IsStructured(def) && def != linalg.Generic },
			Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
				Generalize(rw, linalg.Structured{Op: op})
				return true
			},
		},
	}),
}

// Generalize returns a structured op as a linalg.generic, which replaces it if it is not one.
func Generalize(rw *rewrite.Rewriter, s linalg.Structured) linalg.Structured {
	if s.Is(linalg.Generic) {
		return s
	}
	generic := linalg.NewGeneric(&rw.Builder, s.Ins(), s.Outs(), s.Maps(), s.Iterators(), nil)
	rw.MoveRegion(s.Region(0), generic.Region(0), nil)
	rw.ReplaceWith(s.Op, generic.Op)
	return generic
}

// SpecializeGeneric finds names for generic ops.
var SpecializeGeneric = &passes.Pass{
	Name:    "linalg-specialize-generic-ops",
	Summary: "Rewrites each linalg.generic as the named op that does the same, if there is one.",
	Patterns: rewrite.NewSet([]*rewrite.Pattern{
		{
			Name: "specialize", Root: linalg.Generic,
			Doc:   "Use the named op that has the same indexing maps, iterators and region.",
			Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool { return Specialize(rw, linalg.Structured{Op: op}) != nil },
		},
		{
			Name: "separate-rearrangements", Root: linalg.Generic, Apply: separateRearrangements,
			Doc: "Transpose and broadcast the inputs of an elementwise op by ops of their own.",
		},
	}),
}

// Specialize replaces a structured op by a named one, and returns that. If there is none, it declines and returns nil.
func Specialize(rw *rewrite.Rewriter, s linalg.Structured) *ir.Op {
	if len(s.Outs()) != 1 {
		rw.Decline("named ops have one output")
		return nil
	}
	named := findName(rw, s)
	if named == nil {
		rw.Decline("no named op has these maps and this region")
		return nil
	}
	rw.ReplaceWith(s.Op, named)
	return named
}

// findName inserts a named op that does what s does, or returns nil.
func findName(rw *rewrite.Rewriter, s linalg.Structured) *ir.Op {
	if movement := specializeMovement(&rw.Builder, s); movement != nil {
		return movement
	}
	products := []*ir.OpDef{linalg.Matmul, linalg.BatchMatmul, linalg.Conv1D, linalg.Conv2D, linalg.Conv3D}
	for _, def := range slices.Concat(products, linalg.Pointwise(), linalg.Windowed()) {
		if named := tryName(rw, s, def); named != nil {
			return named
		}
	}
	return nil
}

// specializeMovement inserts the named op for a nest that only yields its input or a scalar, or returns nil.
func specializeMovement(b *ir.Builder, s linalg.Structured) *ir.Op {
	maps, out, yielded := s.Maps(), s.Out(), s.Yielded()[0]
	writesEachOnce := s.IsParallel() && maps[len(maps)-1].IsPermutation()
	if !s.OnlyYields() || !writesEachOnce {
		return nil
	}
	if !s.Encloses(yielded) {
		return linalg.NewFill(b, yielded, out).Op
	}
	yieldsInput := len(s.Ins()) == 1 && yielded == s.Body().Arg(0)
	if !yieldsInput || !maps[0].IsProjectedPermutation() {
		return nil
	}
	in := s.In()
	toInput := maps[0].Compose(maps[1].Inverse())
	order, added := arrangement(toInput)
	switch {
	case !linalg.IsArray(in):
		return linalg.NewFill(b, in, out).Op
	case toInput.IsIdentity():
		return linalg.NewCopy(b, in, out).Op
	case !slices.Equal(shapes.Of(in), expr.Permute(toInput, shapes.Of(out))):
		return nil // the ops below need types that state the same sizes
	case len(added) == 0:
		return linalg.NewTranspose(b, in, out, order).Op
	case slices.IsSorted(order):
		return linalg.NewBroadcast(b, in, out, added).Op
	}
	return nil
}

// arrangement returns the transposition and then the broadcast that reading through a projected permutation amounts to.
func arrangement(m *expr.Map) (order, added []int64) {
	for loop := range m.Dims {
		if dim := m.ResultOfDim(loop); dim >= 0 {
			order = append(order, int64(dim))
		} else {
			added = append(added, int64(loop))
		}
	}
	return order, added
}

// tryName inserts the named op of a kind on the operands of s if it does the same, and otherwise returns nil.
func tryName(rw *rewrite.Rewriter, s linalg.Structured, def *ir.OpDef) (named *ir.Op) {
	attrs, fits := linalg.AttrsFor(def, s)
	if !fits {
		return nil
	}
	rw.Atomically(func() bool {
		candidate := linalg.NewNamed(&rw.Builder, def, s.Ins(), s.Out(), attrs...)
		if ir.VerifyOp(candidate.Op) != nil {
			return false
		}
		hasSameLoops := slices.Equal(candidate.Maps(), s.Maps()) && slices.Equal(candidate.Iterators(), s.Iterators())
		if !hasSameLoops || !sameComputation(candidate.Yielded()[0], s.Yielded()[0], s) {
			return false
		}
		named = candidate.Op
		return true
	})
	return named
}

// sameComputation reports whether a value in a named op's region is computed as one in the region of s is.
func sameComputation(named, v *ir.Value, s linalg.Structured) bool {
	x, y := named.Op(), v.Op()
	if x == nil {
		// Ops whose results lead nowhere may be dropped, but only if they have no effects.
		isOwnEffect := func(by *ir.Op, _ ir.Effect) bool { return by == s.Op }
		return v == s.Body().Arg(named.Index()) && ir.AllEffects(s.Op, isOwnEffect)
	}
	if y == nil || !ir.SameShell(x, y) {
		return false
	}
	same := func(named, v *ir.Value) bool { return sameComputation(named, v, s) }
	if slices.EqualFunc(x.Operands(), y.Operands(), same) {
		return true
	}
	return x.Has(ir.Commutative) && same(x.Operand(0), y.Operand(1)) && same(x.Operand(1), y.Operand(0))
}

func separateRearrangements(rw *rewrite.Rewriter, op *ir.Op) bool {
	s := linalg.Structured{Op: op}
	d := draftOf(s)
	isOther := func(v *ir.Value) bool { return !tensor.Is(v) || !tensor.TypeOf(v).IsStatic() }
	isOnStaticTensors := !slices.ContainsFunc(op.Operands(), isOther) && indexesByPlainLoops(s)
	isRearranged := func(p port) bool { return !p.at.IsIdentity() }
	rearrangesOnlyInputs := slices.ContainsFunc(d.ins, isRearranged) && !slices.ContainsFunc(d.outs, isRearranged)
	if len(d.ins) < 2 || !isOnStaticTensors || !rearrangesOnlyInputs {
		return rw.Decline("it is not an elementwise op of several static tensors, some of them transposed or broadcast")
	}
	b := &rw.Builder
	for i, p := range d.ins {
		v := p.value
		order, added := arrangement(p.at)
		if !slices.IsSorted(order) {
			v = transposed(b, v, order)
		}
		if len(added) > 0 {
			empty := tensor.NewEmpty(b, shapes.Statics(s.StaticRanges()), ir.ElemOf(v.Type()))
			v = linalg.NewBroadcast(b, v, empty, added).Result(0)
		}
		d.ins[i] = port{v, expr.IdentityMap(p.at.Dims), p.arg}
	}
	return rw.ReplaceWith(op, d.buildLike(b, s, nil).Op)
}

// transposed inserts a copy of a tensor of static shape, with its dimensions in another order. Without an order, it returns v.
func transposed(b *ir.Builder, v *ir.Value, order []int64) *ir.Value {
	if len(order) == 0 {
		return v
	}
	empty := tensor.NewEmpty(b, shapes.Statics(shapes.Select(shapes.Of(v), order)), ir.ElemOf(v.Type()))
	return linalg.NewTranspose(b, v, empty, order).Result(0)
}
