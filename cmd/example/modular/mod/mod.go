// Package mod defines a dialect for arithmetic modulo a number: its type, its ops, their verifiers and a fold.
package mod

import (
	"fmt"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/tensor"
)

var ops ir.OpList

// Dialect is mod.
var Dialect = ir.NewDialect(ir.Dialect{
	Name:    "mod",
	Summary: "Arithmetic modulo a number.",
	Ops:     &ops,
	Types:   []*ir.TypeDef{Residue},
})

// maxModulus keeps the product of two residues within 64 bits.
const maxModulus = 1 << 32

// Residue is the type !mod.int<7>, whose values are 0 to 6.
var Residue = &ir.TypeDef{
	Name:    "mod.int",
	Summary: "The remainder of an integer by a modulus.",
	Params:  []ir.AttrParam{{Name: "modulus", Kind: ir.I64Kind}},
	Format:  "`<` $modulus `>`",
	Verify: func(params []ir.Attr) error {
		if modulus := params[0].(*ir.IntAttr).Int64(); modulus < 2 || modulus > maxModulus {
			return fmt.Errorf("needs a modulus from 2 to %d", maxModulus)
		}
		return nil
	},
}

// Modulus returns that of a [Residue].
func Modulus(t ir.Type) int64 { return t.(*ir.DialectType).Params[0].(*ir.IntAttr).Int64() }

// Reduce and Lift go from integers to residues, and back.
var (
	Reduce = ops.Add(&ir.OpDef{
		Name:    "mod.reduce",
		Summary: "The remainder of an unsigned integer.",
		Inputs:  []ir.Param{{Name: "integer", Type: ir.Exactly(ir.I64)}},
		Results: []ir.Param{{Name: "residue", Type: Residue.Constraint()}},
		Traits:  ir.Pure,
		Format:  "$integer attr-dict `:` type($residue)",
		View:    ir.ViewAs[ReduceOp],
	})
	Lift = ops.Add(&ir.OpDef{
		Name:    "mod.lift",
		Summary: "The least integer that has a remainder.",
		Inputs:  []ir.Param{{Name: "residue", Type: Residue.Constraint()}},
		Results: []ir.Param{{Name: "integer", Type: ir.Exactly(ir.I64)}},
		Traits:  ir.Pure,
		Format:  "$residue attr-dict `:` type($residue)",
		View:    ir.ViewAs[LiftOp],
	})
)

// The views. Their accessors, such as Integer, are generated from the definitions.
type (
	ReduceOp struct{ *ir.Op }
	LiftOp   struct{ *ir.Op }
	BinaryOp struct{ *ir.Op }
	PowersOp struct{ *ir.Op }
)

// Fold undoes a lift from the same modulus.
func (op ReduceOp) Fold(f *ir.Folding) bool {
	if !op.Integer().IsResultOf(Lift) {
		return false
	}
	original := LiftOp{op.Integer().Op()}.Residue()
	return original.Type() == op.Type() && f.ToValue(original)
}

// The arithmetic.
var (
	Add = binary("mod.add", "The sum of two residues.")
	Mul = binary("mod.mul", "The product of two residues.")
)

func binary(name, summary string) *ir.OpDef {
	return ops.Add(&ir.OpDef{
		Name:    name,
		Summary: summary,
		Inputs:  []ir.Param{{Name: "lhs", Type: ir.SameAs("result")}, {Name: "rhs", Type: ir.SameAs("result")}},
		Results: []ir.Param{{Name: "result", Type: Residue.Constraint()}},
		Traits:  ir.Pure | ir.Commutative,
		Format:  "$lhs `,` $rhs attr-dict `:` type($result)",
		View:    ir.ViewAs[BinaryOp],
	})
}

// Powers works on a tensor, and after bufferization on a memref.
var Powers = ops.Add(&ir.OpDef{
	Name:    "mod.powers",
	Summary: "Fills a row of integers with the powers of a residue, from the zeroth on.",
	Inputs:  []ir.Param{{Name: "base", Type: Residue.Constraint()}, {Name: "dest", Type: rowOfIntegers}},
	Results: []ir.Param{{Name: "filled", Type: ir.RankedTensor, Arity: ir.Optional}},
	Format:  "$base `into` $dest attr-dict `:` type($base) `,` type($dest) (`->` type($filled)^)?",
	View:    ir.ViewAs[PowersOp],
})

var rowOfIntegers = ir.Such("a 1-D tensor or memref of i64", func(t ir.Type) bool {
	isArray := ir.Is[*ir.TensorType](t) || ir.Is[*ir.MemRefType](t)
	return isArray && len(ir.ShapeOf(t).Shape) == 1 && ir.ElemOf(t) == ir.I64
})

// InitRange makes the op an [ir.DestinationStyle], whose result is its destination, updated.
func (PowersOp) InitRange() (start, end int) { return 1, 2 }

// Effects tells passes that it is pure on a tensor, and writes to a memref.
func (op PowersOp) Effects() []ir.Effect {
	if tensor.Is(op.Dest()) {
		return nil
	}
	return []ir.Effect{{Kind: ir.Write, On: op.Dest()}}
}

// Verify checks what the constraints on single operands can't.
func (op PowersOp) Verify() error {
	if !tensor.Is(op.Dest()) && op.NumResults() > 0 {
		return op.Errorf("fills a memref in place, so it has no result")
	}
	if tensor.Is(op.Dest()) && !ir.SameTypes(op.Results(), []*ir.Value{op.Dest()}) {
		return op.Errorf("needs a result of its destination's type, %v", op.Dest().Type())
	}
	return nil
}
