package pdll_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/irscope/irscope/cmd/cli"
	"github.com/irscope/irscope/driver"
)

const subject = `func.func @f(%a: i8, %b: i8, %m: memref<4xi8>) -> i8 {
  %one = arith.constant 1 : i8
  %difference = arith.subi %a, %b {note = "text"} : i8
  %sum = arith.addi %difference, %one : i8
  %buffer = memref.alloca() : memref<4xi8>
  memref.copy %m, %buffer : memref<4xi8> to memref<4xi8>
  %i = arith.index_cast %a : i8 to index
  %part = memref.subview %m[0] [%i] [1] : memref<4xi8> to memref<?xi8, strided<[1]>>
  memref.copy %part, %part : memref<?xi8, strided<[1]>> to memref<?xi8, strided<[1]>>
  return %sum : i8
}`

// expectEach applies each source of patterns to the subject, and looks for a text in what that prints.
func expectEach(t *testing.T, wantStatus int, cases [][2]string, flags ...string) {
	file := filepath.Join(t.TempDir(), "patterns")
	for _, c := range cases {
		patterns, want := c[0], c[1]
		if err := os.WriteFile(file, []byte(patterns), 0o600); err != nil {
			t.Fatal(err)
		}
		var printed strings.Builder
		args := append([]string{"opt", "--apply-patterns", "--patterns", file}, flags...)
		status := cli.Run(t.Context(), driver.Standard(), args, strings.NewReader(subject), &printed, &printed)
		if status != wantStatus || !strings.Contains(printed.String(), want) {
			t.Errorf("%.200s\nended with status %d and printed:\n%.400s\nwant: %s", patterns, status, &printed, want)
		}
	}
}

// inPDL returns a pattern of the pdl dialect in which %root is the subject's arith.subi of %x and %y.
func inPDL(rest string) string {
	return `pdl.pattern : benefit(1) {
	  %x = operand
	  %y = operand
	  %t = type
	  %root = operation "arith.subi"(%x, %y : !pdl.value, !pdl.value) -> (%t : !pdl.type)
	  ` + rest + "}"
}

func TestErrorsInTheSource(t *testing.T) {
	doubling := "Constraint C0(v: Value) {}\n"
	for i := range 18 {
		doubling += fmt.Sprintf("Constraint C%d(v: Value) { C%d(v); C%[2]d(v); }\n", i+1, i)
	}
	expectEach(t, 1, [][2]string{
		{``, "apply-patterns has no patterns"},
		{`#include "more.pdll"`, "1:10: error: only op definitions (.td) can be included"},
		{`let x: Value;`, "1:1: error: expected Pattern, Constraint or Rewrite"},
		{`Pattern { let x: Value; }`, "1:1: error: a pattern must end in replace, erase or rewrite"},
		{`Pattern { erase op<>; let x: Value; }`, "1:23: error: nothing may follow the statement that rewrites"},
		{`Pattern { let x; }`, "1:15: error: x needs a constraint"},
		{`Pattern { let x: Value; let x: Value; }`, "1:29: error: x is already defined\n"},
		{`Pattern => erase op<>(x: Value, x: Value);`, "1:33: error: x is already defined; to require the same thing twice"},
		{`Pattern => erase op<>(x);`, "1:23: error: x is not defined; to match anything, write x: Value"},
		{`Pattern => erase ;`, "1:18: error: expected an expression"},
		{`Pattern => erase op<arith.adi>;`, "1:21: error: unknown op 'arith.adi'; did you mean 'arith.addi'?"},
		{`Pattern => erase ();`, "1:18: error: expected Op here\n"},
		{`Pattern => erase x: Value;`, "1:18: error: expected Op here, but this is Value"},
		{`Pattern => replace op<> with x: Value;`, "1:33: error: a rewrite can't match anything new"},
		{`Pattern { let o: Op<arith.addi> = op<arith.subi>; }`, `1:18: error: this op is not "arith.addi"`},
		{`Pattern { let o = op<arith.subi>; o.carry; }`, "1:35: error: this has no member carry"},
		{`Pattern { let t = type<"i3x">; }`, "1:24: error: expected a type, but found 'i3x'"},
		{`Pattern { let t = type<"i8 i8">; }`, "1:24: error: expected the end, but found 'i8'"},
		{`Pattern { let x: IsPrime; }`, "1:18: error: there is no constraint or helper 'IsPrime'"},
		{`Pattern { IsPrime(x: Attr); }`, "1:11: error: there is no constraint or helper 'IsPrime'"},
		{`Constraint IsPrime(x: Attr);`, "1:12: error: there is no constraint or helper 'IsPrime'"},
		{`Pattern { let x: Constraint IsZero(a: Attr); }`, "1:18: error: this constraint needs a body"},
		{`Pattern { not Mine(x: Attr); }`, "1:11: error: only a built-in constraint can be negated"},
		{`Pattern { IsLess(x: Attr); }`, "1:11: error: IsLess takes 2 arguments"},
		{`Constraint C(x: Value) {`, "error: expected '}', but found the end of the input"},
		{`Constraint C(x: Value) {} Pattern { C(); }`, "1:37: error: C takes more than 0 arguments"},
		{`Constraint C() {} Pattern { C(x: Value); }`, "1:29: error: C takes 0 arguments"},
		{`Pattern => erase ` + strings.Repeat("(", 300), "error: this nests deeper than the limit of 200 levels"},
		{doubling + `Pattern { C18(x: Value); }`, "error: calls expand to more than the limit of 100000"},
		{inPDL(`rewrite %root with "Fuse"`), "6:4: error: there is no constraint or helper 'Fuse'"},
	})
}

