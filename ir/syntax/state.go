package syntax

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

// A State collects the parts of an op as its custom form is read. Operands are
// resolved at the end, so their types may come later or be left to inference.
type State struct {
	Def *ir.OpDef
	Pos int // of the op's name
	Loc ir.Loc

	Attrs []ir.NamedAttr
	// Regions get the definition's Terminator if they lack it. A nil region stays empty.
	Regions    []*ir.Region
	Successors []*ir.Block

	parser *Parser
	groups []group // the inputs, then the results

	operands []*ir.Value
	resolved [][]*ir.Value
	types    []ir.Type
}

type group struct {
	operands []Operand
	types    []ir.Type
	typed    bool
}

func (s *State) reset(def *ir.OpDef, pos int) {
	s.Def, s.Pos, s.Loc = def, pos, s.parser.Loc(pos)
	s.Attrs, s.Regions, s.Successors, s.operands = s.Attrs[:0], s.Regions[:0], s.Successors[:0], s.operands[:0]
	count := len(def.Inputs) + len(def.Results)
	s.groups = slices.Grow(s.groups[:0], count)[:count]
	for i := range s.groups {
		g := &s.groups[i]
		g.operands, g.types, g.typed = g.operands[:0], g.types[:0], false
	}
}

// groupIndex returns the position of an input or result among both, or -1.
func groupIndex(def *ir.OpDef, name string) int {
	if i := def.InputIndex(name); i >= 0 {
		return i
	}
	if i := def.ResultIndex(name); i >= 0 {
		return len(def.Inputs) + i
	}
	return -1
}

func groupParam(def *ir.OpDef, index int) *ir.Param {
	if index < len(def.Inputs) {
		return &def.Inputs[index]
	}
	return &def.Results[index-len(def.Inputs)]
}

// Input appends operands to the named input.
func (s *State) Input(name string, operands ...Operand) {
	g := &s.groups[s.Def.InputIndex(name)]
	g.operands = append(g.operands, operands...)
}

// Operands returns what has been read of the named input.
func (s *State) Operands(name string) []Operand { return s.groups[s.Def.InputIndex(name)].operands }

// Types appends types to the named input or result.
func (s *State) Types(name string, types ...ir.Type) {
	s.groups[groupIndex(s.Def, name)].addTypes(types...)
}

func (g *group) addTypes(types ...ir.Type) { g.types, g.typed = append(g.types, types...), true }

// TypesOf returns the types that have been given to the named input or result.
func (s *State) TypesOf(name string) []ir.Type { return s.groups[groupIndex(s.Def, name)].types }

// Set adds an attribute, unless it is nil.
func (s *State) Set(name string, value ir.Attr) { s.Attrs = append(s.Attrs, ir.Named(name, value)) }

// Attr returns an attribute that has been read, or nil.
func (s *State) Attr(name string) ir.Attr {
	for _, attr := range s.Attrs {
		if attr.Name == name && attr.Value != nil {
			return attr.Value
		}
	}
	return nil
}

// AttrDict reads the op's other attributes, if a dictionary is next.
func (s *State) AttrDict() { s.Attrs = append(s.Attrs, s.parser.OptionalDict()...) }

// AttrDictWithKeyword reads "attributes {...}" if it is next.
func (s *State) AttrDictWithKeyword() {
	if s.parser.Accept("attributes") {
		s.Attrs = append(s.Attrs, s.parser.Dict()...)
	}
}

// Region reads the op's next region.
func (s *State) Region(args ...Argument) *ir.Region {
	region := s.parser.Region(args...)
	s.Regions = append(s.Regions, region)
	return region
}

// Fail stops parsing with an error at the op. The message continues "'dialect.name' op ".
func (s *State) Fail(format string, args ...any) {
	s.parser.FailAt(s.Pos, "'%s' op "+format, append([]any{s.Def.Name}, args...)...)
}

// impliedType returns the type that constraints give a group, or nil. hops
// bounds the search, since constraints may refer to each other.
func (s *State) impliedType(index, hops int) ir.Type {
	param := groupParam(s.Def, index)
	switch g := &s.groups[index]; {
	case len(g.types) > 0:
		return g.types[0]
	case param.Type.Exactly != nil || hops == 0:
		return param.Type.Exactly
	}
	if t := s.followedType(param, hops-1); t != nil {
		return t
	}
	for i := range s.groups {
		other := &groupParam(s.Def, i).Type
		if other.From == param.Name && other.Derive == nil && len(s.groups[i].types) > 0 {
			return s.groups[i].types[0]
		}
	}
	return nil
}

