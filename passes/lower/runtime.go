package lower

import (
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/rewrite"
)

// A lowered program calls the C library and the runtime. Their functions, and the texts that they are passed, are
// declared at the top of the module, on first use.

// SymbolTable returns the op whose symbols are visible at the insertion point.
func SymbolTable(rw *rewrite.Rewriter) *ir.Op {
	parent := rw.At.Block.Parent()
	if parent.Has(ir.SymbolTable) {
		return parent
	}
	return parent.Enclosing(ir.SymbolTable)
}

// Declare adds a symbol at the top of the module, unless one has that name.
func Declare(rw *rewrite.Rewriter, name string, build func(b *ir.Builder) *ir.Op) {
	table := SymbolTable(rw)
	rw.Outside(func(rw *rewrite.Rewriter) {
		if rw.Symbols.In(table, name) == nil {
			rw.At = ir.AtStart(table.Body())
			rw.Symbols.Add(build(&rw.Builder))
		}
	})
}

// CallLibrary inserts a call of a function of the C library or the runtime, which it
// declares. It returns the result, or nil if that is of type void.
func (l Rewriter) CallLibrary(name string, result ir.Type, args ...*ir.Value) *ir.Value {
	signature := llvm.Function(result, ir.TypesOf(args), false)
	Declare(l.Rewriter, name, func(b *ir.Builder) *ir.Op { return llvm.Declare(b, name, signature).Op })
	callee := libraryFunction{SymbolTable(l.Rewriter), name}
	l.Outside(func(*rewrite.Rewriter) { l.job.called[callee] = true })
	call := llvm.NewCall(&l.Builder, name, signature.Results(), args...)
	if result == llvm.Void {
		return nil
	}
	return call.Result(0)
}

// A libraryFunction is a name in a module that a conversion has called, expecting a library to define it.
type libraryFunction struct {
	table *ir.Op
	name  string
}

// HookPrefix starts the names of the library functions that a program may define for itself, such as an allocator.
const HookPrefix = "_mlir_memref_to_llvm_"

// checkLibraryNames returns an error if the program defines a symbol that the new calls take for a library's.
func (j *job) checkLibraryNames(root *ir.Op) error {
	if len(j.called) == 0 {
		return nil
	}
	for op := range root.Region(0).Ops() {
		if op.Has(ir.SymbolTable) {
			if err := j.checkLibraryNames(op); err != nil {
				return err
			}
			continue
		}
		name := op.SymbolName()
		isCalled := j.called[libraryFunction{root, name}]
		isDeclaration := ir.Implements[ir.Callable](op.Def) && op.Region(0).Empty()
		if isCalled && !isDeclaration && !strings.HasPrefix(name, HookPrefix) {
			return op.Errorf("is named @%s, which the lowered program needs for the library's function: rename it", name)
		}
	}
	return nil
}

// CString inserts the address of a new global that holds text and a zero byte. If its name is taken, it gets another.
func (l Rewriter) CString(name, text string) *ir.Value {
	length := int64(len(text) + 1)
	t := llvm.Array(length, ir.I8)
	table := SymbolTable(l.Rewriter)
	address := llvm.NewAddressOf(&l.Builder, llvm.Ptr, name)
	l.Outside(func(rw *rewrite.Rewriter) {
		if rw.Symbols.In(table, name) != nil {
			name = rw.Symbols.FreshName(table, name)
			rw.SetAttr(address.Op(), "global_name", ir.NewSymbolRef(name))
		}
		rw.At = ir.AtStart(table.Body())
		bytes := ir.NewDenseData(ir.Tensor([]int64{length}, ir.I8), []byte(text+"\x00"))
		rw.Symbols.Add(llvm.NewGlobal(&rw.Builder, llvm.GlobalParts{Name: name, Type: t, Linkage: "private", Constant: true, Value: bytes}))
	})
	return l.GEP(address, t, 0)
}
