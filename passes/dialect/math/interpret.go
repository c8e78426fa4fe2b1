package math

import (
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/math"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/scalar"
)

func interpretation() interp.Support {
	ops := ir.Table[interp.Compiler]{}
	for _, def := range math.Dialect.Defs() {
		if math.IsApproximate(def) {
			ops[def] = compileApproximation
		}
	}
	return interp.Support{Ops: ops, External: runLibm, IsInexact: interp.OneOf(math.Rsqrt)}
}

// compileApproximation refuses a float with more digits than the function is computed to.
func compileApproximation(m *interp.Machine, n *interp.Node) interp.Action {
	if ir.Width(ir.ElemOf(n.Result(0).Type())) > 64 {
		return interp.Unsupported("is computed by the interpreter only to the precision of f64")(m, n)
	}
	return interp.Elementwise(scalar.Of(n.Def))(m, n)
}

// runLibm runs a function of C's math library, as the op that computes the same.
func runLibm(x interp.Exec, name string, args []interp.Value) (known bool) {
	def := opOfLibm(name)
	if def == nil {
		def = opOfLibm(strings.TrimSuffix(name, "f")) // the version for f32
	}
	if def == nil || len(args) != len(def.Inputs) {
		return false
	}
	x.Give(x.Map(scalar.Of(def)(x.Op, 0), args...))
	return true
}

func opOfLibm(name string) *ir.OpDef {
	switch name {
	case "fabs":
		return math.AbsF
	case "pow":
		return math.PowF
	case "fmod":
		return arith.RemF
	case "fmax":
		return arith.MaxNumF
	case "fmin":
		return arith.MinNumF
	}
	return ir.Registry{math.Dialect}.Op("math." + name)
}
