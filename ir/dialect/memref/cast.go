package memref

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/shapes"
)

const castFormat = "$source attr-dict `:` type($source) `to` type($result)"

// Cast changes what a buffer's type states.
var Cast = ops.Add(&ir.OpDef{
	Name:    "memref.cast",
	Summary: "The same buffer, with a type that states more or less of its rank, sizes and layout.",
	Inputs:  []ir.Param{{Name: "source", Type: ir.AnyMemRef}},
	Results: []ir.Param{{Name: "result", Type: ir.AnyMemRef}},
	Traits:  ir.NoMemoryEffect,
	Format:  castFormat,
	View:    ir.ViewAs[CastOp],
})

// CastOp is a view of a [Cast].
type CastOp struct{ *ir.Op }

// CastTo returns v as a t, through a [Cast] if it is not one already.
func CastTo(b *ir.Builder, t ir.Type, v *ir.Value) *ir.Value {
	if v.Type() == t {
		return v
	}
	return b.MakeAs(Cast, t, v)
}

func (CastOp) ResultName(int) string     { return "cast" }
func (c CastOp) ViewSource() *ir.Value   { return c.Source() }
func (c CastOp) Fold(f *ir.Folding) bool { return f.ToValue(c.Source()) || c.foldChain(f) }

// Speculatable holds for a cast that claims no size, stride or offset.
func (c CastOp) Speculatable() bool {
	from, to := TypeOf(c.Source()), TypeOf(c.Result(0))
	return shapes.OnlyForgets(from, to) && (to.Unranked || KnowsLayout(from, to))
}

// foldChain skips the first of two casts, if one could do what both do.
func (c CastOp) foldChain(f *ir.Folding) bool {
	inner, ok := ir.DefinedBy[CastOp](c.Source())
	if !ok || !CanCast(TypeOf(inner.Source()), TypeOf(c.Result(0))) {
		return false
	}
	return FoldCasts(f, c.Op)
}

func (c CastOp) Verify() error {
	if from, to := TypeOf(c.Source()), TypeOf(c.Result(0)); !CanCast(from, to) {
		return c.Errorf("can't cast %v to %v: it only adds or forgets a rank, sizes, strides and an offset", from, to)
	}
	return nil
}

// CanCast reports whether one buffer may have both types.
func CanCast(from, to *ir.MemRefType) bool {
	switch {
	case from.Elem != to.Elem || from.Space != to.Space:
		return false
	case from.Unranked || to.Unranked:
		return from.Unranked != to.Unranked
	case !slices.EqualFunc(from.Shape, to.Shape, ir.CompatibleSizes):
		return false
	case from.Layout == to.Layout:
		return true
	}
	return layoutsAgree(from, to, func(dim int, a, b int64) bool {
		isNeverStepped := dim >= 0 && (from.Shape[dim] == 1 || to.Shape[dim] == 1)
		return isNeverStepped || ir.CompatibleSizes(a, b)
	})
}

// layoutsAgree compares the strides of two types of one rank, and their offsets as dimension -1.
func layoutsAgree(a, b *ir.MemRefType, agree func(dim int, a, b int64) bool) bool {
	stridesA, offsetA, isStridedA := a.Strides()
	stridesB, offsetB, isStridedB := b.Strides()
	if !isStridedA || !isStridedB || !agree(-1, offsetA, offsetB) {
		return false
	}
	for dim := range stridesA {
		if !agree(dim, stridesA[dim], stridesB[dim]) {
			return false
		}
	}
	return true
}

// KnowsLayout reports whether from states each stride and offset that to does. They must be of one rank.
func KnowsLayout(from, to *ir.MemRefType) bool {
	return layoutsAgree(from, to, func(_ int, a, b int64) bool { return a != ir.Dynamic || b == ir.Dynamic })
}

// ErasingCastSource returns what v is a [Cast] of, if that cast only forgets
// sizes, strides or an offset, and otherwise nil.
func ErasingCastSource(v *ir.Value) *ir.Value {
	if !v.IsResultOf(Cast) {
		return nil
	}
	source := v.Op().Operand(0)
	from, to := TypeOf(source), TypeOf(v)
	if from.Unranked || to.Unranked || !shapes.Refines(from.Shape, to.Shape) || !KnowsLayout(from, to) {
		return nil
	}
	return source
}

func rankedCastSource(v *ir.Value) *ir.Value {
	if v.IsResultOf(Cast) && !TypeOf(v.Op().Operand(0)).Unranked {
		return v.Op().Operand(0)
	}
	return nil
}

// FoldCasts makes an op use the ranked buffers that its operands are casts of.
func FoldCasts(f *ir.Folding, op *ir.Op) bool { return FoldCastsFrom(f, op, 0) }

