package optimize

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
)

// Vectorize puts loops that do several passes at once in front of each simple
// innermost loop, which then does only the passes that are left. A simple loop
// is one block that counts by one, and walks through memory element by element.
// Where its accesses may overlap, a test at run time decides. Results do not
// change, unless the program lets float sums be reordered.
func Vectorize(f *mir.Func, vectorBits int) {
	if len(f.Loops) == 0 {
		return
	}
	escapes := make([]bool, len(f.Loops)) // a value of the loop is used after it
	for v := range f.Values {
		for _, arg := range v.Args {
			if arg.Block != v.Block && arg.Block.Depth() > 0 {
				escapes[arg.Block.Loop.Index] = true
			}
		}
	}
	known, a, uses := make(polynomials, f.NumValues()), newAliases(f), f.UseCounts()
	var plans []*vectorPlan
	for _, l := range f.Loops {
		if p := planLoop(l, known); p != nil && p.findReductions(uses) && p.findHazards(a, vectorBits) {
			p.escapes = escapes[l.Index]
			plans = append(plans, p)
		}
	}
	for _, p := range plans {
		p.apply(f, vectorBits)
	}
	if len(plans) > 0 {
		f.Analyze()
		Simplify(f)
	}
}

// isSafe returns whether the pairs in hazards keep their order when some passes run at once.
func (p *vectorPlan) isSafe(b *mir.Builder, lanes int) *mir.Value {
	const atLeast = mir.GreaterEqual | mir.Unsigned
	safe := b.Const(mir.I1, -1)
	for _, pair := range p.hazards {
		earlier, later := pair[0], pair[1]
		if earlier.stride == later.stride && later.stride > 0 {
			ahead := b.OpImm(mir.Add, later.base.plus(-1, earlier.base).emit(b), -1)
			safe = b.Op(mir.And, safe, b.CompareImm(atLeast, ahead, int64(lanes)*later.stride-1))
			continue
		}
		low, high := p.extent(b, earlier)
		otherLow, otherHigh := p.extent(b, later)
		safe = b.Op(mir.And, safe, b.Op(mir.Or, b.Compare(atLeast, low, otherHigh), b.Compare(atLeast, otherLow, high)))
	}
	return safe
}

// extent returns the first address that a walk touches, and the one after its last.
func (p *vectorPlan) extent(b *mir.Builder, w walk) (low, high *mir.Value) {
	at := func(pass *mir.Value) *mir.Value {
		return b.Op(mir.Add, w.base.emit(b), b.OpImm(mir.Mul, pass, w.stride))
	}
	low, high = at(p.first), at(b.OpImm(mir.Add, p.limit, -1))
	if w.stride < 0 {
		low, high = high, low
	}
	return low, b.OpImm(mir.Add, high, int64(w.AccessType().Bytes()))
}

// apply adds a loop on whole registers and, if those are long, one on a quarter of them.
func (p *vectorPlan) apply(f *mir.Func, vectorBits int) {
	b, lanes := f.NewBuilder(p.loop.Preheader), vectorBits/p.widest
	b.Origin = p.loop.Header.Terminator().Origin
	safe := p.isSafe(b, lanes)
	p.addLoop(b, lanes, safe)
	if lanes >= 8 {
		p.addLoop(b, lanes/4, safe)
	}
}

