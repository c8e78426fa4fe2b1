package dependence

import (
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
)

// A trace is the concrete counterpart of the analysis: it runs a nest's loops, without its arithmetic, and notes each element.
//
//	for %i = 0 to 2 { A[%i + 1] = A[%i] }      trip 0: load A[0], store A[1]; trip 1: load A[1], store A[2]
//
// A trip is a run of an innermost loop's body. What an outer loop does before an inner one counts as part of that one's
// first trip, and what it does afterwards as part of the last.

// An Event is one execution of an access.
type Event struct {
	Access *Access
	// Point holds the induction variables of the loops around the access, outermost first.
	Point []int64
	// Element holds its subscripts.
	Element []int64
}

// A Trip is one run of a loop's body.
type Trip struct {
	Loop *ir.Op
	// Point holds the induction variables of that loop and those around it, outermost first.
	Point  []int64
	Events []Event
	// Givers are the indices of the earlier trips that computed the carried values that it uses.
	Givers []int
}

// The reasons for a trace to stop early.
var (
	ErrTooLong   = errors.New("it is too long to follow")
	ErrNotAffine = errors.New("a bound, a condition or a subscript in it is not affine")
)

// Trace lists the trips of an affine nest in the order in which they run, to picture its iteration space. input gives the
// index values that come from outside the nest. After limit steps it returns the trips so far, with [ErrTooLong].
func Trace(nest *ir.Op, limit int, input func(*ir.Value) int64) ([]Trip, error) {
	t := tracer{nest: nest, input: input, fuel: limit, values: map[*ir.Value]int64{}, accesses: map[*ir.Op][]*Access{}}
	t.makers, t.givers = map[*ir.Value]int{}, map[*ir.Value]int{}
	for _, a := range Accesses(nest) {
		t.accesses[a.Op] = append(t.accesses[a.Op], a)
	}
	t.run(nest)
	return t.trips, t.stop
}

type tracer struct {
	nest     *ir.Op
	input    func(*ir.Value) int64
	accesses map[*ir.Op][]*Access
	values   map[*ir.Value]int64
	// makers holds the trip that last computed each value; givers that of what each carried value or loop result holds.
	makers, givers map[*ir.Value]int

	point []int64
	trips []Trip
	fuel  int
	stop  error
}

// noTrip stands for the maker of a value from outside the nest.
const noTrip = -1

func (t *tracer) run(op *ir.Op) {
	switch op.Def {
	case affine.If:
		guard := affine.IfOp{Op: op}
		if holds, _ := guard.Set().Contains(t.operands(op.Operands())); holds {
			t.runBlock(guard.Body())
		} else if guard.Else() != nil {
			t.runBlock(guard.Else())
		}
	case affine.Apply, affine.Min:
		t.values[op.Result(0)] = slices.Min(t.eval(affine.ApplyOp{Op: op}.ValueMap()))
	case affine.Max:
		t.values[op.Result(0)] = slices.Max(t.eval(affine.ApplyOp{Op: op}.ValueMap()))
	default:
		if len(InductionsOf(op)) > 0 {
			t.runLoop(op)
			return
		}
		t.record(op)
	}
	for _, result := range op.Results() {
		t.makers[result] = len(t.trips) - 1
	}
}

func (t *tracer) runLoop(op *ir.Op) {
	view, _ := ir.As[ir.LoopLike](op)
	loop := view.Loop()
	t.hand(loop.Inits, loop.Carried)
	t.count(loop.Inductions, func() {
		t.beginTrip(op)
		body := op.Body()
		for inner := range body.Ops() {
			// To yield a carried value is to pass it on, not to use it.
			if inner != body.Last() || len(loop.Yielded) == 0 {
				t.run(inner)
			}
		}
		t.hand(loop.Yielded, loop.Carried)
	})
	if len(loop.Carried) == op.NumResults() {
		t.hand(loop.Carried, op.Results())
	}
}

// hand notes that some values are passed on to others, all at once.
func (t *tracer) hand(from, to []*ir.Value) {
	trips := make([]int, min(len(from), len(to)))
	for i := range trips {
		trip, known := t.givers[from[i]]
		if !known {
			trip, known = t.makers[from[i]]
		}
		trips[i] = noTrip
		if known && ir.ConstantOf(from[i]) == nil {
			trips[i] = trip
		}
	}
	for i, trip := range trips {
		t.givers[to[i]] = trip
	}
}

// count runs a trip for each value of some induction variables.
func (t *tracer) count(inductions []*ir.Value, trip func()) {
	if len(inductions) == 0 {
		trip()
		return
	}
	c, _ := CounterOf(inductions[0])
	if c.Lower.Map == nil || c.Upper.Map == nil || c.Step <= 0 {
		t.stop = ErrNotAffine
		return
	}
	upper := slices.Min(t.eval(c.Upper))
	for i := slices.Max(t.eval(c.Lower)); i < upper && t.stop == nil; i += c.Step {
		if t.fuel <= 0 {
			t.stop = ErrTooLong
			return
		}
		t.fuel--
		t.values[inductions[0]] = i
		t.point = append(t.point, i)
		t.count(inductions[1:], trip)
		t.point = t.point[:len(t.point)-1]
	}
}

// beginTrip starts a trip of a loop, or takes over the one that a loop around it has begun.
func (t *tracer) beginTrip(loop *ir.Op) {
	isBegun := len(t.trips) > 0 && t.present().Loop != loop && t.present().Loop.Contains(loop)
	if !isBegun {
		t.trips = append(t.trips, Trip{})
	}
	t.present().Loop, t.present().Point = loop, slices.Clone(t.point)
}

func (t *tracer) present() *Trip { return &t.trips[len(t.trips)-1] }

func (t *tracer) runBlock(block *ir.Block) {
	for op := range block.Ops() {
		t.run(op)
	}
}

func (t *tracer) record(op *ir.Op) {
	if len(op.Regions()) > 0 && !ir.IsEffectFree(op) {
		t.stop = ErrNotAffine
	}
	t.noteUses(op.Operands())
	for _, region := range op.Regions() {
		t.noteUses(region.Captures())
	}
	for _, a := range t.accesses[op] {
		t.fuel--
		if !a.IsPlaced() {
			t.stop = ErrNotAffine
			return
		}
		t.present().Events = append(t.present().Events, Event{a, slices.Clone(t.point), t.eval(a.At)})
	}
}

func (t *tracer) noteUses(values []*ir.Value) {
	for _, v := range values {
		giver, isCarried := t.givers[v]
		isFromEarlier := isCarried && giver != noTrip && giver != len(t.trips)-1
		if isFromEarlier && !slices.Contains(t.present().Givers, giver) {
			t.present().Givers = append(t.present().Givers, giver)
		}
	}
}

func (t *tracer) eval(m affine.ValueMap) []int64 {
	results, defined := m.Map.Eval(t.operands(m.Operands))
	if !defined {
		t.stop = ErrNotAffine
		return make([]int64, len(m.Results()))
	}
	return results
}

func (t *tracer) operands(values []*ir.Value) []int64 {
	numbers := make([]int64, len(values))
	for i, v := range values {
		n, known := t.values[v]
		if !known {
			n, known = ir.ConstantInt(v)
		}
		if !known && t.nest.Encloses(v) {
			t.stop = ErrNotAffine
		} else if !known {
			n = t.input(v)
		}
		numbers[i] = n
	}
	return numbers
}
