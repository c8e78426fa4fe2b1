package interp

import (
	"slices"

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

// Function returns the function of a name that stands directly in the module, or nil.
func (p *Program) Function(name string) *ir.Op {
	if op := p.symbols.In(p.module, name); op != nil && ir.Implements[ir.Callable](op.Def) {
		return op
	}
	return nil
}

// HasInitializers reports whether the module has constructors or destructors.
func (p *Program) HasInitializers() bool { return len(p.initializers) > 0 }

// Reachable returns some functions, the lists of constructors and destructors, and all symbols that those lead to.
func (p *Program) Reachable(functions ...*ir.Op) []*ir.Op {
	found, seen := slices.Concat(functions, p.initializers), map[*ir.Op]bool{}
	for _, symbol := range found {
		seen[symbol] = true
	}
	for i := 0; i < len(found); i++ {
		for op := range found[i].Walk() {
			for _, ref := range ir.SymbolRefs(op) {
				if symbol := p.symbols.In(p.module, ref.Path[0]); symbol != nil && !seen[symbol] {
					seen[symbol], found = true, append(found, symbol)
				}
			}
		}
	}
	return found
}
