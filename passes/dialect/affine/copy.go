package affine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/analysis/intset"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes"
)

// CopyOptions say how data moves to fast memory.
type CopyOptions struct {
	// DMA copies with affine.dma_start, not with loops.
	DMA bool
	// FastSpace and TagSpace are the memory spaces of the copies and of the tags of transfers. They may be nil.
	FastSpace, TagSpace ir.Attr
}

// A Staging gives some accesses to a buffer a compact copy of the part that they use.
type Staging struct {
	CopyOptions
	accesses    []*dependence.Access
	first, last *ir.Op // the copy lasts from before one to after the other
	region      dependence.Region
	corner      affine.ValueMap
	shape       []int64
	strides     []int64 // of a transfer: none, or the stride and the elements in each
	fillsIt     bool    // so that no copy in is needed
	copy        *ir.Value
}

// PlanStaging plans a copy for the affine accesses to one buffer that lie in
// the ops from first to last of a block. It is made outside the loops that don't change the part.
func PlanStaging(a *dependence.Analysis, first, last *ir.Op, accesses []*dependence.Access,
	options CopyOptions) (*Staging, error) {
	s, buffer := &Staging{CopyOptions: options, accesses: accesses, first: first, last: last}, accesses[0].MemRef
	if definition := buffer.Op(); first.Block().Ancestor(cmp.Or(definition, buffer.Block().Parent())) != nil &&
		(definition == nil || definition.Block() != first.Block() || !definition.IsBefore(first)) {
		return nil, errors.New("its buffer is made among the ops that use it")
	}
	if slices.ContainsFunc(accesses, writes) && a.MayOverlapItself(buffer) {
		return nil, errors.New("its buffer may overlap itself, which a copy would not")
	}
	if err := cmp.Or(s.checkAlone(a, first, last), s.bound()); err != nil {
		return nil, err
	}
	for loop := first.Parent(); loop.Is(affine.For) && !loop.Encloses(buffer); loop = loop.Parent() {
		if slices.ContainsFunc(s.corner.Operands, loop.Encloses) || s.checkAlone(a, loop, loop) != nil {
			break
		}
		s.first, s.last = loop, loop
	}
	s.fillsIt = !slices.ContainsFunc(accesses, reads) && slices.ContainsFunc(accesses, s.isFilledBy)
	return s, nil
}

// checkAlone returns why an access that keeps using the buffer itself must see the copy, or be seen by it.
func (s *Staging) checkAlone(a *dependence.Analysis, first, last *ir.Op) error {
	model := s.accesses[max(slices.IndexFunc(s.accesses, writes), 0)]
	own := map[*ir.Op]bool{}
	for _, access := range s.accesses {
		own[access.Op] = true
	}
	for op := first; op != last.Next(); op = op.Next() {
		for _, other := range dependence.Accesses(op) {
			if !own[other.Op] && a.MayConflict(model, other) {
				return fmt.Errorf("%v may use the same memory as %v", other, model)
			}
		}
	}
	return nil
}

// bound finds the box to copy: the smallest of constant shape. Where there is none, it spans the buffer.
func (s *Staging) bound() error {
	t := memref.TypeOf(s.accesses[0].MemRef)
	s.region = dependence.RegionOf(s.first, s.accesses...)
	for dim, size := range t.Shape {
		if _, _, ok := s.region.Window(s.region.Intervals[dim]); !ok && size != ir.Dynamic {
			s.region.Intervals[dim] = dependence.Interval{Lower: []*expr.Expr{expr.Const(0)},
				Upper: []*expr.Expr{expr.Const(size)}}
		}
	}
	s.region.Tighten(dependence.At(s.first))
	corner, shape, ok := s.region.Box()
	if !ok {
		return errors.New("no constant bounds the size of the part that is used")
	}
	s.corner, s.shape = s.region.Over(corner...), shape
	if shapes.Product(shape) <= 0 {
		return errors.New("the part that is used is empty, or too large")
	}
	for dim, size := range t.Shape {
		if size == ir.Dynamic && !s.endsAtAccess(dim) {
			return errors.New("its estimate of the part that is used may reach past the end of a buffer of dynamic size")
		}
	}
	if s.DMA {
		return s.planTransfer(t)
	}
	return nil
}

