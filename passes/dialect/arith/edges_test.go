package arith_test

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/irscope/irscope/cmd/cli/clitest"
	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes/interpret"
)

// A family is some ops that are written alike, and the types to try them on. In form, T stands for the type.
type family struct {
	ops, form, result string
	types             []ir.Type
}

var (
	integers = []ir.Type{ir.I1, ir.I8, ir.I32, ir.I64}
	floats   = []ir.Type{ir.F16, ir.BF16, ir.F32, ir.F64}
	indices  = []ir.Type{ir.Index}
)

// These ops have one right result, so every way to run them must agree to the bit.
var families = []family{
	{"arith.addi arith.subi arith.muli arith.divsi arith.divui arith.remsi arith.remui arith.ceildivsi arith.ceildivui " +
		"arith.floordivsi arith.shli arith.shrsi arith.shrui arith.maxsi arith.minsi arith.maxui arith.minui math.ipowi",
		"%x, %y : T", "T", integers},
	{"math.absi math.ctlz math.cttz math.ctpop", "%x : T", "T", integers},
	{"index.divs index.divu index.rems index.remu index.ceildivs index.ceildivu index.floordivs index.shl index.shrs " +
		"index.shru index.maxs index.minu", "%x, %y", "T", indices},
	{"arith.addf arith.subf arith.mulf arith.divf arith.remf arith.maximumf arith.minimumf math.copysign",
		"%x, %y : T", "T", floats},
	{"arith.negf math.absf math.ceil math.floor math.trunc math.round math.roundeven math.sqrt", "%x : T", "T", floats},
	{"math.isnan math.isinf math.isfinite math.isnormal", "%x : T", "i1", floats},
	{"arith.fptosi arith.fptoui", "%x : T to i64", "i64", floats},
	{"arith.fptosi arith.fptoui", "%x : T to i8", "i8", floats},
	{"arith.sitofp arith.uitofp", "%x : T to f32", "f32", integers},
	{"arith.sitofp arith.uitofp", "%x : T to f64", "f64", integers},
	{"arith.sitofp arith.uitofp", "%x : T to f16", "f16", integers},
	{"arith.sitofp arith.uitofp", "%x : T to bf16", "bf16", integers},
	{"arith.truncf", "%x : T to bf16", "bf16", floats[2:]},
	{"arith.truncf", "%x : T to f16", "f16", floats[2:]},
	{"arith.extf", "%x : T to f64", "f64", floats[:3]},
}

func edgesOf(t ir.Type) (edges []ir.Attr) {
	if ir.Is[*ir.FloatType](t) {
		for _, x := range []float64{0, 0.49999999999999994, 0.5, 1.5, 2.5, 6e-8, 1e-40, 5e-324, 1 + 0x1p-8 + 0x1p-30,
			1 + 0x1p-11 + 0x1p-30, 127.5, 65504, 0x1p23 + 1, 0x1p52 + 1, 0x1p63, 3e38, math.Inf(1)} {
			edges = append(edges, ir.NewFloat(t, x), ir.NewFloat(t, -x))
		}
		return append(edges, ir.NewFloat(t, math.NaN()))
	}
	width := ir.Width(t)
	least, greatest, one := num.MinInt(width, true), num.MaxInt(width, true), num.NewInt(width, 1)
	for _, n := range []num.Int{least, least.Add(one), greatest.Sub(one), greatest} {
		edges = append(edges, ir.NewIntValue(t, n))
	}
	for _, n := range []int64{-7, -2, -1, 0, 1, 2, 7, 1<<24 + 1<<16 + 1, 1<<60 + 1<<36 + 1, 1<<60 + 1<<52 + 1} {
		edges = append(edges, ir.NewIntValue(t, num.NewInt(width, n)))
	}
	return edges
}

// shown returns the ops that print the bits of %r, with every NaN alike.
func shown(result string) string {
	width, isFloat := map[string]string{"f16": "i16", "bf16": "i16", "f32": "i32", "f64": "i64"}[result]
	if !isFloat {
		return "vector.print %r : " + result
	}
	return strings.NewReplacer("F", result, "I", width).Replace(`%bits = arith.bitcast %r : F to I
		%nan = arith.cmpf uno, %r, %r : F
		%any = arith.constant -1 : I
		%shown = arith.select %nan, %any, %bits : I
		vector.print %shown : I`)
}

// programOf returns a program that applies an op to all the edges for which it is defined, a line for each
// of these, and what the interpreter prints.
func programOf(t *testing.T, op string, f family, on ir.Type) (program string, cases []string, want string) {
	typed := strings.NewReplacer("T", on.String())
	function := fmt.Sprintf("func.func private @f(%%x: %[1]v, %%y: %[1]v) {\n%%r = %s %s\n%s\nreturn\n}\n",
		on, op, typed.Replace(f.form), shown(typed.Replace(f.result)))
	module, err := driver.Read(function, syntax.ParseOptions{Dialects: driver.Standard().Dialects})
	if err != nil {
		t.Fatal(err)
	}
	var constants, calls, printed bytes.Buffer
	machine := interpret.Of(driver.Standard()).Load(module).NewMachine(t.Context(), interp.Options{Stdout: &printed})
	edges := edgesOf(on)
	for i, x := range edges {
		fmt.Fprintf(&constants, "%%c%d = arith.constant %v\n", i, x)
		for j, y := range edges {
			if j > 0 && !strings.Contains(f.form, "%y") {
				break
			}
			if machine.Do(func() {
				machine.Call(machine.Function("f"), []interp.Value{machine.Constant(on, x), machine.Constant(on, y)})
			}) == nil {
				fmt.Fprintf(&calls, "call @f(%%c%d, %%c%d) : (%[3]v, %[3]v) -> ()\n", i, j, on)
				cases = append(cases, fmt.Sprint(x, ", ", y))
			}
		}
	}
	return fmt.Sprintf("%sfunc.func @main() {\n%s%sreturn\n}", function, &constants, &calls), cases, printed.String()
}

func TestScalarOpsAtTheirEdges(t *testing.T) {
	ways := []string{"", "--engine=interp --convert-to-llvm", "--engine=interp --arith-expand=include-bf16",
		"--engine=interp --inline --canonicalize"}
	for _, f := range families {
		for op := range strings.FieldsSeq(f.ops) {
			for _, on := range f.types {
				program, cases, want := programOf(t, op, f, on)
				for _, way := range ways {
					lines := strings.Split(clitest.Run(t, program, clitest.Flags(way)...), "\n")
					wanted := strings.Split(want, "\n")
					for i, operands := range cases {
						if i >= len(lines) || lines[i] != wanted[i] {
							got := lines[min(i, len(lines)-1)]
							t.Errorf("run %s: %s %s of %s gives %q, want %s", way, op, f.form, operands, got, wanted[i])
							break
						}
					}
				}
			}
		}
	}
}
