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

// fallbackAttr marks the version of a function that runs when its buffers overlap. It is left as it was written.
const fallbackAttr = "overlapping"

// maxTestedBuffers bounds the arguments whose pairs are tested.
const maxTestedBuffers = 32

func versionForOverlap(r *passes.Run) error {
	for _, op := range slices.Collect(r.Op.Body().Ops()) {
		function, ok := ir.As[fn.FuncOp](op)
		if !ok || function.IsDeclaration() || op.HasAttr(fallbackAttr) ||
			len(ir.Collect(op, memref.DistinctObjects)) > 0 {
			continue
		}
		buffers, written := buffersInLoops(function)
		hasDoubt := len(buffers) > 1 || len(buffers) == 1 && !alias.HasRowsApart(memref.TypeOf(op.Body().Arg(buffers[0])))
		if hasDoubt && len(buffers) <= maxTestedBuffers && slices.Contains(written, true) {
			r.Try("version-for-overlap", op, func() bool { return version(r, function, buffers, written) })
		}
	}
	return nil
}

// buffersInLoops returns the positions of the arguments that affine loops access
// and whose extent can be computed, and whether the function may write to each.
func buffersInLoops(function fn.FuncOp) (positions []int, written []bool) {
	inLoops, isWritten, anyWritten := map[*ir.Value]bool{}, map[*ir.Value]bool{}, false
	for _, a := range dependence.Accesses(function.Op)[1:] { // the first is the function itself
		root := a.Root()
		inLoops[root] = inLoops[root] || len(affinepasses.LoopsAround(a.Op, nil)) > 0
		isWritten[root] = isWritten[root] || a.Writes
		anyWritten = anyWritten || a.Writes && (root == nil || !alias.IsArgument(root) && !alias.IsFresh(root))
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
	r.At = ir.AtStart(fast.Body())
	buffers := shapes.Select(fast.Region(0).Args(), positions)
	distinct := r.Do(memref.DistinctObjects, buffers...)
	if slices.ContainsFunc(buffers, func(buffer *ir.Value) bool { return !alias.HasRowsApart(memref.TypeOf(buffer)) }) {
		r.SetAttr(distinct, memref.RowsApart, ir.Unit)
	}
	for i, buffer := range buffers {
		r.ReplaceUsesIf(buffer, distinct.Result(i), func(use *ir.Use) bool { return use.Op != distinct })
	}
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
	apart := areApart(b, shapes.Select(body.Args(), positions), written)
	b.Do(fn.Return, scf.NewIf(b, apart, signature.Results, call(fast), call(fallback)).Results()...)
	return true
}

// areApart inserts the test that no buffer that is written shares an address with another, or with itself.
func areApart(b *ir.Builder, buffers []*ir.Value, written []bool) *ir.Value {
	starts, ends := make([]*ir.Value, len(buffers)), make([]*ir.Value, len(buffers))
	all := arith.NewConstant(b, ir.NewBool(true))
	for i, buffer := range buffers {
		starts[i], ends[i] = extentOf(b, buffer)
		if written[i] && !alias.HasRowsApart(memref.TypeOf(buffer)) {
			all = b.Make(arith.AndI, all, hasRowsApart(b, buffer))
		}
		for j := range i {
			if written[i] || written[j] {
				apart := b.Make(arith.OrI, arith.Compare(b, scalar.ULE, ends[i], starts[j]),
					arith.Compare(b, scalar.ULE, ends[j], starts[i]))
				all = b.Make(arith.AndI, all, apart)
			}
		}
	}
	return all
}

// hasRowsApart inserts the test of [alias.HasRowsApart], on a buffer's actual sizes and strides.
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
		all = b.Make(arith.AndI, all, b.Make(arith.OrI, isSingle, arith.Compare(b, scalar.SGT, leap, reach)))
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
	base, size := b.Make(memref.ExtractAlignedPointer, buffer), arith.Index(b, memref.NumberBytes(ir.ElemOf(buffer.Type())))
	return b.Make(arith.AddI, base, b.Make(arith.MulI, start, size)),
		b.Make(arith.AddI, base, b.Make(arith.MulI, end, size))
}
