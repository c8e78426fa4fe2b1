package vector

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/passes/lower"
)

// punctuationPrinters are the runtime's functions.
var punctuationPrinters = [...]string{
	vector.Newline: "printNewline", vector.Comma: "printComma", vector.Open: "printOpen", vector.Close: "printClose",
}

func printToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	p := vector.PrintOp{Op: op}
	if p.PrintsString() {
		l.CallLibrary("printString", llvm.Void, l.CString("vector_print_str", p.StringLiteral()))
		return l.Erase(op)
	}
	if source := p.Source(); source != nil {
		if ir.Is[*ir.VectorType](source.Type()) {
			return l.Decline("the runtime prints only scalars; --convert-vector-to-scf makes loops over a vector")
		}
		printer, argument := scalarPrinter(l, source)
		if printer == "" {
			return l.Decline("the runtime has no function that prints %v", source.Type())
		}
		l.CallLibrary(printer, llvm.Void, argument)
	}
	if printer := punctuationPrinters[p.Punctuation()]; printer != "" {
		l.CallLibrary(printer, llvm.Void)
	}
	return l.Erase(op)
}

// scalarPrinter returns the runtime's function that prints a scalar, or "", and inserts the argument for it.
func scalarPrinter(l lower.Rewriter, source *ir.Value) (name string, argument *ir.Value) {
	t, v := source.Type(), l.Converted(source)
	switch {
	case t == ir.F32:
		return "printF32", v
	case t == ir.F64:
		return "printF64", v
	case t == ir.F16:
		return "printF16", l.MakeAs(llvm.Bitcast, ir.I16, v)
	case t == ir.BF16:
		return "printBF16", l.MakeAs(llvm.Bitcast, ir.I16, v)
	case !ir.IsIntOrIndex(t) || ir.Width(t) > 64:
		return "", nil
	case t == ir.Index || ir.IsUnsigned(t):
		return "printU64", l.Resize(v, ir.I64, arith.ExtUI)
	case ir.Width(t) == 1:
		return "printI64", l.Resize(v, ir.I64, arith.ExtUI)
	}
	return "printI64", l.Resize(v, ir.I64, arith.ExtSI)
}