// FoldCastsFrom is like [FoldCasts], for the operands from first on.
func FoldCastsFrom(f *ir.Folding, op *ir.Op, first int) bool {
	return shapes.FoldOperands(f, op, first, rankedCastSource)
}

// FoldErasingCasts is like [FoldCasts], for casts that only forget.
func FoldErasingCasts(f *ir.Folding, op *ir.Op) bool {
	return shapes.FoldOperands(f, op, 0, ErasingCastSource)
}

// MemorySpaceCast changes the memory space in a buffer's type.
var MemorySpaceCast = ops.Add(&ir.OpDef{
	Name:    "memref.memory_space_cast",
	Summary: "The same buffer, as it is addressed from another memory space.",
	Inputs:  []ir.Param{{Name: "source", Type: ir.AnyMemRef}},
	Results: []ir.Param{{Name: "result", Type: ir.AnyMemRef}},
	Traits:  ir.Pure,
	Format:  castFormat,
	View:    ir.ViewAs[MemorySpaceCastOp],
})

// MemorySpaceCastOp is a view of a [MemorySpaceCast].
type MemorySpaceCastOp struct{ *ir.Op }

func (MemorySpaceCastOp) ResultName(int) string   { return "memspacecast" }
func (c MemorySpaceCastOp) ViewSource() *ir.Value { return c.Source() }

func (c MemorySpaceCastOp) Verify() error {
	if from, to := TypeOf(c.Source()), TypeOf(c.Result(0)); WithSpace(from, to.Space) != to {
		return c.Errorf("may change only the memory space, but casts %v to %v", from, to)
	}
	return nil
}

func (c MemorySpaceCastOp) Fold(f *ir.Folding) bool {
	if c.Source().Type() == c.Type() {
		return f.ToValue(c.Source())
	}
	inner, ok := ir.DefinedBy[MemorySpaceCastOp](c.Source())
	if !ok {
		return false
	}
	return f.InPlace(func() { c.SetOperand(0, inner.Source()) })
}

// WithSpace returns t in another memory space.
func WithSpace(t *ir.MemRefType, space ir.Attr) *ir.MemRefType {
	if t.Unranked {
		return ir.UnrankedMemRef(t.Elem, space)
	}
	return ir.MemRef(t.Shape, t.Elem, t.Layout, space)
}

// AssumeAlignment promises an alignment.
var AssumeAlignment = ops.Add(&ir.OpDef{
	Name:    "memref.assume_alignment",
	Summary: "The same buffer, with the promise that its address is a multiple of so many bytes.",
	Inputs:  []ir.Param{{Name: "memref", Type: ir.RankedMemRef}},
	Results: []ir.Param{{Name: "result", Type: ir.SameAs("memref")}},
	Attrs:   []ir.AttrParam{{Name: "alignment", Kind: powerOfTwo(ir.I32)}},
	Traits:  ir.NoMemoryEffect,
	Format:  "$memref `,` $alignment attr-dict `:` type($memref)",
	View:    ir.ViewAs[AssumeAlignmentOp],
})

// AssumeAlignmentOp is a view of an [AssumeAlignment].
type AssumeAlignmentOp struct{ *ir.Op }

func (AssumeAlignmentOp) ResultName(int) string   { return "assume_align" }
func (a AssumeAlignmentOp) ViewSource() *ir.Value { return a.Memref() }

func (a AssumeAlignmentOp) Fold(f *ir.Folding) bool {
	earlier, ok := ir.DefinedBy[AssumeAlignmentOp](a.Memref())
	if !ok || earlier.Alignment() != a.Alignment() {
		return false
	}
	return f.ToValue(a.Memref())
}

// DistinctObjects promises that buffers don't overlap.
var DistinctObjects = ops.Add(&ir.OpDef{
	Name:    "memref.distinct_objects",
	Summary: "The same buffers, with the promise that no two of them overlap.",
	Inputs:  []ir.Param{{Name: "operands", Type: ir.RankedMemRef, Arity: ir.Variadic}},
	Results: []ir.Param{{Name: "results", Type: ir.RankedMemRef, Arity: ir.Variadic}},
	Traits:  ir.NoMemoryEffect,
	Format:  "$operands attr-dict `:` type($operands)",
	View:    ir.ViewAs[DistinctObjectsOp],
})

// DistinctObjectsOp is a view of a [DistinctObjects].
type DistinctObjectsOp struct{ *ir.Op }

func (d DistinctObjectsOp) InferResults() ([]ir.Type, error) {
	if d.NumOperands() == 0 {
		return nil, d.Errorf("needs at least one buffer")
	}
	return ir.TypesOf(d.Operands()), nil
}