func (s *State) followedType(param *ir.Param, hops int) ir.Type {
	from := param.Type.From
	if from == "" {
		return nil
	}
	var source ir.Type
	if i := groupIndex(s.Def, from); i >= 0 {
		source = s.impliedType(i, hops)
		if followed := groupParam(s.Def, i); source != nil && param.Type.Derive != nil && !followed.Type.Admits(source) {
			s.Fail("'%s' must be %v, but is %v", from, followed.Type, source)
		}
	} else if typed, ok := s.Attr(from).(ir.TypedAttr); ok {
		source = typed.Type()
	}
	t := param.Type.Follow(source)
	if t == nil && source != nil {
		s.Fail("has no type for '%s' when '%s' is %v", param.Name, from, source)
	}
	return t
}

const maxHops = 3

func (s *State) resolveOperands() {
	s.resolved = s.resolved[:0]
	for i := range s.Def.Inputs {
		g, start := &s.groups[i], len(s.operands)
		if g.typed && len(g.types) != len(g.operands) {
			s.Fail("has %s for '%s', but %s", ir.Plural(len(g.operands), "operand"), s.Def.Inputs[i].Name,
				ir.Plural(len(g.types), "type"))
		}
		var t ir.Type
		if !g.typed && len(g.operands) > 0 {
			t = s.impliedType(i, maxHops)
		}
		for j, operand := range g.operands {
			if g.typed {
				t = g.types[j]
			}
			s.operands = append(s.operands, s.parser.resolve(operand, t))
		}
		s.resolved = append(s.resolved, s.operands[start:])
	}
}

// resultTypes returns the types of all results, and whether they are all known.
func (s *State) resultTypes() (types []ir.Type, known bool) {
	s.types, known = s.types[:0], true
	for i := len(s.Def.Inputs); i < len(s.groups); i++ {
		switch g := &s.groups[i]; {
		case g.typed:
			s.types = append(s.types, g.types...)
		case groupParam(s.Def, i).Arity == ir.One:
			t := s.impliedType(i, maxHops)
			s.types = append(s.types, t)
			known = known && t != nil
		default:
			known = known && !ir.Implements[ir.TypeInferrer](s.Def)
		}
	}
	return s.types, known
}

func (s *State) checkDuplicateAttrs() {
	ir.SortByName(s.Attrs)
	s.Attrs = slices.DeleteFunc(s.Attrs, func(attr ir.NamedAttr) bool { return attr.Value == nil })
	for i := 1; i < len(s.Attrs); i++ {
		if s.Attrs[i].Name == s.Attrs[i-1].Name {
			s.Fail("has the attribute '%s' twice", s.Attrs[i].Name)
		}
	}
}

func (s *State) completeRegions(b *ir.Builder) {
	for i, region := range s.Regions {
		if region == nil {
			s.Regions[i] = &ir.Region{}
			continue
		}
		needsBlock := i < len(s.Def.Regions) && s.Def.Regions[i].Blocks == ir.OneBlock
		mayBeBare := needsBlock && s.Def.Traits&ir.NoTerminator != 0
		if region.Empty() && (s.Def.Terminator != nil || mayBeBare) {
			region.Insert(&ir.Block{}, nil)
		}
		if s.Def.Terminator == nil {
			continue
		}
		if last := region.Last().Last(); last == nil || !last.Has(ir.Terminator) {
			region.Last().Insert(b.Detached(s.Def.Terminator, ir.State{Types: []ir.Type{}}), nil)
		}
	}
}

func (s *State) build() *ir.Op {
	p, b := s.parser, &s.parser.Builder
	b.Loc, b.At = s.Loc, ir.Point{}
	if len(s.Attrs) > 1 {
		s.checkDuplicateAttrs()
	}
	s.resolveOperands()
	s.completeRegions(b)
	op := b.WithoutResults(s.Def, ir.State{
		Groups: s.resolved, Attrs: s.Attrs, Regions: s.Regions, Successors: s.Successors,
	})
	types, known := s.resultTypes()
	if !known {
		p.Check(ir.VerifyInputs(op))
		var err error
		types, err = op.InferTypes(types[:0])
		p.Check(err)
	}
	b.AddResults(op, types)
	return op
}
