package affine

import (
	"iter"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/memref"
)

// Which values may be the inputs of a map. A symbol has one value for a whole run of its scope: it is a constant, is
// defined directly in the scope or above it, or is a pure function of symbols. A dimension is a symbol, an induction
// variable of an affine loop, or an affine function of dimensions:
//
//	func @f(%n: index) {                          symbol
//	  affine.for %i = 0 to %n {                   dimension
//	    %square = arith.muli %n, %n               symbol, though it stands in a loop
//	    %next = affine.apply (%i + 1)             dimension
//	    %product = arith.muli %i, %i              neither
//
// So the answer is found by following definitions upwards, and may change when an op moves: see [Anchors].

// Scope returns the region within which the symbols that op uses are fixed, or nil.
func Scope(op *ir.Op) *ir.Region {
	for ; op.Parent() != nil; op = op.Parent() {
		if op.Parent().Has(ir.AffineScope) {
			return op.ParentRegion()
		}
	}
	return nil
}

// IsTopLevel reports whether v is defined directly in a scope.
func IsTopLevel(v *ir.Value) bool {
	parent := v.Block().Parent()
	return parent != nil && parent.Has(ir.AffineScope)
}

// IsInduction reports whether v is an induction variable of a [For] or [Parallel].
func IsInduction(v *ir.Value) bool {
	if v.Op() != nil {
		return false
	}
	loop := v.Block().Parent()
	return loop.Is(For) && v.Index() == 0 || loop.Is(Parallel)
}

// LoopOf returns the loop whose induction variable v is.
func LoopOf(v *ir.Value) (ForOp, bool) {
	if v.Op() != nil || v.Index() != 0 {
		return ForOp{}, false
	}
	loop := v.Block().Parent()
	return ForOp{loop}, loop.Is(For)
}

// IsSymbol reports whether v may be a symbol in the scope that defines it.
func IsSymbol(v *ir.Value) bool { return IsSymbolIn(v, nil) }

// IsDim reports whether v may be a dimension in the scope that defines it.
func IsDim(v *ir.Value) bool { return IsDimIn(v, nil) }

// IsSymbolIn reports whether v may be a symbol in a scope.
func IsSymbolIn(v *ir.Value, scope *ir.Region) bool {
	c := classifier{scope: scope}
	return c.is(symbol, v)
}

// IsDimIn reports whether v may be a dimension in a scope.
func IsDimIn(v *ir.Value, scope *ir.Region) bool {
	c := classifier{scope: scope}
	return c.is(dimension, v)
}

type role uint8

const (
	dimension role = iota
	symbol
)

// A classifier decides which roles values may play, by following their definitions.
type classifier struct {
	scope *ir.Region
	steps int
	// known is made only once a search is long enough that shared operands could make it exponential.
	known map[question]bool
}

type question struct {
	role  role
	value *ir.Value
}

const shortSearch = 16

func (c *classifier) is(r role, v *ir.Value) bool {
	switch {
	case v.Type() != ir.Index:
		return false
	case r == dimension && IsInduction(v):
		return true
	case IsTopLevel(v), ir.ConstantOf(v) != nil, c.isAboveScope(v):
		return true
	case v.Op() == nil:
		return false
	}
	c.steps++
	if c.steps < shortSearch {
		return c.defines(r, v.Op())
	}
	if c.known == nil {
		c.known = map[question]bool{}
	}
	answer, asked := c.known[question{r, v}]
	if !asked {
		c.known[question{r, v}] = false // ends a cycle in a graph region
		answer = c.defines(r, v.Op())
		c.known[question{r, v}] = answer
	}
	return answer
}

func (c *classifier) isAboveScope(v *ir.Value) bool {
	return c.scope != nil && !c.scope.Parent().Has(ir.IsolatedFromAbove) && !c.scope.Encloses(v)
}

// defines reports whether the results of op may play a role.
func (c *classifier) defines(r role, op *ir.Op) bool {
	if query, ok := ir.As[ir.SizeQuery](op); ok {
		return IsTopLevel(query.QueriedShape()) || c.isSymbolicSize(op)
	}
	keepsDimensions := op.Def == Apply || op.Def == DelinearizeIndex || op.Def == LinearizeIndex
	if !keepsDimensions {
		r = symbol
	}
	for _, v := range op.Operands() {
		if !c.is(r, v) {
			return false
		}
	}
	return isFunction(op)
}

// isFunction reports whether an op's results are as fixed as its operands. An affine division counts, though it may fault.
func isFunction(op *ir.Op) bool { return ir.IsPure(op) || isArithmetic(op) }

