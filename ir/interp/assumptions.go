package interp

// This file tests what passes may assume of a source, for [Options.Strict].
//
// A program that breaks one of these assumptions still has one obvious meaning, which an ordinary run gives it, and
// passes rely on that: deallocation makes clones that are written, and flattening loads past the end of a row. But
// another pass may change that meaning, so a comparison that starts from such a program proves nothing.

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	indexdialect "github.com/irscope/irscope/ir/dialect/index"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/num"
)

// strictly returns what runs an op and tests the assumptions about it.
func strictly(n *node, run func(*frame)) func(*frame) {
	if n.Has(ir.ConstantLike) { // it replaces its own closure, and assumes nothing
		return run
	}
	var before, after precondition
	switch n.Def {
	case memref.AssumeAlignment:
		before = isAligned
	case memref.DistinctObjects:
		before = areDistinct
	case memref.Copy:
		before = copyDoesNotOverlap
	case vector.CreateMask:
		before = func(x exec) { x.assumeModest(x.integers(x.args())...) }
	case memref.GenericAtomicRMW:
		before = comparesDefinedValue
	case vector.Load, vector.Store, vector.MaskedLoad, vector.MaskedStore, vector.ExpandLoad, vector.CompressStore:
		before = lanesHaveDimensions
	case bufferization.DeallocTensor:
		before = ownsTensor
	case bufferization.Clone:
		after = freezeClone
	case bufferization.ToBuffer:
		after = freezeBufferOfTensor
	case bufferization.ToTensor:
		after = tieTensorToBuffer
	}
	return followed(n, guarded(n, indicesDoNotWrap(n), guarded(n, before, run)), after)
}

func indexArithmetic(op *ir.Op) checkedOp {
	switch {
	case op == nil || op.NumResults() != 1 || op.Type() != ir.Index:
		return nil
	case op.Is(arith.AddI) || op.Is(indexdialect.Add):
		return num.Int.AddOverflow
	case op.Is(arith.SubI) || op.Is(indexdialect.Sub):
		return num.Int.SubOverflow
	case op.Is(arith.MulI) || op.Is(indexdialect.Mul):
		return num.Int.MulOverflow
	}
	return nil
}

// takesPositions reports whether an op's operands of type index are subscripts, sizes or the bounds of loops.
func takesPositions(op *ir.Op) bool {
	isArray := func(v *ir.Value) bool { return asArray(v.Type()) != nil }
	isLoop := op.Is(scf.For) || op.Is(scf.Parallel) || op.Is(scf.Forall)
	return isLoop || op.Def.DialectName() == "affine" || !ir.Implements[ir.Call](op.Def) && slices.ContainsFunc(op.Operands(), isArray)
}

// indicesDoNotWrap returns the test that the sums and products behind an op's positions fit, or nil if there are none.
// Their operands are still in their registers, since each dominates the op.
func indicesDoNotWrap(n *node) precondition {
	const most = 64 // so that the ops along a long chain do not each retrace all of it
	if !takesPositions(n.Op) {
		return nil
	}
	pending := slices.Clone(n.Operands())
	switch {
	case n.Is(scf.For):
		pending = pending[:3]
	case n.NumResults() == 0 && len(pending) > 1 && ir.ShapeOf(pending[1].Type()) != nil: // the first is what it stores
		pending = pending[1:]
	}
	var terms []*ir.Op
	for ; len(pending) > 0 && len(terms) < most; pending = pending[1:] {
		if op := pending[0].Op(); indexArithmetic(op) != nil && !slices.Contains(terms, op) {
			terms, pending = append(terms, op), append(pending, op.Operands()...)
		}
	}
	if terms == nil {
		return nil
	}
	return func(x exec) {
		for _, op := range terms {
			if _, wraps := indexArithmetic(op)(x.get(op.Operand(0)).Bits, x.get(op.Operand(1)).Bits, true); wraps {
				x.fail("depends on '%s' on line %d, which wraps at 64 bits", op.Name(), op.Loc.Line)
			}
		}
	}
}

// assumeModest stops at an index so large that the sums which a pass makes of it, such as the end of a tile, could wrap.
func (m *Machine) assumeModest(indices ...int64) {
	for _, i := range indices {
		if limit := m.options.IndexLimit; limit > 0 && (i > limit || i < -limit) {
			m.fail("has the index %d, which leaves too little room below 64 bits", i)
		}
	}
}

// assumeCountable stops at a loop whose length, or whose counter on its way out, wraps.
func (m *Machine) assumeCountable(lower, upper, step int64) {
	m.assumeModest(lower, upper, step)
	_, lengthWraps := index(upper).Bits.SubOverflow(index(lower).Bits, true)
	_, endFits := num.Add64(upper, step-1)
	if lengthWraps || lower < upper && !endFits {
		m.fail("counts from %d to %d by %d, which wraps at 64 bits", lower, upper, step)
	}
}

