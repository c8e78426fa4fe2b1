package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

// Broadcast repeats a scalar or vector along new leading dimensions, and along those of size 1.
var Broadcast = ops.Add(&ir.OpDef{
	Name:    "vector.broadcast",
	Summary: "Repeats a scalar or vector along new leading dimensions, and along those of size 1.",
	Inputs:  source(ir.AnyType),
	Results: result(ir.AnyVector),
	Traits:  ir.Pure,
	Format:  castFormat,
	View:    ir.ViewAs[BroadcastOp],
})

// BroadcastOp is a view of a [Broadcast].
type BroadcastOp struct{ *ir.Op }

// CanBroadcast reports whether a [Broadcast] can take one type to the other.
func CanBroadcast(from, to ir.Type) bool {
	result, ok := to.(*ir.VectorType)
	if !ok {
		return false
	}
	source, ok := from.(*ir.VectorType)
	if !ok {
		return from == result.Elem
	}
	added := result.Rank() - source.Rank()
	if source.Elem != result.Elem || added < 0 {
		return false
	}
	stretches := func(given, wanted Dim) bool { return given == wanted || given == Unit }
	return slices.EqualFunc(DimsOf(source), DimsOf(result)[added:], stretches)
}

func (b BroadcastOp) Verify() error {
	if from := b.Operand(0).Type(); !CanBroadcast(from, b.Type()) {
		return b.Errorf("can't make %v from %v: each of the source's dimensions must be 1 or match a trailing one",
			b.Type(), from)
	}
	return nil
}

// FromElements makes a vector of scalars.
var FromElements = ops.Add(&ir.OpDef{
	Name:    "vector.from_elements",
	Summary: "A vector of the given scalars, in row-major order.",
	Inputs:  []ir.Param{{Name: "elements", Type: ir.ElementOf("result"), Arity: ir.Variadic}},
	Results: result(fixedVector),
	Traits:  ir.Pure,
	Format:  "$elements attr-dict `:` type($result)",
	View:    ir.ViewAs[FromElementsOp],
})

// FromElementsOp is a view of a [FromElements].
type FromElementsOp struct{ *ir.Op }

func (e FromElementsOp) Verify() error {
	if count := ir.ShapeOf(e.Type()).Count(); int64(e.NumOperands()) != count {
		return e.Errorf("has %s, but %v holds %d", ir.Plural(e.NumOperands(), "element"), e.Type(), count)
	}
	return nil
}

// ToElements takes a vector apart.
var ToElements = ops.Add(&ir.OpDef{
	Name:    "vector.to_elements",
	Summary: "The scalars of a vector, in row-major order.",
	Inputs:  source(ir.AnyVector),
	Results: []ir.Param{{Name: "elements", Arity: ir.Variadic}},
	Traits:  ir.Pure,
	Format:  "$source attr-dict `:` type($source)",
	View:    ir.ViewAs[ToElementsOp],
})

// ToElementsOp is a view of a [ToElements].
type ToElementsOp struct{ *ir.Op }

// MaxElements is the most scalars into which a vector is ever taken apart.
const MaxElements = 1 << 20

func (e ToElementsOp) InferResults() ([]ir.Type, error) {
	t := TypeOf(e.Operand(0))
	if t.Count() > MaxElements {
		return nil, e.Errorf("can give at most %d results", MaxElements)
	}
	return slices.Repeat([]ir.Type{t.Elem}, int(t.Count())), nil
}

// Step counts up from zero.
var Step = ops.Add(&ir.OpDef{
	Name:    "vector.step",
	Summary: "The vector 0, 1, 2...",
	Results: result(oneDim.Of(ir.IndexOnly)),
	Traits:  ir.Pure,
	Format:  "attr-dict `:` type($result)",
})

// VScale is the run-time factor of scalable dimensions.
var VScale = ops.Add(&ir.OpDef{
	Name:    "vector.vscale",
	Summary: "The factor by which scalable dimensions are longer than they are written.",
	Results: result(ir.IndexOnly),
	Traits:  ir.Pure,
	Format:  "attr-dict",
	View:    ir.ViewAs[VScaleOp],
})

// VScaleOp is a view of a [VScale].
type VScaleOp struct{ *ir.Op }

func (VScaleOp) ResultName(int) string { return "vscale" }

// FMA multiplies and adds.
var FMA = ops.Add(&ir.OpDef{
	Name:    "vector.fma",
	Summary: "lhs * rhs + acc for each element, fused where the target can.",
	Inputs: []ir.Param{
		{Name: "lhs", Type: ir.AnyVector.Of(ir.AnyFloat)},
		{Name: "rhs", Type: ir.SameAs("lhs")},
		{Name: "acc", Type: ir.SameAs("lhs")},
	},
	Results: result(ir.SameAs("lhs")),
	Traits:  ir.Pure | ir.Elementwise,
	Format:  "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)",
})
