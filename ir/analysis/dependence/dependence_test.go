package dependence_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/alias"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/builtin"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/syntax"
)

// firstNest parses a module, and returns its first loop with an analysis that knows its calls.
func firstNest(t *testing.T, source string) (*ir.Op, *dependence.Analysis) {
	t.Helper()
	dialects := ir.Registry{builtin.Dialect, fn.Dialect, arith.Dialect, affine.Dialect, memref.Dialect, scf.Dialect}
	module, err := syntax.Parse(source, syntax.ParseOptions{Dialects: dialects, AllowUnregistered: true})
	if err != nil {
		t.Fatalf("%v in\n%s", err, source)
	}
	analysis := &dependence.Analysis{}
	analysis.Distinct = alias.SurveyCalls(module).Distinct
	return ir.Collect(module, affine.For)[0], analysis
}

func randomNest(r *rand.Rand) string {
	var text strings.Builder
	term := func(depth int) string {
		sum := fmt.Sprint(r.IntN(4))
		for i := range depth {
			sum += fmt.Sprintf(" + %%i%d * %d", i, r.IntN(4)-1)
		}
		return []string{sum, sum, "(" + sum + ") mod 3", "(" + sum + ") floordiv 2"}[r.IntN(4)]
	}
	access := func(depth int) {
		if at := term(depth) + ", " + term(depth); r.IntN(2) == 0 {
			fmt.Fprintf(&text, "affine.store %%x, %%A[%s] : memref<?x?xf32>\n", at)
		} else {
			fmt.Fprintf(&text, "affine.load %%A[%s] : memref<?x?xf32>\n", at)
		}
	}
	text.WriteString("func.func @f(%A: memref<?x?xf32>, %x: f32) {\n")
	depth := 1 + r.IntN(3)
	for i := range depth {
		lower := fmt.Sprint(r.IntN(3))
		if i > 0 && r.IntN(2) == 0 {
			lower = fmt.Sprintf("affine_map<(d) -> (d - 1)>(%%i%d)", r.IntN(i))
		}
		fmt.Fprintf(&text, "affine.for %%i%d = %s to %d step %d {\n", i, lower, 2+r.IntN(5), 1+r.IntN(2))
		access(i + 1)
	}
	fmt.Fprintf(&text, "affine.if affine_set<(d) : (d - %d >= 0)>(%%i%d) {\n", r.IntN(4), r.IntN(depth))
	access(depth)
	text.WriteString("} else {\n")
	access(depth)
	return text.String() + strings.Repeat("}\n", depth+1) + "return }"
}

type edge struct {
	source, target *ir.Op
	carrier        int
}

// bruteForce compares every two events, and returns the range of each distance of each dependence.
func bruteForce(events []dependence.Event) map[edge][]expr.Range {
	edges := map[edge][]expr.Range{}
	for i, target := range events {
		for _, source := range events[:i] {
			if !source.Access.Writes && !target.Access.Writes || !slices.Equal(source.Element, target.Element) {
				continue
			}
			key, common := edge{source.Access.Op, target.Access.Op, 0}, min(len(source.Point), len(target.Point))
			for key.carrier < common && source.Point[key.carrier] == target.Point[key.carrier] {
				key.carrier++
			}
			for k := range common {
				if d := target.Point[k] - source.Point[k]; k == len(edges[key]) {
					edges[key] = append(edges[key], expr.Between(d, d))
				} else {
					edges[key][k] = expr.Between(min(d, edges[key][k].Min), max(d, edges[key][k].Max))
				}
			}
		}
	}
	return edges
}

func includes(outer, inner expr.Range) bool {
	return (!outer.HasMin || outer.Min <= inner.Min) && (!outer.HasMax || outer.Max >= inner.Max)
}

func TestAgreesWithEnumeration(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	const nests = 300
	loose := 0
	for range nests {
		source := randomNest(r)
		nest, analysis := firstNest(t, source)
		trips, err := dependence.Trace(nest, 10_000, nil)
		var events []dependence.Event
		for _, trip := range trips {
			events = append(events, trip.Events...)
		}
		got := map[edge][]expr.Range{}
		for d := range analysis.All(nest) {
			key := edge{d.Source.Op, d.Target.Op, d.Carrier}
			for i := range d.Inductions {
				got[key] = append(got[key], d.Distance(i))
			}
		}
		want := bruteForce(events)
		for key, distances := range want {
			if err != nil || !slices.EqualFunc(got[key], distances, includes) {
				t.Fatalf("got distances %v, want %v, in\n%s", got[key], distances, source)
			}
		}
		if !maps.EqualFunc(got, want, slices.Equal) {
			loose++
		}
	}
	// The solver may run out of budget on nested divisions, and then allows too much.
	if loose > nests/20 {
		t.Errorf("%d of %d answers are not exact", loose, nests)
	}
}

func TestAliasesAndViews(t *testing.T) {
	const half = "memref<8xf32, strided<[1], offset: 8>>"
	for _, test := range []struct{ name, before, body, after, want string }{
		{name: "distinct arguments", body: "affine.load %B[%i + 1] : memref<16xf32>"},
		{name: "arguments that a call overlaps", body: "affine.load %B[%i] : memref<16xf32>", want: "may overlap",
			after: "func.func @g(%m: memref<16xf32>, %x: f32) {" +
				"call @f(%m, %m, %x) : (memref<16xf32>, memref<16xf32>, f32) -> () return }"},
		{name: "cast", before: "%c = memref.cast %A : memref<16xf32> to memref<?xf32>",
			body: "affine.load %c[%i + 2] : memref<?xf32>", want: "anti dependence at distance (2)"},
		{name: "the other half", before: "%s = memref.subview %A[8] [8] [1] : memref<16xf32> to " + half,
			body: "affine.load %s[%i] : " + half},
		{name: "rows", before: "%e = memref.expand_shape %A [[0, 1]] output_shape [2, 8] : memref<16xf32> into memref<2x8xf32>",
			body: "affine.load %e[0, %i - 3] : memref<2x8xf32>", want: "flow dependence at distance (3)"},
		{name: "a buffer per trip", body: "%t = memref.alloca() : memref<f32>  affine.store %x, %t[] : memref<f32>"},
		{name: "unknown op", body: `"some.op"() : () -> ()`, want: "unknown effects"},
	} {
		nest, analysis := firstNest(t, `func.func @f(%A: memref<16xf32>, %B: memref<16xf32>, %x: f32) {`+test.before+`
			affine.for %i = 0 to 8 { affine.store %x, %A[%i] : memref<16xf32> `+test.body+` } return } `+test.after)
		err := analysis.CheckParallel(nest)
		if (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", test.name, err, test.want)
		}
	}
}

func TestALongBodyIsLeftUndecided(t *testing.T) {
	var body strings.Builder
	for column := range 150 {
		fmt.Fprintf(&body, "affine.store %%x, %%m[%%i, %d] : memref<4x150xi8>\n", column)
	}
	nest, analysis := firstNest(t, "func.func @f(%m: memref<4x150xi8>, %x: i8) { affine.for %i = 0 to 4 {"+body.String()+"} return }")
	if err := analysis.Find(nest, 1, func(*dependence.Dependence) bool { return true }); !errors.Is(err, dependence.ErrTooMany) {
		t.Errorf("got %v", err)
	}
}
