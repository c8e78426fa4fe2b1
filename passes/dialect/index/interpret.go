package index

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/index"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/num"
)

// interpretation has one op, since the definitions of the others say what they compute, with package scalar.
func interpretation() interp.Support {
	return interp.Support{
		Ops: ir.Table[interp.Compiler]{index.SizeOf: interp.Giving(func(interp.Exec) interp.Value { return interp.Index(ir.IndexWidth) })},
		IndexArithmetic: ir.Table[interp.Checked]{
			index.Add: num.Int.AddOverflow,
			index.Sub: num.Int.SubOverflow,
			index.Mul: num.Int.MulOverflow,
		},
	}
}
