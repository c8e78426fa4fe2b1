package optimize

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/alias"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/scalar"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes"
	affinepasses "github.com/irscope/irscope/passes/dialect/affine"
)

// Almost no loop may be reordered if the buffers that a function is given may overlap, and almost always they don't.
// So the function gets two versions, and tests its buffers' addresses to choose one:
//
//	func @f(%a, %b) { loops }      =>      func @f(%a, %b) { if apart(%a, %b) { @f_distinct } else { @f_overlapping } }
//
// The first starts with a memref.distinct_objects, which tells alias analysis what the test has shown. The second is
// left alone by all later steps. Buffers that are only read may overlap freely, and are not tested against each other.

// fallbackAttr marks the version of a function that runs when its buffers overlap. It is left as it was written.
const fallbackAttr = "overlapping"

// maxTestedBuffers bounds the arguments whose pairs are tested.
const maxTestedBuffers = 32

func versionForOverlap(r *passes.Run) error {
	for _, op := range slices.Collect(r.Op.Body().Ops()) {
		function, ok := ir.As[fn.FuncOp](op)
		if !ok || function.IsDeclaration() || isVersion(op) {
			continue
		}
		positions, written := buffersInLoops(function)
		buffers := shapes.Select(op.Body().Args(), positions)
		mayOverlap := len(buffers) > 1 || slices.ContainsFunc(buffers, mayOverlapItself)
		if mayOverlap && len(buffers) <= maxTestedBuffers && slices.Contains(written, true) {
			r.Try("version-for-overlap", op, func() bool { return version(r, function, positions, written) })
		}
	}
	return nil
}

// isVersion reports whether a function already says whether its buffers overlap.
func isVersion(function *ir.Op) bool {
	return function.HasAttr(fallbackAttr) || len(ir.Collect(function, memref.DistinctObjects)) > 0
}

func mayOverlapItself(buffer *ir.Value) bool { return !alias.HasRowsApart(memref.TypeOf(buffer)) }

// buffersInLoops returns the positions of the arguments that affine loops access
// and whose extent can be computed, and whether the function may write to each.
func buffersInLoops(function fn.FuncOp) (positions []int, written []bool) {
	inLoops, isWritten := map[*ir.Value]bool{}, map[*ir.Value]bool{}
	anyWritten := false
	for _, a := range dependence.Accesses(function.Op)[1:] { // the first is the function itself
		root := a.Root()
		inLoops[root] = inLoops[root] || len(affinepasses.LoopsAround(a.Op, nil)) > 0
		isWritten[root] = isWritten[root] || a.Writes
		hasKnownOrigin := root != nil && (alias.IsArgument(root) || alias.IsFresh(root))
		if a.Writes && !hasKnownOrigin {
			anyWritten = true // that buffer may be any of the arguments
		}
	}
	for i, arg := range function.Region(0).Args() {
		if inLoops[arg] && ir.StridedMemRef.Admits(arg.Type()) && memref.NumberBytes(ir.ElemOf(arg.Type())) > 0 {
			positions = append(positions, i)
			written = append(written, isWritten[arg] || anyWritten)
		}
	}
	return positions, written
}

// version moves a function's body to two private copies, and makes it call the one that suits its buffers.
func version(r *passes.Run, function fn.FuncOp, positions []int, written []bool) bool {
	copyAs := func(suffix string) *ir.Op {
		r.At = ir.Before(function.Op)
		name := r.Symbols.FreshName(r.Op, function.SymbolName()+suffix)
		twin := fn.Declare(&r.Builder, name, function.FunctionType())
		r.CloneRegion(function.Region(0), twin.Region(0), nil, nil)
		r.Symbols.Add(twin.Op)
		return twin.Op
	}
	fast, fallback := copyAs("_distinct"), copyAs("_overlapping")
	r.SetAttr(fallback, fallbackAttr, ir.Unit)
	declareDistinct(r, fast, positions)
	dispatch(r, function, fast, fallback, func(args []*ir.Value) *ir.Value {
		return areApart(&r.Builder, shapes.Select(args, positions), written)
	})
	return true
}

// declareDistinct makes a function promise that some of its arguments overlap neither each other nor themselves.
func declareDistinct(r *passes.Run, function *ir.Op, positions []int) {
	r.At = ir.AtStart(function.Body())
	buffers := shapes.Select(function.Region(0).Args(), positions)
	distinct := r.Do(memref.DistinctObjects, buffers...)
	if slices.ContainsFunc(buffers, mayOverlapItself) {
		r.SetAttr(distinct, memref.RowsApart, ir.Unit)
	}
	for i, buffer := range buffers {
		r.ReplaceUsesIf(buffer, distinct.Result(i), func(use *ir.Use) bool { return use.Op != distinct })
	}
}

