package memref

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/ir/syntax"
)

// Global defines or declares a buffer that lasts as long as the program.
var Global = ops.Add(&ir.OpDef{
	Name:    "memref.global",
	Summary: "A named buffer that lasts as long as the program; without a value, one that is defined elsewhere.",
	Attrs: []ir.AttrParam{
		{Name: ir.SymName, Kind: ir.SymbolName},
		{Name: ir.SymVisibility, Kind: ir.StringKind, Optional: true},
		{Name: "type", Kind: ir.TypeKind},
		{Name: "initial_value", Optional: true},
		ir.Flag("constant"),
		Alignment,
	},
	Traits: ir.Symbol,
	Format: "($sym_visibility^)? (`constant` $constant^)? $sym_name `:` custom<Contents>($type, $initial_value) attr-dict",
	View:   ir.ViewAs[GlobalOp],
})

// GlobalOp is a view of a [Global].
type GlobalOp struct{ *ir.Op }

var staticMemRef = shapes.Static(ir.AnyMemRef)

// BufferType returns the type of the buffer.
func (g GlobalOp) BufferType() *ir.MemRefType { return g.TypeAttrValue().(*ir.MemRefType) }

// InitialValue returns the elements that the buffer starts with, [ir.Unit] if
// they are undefined, or nil for a declaration.
func (g GlobalOp) InitialValue() ir.Attr { return g.Attr("initial_value") }

// IsConstant reports whether the buffer is never written.
func (g GlobalOp) IsConstant() bool { return g.Constant() }

func (g GlobalOp) Verify() error {
	if t := g.TypeAttrValue(); !staticMemRef.Admits(t) {
		return g.Errorf("must be %v, but is %v", staticMemRef, t)
	}
	if value := g.InitialValue(); value != nil && value != ir.Unit && !fills(value, g.BufferType()) {
		return g.Errorf("needs elements of the shape and type of %v, but has %v", g.BufferType(), value)
	}
	return nil
}

// fills reports whether an attribute holds an element for each place of a buffer.
func fills(value ir.Attr, buffer *ir.MemRefType) bool {
	typed, ok := value.(ir.TypedAttr)
	if !ok || ir.Is[*ir.StringAttr](value) {
		return false
	}
	shaped := ir.ShapeOf(typed.Type())
	return shaped != nil && shaped.Elem == buffer.Elem && slices.Equal(shaped.Shape, buffer.Shape)
}

func (GlobalOp) Directive(string) *syntax.Directive {
	return &syntax.Directive{Parse: parseContents, Print: printContents}
}

func parseContents(p *syntax.Parser, s *syntax.State, _ []string) {
	t := p.TypeOf(staticMemRef).(*ir.MemRefType)
	s.Set("type", ir.NewType(t))
	switch {
	case !p.Accept("="):
	case p.Accept("uninitialized"):
		s.Set("initial_value", ir.Unit)
	default:
		s.Set("initial_value", p.AttrOfType(ir.Tensor(t.Shape, t.Elem)))
	}
}

func printContents(p *syntax.Printer, op *ir.Op, _ []string) {
	p.Type(GlobalOp{op}.TypeAttrValue())
	switch value := (GlobalOp{op}).InitialValue(); value {
	case nil:
	case ir.Unit:
		p.Str(" = uninitialized")
	default:
		p.Str(" = ")
		p.Untyped(value)
	}
}

// GetGlobal refers to a [Global].
var GetGlobal = ops.Add(&ir.OpDef{
	Name:    "memref.get_global",
	Summary: "The buffer of a memref.global.",
	Results: []ir.Param{{Name: "result", Type: staticMemRef}},
	Attrs:   []ir.AttrParam{{Name: "name", Kind: ir.FlatSymbolRef}},
	Traits:  ir.Pure,
	Format:  "$name `:` type($result) attr-dict",
	View:    ir.ViewAs[GetGlobalOp],
})

// GetGlobalOp is a view of a [GetGlobal].
type GetGlobalOp struct{ *ir.Op }

// Global returns the op that it refers to.
func (g GetGlobalOp) Global(symbols *ir.Symbols) (GlobalOp, bool) {
	return ir.As[GlobalOp](symbols.Resolve(g.Op, g.NameAttr().(*ir.SymbolRefAttr)))
}

func (g GetGlobalOp) VerifySymbols(symbols *ir.Symbols) error {
	global, ok := g.Global(symbols)
	if !ok {
		return g.Errorf("refers to %v, but no memref.global has that name", g.NameAttr())
	}
	if t := global.TypeAttrValue(); t != g.Type() {
		return g.Errorf("has the type %v, but %v is %v", g.Type(), g.NameAttr(), t)
	}
	return nil
}

// GlobalName returns the name of the global.
func (g GetGlobalOp) GlobalName() string { return g.StringAttr("name") }
