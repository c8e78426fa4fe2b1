package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/shapes"
)

// A Kind is a way to combine two elements.
type Kind int64

// The kinds.
const (
	Add Kind = iota
	Mul
	MinUI
	MinSI
	MinNumF
	MaxUI
	MaxSI
	MaxNumF
	And
	Or
	Xor
	MinimumF
	MaximumF
)

// Kinds is the enum of [Kind].
var Kinds = &ir.Enum{Name: "vector.kind", Cases: []string{
	"add", "mul", "minui", "minsi", "minnumf", "maxui", "maxsi", "maxnumf", "and", "or", "xor", "minimumf", "maximumf",
}}

// combiners holds the op of each kind on integers and on floats.
var combiners = [...][2]*ir.OpDef{
	Add: {arith.AddI, arith.AddF}, Mul: {arith.MulI, arith.MulF},
	MinUI: {arith.MinUI}, MinSI: {arith.MinSI}, MaxUI: {arith.MaxUI}, MaxSI: {arith.MaxSI},
	And: {arith.AndI}, Or: {arith.OrI}, Xor: {arith.XOrI},
	MinNumF: {1: arith.MinNumF}, MaxNumF: {1: arith.MaxNumF}, MinimumF: {1: arith.MinimumF},
	MaximumF: {1: arith.MaximumF},
}

// KindOf returns the kind that an op states.
func KindOf(op *ir.Op) Kind { return Kind(op.IntAttr("kind")) }

// KindFor returns the kind that an op of arith combines by.
func KindFor(def *ir.OpDef) (Kind, bool) {
	i := slices.IndexFunc(combiners[:], func(pair [2]*ir.OpDef) bool { return pair[0] == def || pair[1] == def })
	return Kind(i), i >= 0
}

func (k Kind) String() string     { return Kinds.Cases[k] }
func (k Kind) attr() ir.NamedAttr { return ir.Named("kind", Kinds.Attr(int64(k))) }

// Combiner returns the op that combines elements of t in this way, or nil if there is none.
func (k Kind) Combiner(t ir.Type) *ir.OpDef {
	switch elem := ir.ElemOf(t); {
	case ir.IsIntOrIndex(elem):
		return combiners[k][0]
	case ir.Is[*ir.FloatType](elem):
		return combiners[k][1]
	}
	return nil
}

// Combine inserts the op that combines x with acc.
func (k Kind) Combine(b *ir.Builder, x, acc *ir.Value) *ir.Value {
	return b.Make(k.Combiner(x.Type()), x, acc)
}

func verifyKind(op *ir.Op, t ir.Type) error {
	if kind := KindOf(op); kind.Combiner(t) == nil {
		return op.Errorf("can't combine elements of type %v by '%v'", ir.ElemOf(t), kind)
	}
	return nil
}

var (
	kindAttr    = ir.AttrParam{Name: "kind", Kind: Kinds.Kind()}
	defaultKind = ir.AttrParam{Name: "kind", Kind: Kinds.Kind(), Default: Kinds.Attr(int64(Add))}
)

// Reduction combines all elements of a vector.
var Reduction = ops.Add(&ir.OpDef{
	Name:    "vector.reduction",
	Summary: "Combines the elements of a 1-D vector, and an accumulator if there is one, into a scalar.",
	Inputs: []ir.Param{
		{Name: "source", Type: such("a vector of at most one dimension", func(t *ir.VectorType) bool {
			return t.Rank() <= 1
		})},
		{Name: "acc", Type: ir.SameAs("result"), Arity: ir.Optional},
	},
	Results: result(ir.ElementOf("source")),
	Attrs:   []ir.AttrParam{kindAttr, arith.FastMathAttr},
	Traits:  ir.Pure,
	Format:  "$kind `,` $source (`,` $acc^)?" + arith.FastMathFormat + "attr-dict `:` type($source) `into` type($result)",
	View:    ir.ViewAs[ReductionOp],
})

// ReductionOp is a view of a [Reduction].
type ReductionOp struct{ *ir.Op }