func isArithmetic(op *ir.Op) bool { return op.Def.Dialect() == Dialect && op.Has(ir.NoMemoryEffect) }

// InputsOf returns the operands of op that must be dimensions or symbols for it to be valid.
func InputsOf(op *ir.Op) []*ir.Value {
	switch {
	case op.Def.Dialect() != Dialect || isArithmetic(op):
		return nil
	case op.Is(For):
		return op.Operands()[:op.NumOperands()-op.NumResults()]
	case op.Is(Store):
		return AccessOp{op}.Indices()
	}
	return slices.DeleteFunc(slices.Clone(op.Operands()), isNotIndex)
}

// Anchors returns the values whose place keeps the affine ops in a region valid: those that their
// symbols derive from, and that count only because of the op that they stand directly in.
func Anchors(region *ir.Region) map[*ir.Value]bool {
	isAnchor := map[*ir.Value]bool{}
	MarkAnchors(region.Walk(), isAnchor)
	return isAnchor
}

// MarkAnchors adds the [Anchors] of some ops to a set. The other values that it has looked at are in it as false.
func MarkAnchors(ops iter.Seq[*ir.Op], isAnchor map[*ir.Value]bool) {
	var pending []*ir.Value
	for op := range ops {
		pending = append(pending, InputsOf(op)...)
	}
	for ; len(pending) > 0; pending = pending[1:] {
		v := pending[0]
		if _, seen := isAnchor[v]; seen || v.Op() == nil {
			continue
		}
		op := v.Op()
		followsOperands := ir.Implements[ir.SizeQuery](op.Def) || isFunctionOfIndices(v)
		isAnchor[v] = !followsOperands || ir.IsPinned(op)
		if followsOperands {
			pending = append(pending, op.Operands()...)
		}
	}
}

// isFunctionOfIndices reports whether a result is an index that is computed from other indices alone.
func isFunctionOfIndices(result *ir.Value) bool {
	op := result.Op()
	if isNotIndex(result) || slices.ContainsFunc(op.Operands(), isNotIndex) {
		return false
	}
	return isFunction(op) && len(op.Regions()) == 0
}

func isNotIndex(v *ir.Value) bool { return v.Type() != ir.Index }

// isSymbolicSize reports whether a query folds to a constant, or to the symbol that its buffer was made with.
func (c *classifier) isSymbolicSize(query *ir.Op) bool {
	constants := make([]ir.Attr, query.NumOperands())
	for i, v := range query.Operands() {
		constants[i] = ir.ConstantOf(v)
	}
	// A subview becomes this cast while the affine ops around it are still there.
	if cast := query.Operand(0).Op(); cast.Is(memref.ReinterpretCast) && len(constants) > 1 {
		sizes := memref.ReinterpretCastOp{Op: cast}.Layout().Sizes
		if dim, ok := constants[1].(*ir.IntAttr); ok && dim.Value.Uint64() < uint64(len(sizes)) {
			size := sizes[dim.Int64()].Value
			return size == nil || c.is(symbol, size)
		}
	}
	var f ir.Folding
	if !f.Guess(query, constants) {
		return false
	}
	size := f.Results[0].Value
	return size == nil || c.is(symbol, size)
}

// verifyInputs checks that a map is given as many operands as it takes, each fit for its role.
func verifyInputs(op *ir.Op, m ValueMap) error {
	if err := verifyInputCount(op, m); err != nil {
		return err
	}
	var scope *ir.Region
	for i, v := range m.Operands {
		if i < m.Map.Dims && IsInduction(v) {
			continue
		}
		if scope == nil {
			scope = Scope(op)
		}
		if i < m.Map.Dims && !IsDimIn(v, scope) {
			return ir.WithNote(op.Errorf("needs an induction variable of an affine loop, a symbol, "+
				"or an affine function of those as dimension #%d", i), v.Loc(), "the value is defined here")
		}
		if i >= m.Map.Dims && !IsSymbolIn(v, scope) {
			return ir.WithNote(op.Errorf("needs a value that no enclosing loop changes as symbol #%d", i-m.Map.Dims),
				v.Loc(), "the value is defined here")
		}
	}
	return nil
}

func verifyInputCount(op *ir.Op, m ValueMap) error {
	if len(m.Operands) != m.Map.Inputs() {
		return op.Errorf("gives %s to %v, which takes %d", ir.Plural(len(m.Operands), "operand"), m.Map, m.Map.Inputs())
	}
	return nil
}
