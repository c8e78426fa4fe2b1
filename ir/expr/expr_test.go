package expr

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// randomTree returns an expression over two dimensions and two symbols, with none
// of the simplifications that building it would apply.
func randomTree(r *rand.Rand, depth int, semiAffine bool) *Expr {
	if depth == 0 || r.IntN(8) == 0 {
		return []*Expr{Dim(r.IntN(2)), Dim(r.IntN(2)), Symbol(r.IntN(2)), Const(r.Int64N(13) - 4)}[r.IntN(4)]
	}
	lhs, rhs := randomTree(r, depth-1, semiAffine), Const(1+r.Int64N(4))
	if semiAffine && r.IntN(2) == 0 {
		rhs = Symbol(r.IntN(2))
	}
	switch r.IntN(10) {
	case 0, 1, 2:
		return node(KindAdd, lhs, randomTree(r, depth-1, semiAffine))
	case 3:
		return node(KindMul, Const(r.Int64N(9)-4), lhs)
	case 4:
		remainder := node(KindAdd, lhs, node(KindMul, node(KindMul, node(KindFloorDiv, lhs, rhs), rhs), Const(-1)))
		return []*Expr{remainder, node(KindAdd, node(KindAdd, Dim(0), lhs), remainder.RHS)}[r.IntN(2)]
	case 5:
		return node(KindMul, lhs, rhs)
	}
	return node(KindMul+Kind(r.IntN(4)), lhs, rhs)
}

func build(tree *Expr) *Expr {
	if !tree.IsBinary() {
		return tree
	}
	return Binary(tree.Kind, build(tree.LHS), build(tree.RHS))
}

func parenthesized(tree *Expr) string {
	if !tree.IsBinary() {
		return tree.String()
	}
	return "(" + parenthesized(tree.LHS) + operators[tree.Kind] + parenthesized(tree.RHS) + ")"
}

func TestSimplifyingKeepsValues(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	dimRanges, symbolRanges := []Range{Between(-20, 20), Between(-20, 20)}, []Range{Between(1, 6), Between(1, 6)}
	for i := range 20000 {
		tree := randomTree(r, 4, i%2 == 0)
		built := build(tree)
		simple, bounds := Simplify(built, 2, 2), built.Bounds(dimRanges, symbolRanges)
		for range 4 {
			dims, symbols := []int64{r.Int64N(41) - 20, r.Int64N(41) - 20}, []int64{1 + r.Int64N(6), 1 + r.Int64N(6)}
			want, _ := tree.Eval(dims, symbols)
			for _, e := range []*Expr{built, simple} {
				got, ok := e.Eval(dims, symbols)
				if !ok || got != want || want != 0 && want%e.LargestKnownDivisor() != 0 {
					t.Fatalf("%v became %v, which at %v%v is %d, not %d", tree, e, dims, symbols, got, want)
				}
			}
			if bounds.HasMin && want < bounds.Min || bounds.HasMax && want > bounds.Max {
				t.Fatalf("%v can be %d, outside %v", built, want, bounds)
			}
		}
	}
}

func TestPrinting(t *testing.T) {
	d0, d1, s0, huge := Dim(0), Dim(1), Symbol(0), Const(math.MaxInt64)
	for want, e := range map[string]fmt.Stringer{
		"d0 - d1 * 2":                        d0.Sub(d1.Times(2)),
		"d0 + d1 - 3":                        d1.Plus(-3).Add(d0),
		"-d0 - (d1 + s0)":                    d0.Neg().Sub(s0.Add(d1)),
		"d0 mod 4":                           d0.Sub(d0.FloorDiv(Const(4)).Times(4)),
		"d0 * 2 + d1 floordiv 4":             d0.Times(8).Add(d1).FloorDiv(Const(4)),
		"d0 + 1":                             Simplify(d0.Plus(1).Times(6).Add(d1).Sub(d1).CeilDiv(Const(6)), 2, 0),
		"9223372036854775807 + 1":            huge.Plus(1),
		"(d0 * 9223372036854775807) * 2":     Simplify(d0.Mul(huge).Times(2), 1, 0),
		"(d0)[s0] : (d0 >= 0, d0 - s0 == 0)": NewSet(1, 1, []*Expr{d0, d0.Sub(s0)}, []bool{false, true}),
		"(d0)[s0, s1] -> (d0 + s1 + s0)":     NewMap(1, 1, d0.Add(s0)).Compose(NewMap(1, 1, d0.Add(s0))),
		"(d0, d1, d2) -> (d2, d0, d1)":       PermutationMap([]int{1, 2, 0}).Inverse(),
		"(d0, d1) -> (d1, 0, d0)":            ProjectionMap(3, []int{2, 0}).InverseWithBroadcasts(),
		"(d0)[s0] -> (d0 + s0)":              NewMap(3, 1, d1.Add(Symbol(0))).CompressDims(),
	} {
		if e.String() != want {
			t.Errorf("got %v, want %s", e, want)
		}
	}
}

