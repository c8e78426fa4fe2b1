package vector

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/shapes"
)

// PoisonIndex, in a position or a shuffle's mask, stands for no element: the result is poison.
const PoisonIndex = -1

const staticPosition = "static_position"

var positionAttrs = []ir.AttrParam{{Name: staticPosition, Kind: ir.I64Array}}

// Extract reads an element or an inner vector.
var Extract = ops.Add(&ir.OpDef{
	Name:    "vector.extract",
	Summary: "The element or inner vector at a position.",
	Inputs:  append(source(ir.AnyVector), shapes.Indices("position")),
	Results: result(ir.AnyType),
	Attrs:   positionAttrs,
	Traits:  ir.Pure,
	Format:  "$source `` custom<MixedList>($position, $static_position) attr-dict `:` type($result) `from` type($source)",
	View:    ir.ViewAs[ExtractOp],
})

// ExtractOp is a view of an [Extract].
type ExtractOp struct{ *ir.Op }

// NewExtract inserts an [Extract] at a constant position.
func NewExtract(b *ir.Builder, from *ir.Value, position ...int64) *ir.Value {
	return create(b, Extract, Inner(TypeOf(from), len(position)), []*ir.Value{from}, i64Array(staticPosition, position))
}

// NewExtractAt inserts an [Extract] at any position.
func NewExtractAt(b *ir.Builder, from *ir.Value, position ...ir.Mixed) *ir.Value {
	static, dynamic := ir.SplitMixed(position)
	return create(b, Extract, Inner(TypeOf(from), len(position)), append([]*ir.Value{from}, dynamic...),
		i64Array(staticPosition, static))
}

// StaticPosition returns the position of an [Extract] or [Insert], with [ir.Dynamic] for each operand.
func StaticPosition(op *ir.Op) []int64 { return op.Properties()[0].(*ir.DenseArrayAttr).Values }

// Position returns the position of an [Extract] or [Insert].
func Position(op *ir.Op) []ir.Mixed { return ir.JoinMixed(StaticPosition(op), op.Inputs("position")) }

// HasDynamicPosition reports whether an operand is part of the position of an [Extract] or [Insert].
func HasDynamicPosition(op *ir.Op) bool { return op.NumOperands() >= len(op.Def.Inputs) }

// verifyPosition checks that an op's position picks a part of the given type out of whole.
func verifyPosition(op *ir.Op, whole *ir.VectorType, part ir.Type) error {
	position := StaticPosition(op)
	if err := shapes.VerifyMixed(op, "position", position, op.Inputs("position")); err != nil {
		return err
	}
	if len(position) > whole.Rank() {
		return op.Errorf("has a position of %s, which is too many for %v", ir.Plural(len(position), "number"), whole)
	}
	for dim, index := range position {
		if index != ir.Dynamic && (index < PoisonIndex || index >= whole.Shape[dim]) {
			return op.Errorf("has the index %d in dimension %d, which is outside %v", index, dim, whole)
		}
	}
	if want := Inner(whole, len(position)); part != want {
		return op.Errorf("names a part of type %v, but that of %v at this position is %v", part, whole, want)
	}
	return nil
}

func (e ExtractOp) Verify() error { return verifyPosition(e.Op, TypeOf(e.Operand(0)), e.Type()) }

// Insert replaces an element or an inner vector.
var Insert = ops.Add(&ir.OpDef{
	Name:    "vector.insert",
	Summary: "A copy of a vector with the element or inner vector at a position replaced.",
	Inputs:  []ir.Param{{Name: "value"}, {Name: "dest", Type: ir.AnyVector}, shapes.Indices("position")},
	Results: result(ir.SameAs("dest")),
	Attrs:   positionAttrs,
	Traits:  ir.Pure,
	Format: "$value `,` $dest custom<MixedList>($position, $static_position) " +
		"attr-dict `:` type($value) `into` type($dest)",
	View: ir.ViewAs[InsertOp],
})

// InsertOp is a view of an [Insert].
type InsertOp struct{ *ir.Op }

// NewInsert inserts an [Insert] at a constant position.
func NewInsert(b *ir.Builder, value, dest *ir.Value, position ...int64) *ir.Value {
	return create(b, Insert, dest.Type(), []*ir.Value{value, dest}, i64Array(staticPosition, position))
}

// NewInsertAt inserts an [Insert] at any position.
func NewInsertAt(b *ir.Builder, value, dest *ir.Value, position ...ir.Mixed) *ir.Value {
	static, dynamic := ir.SplitMixed(position)
	return create(b, Insert, dest.Type(), append([]*ir.Value{value, dest}, dynamic...), i64Array(staticPosition, static))
}

func (i InsertOp) Verify() error {
	return verifyPosition(i.Op, TypeOf(i.Dest()), i.Value().Type())
}
