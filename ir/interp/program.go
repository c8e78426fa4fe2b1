package interp

import (
	"context"
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
)

// A Program is a module, indexed once for any number of machines that run in turn.
type Program struct {
	Semantics    *Semantics
	module       *ir.Op
	symbols      ir.Symbols
	initializers []*ir.Op // the lists of constructors and destructors

	// What the record of inexact work has found out about ops.
	dead  map[*ir.Op]bool
	forms map[*ir.Op]string
}

// Load indexes a valid module, which must not change while the program is in use.
func (s *Semantics) Load(module *ir.Op) *Program {
	p := &Program{Semantics: s, module: module, dead: map[*ir.Op]bool{}, forms: map[*ir.Op]string{}}
	for op := range module.Region(0).Ops() {
		if s.tables.Initializers[op.Def] != nil {
			p.initializers = append(p.initializers, op)
		}
	}
	return p
}

// Run calls a function that takes no arguments, between the module's
// constructors and destructors, and returns its result if that is one number.
func (s *Semantics) Run(ctx context.Context, module *ir.Op, entry string, options Options) (result ir.Attr, err error) {
	m := s.Load(module).NewMachine(ctx, options)
	function := m.Function(entry)
	if function == nil || function.Region(0).Empty() {
		return nil, errors.New("there is no function @" + entry + " to run; -e names another")
	}
	callable, _ := ir.As[ir.Callable](function)
	inputs, types := callable.Signature()
	if len(inputs) > 0 {
		return nil, function.Errorf("takes arguments, so it can't be the function that is run")
	}
	err = m.Do(func() {
		m.RunConstructors()
		results := m.Call(function, nil)
		if len(types) == 1 && ir.IsScalar(types[0]) {
			result = ir.FromBits(types[0], m.Observe(results[0], "returns"))
		}
		m.RunDestructors()
	})
	return result, err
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
				symbol := p.symbols.In(p.module, ref.Path[0])
				if symbol != nil && !seen[symbol] {
					seen[symbol] = true
					found = append(found, symbol)
				}
			}
		}
	}
	return found
}