func TestPermutationQueries(t *testing.T) {
	m := NewMap(3, 0, Dim(2), Const(0), Dim(0))
	if m.IsProjectedPermutation() || !m.IsProjectedPermutationWithZeros() || m.IsMinorIdentityWithBroadcasts() {
		t.Errorf("%v is misjudged", m)
	}
	if permutation, ok := m.PermutationToMinorIdentity(); !ok || fmt.Sprint(permutation) != "[2 1 0]" {
		t.Errorf("%v needs %v", m, permutation)
	}
	if minor := MinorIdentityMap(3, 2); !minor.IsMinorIdentity() || minor.IsIdentity() || minor.Inverse() != nil {
		t.Errorf("%v is misjudged", minor)
	}
}

// mlirResults returns the result of each tree's map after a run of mlir-opt.
func mlirResults(t *testing.T, trees []*Expr, passes ...string) []string {
	command := exec.Command("mlir-opt-22", append(passes, "--allow-unregistered-dialect", "--mlir-print-local-scope")...)
	if command.Err != nil {
		t.Skip("mlir-opt-22 is not installed")
	}
	var source strings.Builder
	for _, tree := range trees {
		fmt.Fprintf(&source, "\"t.op\"() {m = affine_map<(d0, d1)[s0, s1] -> (%s)>} : () -> ()\n", parenthesized(tree))
	}
	command.Stdin = strings.NewReader("func.func @f() {\n" + source.String() + "return }")
	output, err := command.CombinedOutput()
	var results []string
	for _, match := range regexp.MustCompile(`-> \((.*)\)>`).FindAllSubmatch(output, -1) {
		results = append(results, string(match[1]))
	}
	if err != nil || len(results) != len(trees) {
		t.Fatalf("%v: %.500s", err, output)
	}
	return results
}

// confusesMLIR reports whether a sum has two operations on the same dimension and
// symbol. MLIR 22 takes them for one: d0 mod s0 + d0 floordiv s0 becomes (d0 mod s0) * 2.
func confusesMLIR(sum *Expr) bool {
	seen := map[[2]*Expr]bool{}
	for _, summand := range sum.Summands() {
		if e, _ := summand.term(); e.IsBinary() && e.LHS.Kind == KindDim && e.RHS.Kind == KindSymbol {
			if seen[[2]*Expr{e.LHS, e.RHS}] {
				return true
			}
			seen[[2]*Expr{e.LHS, e.RHS}] = true
		}
	}
	return false
}

func TestNestedRemaindersDoNotExplode(t *testing.T) {
	e := Dim(0)
	for i := range int64(100) {
		e = e.Mod(Const(1000 - i))
	}
	if simple := Simplify(e, 1, 0); simple != e {
		t.Errorf("%d nodes became %d", e.Size(), simple.Size())
	}
}

func TestExpressionsMatchMLIR(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	trees := make([]*Expr, 6000)
	for i := range trees {
		trees[i] = randomTree(r, 1+i%5, i%3 == 0)
	}
	for i, want := range mlirResults(t, trees) {
		if got := build(trees[i]); got.String() != want {
			t.Errorf("%s builds as %v, but in MLIR as %s", parenthesized(trees[i]), got, want)
		}
	}
	for i, want := range mlirResults(t, trees, "--affine-simplify-structures") {
		if got := Simplify(build(trees[i]), 2, 2); got.String() != want && !confusesMLIR(got) {
			t.Errorf("%v simplifies to %v, but in MLIR to %s", build(trees[i]), got, want)
		}
	}
}
