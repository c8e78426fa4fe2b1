package plan_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/plan"
)

func planFor(t *testing.T, registry *passes.Registry, source, goal string) (string, error) {
	module, err := driver.Read(source, syntax.ParseOptions{Dialects: registry.Dialects})
	if err != nil {
		t.Fatal(err)
	}
	pipeline, err := plan.Lower(t.Context(), &passes.Manager{Registry: registry}, module, goal)
	return pipeline.Flags(), err
}

func TestTheRegistrysOrderChangesNoPlan(t *testing.T) {
	const source = `func.func @f(%t: tensor<4x8xf32>, %m: memref<?xf32>, %z: complex<f32>, %n: i32) -> (tensor<4x8xf32>, f32) {
	  %soft = linalg.softmax dimension(1) ins(%t : tensor<4x8xf32>) outs(%t : tensor<4x8xf32>) -> tensor<4x8xf32>
	  %grown = memref.realloc %m : memref<?xf32> to memref<16xf32>
	  %size = complex.abs %z : complex<f32>
	  %power = math.fpowi %size, %n : f32, i32
	  %error = math.erf %power : f32
	  affine.for %i = 0 to 4 {
	    %v = vector.transfer_read %grown[%i], %error : memref<16xf32>, vector<4xf32>
	    vector.print %v : vector<4xf32>
	    %old = memref.atomic_rmw mulf %error, %grown[%i] : (f32, memref<16xf32>) -> f32
	  }
	  return %soft, %error : tensor<4x8xf32>, f32
	}`
	want, err := planFor(t, driver.Standard(), source, passes.LLVM)
	if err != nil || strings.Count(want, "--") < 12 {
		t.Fatalf("the plan is %s, and the error %v", want, err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		registry := driver.Standard()
		all := registry.Passes
		random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		if got, err := planFor(t, registry, source, passes.LLVM); got != want || err != nil {
			t.Fatalf("a shuffled registry plans %s (%v), not %s", got, err, want)
		}
	}
}

func TestEachGoalHasItsOwnPasses(t *testing.T) {
	var ops ir.OpList
	add := ops.Add(&ir.OpDef{Name: "abacus.add", Inputs: arith.AddI.Inputs, Results: arith.AddI.Results})
	toAbacus := &rewrite.Pattern{Name: "add", Root: arith.AddI, Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
		return rw.Replace(op, rw.MakeAs(add, op.Type(), op.Operands()...))
	}}
	registry := driver.Standard().Add(&passes.Bundle{Dialect: fn.Dialect, FinalFor: []string{"abacus"}}, &passes.Bundle{
		Dialect: ir.NewDialect(ir.Dialect{Name: "abacus", Ops: &ops}), FinalFor: []string{"abacus"},
		Passes: []*passes.Pass{{
			Name: "to-abacus", Patterns: rewrite.NewSet([]*rewrite.Pattern{toAbacus}),
			Lowering: &passes.Lowering{Removes: []string{"arith"}, Goal: "abacus"},
		}},
	})
	const source = "func.func @f(%x: i8) -> i8 {\n%y = arith.addi %x, %x : i8\nreturn %y : i8\n}"
	for goal, want := range map[string]string{
		"abacus": "--to-abacus",
		"llvm":   "--convert-to-llvm",
		"paper":  "there is no way down to 'paper'; the goals are: abacus, llvm",
	} {
		got, err := planFor(t, registry, source, goal)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("the way to %s is %q, want %q", goal, got, want)
		}
	}
}

func TestAPassThatLeavesAnOpWithoutAReason(t *testing.T) {
	var ops ir.OpList
	ops.Add(&ir.OpDef{Name: "toy.op"})
	registry := driver.Standard().Add(&passes.Bundle{
		Dialect: ir.NewDialect(ir.Dialect{Name: "toy", Ops: &ops}),
		Passes: []*passes.Pass{{
			Name: "lower-toy", Run: func(*passes.Run) error { return nil }, Lowering: &passes.Lowering{Removes: []string{"toy"}},
		}},
	})
	const want = "'toy.op' op can't be lowered in this form: --lower-toy leaves it (--trace-rewrites says why)"
	if _, err := planFor(t, registry, `"toy.op"() : () -> ()`, passes.LLVM); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}
