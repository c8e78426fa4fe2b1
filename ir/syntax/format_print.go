package syntax

import "github.com/irscope/irscope/ir"

func (p *Printer) elements(op *ir.Op, f *form, elements []*element) {
	for _, e := range elements {
		if e.kind == attrElement && (e.silent || op.Attr(op.Def.Attrs[e.index].Name) == nil) {
			continue
		}
		if e.spaceBefore {
			p.Buf = append(p.Buf, ' ')
		}
		p.formatElement(op, f, e)
	}
}

func (p *Printer) formatElement(op *ir.Op, f *form, e *element) {
	switch e.kind {
	case literalElement, spaceElement:
		if e.text == `\n` {
			p.Newline()
		} else {
			p.Str(e.text)
		}
	case inputElement:
		p.Values(op.InputGroup(e.index))
	case attrElement:
		if param := &op.Def.Attrs[e.index]; e.qualified {
			p.Attr(op.Attr(param.Name))
		} else {
			p.AttrOfKind(op.Attr(param.Name), &param.Kind)
		}
	case regionElement:
		for i, region := range regionGroup(op, e.index) {
			p.Comma(i)
			p.Region(region, EntryArguments|UnlessImplied(region))
		}
	case successorElement:
		p.successorGroup(op, e.index)
	case typeElement:
		p.TypesOf(valueGroup(op, e.index))
	case functionalTypeElement:
		p.FunctionalType(valueGroup(op, e.children[0].index), valueGroup(op, e.children[1].index))
	case attrDictElement:
		p.attrDict(op, e.text, f.inFormat)
	case optionalElement:
		if isPresent(op, e.anchor) {
			p.elements(op, f, e.children)
		} else {
			p.elements(op, f, e.otherwise)
		}
	case clausesElement:
		p.elements(op, f, e.children)
	case customElement:
		e.directive.Print(p, op, e.args)
	}
}

func (p *Printer) successorGroup(op *ir.Op, index int) {
	p.Successor(op.Successor(index))
	for i := index + 1; i < op.NumSuccessors() && op.Def.Successors[index].Arity == ir.Variadic; i++ {
		p.Str(", ")
		p.Successor(op.Successor(i))
	}
}

func regionGroup(op *ir.Op, index int) []*ir.Region {
	if op.Def.Regions[index].Variadic {
		return op.Regions()[index:]
	}
	return op.Regions()[index : index+1]
}

func valueGroup(op *ir.Op, index int) []*ir.Value {
	switch inputs := len(op.Def.Inputs); {
	case index == allOperands:
		return op.Operands()
	case index == allResults:
		return op.Results()
	case index < inputs:
		return op.InputGroup(index)
	default:
		return op.ResultGroup(index - inputs)
	}
}

func hasAttr(op *ir.Op, index int) bool {
	value := op.Properties()[index]
	return value != nil && value != op.Def.Attrs[index].Default
}

// isPresent reports whether the anchor of an optional group has anything to print.
func isPresent(op *ir.Op, anchor *element) bool {
	switch anchor.kind {
	case attrElement:
		return hasAttr(op, anchor.index)
	case regionElement:
		regions := regionGroup(op, anchor.index)
		return len(regions) > 0 && !regions[0].Empty()
	case successorElement:
		return anchor.index < op.NumSuccessors()
	case functionalTypeElement:
		return isPresent(op, anchor.children[0]) || isPresent(op, anchor.children[1])
	case customElement:
		for _, name := range anchor.args {
			attr, group := op.Def.AttrIndex(name), groupIndex(op.Def, name)
			isSet := attr >= 0 && hasAttr(op, attr)
			hasValues := group >= 0 && len(valueGroup(op, group)) > 0
			if isSet || hasValues {
				return true
			}
		}
		return false
	}
	return len(valueGroup(op, anchor.index)) > 0
}
