package lower

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/vector"
)

func convertPrint(l lowering, op *ir.Op, in []*ir.Value) bool {
	if op.HasAttr("stringLiteral") {
		l.call("printString", llvm.Void, l.cString("vector_print_str", op.StringAttr("stringLiteral")))
		return l.Erase(op)
	}
	if len(in) > 0 && !l.printScalar(op.Operand(0).Type(), in[0]) {
		return false
	}
	names := [...]string{vector.Newline: "printNewline", vector.Comma: "printComma", vector.Open: "printOpen",
		vector.Close: "printClose"}
	if name := names[vector.PrintOp{Op: op}.Punctuation()]; name != "" {
		l.call(name, llvm.Void)
	}
	return l.Erase(op)
}

// printScalar prints v, whose type was t before it was converted.
func (l lowering) printScalar(t ir.Type, v *ir.Value) bool {
	var name string
	switch {
	case t == ir.F32:
		name = "printF32"
	case t == ir.F64:
		name = "printF64"
	case t == ir.F16:
		name, v = "printF16", l.MakeAs(llvm.Bitcast, ir.I16, v)
	case t == ir.BF16:
		name, v = "printBF16", l.MakeAs(llvm.Bitcast, ir.I16, v)
	case ir.Is[*ir.VectorType](t):
		return l.Decline("the runtime prints only scalars; --convert-vector-to-scf makes loops over a vector")
	case !ir.IsIntOrIndex(t) || ir.Width(t) > 64:
		return l.Decline("the runtime has no function that prints %v", t)
	case t == ir.Index || ir.IsUnsigned(t):
		name, v = "printU64", l.resize(v, ir.I64, arith.ExtUI)
	case ir.Width(t) == 1:
		name, v = "printI64", l.resize(v, ir.I64, arith.ExtUI)
	default:
		name, v = "printI64", l.resize(v, ir.I64, arith.ExtSI)
	}
	l.call(name, llvm.Void, v)
	return true
}
