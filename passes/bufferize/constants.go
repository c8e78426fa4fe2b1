package bufferize

import (
	"strconv"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/memref"
)

// Constant returns the model of an op whose one result is a tensor with the elements that an attribute lists.
// Its buffer is a global that nothing may write, and that equal constants share.
func Constant(elements func(op *ir.Op) ir.Attr) *Model {
	return &Model{
		ReadOnly:   func(*Analysis, *ir.Value) bool { return true },
		BufferType: NewType,
		Rewrite: func(b *Rewriter, op *ir.Op) {
			c := constant{module: op.Enclosing(ir.SymbolTable), elements: elements(op), t: b.BufferType(op.Result(0))}
			b.ReplaceByBuffers(op, b.addressOf(c))
		},
	}
}

// A constant is what one memref.global of a module holds.
type constant struct {
	module   *ir.Op
	elements ir.Attr
	t        *ir.MemRefType
}

func (b *Rewriter) addressOf(c constant) *ir.Value {
	if b.constants[c] == "" {
		b.constants[c] = b.defineGlobal(c)
	}
	name := ir.Named("name", ir.NewSymbolRef(b.constants[c]))
	return b.Create(memref.GetGlobal, ir.State{Types: []ir.Type{c.t}, Attrs: []ir.NamedAttr{name}}).Result(0)
}

// defineGlobal returns the name of the new global, such as __constant_2x3xf32.
func (b *Rewriter) defineGlobal(c constant) string {
	var sizes []string
	for _, size := range c.t.Shape {
		sizes = append(sizes, strconv.FormatInt(size, 10))
	}
	name := b.Symbols.FreshName(c.module, "__constant_"+strings.Join(sizes, "x")+"x"+c.t.Elem.String())
	b.Within(ir.AtStart(c.module.Body()), func() {
		b.Symbols.Add(b.Create(memref.Global, ir.State{Attrs: []ir.NamedAttr{
			ir.Named(ir.SymName, ir.NewString(name)),
			ir.Named(ir.SymVisibility, ir.NewString("private")),
			ir.Named("type", ir.NewType(c.t)),
			ir.Named("initial_value", c.elements),
			ir.Named("constant", ir.Unit),
			b.alignment(),
		}}))
	})
	return name
}
