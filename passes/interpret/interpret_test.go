package interpret_test

// These tests teach the interpreter a dialect of fractions, through public names alone.

import (
	"math/big"
	"strings"
	"testing"

	"github.com/irscope/irscope/cmd/cli"
	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/interpret"
	"github.com/irscope/irscope/passes/lower"
)

var (
	ops      ir.OpList
	fraction = &ir.TypeDef{Name: "q.q", Summary: "A fraction."}
	dialect  = ir.NewDialect(ir.Dialect{Name: "q", Summary: "Fractions.", Ops: &ops, Types: []*ir.TypeDef{fraction}})

	makeOp      = define("q.make", ir.Pure)
	numerator   = define("q.numerator", ir.Pure)
	denominator = define("q.denominator", ir.Pure)
	mul         = define("q.mul", ir.Pure)
	scale       = define("q.scale", 0) // source, factor, destination
)

func define(name string, traits ir.Traits) *ir.OpDef {
	return ops.Add(&ir.OpDef{
		Name: name, Summary: "An op on fractions.", Traits: traits,
		Inputs:  []ir.Param{{Name: "inputs", Arity: ir.Variadic}},
		Results: []ir.Param{{Name: "outputs", Arity: ir.Variadic}},
	})
}

func pair(*ir.DialectType) ir.Type { return llvm.Struct(ir.I64, ir.I64) }

// reduced takes only small numbers, so that no product overflows.
func reduced(_ *ir.DialectType, v interp.Value) (interp.Value, bool) {
	n, d := v.Elems()[0].Bits.Int64(), v.Elems()[1].Bits.Int64()
	if d == 0 || min(n, d) < -1<<20 || max(n, d) > 1<<20 {
		return v, false
	}
	r := big.NewRat(n, d)
	return interp.List(interp.Int(64, r.Num().Int64()), interp.Int(64, r.Denom().Int64())), true
}

func product(x interp.Exec, a, b interp.Value) interp.Value {
	p, q := x.Ints(a.Elems()), x.Ints(b.Elems())
	return interp.List(interp.Int(64, p[0]*q[0]), interp.Int(64, p[1]*q[1]))
}

func runScale(x interp.Exec) {
	source, factor, dest := x.Arg(0), x.Arg(1), x.Writable(x.Arg(2))
	for at := range x.Points(source.Shape()) {
		x.Set(dest, at, product(x, x.Element(source, at), factor))
	}
	x.Finish(dest)
}

var compilers = ir.Table[interp.Compiler]{
	makeOp:      interp.Giving(func(x interp.Exec) interp.Value { return interp.List(x.Args()...) }),
	numerator:   interp.Giving(func(x interp.Exec) interp.Value { return x.Arg(0).Elems()[0] }),
	denominator: interp.Giving(func(x interp.Exec) interp.Value { return x.Arg(0).Elems()[1] }),
	mul:         interp.Giving(func(x interp.Exec) interp.Value { return product(x, x.Arg(0), x.Arg(1)) }).SpreadingPoison(),
	scale:       interp.Doing(runScale),
}

// conversion keeps the numerator in one field of a struct, and the denominator in the other.
func conversion(top int64) *lower.Conversion {
	pack := func(l lower.Rewriter, op *ir.Op, n, d *ir.Value) bool {
		empty := l.MakeWith(llvm.Poison, pair(nil), nil)
		return l.Replace(op, l.InsertValue(l.InsertValue(empty, n, top), d, 1-top))
	}
	return &lower.Conversion{
		Dialect: dialect,
		Types:   map[*ir.TypeDef]lower.TypeConverter{fraction: pair},
		Patterns: rewrite.NewSet([]*rewrite.Pattern{
			lower.Pattern(makeOp, "Fill a struct.", func(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
				return pack(l, op, in[0], in[1])
			}),
			lower.Pattern(mul, "Multiply each field.", func(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
				field := func(i int64) *ir.Value { return l.Make(llvm.Mul, l.ExtractValue(in[0], i), l.ExtractValue(in[1], i)) }
				return pack(l, op, field(top), field(1-top))
			}),
		}),
	}
}

