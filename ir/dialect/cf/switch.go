package cf

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
)

// The attributes of a [Switch].
const (
	CaseValues   = "case_values"
	CaseSegments = "case_operand_segments"
)

// The positions of the inputs of a switch that its successors get.
const ifDefault, ifCase = 1, 2

// Switch jumps to the block that an integer selects.
var Switch = ops.Add(&ir.OpDef{
	Name:    "cf.switch",
	Summary: "Jumps to the block whose case equals the flag, or else to the default.",
	Inputs: []ir.Param{
		{Name: "flag", Type: ir.AnyInt},
		{Name: "ifDefault", Arity: ir.Variadic},
		{Name: "ifCase", Arity: ir.Variadic},
	},
	Attrs: []ir.AttrParam{
		{Name: CaseValues, Kind: ir.DenseKind, Optional: true},
		{Name: CaseSegments, Kind: ir.I32Array},
	},
	Successors: []ir.Param{{Name: "default"}, {Name: "cases", Arity: ir.Variadic}},
	Traits:     ir.Pure | ir.Terminator,
	View:       ir.ViewAs[SwitchOp],
})

// SwitchOp is a view of a [Switch], or of any op with the same inputs and attributes.
type SwitchOp struct{ *ir.Op }

// A Case is one way out of a switch. The default has no Value.
type Case struct {
	Value  ir.Attr
	Dest   *ir.Block
	Passed []*ir.Value
}

// NewSwitch inserts a switch of the given kind. The first case is the default.
func NewSwitch(b *ir.Builder, def *ir.OpDef, flag *ir.Value, cases []Case) *ir.Op {
	s := ir.State{Groups: [][]*ir.Value{{flag}, cases[0].Passed, nil}, Successors: []*ir.Block{cases[0].Dest}}
	var values []ir.Attr
	var sizes []int64
	for _, c := range cases[1:] {
		s.Groups[ifCase] = append(s.Groups[ifCase], c.Passed...)
		s.Successors = append(s.Successors, c.Dest)
		values = append(values, c.Value)
		sizes = append(sizes, int64(len(c.Passed)))
	}
	s.Attrs = CaseAttrs(flag.Type(), values, sizes)
	return b.Create(def, s)
}

// CaseAttrs returns a switch's attributes, given the value of each case and how many operands it passes.
func CaseAttrs(flag ir.Type, values []ir.Attr, sizes []int64) []ir.NamedAttr {
	attrs := []ir.NamedAttr{ir.Named(CaseSegments, ir.NewDenseArray(ir.I32, sizes...))}
	if len(values) > 0 {
		attrs = append(attrs, ir.Named(CaseValues, ir.NewDense(ir.Vector([]int64{int64(len(values))}, flag), values...)))
	}
	return attrs
}

// Cases returns the default and then each case.
func (s SwitchOp) Cases() []Case {
	cases := []Case{{Dest: s.Successor(0), Passed: s.InputGroup(ifDefault)}}
	passed := s.InputGroup(ifCase)
	for i, size := range s.CaseOperandSegments() {
		cases = append(cases, Case{s.CaseValues().(*ir.DenseAttr).At(i), s.Successor(i + 1), passed[:size:size]})
		passed = passed[size:]
	}
	return cases
}

// caseRange returns which of the operands of all cases go to one successor, other than the default.
func (s SwitchOp) caseRange(successor int) (start, end int64) {
	for _, size := range s.CaseOperandSegments()[:successor] {
		start, end = end, end+size
	}
	return start, end
}

func (s SwitchOp) Passed(successor int) []*ir.Value {
	if successor == 0 {
		return s.InputGroup(ifDefault)
	}
	if len(s.InputGroup(ifCase)) == 0 {
		return nil // without adding up the segments, of which there may be very many
	}
	start, end := s.caseRange(successor)
	return s.InputGroup(ifCase)[start:end:end]
}