// endsAtAccess reports whether the region ends, along a dimension, no later than some access that no condition guards.
// Then it stays within the buffer, whatever size that has.
func (s *Staging) endsAtAccess(dim int) bool {
	x := dependence.At(s.first)
	ends := x.Results(s.region.Over(s.region.Intervals[dim].Upper...))
	size := x.Size(s.accesses[0].MemRef, dim)
	if slices.ContainsFunc(ends, func(end intset.Form) bool { return x.ProvesLessEq(end, size) }) {
		return true
	}
	return slices.ContainsFunc(s.accesses, func(a *dependence.Access) bool {
		for op := a.Op; op.Block() != s.first.Block(); op = op.Parent() {
			if !op.Parent().Is(affine.For) {
				return false
			}
		}
		own := dependence.RegionOf(s.first, a)
		limits := x.Results(own.Over(own.Intervals[dim].Upper...))
		return len(limits) > 0 && !slices.ContainsFunc(limits, func(limit intset.Form) bool {
			return !slices.ContainsFunc(ends, func(end intset.Form) bool { return x.ProvesLessEq(end, limit) })
		})
	})
}

func (s *Staging) planTransfer(t *ir.MemRefType) error {
	if t.Layout != nil || slices.Contains(t.Shape[1:], ir.Dynamic) {
		return errors.New("the rows of its buffer are not a constant distance apart")
	}
	// The box is runs of neighbouring elements, a stride apart; next is where a further run would be.
	var stride, next int64
	run, pitches := int64(1), ir.RowMajorStrides(t.Shape)
	for dim, size := range slices.Backward(s.shape) {
		switch pitch := pitches[dim]; {
		case size == 1:
		case stride == 0 && pitch == run:
			run *= size
		case stride == 0:
			stride, next, s.strides = pitch, pitch*size, []int64{pitch, run}
		case pitch == next:
			next *= size
		default:
			return errors.New("a transfer has one stride, and the part that is used needs more")
		}
	}
	// A transfer moves the whole box, where a loop stops at the bounds of what is used.
	x := dependence.At(s.first)
	for dim, start := range x.Results(s.corner) {
		if !s.isWhole(dim) && !(x.ProvesLessEq(intset.Const(0), start) &&
			x.ProvesLessEq(start.Plus(s.shape[dim]), x.Size(s.accesses[0].MemRef, dim))) {
			return errors.New("a transfer of constant size may reach past the end of its buffer")
		}
	}
	return nil
}

// isWhole reports whether the part that is used always spans the box along a dimension.
func (s *Staging) isWhole(dim int) bool {
	in := s.region.Intervals[dim]
	if len(in.Lower) != 1 || len(in.Upper) != 1 {
		return false
	}
	span, ok := s.region.Difference(in.Upper[0], in.Lower[0])
	return ok && span == s.shape[dim]
}

// limits returns the bounds of what is copied along a dimension.
func (s *Staging) limits(dim int) (lower, upper affine.ValueMap) {
	in := s.region.Intervals[dim]
	if start := s.corner.Results()[dim]; s.DMA {
		return s.region.Over(start), s.region.Over(start.Plus(s.shape[dim]))
	}
	return s.region.Over(in.Lower...), s.region.Over(in.Upper...)
}

// isFilledBy reports whether a store writes every element that is copied back.
func (s *Staging) isFilledBy(store *dependence.Access) bool {
	x, element := dependence.At(s.first), make([]intset.Form, len(s.shape))
	for dim := range element {
		lower, upper := s.limits(dim)
		element[dim] = intset.Var(x.AddVar())
		x.Count(element[dim], dependence.Counter{Lower: lower, Upper: upper, Step: 1})
	}
	return x.Writes(store, s.first.Block().Ancestor(store.Op), element)
}

