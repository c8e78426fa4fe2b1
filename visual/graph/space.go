package graph

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/alias"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/memref"
)

// An iteration space is found by running the nest's loops, without its arithmetic, and noting each element that is read or
// written. The history of each element then gives the arrows: a read follows the last write, and a write follows that and
// the reads since. A trip that uses a carried value follows the one that computed it. So the picture shows what happens at
// these sizes, and owes nothing to the dependence analysis's proofs.

const (
	// side is how many rows and columns of a space are shown, and the value of each size that is not known.
	side = 8
	// maxTraceSteps bounds the trips and accesses that are followed in one nest.
	maxTraceSteps = 1 << 18
	// maxRank bounds the subscripts of an element.
	maxRank = 8
)

// A place is a row and a column.
type place [2]int64

// An arrow says that the trip at one place must run before that at another.
type arrow struct {
	from, to place
	flow     bool // the second uses what the first wrote or computed
}

// A space is the corner of a nest's iteration space. Each trip is placed at the
// element of a matrix that it works on, so that it keeps its place when loops are
// tiled or reordered. In a nest without a matrix, the induction variables place it.
type space struct {
	matrix *dependence.Access // nil if there is none
	axes   [2][]int64         // the rows and columns that are shown
	order  []place            // by their first trips
	ops    map[place]*ir.Op   // what a click on each selects
	arrows []arrow

	// These are what the picture must own up to.
	cropped  bool // trips or arrows are left out
	merged   bool // several trips have one place
	guessed  bool // a size is not known
	followed int  // if not 0, how many trips were followed of a nest that has more
}

// spaceOf runs a nest's loops, and returns what they do or why that can't be shown.
func spaceOf(nest *ir.Op) (*space, error) {
	accesses := dependence.Accesses(nest)
	if err := checkAccesses(nest, accesses); err != nil {
		return nil, err
	}
	s := &space{matrix: matrixOf(accesses), ops: map[place]*ir.Op{}}
	trips, err := dependence.Trace(nest, maxTraceSteps, func(*ir.Value) int64 {
		s.guessed = true
		return side
	})
	if errors.Is(err, dependence.ErrTooLong) {
		s.followed = len(trips)
	} else if err != nil {
		return nil, err
	}
	if s.matrix != nil && !s.separates(trips) && (&space{}).separates(trips) {
		s.matrix = nil // the induction variables give each trip a dot of its own
	}
	s.chooseAxes(trips)
	s.connect(trips)
	if len(s.order) == 0 {
		return nil, errors.New("it makes no trip")
	}
	return s, nil
}

// checkAccesses makes sure that a buffer's name and some subscripts tell an element from any other.
func checkAccesses(nest *ir.Op, accesses []*dependence.Access) error {
	var names []*ir.Value
	for _, a := range accesses {
		isOtherName := func(name *ir.Value) bool { return name != a.MemRef && alias.Same(alias.Root(name), a.Root()) }
		switch {
		case a.IsOpaque():
			return fmt.Errorf("%v may touch any buffer", a)
		case a.Extent != nil:
			return errors.New("it works on vectors")
		case a.IsPlaced() && len(a.At.Results()) > maxRank:
			return fmt.Errorf("a buffer has more than %d dimensions", maxRank)
		case nest.Encloses(a.MemRef) && !a.MemRef.IsResultOf(memref.GetGlobal):
			return errors.New("it makes buffers or views as it goes")
		case slices.ContainsFunc(names, isOtherName):
			return errors.New("it uses two views of one buffer")
		case !slices.Contains(names, a.MemRef):
			names = append(names, a.MemRef)
		}
	}
	return nil
}

// matrixOf returns the innermost loops' first write to a buffer of two dimensions, or else their first read of one, or nil.
func matrixOf(accesses []*dependence.Access) (matrix *dependence.Access) {
	for _, a := range accesses {
		isMatrix := a.IsPlaced() && len(a.At.Results()) == 2
		isBetter := matrix == nil || a.Writes && !matrix.Writes
		if isMatrix && isBetter && isInnermost(loopAround(a.Op)) {
			matrix = a
		}
	}
	return matrix
}

func isLoop(op *ir.Op) bool { return len(dependence.InductionsOf(op)) > 0 }

func loopAround(op *ir.Op) *ir.Op {
	for !isLoop(op) {
		op = op.Parent()
	}
	return op
}

func isInnermost(loop *ir.Op) bool {
	for op := range loop.Walk() {
		if op != loop && isLoop(op) {
			return false
		}
	}
	return true
}

