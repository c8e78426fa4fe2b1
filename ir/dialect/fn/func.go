// Package fn defines the func dialect: functions, calls and returns.
package fn

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/syntax"
)

var ops ir.OpList

// Dialect is the func dialect.
var Dialect = ir.NewDialect(ir.Dialect{Name: "func", Summary: "Functions and calls.", Ops: &ops, Constant: materialize})

func materialize(b *ir.Builder, value ir.Attr, t ir.Type) *ir.Op {
	if !ir.FlatSymbolRef.Admits(value) || !ir.Is[*ir.FunctionType](t) {
		return nil
	}
	return b.Create(Constant, ir.State{Types: []ir.Type{t}, Attrs: []ir.NamedAttr{ir.Named("value", value)}})
}

// Func defines or declares a function.
var Func = ops.Add(&ir.OpDef{
	Name:           "func.func",
	Summary:        "A function; without a body, the declaration of one that is defined elsewhere.",
	Attrs:          append(ir.FunctionAttrs(), ir.Flag("no_inline")),
	Regions:        []ir.RegionParam{{Name: "body"}},
	Traits:         ir.IsolatedFromAbove | ir.Symbol | ir.AffineScope | ir.AllocationScope,
	DefaultDialect: "func",
	View:           ir.ViewAs[FuncOp],
})

// The discardable attributes of a [Func] that steer its conversion to the llvm dialect.
const (
	CInterfaceAttr   = "llvm.emit_c_interface" // it gets a twin that C can call or define
	BarePointersAttr = "llvm.bareptr"          // it takes each memref as one pointer
	LinkageAttr      = "llvm.linkage"
	ReadNoneAttr     = "llvm.readnone" // it touches no memory
	VariadicAttr     = "func.varargs"
)

// FuncOp is a view of a [Func].
type FuncOp struct{ *ir.Op }

// Declare inserts a private function without a body.
func Declare(b *ir.Builder, name string, signature *ir.FunctionType) FuncOp {
	return FuncOp{b.Create(Func, ir.State{Attrs: []ir.NamedAttr{
		ir.Named(ir.SymName, ir.NewString(name)),
		ir.Named(ir.FunctionTypeAttr, ir.NewType(signature)),
		ir.Named(ir.SymVisibility, ir.NewString("private")),
	}})}
}

// FunctionType returns the function's type.
func (f FuncOp) FunctionType() *ir.FunctionType {
	return f.TypeAttr(ir.FunctionTypeAttr).(*ir.FunctionType)
}

func (f FuncOp) Signature() (inputs, results []ir.Type) {
	signature := f.FunctionType()
	return signature.Inputs, signature.Results
}

func (f FuncOp) IsDeclaration() bool                   { return f.Region(0).Empty() }
func (FuncOp) Parse(p *syntax.Parser, s *syntax.State) { p.Function(s) }
func (f FuncOp) Print(p *syntax.Printer)               { p.Function(f.Op) }

func (f FuncOp) Verify() error {
	inputs, results := f.Signature()
	return ir.VerifyFunction(f.Op, inputs, results)
}

// Return ends a function.
var Return = ops.Add(&ir.OpDef{
	Name:    "func.return",
	Summary: "Leaves the function, with its results.",
	Inputs:  []ir.Param{{Name: "operands", Arity: ir.Variadic}},
	Traits:  ir.Pure | ir.Terminator | ir.ReturnLike,
	Parents: []string{"func.func"},
	Format:  "attr-dict ($operands^ `:` type($operands))?",
	View:    ir.ViewAs[ReturnOp],
})

// ReturnOp is a view of a [Return].
type ReturnOp struct{ *ir.Op }

func (r ReturnOp) Verify() error {
	function := FuncOp{r.Parent()}
	if _, results := function.Signature(); !ir.HaveTypes(r.Operands(), results) {
		return r.Errorf("returns %v, but @%s is declared to return %v",
			ir.TypesOf(r.Operands()), function.SymbolName(), results)
	}
	return nil
}

func (f FuncOp) MayBeReplaced() bool {
	linkage, isStated := f.Attr(LinkageAttr).(*ir.EnumAttr)
	return isStated && linkage.Enum == llvm.Linkage && llvm.IsReplaceable(linkage.Value)
}
