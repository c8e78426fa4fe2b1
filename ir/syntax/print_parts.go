package syntax

import (
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/expr"
)

// Print writes each item: a string as it is; an integer, value, block, type or
// attribute as its text; a list of values or types with commas between them.
func (p *Printer) Print(items ...any) {
	for _, item := range items {
		switch item := item.(type) {
		case string:
			p.Str(item)
		case *ir.Value:
			p.Value(item)
		case []*ir.Value:
			p.Values(item)
		case int:
			p.Int(int64(item))
		case int64:
			p.Int(item)
		case *ir.Block:
			p.Successor(item)
		case []ir.Type:
			p.Types(item)
		case ir.Type:
			p.Type(item)
		case ir.Attr:
			p.Attr(item)
		default:
			panic(fmt.Sprintf("can't print a %T", item))
		}
	}
}

// Values writes values with commas between them.
func (p *Printer) Values(values []*ir.Value) {
	for i, v := range values {
		p.Comma(i)
		p.Value(v)
	}
}

// TypesOf writes the types of values with commas between them.
func (p *Printer) TypesOf(values []*ir.Value) {
	for i, v := range values {
		p.Comma(i)
		p.Type(v.Type())
	}
}

// FunctionalType writes (types of inputs) -> types of results.
func (p *Printer) FunctionalType(inputs, results []*ir.Value) {
	p.Str("(")
	p.TypesOf(inputs)
	p.Str(") -> ")
	p.ResultTypes(ir.TypesOf(results))
}

// OptionalArrowTypes writes " -> types" if there are any results.
func (p *Printer) OptionalArrowTypes(results []*ir.Value) {
	if len(results) > 0 {
		p.Str(" -> ")
		p.ResultTypes(ir.TypesOf(results))
	}
}

// Successor writes the name of a block.
func (p *Printer) Successor(block *ir.Block) {
	if block == nil {
		p.Str("^<<UNKNOWN BLOCK>>")
		return
	}
	if p.options.Label != nil {
		p.Str("^" + p.options.Label(block))
		return
	}
	p.Str("^bb")
	p.Int(int64(block.Slot))
}

// TypedArgument writes %name: type, with attributes, which may be nil.
func (p *Printer) TypedArgument(arg *ir.Value, attrs *ir.DictAttr) {
	p.Value(arg)
	p.Str(": ")
	p.Type(arg.Type())
	p.OptionalDict(attrs.Entries())
	if p.options.DebugInfo {
		location := arg.Loc().Location()
		p.mentions = append(p.mentions, mention{attr: location})
		p.Str(" ")
		location.Write(&p.Writer)
	}
}

// Assignments writes (%a = %x, %b = %y).
func (p *Printer) Assignments(args, values []*ir.Value) {
	p.Str("(")
	for i := range min(len(args), len(values)) {
		p.Comma(i)
		p.Print(args[i], " = ", values[i])
	}
	p.Str(")")
}

// OptionalDict writes a space and a dictionary, in the given order, if it has any entries.
func (p *Printer) OptionalDict(entries []ir.NamedAttr) {
	if len(entries) > 0 {
		p.Str(" ")
		p.Entries(entries)
	}
}

// AttrDict writes the op's attributes, if any are left once those named in
// elide, those that have their default and the segment sizes are left out.
func (p *Printer) AttrDict(op *ir.Op, elide ...string) { p.attrDict(op, "", elide) }

// AttrDictWithKeyword is like [Printer.AttrDict], with "attributes" before the dictionary.
func (p *Printer) AttrDictWithKeyword(op *ir.Op, elide ...string) {
	p.attrDict(op, "attributes", elide)
}

func (p *Printer) attrDict(op *ir.Op, keyword string, elide []string) {
	attrs := p.attrs[:0]
	for i, value := range op.Properties() {
		if name := op.Def.Attrs[i].Name; hasAttr(op, i) && !slices.Contains(elide, name) && name != ir.SegmentSizes {
			attrs = append(attrs, ir.Named(name, value))
		}
	}
	for _, attr := range op.Discardable().Entries() {
		if !slices.Contains(elide, attr.Name) {
			attrs = append(attrs, attr)
		}
	}
	p.attrs = attrs
	if len(attrs) == 0 {
		return
	}
	if keyword != "" {
		p.Print(" ", keyword)
	}
	ir.SortByName(attrs)
	p.OptionalDict(attrs)
}

// AffineMapOfValues writes a map's results with values for its dimensions and symbols.
func (p *Printer) AffineMapOfValues(m *expr.Map, operands []*ir.Value) {
	for i, result := range m.Results {
		p.Comma(i)
		p.AffineExprOfValues(result, operands[:m.Dims], operands[m.Dims:])
	}
}

// AffineExprOfValues writes an expression with values for its dimensions and symbols.
func (p *Printer) AffineExprOfValues(e *expr.Expr, dims, symbols []*ir.Value) {
	if e.Kind == expr.KindDim {
		p.Value(dims[e.Value])
		return
	}
	p.Buf = e.Append(p.Buf, func(buf []byte, leaf *expr.Expr) []byte {
		p.Buf = buf
		if leaf.Kind == expr.KindDim {
			p.Value(dims[leaf.Value])
		} else {
			p.Print("symbol(", symbols[leaf.Value], ")")
		}
		return p.Buf
	})
}
