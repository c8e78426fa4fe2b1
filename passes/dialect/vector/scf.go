package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/scalar"
	"github.com/irscope/irscope/ir/shapes"
)

// A transfer of several dimensions becomes one transfer for each row, under a test that the row is in bounds.
// Unrolled, the rows are extracted or inserted by constants:
//
//	%v = transfer_read %A[%i, %j]           %v0 = broadcast %padding
//	    : vector<2x4xf32>             =>    %v1 = if %i < rows(%A)     { insert (transfer_read %A[%i, %j]), %v0[0] }
//	                                        %v  = if %i + 1 < rows(%A) { insert (transfer_read %A[%i + 1, %j]), %v1[1] }
//
// In a loop they can't be, as LLVM picks a row of a vector only by a constant. There the vector, and its mask, go through
// buffers on the stack, which are viewed as arrays of rows. A write to a tensor threads that tensor through its steps.

// SCFOptions configure [LowerToSCF].
type SCFOptions struct {
	TargetRank int  // of the transfers that are left
	Unroll     bool // make no loop, and so need no buffer
	Tensors    bool // also lower transfers on tensors
	Scalable   bool // write scalable transposes with a loop
}

// LowerToSCF splits transfers into smaller ones with explicit bounds checks, and prints vectors with loops.
func LowerToSCF(options SCFOptions) Patterns {
	var patterns Patterns
	if options.Scalable {
		patterns = append(patterns, transferPattern("write-scalable-transpose", writes,
			"Write a transpose's rows with a loop, as no type can hold it.",
			func(b builder, t vector.TransferOp) bool {
				if !b.accepts(t, options) {
					return false
				}
				return b.writeTransposed(t)
			}))
	}
	name, split := "transfer-to-loops", peeler.toLoops
	doc := "Loop over the leading dimensions, with the vector in a buffer on the stack."
	if options.Unroll {
		name, split = "unroll-transfer", peeler.unroll
		doc = "Transfer each row by itself, if it is in bounds."
	}
	patterns = append(patterns, transferPattern(name, transfers, doc, func(b builder, t vector.TransferOp) bool {
		p := peeler{b, t, options.TargetRank}
		if lanes := t.VectorType(); !p.peels(lanes) {
			return b.Decline("%v has no dimension of fixed size to peel off", lanes)
		}
		if !b.accepts(t, options) {
			return false
		}
		return split(p)
	}))
	if options.TargetRank == 1 {
		patterns = append(patterns, transferPattern("transfer-to-scalar-loop", transfers,
			"Move the elements of a row that is not contiguous one by one.", scalarLoop))
	}
	return append(patterns, pattern("print-with-loops", vector.Print, "Print each scalar in a nest of loops.",
		printWithLoops))
}

func (b builder) accepts(t vector.TransferOp, options SCFOptions) bool {
	if t.OnTensor() && !options.Tensors {
		return b.Decline("it works on a tensor, and lower-tensors is off")
	}
	return true
}

// offset returns a transfer's indices for step i along its first dimension.
func (b builder) offset(t vector.Transfer, i *ir.Value) []*ir.Value {
	indices := slices.Clone(t.Indices)
	if first := t.Map.Results[0]; !first.IsConst() {
		dim := first.Position()
		sum := affine.Compute(&b.Builder, expr.Dim(0).Add(expr.Dim(1)), ir.MixedOf(indices[dim]), ir.MixedOf(i))
		indices[dim] = arith.ValueOf(&b.Builder, sum)
	}
	return indices
}

// enabled returns whether step i along a transfer's first dimension is in bounds
// and, if the mask has no other dimension, is on. It returns nil if that needs no test.
func (b builder) enabled(t vector.Transfer, i *ir.Value) (condition *ir.Value) {
	first := t.Map.Results[0]
	if !t.InBounds[0] && !first.IsConst() {
		size := arith.ValueOf(&b.Builder, tensor.SizeOf(&b.Builder, t.Base, first.Position()))
		condition = arith.Compare(&b.Builder, scalar.SGT, size, b.offset(t, i)[first.Position()])
	}
	if t.Mask == nil || shapes.Rank(t.Mask) > 1 || first.IsConst() {
		return condition
	}
	on := vector.NewExtractAt(&b.Builder, t.Mask, ir.MixedOf(i))
	if condition == nil {
		return on
	}
	return b.Make(arith.AndI, condition, on)
}

