package driver

import (
	"strings"
	"testing"

	"github.com/irscope/irscope/driver/trial"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/interpret"
	"github.com/irscope/irscope/passes/lower"
)

// These test that a mistake in a user's bundle is reported as what it is.

func readWith(t *testing.T, registry *passes.Registry, source string) *ir.Op {
	t.Helper()
	module, err := Read(source, syntax.ParseOptions{Dialects: registry.Dialects})
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func TestCheckBlamesAWrongConversionPattern(t *testing.T) {
	var ops ir.OpList
	same := ops.Add(&ir.OpDef{Name: "toy.same", Inputs: []ir.Param{{Name: "x"}}, Results: []ir.Param{{Name: "y"}}, Traits: ir.Pure})
	toy := ir.NewDialect(ir.Dialect{Name: "toy", Ops: &ops})
	meaning := func() interp.Support {
		return interp.Support{Ops: ir.Table[interp.Compiler]{same: interp.Giving(func(x interp.Exec) interp.Value { return x.Arg(0) })}}
	}
	wrong := lower.Pattern(same, "Double it.", func(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
		return l.Replace(op, l.Make(llvm.Add, in[0], in[0]))
	})
	conversion := &lower.Conversion{Dialect: toy, Patterns: rewrite.NewSet([]*rewrite.Pattern{wrong})}
	registry := Standard().Add(&passes.Bundle{Dialect: toy, Parts: []passes.Part{interpret.Part(meaning), lower.Part(conversion)}})
	const source = `func.func @f(%x: index) -> index {
	  %y = "toy.same"(%x) : (index) -> index
	  %z = arith.addi %x, %y : index
	  return %z : index
	}
	func.func @g(%x: index) -> index {
	  %y = call @f(%x) : (index) -> index
	  return %y : index
	}`
	for _, flags := range []string{"--convert-to-llvm", "--convert-to-llvm=filter-dialects=toy"} {
		pipeline, err := registry.Parse(flags)
		if err != nil {
			t.Fatal(err)
		}
		check := Check{
			Read:    func() (*ir.Op, error) { return readWith(t, registry, source), nil },
			Manager: func(*ir.Op) (*passes.Manager, error) { return &passes.Manager{Registry: registry}, nil },
			Recipe:  Recipe{Passes: pipeline},
			Report:  func(*passes.Step, trial.Verdict) {},
		}
		found, err := check.Run(t.Context())
		if found == nil || found.Rewrite == nil || found.Rewrite.Name != wrong.Name {
			t.Errorf("%s: found %+v, and the error %v", flags, found, err)
		}
	}
}

// carelessFold folds its op to its operand, or to the constant that this is, whatever their types.
type carelessFold struct{ *ir.Op }

func (op carelessFold) Fold(f *ir.Folding) bool {
	return f.ToAttr(f.Constants[0]) || f.ToValue(op.Operand(0))
}

// reasons is a tracer that keeps why attempts decline.
type reasons struct{ strings.Builder }

func (r *reasons) Decline(reason string, _ *ir.Value) { r.WriteString(reason + "\n") }
func (*reasons) Begin(rewrite.Attempt)                {}
func (*reasons) End(bool)                             {}
func (*reasons) Undo(int, string)                     {}

func TestAFoldOfTheWrongTypeSaysSo(t *testing.T) {
	var ops ir.OpList
	widen := ops.Add(&ir.OpDef{
		Name: "toy.widen", Inputs: []ir.Param{{Name: "x"}}, Results: []ir.Param{{Name: "y"}}, View: ir.ViewAs[carelessFold],
	})
	registry := Standard().Add(&passes.Bundle{Dialect: ir.NewDialect(ir.Dialect{Name: "toy", Ops: &ops})})
	module := readWith(t, registry, `%c = arith.constant 1 : i8
	  %x = "toy.widen"(%c) : (i8) -> i16
	  %y = "toy.widen"(%x) : (i16) -> i32`)
	var got reasons
	rw := rewrite.New()
	rw.Tracer = &got
	for _, op := range ir.Collect(module, widen) {
		rw.Fold(op)
	}
	const want = "it offers the constant 1 : i8 for a result of type i16\nit offers a value of type i16 for a result of type i32\n"
	if got.String() != want {
		t.Errorf("got:\n%swant:\n%s", &got, want)
	}
}

func TestATypeWithoutAConversionIsNamed(t *testing.T) {
	pair, odd := &ir.TypeDef{Name: "toy.pair"}, &ir.TypeDef{Name: "toy.odd"}
	toy := ir.NewDialect(ir.Dialect{Name: "toy", Types: []*ir.TypeDef{pair, odd}})
	asStruct := func(*ir.DialectType) ir.Type { return llvm.Struct(ir.I32, ir.I32) }
	conversion := &lower.Conversion{Dialect: toy, Types: map[*ir.TypeDef]lower.TypeConverter{pair: asStruct}}
	registry := Standard().Add(&passes.Bundle{Dialect: toy, Parts: []passes.Part{lower.Part(conversion)}})
	for _, written := range []string{"!toy.odd", "vector<2x!toy.pair>"} {
		module := readWith(t, registry, "func.func @f(%x: "+written+") { return }")
		_, err := Lower(t.Context(), &passes.Manager{Registry: registry}, module, Recipe{})
		if err == nil || !strings.Contains(err.Error(), written+" has no conversion") {
			t.Errorf("%s gives %v", written, err)
		}
	}
}

func TestALoweringMustNameWhatExists(t *testing.T) {
	pass := &passes.Pass{Name: "typo", Lowering: &passes.Lowering{Removes: []string{"scf", "scf.fro"}}}
	err := Standard().Add(&passes.Bundle{Passes: []*passes.Pass{pass}}).CheckLowerings()
	if err == nil || !strings.Contains(err.Error(), "the Lowering of typo names 'scf.fro'") {
		t.Errorf("got %v", err)
	}
}
