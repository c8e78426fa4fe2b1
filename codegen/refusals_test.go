package codegen

import (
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
		`module attributes {llvm.module_asm = ["nop"]} {}`:                                   "no assembler",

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
