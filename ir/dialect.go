package ir

import (
	"slices"
	"strings"
	"sync"
)

// A Dialect is a named group of ops, types and attributes. Several may have one name: the later ones extend the
// first, as those do that add steps to the transform dialect.
type Dialect struct {
	Name    string
	Summary string
	Ops     *OpList
	Types   []*TypeDef
	Attrs   []*AttrDef
	// Enums are the attributes of the form #name.mnemonic<keywords>.
	Enums []*Enum
	// Syntax parses the types and attributes that have no definition, if the dialect has such:
	// see syntax.TypeParser and syntax.AttrParser.
	Syntax any
	// Constant creates an op for a value that one of the dialect's folds
	// returned, or returns nil if it can't.
	Constant func(b *Builder, value Attr, t Type) *Op
	// VerifyAttr, if set, checks an attribute named "name.something" on any op, argument or result.
	VerifyAttr func(op *Op, attr NamedAttr) error
	// AllowsUnknownOps lets generic ops with the dialect's prefix be unregistered.
	AllowsUnknownOps bool

	byName func() map[string]*OpDef
}

// NewDialect ties a dialect to its ops and returns it.
func NewDialect(d Dialect) *Dialect {
	if d.Ops == nil {
		d.Ops = &OpList{}
	}
	d.Ops.dialect = &d
	d.byName = sync.OnceValue(func() map[string]*OpDef {
		byName := make(map[string]*OpDef, len(d.Ops.all()))
		for _, def := range d.Ops.all() {
			byName[def.Name] = def
		}
		return byName
	})
	return &d
}

// Defs returns a new list of the dialect's definitions, sorted by name.
func (d *Dialect) Defs() []*OpDef {
	return slices.SortedFunc(slices.Values(d.Ops.all()), func(a, b *OpDef) int {
		return strings.Compare(a.Name, b.Name)
	})
}

// Parametrics returns the definitions of the dialect's types, and then those of its attributes.
func (d *Dialect) Parametrics() (defs []*ParametricDef) {
	for _, def := range d.Types {
		defs = append(defs, (*ParametricDef)(def))
	}
	for _, def := range d.Attrs {
		defs = append(defs, (*ParametricDef)(def))
	}
	return defs
}

// A Registry is the dialects that a program knows.
type Registry []*Dialect

// Dialect returns the named dialect, or nil.
func (r Registry) Dialect(name string) *Dialect {
	for _, d := range r {
		if d.Name == name {
			return d
		}
	}
	return nil
}

// Op returns the named definition, or nil.
func (r Registry) Op(name string) *OpDef {
	prefix, _, _ := strings.Cut(name, ".")
	for _, d := range r {
		if d.Name != prefix {
			continue
		}
		if def := d.byName()[name]; def != nil {
			return def
		}
	}
	return nil
}

// Type returns the definition of !dialect.mnemonic, or nil.
func (r Registry) Type(dialect, mnemonic string) *TypeDef {
	for _, d := range r {
		for _, def := range d.Types {
			if isNamed(def.Name, dialect, mnemonic) {
				return def
			}
		}
	}
	return nil
}

// Attr returns the definition of #dialect.mnemonic, or nil.
func (r Registry) Attr(dialect, mnemonic string) *AttrDef {
	for _, d := range r {
		for _, def := range d.Attrs {
			if isNamed(def.Name, dialect, mnemonic) {
				return def
			}
		}
	}
	return nil
}

func isNamed(name, dialect, mnemonic string) bool {
	return len(name) == len(dialect)+1+len(mnemonic) && strings.HasSuffix(name, mnemonic) && strings.HasPrefix(name, dialect+".")
}
