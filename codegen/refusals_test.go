package codegen

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/irscope/irscope/codegen/llvmir"
)

// TestRefusals checks that what would be compiled wrongly, or be dropped, is an error.
func TestRefusals(t *testing.T) {
	const body = " { llvm.return }"
	for source, want := range map[string]string{
		"llvm.func win64cc @f()": "calling convention win64cc",
		"llvm.func @f() { llvm.call musttail @f() : () -> () llvm.return }":                  "tail call",
		"llvm.func @f(!llvm.ptr {llvm.nest})":                                                "llvm.nest",
		"llvm.func @f(!llvm.ptr {llvm.swiftself})":                                           "llvm.swiftself",
		"llvm.func @f(f32 {llvm.signext})":                                                   "does not suit",
		"llvm.func @f(!llvm.ptr {llvm.byval = !llvm.array<99999999 x i8>})":                  "by value",
		"llvm.func @f(!llvm.ptr<256>)":                                                       "!llvm.ptr<256>",
		`llvm.func @f() attributes {passthrough = ["naked"]}` + body:                         "naked",
		`llvm.func @f() attributes {instrument_function_entry = "g"}` + body:                 "instrument_function_entry",
		`llvm.func @f() attributes {section = ".init"}` + body:                               "section",
		`llvm.func @f() attributes {section = "a\0Anop"}` + body:                             "section",
		`llvm.func @"a;b"()` + body:                                                          "would misread",
		`llvm.func @".LB0_1"()` + body:                                                       "label",
		`llvm.mlir.global @g(1 : i8) {section = ".rodata.g"} : i8`:                           "is written to",
		"llvm.mlir.global @g(1 : i8) {alignment = 3} : i8":                                   "power of two",
		"llvm.mlir.global appending @g(dense<1> : tensor<1xi8>) : !llvm.array<1 x i8>":       "appending",
		"llvm.mlir.global @g(dense<1> : tensor<500000000xi8>) : !llvm.array<500000000 x i8>": "256 MiB",
		`module attributes {llvm.target_triple = "x86_64-pc-windows-msvc"} {}`:               "not Linux",
		`module attributes {llvm.data_layout = "e-i64:32"} {}`:                               "i64:32",
		`module attributes {dlti.dl_spec = "index = 64"} {}`:                                 "state the layout as llvm.data_layout",
		`module attributes {llvm.module_asm = ["nop"]} {}`:                                   "no assembler",

		"llvm.func @f(!llvm.ptr, !llvm.ptr, !llvm.ptr {llvm.sret = i64})": "on its first or second argument",
		"llvm.func @f() -> (!llvm.ptr {llvm.byval = i64})":                "on its result",
		callWithBundle:                                     "operand bundles",
		"llvm.func @f(%x: i8, ...)" + body:                 "defines a variadic function",
		"llvm.func @f(%a: !llvm.array<99999 x i8>)" + body: "scalars and vectors in it",
		`llvm.mlir.global @g(1 : i8) {section = "s"} : i8 llvm.func @f() attributes {section = "s"}` + body: "would mix code and data",
		`llvm.mlir.global @g(dense_resource<absent> : tensor<1xi8>) : !llvm.array<1 x i8>`:                  "kind of constant",
		"llvm.mlir.global_ctors ctors = [@absent], priorities = [0 : i32], data = [#llvm.zero]":             "needs a function",

		"%outside = llvm.mlir.zero : i8": "is not supported by the back end",

		"llvm.mlir.global @g(#llvm.zero) : !llvm.array<99999999999999 x i64>":                                  "which is too large",
		"llvm.mlir.global @g(#llvm.zero) : !llvm.struct<(array<999999999999 x i8>, array<999999999999 x i8>)>": "which is too large",
		inMain("%x = llvm.mlir.zero : vector<4096xi3> llvm.bitcast %x : vector<4096xi3> to vector<1536xi8>"):   "packs the lanes",
		inMain("%n = llvm.mlir.constant(1) : i64 llvm.alloca inalloca %n x i8 : (i64) -> !llvm.ptr"):           "is inalloca",

		"llvm.func @f() { builtin.unrealized_conversion_cast to i8 llvm.return }": "is not in the llvm dialect",

		inMain("%x = llvm.mlir.zero : f64 llvm.intr.experimental.constrained.fptrunc %x upward ignore : f64 to f32"): "rounds upward",
		inMain("%x = llvm.mlir.zero : vector<4xi8> llvm.intr.vector.extract %x[4] : vector<2xi8> from vector<4xi8>"): "names lanes",
		addressTimesItself: "cannot compute before the program runs",

		"llvm.func @f(%p: !llvm.ptr) { llvm.load %p atomic acquire {alignment = 16} : !llvm.ptr -> i128 llvm.return }": "atomic",
	} {
		p, err := Compile(parse(t, source), Options{Target: X86V3})
		if err == nil {
			err = p.WriteAssembly(io.Discard, ATT)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", source, err, want)
		}
	}
}

