package ub

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/ub"
	"github.com/irscope/irscope/ir/interp"
)

func interpretation() interp.Support {
	return interp.Support{
		Ops:      ir.Table[interp.Compiler]{ub.Unreachable: interp.Doing(func(x interp.Exec) { x.Fail("was reached") })},
		Constant: poisonValue,
	}
}

func poisonValue(m *interp.Machine, t ir.Type, a ir.Attr) (interp.Value, bool) {
	if a != ub.PoisonAttr {
		return interp.Value{}, false
	}
	return m.Poison(t, "is poison"), true
}
