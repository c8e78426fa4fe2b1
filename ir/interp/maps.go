package interp

import "github.com/irscope/irscope/ir/expr"

// An Evaluator computes the results of an affine map, into a buffer that it reuses.
type Evaluator struct {
	m       *expr.Map
	results []int64
}

// NewEvaluator returns an evaluator of a map.
func NewEvaluator(m *expr.Map) *Evaluator { return &Evaluator{m, make([]int64, len(m.Results))} }

// At returns the results for the map's dimensions and then its symbols. The next call overwrites them.
func (e *Evaluator) At(m *Machine, inputs []int64) []int64 {
	dims, symbols := inputs[:e.m.Dims], inputs[e.m.Dims:]
	if m.options.Strict {
		m.AssumeModest(inputs...)
		for _, result := range e.m.Results {
			m.assumeExact(result, dims, symbols)
		}
	}
	for i, result := range e.m.Results {
		if result.Kind == expr.KindDim {
			e.results[i] = inputs[result.Value]
			continue
		}
		value, ok := result.Eval(dims, symbols)
		if !ok {
			m.Fail("divides by zero, or takes a modulus that is not positive, at %v", inputs)
		}
		e.results[i] = value
	}
	return e.results
}

// Evaluate returns the results of a map, in a new list.
func (m *Machine) Evaluate(f *expr.Map, inputs []int64) []int64 { return NewEvaluator(f).At(m, inputs) }