// assumeExact stops if an affine expression wraps, or has a divisor that is not positive.
func (m *Machine) assumeExact(e *expr.Expr, dims, symbols []int64) {
	if e.LHS == nil {
		return
	}
	m.assumeExact(e.LHS, dims, symbols)
	m.assumeExact(e.RHS, dims, symbols)
	a, _ := e.LHS.Eval(dims, symbols)
	b, _ := e.RHS.Eval(dims, symbols)
	var exact num.Checked
	switch {
	case e.Kind == expr.KindAdd:
		exact.Add(a, b)
	case e.Kind == expr.KindMul:
		exact.Mul(a, b)
	case b <= 0:
		m.fail("divides by %d, which is not positive", b)
	}
	if exact.Overflow {
		m.fail("wraps at 64 bits, for %v", slices.Concat(dims, symbols))
	}
}

func isAligned(x exec) {
	v, alignment := x.arg(0).view(), uint64(x.IntAttr("alignment"))
	if first, _ := v.span(); first%alignment != 0 {
		x.fail("assumes an alignment of %d bytes, which the buffer lacks", alignment)
	}
}

// comparesDefinedValue stands for the loop that the op becomes, which compares the element and branches on that.
func comparesDefinedValue(x exec) {
	x.observe(x.element(x.input("memref"), x.inputInts("indices")), "compares")
}

// lanesHaveDimensions stops at a vector that extends along a dimension which its buffer lacks.
func lanesHaveDimensions(x exec) {
	var buffer, lanes *ir.Shaped
	for _, v := range slices.Concat(x.Operands(), x.Results()) {
		if shaped := asArray(v.Type()); shaped != nil {
			buffer = shaped
		} else if shaped := ir.ShapeOf(v.Type()); shaped != nil {
			lanes = shaped
		}
	}
	extra := max(lanes.Rank()-buffer.Rank(), 0)
	if !ir.Is[*ir.VectorType](buffer.Elem) && product(lanes.Shape[:extra]) > 1 {
		x.fail("accesses sizes %v, which is out of bounds for a buffer of rank %d", lanes.Shape, buffer.Rank())
	}
}

// shareElements reports whether two memrefs have an element in common.
func (m *Machine) shareElements(a, b *view) bool {
	firstA, endA := a.span()
	firstB, endB := b.span()
	if firstA >= endB || firstB >= endA {
		return false
	}
	inA := map[uint64]bool{}
	for at := range m.points(a.sizes) {
		inA[a.address(at)] = true
	}
	for at := range m.points(b.sizes) {
		if inA[b.address(at)] {
			return true
		}
	}
	return false
}

func areDistinct(x exec) {
	for i, later := range x.args() {
		for j, earlier := range x.args()[:i] {
			if x.shareElements(earlier.view(), later.view()) {
				x.fail("assumes that operands #%d and #%d do not overlap, and they do", j, i)
			}
		}
	}
}

func copyDoesNotOverlap(x exec) {
	from, to := x.arg(0).view(), x.arg(1).view()
	isSame := from.aligned == to.aligned && from.offset == to.offset && slices.Equal(from.strides, to.strides)
	if !isSame && x.shareElements(from, to) {
		x.fail("copies between buffers that overlap")
	}
}

// A watch is called, once, when some bytes of a buffer are written.
type watch struct {
	first, end uint64
	onWrite    func()
}

func (m *Machine) watch(v Value, onWrite func()) {
	if first, end := v.view().span(); first < end {
		b, _ := m.access(first, 0, "reads")
		b.watches = append(b.watches, watch{first, end, onWrite})
	}
}

func (b *buffer) notifyWatches(address uint64, size int64) {
	b.watches = slices.DeleteFunc(b.watches, func(w watch) bool {
		isHit := address < w.end && w.first < address+uint64(size)
		if isHit {
			w.onWrite()
		}
		return isHit
	})
}

func (x exec) freeze(v Value, role string) {
	x.watch(v, func() {
		x.fail("writes to the %s of '%s' on line %d, which is undefined", role, x.Name(), x.Loc.Line)
	})
}

// ownsTensor stops the outermost call from freeing an argument, whose buffer will be its caller's.
func ownsTensor(x exec) {
	if x.depth == 1 && slices.Contains(x.entry.args, x.in[0]) {
		x.fail("frees an argument, which belongs to the caller")
	}
}

// freezeClone lets a clone be the very buffer that it copies.
func freezeClone(x exec) {
	x.freeze(x.arg(0), "source")
	x.freeze(x.values[x.out[0]], "result")
}

// freezeBufferOfTensor covers the two cases in which bufferization would not copy the tensor before a write.
func freezeBufferOfTensor(x exec) {
	if x.HasAttr("read_only") || x.Operand(0).IsResultOf(bufferization.ToTensor) {
		x.freeze(x.values[x.out[0]], "result")
	}
}

// tieTensorToBuffer lets a tensor live in the buffer that it comes from: a write to the
// buffer spoils the tensor, and if the tensor is writable, ops on it may use the buffer as they like.
func tieTensorToBuffer(x exec) {
	source, elems := x.arg(0), x.values[x.out[0]].Elems()
	if x.HasAttr("writable") {
		x.copyInto(source, x.spoiled(x.values[x.out[0]], &Cause{x.Op, "lets bufferization overwrite its buffer"}))
	}
	x.watch(source, func() {
		overwritten := &Cause{x.Op, "gives a tensor whose buffer is then written"}
		for i, elem := range elems {
			elems[i] = x.spoiled(elem, overwritten)
		}
	})
}
