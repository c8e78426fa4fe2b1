package syntax

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/suggest"
)

// Names are resolved as the text is read, in one pass. A value may be used before its definition, in a graph region or an
// earlier block. Such a use gets a placeholder of the type that the use states, and the definition takes over the
// placeholder's uses. A placeholder that is left at the end of the file is an undefined name.
//
// Likewise a block is made at its first mention, and must have had its label by the end of its region.

// An Operand is a use of a value as it is written, before its type is known.
type Operand struct {
	Name   string // without the %
	Number int    // after the #
	Pos    int
}

func (o Operand) String() string {
	if o.Number > 0 {
		return "%" + o.Name + "#" + strconv.Itoa(o.Number)
	}
	return "%" + o.Name
}

// PeekOperand reports whether a value is next.
func (p *Parser) PeekOperand() bool { return p.peek() == '%' }

// Operand reads %name or %name#2.
func (p *Parser) Operand() Operand {
	operand := Operand{Pos: p.pos}
	operand.Name = p.sigilName('%', "a value such as %x")
	if p.peek() == '#' && classes[p.at(p.pos+1)]&classDigit != 0 {
		p.pos++
		operand.Number = int(p.dimension())
	}
	return operand
}

// Operands reads any number of values with commas between them. A comma that
// no value follows is left.
func (p *Parser) Operands() []Operand { return p.appendOperands(nil) }

func (p *Parser) appendOperands(list []Operand) []Operand {
	for p.PeekOperand() {
		list = append(list, p.Operand())
		if p.peek() != ',' || p.at(p.skipSpace(p.pos+1)) != '%' {
			break
		}
		p.take(p.pos + 1)
	}
	return list
}

// OperandList reads any number of values between two delimiters.
func (p *Parser) OperandList(open, closing string) (list []Operand) {
	p.List(open, closing, func() { list = append(list, p.Operand()) })
	return list
}

// names resolves the names of values and blocks.
type names struct {
	bindings []binding // a stack: those of the innermost region are last
	// These give a name's position in bindings, plus one. Most names are small numbers.
	numbered []int32
	named    map[string]int32

	forward map[Operand]forwardUse // keyed without Pos
	blocks  map[string]*blockName  // of the innermost region
}

type binding struct {
	name   string
	pos    int
	values []*ir.Value // nil if the op that defines them had an error
}

type forwardUse struct {
	placeholder *ir.Value
	first       Operand
}

type blockName struct {
	block   *ir.Block
	pos     int
	defined bool
}

const maxNumberedName = 1 << 22

// numberOf returns the number that a name is, or -1.
func numberOf(name string) int {
	if len(name) > 1 && name[0] == '0' {
		return -1
	}
	n := 0
	for _, c := range []byte(name) {
		n = n*10 + int(c-'0')
		if classes[c]&classDigit == 0 || n >= maxNumberedName {
			return -1
		}
	}
	return n
}

func (n *names) lookup(name string) *binding {
	var index int32
	if number := numberOf(name); number < 0 {
		index = n.named[name]
	} else if number < len(n.numbered) {
		index = n.numbered[number]
	}
	if index == 0 || int(index) > len(n.bindings) || n.bindings[index-1].name != name {
		return nil // entries are not removed with their region, so this one may be stale
	}
	return &n.bindings[index-1]
}

func (n *names) push(b binding) {
	n.bindings = append(n.bindings, b)
	number := numberOf(b.name)
	if number < 0 {
		if n.named == nil {
			n.named = map[string]int32{}
		}
		n.named[b.name] = int32(len(n.bindings))
		return
	}
	if number >= len(n.numbered) {
		n.numbered = append(n.numbered, make([]int32, number+1)...)
	}
	n.numbered[number] = int32(len(n.bindings))
}

// An outerRegion is what to return to when a region ends.
type outerRegion struct {
	bindings int
	blocks   map[string]*blockName
}

func (n *names) enterRegion() outerRegion {
	outer := outerRegion{len(n.bindings), n.blocks}
	n.blocks = nil
	return outer
}

func (n *names) restore(outer outerRegion) {
	n.bindings, n.blocks = n.bindings[:outer.bindings], outer.blocks
}

