package complex

import (
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/complex"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	mathpasses "github.com/irscope/irscope/passes/dialect/math"
)

var inLibm = []*ir.OpDef{
	complex.Abs, complex.Angle, complex.Conj, complex.Cos, complex.Log, complex.Pow, complex.Sin, complex.Sqrt, complex.Tan, complex.Tanh,
}

var libmPatterns = rewrite.NewSet([]*rewrite.Pattern{mathpasses.CallLibm(inLibm, libmName)})

var toLibmPass = &passes.Pass{
	Name:     "convert-complex-to-libm",
	Summary:  "Turns ops of complex into calls of the C library.",
	On:       passes.Module,
	Patterns: libmPatterns,
	Run: func(r *passes.Run) error {
		return mathpasses.ReplaceOps(r, libmPatterns, func(op *ir.Op) bool { return slices.Contains(inLibm, op.Def) })
	},
}

func libmName(def *ir.OpDef) string {
	switch def {
	case complex.Angle:
		return "carg"
	case complex.Conj:
		return "conj"
	}
	return "c" + strings.TrimPrefix(def.Name, "complex.")
}