const callWithBundle = `llvm.func @f() {
  "llvm.call"() <{callee = @f, operandSegmentSizes = array<i32: 0, 0>, op_bundle_sizes = array<i32: 0>, op_bundle_tags = ["deopt"]}>
    : () -> ()
  llvm.return
}`

const addressTimesItself = `llvm.mlir.global @g() : i64 {
  %p = llvm.mlir.addressof @g : !llvm.ptr
  %n = llvm.ptrtoint %p : !llvm.ptr to i64
  %square = llvm.mul %n, %n : i64
  llvm.return %square : i64
}`

func TestWhatLLVMIRCannotSayIsRefused(t *testing.T) {
	for source, want := range map[string]string{
		addressTimesItself: "is not a constant in LLVM IR",
		`llvm.mlir.global @g(dense_resource<absent> : tensor<1xi8>) : !llvm.array<1 x i8>`: "kind of constant that has no translation",
		callWithBundle: "operand bundles",

		"llvm.func @f() { builtin.unrealized_conversion_cast to i8 llvm.return }": "has no translation to LLVM IR",

		"llvm.func @f(!llvm.struct<(index)>)": "uses the type index",
		`llvm.mlir.global @g() : !llvm.array<2 x i8> {
		  %both = llvm.mlir.constant(dense<[1, 2]> : tensor<2xi8>) : !llvm.array<2 x i8>
		  %one = llvm.mlir.constant(3 : i8) : i8
		  %changed = llvm.insertvalue %one, %both[0] : !llvm.array<2 x i8>
		  llvm.return %changed : !llvm.array<2 x i8>
		}`: "inserts into a constant that has a value already",
	} {
		if err := llvmir.Write(io.Discard, parse(t, source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", source, err, want)
		}
	}
}

func TestWhatCannotRunIsRefused(t *testing.T) {
	const main = " llvm.func @main() { llvm.return }"
	for source, want := range map[string]string{
		"llvm.func @other() { llvm.return }":                                    "there is no function @main to run",
		"llvm.func @main(%x: i8) { llvm.return }":                               "since it takes arguments",
		"llvm.mlir.global @g(#llvm.zero) : !llvm.array<400000000 x i8>" + main:  "globals exceed its limit of 256 MiB",
		"llvm.mlir.global @g(#llvm.zero) : !llvm.array<1100000000 x i8>" + main: "more than 1 GiB",
		inMain("%three = llvm.mlir.constant(3 : i32) : i32 llvm.call @exit(%three) : (i32) -> ()") +
			" llvm.func @exit(i32)": "exited with status 3",
		inMain("%n = llvm.mlir.constant(9999) : i64 %p = llvm.mlir.zero : !llvm.ptr "+
			"llvm.call @printMemrefF32(%n, %p) : (i64, !llvm.ptr) -> ()") +
			" llvm.func @printMemrefF32(i64, !llvm.ptr)": "a buffer of rank 9999",
		inMain(`%n = llvm.mlir.constant(17000000) : i64
		  %letter = llvm.mlir.constant(65 : i8) : i8
		  %text = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
		  "llvm.intr.memset"(%text, %letter, %n) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
		  llvm.call @puts(%text) : (!llvm.ptr) -> ()`): "a string of more than 16 MiB",
	} {
		p := compileText(t, source, Options{Target: hostOrSkip(t)})
		if _, err := p.Run(t.Context(), RunOptions{Memory: 256 << 20}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", source, err, want)
		}
	}
}

func TestAnObjectHasFewSections(t *testing.T) {
	var source strings.Builder
	for i := range 30001 {
		fmt.Fprintf(&source, "llvm.mlir.global @g%d(1 : i8) {section = \"s%[1]d\"} : i8\n", i)
	}
	if _, err := compileText(t, source.String(), Options{}).Object(); err == nil || !strings.Contains(err.Error(), "30000 sections") {
		t.Errorf("got %v", err)
	}
}

func TestTranslationDropsNoAttribute(t *testing.T) {
	for _, source := range []string{
		"llvm.func @f(!llvm.ptr {llvm.swiftself})",
		`llvm.func @f() attributes {garbageCollector = "shadow-stack"}`,
		"llvm.func @f() attributes {passthrough = [1]}",
	} {
		if err := llvmir.Write(io.Discard, parse(t, source)); err == nil || !strings.Contains(err.Error(), "no translation") {
			t.Errorf("%s: got %v, want a refusal", source, err)
		}
	}
}