func (p *Parser) leaveRegion(outer outerRegion) {
	missing, pos := "", len(p.src)
	for name, block := range p.names.blocks {
		if !block.defined && block.pos < pos {
			missing, pos = name, block.pos
		}
	}
	if missing != "" {
		p.FailAt(pos, "this region has no block ^%s", missing)
	}
	p.names.restore(outer)
}

func (p *Parser) blockNamed() *blockName {
	pos := p.pos
	name := p.sigilName('^', "a block such as ^bb1")
	if p.names.blocks == nil {
		p.names.blocks = map[string]*blockName{}
	}
	if p.names.blocks[name] == nil {
		p.names.blocks[name] = &blockName{block: &ir.Block{}, pos: pos}
	}
	return p.names.blocks[name]
}

// Successor reads the name of a block.
func (p *Parser) Successor() *ir.Block { return p.blockNamed().block }

// define binds a name to one value or, for %name:2, several.
func (p *Parser) define(name string, pos int, values []*ir.Value) {
	if earlier := p.names.lookup(name); earlier != nil {
		p.Check(ir.WithNote(p.errorAt(pos, "redefinition of %%%s", name), p.Loc(earlier.pos), "it is first defined here"))
	}
	p.names.push(binding{name, pos, values})
	for i, v := range values {
		if p.options.Named != nil {
			p.options.Named(v, name, pos)
		}
		if len(p.names.forward) == 0 {
			continue
		}
		key := Operand{Name: name, Number: i}
		if use, ok := p.names.forward[key]; ok {
			if t := use.placeholder.Type(); t != v.Type() {
				err := p.errorAt(pos, "%v is defined as %v, but was used as %v", key, v.Type(), t)
				p.Check(ir.WithNote(err, p.Loc(use.first.Pos), "it is used here"))
			}
			use.placeholder.ReplaceUses(v)
			delete(p.names.forward, key)
		}
	}
}

// resolve returns the value that an operand names. t may be nil if the value is already defined.
func (p *Parser) resolve(operand Operand, t ir.Type) *ir.Value {
	bound := p.names.lookup(operand.Name)
	switch {
	case bound == nil:
		return p.forwardUse(operand, t)
	case bound.values == nil:
		panic(bailout{}) // its error is already reported
	case operand.Number >= len(bound.values):
		p.FailAt(operand.Pos, "%%%s has only %s", operand.Name, ir.Plural(len(bound.values), "result"))
	}
	v := bound.values[operand.Number]
	if t != nil && v.Type() != t {
		err := p.errorAt(operand.Pos, "%v is used as %v, but it is %v", operand, t, v.Type())
		p.Check(ir.WithNote(err, p.Loc(bound.pos), "it is defined here"))
	}
	return v
}

func (p *Parser) forwardUse(operand Operand, t ir.Type) *ir.Value {
	key := Operand{Name: operand.Name, Number: operand.Number}
	use, ok := p.names.forward[key]
	switch {
	case !ok && t == nil:
		p.Check(p.undefined(operand))
	case !ok:
		if p.names.forward == nil {
			p.names.forward = map[Operand]forwardUse{}
		}
		use = forwardUse{ir.Placeholder(t), operand}
		p.names.forward[key] = use
	case t != nil && use.placeholder.Type() != t:
		p.FailAt(operand.Pos, "%v is used as %v, but was used as %v before", operand, t, use.placeholder.Type())
	}
	return use.placeholder
}

func (p *Parser) undefined(operand Operand) error {
	var known []string
	if len(operand.Name) > 2 && numberOf(operand.Name) < 0 {
		known = slices.Sorted(maps.Keys(p.names.named))
	}
	known = slices.DeleteFunc(known, func(name string) bool { return name == operand.Name })
	if nearest := suggest.Nearest(operand.Name, known); nearest != "" {
		return p.errorAt(operand.Pos, "%v is not defined here; did you mean %%%s?", operand, nearest)
	}
	return p.errorAt(operand.Pos, "%v is not defined here", operand)
}

func (p *Parser) checkForwardUses() {
	byPosition := func(a, b forwardUse) int { return cmp.Compare(a.first.Pos, b.first.Pos) }
	uses := slices.SortedFunc(maps.Values(p.names.forward), byPosition)
	for _, use := range uses[:min(len(uses), maxErrors)] {
		p.errors = append(p.errors, p.undefined(use.first))
	}
}