// inner returns the transfer of step i along t's first dimension. It keeps t's mask only
// if that dimension is a broadcast.
func (b builder) inner(t vector.Transfer, i *ir.Value) vector.Transfer {
	row := vector.Transfer{Base: t.Base, Indices: b.offset(t, i), Map: t.Map.DropResults(0), InBounds: t.InBounds[1:]}
	if t.Map.Results[0].IsConst() {
		row.Mask = t.Mask
	}
	return row
}

// splitsMask reports whether each step along a transfer's first dimension has its own part of the mask.
func splitsMask(t vector.Transfer) bool {
	return t.Mask != nil && shapes.Rank(t.Mask) > 1 && !t.Map.Results[0].IsConst()
}

// A peeler takes the leading dimensions off one transfer.
type peeler struct {
	builder
	op         vector.TransferOp
	targetRank int
}

func (p peeler) peels(t *ir.VectorType) bool { return t.Rank() > p.targetRank && !t.IsScalableDim(0) }

// start returns the op's parts and what it threads through its steps: the tensor that it writes, or nil.
func (p peeler) start() (t vector.Transfer, state *ir.Value) {
	t = p.op.Parts()
	if t.Mask != nil {
		// The mask is peeled along with the vector, so their dimensions must be in one order.
		t.Mask = p.transpose(t.Mask, maskOrder(t.Map)...)
	}
	if p.op.Writes() && p.op.OnTensor() {
		state = t.Base
	}
	return t, state
}

// maskOrder returns, for each of a transfer's dimensions that is not a broadcast, that of its mask.
func maskOrder(m *expr.Map) (order []int64) {
	for _, dim := range m.DropZeroResults().CompressDims().DimPositions() {
		order = append(order, int64(dim))
	}
	return order
}

// finished undoes what start did to a mask, for a transfer that is peeled no further.
func (p peeler) finished(t vector.Transfer) vector.Transfer {
	t.Mask = p.transpose(t.Mask, shapes.Invert(maskOrder(t.Map))...)
	return t
}

func (p peeler) unroll() bool {
	lanes := p.op.VectorType()
	if !p.isModerate(shapes.Product(lanes.Shape[:lanes.Rank()-p.targetRank])) {
		return false
	}
	t, state := p.start()
	if !p.op.Writes() {
		state = p.broadcast(lanes, p.op.Padding())
	}
	return p.Replace(p.op.Op, ir.Maybe(p.unrollAt(t, lanes, nil, state))...)
}

// unrollAt transfers the part of the op's vector at a position. state is the vector read
// so far, or the tensor written so far.
func (p peeler) unrollAt(t vector.Transfer, lanes *ir.VectorType, position []int64, state *ir.Value) *ir.Value {
	if p.op.Writes() && state != nil {
		t.Base = state
	}
	switch {
	case p.peels(lanes):
	case p.op.Writes():
		last := p.finished(t)
		part := p.extract(p.op.Vector(), position...)
		return soleResult(last.Write(&p.Builder, p.Folded(p.broadcast(lanes, part)))) // a scalar is written as a vector of rank 0
	default:
		read := p.finished(t).Read(&p.Builder, lanes, p.op.Padding())
		return p.insert(p.Folded(p.extract(read)), state, position...) // and a vector of rank 0 is inserted as a scalar
	}
	t.InBounds = t.ProvedInBounds(lanes)
	for step := range lanes.Shape[0] {
		i := p.index(step)
		state = p.guarded(p.enabled(t, i), state, func() *ir.Value {
			row := p.inner(t, i)
			if splitsMask(t) {
				row.Mask = p.extract(t.Mask, step)
			}
			return p.unrollAt(row, lanes.Dims(1, lanes.Rank()), append(slices.Clip(position), step), state)
		})
	}
	return state
}

