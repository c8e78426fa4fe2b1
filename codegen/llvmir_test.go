package codegen

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/irscope/irscope/codegen/llvmir"
)

// TestLLVMAcceptsTranslations gives llvm-as the programs that the back end is tested on.
func TestLLVMAcceptsTranslations(t *testing.T) {
	assembler := tool(t, "llvm-as-22")
	sources := []string{generate(1).source(), generate(2).source(), randomNest(1).source()}
	files, _ := filepath.Glob("testdata/*/*.mlir")
	for _, file := range append(files, "runtime/runtime.mlir") {
		text, _ := os.ReadFile(file)
		sources = append(sources, string(text))
	}
	for _, source := range sources {
		var text strings.Builder
		if err := llvmir.Write(&text, parse(t, source)); err != nil {
			t.Fatal(err)
		}
		command(t, text.String(), assembler, "-o", os.DevNull)
	}
}

func TestHugeSplatIsRefused(t *testing.T) {
	module := parse(t, "llvm.mlir.global @g(dense<1> : tensor<9999999999999xi8>) : !llvm.array<9999999999999 x i8>")
	if err := llvmir.Write(new(strings.Builder), module); err == nil || !strings.Contains(err.Error(), "spell out") {
		t.Errorf("got %v, want a refusal", err)
	}
}
