package syntax

import "github.com/irscope/irscope/ir"

// An Argument is a block argument as it is written.
type Argument struct {
	Operand
	Type  ir.Type
	Attrs []ir.NamedAttr

	location *ir.Location
	deferred *deferredLocation
}

// Argument reads %name, and perhaps a location, for an argument whose type is known or set later.
func (p *Parser) Argument(t ir.Type) Argument {
	arg := Argument{Operand: Operand{Pos: p.pos}, Type: t}
	arg.Name = p.sigilName('%', "an argument such as %x")
	p.argumentLocation(&arg)
	return arg
}

// TypedArgument reads %name: type, and perhaps attributes and a location.
func (p *Parser) TypedArgument(allowAttrs bool) Argument {
	arg := p.Argument(nil)
	p.Expect(":")
	arg.Type = p.Type()
	if allowAttrs {
		arg.Attrs = p.OptionalDict()
	}
	p.argumentLocation(&arg)
	return arg
}

func (p *Parser) argumentLocation(arg *Argument) {
	if p.Peek("loc") {
		arg.location, arg.deferred = p.trailingLocation()
	}
}

// Assignments reads (%a = %x, %b = %y). The caller sets the arguments' types.
func (p *Parser) Assignments() (args []Argument, values []Operand) {
	p.List("(", ")", func() {
		args = append(args, p.Argument(nil))
		p.Expect("=")
		values = append(values, p.Operand())
	})
	return args, values
}

func (p *Parser) addArgument(block *ir.Block, arg Argument) {
	if arg.Type == nil {
		p.FailAt(arg.Pos, "%v needs a type", arg.Operand)
	}
	v := block.AddArg(arg.Type, p.Loc(arg.Pos))
	p.define(arg.Name, arg.Pos, block.Args()[v.Index():])
	if arg.location != nil || arg.deferred != nil {
		p.applyLocation(arg.location, arg.deferred, func(location *ir.Location) {
			loc := v.Loc()
			loc.Attr = location
			v.SetLoc(loc)
		})
	}
}

// Region reads { ... }, whose entry block has the given arguments.
func (p *Parser) Region(args ...Argument) *ir.Region {
	region := &ir.Region{}
	p.Expect("{")
	if len(args) == 0 && p.Accept("}") {
		p.noteEnd(region)
		return region
	}
	p.enter()
	outer := p.names.enterRegion()
	if p.peek() != '^' {
		entry := &ir.Block{}
		region.Insert(entry, nil)
		for _, arg := range args {
			p.addArgument(entry, arg)
		}
		p.blockBody(entry)
	} else if len(args) > 0 {
		p.Fail("the op has named this block's arguments, so the block can't have a label")
	}
	for !p.Accept("}") {
		p.blockBody(p.blockLabel(region))
	}
	p.noteEnd(region)
	p.leaveRegion(outer)
	p.depth--
	return region
}

// noteEnd is called just after a region's closing brace.
func (p *Parser) noteEnd(region *ir.Region) {
	if layout := p.options.Layout; layout != nil {
		layout.Ends = append(layout.Ends, RegionEnd{region, int(p.Loc(p.lastEnd - 1).Line)})
	}
}

func (p *Parser) blockLabel(region *ir.Region) *ir.Block {
	pos, name := p.Pos(), p.blockNamed()
	if name.defined {
		p.FailAt(pos, "redefinition of block %s", p.src[pos:p.lastEnd])
	}
	name.defined = true
	if layout := p.options.Layout; layout != nil {
		layout.Labels = append(layout.Labels, Label{name.block, p.src[pos+1 : p.lastEnd], int(p.Loc(pos).Line)})
	}
	region.Insert(name.block, nil)
	if p.Peek("(") {
		p.List("(", ")", func() { p.addArgument(name.block, p.TypedArgument(false)) })
	}
	p.Expect(":")
	return name.block
}

func (p *Parser) blockBody(block *ir.Block) {
	for p.peek() != '}' && p.peek() != '^' {
		if p.pos == len(p.src) {
			p.Expected("'}'")
		}
		p.statement(block)
	}
}
