package mir

import "github.com/irscope/irscope/ir"

// A Symbol is a function or a piece of data, defined here or elsewhere.
type Symbol struct {
	Name     string
	Origin   *ir.Op
	Exported bool
	Weak     bool  // a definition in another object takes its place; one that is only declared may be missing
	Func     *Func // the body of a function defined here

	Visibility Visibility
	Section    string // if it is not the usual one
	Align      int
	// InTable says that code reads its address from the global offset table, since only the loader knows it.
	InTable bool
	// ThreadLocal says that each thread has its own. What the table has for it is its distance from the thread pointer.
	ThreadLocal bool

	// For functions.
	NoInline        bool
	Params, Results []Type
	Prototype       *Prototype

	// For data defined here. Bytes past the end of Data are zero.
	IsData   bool
	ReadOnly bool
	Size     int
	Data     []byte
	Pointers []Pointer
}

// Visibility says who sees an exported symbol outside its shared library.
type Visibility uint8

// The visibilities.
const (
	Default   Visibility = iota // all, and another library's definition may take its place
	Hidden                      // none
	Protected                   // all
)

func (v Visibility) String() string { return [...]string{"default", "hidden", "protected"}[v] }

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
	Constructors, Destructors []Hook // the lowest priority first; destructors run from the last to the first
}

// A Hook is a function that runs at the start or the end of a program.
type Hook struct {
	Func     *Symbol
	Priority int64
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
