package linalg

import (
	"slices"
	"strconv"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// A structured op on buffers can be left to a library that has a function for it. The buffers are cast to the most
// general layout, so that one function serves any view:
//
//	linalg.dot ins(%x, %y) outs(%z)    =>    call @linalg_dot_viewsxf32_viewsxf32_viewf32(%x, %y, %z)

// ToCalls leaves the work of structured ops to a library.
var ToCalls = &passes.Pass{
	Name:     "convert-linalg-to-std",
	Summary:  "Replaces each structured op on buffers by a call of a library function, which it declares.",
	On:       passes.Module,
	Patterns: callPatterns,
	Run: func(r *passes.Run) error {
		rewrite.Walk(r.Rewriter, r.Op, callPatterns) // on one goroutine, as it adds to the module
		return nil
	},
}

var callPatterns = rewrite.NewSet([]*rewrite.Pattern{
	{
		Name: "linalg-to-call", RootIf: linalg.IsStructured, Apply: linalgToCall,
		Doc: "Call the function that 'library_call' names, or one named after the op and its types.",
	},
})

func linalgToCall(rw *rewrite.Rewriter, op *ir.Op) bool {
	name := libraryName(op)
	if name == "" || !isOnBuffers(op) {
		return rw.Decline("it is on tensors, or is a linalg.generic without 'library_call'")
	}
	args := slices.Clone(op.Operands())
	for i, v := range args {
		if t, ok := v.Type().(*ir.MemRefType); ok {
			anyLayout := ir.NewStrided(slices.Repeat([]int64{ir.Dynamic}, t.Rank()), ir.Dynamic)
			args[i] = memref.CastTo(&rw.Builder, ir.MemRef(t.Shape, t.Elem, anyLayout, t.Space), v)
		}
	}
	if module := op.Enclosing(ir.SymbolTable); rw.Symbols.In(module, name) == nil {
		rw.Within(ir.Before(module.Body().Last()), func() {
			declaration := fn.Declare(&rw.Builder, name, ir.Function(ir.TypesOf(args), nil))
			rw.SetAttr(declaration.Op, fn.CInterfaceAttr, ir.Unit)
			rw.Symbols.Add(declaration.Op)
		})
	}
	return rw.ReplaceWith(op, fn.NewCall(&rw.Builder, name, nil, args...))
}

// libraryName returns the name of the function that does what a structured op does, or "".
func libraryName(op *ir.Op) string {
	if generic, ok := ir.As[linalg.GenericOp](op); ok {
		return generic.LibraryCall()
	}
	name := strings.ReplaceAll(op.Name(), ".", "_")
	for _, v := range op.Operands() {
		name += "_" + mangled(v.Type())
	}
	return name
}

// mangled returns a type as part of a function's name: view4xsxf32 for memref<4x?xf32>.
func mangled(t ir.Type) string {
	shaped := ir.ShapeOf(t)
	if shaped == nil {
		return t.String()
	}
	sizes := ""
	for _, size := range shaped.Shape {
		if size == ir.Dynamic {
			sizes += "sx"
		} else {
			sizes += strconv.FormatInt(size, 10) + "x"
		}
	}
	buffer, ok := t.(*ir.MemRefType)
	if !ok {
		return "vector" + strings.TrimSuffix(sizes, "x") + mangled(shaped.Elem)
	}
	name := "view" + sizes + mangled(shaped.Elem)
	if space, ok := buffer.Space.(*ir.IntAttr); ok {
		name += "as" + strconv.FormatInt(space.Int64(), 10)
	}
	return name
}
