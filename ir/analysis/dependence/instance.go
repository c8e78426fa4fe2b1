package dependence

import (
	"maps"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/intset"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
)

// An instance turns values into linear forms on demand. A sum, or a product with a constant, becomes a form of its
// operands. Any other value becomes a variable, with what its definition implies as constraints:
//
//	for %i = 0 to %n step 2        i, with 0 ≤ i < n and i a multiple of 2
//	%j = arith.addi %i, %c1        i + 1
//	%m = affine.min(4, %n - %i)    m, with m ≤ 4 and m ≤ n - i
//
// Constraints are only ever left out, never made up, so the points include every real execution: what holds for all of
// them is proved. Two executions of one loop are two inner instances. Each has its own variables for the values within the
// loop, and both share the outer instance's for the rest.

// An Instance is one execution of some ops, as a set of integer points: what
// their index values may be. Instances that share a system can be compared.
type Instance struct {
	*intset.System

	forms map[*ir.Value]intset.Form
	vars  map[*ir.Value]int
	sizes map[size]intset.Form
	// Values that are defined outside the boundary are those of the outer instance.
	outer    *Instance
	boundary *ir.Op
}

// NewInstance returns an instance in a system of its own.
func NewInstance() *Instance {
	return &Instance{System: &intset.System{}, forms: map[*ir.Value]intset.Form{}}
}

// Inner returns another execution of the ops within boundary, in the same system.
func (x *Instance) Inner(boundary *ir.Op) *Instance {
	return &Instance{System: x.System, forms: map[*ir.Value]intset.Form{}, outer: x, boundary: boundary}
}

// Copy returns an instance that can be constrained without affecting x.
func (x *Instance) Copy() *Instance { return x.copyInto(x.Clone()) }

func (x *Instance) copyInto(system *intset.System) *Instance {
	if x == nil {
		return nil
	}
	return &Instance{
		System: system, forms: maps.Clone(x.forms), vars: maps.Clone(x.vars), sizes: maps.Clone(x.sizes),
		outer: x.outer.copyInto(system), boundary: x.boundary,
	}
}

// owner returns the instance that holds the form of a value.
func (x *Instance) owner(v *ir.Value) *Instance {
	for x.outer != nil && !x.boundary.Encloses(v) {
		x = x.outer
	}
	return x
}

// Bind says what a value is, in place of what its definition would.
func (x *Instance) Bind(v *ir.Value, form intset.Form) {
	x = x.owner(v)
	x.forms[v] = form
	delete(x.vars, v)
}

// Free makes a value a variable of which nothing is known, and returns that.
func (x *Instance) Free(v *ir.Value) int {
	x = x.owner(v)
	if x.vars == nil {
		x.vars = map[*ir.Value]int{}
	}
	variable := x.AddVar()
	x.vars[v] = variable
	x.forms[v] = intset.Var(variable)
	return variable
}

// Var returns a variable that equals a value.
func (x *Instance) Var(v *ir.Value) int {
	form := x.Value(v)
	x = x.owner(v)
	if variable, ok := x.vars[v]; ok {
		return variable
	}
	variable := x.Free(v)
	x.Equal(intset.Var(variable), form)
	return variable
}

// maxValues bounds how many definitions an instance follows. Further values are unknown.
const maxValues = 200

// Value returns the form of an integer value, and adds what its definition implies to the system.
func (x *Instance) Value(v *ir.Value) intset.Form {
	if n, ok := ir.ConstantInt(v); ok {
		return intset.Const(n)
	}
	x = x.owner(v)
	if form, ok := x.forms[v]; ok {
		return form
	}
	if op := v.Op(); op != nil && v.Type() == ir.Index && len(x.forms) < maxValues {
		x.forms[v] = intset.Form{} // counts towards the limit while the operands are followed
		if form, ok := x.computed(op); ok {
			x.forms[v] = form
			return form
		}
	}
	form := intset.Var(x.Free(v))
	if v.Type() == ir.Index && len(x.forms) < maxValues {
		x.bound(v, form)
	}
	return form
}

// computed returns the result of an op as a form of its operands, if it is affine.
func (x *Instance) computed(op *ir.Op) (intset.Form, bool) {
	switch op.Def {
	case affine.Apply:
		return x.Results(affine.ApplyOp{Op: op}.ValueMap())[0], true
	case arith.AddI:
		return x.Value(op.Operand(0)).Add(x.Value(op.Operand(1))), true
	case arith.SubI:
		return x.Value(op.Operand(0)).Sub(x.Value(op.Operand(1))), true
	case arith.MulI:
		for i, factor := range op.Operands() {
			if n, ok := ir.ConstantInt(factor); ok {
				return x.Value(op.Operand(1 - i)).Times(n), true
			}
		}
	}
	if query, ok := ir.As[ir.SizeQuery](op); ok {
		if dim, ok := shapes.DimensionOf(op); ok && dim >= 0 && dim < shapes.Rank(query.QueriedShape()) {
			return x.Size(query.QueriedShape(), dim), true
		}
	}
	return intset.Form{}, false
}

type size struct {
	of  *ir.Value
	dim int
}

