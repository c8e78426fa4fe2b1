package llvm

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
)

var holdsFuncType = ir.AttrSuch("an !llvm.func type", func(a ir.Attr) bool {
	held, ok := a.(*ir.TypeAttr)
	return ok && ir.Is[*FuncType](held.Value)
})

// A Symbol is a [FuncOp] or a [GlobalOp], seen by what a linker needs to know of both.
type Symbol interface {
	Linkage() int64
	Visibility() int64
	Alignment() int64
	Section() string
	DsoLocal() bool
}

// A Callable is a [FuncOp] or a [CallOp], which must agree on how values are passed.
type Callable interface{ CConv() int64 }

var (
	// symbolAttrs are the properties that functions and globals share, and callAttrs those that functions and calls do.
	symbolAttrs = []ir.AttrParam{
		{Name: ir.SymName, Kind: ir.SymbolName},
		defaulted("linkage", Linkage), defaulted("visibility_", visibility), defaulted("unnamed_addr", unnamedAddress),
		optional(Alignment, ir.I64Kind), optional("section", ir.StringKind), ir.Flag("dso_local"),
	}
	callAttrs = []ir.AttrParam{
		defaulted("CConv", CallingConvention), optional(ir.ArgAttrs, ir.DictList), optional(ir.ResultAttrs, ir.DictList),
		ir.Flag("no_inline"), ir.Flag("always_inline"), ir.Flag("no_unwind"), ir.Flag("will_return"),
		optional("memory_effects", ir.AnyAttr),
	}
)

// Func defines or declares a function.
var Func = ops.Add(&ir.OpDef{
	Name:    "llvm.func",
	Summary: "A function of at most one result; without a body, the declaration of one that is defined elsewhere.",
	Attrs: slices.Concat([]ir.AttrParam{
		{Name: ir.FunctionTypeAttr, Kind: holdsFuncType}, optional(ir.SymVisibility, ir.StringKind),
		optional("passthrough", ir.ArrayKind), optional("target_cpu", ir.StringKind),
		optional("target_features", ir.AnyAttr),
		optional("personality", ir.FlatSymbolRef), ir.Flag("optimize_none"),
	}, callAttrs, symbolAttrs),
	Regions: []ir.RegionParam{{Name: "body"}},
	Traits:  ir.IsolatedFromAbove | ir.Symbol | ir.AffineScope | ir.AllocationScope,
	View:    ir.ViewAs[FuncOp],
})

// FuncOp is a view of a [Func].
type FuncOp struct{ *ir.Op }

// Declare inserts a function without a body.
func Declare(b *ir.Builder, name string, signature *FuncType, attrs ...ir.NamedAttr) FuncOp {
	attrs = append(slices.Clip(attrs), ir.Named(ir.SymName, ir.NewString(name)),
		ir.Named(ir.FunctionTypeAttr, ir.NewType(signature)))
	return FuncOp{b.Create(Func, ir.State{Attrs: attrs})}
}

// FunctionType returns the function's type.
func (f FuncOp) FunctionType() *FuncType { return f.TypeAttr(ir.FunctionTypeAttr).(*FuncType) }

// Personality returns the function that handles exceptions for this one, or nil.
func (f FuncOp) Personality() *ir.SymbolRefAttr {
	personality, _ := f.Attr("personality").(*ir.SymbolRefAttr)
	return personality
}

func (f FuncOp) Signature() (inputs, results []ir.Type) {
	signature := f.FunctionType()
	return signature.Inputs, signature.Results()
}

func (f FuncOp) Verify() error {
	inputs, results := f.Signature()
	for _, t := range slices.Concat(inputs, results) {
		if !anyValue.Admits(t) {
			return f.Errorf("has %v in its signature, which is not a type of LLVM", t)
		}
	}
	isExternal := f.Linkage() == ExternalLinkage || f.Linkage() == ExternWeakLinkage
	if f.Region(0).Empty() && !isExternal {
		return f.Errorf("has no body, so its linkage can't be %s", Linkage.Keywords(f.Linkage()))
	}
	return ir.VerifyFunction(f.Op, inputs, results)
}

var funcKeywords = []string{"linkage", "visibility_", "unnamed_addr", "CConv"}

func (FuncOp) Parse(p *syntax.Parser, s *syntax.State) {
	parseKeywords(p, s, funcKeywords...)
	s.Set(ir.SymName, ir.NewString(p.SymbolName()))
	sig := p.Signature(s, true)
	if len(sig.Results) > 1 {
		s.Fail("can have only one result; put several in an !llvm.struct")
	}
	returned := Void
	if len(sig.Results) == 1 {
		returned = sig.Results[0]
	}
	s.Set(ir.FunctionTypeAttr, ir.NewType(Function(returned, sig.Inputs, sig.Variadic)))
	// Unlike func.func, this op has its symbol's visibility among its attributes.
	s.AttrDictWithKeyword()
	p.FunctionBody(s, sig)
}

func (f FuncOp) Print(p *syntax.Printer) {
	printKeywords(p, f.Op, funcKeywords...)
	p.Str(" ")
	p.Symbol(f.SymbolName())
	signature := f.FunctionType()
	p.Signature(f.Op, f.Region(0).Args(), signature.Inputs, signature.Results(), signature.Variadic)
	p.FunctionBody(f.Op, slices.Clip(funcKeywords)...)
}