// Enter makes the copy, fills it unless the accesses only fill it themselves, and redirects them to it.
func (s *Staging) Enter(rw *rewrite.Rewriter) {
	b := &rw.Builder
	rw.At = ir.Before(s.first)
	var start []*ir.Value
	if !s.fillsIt {
		start = s.start(b)
	}
	s.copy = memref.NewAlloc(b, memref.Alloc, ir.MemRef(s.shape, ir.ElemOf(s.accesses[0].MemRef.Type()), nil, s.FastSpace))
	b.Within(ir.After(s.last), func() { b.Do(memref.Dealloc, s.copy) })
	if !s.fillsIt {
		s.move(rw, start, false)
	}
	for _, a := range s.accesses {
		redirect(rw, affine.AccessOp{Op: a.Op}, s.copy, s.corner)
	}
}

// Leave copies back what the accesses write, if anything. It must follow Enter.
func (s *Staging) Leave(rw *rewrite.Rewriter) {
	if slices.ContainsFunc(s.accesses, writes) {
		rw.At = ir.After(s.last)
		s.move(rw, s.start(&rw.Builder), true)
	}
}

// start inserts the subscripts of the box's corner.
func (s *Staging) start(b *ir.Builder) (indices []*ir.Value) {
	frame := s.corner.Map
	for _, e := range frame.Results {
		if e.IsConst() {
			indices = append(indices, arith.Index(b, e.Value))
		} else {
			asDims := e.Replace(nil, expr.Dims(frame.Inputs())[frame.Dims:])
			indices = append(indices, affine.Identity(s.corner.Operands...).With(asDims).Emit(b, affine.Apply))
		}
	}
	return indices
}

// move copies the box from the buffer, or back to it, at the insertion point.
func (s *Staging) move(rw *rewrite.Rewriter, start []*ir.Value, back bool) {
	places := []affine.Place{{MemRef: s.accesses[0].MemRef, At: affine.Identity(start...)}, {MemRef: s.copy}}
	if s.DMA {
		s.transfer(rw, places, back)
		return
	}
	var loops []affine.ForOp
	var point []*ir.Value
	for dim := range s.shape {
		lower, upper := s.limits(dim)
		loops = append(loops, affine.NewFor(&rw.Builder, lower.Simplified(), upper.Simplified(), 1, nil, nil))
		point, rw.At = append(point, loops[dim].Induction()), loops[dim].End()
	}
	places[0].At = affine.Identity(point...)
	places[1].At = pairwise(places[0].At, s.corner, (*expr.Expr).Sub)
	if back {
		slices.Reverse(places)
	}
	value := affine.NewLoad(&rw.Builder, places[0].MemRef, places[0].At)
	store := affine.NewStore(&rw.Builder, value, places[1].MemRef, places[1].At)
	for _, loop := range slices.Backward(loops) {
		Promote(rw, loop)
	}
	for _, op := range [...]*ir.Op{value.Op(), store} {
		access := affine.AccessOp{Op: op}
		rw.Modify(op, func() { access.SetSubscripts(access.Subscripts().Simplified()) })
	}
}

func (s *Staging) transfer(rw *rewrite.Rewriter, places []affine.Place, back bool) {
	b := &rw.Builder
	zeros := slices.Repeat([]*ir.Value{arith.Index(b, 0)}, len(s.shape))
	if slices.ContainsFunc(s.corner.Results(), func(e *expr.Expr) bool { return !e.IsConst() }) {
		places[0].At = places[0].At.Composed()
	}
	places[1].At = affine.Identity(zeros...)
	if back {
		slices.Reverse(places)
	}
	counts := []*ir.Value{arith.Index(b, shapes.Product(s.shape))}
	for _, n := range s.strides {
		counts = append(counts, arith.Index(b, n))
	}
	tag, end := affine.Place{At: affine.Identity(zeros[0])}, rw.At
	if !back {
		end = ir.After(s.last)
	}
	b.Within(ir.Before(s.first), func() {
		tag.MemRef = memref.NewAlloc(b, memref.Alloc, ir.MemRef([]int64{1}, ir.I32, nil, s.TagSpace))
	})
	affine.NewDMA(b, affine.DMAStart, append(places, tag), counts...)
	affine.NewDMA(b, affine.DMAWait, []affine.Place{tag}, counts[0])
	b.Within(end, func() { b.Do(memref.Dealloc, tag.MemRef) })
}

