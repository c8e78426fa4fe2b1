package driver

import (
	"strings"
	"testing"

	"github.com/irscope/irscope/codegen"
	"github.com/irscope/irscope/driver/trial"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
)

// A mutation is a wrong pass in miniature: it puts one text in the place of another.
type mutation struct{ source, right, wrong, shows string }

const (
	threshold = `func.func @f(%x: i32, %y: i32) -> i1 {
  %limit = arith.constant 100 : i32
  %shift = arith.constant 7 : i32
  %moved = arith.addi %y, %shift : i32
  %a = arith.cmpi slt, %x, %limit : i32
  %b = arith.cmpi ugt, %moved, %limit : i32
  %both = arith.xori %a, %b : i1
  return %both : i1
}`
	thresholdOfElements = `func.func @f(%m: memref<?xf32>) {
  %limit = arith.constant 6.5 : f32
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%m : memref<?xf32>) {
  ^bb0(%x: f32):
    %below = arith.cmpf olt, %x, %limit : f32
    %y = arith.uitofp %below : i1 to f32
    linalg.yield %y : f32
  }
  return
}`
	thresholdInASet = `func.func @f(%n: index) {
  affine.if affine_set<()[n] : (n - 700 >= 0)>()[%n] {
    vector.print %n : index
  }
  return
}`
	counter = `memref.global "private" @count : memref<2xi64> = dense<5>
func.func @f(%x: i64) {
  %count = memref.get_global @count : memref<2xi64>
  %old = affine.load %count[1] : memref<2xi64>
  %new = arith.addi %old, %x : i64
  affine.store %new, %count[1] : memref<2xi64>
  return
}`
	strided = `!view = memref<?x?xi16, strided<[?, ?], offset: ?>>
func.func @f(%m: !view, %x: i16) {
  %one = arith.constant 1 : index
  %zero = arith.constant 0 : index
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : !view -> memref<i16>, index, index, index, index, index
  %same = memref.reinterpret_cast %base to offset: [%offset], sizes: [%sizes#0, %sizes#1], strides: [%strides#0, %strides#1]
    : memref<i16> to !view
  linalg.fill ins(%x : i16) outs(%same : !view)
  return
}`
	product = `func.func @f(%a: memref<?x?xi32>, %b: memref<?x?xi32>, %c: memref<?x?xi32>) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %m = memref.dim %a, %zero : memref<?x?xi32>
  %k = memref.dim %a, %one : memref<?x?xi32>
  %n = memref.dim %b, %one : memref<?x?xi32>
  affine.for %i = 0 to %m {
    affine.for %j = 0 to %n {
      affine.for %l = 0 to %k {
        %x = affine.load %a[%i, %l] : memref<?x?xi32>
        %y = affine.load %b[%l, %j] : memref<?x?xi32>
        %z = affine.load %c[%i, %j] : memref<?x?xi32>
        %p = arith.muli %x, %y : i32
        %s = arith.addi %z, %p : i32
        affine.store %s, %c[%i, %j] : memref<?x?xi32>
      }
    }
  }
  return
}`
	backwards = `func.func @f(%m: memref<4xi32, strided<[-1]>>, %x: i32) {
  affine.store %x, %m[3] : memref<4xi32, strided<[-1]>>
  return
}`
	sumUpTo = `func.func @f(%n: index) -> index {
  %zero = arith.constant 0 : index
  %sum = affine.for %i = 0 to %n iter_args(%s = %zero) -> index {
    %t = arith.addi %s, %i : index
    affine.yield %t : index
  }
  return %sum : index
}`
	manyResults = `func.func @f(%u: memref<*xf32>, %t: tensor<?xf64>, %v: vector<3xi8>) -> (tensor<?xf64>, vector<3xi8>) {
  %m = memref.cast %u : memref<*xf32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  %x = affine.load %m[1, 1] : memref<?x?xf32, strided<[?, ?], offset: ?>>
  vector.print %x : f32
  %squares = arith.mulf %t, %t : tensor<?xf64>
  %twice = arith.addi %v, %v : vector<3xi8>
  return %squares, %twice : tensor<?xf64>, vector<3xi8>
}`
)

