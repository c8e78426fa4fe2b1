package bufferize

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/shapes"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/canonicalize"
)

// DeallocationPipeline frees every buffer, as cheaply as it can.
var DeallocationPipeline = &passes.Pass{
	Name: "buffer-deallocation-pipeline",
	Summary: "Frees every buffer after its last use: inserts deallocations, simplifies them, and lowers them to " +
		"memref.dealloc.",
	Options: []passes.Option{dynamicOwnership},
	Run: func(r *passes.Run) error {
		return r.RunPasses("expand-realloc{emit-deallocs=false},canonicalize," +
			InsertDeallocations.Name + "{" + dynamicOwnership.Name + "=" +
			r.Text(dynamicOwnership.Name) + "},canonicalize," +
			SimplifyDeallocations.Name + "," + LowerDeallocations.Name + ",cse,canonicalize")
	},
}

var simplifications = rewrite.NewSet([]*rewrite.Pattern{
	{
		Name:  "dealloc-of-retained",
		Doc:   "Pass ownership straight on where a buffer to free is known to be retained.",
		Root:  bufferization.Dealloc,
		Apply: deallocOfRetained,
	}, {
		Name:  "retain-unrelated",
		Doc:   "Stop retaining a buffer that is none of those to free.",
		Root:  bufferization.Dealloc,
		Apply: retainUnrelated,
	}, {
		Name:  "split-dealloc",
		Doc:   "Free by itself each buffer that is none of the others.",
		Root:  bufferization.Dealloc,
		Apply: splitDealloc,
	}, {
		Name:  "retain-owned",
		Doc:   "Pass on the ownership of buffers that are certainly owned and retained.",
		Root:  bufferization.Dealloc,
		Apply: retainOwned,
	},
}, canonicalize.DeallocPatterns)

// SimplifyDeallocations decides at compile time which buffers alias.
var SimplifyDeallocations = &passes.Pass{
	Name: "buffer-deallocation-simplification",
	Summary: "Simplifies each bufferization.dealloc by what is known of which buffers are the same, to save checks " +
		"at run time.",
	Patterns: simplifications,
	Run: func(r *passes.Run) error {
		return r.Greedy(simplifications, rewrite.GreedyOptions{Regions: rewrite.TidyRegions})
	},
}

func sharesWithAny(buffer *ir.Value, others []*ir.Value) bool {
	return slices.ContainsFunc(others, func(other *ir.Value) bool { return mayShareAllocation(buffer, other) })
}

func isSameAllocation(x, y *ir.Value) bool {
	same, _ := sameAllocation(x, y)
	return same
}

func deallocOfRetained(rw *rewrite.Rewriter, op *ir.Op) bool {
	retained := op.Inputs("retained")
	return canonicalize.DropFreed(rw, op, func(buffer, condition *ir.Value) bool {
		unknown := func(v *ir.Value) bool { _, known := sameAllocation(v, buffer); return !known }
		if slices.ContainsFunc(retained, unknown) || !sharesWithAny(buffer, retained) {
			return false
		}
		rw.At = ir.After(op)
		for i, v := range retained {
			if isSameAllocation(v, buffer) {
				either := rw.Make(arith.OrI, op.Result(i), condition)
				rw.ReplaceUsesIf(op.Result(i), either, func(use *ir.Use) bool { return use.Op != either.Op() })
			}
		}
		return true
	})
}

func retainUnrelated(rw *rewrite.Rewriter, op *ir.Op) bool {
	d := bufferization.DeallocOp{Op: op}
	unrelated := make([]bool, op.NumResults())
	for i, v := range d.Retained() {
		unrelated[i] = !sharesWithAny(v, d.Memrefs())
	}
	if !slices.Contains(unrelated, true) {
		return rw.Decline("each retained buffer may be one of those to free")
	}
	flags := slices.Clone(bufferization.NewDealloc(&rw.Builder, d.Memrefs(), d.Conditions(),
		shapes.Without(d.Retained(), unrelated)).Results())
	for i := range unrelated {
		if unrelated[i] {
			flags = slices.Insert(flags, i, arith.NewConstant(&rw.Builder, ir.NewBool(false)))
		}
	}
	return rw.Replace(op, flags...)
}

func splitDealloc(rw *rewrite.Rewriter, op *ir.Op) bool {
	d := bufferization.DeallocOp{Op: op}
	memrefs := d.Memrefs()
	alone := make([]bool, len(memrefs))
	var parts []bufferization.DeallocOp
	for i, buffer := range memrefs {
		if alone[i] = len(memrefs) > 1 && !sharesWithAny(buffer, slices.Concat(memrefs[:i], memrefs[i+1:])); alone[i] {
			parts = append(parts, bufferization.NewDealloc(&rw.Builder, one(buffer), d.Conditions()[i:i+1], d.Retained()))
		}
	}
	if len(parts) == 0 {
		return rw.Decline("it has one buffer, or each may be one of the others")
	}
	rest := bufferization.NewDealloc(&rw.Builder, shapes.Without(memrefs, alone), shapes.Without(d.Conditions(), alone),
		d.Retained())
	flags := slices.Clone(rest.Results())
	for _, part := range parts {
		for i := range flags {
			flags[i] = rw.Make(arith.OrI, flags[i], part.Result(i))
		}
	}
	return rw.Replace(op, flags...)
}

