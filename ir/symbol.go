package ir

import (
	"slices"
	"strconv"
)

// The attributes that every symbol has.
const (
	SymName       = "sym_name"
	SymVisibility = "sym_visibility"
)

// SymbolName returns the name that the op defines, or "".
func (op *Op) SymbolName() string {
	if name, ok := op.Attr(SymName).(*StringAttr); ok {
		return name.Value
	}
	return ""
}

// IsPublic reports whether a symbol may be used from outside the IR.
func (op *Op) IsPublic() bool {
	visibility := op.StringAttr(SymVisibility)
	return visibility == "" || visibility == "public"
}

// Symbols finds symbols by name. It indexes each symbol table on first use, so
// it must be told of symbols that are added later. The zero Symbols is ready to use.
type Symbols struct {
	tables   map[*Op]map[string]*Op
	suffixes map[*Op]int // by the symbol that has a name, the numbers after it that are taken
}

func (s *Symbols) index(table *Op) map[string]*Op {
	if byName := s.tables[table]; byName != nil {
		return byName
	}
	byName := map[string]*Op{}
	for op := range table.Region(0).Ops() {
		if name := op.SymbolName(); name != "" && byName[name] == nil {
			byName[name] = op
		}
	}
	if s.tables == nil {
		s.tables = map[*Op]map[string]*Op{}
	}
	s.tables[table] = byName
	return byName
}

// In returns the symbol of a name that stands directly in a symbol table, or nil.
func (s *Symbols) In(table *Op, name string) *Op {
	if symbol := s.index(table)[name]; symbol != nil && symbol.block != nil {
		return symbol
	}
	return nil
}

// Resolve returns the symbol that a reference in the op from names, or nil.
func (s *Symbols) Resolve(from *Op, ref *SymbolRefAttr) *Op {
	found := from.Enclosing(SymbolTable)
	for _, name := range ref.Path {
		if found == nil || !found.Has(SymbolTable) {
			return nil
		}
		found = s.In(found, name)
	}
	return found
}

// Add records a symbol that was just inserted.
func (s *Symbols) Add(symbol *Op) { s.index(symbol.Parent())[symbol.SymbolName()] = symbol }

// FreshName returns name, with a number added if the table already has it.
func (s *Symbols) FreshName(table *Op, name string) string {
	holder := s.In(table, name)
	if holder == nil {
		return name
	}
	if s.suffixes == nil {
		s.suffixes = map[*Op]int{}
	}
	for ; ; s.suffixes[holder]++ {
		if fresh := name + "_" + strconv.Itoa(s.suffixes[holder]); s.In(table, fresh) == nil {
			return fresh
		}
	}
}

// SymbolRefs returns the symbol references in the op's own attributes.
func SymbolRefs(op *Op) (refs []*SymbolRefAttr) {
	for _, a := range op.Properties() {
		refs = appendRefs(refs, a)
	}
	if dict := op.Discardable(); dict != nil {
		refs = appendRefs(refs, dict)
	}
	return refs
}

func appendRefs(refs []*SymbolRefAttr, a Attr) []*SymbolRefAttr {
	switch a := a.(type) {
	case *SymbolRefAttr:
		return append(refs, a)
	case *ArrayAttr:
		for _, elem := range a.Elems {
			refs = appendRefs(refs, elem)
		}
	case *DictAttr:
		for _, entry := range a.entries {
			refs = appendRefs(refs, entry.Value)
		}
	}
	return refs
}

func verifySymbol(op *Op) error {
	visibility := op.Attr(SymVisibility)
	if visibility != nil && !slices.Contains([]string{"public", "private", "nested"}, op.StringAttr(SymVisibility)) {
		return op.Errorf(`has visibility %v; it must be "public", "private" or "nested"`, visibility)
	}
	if declaration, ok := As[Declaration](op); ok && declaration.IsDeclaration() && op.IsPublic() {
		return op.Errorf("has no body, so it can't be public: write 'private' before its name")
	}
	if parent := op.Parent(); parent != nil && parent.Def.Traits&(SymbolTable|Unregistered) == 0 && op.HasAttr(SymName) {
		return op.Errorf("is a symbol, so it must stand directly in a symbol table such as a module")
	}
	return nil
}

func verifySymbolTable(table *Op, symbols *Symbols) error {
	for op := range table.Region(0).Ops() {
		if name := op.SymbolName(); name != "" {
			if first := symbols.In(table, name); first != op {
				return WithNote(op.Loc.Errorf("redefinition of symbol @%s", name), first.Loc, "it is first defined here")
			}
		}
	}
	return nil
}