// These have an op that may round otherwise, which excuses no change to the rest.
const (
	besideInexactOps = `func.func @f(%a: f32, %b: f32, %v: vector<4xf32>) -> (f32, f32, f32, f32) {
  %epsilon = arith.constant 1.0e-5 : f32
  %positive = arith.addf %a, %epsilon : f32
  %root = math.rsqrt %positive : f32
  %larger = arith.maximumf %a, %b : f32
  %half = arith.truncf %b : f32 to f16
  %short = arith.extf %half : f16 to f32
  %sum = vector.reduction <add>, %v : vector<4xf32> into f32
  return %root, %larger, %short, %sum : f32, f32, f32, f32
}`
	besideDeadFastMath = `func.func @f(%a: f32, %b: f32) -> i1 {
  %unused = arith.mulf %a, %b fastmath<contract> : f32
  %less = arith.cmpf olt, %a, %b : f32
  return %less : i1
}`
	deadAndOrdered = "%unused = arith.mulf %a, %b fastmath<contract> : f32\n  %less = arith.cmpf olt"
	logOfExp       = `func.func @f(%z: complex<f32>) -> complex<f32> {
  %exp = complex.exp %z : complex<f32>
  %log = complex.log %exp : complex<f32>
  return %log : complex<f32>
}`
)

const (
	rounded = `func.func @f(%x: f64) -> f64 {
  %whole = math.round %x : f64
  return %whole : f64
}`
	largestLane = `func.func @f(%v: vector<4xf32>) -> f32 {
  %largest = vector.reduction <maximumf>, %v : vector<4xf32> into f32
  return %largest : f32
}`
	asserting = `func.func @f(%x: i32) {
  %zero = arith.constant 0 : i32
  %ok = arith.cmpi sge, %x, %zero : i32
  cf.assert %ok, "negative"
  return
}`
	setAndGet = `memref.global "private" @g : memref<i32> = dense<0>
func.func @set(%x: i32) {
  %g = memref.get_global @g : memref<i32>
  memref.store %x, %g[] : memref<i32>
  return
}
func.func @f(%x: i32) -> i32 {
  %g = memref.get_global @g : memref<i32>
  %held = memref.load %g[] : memref<i32>
  %less = arith.subi %x, %held : i32
  return %less : i32
}`
)

// These are refuted only by the interpreter, which knows what a step has left alone, and can abort or make two calls.
var interpretedMutations = map[string]mutation{
	"a lost epsilon":          {besideInexactOps, "rsqrt %positive", "rsqrt %a", "result #0"},
	"a lost NaN":              {besideInexactOps, "maximumf", "maxnumf", "result #1 was NaN"},
	"a lost rounding":         {besideInexactOps, "%larger, %short,", "%larger, %b,", "result #2"},
	"an unordered comparison": {besideDeadFastMath, deadAndOrdered, "%less = arith.cmpf ult", "result #0"},
	"an angle that wraps":     {logOfExp, "return %log", "return %z", "result #0"},
	"a tie":                   {rounded, "math.round", "math.roundeven", "result #0"},
	"a lone NaN":              {largestLane, "maximumf", "maxnumf", "was NaN"},
	"a lost assertion":        {asserting, `cf.assert %ok, "negative"`, "", "and is now completed"},
	"a new assertion":         {asserting, "sge", "sgt", "and is now aborted"},
	"a global taken for 0":    {setAndGet, "return %less", "return %x", "after @set("},
}

func cutAt(bound, trips string) string {
	return "to min affine_map<()[n] -> (n, " + trips + ")>()[" + bound + "]"
}

