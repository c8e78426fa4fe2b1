package arith

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/interp/shared"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
)

// interpretation has few ops, since the definitions of the others say what they compute, with package scalar.
func interpretation() interp.Support {
	return interp.Support{
		Ops: ir.Table[interp.Compiler]{arith.Select: shared.Select, arith.Bitcast: compileBitcast},
		IndexArithmetic: ir.Table[interp.Checked]{
			arith.AddI: num.Int.AddOverflow,
			arith.SubI: num.Int.SubOverflow,
			arith.MulI: num.Int.MulOverflow,
		},
		HasFastMath: func(op *ir.Op) bool { return arith.FastMathOf(op) != 0 },
	}
}

// compileBitcast also takes a memref, which stays the same bytes. No other cast of one has a meaning.
func compileBitcast(m *interp.Machine, n *interp.Node) interp.Action {
	buffer, isBuffer := n.Type().(*ir.MemRefType)
	if !isBuffer {
		return interp.Elementwise(scalar.Of(n.Def))(m, n)
	}
	return func(f *interp.Frame) {
		view := *f.Values[n.In[0]].View()
		view.Elem = m.LayoutOf(buffer.Elem)
		f.Values[n.Out[0]] = view.Value()
	}
}