func retainOwned(rw *rewrite.Rewriter, op *ir.Op) bool {
	d := bufferization.DeallocOp{Op: op}
	owned, changed := make([]*ir.Value, op.NumResults()), false
	isOwned := func(condition *ir.Value) bool { return ir.ConstantOf(condition) == ir.Attr(ir.NewBool(true)) }
	for i, buffer := range d.Memrefs() {
		for j, v := range d.Retained() {
			if isOwned(d.Conditions()[i]) && isSameAllocation(v, buffer) {
				owned[j], changed = d.Conditions()[i], changed || !op.Result(j).Unused()
				rw.ReplaceUses(op.Result(j), owned[j])
			}
		}
	}
	if slices.Contains(owned, nil) {
		return changed || rw.Decline("some retained buffer is not known to be owned")
	}
	return canonicalize.DropFreed(rw, op, func(buffer, condition *ir.Value) bool {
		return isOwned(condition) && slices.ContainsFunc(d.Retained(), func(v *ir.Value) bool {
			return isSameAllocation(v, buffer)
		})
	}) || changed
}

var lowerDealloc = &rewrite.Pattern{
	Name:  "lower-dealloc",
	Doc:   "Compare addresses, and free each owned buffer that is neither retained nor freed before.",
	Root:  bufferization.Dealloc,
	Apply: lowerDeallocOp,
}

// The passes that leave only memref ops.
var (
	LowerDeallocations = passes.Walking(&passes.Pass{
		Name:     "bufferization-lower-deallocations",
		Summary:  "Lowers each bufferization.dealloc to memref.dealloc ops under the conditions that it implies.",
		Patterns: rewrite.NewSet([]*rewrite.Pattern{lowerDealloc}),
	})
	ToMemRef = passes.Walking(&passes.Pass{
		Name:    "convert-bufferization-to-memref",
		Summary: "Lowers bufferization.clone and bufferization.dealloc to the memref dialect.",
		Patterns: rewrite.NewSet([]*rewrite.Pattern{
			lowerDealloc,
			{
				Name:  "lower-clone",
				Doc:   "Allocate a buffer, and copy into it.",
				Root:  bufferization.Clone,
				Apply: lowerClone,
			},
		}),
		Lowering: &passes.Lowering{Removes: []string{"bufferization.clone", "bufferization.dealloc"},
			Produces: []string{"memref", "scf", "arith"}},
	})
)

func lowerDeallocOp(rw *rewrite.Rewriter, op *ir.Op) bool {
	d, b := bufferization.DeallocOp{Op: op}, &rw.Builder
	memrefs, conditions := d.Memrefs(), d.Conditions()
	var addresses []*ir.Value
	if len(memrefs) > 1 || len(memrefs) == 1 && op.NumResults() > 0 {
		for _, v := range slices.Concat(memrefs, d.Retained()) {
			addresses = append(addresses, b.Make(memref.ExtractAlignedPointer, v))
		}
	}
	combine := func(def *ir.OpDef, x, y *ir.Value) *ir.Value {
		if x == nil {
			return y
		}
		return b.Make(def, x, y)
	}
	not := func(v *ir.Value) *ir.Value { return b.Make(arith.XOrI, v, arith.NewConstant(b, ir.NewBool(true))) }
	flags := make([]*ir.Value, op.NumResults())
	for i, buffer := range memrefs {
		var isLast *ir.Value
		for j := range flags {
			differs := arith.Compare(b, scalar.NE, addresses[i], addresses[len(memrefs)+j])
			isLast, flags[j] = combine(arith.AndI, isLast, differs), combine(arith.OrI, flags[j],
				b.Make(arith.AndI, not(differs), conditions[i]))
		}
		for j := range i {
			differs := arith.Compare(b, scalar.NE, addresses[i], addresses[j])
			isLast = combine(arith.AndI, isLast, b.Make(arith.OrI, differs, not(conditions[j])))
		}
		scf.NewIf(b, combine(arith.AndI, isLast, conditions[i]), nil,
			func() []*ir.Value { return b.Do(memref.Dealloc, buffer).Results() }, nil)
	}
	for j := range flags {
		if flags[j] == nil {
			flags[j] = arith.NewConstant(b, ir.NewBool(false))
		}
	}
	return rw.Replace(op, flags...)
}

func lowerClone(rw *rewrite.Rewriter, op *ir.Op) bool {
	source, t := op.Operand(0), memref.TypeOf(op.Result(0))
	var buffer *ir.Value
	switch {
	case t.Unranked:
		buffer = allocateUnranked(&rw.Builder, t, source)
	case !memref.CanCast(contiguous(t), t):
		return rw.Decline("a new buffer can't have the layout of %v", t)
	default:
		sizes := tensor.QueryDynamicSizes(&rw.Builder, source, t.Shape)
		buffer = memref.CastTo(&rw.Builder, t, memref.NewAlloc(&rw.Builder, memref.Alloc, contiguous(t), sizes...))
	}
	rw.Do(memref.Copy, source, buffer)
	return rw.Replace(op, buffer)
}

// allocateUnranked allocates as many elements as like has, and gives them its shape.
func allocateUnranked(b *ir.Builder, t *ir.MemRefType, like *ir.Value) *ir.Value {
	zero, unit, rank := arith.Index(b, 0), arith.Index(b, 1), b.Make(memref.Rank, like)
	shape := memref.NewAlloc(b, memref.Alloca, ir.MemRef([]int64{ir.Dynamic}, ir.Index, nil, nil), rank)
	count := scf.NewFor(b, zero, rank, unit, one(unit), func(dim *ir.Value, product []*ir.Value) []*ir.Value {
		size := b.Make(memref.Dim, like, dim)
		memref.NewStore(b, size, shape, dim)
		return one(b.Make(arith.MulI, product[0], size))
	}).Result(0)
	return b.MakeAs(memref.Reshape, t,
		memref.NewAlloc(b, memref.Alloc, ir.MemRef([]int64{ir.Dynamic}, t.Elem, nil, t.Space), count), shape)
}