// dropFactor is right only if the factor is 1.
var dropFactor = &passes.Pass{
	Name:    "drop-factor",
	Summary: "Replaces each product by its first operand.",
	Patterns: rewrite.NewSet([]*rewrite.Pattern{{
		Name: "drop-factor", Doc: "Keep the first operand.", Root: mul,
		Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool { return rw.Replace(op, op.Operand(0)) },
	}}),
}

// A variant is one way to describe the type and to lower it.
type variant struct {
	described interp.Type
	top       int64
}

var (
	kept       = variant{described: interp.Type{HeldAs: pair, KeptWhenLowered: true, Normalize: reduced}}
	upsideDown = variant{described: interp.Type{HeldAs: pair, Normalize: reduced}, top: 1}
	unknown    = variant{}
)

// expect runs a command on a program, and looks for some texts in what it prints.
func (v variant) expect(t *testing.T, program string, args []string, wanted ...string) {
	t.Helper()
	registry := driver.Standard().Add(&passes.Bundle{
		Dialect: dialect,
		Passes:  []*passes.Pass{dropFactor},
		Parts: []passes.Part{lower.Part(conversion(v.top)), interpret.Part(func() interp.Support {
			return interp.Support{Ops: compilers, Types: map[*ir.TypeDef]interp.Type{fraction: v.described}}
		})},
	})
	var printed strings.Builder
	cli.Run(t.Context(), registry, args, strings.NewReader(program), &printed, &printed)
	for _, want := range wanted {
		if !strings.Contains(printed.String(), want) {
			t.Errorf("%v prints\n%swhich lacks %q", args, &printed, want)
		}
	}
}

var interpreted = []string{"run", "--engine=interp"}

func inMain(body string) string {
	return `func.func private @show(%x: !q.q) {
  %n = "q.numerator"(%x) : (!q.q) -> i64
  %d = "q.denominator"(%x) : (!q.q) -> i64
  %both = vector.from_elements %n, %d : vector<2xi64>
  vector.print %both : vector<2xi64>
  return
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %two = arith.constant 2 : i64
  %three = arith.constant 3 : i64
  %x = "q.make"(%two, %three) : (i64, i64) -> !q.q
  ` + body + `
  return
}`
}

func TestAValuePassesThroughLoopsBranchesAndCalls(t *testing.T) {
	kept.expect(t, inMain(`%cube = scf.for %i = %c0 to %c2 step %c1 iter_args(%p = %x) -> !q.q {
	    %next = "q.mul"(%p, %x) : (!q.q, !q.q) -> !q.q
	    scf.yield %next : !q.q
	  }
	  %less = arith.cmpi slt, %two, %three : i64
	  %chosen = arith.select %less, %cube, %x : !q.q
	  cf.cond_br %less, ^end(%chosen : !q.q), ^end(%x : !q.q)
	^end(%last: !q.q):
	  call @show(%last) : (!q.q) -> ()`), interpreted, "( 8, 27 )\n")
}

func TestOneFunctionServesTensorsAndMemrefs(t *testing.T) {
	kept.expect(t, inMain(`%t = tensor.splat %x : tensor<2x!q.q>
	  %u = "q.scale"(%t, %x, %t) : (tensor<2x!q.q>, !q.q, tensor<2x!q.q>) -> tensor<2x!q.q>
	  %m = memref.alloca() : memref<2x!q.q>
	  "q.scale"(%u, %x, %m) : (tensor<2x!q.q>, !q.q, memref<2x!q.q>) -> ()
	  %old = tensor.extract %t[%c1] : tensor<2x!q.q>
	  %new = memref.load %m[%c1] : memref<2x!q.q>
	  call @show(%old) : (!q.q) -> ()
	  call @show(%new) : (!q.q) -> ()`), interpreted, "( 2, 3 )\n( 8, 27 )\n")
}

func TestPoisonSpreadsUntilItIsSeen(t *testing.T) {
	kept.expect(t, inMain(`%p = ub.poison : !q.q
	  %y = "q.mul"(%p, %x) : (!q.q, !q.q) -> !q.q
	  call @show(%x) : (!q.q) -> ()
	  call @show(%y) : (!q.q) -> ()`), interpreted, "( 2, 3 )\n", "'ub.poison' op is poison, and 'vector.print'")
}

