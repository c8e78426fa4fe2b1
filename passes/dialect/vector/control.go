package vector

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/scf"
)

// Builders of loops and conditionals that carry one value or none, which nil stands for.

// guarded builds body to run only if a condition, which may be nil, holds. It
// returns what body does, or else otherwise; both are nil if there is no result.
func (b builder) guarded(condition, otherwise *ir.Value, body func() *ir.Value) *ir.Value {
	return b.either(condition, otherwise, body, func() {})
}

// either is like guarded, and builds instead to run if the condition does not hold.
func (b builder) either(condition, otherwise *ir.Value, body func() *ir.Value, instead func()) *ir.Value {
	if condition == nil {
		return body()
	}
	then := func() []*ir.Value { return ir.Maybe(body()) }
	orElse := func() []*ir.Value {
		instead()
		return ir.Maybe(otherwise)
	}
	branch := scf.NewIf(&b.Builder, condition, ir.TypesOf(ir.Maybe(otherwise)), then, orElse)
	return soleResult(branch.Op)
}

func soleResult(op *ir.Op) *ir.Value {
	if op.NumResults() == 0 {
		return nil
	}
	return op.Result(0)
}

// repeat builds a loop from 0 up to count, which carries a value unless state is nil.
func (b builder) repeat(count, state *ir.Value, body func(i, state *ir.Value) *ir.Value) *ir.Value {
	trip := func(i *ir.Value, carried []*ir.Value) []*ir.Value {
		if len(carried) == 0 {
			return ir.Maybe(body(i, nil))
		}
		return ir.Maybe(body(i, carried[0]))
	}
	return soleResult(scf.NewFor(&b.Builder, b.index(0), count, b.index(1), ir.Maybe(state), trip).Op)
}