var mutations = map[string]mutation{
	"a threshold":                {threshold, "slt", "sle", "@f(100 : i32"},
	"a threshold after a sum":    {threshold, "ugt", "uge", "93 : i32)"},
	"a threshold of elements":    {thresholdOfElements, "olt", "ole", "%arg0["},
	"a threshold in a set":       {thresholdInASet, "700", "701", "@f(700 : index)"},
	"a lost store to a global":   {counter, "affine.store %new, %count[1] : memref<2xi64>", "", "@count[1]"},
	"a stride taken for 1":       {strided, "%strides#1]", "%one]", "stride 2"},
	"rows taken for adjacent":    {strided, "[%strides#0,", "[%sizes#1,", "stride"},
	"an offset taken for 0":      {strided, "[%offset]", "[%zero]", "stride"},
	"a store below the pointer":  {backwards, "%m[3]", "%m[2]", "%arg0[2]"},
	"a loop cut at 32 trips":     {sumUpTo, "to %n", cutAt("%n", "32"), "result #0"},
	"a loop cut at 1024 trips":   {sumUpTo, "to %n", cutAt("%n", "1024"), "result #0"},
	"an outer loop cut at 256":   {product, "to %m", cutAt("%m", "256"), "%arg2[256"},
	"a middle loop cut at 256":   {product, "to %n", cutAt("%n", "256"), "%arg2[0, 256]"},
	"an inner loop cut at 256":   {product, "to %k", cutAt("%k", "256"), "%arg2["},
	"one size taken for another": {product, "%n = memref.dim %b, %one", "%n = memref.dim %a, %zero", ""},
	"a returned buffer":          {manyResults, "mulf", "addf", "result #0["},
	"a returned vector":          {manyResults, "addi", "muli", "result #1["},
	"what is printed":            {manyResults, "[1, 1]", "[1, 0]", "line 1 of the output"},
	"a fault":                    {counter, "arith.addi %old, %x", "arith.divui %old, %x", ""},
}

func mustRead(t *testing.T, source string) *ir.Op {
	t.Helper()
	module, err := Read(source, syntax.ParseOptions{Dialects: Standard().Dialects})
	if err != nil {
		t.Fatal(err)
	}
	return module
}

// testMutations requires a comparison to pass each source, and to refute its mutant.
func testMutations(t *testing.T, mutations map[string]mutation, compare func(*testing.T, *trial.Trial, *ir.Op) trial.Verdict) {
	for name, m := range mutations {
		t.Run(name, func(t *testing.T) {
			baseline, _ := trial.Start(t.Context(), Standard(), mustRead(t, m.source), trial.Options{})
			if verdict := compare(t, baseline.Fork(t.Context()), mustRead(t, m.source)); verdict.Kind != trial.Agrees {
				t.Errorf("the source itself %v", verdict)
			}
			verdict := compare(t, baseline, mustRead(t, strings.Replace(m.source, m.right, m.wrong, 1)))
			if verdict.Kind != trial.Differs || !strings.Contains(verdict.String(), m.shows) {
				t.Errorf("the mutant %v; want a difference with %q", verdict, m.shows)
			}
		})
	}
}

func TestCheckCatchesWrongPasses(t *testing.T) {
	step := func(_ *testing.T, baseline *trial.Trial, module *ir.Op) trial.Verdict {
		return baseline.Step(module, trial.Allowances{})
	}
	testMutations(t, mutations, step)
	testMutations(t, interpretedMutations, step)
}

// The mutant is never interpreted here, so it stands for a fault of the back end.
func TestCheckCatchesWrongNativeCode(t *testing.T) {
	if err := codegen.HostTarget().CanRun(); err != nil {
		t.Skip(err)
	}
	testMutations(t, mutations, func(t *testing.T, baseline *trial.Trial, module *ir.Op) trial.Verdict {
		if _, err := Lower(t.Context(), &passes.Manager{Registry: Standard()}, module, Recipe{}); err != nil {
			t.Fatal(err)
		}
		return new(Native).check(t.Context(), baseline, module)
	})
}
