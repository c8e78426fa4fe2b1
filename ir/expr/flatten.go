package expr

import (
	"slices"

	"github.com/irscope/irscope/ir/num"
)

// Flattening writes an expression as a weighted sum, in which like terms meet. What is not linear becomes a variable of
// its own, a local. A remainder is written with the quotient, so that the two can cancel:
//
//	d0 mod 4 + (d0 floordiv 4) * 4    →    d0 - 4q + 4q  =  d0        where q is d0 floordiv 4
//
// A local depends only on the variables before it, and equal parts share one.

// A Linear is a constant plus a weighted sum of numbered variables.
type Linear struct {
	Coeffs []int64 // by variable; any beyond the end are zero
	Const  int64
}

// Coeff returns the weight of a variable.
func (l Linear) Coeff(v int) int64 {
	if v < len(l.Coeffs) {
		return l.Coeffs[v]
	}
	return 0
}

// IsConst reports whether no variable has a weight.
func (l Linear) IsConst() bool {
	return !slices.ContainsFunc(l.Coeffs, func(c int64) bool { return c != 0 })
}

// A Local is a variable that stands for a part of an expression that is not linear.
type Local struct {
	Expr *Expr

	// A local is Dividend floordiv Divisor, over earlier variables, unless it is
	// semi-affine. Then Divisor is 0.
	Dividend Linear
	Divisor  int64
}

// A Flattener writes expressions as linear forms. Their variables are the
// dimensions, the symbols and then the locals, which the expressions share.
type Flattener struct {
	Dims, Symbols int
	Locals        []Local

	checked num.Checked
	failed  bool
	maxSize int // of a local; each nested mod doubles the size
}

// Flatten returns the linear form of e. It reports false if a coefficient
// overflows, if e divides by a constant that is not positive, or if the form
// would be vastly larger than e.
func (f *Flattener) Flatten(e *Expr) (Linear, bool) {
	locals := len(f.Locals)
	f.checked.Overflow, f.failed = false, false
	f.maxSize = 4096 + 4*e.Size()
	l := f.linear(e)
	if f.checked.Overflow || f.failed {
		f.Locals = f.Locals[:locals]
		return Linear{}, false
	}
	return l, true
}

func (f *Flattener) inputs() int { return f.Dims + f.Symbols }

func (f *Flattener) linear(e *Expr) Linear {
	l := Linear{Coeffs: make([]int64, f.inputs(), f.inputs()+2)}
	f.add(&l, e, 1)
	return l
}

// add adds e * scale to sum.
func (f *Flattener) add(sum *Linear, e *Expr, scale int64) {
	switch {
	case e.IsConst():
		sum.Const = f.checked.Add(sum.Const, f.checked.Mul(e.Value, scale))
	case !e.IsBinary():
		f.addVariable(sum, e.input(f.Dims), scale)
	case e.Kind == KindAdd:
		f.add(sum, e.LHS, scale)
		f.add(sum, e.RHS, scale)
	case !e.RHS.IsConst():
		whole := Binary(e.Kind, f.Expr(f.linear(e.LHS)), f.Expr(f.linear(e.RHS)))
		f.addVariable(sum, f.variable(Local{Expr: whole}), scale)
	case e.Kind == KindMul:
		f.add(sum, e.LHS, f.checked.Mul(scale, e.RHS.Value))
	case e.RHS.Value <= 0:
		f.failed = true
	case e.Kind == KindMod:
		// x mod c is x - c * (x floordiv c).
		dividend := f.linear(e.LHS)
		f.addLinear(sum, dividend, scale)
		f.addQuotient(sum, KindFloorDiv, dividend, e.RHS.Value, f.checked.Mul(scale, -e.RHS.Value))
	default:
		f.addQuotient(sum, e.Kind, f.linear(e.LHS), e.RHS.Value, scale)
	}
}

func (f *Flattener) addVariable(sum *Linear, v int, scale int64) {
	for len(sum.Coeffs) <= v {
		sum.Coeffs = append(sum.Coeffs, 0)
	}
	sum.Coeffs[v] = f.checked.Add(sum.Coeffs[v], scale)
}

func (f *Flattener) addLinear(sum *Linear, l Linear, scale int64) {
	for v, c := range l.Coeffs {
		f.addVariable(sum, v, f.checked.Mul(c, scale))
	}
	sum.Const = f.checked.Add(sum.Const, f.checked.Mul(l.Const, scale))
}

// addQuotient adds a scaled division to sum. It takes over the dividend.
func (f *Flattener) addQuotient(sum *Linear, kind Kind, dividend Linear, divisor, scale int64) {
	common := num.GCD(divisor, dividend.Const)
	for _, c := range dividend.Coeffs {
		common = num.GCD(common, c)
	}
	for v := range dividend.Coeffs {
		dividend.Coeffs[v] /= common
	}
	dividend.Const /= common
	divisor /= common
	if divisor == 1 {
		f.addLinear(sum, dividend, scale)
		return
	}
	quotient := Binary(kind, f.Expr(dividend), Const(divisor))
	if kind == KindCeilDiv {
		dividend.Const = f.checked.Add(dividend.Const, divisor-1)
	}
	f.addVariable(sum, f.variable(Local{quotient, dividend, divisor}), scale)
}

// variable returns the variable of a local, which it adds if it is new.
func (f *Flattener) variable(local Local) int {
	if local.Expr.Size() > f.maxSize {
		f.failed = true
	}
	if f.failed {
		return 0
	}
	i := slices.IndexFunc(f.Locals, func(other Local) bool { return other.Expr == local.Expr })
	if i < 0 {
		i = len(f.Locals)
		f.Locals = append(f.Locals, local)
	}
	return f.inputs() + i
}

// variableExpr returns the expression that a variable stands for.
func (f *Flattener) variableExpr(v int) *Expr {
	switch {
	case v < f.Dims:
		return Dim(v)
	case v < f.inputs():
		return Symbol(v - f.Dims)
	}
	return f.Locals[v-f.inputs()].Expr
}

// Expr turns a linear form back into an expression.
func (f *Flattener) Expr(l Linear) *Expr {
	sum := Const(0)
	for v, c := range l.Coeffs {
		if c != 0 {
			sum = sum.Add(f.variableExpr(v).Times(c))
		}
	}
	return sum.Plus(l.Const)
}