// A slot is a place in a buffer of vectors.
type slot struct {
	buffer  *ir.Value
	indices []*ir.Value
}

// scratchScope returns the op at whose start a stack buffer for op is made, or nil. In a loop that
// runs in order the buffers would pile up, so its trips share one; parallel trips can't.
func scratchScope(op *ir.Op) *ir.Op {
	scope := op.Enclosing(ir.AllocationScope)
	for scope.Is(scf.For) || scope.Is(affine.For) {
		scope = scope.Enclosing(ir.AllocationScope)
	}
	return scope
}

// newSlot reserves room for a vector, once for the whole function or other allocation scope.
func (p peeler) newSlot(t ir.Type) (s slot) {
	p.Within(ir.AtStart(scratchScope(p.op.Op).Body()), func() {
		s.buffer = memref.NewAlloc(&p.Builder, memref.Alloca, ir.MemRef(nil, t, nil, nil))
	})
	return s
}

func (s slot) vectorType() *ir.VectorType { return ir.ElemOf(s.buffer.Type()).(*ir.VectorType) }
func (s slot) at(i *ir.Value) slot        { return slot{s.buffer, append(slices.Clip(s.indices), i)} }
func (b builder) load(s slot) *ir.Value   { return memref.NewLoad(&b.Builder, s.buffer, s.indices...) }
func (b builder) store(v *ir.Value, s slot) {
	memref.NewStore(&b.Builder, v, s.buffer, s.indices...)
}

// asRows views a slot's vector as one more dimension of its buffer.
func (b builder) asRows(s slot) slot {
	t := s.vectorType()
	rows := ir.MemRef(append(slices.Clip(shapes.Of(s.buffer)), t.Shape[0]), t.Dims(1, t.Rank()), nil, nil)
	return slot{b.MakeAs(vector.TypeCast, rows, s.buffer), s.indices}
}

func (p peeler) toLoops() bool {
	if scratchScope(p.op.Op) == nil {
		return p.Decline("it is in no function, so there is no stack for its buffer")
	}
	t, state := p.start()
	var mask slot
	if t.Mask != nil {
		mask = p.newSlot(t.Mask.Type())
		p.store(t.Mask, mask)
		t.Mask = p.load(mask)
	}
	data := p.newSlot(p.op.VectorType())
	if mask.buffer != nil {
		p.Move(data.buffer.Op(), ir.Before(mask.buffer.Op()))
	}
	if p.op.Writes() {
		p.store(p.op.Vector(), data)
		return p.Replace(p.op.Op, ir.Maybe(p.loopAt(t, data, mask, state))...)
	}
	p.loopAt(t, data, mask, nil)
	return p.Replace(p.op.Op, p.load(data))
}

// loopAt transfers the part of the op's vector that a slot holds. state is the tensor written so far, or nil.
func (p peeler) loopAt(t vector.Transfer, data, mask slot, state *ir.Value) *ir.Value {
	lanes := data.vectorType()
	if state != nil {
		t.Base = state
	}
	switch {
	case p.peels(lanes):
	case p.op.Writes():
		return soleResult(p.finished(t).Write(&p.Builder, p.load(data)))
	default:
		p.store(p.finished(t).Read(&p.Builder, lanes, p.op.Padding()), data)
		return nil
	}
	t.InBounds = t.ProvedInBounds(lanes)
	data = p.asRows(data)
	if splitsMask(t) {
		mask = p.asRows(mask)
	}
	return p.repeat(p.index(lanes.Shape[0]), state, func(i, state *ir.Value) *ir.Value {
		transferRow := func() *ir.Value {
			row, rowMask := p.inner(t, i), mask
			if splitsMask(t) {
				rowMask = mask.at(i)
			}
			if splitsMask(t) || row.Mask != nil {
				row.Mask = p.load(rowMask)
			}
			return p.loopAt(row, data.at(i), rowMask, state)
		}
		padRow := func() {
			if !p.op.Writes() {
				p.store(p.broadcast(data.vectorType(), p.op.Padding()), data.at(i))
			}
		}
		return p.either(p.enabled(t, i), state, transferRow, padRow)
	})
}