// Call calls a function by name, or else the one that its first operand points to.
var Call = ops.Add(&ir.OpDef{
	Name:    "llvm.call",
	Summary: "Calls a function, by name or through a pointer.",
	Inputs:  []ir.Param{{Name: "operands", Type: anyValue, Arity: ir.Variadic}, {Name: "bundles", Arity: ir.Variadic}},
	Results: []ir.Param{{Name: "res", Type: anyValue, Arity: ir.Optional}},
	Attrs: slices.Concat([]ir.AttrParam{
		optional("callee", ir.FlatSymbolRef), optional("var_callee_type", holdsFuncType),
		defaulted("TailCallKind", TailCall), fastMath[0], bundleSizes,
	}, callAttrs),
	View: ir.ViewAs[CallOp],
})

var bundleSizes = ir.AttrParam{Name: "op_bundle_sizes", Kind: ir.I32Array, Default: ir.NewDenseArray(ir.I32)}

// CallOp is a view of a [Call].
type CallOp struct{ *ir.Op }

// NewCall inserts a call of the named function.
func NewCall(b *ir.Builder, callee string, results []ir.Type, args ...*ir.Value) *ir.Op {
	attrs := []ir.NamedAttr{ir.Named("callee", ir.NewSymbolRef(callee))}
	return b.Create(Call, ir.State{Groups: [][]*ir.Value{args, nil}, Types: results, Attrs: attrs})
}

func (c CallOp) Callee() *ir.SymbolRefAttr {
	callee, _ := c.Attr("callee").(*ir.SymbolRefAttr)
	return callee
}

func (c CallOp) Arguments() []*ir.Value {
	if c.Callee() == nil {
		return c.InputGroup(0)[1:]
	}
	return c.InputGroup(0)
}

// Pointer returns the address that an indirect call goes to.
func (c CallOp) Pointer() *ir.Value { return c.Operand(0) }

// VarCalleeType returns the signature that the call states, as that of a variadic function must, or nil.
func (c CallOp) VarCalleeType() *FuncType {
	signature, _ := c.TypeAttr("var_callee_type").(*FuncType)
	return signature
}

// HasBundles reports whether the call has operand bundles, even ones without operands.
func (c CallOp) HasBundles() bool {
	return len(c.InputGroup(1)) > 0 || len(c.ArrayAttr("op_bundle_tags")) > 0
}

func (c CallOp) Verify() error {
	if c.Callee() != nil {
		return nil
	}
	operands := c.InputGroup(0)
	if len(operands) == 0 || !anyPointer.Admits(operands[0].Type()) {
		return c.Errorf("needs the name of a function, or a pointer to one as its first operand")
	}
	return nil
}

func (c CallOp) VerifySymbols(symbols *ir.Symbols) error {
	if c.Callee() == nil {
		return nil
	}
	callee, ok := ir.As[FuncOp](symbols.Resolve(c.Op, c.Callee()))
	if !ok {
		return c.Errorf("refers to %v, but no llvm.func has that name", c.Callee())
	}
	signature, args := callee.FunctionType(), c.Arguments()
	if signature.Variadic {
		if c.VarCalleeType() == nil {
			return c.Errorf("calls a variadic function, so it needs vararg(%v)", signature)
		}
		args = args[:min(len(args), len(signature.Inputs))]
	}
	if !ir.HaveTypes(args, signature.Inputs) || !ir.HaveTypes(c.Results(), signature.Results()) {
		own := ir.Function(ir.TypesOf(c.Arguments()), ir.TypesOf(c.Results()))
		return ir.WithNote(c.Errorf("has the type %v, but calls a function of type %v", own, signature), callee.Loc,
			"the function is here")
	}
	return nil
}

func (CallOp) Parse(p *syntax.Parser, s *syntax.State) {
	parseKeywords(p, s, "CConv", "TailCallKind")
	indirect := p.PeekOperand()
	if indirect {
		s.Input("operands", p.Operand())
	} else {
		s.Set("callee", p.SymbolRef())
	}
	s.Input("operands", p.OperandList("(", ")")...)
	if p.Accept("vararg") {
		p.Expect("(")
		s.Set("var_callee_type", ir.NewType(p.Type()))
		p.Expect(")")
	}
	s.AttrDict()
	p.Expect(":")
	if indirect {
		s.Types("operands", p.Type())
		p.Expect(",")
	}
	sig := p.Signature(s, false)
	s.Types("operands", sig.Inputs...)
	s.Types("res", sig.Results...)
}

func (c CallOp) Print(p *syntax.Printer) {
	printKeywords(p, c.Op, "CConv", "TailCallKind")
	if callee := c.Callee(); callee != nil {
		p.Print(" ", callee)
	} else {
		p.Print(" ", c.Pointer())
	}
	p.Print("(", c.Arguments(), ")")
	if t := c.VarCalleeType(); t != nil {
		p.Print(" vararg(", t, ")")
	}
	p.AttrDict(c.Op, "callee", "var_callee_type", "CConv", "TailCallKind", ir.ArgAttrs, ir.ResultAttrs)
	p.Str(" : ")
	if c.Callee() == nil {
		p.Print(c.Pointer().Type(), ", ")
	}
	p.Signature(c.Op, nil, ir.TypesOf(c.Arguments()), ir.TypesOf(c.Results()), false)
	if c.NumResults() == 0 {
		p.Str(" -> ()")
	}
}

// Jump returns the branch that keeps a function within the dialect.
func (FuncOp) Jump() *ir.OpDef { return Br }

func (f FuncOp) MayBeReplaced() bool { return IsReplaceable(f.Linkage()) }

// IsReplaceable reports whether a linkage lets a definition give way to one that does something else.
func IsReplaceable(linkage int64) bool { return linkage == WeakLinkage || linkage == LinkOnceLinkage }
