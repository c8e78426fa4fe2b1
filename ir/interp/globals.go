package interp

import (
	"cmp"
	"slices"

	"github.com/irscope/irscope/ir"
)

// Resolve returns the symbol that the running op means by a name.
func (m *Machine) Resolve(name *ir.SymbolRefAttr) *ir.Op {
	symbol := m.symbols.Resolve(m.Running, name)
	if symbol == nil {
		m.Stop(ErrUnsupported, "refers to %v, which is not defined", name)
	}
	return symbol
}

// Bind says what stands for a symbol from here on: its address, or its buffer.
func (m *Machine) Bind(symbol *ir.Op, v Value) { m.globals[symbol] = v }

// Symbol returns what is bound to a symbol. If nothing is yet, it calls define, which must bind something,
// as if the symbol were the op that is running.
func (m *Machine) Symbol(symbol *ir.Op, define func(m *Machine, symbol *ir.Op)) Value {
	if v, isBound := m.globals[symbol]; isBound {
		return v
	}
	user := m.Running
	m.Running = symbol
	define(m, symbol)
	m.Running = user
	return m.globals[symbol]
}

// Variable returns the contents of a global variable, with their type, or false if there is none of that name.
func (m *Machine) Variable(name string) (Value, ir.Type, bool) {
	symbol := m.symbols.In(m.module, name)
	if symbol == nil {
		return Value{}, nil, false
	}
	read := m.Semantics.tables.Variables[symbol.Def]
	if read == nil {
		return Value{}, nil, false
	}
	contents, t := read(m, symbol)
	return contents, t, true
}

// RunConstructors calls the functions that the module wants run before the program.
func (m *Machine) RunConstructors() { m.runInitializers(false) }

// RunDestructors calls the functions that the module wants run after the program.
func (m *Machine) RunDestructors() { m.runInitializers(true) }

func (m *Machine) runInitializers(atExit bool) {
	type call struct {
		function *ir.Op
		priority int64
	}
	var calls []call
	for _, op := range m.initializers {
		for _, initializer := range m.Semantics.tables.Initializers[op.Def](op) {
			if initializer.AtExit == atExit {
				m.Running = op
				calls = append(calls, call{m.Resolve(initializer.Function), initializer.Priority})
			}
		}
	}
	slices.SortStableFunc(calls, func(a, b call) int {
		if atExit {
			return cmp.Compare(b.priority, a.priority)
		}
		return cmp.Compare(a.priority, b.priority)
	})
	for _, c := range calls {
		m.Call(c.function, nil)
	}
}
