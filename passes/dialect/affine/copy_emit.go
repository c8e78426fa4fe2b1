package affine

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// The ops that carry out a staging: the allocation, and a nest of loops or a transfer for each way.

// enter makes the copy, fills it unless the accesses only fill it themselves, and redirects them to it.
func (s *staging) enter(rw *rewrite.Rewriter) {
	b := &rw.Builder
	rw.At = ir.Before(s.first)
	var start []*ir.Value
	if !s.fillsIt {
		start = s.start(b)
	}
	t := ir.MemRef(s.shape, ir.ElemOf(s.buffer().Type()), nil, s.FastSpace)
	s.copy = memref.NewAlloc(b, memref.Alloc, t)
	b.Within(ir.After(s.last), func() { b.Do(memref.Dealloc, s.copy) })
	if !s.fillsIt {
		s.move(rw, start, inward)
	}
	for _, a := range s.accesses {
		redirect(rw, affine.AccessOp{Op: a.Op}, s.copy, s.corner)
	}
}

// leave copies back what the accesses write, if anything. It must follow enter.
func (s *staging) leave(rw *rewrite.Rewriter) {
	if slices.ContainsFunc(s.accesses, writes) {
		rw.At = ir.After(s.last)
		s.move(rw, s.start(&rw.Builder), outward)
	}
}

// start inserts the subscripts of the box's corner.
func (s *staging) start(b *ir.Builder) (indices []*ir.Value) {
	frame := s.corner.Map
	for _, e := range frame.Results {
		if e.IsConst() {
			indices = append(indices, arith.Index(b, e.Value))
		} else {
			dimsForSymbols := expr.Dims(frame.Inputs())[frame.Dims:]
			asDims := e.Replace(nil, dimsForSymbols)
			indices = append(indices, affine.Identity(s.corner.Operands...).With(asDims).Emit(b, affine.Apply))
		}
	}
	return indices
}

// A direction is from the buffer to the copy, or back.
type direction bool

const (
	inward  direction = false
	outward direction = true
)

// ends returns which of two places, in the buffer and in the copy, is read and which is written.
func (d direction) ends(inBuffer, inCopy affine.Place) (from, to affine.Place) {
	if d == outward {
		return inCopy, inBuffer
	}
	return inBuffer, inCopy
}

// move copies the box one way, at the insertion point.
func (s *staging) move(rw *rewrite.Rewriter, start []*ir.Value, way direction) {
	if s.DMA {
		s.transfer(rw, start, way)
	} else {
		s.copyWithLoops(rw, way)
	}
}

func (s *staging) copyWithLoops(rw *rewrite.Rewriter, way direction) {
	var loops []affine.ForOp
	var point []*ir.Value
	for dim := range s.shape {
		lower, upper := s.limits(dim)
		loop := affine.NewFor(&rw.Builder, lower.Simplified(), upper.Simplified(), 1, nil, nil)
		loops = append(loops, loop)
		point = append(point, loop.Induction())
		rw.At = loop.End()
	}
	inBuffer := affine.Place{MemRef: s.buffer(), At: affine.Identity(point...)}
	inCopy := affine.Place{MemRef: s.copy, At: pairwise(inBuffer.At, s.corner, (*expr.Expr).Sub)}
	from, to := way.ends(inBuffer, inCopy)
	value := affine.NewLoad(&rw.Builder, from.MemRef, from.At)
	store := affine.NewStore(&rw.Builder, value, to.MemRef, to.At)
	for _, loop := range slices.Backward(loops) {
		Promote(rw, loop)
	}
	for _, op := range [...]*ir.Op{value.Op(), store} {
		access := affine.AccessOp{Op: op}
		rw.Modify(op, func() { access.SetSubscripts(access.Subscripts().Simplified()) })
	}
}

func (s *staging) transfer(rw *rewrite.Rewriter, start []*ir.Value, way direction) {
	b := &rw.Builder
	zero := arith.Index(b, 0)
	inBuffer := affine.Place{MemRef: s.buffer(), At: affine.Identity(start...)}
	if _, isFixed := s.corner.Map.Consts(); !isFixed {
		inBuffer.At = inBuffer.At.Composed()
	}
	inCopy := affine.Place{MemRef: s.copy, At: affine.Identity(slices.Repeat([]*ir.Value{zero}, len(s.shape))...)}
	from, to := way.ends(inBuffer, inCopy)

	elements := arith.Index(b, shapes.Product(s.shape))
	counts := []*ir.Value{elements}
	for _, n := range s.strides {
		counts = append(counts, arith.Index(b, n))
	}
	tag := affine.Place{At: affine.Identity(zero)}
	endOfTag := rw.At
	if way == inward {
		endOfTag = ir.After(s.last)
	}
	b.Within(ir.Before(s.first), func() {
		tag.MemRef = memref.NewAlloc(b, memref.Alloc, ir.MemRef([]int64{1}, ir.I32, nil, s.TagSpace))
	})
	affine.NewDMA(b, affine.DMAStart, []affine.Place{from, to, tag}, counts...)
	affine.NewDMA(b, affine.DMAWait, []affine.Place{tag}, elements)
	b.Within(endOfTag, func() { b.Do(memref.Dealloc, tag.MemRef) })
}
