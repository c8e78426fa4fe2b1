package bufferization

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
	"github.com/irscope/irscope/passes"
)

// Two buffers are of one allocation if they have the same address. So a dealloc comes to this:
//
//	%owned = bufferization.dealloc (%a, %b) if (%p, %q) retain (%r)      if p and a != r: free a
//	                                                                     if q and b != r and (b != a or not p): free b
//	                                                                     owned = (p and a == r) or (q and b == r)

var lowerDeallocations = passes.Walking(&passes.Pass{
	Name:     "bufferization-lower-deallocations",
	Summary:  "Lowers each bufferization.dealloc to memref.dealloc ops under the conditions that it implies.",
	Patterns: rewrite.NewSet([]*rewrite.Pattern{lowerDealloc}),
})

var toMemRef = passes.Walking(&passes.Pass{
	Name:     "convert-bufferization-to-memref",
	Summary:  "Lowers bufferization.clone and bufferization.dealloc to the memref dialect.",
	Patterns: rewrite.NewSet([]*rewrite.Pattern{lowerDealloc, lowerClone}),
	Lowering: &passes.Lowering{
		Level:    passes.TensorLevel,
		Removes:  []string{"bufferization.clone", "bufferization.dealloc"},
		Produces: []string{"memref", "scf", "arith"},
	},
})

var lowerDealloc = &rewrite.Pattern{
	Name:  "lower-dealloc",
	Doc:   "Compare addresses, and free each owned buffer that is neither retained nor freed before.",
	Root:  bufferization.Dealloc,
	Apply: spellOutDealloc,
}

func spellOutDealloc(rw *rewrite.Rewriter, op *ir.Op) bool {
	d, l := bufferization.DeallocOp{Op: op}, logic{&rw.Builder}
	var addresses, retainedAddresses []*ir.Value
	if len(d.Memrefs()) > 1 || len(d.Memrefs()) == 1 && len(d.Retained()) > 0 {
		addresses, retainedAddresses = l.addressesOf(d.Memrefs()), l.addressesOf(d.Retained())
	}
	flags := make([]*ir.Value, op.NumResults())
	for i, buffer := range d.Memrefs() {
		isOwned := d.Conditions()[i]
		var mayFree *ir.Value
		for j, retained := range retainedAddresses {
			differs := l.differ(addresses[i], retained)
			mayFree = l.and(mayFree, differs)
			flags[j] = l.or(flags[j], l.and(l.not(differs), isOwned))
		}
		for earlier := range i {
			differs := l.differ(addresses[i], addresses[earlier])
			mayFree = l.and(mayFree, l.or(differs, l.not(d.Conditions()[earlier])))
		}
		free := func() []*ir.Value { return rw.Do(memref.Dealloc, buffer).Results() }
		scf.NewIf(&rw.Builder, l.and(mayFree, isOwned), nil, free, nil)
	}
	for j := range flags {
		if flags[j] == nil {
			flags[j] = arith.NewConstant(&rw.Builder, ir.NewBool(false))
		}
	}
	return rw.Replace(op, flags...)
}

// logic builds conditions term by term. The first operand of and and or is nil while there is no term yet.
type logic struct{ *ir.Builder }

func (l logic) and(x, y *ir.Value) *ir.Value    { return l.combine(arith.AndI, x, y) }
func (l logic) or(x, y *ir.Value) *ir.Value     { return l.combine(arith.OrI, x, y) }
func (l logic) differ(x, y *ir.Value) *ir.Value { return arith.Compare(l.Builder, scalar.NE, x, y) }

func (l logic) not(x *ir.Value) *ir.Value {
	return l.Make(arith.XOrI, x, arith.NewConstant(l.Builder, ir.NewBool(true)))
}

func (l logic) combine(def *ir.OpDef, x, y *ir.Value) *ir.Value {
	if x == nil {
		return y
	}
	return l.Make(def, x, y)
}

func (l logic) addressesOf(buffers []*ir.Value) (addresses []*ir.Value) {
	for _, buffer := range buffers {
		addresses = append(addresses, l.Make(memref.ExtractAlignedPointer, buffer))
	}
	return addresses
}
