package bufferize_test

import (
	"strings"
	"testing"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/bufferize"
)

// sortOp is a view of an op that sorts its one operand, and also counts the swaps.
type sortOp struct{ *ir.Op }

func (sortOp) InitRange() (start, end int) { return 0, 1 }

// ownBundle has a dialect that joins bufferization as a user's would.
func ownBundle() *passes.Bundle {
	var ops ir.OpList
	anyValues := []ir.Param{{Name: "values", Arity: ir.Variadic}}
	anyResults := []ir.Param{{Name: "results", Arity: ir.Variadic}}
	dialect := ir.NewDialect(ir.Dialect{Name: "own", Ops: &ops})
	sort := ops.Add(&ir.OpDef{Name: "own.sort", Inputs: anyValues, Results: anyResults, View: ir.ViewAs[sortOp]})
	noise := ops.Add(&ir.OpDef{Name: "own.noise", Results: anyResults})
	fill := ops.Add(&ir.OpDef{Name: "own.fill", Inputs: anyValues})
	forgotten := ops.Add(&ir.OpDef{Name: "own.forgotten", Results: anyResults})
	repeat := ops.Add(&ir.OpDef{Name: "own.repeat", Regions: []ir.RegionParam{{Name: "body"}}, Traits: ir.NoTerminator})
	models := func() ir.Table[*bufferize.Model] {
		return ir.Table[*bufferize.Model]{
			sort:      bufferize.Updating(bufferize.OnBuffers),
			repeat:    bufferize.Reading(bufferize.OnBuffers),
			forgotten: bufferize.Allocating(func(*bufferize.Rewriter, *ir.Op) {}),
			noise: bufferize.Allocating(func(b *bufferize.Rewriter, op *ir.Op) {
				buffer := b.AllocateResult(op.Result(0))
				b.Do(fill, buffer)
				b.ReplaceByBuffers(op, buffer)
			}),
		}
	}
	return &passes.Bundle{Dialect: dialect, Parts: []passes.Part{bufferize.Part(models)}}
}

// bufferized returns the names of the ops that the body of a function becomes, or the error.
func bufferized(t *testing.T, source string) string {
	t.Helper()
	registry := driver.Standard().Add(ownBundle())
	module, err := driver.Read("func.func @f() {\n"+source+"\nreturn\n}", syntax.ParseOptions{Dialects: registry.Dialects})
	if err != nil {
		t.Fatal(err)
	}
	pipeline, err := registry.Parse("--one-shot-bufferize")
	if err != nil {
		t.Fatal(err)
	}
	if err := (&passes.Manager{Registry: registry}).Run(t.Context(), module, pipeline); err != nil {
		return err.Error()
	}
	var names []string
	for op := range module.Walk() {
		names = append(names, op.Name())
	}
	body := names[2 : len(names)-1] // without the module, the function and its return
	return strings.Join(body, " ")
}

func TestOpsOfAnotherDialect(t *testing.T) {
	const (
		noise = `%t = "own.noise"() : () -> tensor<f32>` + "\n"
		sort  = `%sorted, %swaps = "own.sort"(%t) : (tensor<f32>) -> (tensor<f32>, index)` + "\n"
	)
	for name, test := range map[string]struct{ source, want string }{
		"in place": {
			noise + sort + `tensor.extract %sorted[] : tensor<f32>  vector.print %swaps : index`,
			"memref.alloc own.fill own.sort memref.load vector.print",
		},
		"old value read later": {
			noise + sort + `tensor.extract %t[] : tensor<f32>`,
			"memref.alloc own.fill memref.alloc memref.copy own.sort memref.load",
		},
		"region may repeat": {
			noise + `"own.repeat"() ({` + sort + `}) : () -> ()`,
			"memref.alloc own.fill own.repeat memref.alloc memref.copy own.sort",
		},
		"a model that replaces nothing": {
			`"own.forgotten"() : () -> tensor<f32>`,
			"should end with ReplaceByBuffers",
		},
		"sizes not told": {
			`"own.noise"() : () -> tensor<?xf32>`,
			"needs a new buffer for a tensor<?xf32>, but does not tell its sizes",
		},
		"result without a destination": {
			noise + `"own.sort"(%t) : (tensor<f32>) -> (tensor<f32>, tensor<f32>)`,
			"has no destination whose buffer result #1 could take",
		},
	} {
		if got := bufferized(t, test.source); !strings.HasSuffix(got, test.want) {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}
