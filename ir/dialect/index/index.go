// Package index defines arithmetic on the index type that is right whether an
// index has 32 bits or 64.
package index

import (
	"strconv"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/scalar"
)

var ops ir.OpList

// Dialect is the index dialect.
var Dialect = ir.NewDialect(ir.Dialect{
	Name:     "index",
	Summary:  "Arithmetic on indices, whatever their width.",
	Ops:      &ops,
	Enums:    []*ir.Enum{Predicate},
	Constant: materialize,
})

// Predicate is the attribute of a [Cmp]. Its values are those of [scalar.IntPredicate].
var Predicate = &ir.Enum{Name: "index.cmp_predicate", Bare: true, Spaced: true, Cases: arith.IntPredicate.Cases}

func materialize(b *ir.Builder, value ir.Attr, t ir.Type) *ir.Op {
	s := ir.State{Attrs: []ir.NamedAttr{ir.Named("value", value)}}
	switch {
	case t == ir.Index && ir.IndexKind.Admits(value):
		return b.Create(Constant, s)
	case t == ir.I1 && ir.BoolKind.Admits(value):
		return b.Create(BoolConstant, s)
	}
	return nil
}

var (
	twoIndices  = []ir.Param{{Name: "lhs", Type: ir.IndexOnly}, {Name: "rhs", Type: ir.IndexOnly}}
	indexResult = []ir.Param{{Name: "result", Type: ir.IndexOnly}}
	boolResult  = []ir.Param{{Name: "result", Type: ir.BoolOnly}}
)

func binary(name, summary string, semantics scalar.Semantics, traits ir.Traits) *ir.OpDef {
	return scalar.Define(ops.Add(&ir.OpDef{
		Name: name, Summary: summary, Inputs: twoIndices, Results: indexResult, Traits: traits,
		Format: "$lhs `,` $rhs attr-dict",
		View:   ir.ViewAs[BinaryOp],
	}), semantics)
}

const commutative = ir.Pure | ir.Commutative

// The ops on two indices.
var (
	Add       = binary("index.add", "Adds indices.", scalar.Add, commutative)
	Sub       = binary("index.sub", "Subtracts indices.", scalar.Sub, ir.Pure)
	Mul       = binary("index.mul", "Multiplies indices.", scalar.Mul, commutative)
	DivS      = binary("index.divs", "Divides as signed, rounding toward zero.", scalar.SDiv, ir.NoMemoryEffect)
	DivU      = binary("index.divu", "Divides as unsigned.", scalar.UDiv, ir.NoMemoryEffect)
	CeilDivS  = binary("index.ceildivs", "Divides as signed, rounding up.", scalar.SCeilDiv, ir.NoMemoryEffect)
	CeilDivU  = binary("index.ceildivu", "Divides as unsigned, rounding up.", scalar.UCeilDiv, ir.NoMemoryEffect)
	FloorDivS = binary("index.floordivs", "Divides as signed, rounding down.", scalar.SFloorDiv, ir.NoMemoryEffect)
	RemS      = binary("index.rems", "The remainder of a signed division.", scalar.SRem, ir.NoMemoryEffect)
	RemU      = binary("index.remu", "The remainder of an unsigned division.", scalar.URem, ir.NoMemoryEffect)
	MaxS      = binary("index.maxs", "The greater index, as signed.", scalar.SMax, commutative)
	MaxU      = binary("index.maxu", "The greater index, as unsigned.", scalar.UMax, commutative)
	MinS      = binary("index.mins", "The lesser index, as signed.", scalar.SMin, commutative)
	MinU      = binary("index.minu", "The lesser index, as unsigned.", scalar.UMin, commutative)
	Shl       = binary("index.shl", "Shifts left.", scalar.Shl, ir.Pure)
	ShrS      = binary("index.shrs", "Shifts right, filling with the sign.", scalar.AShr, ir.Pure)
	ShrU      = binary("index.shru", "Shifts right, filling with zeros.", scalar.LShr, ir.Pure)
	And       = binary("index.and", "Bitwise and.", scalar.And, commutative)
	Or        = binary("index.or", "Bitwise or.", scalar.Or, commutative)
	XOr       = binary("index.xor", "Bitwise exclusive or.", scalar.Xor, commutative)
)

func cast(name, summary string, semantics scalar.Semantics) *ir.OpDef {
	integer := ir.Such("an integer or index", ir.IsIntOrIndex)
	return scalar.Define(ops.Add(&ir.OpDef{
		Name: name, Summary: summary, Traits: ir.Pure,
		Inputs:  []ir.Param{{Name: "input", Type: integer}},
		Results: []ir.Param{{Name: "output", Type: integer}},
		Format:  "$input attr-dict `:` type($input) `to` type($output)",
		View:    ir.ViewAs[CastOp],
	}), semantics)
}

// The casts between an index and an integer.
var (
	CastS = cast("index.casts", "Converts to or from index, keeping the sign.", scalar.SignedResize)
	CastU = cast("index.castu", "Converts to or from index, as unsigned.", scalar.UnsignedResize)
)

// Cmp compares indices.
var Cmp = scalar.Define(ops.Add(&ir.OpDef{
	Name:    "index.cmp",
	Summary: "Compares indices, as signed or unsigned.",
	Inputs:  twoIndices,
	Results: boolResult,
	Attrs:   []ir.AttrParam{{Name: "pred", Kind: Predicate.Kind()}},
	Traits:  ir.Pure,
	Format:  "$pred `(` $lhs `,` $rhs `)` attr-dict",
	View:    ir.ViewAs[CmpOp],
}), scalar.CompareInts("pred"))

// SizeOf is the width of an index.
var SizeOf = ops.Add(&ir.OpDef{
	Name: "index.sizeof", Summary: "The number of bits in an index.", Results: indexResult, Traits: ir.Pure,
	Format: "attr-dict",
})

func constant(name, summary string, kind ir.AttrKind, results []ir.Param) *ir.OpDef {
	return ops.Add(&ir.OpDef{
		Name: name, Summary: summary, Results: results, Traits: ir.Pure | ir.ConstantLike,
		Attrs:  []ir.AttrParam{{Name: "value", Kind: kind}},
		Format: "attr-dict $value",
		View:   ir.ViewAs[ConstantOp],
	})
}

// The constants.
var (
	Constant     = constant("index.constant", "An index known at compile time.", ir.IndexKind, indexResult)
	BoolConstant = constant("index.bool.constant", "True or false.", ir.BoolKind, boolResult)
)

// ConstantOp is a view of a [Constant] or [BoolConstant].
type ConstantOp struct{ *ir.Op }

func (c ConstantOp) ResultName(int) string {
	if c.Type() == ir.I1 {
		return strconv.FormatBool(c.IntAttr("value") != 0)
	}
	return "idx" + strconv.FormatInt(c.IntAttr("value"), 10)
}