// NewReduction inserts a [Reduction]. acc may be nil.
func NewReduction(b *ir.Builder, kind Kind, v, acc *ir.Value) *ir.Value {
	return create(b, Reduction, ir.ElemOf(v.Type()), append([]*ir.Value{v}, ir.Maybe(acc)...), kind.attr())
}

func (r ReductionOp) MaskType() *ir.VectorType { return MaskFor(r.Source().Type()) }
func (r ReductionOp) Verify() error            { return verifyKind(r.Op, r.Type()) }

// MultiReduction combines along some dimensions.
var MultiReduction = ops.Add(&ir.OpDef{
	Name:    "vector.multi_reduction",
	Summary: "Combines a vector's elements along the listed dimensions, into an accumulator.",
	Inputs:  []ir.Param{{Name: "source", Type: withDims}, {Name: "acc", Type: ir.SameAs("result")}},
	Results: result(ir.AnyType),
	Attrs:   []ir.AttrParam{kindAttr, {Name: "reduction_dims", Kind: ir.I64Array}},
	Traits:  ir.Pure,
	Format:  "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($result)",
	View:    ir.ViewAs[MultiReductionOp],
})

// MultiReductionOp is a view of a [MultiReduction].
type MultiReductionOp struct{ *ir.Op }

// NewMultiReduction inserts a [MultiReduction].
func NewMultiReduction(b *ir.Builder, kind Kind, v, acc *ir.Value, dims ...int64) *ir.Value {
	return create(b, MultiReduction, acc.Type(), []*ir.Value{v, acc}, kind.attr(), i64Array("reduction_dims", dims))
}

// Reduced marks the dimensions that are combined.
func (m MultiReductionOp) Reduced() []bool {
	reduced := make([]bool, shapes.Rank(m.Source()))
	for _, dim := range m.ReductionDims() {
		reduced[dim] = true
	}
	return reduced
}

func (m MultiReductionOp) MaskType() *ir.VectorType { return MaskFor(m.Source().Type()) }

func (m MultiReductionOp) Verify() error {
	from := TypeOf(m.Source())
	if dims := m.ReductionDims(); !shapes.AreDistinctDims(dims, from.Rank()) {
		return m.Errorf("must list distinct dimensions of %v, but lists %v", from, dims)
	}
	if want := OrScalar(shapes.Without(DimsOf(from), m.Reduced()), from.Elem); m.Type() != want {
		return m.Errorf("has the type %v, but what is left of %v is %v", m.Type(), from, want)
	}
	return verifyKind(m.Op, from)
}

// Scan gives each partial result of a reduction.
var Scan = ops.Add(&ir.OpDef{
	Name:    "vector.scan",
	Summary: "The running results of combining along one dimension, and the last of them.",
	Inputs:  []ir.Param{{Name: "source", Type: withDims}, {Name: "initial", Type: ir.AnyVector}},
	Results: []ir.Param{{Name: "dest", Type: ir.SameAs("source")},
		{Name: "accumulated_value", Type: ir.SameAs("initial")}},
	Attrs:  []ir.AttrParam{kindAttr, {Name: "reduction_dim", Kind: ir.I64Kind}, {Name: "inclusive", Kind: ir.BoolKind}},
	Traits: ir.Pure | ir.SameElementType,
	Format: "$kind `,` $source `,` $initial attr-dict `:` type($source) `,` type($initial)",
	View:   ir.ViewAs[ScanOp],
})

// ScanOp is a view of a [Scan].
type ScanOp struct{ *ir.Op }

func (s ScanOp) ResultName(i int) string { return s.Def.Results[i].Name }

func (s ScanOp) Verify() error {
	from, dim := TypeOf(s.Source()), s.ReductionDim()
	if dim < 0 || dim >= int64(from.Rank()) {
		return s.Errorf("runs along dimension %d, which %v does not have", dim, from)
	}
	want := slices.Delete(slices.Clone(from.Shape), int(dim), int(dim)+1)
	if !slices.Equal(shapes.Of(s.Initial()), want) {
		return s.Errorf("needs an initial value of the shape %s", shapes.Text(want))
	}
	return verifyKind(s.Op, from)
}
