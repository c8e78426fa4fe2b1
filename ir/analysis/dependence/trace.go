package dependence

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
)

// A trace is the concrete counterpart of the analysis: it runs a nest's loops, without its arithmetic, and notes each element.
//
//	for %i = 0 to 2 { A[%i + 1] = A[%i] }      load A[0], store A[1], load A[1], store A[2]

// An Event is one execution of an access.
type Event struct {
	Access *Access
	// Point holds the induction variables of the loops around the access, outermost first.
	Point []int64
	// Element holds its subscripts.
	Element []int64
}

// Trace lists the accesses of a small affine nest in the order in which they
// run, to picture its iteration space. input gives the index values that come
// from outside the nest. Trace reports false if the nest takes more than limit
// steps, or if any bound, condition or subscript in it is not affine.
func Trace(nest *ir.Op, limit int, input func(*ir.Value) int64) ([]Event, bool) {
	t := tracer{nest: nest, input: input, fuel: limit, values: map[*ir.Value]int64{}, accesses: map[*ir.Op][]*Access{}}
	for _, a := range Accesses(nest) {
		t.accesses[a.Op] = append(t.accesses[a.Op], a)
	}
	t.run(nest)
	return t.events, t.fuel >= 0
}

type tracer struct {
	nest     *ir.Op
	input    func(*ir.Value) int64
	accesses map[*ir.Op][]*Access
	values   map[*ir.Value]int64
	point    []int64
	events   []Event
	fuel     int // negative once the trace has failed
}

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
		if inductions := InductionsOf(op); len(inductions) > 0 {
			t.count(inductions, op.Body())
		} else {
			t.record(op)
		}
	}
}

// count runs a loop's body for each value of some induction variables.
func (t *tracer) count(inductions []*ir.Value, body *ir.Block) {
	if len(inductions) == 0 {
		t.runBlock(body)
		return
	}
	c, _ := CounterOf(inductions[0])
	if c.Lower.Map == nil || c.Upper.Map == nil || c.Step <= 0 {
		t.fuel = -1
		return
	}
	upper := slices.Min(t.eval(c.Upper))
	for i := slices.Max(t.eval(c.Lower)); i < upper && t.fuel >= 0; i += c.Step {
		t.fuel--
		t.values[inductions[0]] = i
		t.point = append(t.point, i)
		t.count(inductions[1:], body)
		t.point = t.point[:len(t.point)-1]
	}
}

func (t *tracer) runBlock(block *ir.Block) {
	for op := range block.Ops() {
		t.run(op)
	}
}

func (t *tracer) record(op *ir.Op) {
	if len(op.Regions()) > 0 && !ir.IsEffectFree(op) {
		t.fuel = -1
	}
	for _, a := range t.accesses[op] {
		t.fuel--
		if !a.IsPlaced() {
			t.fuel = -1
			return
		}
		t.events = append(t.events, Event{a, slices.Clone(t.point), t.eval(a.At)})
	}
}

func (t *tracer) eval(m affine.ValueMap) []int64 {
	results, defined := m.Map.Eval(t.operands(m.Operands))
	if !defined {
		t.fuel = -1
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
			t.fuel = -1
		} else if !known {
			n = t.input(v)
		}
		numbers[i] = n
	}
	return numbers
}
