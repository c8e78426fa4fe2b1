package alias_test

import (
	"testing"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/alias"
	"github.com/irscope/irscope/ir/syntax"
)

// valuesOf reads a function, and returns its values by name.
func valuesOf(t *testing.T, source string) map[string]*ir.Value {
	t.Helper()
	values := map[string]*ir.Value{}
	_, err := driver.Read(source, syntax.ParseOptions{
		Dialects: driver.Standard().Dialects,
		Named:    func(v *ir.Value, name string, _ int) { values[name] = v },
	})
	if err != nil {
		t.Fatal(err)
	}
	return values
}

func TestAPointerStoredWhereItPointsEscapes(t *testing.T) {
	v := valuesOf(t, `func.func @f(%n: i64) {
	  %p = llvm.alloca %n x i64 : (i64) -> !llvm.ptr
	  %private = llvm.alloca %n x i64 : (i64) -> !llvm.ptr
	  llvm.store %n, %private : i64, !llvm.ptr
	  llvm.store %p, %p : !llvm.ptr, !llvm.ptr
	  %loaded = llvm.load %p : !llvm.ptr -> !llvm.ptr
	  return
	}`)
	var a alias.Analysis
	if !a.MayAlias(v["p"], v["loaded"]) {
		t.Error("the loaded pointer is the stored one")
	}
	if a.MayAlias(v["private"], v["loaded"]) {
		t.Error("a slot that is only written can't be loaded")
	}
}

func TestACycleOfViewsHasARoot(t *testing.T) {
	v := valuesOf(t, `func.func @f() {
	  return
	^unreachable:
	  %a = memref.cast %b : memref<4xf32> to memref<?xf32>
	  %b = memref.cast %a : memref<?xf32> to memref<4xf32>
	  %c = memref.cast %b : memref<4xf32> to memref<*xf32>
	  return
	}`)
	if root := alias.Root(v["c"]); root != v["a"] && root != v["b"] {
		t.Error("the root is not in the cycle")
	}
}