func TestFaultsOfARewrite(t *testing.T) {
	const sub = `op<arith.subi>(x: Value, y: Value)`
	expectEach(t, 1, [][2]string{
		{`Pattern P => erase ` + sub + `;`, "the pattern P erases 'arith.subi' on line 3, which is still needed"},
		{`Pattern P => replace ` + sub + ` with (x, y);`, "replaces results of types [i8] by values of types [i8 i8]"},
		{`Pattern P => replace ` + sub + ` with op<arith.addi>(x);`, "makes an invalid op: 'arith.addi' op takes 2 operands, but has 1"},
		{
			`Pattern P { let root = ` + sub + `; rewrite root with { replace root with x; erase root; }; }`,
			"has already removed 'arith.subi' on line 3",
		},
		{
			`Pattern P { let root = ` + sub + `; rewrite root with { ConstantValue(x); }; }`,
			"calls ConstantValue, which has no result for argument #0",
		},
		{
			`Pattern P { let inner = ` + sub + `; let root = op<arith.addi>(inner, one: Value);
			 rewrite root with { replace inner with op<arith.xori>(root, y); }; }`,
			"leaves invalid IR: 'arith.xori' uses a value that is erased, or defined after it",
		},
		{inPDL(`rewrite %root with "IsZero"`), "needs a body: no built-in helper is a whole rewrite"},
		{
			inPDL(`apply_native_constraint "IsZero"(%x : !pdl.value) rewrite %root { erase %root }`),
			"calls IsZero wrongly: it takes [!pdl.attribute]",
		},
		{
			inPDL(`rewrite %root { %second = result 1 of %root replace %root with (%second : !pdl.value) }`),
			"uses something that is not bound, or a result that the op does not have",
		},
	})
}

func TestReasonsForNotMatching(t *testing.T) {
	expectEach(t, 0, [][2]string{
		{`Pattern => erase op<arith.subi>(x: Value, x);`, "argument #1 would have to be argument #0"},
		{`Pattern => erase op<arith.subi>(op<arith.muli>, y: Value);`, "argument #0 is not the result of an op"},
		{`Pattern => erase op<arith.addi>(op<arith.muli>, y: Value);`, "'arith.subi' on line 3 is not 'arith.muli'"},
		{`Pattern => erase op<arith.addi>(op<>.1, y: Value);`, "is another result of that op"},
		{`Pattern => erase op<arith.subi>(x: Value);`, "the op has 2 operands, and the pattern 1"},
		{
			`Pattern => erase op<memref.subview>(source: Value, offset: Value, sizes: ValueRange, strides: ValueRange);`,
			"the op has 0 operands in its group #1, and the pattern one",
		},
		{`Pattern => erase op<arith.subi> {fast};`, "'arith.subi' on line 3 has no attribute 'fast'"},
		{`Pattern => erase op<arith.subi> {overflowFlags = a: Attr<t: Type>};`, "#arith.overflow<none> has no type"},
		{`Pattern => erase op<arith.subi>(x: IsConstant, y: Value);`, "IsConstant does not hold for argument #0"},
		{`Pattern { let root = op<arith.addi>(x: Value, y: Value); not IsConstant(y); erase root; }`, "IsConstant holds for"},
		{
			`Pattern { let y: Value; erase op<arith.addi>(x: Value, y) {overflowFlags = ConstantValue(y)}; }`,
			"#arith.overflow<none> would have to be 1 : i8",
		},
		{
			`Pattern { let root = op<memref.alloca>(sizes: ValueRange); let user = op<>(sizes); rewrite root with { erase user; }; }`,
			"nothing in the IR stands for this part",
		},
	}, "--trace-rewrites")
}

func TestPatternsThatNoPassAppliesAreNotPassedOver(t *testing.T) {
	var printed strings.Builder
	args := []string{"opt", "--canonicalize", "--patterns", "testdata/wrong.pdll"}
	cli.Run(t.Context(), driver.Standard(), args, strings.NewReader(subject), &printed, &printed)
	if !strings.Contains(printed.String(), "no pass applies the patterns") {
		t.Errorf("there is no warning in:\n%s", &printed)
	}
}
