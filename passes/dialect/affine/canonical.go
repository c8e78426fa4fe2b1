package affine

import (
	"cmp"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	scfpasses "github.com/irscope/irscope/passes/dialect/scf"
)

var (
	isExtremum     = rewrite.OneOf(affine.Min, affine.Max)
	isAffineAccess = rewrite.OneOf(affine.Load, affine.Store, affine.VectorLoad, affine.VectorStore, affine.Prefetch)
)

// mapPatterns simplify the maps and sets of affine ops.
var mapPatterns = []*rewrite.Pattern{
	ComposeAffineMap,
	{
		Name: "affine-if-decided", Root: affine.If, Apply: affineIfDecided,
		Doc: "Replace an affine.if whose condition is always true, or always false, by the region that runs.",
	},
	{
		Name: "affine-if-empty-else", Root: affine.If, Apply: scfpasses.DropEmptyElse,
		Doc: "Remove an else region that does nothing.",
	},
}

// ComposeAffineMap is the canonical pattern that other passes borrow to tidy the subscripts that they make.
var ComposeAffineMap = &rewrite.Pattern{
	Name: "compose-affine-map", Apply: composeAffineMap,
	Doc:    "Put constants, and the affine.apply ops among the operands, into an op's map.",
	RootIf: func(def *ir.OpDef) bool { return def == affine.Apply || isAffineAccess(def) },
}

var affinePatterns = slices.Concat(mapPatterns, []*rewrite.Pattern{
	{
		Name: "extremum-of-one", RootIf: isExtremum, Apply: extremumOfOne,
		Doc: "The least or greatest of one expression is an affine.apply.",
	},
	{
		Name: "extremum-repeats", RootIf: isExtremum, Apply: extremumRepeats,
		Doc: "Drop an expression that a min or max lists twice.",
	},
	{
		Name: "extremum-of-extremum", RootIf: isExtremum, Apply: extremumOfExtremum,
		Doc: "Merge a min of a min, or a max of a max.",
	},
	{
		Name: "compose-extremum", RootIf: isExtremum, Apply: composeAffineMap,
		Doc: "Put constants, and the affine.apply ops among the operands, into a min or max.",
	},
	{
		Name: "extremum-order", RootIf: isExtremum, Apply: extremumOrder,
		Doc: "Sort the expressions of a min or max by their coefficients.",
	},
	{
		Name: "affine-access-cast", Apply: affineAccessCast,
		Doc: "Access the buffer that was cast, whose type may say more.",
		RootIf: func(def *ir.OpDef) bool {
			return isAffineAccess(def) || def == affine.DMAStart || def == affine.DMAWait
		},
	},
	{
		Name: "affine-load-constant", Root: affine.Load, Apply: affineLoadConstant,
		Doc: "Replace a load from a constant global by the element.",
	},
}, radixPatterns)

func composeAffineMap(rw *rewrite.Rewriter, op *ir.Op) bool {
	access := affine.AccessOp{Op: op}
	get, set := access.Subscripts, access.SetSubscripts
	if apply, isApply := ir.As[affine.ApplyOp](op); isApply {
		get, set = apply.ValueMap, apply.SetValueMap
	}
	simple := get().Simplified().Narrowed()
	if simple.Equal(get()) {
		return rw.Decline("its map is as simple as its operands allow")
	}
	return rw.Modify(op, func() { set(simple) })
}

func affineIfDecided(rw *rewrite.Rewriter, op *ir.Op) bool {
	set := affine.IfOp{Op: op}.Set()
	if _, constant := set.AsMap().Consts(); !constant {
		return rw.Decline("its condition depends on its operands")
	}
	holds, _ := set.Contains(make([]int64, set.Inputs()))
	return scfpasses.ReplaceByBranch(rw, op, holds)
}

func setValueMap(rw *rewrite.Rewriter, op *ir.Op, m affine.ValueMap) bool {
	return rw.Modify(op, func() { affine.ApplyOp{Op: op}.SetValueMap(m) })
}

func extremumOfOne(rw *rewrite.Rewriter, op *ir.Op) bool {
	m := affine.ApplyOp{Op: op}.ValueMap()
	if len(m.Results()) != 1 {
		return rw.Decline("it has several expressions")
	}
	return rw.Replace(op, m.Canonical().Emit(&rw.Builder, affine.Apply))
}

func extremumRepeats(rw *rewrite.Rewriter, op *ir.Op) bool {
	m := affine.ApplyOp{Op: op}.ValueMap()
	var distinct []*expr.Expr
	for _, e := range m.Results() {
		if !slices.Contains(distinct, e) {
			distinct = append(distinct, e)
		}
	}
	if len(distinct) == len(m.Results()) {
		return rw.Decline("its expressions all differ")
	}
	return setValueMap(rw, op, m.With(distinct...))
}

