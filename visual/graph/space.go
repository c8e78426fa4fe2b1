package graph

import (
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
)

// An iteration space is found by running the nest's loops, without its arithmetic, and noting each element that is read or
// written. The history of each element then gives the arrows: a read follows the last write, and a write follows that and
// the reads since. So the picture shows what happens at these sizes, and owes nothing to the dependence analysis's proofs.

const (
	// side is how many rows and columns of a space are shown, and the value of each size that is not known.
	side = 8
	// maxTraceSteps bounds the trips and accesses that are followed in one nest.
	maxTraceSteps = 1 << 17
)

// A trip is a run of reads and the write that follows them.
type trip []dependence.Event

// A place is a row and a column.
type place [2]int64

// An arrow says that the trip at one place must run before that at another.
type arrow struct {
	from, to place
	flow     bool // the second reads what the first wrote
}

// A space is the corner of a nest's iteration space. Each trip is placed at the
// element of a matrix that it works on, so that it keeps its place when loops are
// tiled or reordered. In a nest without a matrix, the induction variables place it.
type space struct {
	matrix  *dependence.Access // nil if there is none
	axes    [2][]int64         // the rows and columns that are shown
	cropped bool
	order   []place // by their first trips
	writers map[place]*ir.Op
	arrows  []arrow
}

// spaceOf runs a nest's loops, and returns what they do or why that can't be shown.
func spaceOf(nest *ir.Op) (*space, error) {
	accesses := dependence.Accesses(nest)
	if err := checkAccesses(accesses); err != nil {
		return nil, err
	}
	events, ok := dependence.Trace(nest, maxTraceSteps, func(*ir.Value) int64 { return side })
	if !ok {
		return nil, errors.New("it is too large to follow, or not affine")
	}
	s := &space{matrix: matrixOf(accesses), writers: map[place]*ir.Op{}}
	var trips []trip
	for start, end := 0, 0; end < len(events); end++ {
		if events[end].Access.Writes {
			trips = append(trips, events[start:end+1])
			start = end + 1
		}
	}
	s.chooseAxes(trips)
	s.connect(trips)
	if len(s.order) == 0 {
		return nil, errors.New("it writes nothing")
	}
	return s, nil
}

func checkAccesses(accesses []*dependence.Access) error {
	names := map[*ir.Value]*ir.Value{}
	for _, a := range accesses {
		switch name, seen := names[a.Root()]; {
		case a.Extent != nil:
			return errors.New("it works on vectors")
		case seen && name != a.MemRef:
			return errors.New("it uses two views of one buffer")
		}
		names[a.Root()] = a.MemRef
	}
	return nil
}

// matrixOf returns the first write to a buffer of two dimensions, or else the first read of one, or nil.
func matrixOf(accesses []*dependence.Access) (matrix *dependence.Access) {
	for _, a := range accesses {
		isMatrix := a.At.Map != nil && len(a.At.Results()) == 2
		isBetter := matrix == nil || a.Writes && !matrix.Writes
		if isMatrix && isBetter {
			matrix = a
		}
	}
	return matrix
}

func (s *space) placeOf(t trip) (p place, ok bool) {
	if s.matrix == nil {
		point := t[len(t)-1].Point
		point = point[max(len(point)-len(p), 0):]
		copy(p[len(p)-len(point):], point)
		return p, true
	}
	for _, e := range slices.Backward(t) {
		if len(e.Element) == len(p) && (e.Access.Writes || e.Access.MemRef == s.matrix.MemRef) {
			return place(e.Element), true
		}
	}
	return p, false
}

func (s *space) chooseAxes(trips []trip) {
	for _, t := range trips {
		if p, ok := s.placeOf(t); ok {
			s.axes[0], s.axes[1] = append(s.axes[0], p[0]), append(s.axes[1], p[1])
		}
	}
	for i, axis := range s.axes {
		slices.Sort(axis)
		axis = slices.Compact(axis)
		s.axes[i] = axis[:min(len(axis), side)]
		s.cropped = s.cropped || len(axis) > side
	}
}

func (s *space) shows(p place) bool {
	return slices.Contains(s.axes[0], p[0]) && slices.Contains(s.axes[1], p[1])
}

// A history is what last happened to one element: a write, and the reads since.
type history struct{ writer, readers []place }

// connect numbers the places, and joins each to the latest ones that it must follow.
func (s *space) connect(trips []trip) {
	type element struct {
		buffer     *ir.Value
		subscripts [4]int64
	}
	histories := map[element]history{}
	for _, t := range trips {
		var here []place // empty unless the trip is shown
		if p, ok := s.placeOf(t); ok && s.shows(p) {
			here = append(here, p)
			if s.writers[p] == nil {
				s.order = append(s.order, p)
				s.writers[p] = t[len(t)-1].Access.Op
			}
		}
		for _, e := range t {
			key := element{buffer: e.Access.MemRef}
			if len(e.Element) > len(key.subscripts) {
				continue
			}
			copy(key.subscripts[:], e.Element)
			if h := histories[key]; e.Access.Writes {
				s.join(slices.Concat(h.writer, h.readers), here, false)
				histories[key] = history{writer: here}
			} else {
				s.join(h.writer, here, true)
				histories[key] = history{h.writer, union(h.readers, here)}
			}
		}
	}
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
			i := slices.IndexFunc(s.arrows, func(a arrow) bool { return a.from == from && a.to == to })
			if i >= 0 {
				s.arrows[i].flow = s.arrows[i].flow || flow
			} else if from != to && len(s.arrows) < maxArrows {
				s.arrows = append(s.arrows, arrow{from, to, flow})
			}
		}
	}
}
