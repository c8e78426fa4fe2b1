package syntax

import (
	"strings"

	"github.com/irscope/irscope/ir"
)

// A resultName is %name or %name:count before an op's '='.
type resultName struct {
	name       string
	pos, count int
}

// op reads one op and appends it to a block.
func (p *Parser) op(block *ir.Block) {
	start := p.pos
	names := p.resultNames(make([]resultName, 0, 4))
	if p.openOps == len(p.states) {
		p.states = append(p.states, &State{parser: p})
	}
	s := p.states[p.openOps]
	p.openOps++
	var op *ir.Op
	if p.peek() == '"' {
		op = p.genericOp(s)
	} else {
		op = p.customOp(s)
	}
	p.openOps--
	block.Insert(op, nil)
	if p.Peek("loc") {
		location, deferred := p.trailingLocation()
		p.applyLocation(location, deferred, func(location *ir.Location) { op.Loc.Attr = location })
	}

	results, count := op.Results(), 0
	for _, name := range names {
		count += name.count
	}
	if len(names) > 0 && count != len(results) {
		p.FailAt(start, "'%s' has %s here, but %d are named", op.Name(), ir.Plural(len(results), "result"), count)
	}
	for _, name := range names {
		p.define(name.name, name.pos, results[:name.count])
		results = results[name.count:]
	}
}

func (p *Parser) resultNames(names []resultName) []resultName {
	if !p.PeekOperand() {
		return nil
	}
	for more := true; more; more = p.Accept(",") {
		name := resultName{pos: p.pos, count: 1}
		name.name = p.sigilName('%', "the name of a result")
		if p.Accept(":") {
			count := p.dimension()
			if count < 1 || count > MaxSourceBytes {
				p.FailAt(name.pos, "%%%s must name at least one result, and no more than the op has", name.name)
			}
			name.count = int(count)
		}
		names = append(names, name)
	}
	p.Expect("=")
	return names
}

// A spelling is an op's name as written, with the dialect that it may have left out.
type spelling struct{ dialect, name string }

func (p *Parser) lookupOp(name string) *ir.OpDef {
	key := spelling{name: name}
	if strings.IndexByte(name, '.') < 0 {
		key.dialect = p.defaultDialect
	}
	def := p.defs[key]
	if def == nil {
		if key.dialect != "" {
			name = key.dialect + "." + name
		}
		def = p.options.Dialects.Op(name)
		p.defs[key] = def
	}
	return def
}

// OpName reads the name of a registered op.
func (p *Parser) OpName() *ir.OpDef {
	pos, name := p.Pos(), p.Name()
	def := p.lookupOp(name)
	if def == nil {
		p.failUnknownOp(name, pos)
	}
	return def
}

func (p *Parser) customOp(s *State) *ir.Op {
	if !p.startsWith(classLetter) {
		p.Expected("an op")
	}
	pos, def := p.Pos(), p.OpName()
	s.reset(def, pos)
	outer := p.defaultDialect
	p.defaultDialect = def.DefaultDialect
	form := p.soundForm(def, pos)
	switch {
	case form.custom:
		def.View(nil).(Custom).Parse(p, s)
	case form.elements != nil:
		p.elements(s, form.elements)
	default:
		p.FailAt(pos, "'%s' has no custom form; write it in generic form, with its name in quotes", def.Name)
	}
	p.defaultDialect = outer
	return s.build()
}

// soundForm returns the form of a kind of op, and refuses one whose definition is malformed.
func (p *Parser) soundForm(def *ir.OpDef, pos int) *form {
	form := formOf(def)
	if form.err != nil {
		p.FailAt(pos, "%v", form.err)
	}
	return form
}

func (p *Parser) genericDef(pos int) *ir.OpDef {
	name := p.StringLiteral()
	if name == "" || strings.Contains(name, "\x00") {
		p.FailAt(pos, "the name of an op can't be empty or hold a null character")
	}
	if def := p.options.Dialects.Op(name); def != nil {
		p.soundForm(def, pos)
		return def
	}
	def := ir.UnregisteredDef(name)
	dialect := p.options.Dialects.Dialect(def.DialectName())
	if dialect == nil {
		p.requireUnregistered(pos, def.DialectName())
	} else if !dialect.AllowsUnknownOps {
		p.failUnknownOp(name, pos+1)
	}
	return def
}

// genericOp reads "name"(operands)[successors] <properties> (regions) {attributes} : type.
func (p *Parser) genericOp(s *State) *ir.Op {
	pos := p.pos
	s.reset(p.genericDef(pos), pos)
	operands := p.OperandList("(", ")")
	if p.Accept("[") {
		p.Commas(func() { s.Successors = append(s.Successors, p.Successor()) })
		p.Expect("]")
	}
	if p.Accept("<") {
		p.properties(s)
		p.Expect(">")
	}
	if p.Accept("(") {
		p.Commas(func() { s.Regions = append(s.Regions, p.Region()) })
		p.Expect(")")
	}
	s.Attrs = append(s.Attrs, p.OptionalDict()...)
	p.Expect(":")
	typePos := p.pos
	signature := p.TypeOf(ir.AnyFunction).(*ir.FunctionType)
	if len(signature.Inputs) != len(operands) {
		p.FailAt(typePos, "the op has %s, but this type has %d",
			ir.Plural(len(operands), "operand"), len(signature.Inputs))
	}
	for i, operand := range operands {
		s.operands = append(s.operands, p.resolve(operand, signature.Inputs[i]))
	}
	for i, attr := range s.Attrs {
		if attr.Name == "operand_segment_sizes" && s.Def.AttrIndex(ir.SegmentSizes) >= 0 {
			s.Attrs[i].Name = ir.SegmentSizes
		}
	}
	if len(s.Regions) < len(s.Def.Regions) && !s.Def.Regions[len(s.Regions)].Variadic {
		p.FailAt(pos, "'%s' op needs its region '%s'", s.Def.Name, s.Def.Regions[len(s.Regions)].Name)
	}
	p.Builder.Loc = s.Loc
	op := p.Builder.WithoutResults(s.Def, ir.State{
		Operands: s.operands, Attrs: s.Attrs, Regions: s.Regions, Successors: s.Successors,
	})
	p.Builder.AddResults(op, signature.Results)
	return op
}

func (p *Parser) properties(s *State) {
	pos, attr := p.Pos(), p.Attr()
	if s.Def.Traits&ir.Unregistered != 0 {
		s.Set(ir.UnregisteredProperties, attr)
		return
	}
	dict, ok := attr.(*ir.DictAttr)
	if !ok {
		p.FailAt(pos, "the properties of '%s' must be a dictionary", s.Def.Name)
	}
	s.Attrs = append(s.Attrs, dict.Entries()...)
}
