package mir

import "github.com/irscope/irscope/ir"

// A Symbol is a function or a piece of data, defined here or elsewhere.
type Symbol struct {
	Name     string
	Origin   *ir.Op
	Exported bool
	Weak     bool  // a definition in another object takes its place
	Func     *Func // the body of a function defined here

	// For functions.
	NoInline        bool
	Params, Results []Type

	// For data defined here. Bytes past the end of Data are zero.
	IsData      bool
	ReadOnly    bool
	Size, Align int
	Data        []byte
	Pointers    []Pointer
}

// A Pointer is a place in a symbol's data that holds an address.
type Pointer struct {
	Offset int
	Target *Symbol
	Addend int64
}

// Defined reports whether the module has the symbol's code or data.
func (s *Symbol) Defined() bool { return s.Func != nil || s.IsData }

// A Module is a translation unit.
type Module struct {
	Symbols                   []*Symbol
	Constructors, Destructors []*Symbol // in the order that they run
}

// Funcs returns the functions that the module defines.
func (m *Module) Funcs() []*Func {
	var funcs []*Func
	for _, s := range m.Symbols {
		if s.Func != nil {
			funcs = append(funcs, s.Func)
		}
	}
	return funcs
}