// placeOf returns where a trip belongs. One that works on no matrix, where others do, has no place.
func (s *space) placeOf(t dependence.Trip) (p place, ok bool) {
	if s.matrix == nil {
		point := t.Point[max(len(t.Point)-len(p), 0):]
		copy(p[len(p)-len(point):], point)
		return p, true
	}
	// The matrix's own access may be in another loop, as the full tiles' is for a trip of a partial one.
	for _, fits := range [...]func(a *dependence.Access) bool{
		func(a *dependence.Access) bool { return a == s.matrix },
		func(a *dependence.Access) bool { return a.MemRef == s.matrix.MemRef && a.Writes == s.matrix.Writes },
		func(a *dependence.Access) bool { return a.Writes },
	} {
		for _, e := range t.Events {
			if len(e.Element) == len(p) && fits(e.Access) {
				return place(e.Element), true
			}
		}
	}
	return p, false
}

// isIdle reports whether a trip is an outer loop's, in which the inner one makes none and nothing else happens.
func isIdle(t dependence.Trip) bool { return len(t.Events) == 0 && !isInnermost(t.Loop) }

// separates reports whether each trip has a place of its own.
func (s *space) separates(trips []dependence.Trip) bool {
	isTaken := map[place]bool{}
	for _, t := range trips {
		if isIdle(t) {
			continue
		}
		p, ok := s.placeOf(t)
		if !ok || isTaken[p] {
			return false
		}
		isTaken[p] = true
	}
	return true
}

func (s *space) chooseAxes(trips []dependence.Trip) {
	for _, t := range trips {
		if p, ok := s.placeOf(t); ok && !isIdle(t) {
			s.axes[0], s.axes[1] = append(s.axes[0], p[0]), append(s.axes[1], p[1])
		}
	}
	for i, axis := range s.axes {
		slices.Sort(axis)
		axis = slices.Compact(axis)
		s.axes[i] = axis[:min(len(axis), side)]
	}
}

func (s *space) shows(p place) bool {
	return slices.Contains(s.axes[0], p[0]) && slices.Contains(s.axes[1], p[1])
}

// A history is what last happened to one element: a write, and the reads since.
type history struct{ writer, readers []place }

// connect numbers the places, and joins each to the latest ones that it must follow.
func (s *space) connect(trips []dependence.Trip) {
	type element struct {
		buffer     *ir.Value
		subscripts [maxRank]int64
	}
	histories := map[element]history{}
	places := make([][]place, len(trips))
	for i, t := range trips {
		here := s.visit(t)
		places[i] = here
		for _, giver := range t.Givers {
			s.join(places[giver], here, true)
		}
		for _, e := range t.Events {
			key := element{buffer: e.Access.MemRef}
			copy(key.subscripts[:], e.Element)
			h := histories[key]
			if e.Access.Reads {
				s.join(h.writer, here, true)
				h.readers = union(h.readers, here)
			}
			if e.Access.Writes {
				s.join(slices.Concat(h.writer, h.readers), here, false)
				h = history{writer: here}
			}
			histories[key] = h
		}
	}
}

// visit gives a trip its dot, and returns the place of that, or none if the trip is not shown.
func (s *space) visit(t dependence.Trip) []place {
	p, ok := s.placeOf(t)
	switch {
	case isIdle(t):
		return nil
	case !ok || !s.shows(p):
		s.cropped = true
		return nil
	case s.ops[p] != nil:
		s.merged = true
		return []place{p}
	}
	s.order, s.ops[p] = append(s.order, p), t.Loop
	if i := slices.IndexFunc(t.Events, func(e dependence.Event) bool { return e.Access.Writes }); i >= 0 {
		s.ops[p] = t.Events[i].Access.Op
	}
	return []place{p}
}

func union(places, more []place) []place {
	if len(more) == 0 || slices.Contains(places, more[0]) {
		return places
	}
	return append(places, more...)
}

// maxArrows bounds the arrows of one space, as Graphviz routes each round the dots.
const maxArrows = 4 * side * side

func (s *space) join(sources, targets []place, flow bool) {
	for _, from := range sources {
		for _, to := range targets {
			switch i := slices.IndexFunc(s.arrows, func(a arrow) bool { return a.from == from && a.to == to }); {
			case from == to:
			case i >= 0:
				s.arrows[i].flow = s.arrows[i].flow || flow
			case len(s.arrows) < maxArrows:
				s.arrows = append(s.arrows, arrow{from, to, flow})
			default:
				s.cropped = true
			}
		}
	}
}
