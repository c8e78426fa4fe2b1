package complex

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/complex"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/math"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/lower"
)

// A complex number becomes a struct of these fields.
const (
	realField = iota
	imaginaryField
)

var toLLVMPass = toLLVM.Pass("convert-complex-to-llvm", passes.AnyOp, rangeOption)

var toLLVM = &lower.Conversion{Dialect: complex.Dialect, Patterns: rewrite.LazySet(func() []*rewrite.Pattern {
	return []*rewrite.Pattern{
		partToLLVM(complex.Re, realField),
		partToLLVM(complex.Im, imaginaryField),
		lower.Pattern(complex.Constant, "Use a constant struct.", lower.Constant),
		lower.Pattern(complex.Create, "Make a struct of the parts.", createToLLVM),
		lower.Pattern(complex.Abs, "Scale by the larger part, as complex-range says.", absToLLVM),
		binaryToLLVM(complex.Add, reals.sum),
		binaryToLLVM(complex.Sub, reals.difference),
		binaryToLLVM(complex.Mul, productToLLVM),
		binaryToLLVM(complex.Div, reals.quotient),
	}
})}

func partToLLVM(def *ir.OpDef, field int64) *rewrite.Pattern {
	return lower.Pattern(def, "Read the field of the struct.", func(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
		return l.Replace(op, l.ExtractValue(in[0], field))
	})
}

func createToLLVM(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
	return l.Replace(op, llvm.Pack(&l.Builder, l.ResultType(op), in...))
}

func absToLLVM(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
	r, z := llvmReals(l, op), fieldsOf(l, in[0])
	if r.textbook {
		return l.Replace(op, r.strict().do(math.Sqrt, r.squaredNorm(z)))
	}
	return l.Replace(op, r.modulus(z, plainModulus))
}

// productToLLVM is [reals.product], with the factors in the order that mlir-opt gives them here.
func productToLLVM(r reals, x, y parts) parts {
	re := r.sub(r.mul(y.re, x.re), r.mul(y.im, x.im))
	im := r.add(r.mul(x.im, y.re), r.mul(x.re, y.im))
	return parts{re, im}
}

func binaryToLLVM(def *ir.OpDef, compute func(r reals, x, y parts) parts) *rewrite.Pattern {
	return lower.Pattern(def, "Compute on the fields of the structs.", func(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
		result := compute(llvmReals(l, op), fieldsOf(l, in[0]), fieldsOf(l, in[1]))
		return l.Replace(op, llvm.Pack(&l.Builder, l.ResultType(op), result.re, result.im))
	})
}

func llvmReals(l lower.Rewriter, op *ir.Op) reals {
	r := realsFor(&l.Builder, op, l.Text(rangeOption))
	r.asLLVM = true
	return r
}

func fieldsOf(l lower.Rewriter, z *ir.Value) parts {
	return parts{l.ExtractValue(z, realField), l.ExtractValue(z, imaginaryField)}
}
