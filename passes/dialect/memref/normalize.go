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

// A layout is a map from a buffer's indices to places. Normalizing applies that map at each access, so that the buffer
// itself can have the default layout, in a shape that holds all those places:
//
//	%m = memref.alloc() : memref<16xf32, (i) -> (i floordiv 4, i mod 4)>      %m = memref.alloc() : memref<4x4xf32>
//	affine.load %m[%i]                                                        affine.load %m[%i floordiv 4, %i mod 4]
//
// Both sides of a call must agree, so functions that pass each other such buffers change together or not at all.
// One op that depends on a layout, such as a subview, keeps its whole group as it is.

// normalized returns the type with the default layout that holds every place
// that t's layout names. If there is no need for one, or none is known, it returns t.
func normalized(t ir.Type) ir.Type {
	buffer, ok := t.(*ir.MemRefType)
	if !ok || buffer.Layout == nil {
		return t
	}
	hasKnownPlaces := buffer.IsStatic() && buffer.Count() > 0 && buffer.LayoutMap().Symbols == 0
	if !hasKnownPlaces {
		return t
	}
	var indices []expr.Range
	for _, size := range buffer.Shape {
		indices = append(indices, expr.Between(0, size-1))
	}
	var shape []int64
	for _, result := range buffer.LayoutMap().Results {
		size, known := sizeToHold(result, indices)
		if !known {
			return t
		}
		shape = append(shape, size)
	}
	return ir.MemRef(shape, buffer.Elem, nil, buffer.Space)
}

// sizeToHold returns one more than the greatest value of a place, if that is bounded and never negative.
func sizeToHold(place *expr.Expr, indices []expr.Range) (size int64, known bool) {
	var sums num.Checked
	least, size := int64(0), int64(1)
	for _, term := range place.Summands() {
		bounds := termBounds(term, indices)
		if !bounds.HasMin || !bounds.HasMax {
			return 0, false
		}
		least = sums.Add(least, bounds.Min)
		size = sums.Add(size, bounds.Max)
	}
	return size, least >= 0 && !sums.Overflow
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

func normalize(r *passes.Run) error {
	functions := ir.Collect(r.Op, fn.Func)
	isKept := keptFunctions(r, functions)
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

// keptFunctions returns those that must stay as they are, and all that calls link to them.
func keptFunctions(r *passes.Run, functions []*ir.Op) map[*ir.Op]bool {
	var pending []*ir.Op
	for _, function := range functions {
		if obstacle := findObstacle(function); obstacle != nil {
			r.Remark(obstacle, "can't normalize the buffers of @%s: this op depends on a layout", function.SymbolName())
			pending = append(pending, function)
		}
	}
	linked := map[*ir.Op][]*ir.Op{}
	ir.Walk(r.Op, func(op *ir.Op) {
		for _, ref := range ir.SymbolRefs(op) {
			caller, callee := op.Enclosing(ir.Symbol), r.Symbols.Resolve(op, ref)
			if !callee.Is(fn.Func) || !changesSignature(fn.FuncOp{Op: callee}) {
				continue
			}
			if op.Is(fn.Call) && caller.Is(fn.Func) {
				linked[caller] = append(linked[caller], callee)
				linked[callee] = append(linked[callee], caller)
			} else {
				pending = append(pending, callee) // whatever else refers to it would not follow its type
			}
		}
	})
	isKept := map[*ir.Op]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		if function := pending[0]; !isKept[function] {
			isKept[function] = true
			pending = append(pending, linked[function]...)
		}
	}
	return isKept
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
		if hasChangingBlockArg(op, function) || dependsOnLayout(op) {
			obstacle = op
		}
	})
	return obstacle
}

// hasChangingBlockArg reports whether an op has a block argument whose type would change, other than those of the function.
func hasChangingBlockArg(op, function *ir.Op) bool {
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			if block != function.Body() && slices.ContainsFunc(block.Args(), changes) {
				return true
			}
		}
	}
	return false
}

func dependsOnLayout(op *ir.Op) bool {
	switch op.Def {
	case fn.Call, fn.Return, memref.Alloc, memref.Alloca, memref.Dealloc, memref.ReinterpretCast, affine.Parallel, affine.Yield:
		return false
	case memref.Load, memref.Store, affine.Load, affine.Store, affine.Prefetch:
		// The buffer may change, but not an element that is itself a buffer.
		isChangingElement := func(v *ir.Value) bool { return changes(v) && v != bufferOf(op) }
		return slices.ContainsFunc(op.Results(), changes) || slices.ContainsFunc(op.Operands(), isChangingElement)
	}
	return slices.ContainsFunc(op.Results(), changes) || slices.ContainsFunc(op.Operands(), changes)
}

func bufferOf(access *ir.Op) *ir.Value { return access.Input(memref.BufferInput) }

func normalizeFunction(r *passes.Run, function fn.FuncOp) {
	ops := slices.Collect(function.Walk())
	// Accesses go first, while their buffers still have the layouts to apply.
	for _, op := range ops {
		isAccess := op.Def.InputIndex(memref.BufferInput) >= 0 && !op.Is(memref.Dealloc)
		if isAccess && changes(bufferOf(op)) {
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

// applyLayout makes an access name the place that its buffer's layout gives for its indices.
func applyLayout(b *ir.Builder, op *ir.Op) {
	m := memref.TypeOf(bufferOf(op)).LayoutMap()
	if op.Def.Dialect() == affine.Dialect {
		access := affine.AccessOp{Op: op}
		at := affine.ValueMap{Map: m.Compose(access.Map()), Operands: access.Indices()}
		access.SetSubscripts(at.Composed().Simplified().Canonical())
		return
	}
	access, _ := ir.As[memref.Access](op)
	var places []*ir.Value
	for i := range m.Results {
		places = append(places, affine.NewApply(b, m.SubMap(i).Simplify(), access.Indices()...))
	}
	memref.SetPlace(op, access.Memref(), places...)
}

func retype(r *passes.Run, op *ir.Op) {
	if op.Is(memref.ReinterpretCast) {
		r.At, r.Loc = ir.Before(op), op.Loc
		t := normalized(op.Type())
		plain := rowMajor(&r.Builder, shapes.Statics(ir.ShapeOf(t).Shape))
		r.Replace(op, memref.NewReinterpretCast(&r.Builder, t, memref.ReinterpretCastOp{Op: op}.Source(), plain))
		return
	}
	r.Modify(op, func() {
		for _, result := range op.Results() {
			result.SetType(normalized(result.Type()))
		}
	})
}