func (s SwitchOp) SetPassed(successor int, values []*ir.Value) {
	if successor == 0 {
		s.SetInputs(s.Def.Inputs[ifDefault].Name, values...)
		return
	}
	start, end := s.caseRange(successor)
	passed, sizes := s.InputGroup(ifCase), slices.Clone(s.CaseOperandSegments())
	sizes[successor-1] = int64(len(values))
	s.SetInputs(s.Def.Inputs[ifCase].Name, slices.Concat(passed[:start], values, passed[end:])...)
	s.SetAttr(CaseSegments, ir.NewDenseArray(ir.I32, sizes...))
}

func (s SwitchOp) Taken(constants []ir.Attr) int {
	if s.NumSuccessors() > 1 && !ir.Is[*ir.IntAttr](constants[0]) {
		return -1
	}
	for i := range s.NumSuccessors() - 1 {
		if s.CaseValues().(*ir.DenseAttr).Bits(i) == constants[0].(*ir.IntAttr).Value {
			return i + 1
		}
	}
	return 0
}

func (s SwitchOp) Verify() error {
	cases, sizes := s.NumSuccessors()-1, s.CaseOperandSegments()
	_, total := s.caseRange(len(sizes))
	hasNegative := len(sizes) > 0 && slices.Min(sizes) < 0
	if len(sizes) != cases || total != int64(len(s.InputGroup(ifCase))) || hasNegative {
		return s.Errorf("attribute '%s' does not divide its operands among its %s", CaseSegments, ir.Plural(cases, "case"))
	}
	values, _ := s.CaseValues().(*ir.DenseAttr)
	if values == nil && cases == 0 {
		return nil
	}
	if flag := s.Flag().Type(); values == nil || values.Len() != cases || ir.ElemOf(values.Type()) != flag {
		return s.Errorf("needs a value of type %v for each of its %s", flag, ir.Plural(cases, "case"))
	}
	return nil
}

// ParseDest reads ^bb(%a, %b : i32, f32), passing the values through the named input.
func ParseDest(p *syntax.Parser, s *syntax.State, input string) (passed int64) {
	s.Successors = append(s.Successors, p.Successor())
	if !p.Accept("(") {
		return 0
	}
	operands := p.Operands()
	p.Expect(":")
	s.Input(input, operands...)
	s.Types(input, p.Types()...)
	p.Expect(")")
	return int64(len(operands))
}

// PrintDest writes what [ParseDest] reads.
func PrintDest(p *syntax.Printer, c Case) {
	p.Successor(c.Dest)
	if len(c.Passed) > 0 {
		p.Print("(", c.Passed, " : ", ir.TypesOf(c.Passed), ")")
	}
}

func (SwitchOp) Parse(p *syntax.Parser, s *syntax.State) {
	s.Input("flag", p.Operand())
	p.Expect(":")
	flag := p.TypeOf(ir.AnyInt)
	s.Types("flag", flag)
	p.Expect(",", "[", "default", ":")
	ParseDest(p, s, "ifDefault")
	var values []ir.Attr
	var sizes []int64
	for p.Accept(",") {
		values = append(values, ir.NewInt(flag, p.Int()))
		p.Expect(":")
		sizes = append(sizes, ParseDest(p, s, "ifCase"))
	}
	p.Expect("]")
	s.Attrs = append(s.Attrs, CaseAttrs(flag, values, sizes)...)
	s.AttrDict()
}

func (s SwitchOp) Print(p *syntax.Printer) {
	p.Print(" ", s.Flag(), " : ", s.Flag().Type(), ", [")
	for _, c := range s.Cases() {
		if c.Value == nil {
			p.Newline()
			p.Str("  default")
		} else {
			p.Str(",")
			p.Newline()
			p.Print("  ", c.Value.(*ir.IntAttr).Value.Int64())
		}
		p.Str(": ")
		PrintDest(p, c)
	}
	if s.NumSuccessors() > 1 {
		p.Newline()
	}
	p.Str("]")
	p.AttrDict(s.Op, CaseValues, CaseSegments)
}