// maxMergedResults keeps a long chain of mins from becoming one op for each of its prefixes.
const maxMergedResults = 64

func extremumOfExtremum(rw *rewrite.Rewriter, op *ir.Op) bool {
	m := affine.ApplyOp{Op: op}.ValueMap()
	var own []*expr.Expr
	var inner []affine.ValueMap
	for _, e := range m.Results() {
		input := m.ValueOf(e)
		if input == nil || !input.IsResultOf(op.Def) {
			own = append(own, e)
			continue
		}
		nested := affine.ApplyOp{Op: input.Op()}.ValueMap()
		if len(nested.Results()) < maxMergedResults {
			inner = append(inner, nested)
		} else {
			own = append(own, e)
		}
	}
	if inner == nil {
		return rw.Decline("none of its expressions is just another %s", op.Name())
	}
	return setValueMap(rw, op, affine.Concat(slices.Insert(inner, 0, m.With(own...))...))
}

func extremumOrder(rw *rewrite.Rewriter, op *ir.Op) bool {
	m := affine.ApplyOp{Op: op}.ValueMap()
	flattener := expr.Flattener{Dims: m.Map.Dims, Symbols: m.Map.Symbols}
	forms := make([]expr.Linear, len(m.Results()))
	for i, e := range m.Results() {
		form, ok := flattener.Flatten(e)
		if !ok || len(flattener.Locals) > 0 {
			return rw.Decline("%v is not linear", e)
		}
		forms[i] = form
	}
	compare := func(a, b expr.Linear) int {
		for v := range m.Operands {
			if order := cmp.Compare(a.Coeff(v), b.Coeff(v)); order != 0 {
				return order
			}
		}
		return cmp.Compare(a.Const, b.Const)
	}
	if slices.IsSortedFunc(forms, compare) {
		return rw.Decline("its expressions are in order")
	}
	slices.SortFunc(forms, compare)
	sorted := make([]*expr.Expr, len(forms))
	for i, form := range forms {
		sorted[i] = flattener.Expr(form)
	}
	return setValueMap(rw, op, m.With(sorted...))
}

func affineAccessCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	movesVector := op.Is(affine.VectorLoad) || op.Is(affine.VectorStore)
	for i, operand := range op.Operands() {
		cast, isCast := ir.DefinedBy[memref.CastOp](operand)
		if !isCast || !shapes.IsRanked(cast.Source().Type()) {
			continue
		}
		isStoredValue := op.Is(affine.Store) && i < affine.AccessOp{Op: op}.MemRefIndex()
		needsCast := movesVector && vector.CastsToUnitStride(operand)
		if !isStoredValue && !needsCast {
			return rw.SetOperand(op, i, cast.Source())
		}
	}
	return rw.Decline("its buffer is not a cast of a ranked one")
}

func affineLoadConstant(rw *rewrite.Rewriter, op *ir.Op) bool {
	load := affine.AccessOp{Op: op}
	get, ok := ir.DefinedBy[memref.GetGlobalOp](load.MemRef())
	if !ok {
		return rw.DeclineAt(load.MemRef(), "the buffer is not a global")
	}
	global, ok := get.Global(&rw.Symbols)
	if !ok || !global.IsConstant() || !ir.Is[*ir.DenseAttr](global.InitialValue()) {
		return rw.DeclineAt(load.MemRef(), "the global is not a dense constant")
	}
	element := elementLoaded(load, global.InitialValue().(*ir.DenseAttr))
	if element == nil {
		return rw.Decline("its subscripts are not constants within the buffer")
	}
	constant := rw.Materialize(op, element, op.Type())
	return constant != nil && rw.Replace(op, constant)
}

// elementLoaded returns what a load finds in a buffer with the given contents, or nil if that is unknown.
func elementLoaded(load affine.AccessOp, contents *ir.DenseAttr) ir.Attr {
	if everywhere := ir.ScalarOf(contents); everywhere != nil {
		return everywhere
	}
	shape := load.MemRefType().Shape
	position, isConstant := load.Subscripts().Map.Consts()
	if !isConstant || !isWithin(position, shape) {
		return nil
	}
	return contents.At(int(shapes.Linearize(position, shape)))
}

func isWithin(position, shape []int64) bool {
	return slices.EqualFunc(position, shape, func(at, size int64) bool { return 0 <= at && at < size })
}
