package interp

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

// A Program is a module, indexed once for any number of machines that run in turn.
type Program struct {
	module       *ir.Op
	symbols      ir.Symbols
	initializers []*ir.Op // the lists of constructors and destructors
}

// Load indexes a valid module, which must not change while the program is in use.
func Load(module *ir.Op) *Program {
	p := &Program{module: module}
	for op := range module.Region(0).Ops() {
		if op.Is(llvm.GlobalCtors) || op.Is(llvm.GlobalDtors) {
			p.initializers = append(p.initializers, op)
		}
	}
	return p
}
