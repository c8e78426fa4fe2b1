package affine

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/ir/syntax"
)

var (
	loadedFrom = ir.Param{Name: "memref", Type: ir.RankedMemRef, Effect: ir.Read}
	storedTo   = ir.Param{Name: "memref", Type: ir.RankedMemRef, Effect: ir.Write}
	subscripts = ir.AttrParam{Name: MapName, Kind: ir.MapKind}
)

// MapName names the attribute that holds the subscripts of an access, or the expressions of an [ApplyOp].
const MapName = "map"

const subscripted = "$memref `` custom<Subscripts>($indices, $map) attr-dict `:` type($memref)"

// Load reads an element.
var Load = ops.Add(&ir.OpDef{
	Name:    "affine.load",
	Summary: "Reads the element of a buffer at affine subscripts.",
	Inputs:  []ir.Param{loadedFrom, shapes.Indices("indices")},
	Results: []ir.Param{{Name: "value", Type: ir.ElementOf("memref")}},
	Attrs:   []ir.AttrParam{subscripts},
	Format:  subscripted,
	View:    ir.ViewAs[AccessOp],
})

// Store writes an element.
var Store = ops.Add(&ir.OpDef{
	Name:    "affine.store",
	Summary: "Writes the element of a buffer at affine subscripts.",
	Inputs:  []ir.Param{{Name: "value", Type: ir.ElementOf("memref")}, storedTo, shapes.Indices("indices")},
	Attrs:   []ir.AttrParam{subscripts},
	Format:  "$value `,` " + subscripted,
	View:    ir.ViewAs[AccessOp],
})

// VectorLoad reads a block of elements.
var VectorLoad = ops.Add(&ir.OpDef{
	Name:    "affine.vector_load",
	Summary: "Reads a vector from a buffer, starting at affine subscripts.",
	Inputs:  []ir.Param{loadedFrom, shapes.Indices("indices")},
	Results: []ir.Param{{Name: "value", Type: ir.AnyVector}},
	Attrs:   []ir.AttrParam{subscripts},
	Format:  subscripted + " `,` type($value)",
	View:    ir.ViewAs[AccessOp],
})

// VectorStore writes a block of elements.
var VectorStore = ops.Add(&ir.OpDef{
	Name:    "affine.vector_store",
	Summary: "Writes a vector to a buffer, starting at affine subscripts.",
	Inputs:  []ir.Param{{Name: "value", Type: ir.AnyVector}, storedTo, shapes.Indices("indices")},
	Attrs:   []ir.AttrParam{subscripts},
	Format:  "$value `,` " + subscripted + " `,` type($value)",
	View:    ir.ViewAs[AccessOp],
})

// An AccessOp is a view of a [Load], [Store], [VectorLoad], [VectorStore] or [Prefetch].
type AccessOp struct{ *ir.Op }

// NewLoad inserts a load.
func NewLoad(b *ir.Builder, memref *ir.Value, at ValueMap) *ir.Value {
	return b.Create(Load, accessState(at, memref)).Result(0)
}

// NewStore inserts a store.
func NewStore(b *ir.Builder, value, memref *ir.Value, at ValueMap) *ir.Op {
	return b.Create(Store, accessState(at, value, memref))
}

// NewVectorLoad inserts a load of a vector of type t.
func NewVectorLoad(b *ir.Builder, t ir.Type, memref *ir.Value, at ValueMap) *ir.Value {
	state := accessState(at, memref)
	state.Types = []ir.Type{t}
	return b.Create(VectorLoad, state).Result(0)
}

// NewVectorStore inserts a store of a vector.
func NewVectorStore(b *ir.Builder, value, memref *ir.Value, at ValueMap) *ir.Op {
	return b.Create(VectorStore, accessState(at, value, memref))
}

func accessState(at ValueMap, operands ...*ir.Value) ir.State {
	return ir.State{
		Operands: append(operands, at.Operands...), Attrs: []ir.NamedAttr{ir.Named(MapName, ir.NewMap(at.Map))},
	}
}

// IsStore reports whether the op writes.
func (a AccessOp) IsStore() bool { return a.Def == Store || a.Def == VectorStore }

// IsVector reports whether the op moves several elements.
func (a AccessOp) IsVector() bool { return a.Def == VectorLoad || a.Def == VectorStore }

// MemRefIndex returns the position of the buffer among the operands.
func (a AccessOp) MemRefIndex() int { return len(a.Def.Inputs) - 2 }

// MemRef returns the buffer.
func (a AccessOp) MemRef() *ir.Value { return a.Operand(a.MemRefIndex()) }

// SetMemRef changes the buffer.
func (a AccessOp) SetMemRef(buffer *ir.Value) { a.SetOperand(a.MemRefIndex(), buffer) }

// MemRefType returns the type of the buffer.
func (a AccessOp) MemRefType() *ir.MemRefType { return a.MemRef().Type().(*ir.MemRefType) }

// Value returns what is loaded or stored.
func (a AccessOp) Value() *ir.Value {
	if a.IsStore() {
		return a.Operand(0)
	}
	return a.Result(0)
}

// Subscripts returns the position in the buffer.
func (a AccessOp) Subscripts() ValueMap {
	return ValueMap{a.Properties()[0].(*ir.MapAttr).Map, a.Operands()[a.MemRefIndex()+1:]}
}

// SetSubscripts changes the position in the buffer.
func (a AccessOp) SetSubscripts(at ValueMap) {
	a.SetInputs("indices", at.Operands...)
	a.Properties()[0] = ir.NewMap(at.Map)
}

func (a AccessOp) Verify() error {
	if a.IsVector() {
		t, elem := a.Value().Type().(*ir.VectorType), a.MemRefType().Elem
		if t.Rank() == 0 || t.Elem != elem {
			return a.Errorf("needs a vector of %v with at least one dimension, but has %v", elem, t)
		}
	}
	return verifySubscripts(a.Op, a.MemRefType(), a.Subscripts())
}

func verifySubscripts(op *ir.Op, t *ir.MemRefType, at ValueMap) error {
	if len(at.Results()) != t.Rank() {
		return op.Errorf("has %s, but %v has rank %d", ir.Plural(len(at.Results()), "subscript"), t, t.Rank())
	}
	return verifyInputs(op, at)
}

func (AccessOp) Directive(string) *syntax.Directive { return &subscriptList }

var subscriptList = syntax.Directive{
	Parse: func(p *syntax.Parser, s *syntax.State, args []string) { parseSubscripts(p, s, args[0], args[1]) },
	Print: func(p *syntax.Printer, op *ir.Op, args []string) {
		printSubscripts(p, ValueMap{op.MapAttr(args[1]), op.Inputs(args[0])})
	},
}

// parseSubscripts reads a list such as [%i + 1, symbol(%n)], and returns how many operands that takes.
func parseSubscripts(p *syntax.Parser, s *syntax.State, input, attr string) int {
	m, operands := p.AffineMapOfValues("[", "]")
	s.Input(input, operands...)
	s.Set(attr, ir.NewMap(m))
	return len(operands)
}

func printSubscripts(p *syntax.Printer, at ValueMap) {
	p.Str("[")
	p.AffineMapOfValues(at.Map, at.Operands)
	p.Str("]")
}