const multiplying = `func.func @f(%x: !q.q, %m: memref<?x!q.q>) -> (!q.q, i1) {
  %c0 = arith.constant 0 : index
  %true = arith.constant true
  %y = memref.load %m[%c0] : memref<?x!q.q>
  %z = "q.mul"(%x, %y) : (!q.q, !q.q) -> !q.q
  memref.store %z, %m[%c0] : memref<?x!q.q>
  return %z, %true : !q.q, i1
}`

func TestCheckMakesUpAndComparesValues(t *testing.T) {
	kept.expect(t, multiplying, []string{"check", "--drop-factor"}, "drop-factor: changes the result of @f([")
	kept.expect(t, multiplying, []string{"check", "--drop-factor", "--args=[1, 2], [[3, 5], [1, 1]]"},
		"@f([1, 2], [[3, 5], [1, 1]]): result #0[0] was 3, and is now 1")
	kept.expect(t, `func.func @f(%t: tensor<?x2x!q.q>, %x: !q.q) -> tensor<?x2x!q.q> {
	  %y = "q.mul"(%x, %x) : (!q.q, !q.q) -> !q.q
	  %u = "q.scale"(%t, %y, %t) : (tensor<?x2x!q.q>, !q.q, tensor<?x2x!q.q>) -> tensor<?x2x!q.q>
	  return %u : tensor<?x2x!q.q>
	}`, []string{"check", "--drop-factor"}, "drop-factor: changes the result", "result #0[0, 0] was")
}

func TestCheckComparesUsualForms(t *testing.T) {
	kept.expect(t, `func.func @f(%x: !q.q) -> !q.q {
	  %two = arith.constant 2 : i64
	  %one = "q.make"(%two, %two) : (i64, i64) -> !q.q
	  %y = "q.mul"(%x, %one) : (!q.q, !q.q) -> !q.q
	  return %y : !q.q
	}`, []string{"check", "--drop-factor"}, "drop-factor: agrees on")
}

func TestCheckFollowsOnlyATypeThatIsKept(t *testing.T) {
	kept.expect(t, multiplying, []string{"check", "--convert-to-llvm"}, "convert-to-llvm: agrees on")
	upsideDown.expect(t, multiplying, []string{"check", "--convert-to-llvm"},
		"convert-to-llvm: could not run", "the dialect of !q.q does not say that its bits are kept")
	upsideDown.expect(t, inMain("%y = builtin.unrealized_conversion_cast %x : !q.q to !llvm.struct<(i64, i64)>"),
		interpreted, "converts a !q.q, whose dialect does not say that its bits are kept")
}

func TestCheckFindsAConversionThatBreaksThePromise(t *testing.T) {
	variant{kept.described, 1}.expect(t, `func.func @f(%n: i64, %d: i64) -> !q.q {
	  %x = "q.make"(%n, %d) : (i64, i64) -> !q.q
	  return %x : !q.q
	}`, []string{"check", "--convert-to-llvm"}, "convert-to-llvm: changes the result")
}

func TestATypeThatIsNotDescribed(t *testing.T) {
	unknown.expect(t, inMain("call @show(%x) : (!q.q) -> ()"), interpreted, "( 2, 3 )\n")
	unknown.expect(t, inMain("%m = memref.alloca() : memref<!q.q> memref.store %x, %m[] : memref<!q.q>"),
		interpreted, "whose type does not say how it is held")
	unknown.expect(t, "func.func @f(%x: !q.q) { return }", []string{"check", "--cse"}, "no value can be made up")
	unknown.expect(t, multiplying, []string{"check", "--cse"}, "returns a !q.q, whose values can't be compared")
}

func TestListsOfArgumentsMustFit(t *testing.T) {
	for _, arguments := range []string{"[1], []", "[1, 2, 3], []"} {
		kept.expect(t, multiplying, []string{"check", "--cse", "--args=" + arguments}, "this list must have a length of 2")
	}
}
