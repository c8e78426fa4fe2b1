package lower

import (
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/rewrite"
)

// symbolTable returns the op whose symbols are visible at the insertion point.
func symbolTable(rw *rewrite.Rewriter) *ir.Op {
	if parent := rw.At.Block.Parent(); !parent.Has(ir.SymbolTable) {
		return parent.Enclosing(ir.SymbolTable)
	}
	return rw.At.Block.Parent()
}

// declare adds a symbol at the top of the module, unless one has that name.
func declare(rw *rewrite.Rewriter, name string, build func(b *ir.Builder) *ir.Op) {
	table := symbolTable(rw)
	rw.Outside(func(rw *rewrite.Rewriter) {
		if rw.Symbols.In(table, name) == nil {
			rw.At = ir.AtStart(table.Body())
			rw.Symbols.Add(build(&rw.Builder))
		}
	})
}

// isLibraryName reports whether a name is free for a library's function of a
// type, or declares one. If the program has another use for it, it declines.
func isLibraryName(rw *rewrite.Rewriter, name string, signature ir.Type) bool {
	symbol := rw.Symbols.In(symbolTable(rw), name)
	return symbol == nil || symbol.TypeAttr(ir.FunctionTypeAttr) == signature && symbol.Region(0).Empty() ||
		rw.Decline("it needs the library's @%s, but the program has its own", name)
}

// A libraryFunction is a name in a module that a conversion has called, expecting a library to define it.
type libraryFunction struct {
	table *ir.Op
	name  string
}

// genericPrefix starts the names of the allocator that a program may define for itself.
const genericPrefix = "_mlir_memref_to_llvm_"

// checkLibraryNames returns an error if the program defines a symbol that the new calls take for a library's.
func (s *settings) checkLibraryNames(root *ir.Op) error {
	if len(s.called) == 0 {
		return nil
	}
	for op := range root.Region(0).Ops() {
		isDeclaration := ir.Implements[ir.Callable](op.Def) && op.Region(0).Empty()
		switch name := op.SymbolName(); {
		case op.Has(ir.SymbolTable):
			if err := s.checkLibraryNames(op); err != nil {
				return err
			}
		case s.called[libraryFunction{root, name}] && !isDeclaration && !strings.HasPrefix(name, genericPrefix):
			return op.Errorf("is named @%s, which the lowered program needs for the library's function: rename it", name)
		}
	}
	return nil
}

// call inserts a call of a function of the C library or the runtime, which it
// declares. It returns the result, or nil if that is of type void.
func (l lowering) call(name string, result ir.Type, args ...*ir.Value) *ir.Value {
	signature := llvm.Function(result, ir.TypesOf(args), false)
	declare(l.Rewriter, name, func(b *ir.Builder) *ir.Op { return llvm.Declare(b, name, signature).Op })
	callee := libraryFunction{symbolTable(l.Rewriter), name}
	l.Outside(func(*rewrite.Rewriter) { l.called[callee] = true })
	if call := llvm.NewCall(&l.Builder, name, signature.Results(), args...); result != llvm.Void {
		return call.Result(0)
	}
	return nil
}

// cString inserts the address of a new global that holds text and a zero byte.
func (l lowering) cString(name, text string) *ir.Value {
	length := int64(len(text) + 1)
	t, table := llvm.Array(length, ir.I8), symbolTable(l.Rewriter)
	address := llvm.NewAddressOf(&l.Builder, llvm.Ptr, name)
	l.Outside(func(rw *rewrite.Rewriter) {
		if rw.Symbols.In(table, name) != nil {
			name = rw.Symbols.FreshName(table, name)
			rw.SetAttr(address.Op(), "global_name", ir.NewSymbolRef(name))
		}
		rw.At = ir.AtStart(table.Body())
		rw.Symbols.Add(rw.Create(llvm.Global, ir.State{Attrs: []ir.NamedAttr{
			ir.Named(ir.SymName, ir.NewString(name)),
			ir.Named("global_type", ir.NewType(t)),
			ir.Named("linkage", llvm.Case(llvm.Linkage, "private")),
			ir.Named("constant", ir.Unit),
			ir.Named("value", ir.NewDenseData(ir.Tensor([]int64{length}, ir.I8), []byte(text+"\x00"))),
		}}))
	})
	return l.gep(address, t, 0)
}