// addLoop puts a vector loop between the builder's block and the header, and
// leaves the builder in the header's new preheader.
func (p *vectorPlan) addLoop(b *mir.Builder, lanes int, safe *mir.Value) {
	f, header, before := b.Func, p.loop.Header, b.Block
	join, loop, after := f.SplitEdge(before, header), f.NewBlock(), f.NewBlock()
	p.loop.Preheader = join
	resumed, position := map[*mir.Value]*mir.Value{}, header.PredIndex(join)
	first := p.phi.Args[position]
	count := b.Op(mir.Sub, p.limit, first)
	if p.escapes {
		count = b.OpImm(mir.Add, count, -1) // the last pass is the old loop's, so its values stay right
	}
	end := b.Op(mir.Add, first, b.OpImm(mir.And, count, -int64(lanes)))
	enter := b.Op(mir.And, safe, b.CompareImm(mir.GreaterEqual, count, int64(lanes)))

	w := &widener{cloner: newCloner(b), plan: p, lanes: lanes, wide: map[*mir.Value]*mir.Value{}}
	starts := []*mir.Value{first}
	w.copies[p.phi] = f.NewPhi(loop, mir.I64, p.phi.Origin)
	for _, phi := range p.reductions {
		_, next := p.loop.Incoming(phi)
		starts = append(starts, b.Splat(phi.Type.WithLanes(lanes), b.Neutral(next.Op, phi.Args[position])))
		w.wide[phi] = f.NewPhi(loop, phi.Type.WithLanes(lanes), phi.Origin)
	}
	before.Terminator().Op, before.Terminator().Args = mir.Branch, []*mir.Value{enter}
	mir.AddEdge(before, loop, starts...)
	slices.Reverse(before.Succs)

	nexts := w.fill(loop)
	b.Branch(b.Compare(mir.Less, nexts[0], end), loop, after)
	for i, phi := range loop.Phis() {
		phi.Args = append(phi.Args, nexts[i])
	}

	b.At(after)
	resumed[p.phi] = end
	for i, phi := range p.reductions {
		_, next := p.loop.Incoming(phi)
		resumed[phi] = b.Op(next.Op, phi.Args[position], b.Reduce(next.Op, nexts[1+i]))
	}
	p.resume(b, join, end)
	for _, phi := range header.Phis() {
		phi.Args[position] = f.NewPhi(join, phi.Type, phi.Origin, phi.Args[position], resumed[phi])
	}
	b.At(join)
}

// resume ends the block after a vector loop: it goes on to the next loop unless no pass is left.
func (p *vectorPlan) resume(b *mir.Builder, next *mir.Block, reached *mir.Value) {
	if p.escapes {
		b.Jump(next)
		return
	}
	exit := p.loop.Header.Succs[1]
	outputs := inputsFrom(p.loop.Header, exit)
	b.Emit(mir.Branch, mir.Void, 0, b.Compare(mir.Less, reached, p.limit))
	mir.AddEdge(b.Block, next)
	mir.AddEdge(b.Block, exit, outputs...)
}

// A widener writes the body of a vector loop. The copies of its cloner are for the first of the passes.
type widener struct {
	*cloner
	plan  *vectorPlan
	lanes int
	wide  map[*mir.Value]*mir.Value
}

// fill returns the next values of the counter and the reductions.
func (w *widener) fill(loop *mir.Block) []*mir.Value {
	w.At(loop)
	index := w.copies[w.plan.phi]
	for _, access := range w.plan.accesses {
		w.Origin = access.Origin
		t := access.AccessType().WithLanes(w.lanes)
		address, inOrder := w.scalar(access.Args[0]), func(x *mir.Value) *mir.Value { return x }
		if access.stride < 0 {
			address, inOrder = w.OpImm(mir.Add, address, access.stride*int64(w.lanes-1)), w.reverse
		}
		switch {
		case access.Op == mir.Store:
			w.Store(address, inOrder(w.vector(access.Args[1])))
		case access.stride == 0:
			w.wide[access.Value] = w.Splat(t, w.Load(t.Elem(), address))
		default:
			w.wide[access.Value] = inOrder(w.Load(t, address))
		}
	}
	nexts := []*mir.Value{nil}
	for _, phi := range w.plan.reductions {
		_, next := w.plan.loop.Incoming(phi)
		nexts = append(nexts, w.vector(next))
	}
	w.Origin = w.plan.next.Origin
	nexts[0] = w.OpImm(mir.Add, index, int64(w.lanes))
	return nexts
}

func (w *widener) reverse(x *mir.Value) *mir.Value {
	return w.Shuffle(x, x, w.lanes, func(i int) int { return w.lanes - 1 - i })
}

// scalar returns an address, which depends on nothing in the loop but the counter.
func (w *widener) scalar(v *mir.Value) *mir.Value {
	if _, done := w.copies[v]; !done && v.Block == w.plan.loop.Header {
		for _, arg := range v.Args {
			w.scalar(arg)
		}
		w.clone(v)
	}
	return w.of(v)
}

func (w *widener) vector(v *mir.Value) *mir.Value {
	t := v.Type.WithLanes(w.lanes)
	switch {
	case w.wide[v] != nil:
	case v.Block != w.plan.loop.Header:
		w.wide[v] = w.Splat(t, v)
	case v == w.plan.phi:
		w.wide[v] = w.Op(mir.Add, w.Splat(t, w.copies[v]), w.Iota(t))
	default:
		args := make([]*mir.Value, len(v.Args))
		for i, arg := range v.Args {
			args[i] = w.vector(arg)
		}
		w.wide[v] = w.Like(v, t, args...)
	}
	return w.wide[v]
}
