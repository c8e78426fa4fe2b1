package interp

import (
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/expr"
)

// A port leads from a point of a structured op's loops to an element of one operand.
type port struct {
	operand    Value
	subscripts *evaluator // nil for a scalar
	// If the element is known to be a scalar within a buffer, it lies at origin + Σ point[d]·steps[d].
	origin uint64
	steps  []int64
}

func newPort(operand Value, m *expr.Map, ranges []int64) port {
	p, v := port{operand: operand, subscripts: newEvaluator(m)}, operand.view()
	if v == nil || v.remap != nil || v.elem.width == 0 {
		return p
	}
	steps := make([]int64, len(ranges))
	for d, loop := range m.DimPositions() {
		if loop < 0 || ranges[loop] > v.sizes[d] {
			return p
		}
		steps[loop] += v.strides[d] * v.elem.size
	}
	p.origin, p.steps = v.address(nil), steps
	return p
}

func (p *port) address(point []int64) uint64 {
	address := p.origin
	for d, step := range p.steps {
		address += uint64(point[d] * step)
	}
	return address
}

func (p *port) read(m *Machine, point []int64) Value {
	switch {
	case p.steps != nil:
		return m.loadScalar(p.address(point), p.operand.more.view.elem.width)
	case p.subscripts != nil:
		return m.element(p.operand, p.subscripts.at(m, point))
	}
	return p.operand
}

func (p *port) write(m *Machine, point []int64, elem Value) {
	if p.steps != nil {
		m.storeScalar(p.address(point), elem)
	} else {
		m.set(p.operand, p.subscripts.at(m, point), elem)
	}
}

// requireExtents stops if an operand gives a loop another range than the others do. A pass may take it from any.
func (x exec) requireExtents(operand int, m *expr.Map, ranges []int64) {
	shape := x.arg(operand).Shape()
	for d, loop := range m.DimPositions() {
		if loop >= 0 && shape[d] != ranges[loop] {
			x.fail("loops over %v, which does not fit the sizes %v of operand #%d", ranges, shape, operand)
		}
	}
}

func structured(x exec) {
	op, _ := linalg.AsStructured(x.Op)
	operands, firstOut := x.args(), len(op.Ins())
	var ranges []int64
	for _, extent := range op.Extents() {
		ranges = append(ranges, x.get(extent.Of).Shape()[extent.Dim])
	}
	ports := make([]port, len(operands))
	var read []int // the operands whose elements the body needs
	for i, m := range op.Maps() {
		if i >= firstOut {
			operands[i] = x.writable(operands[i])
		}
		if ports[i].operand = operands[i]; linalg.IsArray(x.Operand(i)) {
			x.requireExtents(i, m, ranges)
			ports[i] = newPort(operands[i], m, ranges)
		}
		if op.Uses(i) {
			read = append(read, i)
		}
	}
	body, outer := x.regions[0], x.iteration
	for point := range x.points(ranges) {
		x.iteration = point
		for _, i := range read {
			x.values[body.args[i]] = ports[i].read(x.Machine, point)
		}
		yield := x.enter(body)
		x.at = x.Op
		for i, register := range yield.in {
			ports[firstOut+i].write(x.Machine, point, x.values[register])
		}
	}
	x.iteration = outer
	x.finish(operands[firstOut:]...)
}
