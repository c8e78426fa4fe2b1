package syntax

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/format"
)

// definedType reads what follows the name of a type, which began at start.
func (p *Parser) definedType(def *ir.TypeDef, start int) ir.Type {
	if parse, ok := def.Parse.(TypeFunc); ok {
		return parse(p)
	}
	return def.Get(p.params((*ir.ParametricDef)(def), start)...)
}

// definedAttr reads what follows the name of an attribute, which began at start.
func (p *Parser) definedAttr(def *ir.AttrDef, start int) ir.Attr {
	if parse, ok := def.Parse.(AttrFunc); ok {
		return parse(p)
	}
	return def.Get(p.params((*ir.ParametricDef)(def), start)...)
}

func (p *Parser) params(def *ir.ParametricDef, start int) []ir.Attr {
	elements, err := def.Form()
	if err != nil {
		p.FailAt(start, "%v", err)
	}
	params := make([]ir.Attr, len(def.Params))
	p.paramElements(def, elements, params)
	if err := def.CheckParams(params); err != nil {
		p.FailAt(start, "%c%s %v", p.src[start], def.Name, err)
	}
	return params
}

func (p *Parser) paramElements(def *ir.ParametricDef, elements []*format.Element, params []ir.Attr) {
	for _, e := range elements {
		switch e.Kind {
		case format.Literal:
			p.Expect(e.Text)
		case format.Variable:
			i := def.ParamIndex(e.Text)
			if param := &def.Params[i]; !param.Optional || p.startsAttr(&param.Kind) {
				params[i] = p.AttrOfKind(&param.Kind)
			}
		case format.Group:
			chosen := e.Parts[0]
			if !p.Peek(chosen[0].Text) {
				chosen = e.Parts[1]
			}
			p.paramElements(def, chosen, params)
		}
	}
}