// dispatch replaces a function's body by a test of its arguments, and a call of one of two others.
func dispatch(r *passes.Run, function fn.FuncOp, ifTrue, ifFalse *ir.Op, test func(args []*ir.Value) *ir.Value) {
	b, body, signature := &r.Builder, function.Region(0), function.FunctionType()
	for !body.Empty() {
		r.EraseBlock(body.Last())
	}
	r.At = ir.AtEnd(r.AddBlock(body, signature.Inputs...))
	call := func(callee *ir.Op) func() []*ir.Value {
		return func() []*ir.Value {
			return fn.NewCall(b, callee.SymbolName(), signature.Results, body.Args()...).Results()
		}
	}
	choice := scf.NewIf(b, test(body.Args()), signature.Results, call(ifTrue), call(ifFalse))
	b.Do(fn.Return, choice.Results()...)
}

// areApart inserts the test that no buffer that is written shares an address with another, or with itself.
func areApart(b *ir.Builder, buffers []*ir.Value, written []bool) *ir.Value {
	starts, ends := make([]*ir.Value, len(buffers)), make([]*ir.Value, len(buffers))
	all := arith.NewConstant(b, ir.NewBool(true))
	for i, buffer := range buffers {
		starts[i], ends[i] = extentOf(b, buffer)
		if written[i] && mayOverlapItself(buffer) {
			all = b.Make(arith.AndI, all, hasRowsApart(b, buffer))
		}
		for j := range i {
			if written[i] || written[j] {
				isBefore := arith.Compare(b, scalar.ULE, ends[i], starts[j])
				isAfter := arith.Compare(b, scalar.ULE, ends[j], starts[i])
				all = b.Make(arith.AndI, all, b.Make(arith.OrI, isBefore, isAfter))
			}
		}
	}
	return all
}

// hasRowsApart inserts the test of [alias.HasRowsApart], on a buffer's actual sizes and strides:
// one step along each dimension must leap further than all the finer dimensions reach together.
func hasRowsApart(b *ir.Builder, buffer *ir.Value) *ir.Value {
	layout, zero, one := memref.NewMetadata(b, buffer), arith.Index(b, 0), arith.Index(b, 1)
	var leaps, reaches []*ir.Value
	for dim, stride := range layout.Strides() {
		leaps = append(leaps, b.Make(arith.MaxSI, stride, b.Make(arith.SubI, zero, stride)))
		reaches = append(reaches, b.Make(arith.MulI, leaps[dim], b.Make(arith.SubI, layout.Sizes()[dim], one)))
	}
	all := arith.NewConstant(b, ir.NewBool(true))
	for dim, leap := range leaps {
		reach := zero
		for other := range leaps {
			if other != dim {
				isFiner := arith.Compare(b, scalar.SLE, leaps[other], leap)
				reach = b.Make(arith.AddI, reach, b.Make(arith.Select, isFiner, reaches[other], zero))
			}
		}
		isSingle := arith.Compare(b, scalar.SLE, layout.Sizes()[dim], one)
		leapsClear := arith.Compare(b, scalar.SGT, leap, reach)
		all = b.Make(arith.AndI, all, b.Make(arith.OrI, isSingle, leapsClear))
	}
	return all
}

// extentOf inserts the lowest address of a buffer, and the one after its highest.
func extentOf(b *ir.Builder, buffer *ir.Value) (start, end *ir.Value) {
	layout, zero, one := memref.NewMetadata(b, buffer), arith.Index(b, 0), arith.Index(b, 1)
	start, end = layout.Offset(), b.Make(arith.AddI, layout.Offset(), one)
	for dim, stride := range layout.Strides() {
		reach := b.Make(arith.MulI, b.Make(arith.SubI, layout.Sizes()[dim], one), stride)
		start = b.Make(arith.AddI, start, b.Make(arith.MinSI, reach, zero))
		end = b.Make(arith.AddI, end, b.Make(arith.MaxSI, reach, zero))
	}
	base := b.Make(memref.ExtractAlignedPointer, buffer)
	elementBytes := arith.Index(b, memref.NumberBytes(ir.ElemOf(buffer.Type())))
	addressOf := func(element *ir.Value) *ir.Value {
		return b.Make(arith.AddI, base, b.Make(arith.MulI, element, elementBytes))
	}
	return addressOf(start), addressOf(end)
}
