package optimize

import "github.com/irscope/irscope/codegen/mir"

// Vectorize puts loops that do several passes at once in front of each simple
// innermost loop, which then does only the passes that are left. A simple loop
// is one block that counts by one, and walks through memory element by element,
// or through records of a few.
// Where its accesses may overlap, a test at run time decides. Results do not
// change, unless the program lets float sums be reordered.
//
//	s = phi 0, next                       s = phi splat(0), next
//	x = load i32 a + 4*i                  x = load i32x8 a + 4*i
//	next = s + x;  i += 1                 next = s + x;  i += 8
//	                                    after:  the sum of next's lanes
//
// vectorize_plan.go decides whether a loop may be taken, and this file gives each pass a lane.
func Vectorize(f *mir.Func, vectorBits int) {
	if len(f.Loops) == 0 {
		return
	}
	facts := newFacts(f)
	defer facts.release()
	uses := f.UseCounts()
	var plans []*vectorPlan
	for _, g := range groupableLoops(f) {
		p := planLoop(g, facts.known)
		if p == nil || !p.onlyReduces(uses) || !p.storesWholeRecords() {
			continue
		}
		canBeSafe := p.findHazards(facts.aliases, vectorBits)
		if canBeSafe {
			plans = append(plans, p)
		}
	}
	for _, p := range plans {
		p.apply(f, vectorBits)
	}
	if len(plans) > 0 {
		f.Analyze()
		Simplify(f)
		ForwardLoads(f)
	}
}

// isSafe returns whether the pairs in hazards keep their order when some passes run at once.
func (p *vectorPlan) isSafe(b *mir.Builder, lanes int) *mir.Value {
	const atLeast = mir.GreaterEqual | mir.Unsigned
	safe := b.Const(mir.I1, -1)
	for _, pair := range p.hazards {
		earlier, later := pair[0], pair[1]
		if keepInStep(earlier, later) {
			// The later access must not be from 1 byte to a whole group ahead. Less 1, that is one unsigned comparison.
			ahead := b.OpImm(mir.Add, later.base.plus(-1, earlier.base).emit(b), -1)
			safe = b.Op(mir.And, safe, b.CompareImm(atLeast, ahead, int64(lanes)*later.stride-1))
			continue
		}
		low, high := p.extent(b, earlier)
		otherLow, otherHigh := p.extent(b, later)
		areApart := b.Op(mir.Or, b.Compare(atLeast, low, otherHigh), b.Compare(atLeast, otherLow, high))
		safe = b.Op(mir.And, safe, areApart)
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
	b, lanes := p.newBuilder(f), vectorBits/p.widest
	safe := p.isSafe(b, lanes)
	addLoop := func(lanes int) {
		p.addLoop(b, lanes, safe, &widener{newCloner(b), p, lanes, map[*mir.Value]*mir.Value{}})
	}
	addLoop(lanes)
	if lanes >= 8 {
		addLoop(lanes / 4)
	}
}

// A widener is the grouping that gives each pass a lane. The copies of its cloner are for the first of the passes.
type widener struct {
	*cloner
	plan  *vectorPlan
	lanes int
	wide  map[*mir.Value]*mir.Value
}

func (w *widener) start(phi, first *mir.Value) *mir.Value {
	if phi == w.plan.phi {
		return first
	}
	_, next := w.plan.loop.Incoming(phi)
	return w.Splat(phi.Type.WithLanes(w.lanes), w.Neutral(next.Op, first))
}

func (w *widener) finish(phi, first, last *mir.Value) *mir.Value {
	_, next := w.plan.loop.Incoming(phi)
	return w.Op(next.Op, first, w.Reduce(next.Op, last))
}

func (w *widener) fill(carried []*mir.Value) []*mir.Value {
	phis := w.plan.loop.Header.Phis()
	for i, phi := range phis {
		if phi == w.plan.phi {
			w.copies[phi] = carried[i]
		} else {
			w.wide[phi] = carried[i]
		}
	}
	for _, access := range w.plan.accesses {
		w.access(access)
	}
	w.Origin = w.plan.next.Origin
	nexts := make([]*mir.Value, len(phis))
	for i, phi := range phis {
		if phi == w.plan.phi {
			nexts[i] = w.OpImm(mir.Add, carried[i], int64(w.lanes))
		} else {
			_, next := w.plan.loop.Incoming(phi)
			nexts[i] = w.vector(next)
		}
	}
	return nexts
}

func (w *widener) access(access walk) {
	w.Origin = access.Origin
	t := access.AccessType().WithLanes(w.lanes)
	address := w.scalar(access.Args[0])
	inOrder := func(x *mir.Value) *mir.Value { return x }
	if access.stride < 0 { // the vector starts at the last pass's element
		address = w.OpImm(mir.Add, address, access.stride*int64(w.lanes-1))
		inOrder = w.reverse
	}
	switch spacing := access.spacing(); {
	case access.storesField():
		w.storeField(access)
	case access.Op == mir.Store:
		w.Store(address, inOrder(w.vector(access.Args[1])))
	case spacing == 0:
		w.wide[access.Value] = w.Splat(t, w.Load(t.Elem(), address))
	case spacing > 1:
		w.wide[access.Value] = w.loadField(access, t)
	default:
		w.wide[access.Value] = inOrder(w.Load(t, address))
	}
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

// vector returns what v is in each of the passes.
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
