package linalg

// A structured op is a nest of loops around its body. At each point, an operand's map leads to the element
// that is the body's argument, and what the body yields is written to the outputs in the same way:
//
//	for each point (i, j, k):    c[i, j] = body(a[i, k], b[k, j], c[i, j])

import (
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/interp"
)

func runStructured(x interp.Exec) {
	op, _ := linalg.AsStructured(x.Op)
	ranges := loopRanges(x, op)
	operands, firstOut := x.Args(), len(op.Ins())
	ports := make([]operandPort, len(operands))
	var read []int // the operands whose elements the body needs
	for i, m := range op.Maps() {
		if i >= firstOut {
			operands[i] = x.Writable(operands[i])
		}
		ports[i] = operandPort{operand: operands[i]}
		if linalg.IsArray(x.Operand(i)) {
			requireExtents(x, i, m, ranges)
			ports[i] = newOperandPort(operands[i], m, ranges)
		}
		if op.Uses(i) {
			read = append(read, i)
		}
	}
	body, counters := x.Entries[0], loopCountersOf(x, op)
	for point := range x.Points(ranges) {
		for _, counter := range counters {
			x.Values[counter.register] = interp.Index(point[counter.loop])
		}
		for _, i := range read {
			x.Values[body.Args[i]] = ports[i].read(x.Machine, point)
		}
		yield := x.Enter(body)
		x.Running = x.Op
		for i, register := range yield.In {
			ports[firstOut+i].write(x.Machine, point, x.Values[register])
		}
	}
	x.Finish(operands[firstOut:]...)
}

func loopRanges(x interp.Exec, op linalg.Structured) (ranges []int64) {
	for _, extent := range op.Extents() {
		ranges = append(ranges, x.Get(extent.Of).Shape()[extent.Dim])
	}
	return ranges
}

// requireExtents stops if an operand gives a loop another range than the others do. A pass may take it from any.
func requireExtents(x interp.Exec, operand int, m *expr.Map, ranges []int64) {
	shape := x.Arg(operand).Shape()
	for d, loop := range m.DimPositions() {
		if loop >= 0 && shape[d] != ranges[loop] {
			x.Fail("loops over %v, which does not fit the sizes %v of operand #%d", ranges, shape, operand)
		}
	}
}

// A loopCounter is the result of a linalg.index in the body.
type loopCounter struct {
	register interp.Register
	loop     int
}

func loopCountersOf(x interp.Exec, op linalg.Structured) (counters []loopCounter) {
	for _, indexOp := range op.IndexOps() {
		counters = append(counters, loopCounter{x.Register(indexOp.Result(0)), indexOp.Loop()})
	}
	return counters
}

// An operandPort leads from a point of the loops to an element of one operand.
type operandPort struct {
	operand    interp.Value
	subscripts *interp.Evaluator // nil for a scalar
	// If the element is known to be a scalar within a buffer, it lies at origin + Σ point[d]·steps[d].
	origin uint64
	steps  []int64
	width  int
}

func newOperandPort(operand interp.Value, m *expr.Map, ranges []int64) operandPort {
	p, v := operandPort{operand: operand, subscripts: interp.NewEvaluator(m)}, operand.View()
	if v == nil || !v.IsStrided() || v.Elem.Width == 0 {
		return p
	}
	steps := make([]int64, len(ranges))
	for d, loop := range m.DimPositions() {
		if loop < 0 || ranges[loop] > v.Sizes[d] {
			return p
		}
		steps[loop] += v.Strides[d] * v.Elem.Size
	}
	p.origin, p.steps, p.width = v.Address(nil), steps, v.Elem.Width
	return p
}

func (p *operandPort) address(point []int64) uint64 {
	address := p.origin
	for d, step := range p.steps {
		address += uint64(point[d] * step)
	}
	return address
}

func (p *operandPort) read(m *interp.Machine, point []int64) interp.Value {
	switch {
	case p.steps != nil:
		return m.LoadScalar(p.address(point), p.width)
	case p.subscripts != nil:
		return m.Element(p.operand, p.subscripts.At(m, point))
	}
	return p.operand
}

func (p *operandPort) write(m *interp.Machine, point []int64, elem interp.Value) {
	if p.steps != nil {
		m.StoreScalar(p.address(point), elem)
	} else {
		m.Set(p.operand, p.subscripts.At(m, point), elem)
	}
}
