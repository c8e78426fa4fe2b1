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
		def.Inputs, def.Attrs = append(def.Inputs, several(name, ir.Read)), append(def.Attrs, array("static_"+name))
	}
	def.View = func(op *ir.Op) any { return SizedOp{StepOp{op}} }
	return def
}

func sizes(name string) string { return " custom<MixedList>($" + name + ", $static_" + name + ") " }

// SizedOp is a view of an op that takes lists of sizes.
type SizedOp struct{ StepOp }

func (s SizedOp) Verify() error {
	for i, input := range s.Def.Inputs {
		if name := "static_" + input.Name; s.Def.AttrIndex(name) >= 0 {
			static := s.IntsAttr(name)
			if slices.ContainsFunc(static, func(n int64) bool { return n < 0 && n != ir.Dynamic }) {
				return s.Errorf("can't have a negative number among its %s", input.Name)
			}
			if err := shapes.VerifyMixed(s.Op, input.Name, static, s.InputGroup(i)); err != nil {
				return err
			}
		}
	}
	return s.verifyLoops()
}

func (s SizedOp) verifyLoops() error {
	if s.Is(TileForall) && s.Input("packed_num_threads") == nil && s.Input("packed_tile_sizes") == nil &&
		(len(s.IntsAttr("static_num_threads")) == 0) == (len(s.IntsAttr("static_tile_sizes")) == 0) {
		return s.Errorf("needs either 'num_threads' or 'tile_sizes'")
	}
	tiles := s.IntsAttr("static_sizes")
	if s.Is(Fuse) && !s.HasAttr("use_forall") {
		tiles = s.IntsAttr("static_tile_sizes")
	} else if !s.Is(TileFor) {
		return nil
	}
	loops := len(slices.DeleteFunc(slices.Clone(tiles), func(n int64) bool { return n == 0 }))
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
		size, isScalable := int64(ir.Dynamic), p.Accept("[")
		if p.PeekOperand() {
			s.Input(args[0], p.Operand())
		} else {
			size = p.Int()
		}
		static, scalable = append(static, size), append(scalable, ir.NewBool(isScalable).Int64())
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