// A copyGenerator chooses the stretches of ops around which affine-data-copy-generate copies.
type copyGenerator struct {
	*passes.Run
	analysis *dependence.Analysis
	options  CopyOptions
}

const defaultMinTransfer = 1024

func runCopyGeneration(r *passes.Run, a *dependence.Analysis) error {
	if r.Int("min-dma-transfer") != defaultMinTransfer {
		return errors.New("min-dma-transfer can't be changed: transfers of any size are made")
	}
	g := copyGenerator{r, a, CopyOptions{r.Bool("generate-dma"), spaceOption(r, "fast-mem-space"),
		spaceOption(r, "tag-mem-space")}}
	for block := range r.Op.Region(0).Blocks() {
		g.block(block)
	}
	return nil
}

// spaceOption returns the memory space that an option numbers, which is nil for 0.
func spaceOption(r *passes.Run, name string) ir.Attr {
	if r.Int(name) == 0 {
		return nil
	}
	return ir.NewInt(ir.I64, r.Int(name))
}

func (g copyGenerator) block(block *ir.Block) {
	ops := slices.Collect(block.Ops())
	var first *ir.Op // of a stretch without loops
	for i, op := range ops {
		if (op.Def == affine.For || i == len(ops)-1) && first != nil {
			g.stage(first, ops[i-1])
			first = nil
		}
		switch loop, isLoop := ir.As[affine.ForOp](op); {
		case isLoop && g.copiesWithin(loop):
			g.block(loop.Body())
		case isLoop:
			g.stage(op, op)
		case first == nil && (op.Def == affine.Load || op.Def == affine.Store):
			first = op
		}
	}
}

func (g copyGenerator) isSlow(buffer *ir.Value) bool {
	return memref.TypeOf(buffer).Space == spaceOption(g.Run, "slow-mem-space")
}

func (g copyGenerator) copiesWithin(loop affine.ForOp) bool {
	if g.Bool("skip-non-unit-stride-loops") {
		return loop.Step() != 1
	}
	if !g.IsSet("fast-mem-capacity") {
		return false
	}
	bytes, known := Footprint(loop.Op, g.isSlow)
	return known && bytes > kibibytes(g.Run, "fast-mem-capacity")
}

// stage copies the buffers that the ops from first to last use: first those that they read.
func (g copyGenerator) stage(first, last *ir.Op) {
	var accesses []*dependence.Access
	for op := first; op != last.Next(); op = op.Next() {
		accesses = append(accesses, only(affineAccesses(op), func(a *dependence.Access) bool {
			return g.isSlow(a.MemRef) && shapes.Rank(a.MemRef) > 0 && a.At.Map != nil
		})...)
	}
	isStaged := map[*ir.Value]*Staging{}
	for _, group := range byBuffer(slices.Concat(only(accesses, reads), only(accesses, writes))) {
		g.Attempt("copy-to-fast-memory", group[0].Op, func() (err error) {
			isStaged[group[0].MemRef], err = PlanStaging(g.analysis, first, last, group, g.options)
			return err
		})
	}
	for _, kind := range [...]func(*dependence.Access) bool{reads, writes} {
		for _, group := range byBuffer(only(accesses, kind)) {
			if s := isStaged[group[0].MemRef]; s != nil {
				g.Try("copy-to-fast-memory", group[0].Op, func() bool {
					if s.copy == nil {
						s.Enter(g.Rewriter)
					}
					if group[0].Writes {
						s.Leave(g.Rewriter)
					}
					return true
				})
			}
		}
	}
}
