package driver

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/cf"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/general"
	"github.com/irscope/irscope/passes/transform"
)

// These test the errors that only a user's own dialect or pass can lead to.

// untypedLoop forgets to give its region's argument a type.
type untypedLoop struct{ *ir.Op }

func (untypedLoop) Parse(p *syntax.Parser, s *syntax.State) { s.Region(p.Argument(nil)) }
func (untypedLoop) Print(*syntax.Printer)                   {}

// givesIndex infers a result that its definition does not state.
type givesIndex struct{ *ir.Op }

func (givesIndex) InferResults() ([]ir.Type, error) { return []ir.Type{ir.Index}, nil }

// These have verifiers that panic, each at another stage.
type (
	panicsAlone     struct{ *ir.Op }
	panicsInRegions struct{ *ir.Op }
	panicsOnSymbols struct{ *ir.Op }
)

func (panicsAlone) Verify() error                       { panic("alone") }
func (panicsInRegions) VerifyRegions() error            { panic("in regions") }
func (panicsOnSymbols) VerifySymbols(*ir.Symbols) error { panic("on symbols") }

func TestOpsThatBreakTheirDefinitions(t *testing.T) {
	x, y := []ir.Param{{Name: "x"}}, []ir.Param{{Name: "y"}}
	lists := []ir.Param{{Name: "a", Arity: ir.Variadic}, {Name: "b", Arity: ir.Variadic}}
	unfit := []ir.Param{{Name: "y", Type: ir.Derived("x", func(ir.Type) ir.Type { return nil })}}
	elements := []ir.Param{{Name: "y", Type: ir.ElementOf("x")}}
	for _, c := range []struct {
		def          *ir.OpDef
		source, want string
	}{
		{&ir.OpDef{}, "toy.op", "'toy.op' has no custom form; write it in generic form"},
		{&ir.OpDef{Results: y, Format: "attr-dict"}, "toy.op", "needs a type for its result 'y'"},
		{&ir.OpDef{Inputs: x, Format: "$x attr-dict `:` type(operands)"}, "toy.op %v : i8, i8", "has 1 type too many for its operands"},
		{&ir.OpDef{Format: "attr-dict `:` type(results)"}, "toy.op : i8", "has no results, but is given types for them"},
		{&ir.OpDef{Inputs: x, Results: unfit, Format: "$x attr-dict `:` type($x)"}, "toy.op %v : i8", "has no type for 'y' when 'x' is i8"},
		{
			&ir.OpDef{Inputs: []ir.Param{{Name: "x", Type: ir.AnyVector}}, Results: elements, Format: "$x attr-dict `:` type($x)"},
			"toy.op %v : i8", "'x' must be a vector, but is i8",
		},
		{&ir.OpDef{View: ir.ViewAs[panicsAlone]}, `"toy.op"() : () -> ()`, "internal error in the verifier of 'toy.op': alone"},
		{&ir.OpDef{View: ir.ViewAs[panicsOnSymbols]}, `"toy.op"() : () -> ()`, "the verifier of 'toy.op': on symbols"},
		{
			&ir.OpDef{Regions: []ir.RegionParam{{Name: "body"}}, View: ir.ViewAs[panicsInRegions]},
			`"toy.op"() ({}) : () -> ()`, "the verifier of 'toy.op': in regions",
		},
		{&ir.OpDef{View: ir.ViewAs[untypedLoop]}, "toy.op %i {}", "%i needs a type"},
		{&ir.OpDef{Results: y, View: ir.ViewAs[givesIndex]}, `"toy.op"() : () -> i8`, "has results [i8], but its operands imply [index]"},
		{
			&ir.OpDef{Inputs: lists, Traits: ir.EqualGroups}, `"toy.op"(%v) : (i8) -> ()`,
			"has 1 operand, which its 2 lists can't share equally",
		},
		{
			&ir.OpDef{Inputs: x, Results: y, Traits: ir.SameElementType}, `"toy.op"(%v) : (i8) -> f32`,
			"of one element type, but has i8 and f32",
		},
		{
			&ir.OpDef{Inputs: x, Results: y, Traits: ir.Elementwise}, `"toy.op"(%v) : (i8) -> vector<2xi8>`,
			"needs a vector or tensor operand",
		},
	} {
		var ops ir.OpList
		c.def.Name = "toy.op"
		ops.Add(c.def)
		got := outcome("%v = arith.constant 1 : i8\n"+c.source, ir.Dialect{Name: "toy", Ops: &ops})
		if !strings.HasPrefix(got, "2:") || !strings.Contains(got, c.want) {
			t.Errorf("%s gives %s, want %s", c.source, got, c.want)
		}
	}
}

func TestAnOpMustBeNamedForItsDialect(t *testing.T) {
	var ops ir.OpList
	ops.Add(&ir.OpDef{Name: "game.op"})
	err := syntax.CheckDialect(ir.NewDialect(ir.Dialect{Name: "toy", Ops: &ops}))
	if err == nil || !strings.Contains(err.Error(), "its name does not start with 'toy.'") {
		t.Errorf("got %v", err)
	}
}

func TestParametersMustFitTheirDefinition(t *testing.T) {
	def := &ir.ParametricDef{Name: "toy.row", Params: []ir.AttrParam{{Name: "length", Kind: ir.I64Kind}}}
	for want, params := range map[string][]ir.Attr{
		"needs its parameter 'length'":                                            nil,
		"has unit for its parameter 'length', which must be a number of type i64": {ir.Unit},
	} {
		if err := def.CheckParams(params); err == nil || err.Error() != want {
			t.Errorf("%v gives %v, want %s", params, err, want)
		}
	}
}

