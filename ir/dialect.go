package ir

import (
	"slices"
	"strings"
	"sync"
)

// A Dialect is a named group of ops, types and attributes.
type Dialect struct {
	Name    string
	Summary string
	Ops     *OpList
	// Enums are the attributes of the form #name.mnemonic<keywords>.
	Enums []*Enum
	// Syntax parses the dialect's other types and attributes, if it has any:
	// see syntax.TypeParser and syntax.AttrParser.
	Syntax any
	// Constant creates an op for a value that one of the dialect's folds
	// returned, or returns nil if it can't.
	Constant func(b *Builder, value Attr, t Type) *Op
	// VerifyAttr, if set, checks an attribute named "name.something" on any op.
	VerifyAttr func(op *Op, attr NamedAttr) error
	// AllowsUnknownOps lets generic ops with the dialect's prefix be unregistered.
	AllowsUnknownOps bool

	byName func() map[string]*OpDef
}

// NewDialect ties a dialect to its ops and returns it.
func NewDialect(d Dialect) *Dialect {
	d.Ops.dialect = &d
	d.byName = sync.OnceValue(func() map[string]*OpDef {
		byName := make(map[string]*OpDef, len(d.Ops.defs))
		for _, def := range d.Ops.defs {
			byName[def.Name] = def
		}
		return byName
	})
	return &d
}

// Defs returns a new list of the dialect's definitions, sorted by name.
func (d *Dialect) Defs() []*OpDef {
	return slices.SortedFunc(slices.Values(d.Ops.defs), func(a, b *OpDef) int {
		return strings.Compare(a.Name, b.Name)
	})
}

// VerifyAttrsIn applies VerifyAttr to the dialect's attributes on the ops
// within root, and on their arguments and results.
func (d *Dialect) VerifyAttrsIn(root *Op) error {
	for op := range root.Walk() {
		dicts := []Attr{op.Discardable()}
		if Implements[Callable](op.Def) {
			dicts = slices.Concat(dicts, op.ArrayAttr(ArgAttrs), op.ArrayAttr(ResultAttrs))
		}
		for _, dict := range dicts {
			for _, attr := range dict.(*DictAttr).Entries() {
				if !strings.HasPrefix(attr.Name, d.Name+".") {
					continue
				}
				if err := d.VerifyAttr(op, attr); err != nil {
					return err
				}
			}
		}
	}
	return nil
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
	if d := r.Dialect(prefix); d != nil {
		return d.byName()[name]
	}
	return nil
}
