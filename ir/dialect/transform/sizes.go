package transform

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/ir/syntax"
)

// sized completes an op with lists of sizes. Each list NAME has its numbers in
// static_NAME, and its handles and parameters in the input NAME.
func sized(def *ir.OpDef, lists ...string) *ir.OpDef {
	for _, name := range lists {
		def.Inputs = append(def.Inputs, Several(name, ir.Read))
		def.Attrs = append(def.Attrs, array("static_"+name))
	}
	return def
}

func sizes(name string) string { return " custom<MixedList>($" + name + ", $static_" + name + ") " }

// SizedOp is a view of an op that takes lists of sizes.
type SizedOp struct{ StepOp }

func viewSized[T ~struct{ SizedOp }](op *ir.Op) any { return T{SizedOp{StepOp{op}}} }

// A SizeList is a list of sizes as a step states it.
type SizeList struct {
	Name string
	// Static has ir.Dynamic in each place where the next of the Handles gives the size.
	Static  []int64
	Handles []*ir.Value
	// Packed, if it is not nil, stands for the whole list.
	Packed *ir.Value
}

func (s SizedOp) list(name string) SizeList {
	list := SizeList{Name: name, Static: s.IntsAttr("static_" + name), Handles: s.Inputs(name)}
	if s.Def.InputIndex("packed_"+name) >= 0 {
		list.Packed = s.Input("packed_" + name)
	}
	return list
}

func (s SizedOp) Verify() error {
	for _, input := range s.Def.Inputs {
		if s.Def.AttrIndex("static_"+input.Name) < 0 {
			continue
		}
		list := s.list(input.Name)
		if slices.ContainsFunc(list.Static, func(n int64) bool { return n < 0 && n != ir.Dynamic }) {
			return s.Errorf("can't have a negative number among its %s", list.Name)
		}
		if err := shapes.VerifyMixed(s.Op, list.Name, list.Static, list.Handles); err != nil {
			return err
		}
	}
	return nil
}

// verifyLoopResults checks that a step has a result for the tiled op, and one for each loop around that.
func (s SizedOp) verifyLoopResults(tiles SizeList) error {
	loops := len(slices.DeleteFunc(slices.Clone(tiles.Static), func(n int64) bool { return n == 0 }))
	if s.NumResults() != 1+loops {
		return s.Errorf("makes %s, one for each size but 0, so it needs %d results", ir.Plural(loops, "loop"), 1+loops)
	}
	return nil
}

// Directive supplies lists in which [n] is a size that vscale multiplies, and lists that *(%handle) may stand for.
func (SizedOp) Directive(name string) *syntax.Directive {
	if name == "Scalable" {
		return &syntax.Directive{Parse: parseScalable, Print: printScalable}
	}
	return &syntax.Directive{Parse: parsePacked, Print: printPacked}
}

func parseScalable(p *syntax.Parser, s *syntax.State, args []string) {
	var static, scalable []int64
	p.List("[", "]", func() {
		isScalable := p.Accept("[")
		size := int64(ir.Dynamic)
		if p.PeekOperand() {
			s.Input(args[0], p.Operand())
		} else {
			size = p.Int()
		}
		static = append(static, size)
		scalable = append(scalable, ir.NewBool(isScalable).Int64())
		if isScalable {
			p.Expect("]")
		}
	})
	s.Set(args[1], ir.NewDenseArray(ir.I64, static...))
	s.Set(args[2], ir.NewDenseArray(ir.I1, scalable...))
}

func printScalable(p *syntax.Printer, op *ir.Op, args []string) {
	dynamic, scalable := op.Inputs(args[0]), op.IntsAttr(args[2])
	p.Str("[")
	for i, size := range op.IntsAttr(args[1]) {
		open, closing := "", ""
		if i < len(scalable) && scalable[i] != 0 {
			open, closing = "[", "]"
		}
		p.Comma(i)
		p.MixedList(open, closing, []int64{size}, dynamic)
		if size == ir.Dynamic {
			dynamic = dynamic[1:]
		}
	}
	p.Str("]")
}

func parsePacked(p *syntax.Parser, s *syntax.State, args []string) {
	if p.Accept("*") {
		s.Input(args[0], p.OperandList("(", ")")...)
		return
	}
	static, dynamic := p.MixedList("[", "]")
	s.Input(args[1], dynamic...)
	s.Set(args[2], ir.NewDenseArray(ir.I64, static...))
}

func printPacked(p *syntax.Printer, op *ir.Op, args []string) {
	if packed := op.Input(args[0]); packed != nil {
		p.Print("*(", packed, ")")
	} else {
		p.MixedList("[", "]", op.IntsAttr(args[2]), op.Inputs(args[1]))
	}
}