// Size returns the form of the size of a dimension of a ranked buffer or tensor.
func (x *Instance) Size(shaped *ir.Value, dim int) intset.Form {
	if static := shapes.Of(shaped)[dim]; static != ir.Dynamic {
		return intset.Const(static)
	}
	if cast, ok := ir.DefinedBy[memref.CastOp](shaped); ok && shapes.IsRanked(cast.Source().Type()) {
		return x.Size(cast.Source(), dim)
	}
	x = x.owner(shaped)
	form, known := x.sizes[size{shaped, dim}]
	if known {
		return form
	}
	if sized, ok := ir.DefinedBy[shapes.Sized](shaped); ok {
		form = x.Mixed(sized.ResultSizes()[dim])
	} else {
		form = x.unknown()
	}
	if x.sizes == nil {
		x.sizes = map[size]intset.Form{}
	}
	x.sizes[size{shaped, dim}] = form
	x.LessEq(intset.Const(0), form)
	return form
}

// bound adds what is known of a value that is not a function of others.
func (x *Instance) bound(v *ir.Value, form intset.Form) {
	if op := v.Op(); op.Is(affine.Min) || op.Is(affine.Max) {
		for _, result := range x.Results(affine.ApplyOp{Op: op}.ValueMap()) {
			if op.Def == affine.Min {
				x.LessEq(form, result)
			} else {
				x.LessEq(result, form)
			}
		}
	} else if counter, ok := CounterOf(v); ok {
		x.Count(form, counter)
	}
}

// Count requires a form to be one of the values that a counter takes.
func (x *Instance) Count(form intset.Form, c Counter) {
	lower := x.Results(c.Lower)
	for _, bound := range lower {
		x.LessEq(bound, form)
	}
	for _, bound := range x.Results(c.Upper) {
		x.Less(form, bound)
	}
	if c.Step > 1 && len(lower) == 1 {
		x.Multiple(form.Sub(lower[0]), c.Step)
	}
}

// Results returns the form of each result of a map.
func (x *Instance) Results(m affine.ValueMap) []intset.Form {
	if m.Map == nil {
		return nil
	}
	forms := make([]intset.Form, len(m.Results()))
	for i, e := range m.Results() {
		forms[i] = x.form(e, m)
	}
	return forms
}

func (x *Instance) form(e *expr.Expr, m affine.ValueMap) intset.Form {
	switch {
	case e.IsConst():
		return intset.Const(e.Value)
	case !e.IsBinary():
		return x.Value(m.ValueOf(e))
	case e.Kind == expr.KindAdd:
		return x.form(e.LHS, m).Add(x.form(e.RHS, m))
	case e.HasConst(expr.KindMul):
		return x.form(e.LHS, m).Times(e.RHS.Value)
	}
	vars := make([]int, len(m.Operands))
	for i, v := range m.Operands {
		vars[i] = x.Var(v)
	}
	return x.Form(e, vars[:m.Map.Dims], vars[m.Map.Dims:])
}

// Mixed returns the form of a value or a constant.
func (x *Instance) Mixed(m ir.Mixed) intset.Form {
	if n, ok := m.Int(); ok {
		return intset.Const(n)
	}
	return x.Value(m.Value)
}

// Reach requires what must hold for op to run: the bounds of the loops around it and the conditions that guard it.
func (x *Instance) Reach(op *ir.Op) {
	for parent := op.Parent(); parent != nil && !parent.Has(ir.IsolatedFromAbove); op, parent = parent, parent.Parent() {
		for _, induction := range InductionsOf(parent) {
			x.Value(induction)
		}
		if guard, ok := ir.As[affine.IfOp](parent); ok {
			x.assume(guard, op.Block() == guard.Body())
		}
	}
}

func (x *Instance) assume(guard affine.IfOp, holds bool) {
	isEquality := guard.Set().IsEquality
	isOneInequality := len(isEquality) == 1 && !isEquality[0]
	if !holds && !isOneInequality {
		return // the complement is a union
	}
	for i, constraint := range x.Results(guard.Constraints()) {
		switch {
		case !holds:
			x.Less(constraint, intset.Const(0))
		case isEquality[i]:
			x.Equal(constraint, intset.Const(0))
		default:
			x.LessEq(intset.Const(0), constraint)
		}
	}
}

// At returns the instance of all that is known when op runs.
func At(op *ir.Op) *Instance {
	x := NewInstance()
	x.Reach(op)
	return x
}

// ProvesAtLeast reports whether every result of a map is certain to be at least n.
func (x *Instance) ProvesAtLeast(m affine.ValueMap, n int64) bool {
	return !slices.ContainsFunc(x.Results(m), func(f intset.Form) bool { return !x.ProvesLessEq(intset.Const(n), f) })
}

// ProvesEqual reports whether two forms are certain to be equal.
func (x *Instance) ProvesEqual(a, b intset.Form) bool {
	return x.ProvesLessEq(a, b) && x.ProvesLessEq(b, a)
}

// MayExist reports whether the constraints may have a solution.
func (x *Instance) MayExist() bool { return x.IsEmpty() != intset.Yes }
