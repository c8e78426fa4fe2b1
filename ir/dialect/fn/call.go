package fn

import "github.com/irscope/irscope/ir"

// Call calls a function by name.
var Call = ops.Add(&ir.OpDef{
	Name:    "func.call",
	Summary: "Calls a function by name.",
	Inputs:  []ir.Param{{Name: "operands", Arity: ir.Variadic}},
	Results: []ir.Param{{Name: "results", Arity: ir.Variadic}},
	Attrs: []ir.AttrParam{
		{Name: "callee", Kind: ir.FlatSymbolRef},
		{Name: ir.ArgAttrs, Kind: ir.DictList, Optional: true},
		{Name: ir.ResultAttrs, Kind: ir.DictList, Optional: true},
		ir.Flag("no_inline"),
	},
	Format: "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)",
	View:   ir.ViewAs[CallOp],
})

// CallOp is a view of a [Call].
type CallOp struct{ *ir.Op }

// NewCall inserts a call of the named function.
func NewCall(b *ir.Builder, callee string, results []ir.Type, args ...*ir.Value) *ir.Op {
	attrs := []ir.NamedAttr{ir.Named("callee", ir.NewSymbolRef(callee))}
	return b.Create(Call, ir.State{Operands: args, Types: results, Attrs: attrs})
}

func (c CallOp) Callee() *ir.SymbolRefAttr { return c.Attr("callee").(*ir.SymbolRefAttr) }
func (c CallOp) Arguments() []*ir.Value    { return c.Operands() }

func (c CallOp) VerifySymbols(symbols *ir.Symbols) error {
	callee, err := resolve(c.Op, c.Callee(), symbols)
	if err != nil {
		return err
	}
	return ir.WithNote(verifyCall(c.Op, c.Arguments(), callee.FunctionType()), callee.Loc, "the function is here")
}

func resolve(op *ir.Op, name *ir.SymbolRefAttr, symbols *ir.Symbols) (FuncOp, error) {
	function, ok := ir.As[FuncOp](symbols.Resolve(op, name))
	if !ok {
		return function, op.Errorf("refers to %v, but no func.func has that name", name)
	}
	return function, nil
}

func verifyCall(call *ir.Op, args []*ir.Value, callee *ir.FunctionType) error {
	if !ir.HaveTypes(args, callee.Inputs) || !ir.HaveTypes(call.Results(), callee.Results) {
		own := ir.Function(ir.TypesOf(args), ir.TypesOf(call.Results()))
		return call.Errorf("has the type %v, but calls a function of type %v", own, callee)
	}
	return nil
}

// CallIndirect calls a function value.
var CallIndirect = ops.Add(&ir.OpDef{
	Name:    "func.call_indirect",
	Summary: "Calls the function that a value refers to.",
	Inputs:  []ir.Param{{Name: "callee", Type: ir.AnyFunction}, {Name: "arguments", Arity: ir.Variadic}},
	Results: []ir.Param{{Name: "results", Arity: ir.Variadic}},
	Attrs: []ir.AttrParam{
		{Name: ir.ArgAttrs, Kind: ir.DictList, Optional: true},
		{Name: ir.ResultAttrs, Kind: ir.DictList, Optional: true},
	},
	Format: "$callee `(` $arguments `)` attr-dict `:` type($callee)",
	View:   ir.ViewAs[CallIndirectOp],
})

// CallIndirectOp is a view of a [CallIndirect].
type CallIndirectOp struct{ *ir.Op }

func (c CallIndirectOp) Callee() *ir.SymbolRefAttr { return nil }
func (c CallIndirectOp) Arguments() []*ir.Value    { return c.Operands()[1:] }

func (c CallIndirectOp) calleeType() *ir.FunctionType { return c.Operand(0).Type().(*ir.FunctionType) }

func (c CallIndirectOp) InferResults() ([]ir.Type, error) { return c.calleeType().Results, nil }
func (c CallIndirectOp) Verify() error                    { return verifyCall(c.Op, c.Arguments(), c.calleeType()) }

// Constant makes a function a value.
var Constant = ops.Add(&ir.OpDef{
	Name:    "func.constant",
	Summary: "A function as a value, for func.call_indirect.",
	Results: []ir.Param{{Name: "result"}},
	Attrs:   []ir.AttrParam{{Name: "value", Kind: ir.FlatSymbolRef}},
	Traits:  ir.Pure | ir.ConstantLike,
	Format:  "attr-dict $value `:` type($result)",
	View:    ir.ViewAs[ConstantOp],
})

// ConstantOp is a view of a [Constant].
type ConstantOp struct{ *ir.Op }

// FunctionName returns the name of the function that the op stands for.
func (c ConstantOp) FunctionName() string { return c.StringAttr("value") }

func (ConstantOp) ResultName(int) string { return "f" }

func (c ConstantOp) VerifySymbols(symbols *ir.Symbols) error {
	function, err := resolve(c.Op, c.Value().(*ir.SymbolRefAttr), symbols)
	if err == nil && c.Type() != ir.Type(function.FunctionType()) {
		return c.Errorf("has the type %v, but @%s is %v", c.Type(), function.SymbolName(), function.FunctionType())
	}
	return err
}