func TestAFaultyPassIsNamed(t *testing.T) {
	const source = "func.func @f() {\ncf.br ^next\n^next:\nreturn\n}\nfunc.func @g() {\ncf.br ^next\n^next:\nreturn\n}"
	restless := rewrite.NewSet([]*rewrite.Pattern{{Name: "count", Root: cf.Br, Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
		return rw.SetAttr(op, "count", ir.NewIndex(op.IntAttr("count")+1))
	}}})
	for want, run := range map[string]func(*passes.Run) error{
		"internal error in faulty: out of ideas": func(*passes.Run) error { panic("out of ideas") },
		"2:1: error: 'cf.br' op branches to a block of another region (after faulty)": func(r *passes.Run) error {
			branches := ir.Collect(r.Op, cf.Br)
			r.Modify(branches[0], func() { branches[0].SetSuccessor(0, branches[1].Successor(0)) })
			return nil
		},
		"2:1: error: internal error in faulty: lost (in step 'wander' of 'cf.br')": func(r *passes.Run) error {
			branches := ir.Collect(r.Op, cf.Br)
			r.Try("wander", branches[0], func() bool {
				r.Try("look", branches[1], func() bool { return false })
				panic("lost")
			})
			return nil
		},
		"was still changing when the limit on iterations was reached": func(r *passes.Run) error {
			return r.Greedy(restless, rewrite.GreedyOptions{MaxRewrites: 1, MustConverge: true})
		},
	} {
		registry := Standard().Add(&passes.Bundle{Passes: []*passes.Pass{{Name: "faulty", Run: run}}})
		module, err := Read(source, syntax.ParseOptions{Dialects: registry.Dialects})
		pipeline, badFlags := registry.Parse("--faulty")
		if err != nil || badFlags != nil {
			t.Fatal(err, badFlags)
		}
		err = (&passes.Manager{Registry: registry}).Run(t.Context(), module, pipeline)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestRemovingDeadValuesNeedsPoison(t *testing.T) {
	registry := new(passes.Registry).Add(general.Bundle)
	step, err := registry.Step("remove-dead-values", "")
	if err == nil {
		_, err = (&passes.Manager{Registry: registry}).RunStep(t.Context(), mustRead(t, "module {}"), step)
	}
	if err == nil || !strings.Contains(err.Error(), "needs a dialect with poison") {
		t.Errorf("got %v", err)
	}
}

// No built-in step gives a handle to an argument of a block.
func TestAnArgumentHasNoDefiningOp(t *testing.T) {
	var ops ir.OpList
	getArguments := ops.Add(&ir.OpDef{Name: "toy.get_arguments", Inputs: []ir.Param{{Name: "root"}}, Results: []ir.Param{{Name: "values"}}})
	ofFirstFunction := func(in *transform.Interpreter, step *ir.Op) ([]transform.Payload, error) {
		function := in.Targets(step)[0].Body().First()
		return []transform.Payload{{Values: function.Body().Args()}}, nil
	}
	registry := Standard().Add(&passes.Bundle{
		Dialect: ir.NewDialect(ir.Dialect{Name: "toy", Ops: &ops}),
		Parts: []passes.Part{transform.Part(func() ir.Table[transform.Step] {
			return ir.Table[transform.Step]{getArguments: ofFirstFunction}
		})},
	})
	module := readWith(t, registry, `func.func @f(%x: i8) { return }
	module attributes {transform.with_named_sequence} {
	  transform.named_sequence @__transform_main(%root: !transform.any_op) {
	    %x = "toy.get_arguments"(%root) : (!transform.any_op) -> !transform.any_value
	    %op = transform.get_defining_op %x : (!transform.any_value) -> !transform.any_op
	    transform.yield
	  }
	}`)
	step, err := registry.Step("transform-interpreter", "")
	if err == nil {
		_, err = (&passes.Manager{Registry: registry}).RunStep(t.Context(), module, step)
	}
	if err == nil || !strings.Contains(err.Error(), "is given an argument of a block, which no op defines") {
		t.Errorf("got %v", err)
	}
}

func TestAnUntrustedPipelineWritesNoFile(t *testing.T) {
	registry, file := Standard(), filepath.Join(t.TempDir(), "snapshot.mlir")
	step, err := registry.Step("snapshot-op-locations", "filename={"+file+"}")
	if err != nil {
		t.Fatal(err)
	}
	_, err = (&passes.Manager{Registry: registry, Untrusted: true}).RunStep(t.Context(), mustRead(t, "module {}"), step)
	if _, absent := os.Stat(file); absent == nil || err == nil || !strings.Contains(err.Error(), "can't write a file here") {
		t.Errorf("got %v, and of the file %v", err, absent)
	}
}

// A large file's functions are read in parallel, on a guess at where each ends. An error must not depend on that.
func TestALargeFileHasTheErrorsOfASmallOne(t *testing.T) {
	const broken = "func.func @f() -> i8 {\n  return %missing : i8\n}\n"
	_, want := read(broken)
	_, got := read(broken + "//" + strings.Repeat("-", 300<<10))
	if want == nil || got == nil || got.Error() != want.Error() {
		t.Errorf("got %v, want %v", got, want)
	}
}
