package arith

import (
	"math/rand/v2"
	"testing"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/ranges"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
)

// Whatever an op computes from values within its operands' ranges must lie in the range that its rule gives.
func TestRulesCoverEveryResult(t *testing.T) {
	const width = 4
	random, input := rand.New(rand.NewPCG(5, 6)), ir.Placeholder(ir.Int(width))
	someRange := func() ranges.Range {
		x, y, signed := num.NewInt(width, random.Int64()), num.NewInt(width, random.Int64()), random.IntN(2) == 0
		return scalar.Between(x.Min(y, signed), x.Max(y, signed), signed)
	}
	holds := func(r ranges.Range, n num.Int) bool {
		return r.UMin.UCmp(n) <= 0 && n.UCmp(r.UMax) <= 0 && r.SMin.Cmp(n, true) <= 0 && n.Cmp(r.SMax, true) <= 0
	}
	for _, def := range arith.Dialect.Defs() {
		rule := RangeRules()[def].Result
		for round := 0; rule != nil && def != arith.Select && round < 300; round++ {
			s := ir.State{Operands: []*ir.Value{input, input}[:len(def.Inputs)], Types: []ir.Type{input.Type()}}
			switch {
			case def == arith.CmpI:
				s.Types[0], s.Attrs = ir.I1, []ir.NamedAttr{
					ir.Named("predicate", arith.IntPredicate.Attr(int64(round%10))),
				}
			case def == arith.TruncI:
				s.Types[0] = ir.Int(2)
			case len(def.Inputs) == 1:
				s.Types[0] = ir.Int(2 + 4*(round%2))
			case def.AttrIndex("overflowFlags") >= 0:
				s.Attrs = []ir.NamedAttr{ir.Named("overflowFlags", arith.Overflow.Attr(int64(round%4)))}
			}
			op, in := ir.NewBuilder().Detached(def, s), []ranges.Range{someRange(), someRange()}
			out, kernel := rule(op, in), scalar.Of(def)(op, 0)
			for bits := range int64(1) << (2 * width) {
				x, y := num.NewInt(width, bits), num.NewInt(width, bits>>width)
				n, outcome := kernel(x, y, y)
				if holds(in[0], x) && holds(in[1], y) && outcome == scalar.Defined && !holds(out, n) {
					t.Fatalf("%s %v of %v in %v and %v in %v is %v, outside %v",
						def.Name, s.Attrs, x, in[0], y, in[1], n, out)
				}
			}
		}
	}
}
