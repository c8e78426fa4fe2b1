package memref

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes"
)

// normalized returns the type with the default layout that holds every place
// that t's layout names. If there is no need for one, or none is known, it returns t.
func normalized(t ir.Type) ir.Type {
	buffer, ok := t.(*ir.MemRefType)
	if !ok || buffer.Layout == nil || !buffer.IsStatic() || buffer.Count() == 0 || buffer.LayoutMap().Symbols > 0 {
		return t
	}
	var indices []expr.Range
	for _, size := range buffer.Shape {
		indices = append(indices, expr.Between(0, size-1))
	}
	var shape []int64
	for _, result := range buffer.LayoutMap().Results {
		var low, high num.Checked
		least, most := int64(0), int64(1)
		for _, term := range result.Summands() {
			places := termBounds(term, indices)
			if !places.HasMin || !places.HasMax {
				return t
			}
			least, most = low.Add(least, places.Min), high.Add(most, places.Max)
		}
		if least < 0 || low.Overflow || high.Overflow {
			return t
		}
		shape = append(shape, most)
	}
	return ir.MemRef(shape, buffer.Elem, nil, buffer.Space)
}

// termBounds also bounds a multiple of a quotient or remainder, as tiled layouts have.
func termBounds(term *expr.Expr, indices []expr.Range) expr.Range {
	if term.Kind != expr.KindMul || !term.RHS.IsConst() {
		return term.Bounds(indices, nil)
	}
	return expr.Dim(0).Times(term.RHS.Value).Bounds([]expr.Range{term.LHS.Bounds(indices, nil)}, nil)
}

func allNormalized(types []ir.Type) []ir.Type {
	changed := slices.Clone(types)
	for i, t := range types {
		changed[i] = normalized(t)
	}
	return changed
}

// normalize changes types in whole groups of functions that pass each other such buffers,
// so that both sides of each call agree. One op that depends on a layout keeps its group as it is.
func normalize(r *passes.Run) error {
	functions, linked := ir.Collect(r.Op, fn.Func), map[*ir.Op][]*ir.Op{}
	var kept []*ir.Op
	for _, function := range functions {
		if obstacle := findObstacle(function); obstacle != nil {
			r.Remark(obstacle, "can't normalize the buffers of @%s: this op depends on a layout", function.SymbolName())
			kept = append(kept, function)
		}
	}
	ir.Walk(r.Op, func(op *ir.Op) {
		for _, ref := range ir.SymbolRefs(op) {
			caller, callee := op.Enclosing(ir.Symbol), r.Symbols.Resolve(op, ref)
			switch {
			case !callee.Is(fn.Func) || !changesSignature(fn.FuncOp{Op: callee}):
			case op.Is(fn.Call) && caller.Is(fn.Func):
				linked[caller], linked[callee] = append(linked[caller], callee), append(linked[callee], caller)
			default:
				kept = append(kept, callee)
			}
		}
	})
	isKept := map[*ir.Op]bool{}
	for ; len(kept) > 0; kept = kept[1:] {
		if !isKept[kept[0]] {
			isKept[kept[0]], kept = true, append(kept, linked[kept[0]]...)
		}
	}
	// Either all of a group changes or none, so the whole is one step.
	r.Try("normalize-layouts", r.Op, func() bool {
		before := r.Changes
		for _, function := range functions {
			if !isKept[function] {
				normalizeFunction(r, fn.FuncOp{Op: function})
			}
		}
		return r.Changes != before
	})
	return nil
}

func normalizedSignature(function fn.FuncOp) *ir.FunctionType {
	inputs, results := function.Signature()
	return ir.Function(allNormalized(inputs), allNormalized(results))
}

func changesSignature(function fn.FuncOp) bool {
	return normalizedSignature(function) != function.FunctionType()
}

func changes(v *ir.Value) bool { return normalized(v.Type()) != v.Type() }

// findObstacle returns an op that makes or uses a buffer whose type would change, in a way
// that can't follow that.
func findObstacle(function *ir.Op) (obstacle *ir.Op) {
	ir.Walk(function, func(op *ir.Op) {
		makes, uses := slices.ContainsFunc(op.Results(), changes), slices.ContainsFunc(op.Operands(), changes)
		for _, region := range op.Regions() {
			for block := range region.Blocks() {
				if block != function.Body() && slices.ContainsFunc(block.Args(), changes) {
					obstacle = op
				}
			}
		}
		switch op.Def {
		case fn.Call, fn.Return, memref.Alloc, memref.Alloca, memref.Dealloc, memref.ReinterpretCast, affine.Parallel,
			affine.Yield:
		case memref.Load, memref.Store, affine.Load, affine.Store, affine.Prefetch:
			if makes || slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool {
				return changes(v) && v != bufferOf(op)
			}) {
				obstacle = op
			}
		default:
			if makes || uses {
				obstacle = op
			}
		}
	})
	return obstacle
}

func bufferOf(access *ir.Op) *ir.Value { return access.Input("memref") }

func normalizeFunction(r *passes.Run, function fn.FuncOp) {
	ops := slices.Collect(function.Walk())
	// Accesses go first, while their buffers still have the layouts to apply.
	for _, op := range ops {
		if op.Def.InputIndex("memref") >= 0 && !op.Is(memref.Dealloc) && changes(bufferOf(op)) {
			r.At, r.Loc = ir.Before(op), op.Loc
			r.Modify(op, func() { applyLayout(&r.Builder, op) })
		}
	}
	for _, op := range ops {
		if slices.ContainsFunc(op.Results(), changes) {
			retype(r, op)
		}
	}
	for _, arg := range function.Region(0).Args() {
		if changes(arg) {
			r.SetArgType(arg, normalized(arg.Type()))
		}
	}
	if changesSignature(function) {
		r.SetAttr(function.Op, ir.FunctionTypeAttr, ir.NewType(normalizedSignature(function)))
	}
}

func applyLayout(b *ir.Builder, access *ir.Op) {
	m := memref.TypeOf(bufferOf(access)).LayoutMap()
	if access.Def.Dialect() == affine.Dialect {
		at := affine.ValueMap{Map: m.Compose(access.MapAttr("map")), Operands: access.Inputs("indices")}
		at = at.Composed().Simplified().Canonical()
		access.SetInputs("indices", at.Operands...)
		access.SetAttr("map", ir.NewMap(at.Map))
		return
	}
	var indices []*ir.Value
	for i := range m.Results {
		indices = append(indices, affine.NewApply(b, m.SubMap(i).Simplify(), access.Inputs("indices")...))
	}
	access.SetInputs("indices", indices...)
}

func retype(r *passes.Run, op *ir.Op) {
	if op.Is(memref.ReinterpretCast) {
		r.At, r.Loc = ir.Before(op), op.Loc
		t := normalized(op.Type())
		r.Replace(op, memref.NewReinterpretCast(&r.Builder, t, op.Operand(0),
			rowMajor(&r.Builder, shapes.Statics(ir.ShapeOf(t).Shape))))
		return
	}
	r.Modify(op, func() {
		for _, result := range op.Results() {
			result.SetType(normalized(result.Type()))
		}
	})
}
