package llvm

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
)

// Global is a variable that lasts as long as the program.
var Global = ops.Add(&ir.OpDef{
	Name:    "llvm.mlir.global",
	Summary: "A variable that lasts as long as the program, set from an attribute or by a region.",
	Attrs: slices.Concat([]ir.AttrParam{
		{Name: "global_type", Kind: ir.TypeKind}, optional("value", ir.AnyAttr),
		{Name: "addr_space", Kind: ir.I32Kind, Default: ir.NewInt(ir.I32, 0)},
		ir.Flag("constant"), ir.Flag("thread_local_"), ir.Flag("externally_initialized"),
	}, symbolAttrs),
	Regions: []ir.RegionParam{{Name: "initializer", Blocks: ir.AtMostOneBlock}},
	Traits:  ir.IsolatedFromAbove | ir.Symbol,
	View:    ir.ViewAs[GlobalOp],
})

// GlobalOp is a view of a [Global].
type GlobalOp struct{ *ir.Op }

// GlobalType returns the type of the variable.
func (g GlobalOp) GlobalType() ir.Type { return g.TypeAttr("global_type") }

func (g GlobalOp) Verify() error {
	t, value := g.GlobalType(), g.Value()
	switch {
	case !anyValue.Admits(t):
		return g.Errorf("can't hold %v, which is not a type of LLVM", t)
	case value != nil && g.Body() != nil:
		return g.Errorf("has both a value and an initializer")
	case value != nil && !IsTypeless(value) && !fits(value, t):
		return g.Errorf("holds %v, so it can't start as %v", t, value)
	}
	return nil
}

func (g GlobalOp) VerifyRegions() error {
	if g.Body() == nil {
		return nil
	}
	last := g.Body().Last()
	if !last.Is(Return) || !ir.HaveTypes(last.Operands(), []ir.Type{g.GlobalType()}) {
		return g.Errorf("needs an initializer that returns %v", g.GlobalType())
	}
	return nil
}

func (GlobalOp) Parse(p *syntax.Parser, s *syntax.State) {
	parseKeywords(p, s, "linkage", "visibility_")
	s.Set("thread_local_", ir.UnitIf(p.Accept("thread_local")))
	parseKeywords(p, s, "unnamed_addr")
	s.Set("constant", ir.UnitIf(p.Accept("constant")))
	s.Set(ir.SymName, ir.NewString(p.SymbolName()))
	p.Expect("(")
	value := p.OptionalAttr(nil)
	s.Set("value", value)
	p.Expect(")")
	s.AttrDict()
	if text, ok := value.(*ir.StringAttr); ok && !p.Peek(":") {
		s.Set("global_type", ir.NewType(Array(int64(len(text.Value)), ir.I8)))
		return
	}
	p.Expect(":")
	s.Set("global_type", ir.NewType(p.Type()))
	if p.Peek("{") && !p.Peek("{-#") {
		s.Region()
	}
}

func (g GlobalOp) Print(p *syntax.Printer) {
	p.Print(" ", Linkage.Keywords(g.Linkage()))
	printKeywords(p, g.Op, "visibility_")
	if g.ThreadLocal() {
		p.Str(" thread_local")
	}
	printKeywords(p, g.Op, "unnamed_addr")
	if g.Constant() {
		p.Str(" constant")
	}
	p.Str(" ")
	p.Symbol(g.SymbolName())
	p.Str("(")
	if g.Value() != nil {
		p.Attr(g.Value())
	}
	p.Str(")")
	// The address space is written even if it is the default.
	rest := ir.NewDict(g.Attrs()...)
	for _, name := range [...]string{"linkage", "visibility_", "thread_local_", "unnamed_addr", "constant", ir.SymName,
		"value", "global_type"} {
		rest = rest.With(name, nil)
	}
	p.OptionalDict(rest.Entries())
	if !ir.Is[*ir.StringAttr](g.Value()) {
		p.Print(" : ", g.GlobalType())
	}
	if g.Body() != nil {
		p.Str(" ")
		p.Region(g.Region(0), syntax.Terminators)
	}
}

// AddressOf points to a global or function.
var AddressOf = ops.Add(&ir.OpDef{
	Name:    "llvm.mlir.addressof",
	Summary: "The address of a global or function.",
	Results: result(anyPointer),
	Attrs:   []ir.AttrParam{{Name: "global_name", Kind: ir.FlatSymbolRef}},
	Traits:  ir.Pure,
	Format:  "$global_name attr-dict `:` type($res)",
	View:    ir.ViewAs[AddressOfOp],
})

// AddressOfOp is a view of an [AddressOf].
type AddressOfOp struct{ *ir.Op }

// NewAddressOf inserts the address, of type t, of the named symbol.
func NewAddressOf(b *ir.Builder, t ir.Type, name string) *ir.Value {
	attr := ir.Named("global_name", ir.NewSymbolRef(name))
	return b.Create(AddressOf, ir.State{Types: []ir.Type{t}, Attrs: []ir.NamedAttr{attr}}).Result(0)
}

// GlobalName returns the reference to the global or function.
func (a AddressOfOp) GlobalName() *ir.SymbolRefAttr { return a.Attr("global_name").(*ir.SymbolRefAttr) }

func (a AddressOfOp) VerifySymbols(symbols *ir.Symbols) error {
	name := a.GlobalName()
	symbol := symbols.Resolve(a.Op, name)
	if !symbol.Is(Global) && !symbol.Is(Func) {
		return a.Errorf("refers to %v, but no llvm.mlir.global or llvm.func has that name", name)
	}
	if symbol.Is(Func) {
		return nil
	}
	if want := Pointer(GlobalOp{symbol}.AddrSpace()); a.Type() != want {
		return a.Errorf("has the type %v, but the address of %v is %v", a.Type(), name, want)
	}
	return nil
}

// The lists of functions that run before and after the program.
var (
	GlobalCtors = functionList("ctors", "Functions to run before the program starts.")
	GlobalDtors = functionList("dtors", "Functions to run after the program ends.")
)

func functionList(list, summary string) *ir.OpDef {
	return ops.Add(&ir.OpDef{
		Name: "llvm.mlir.global_" + list, Summary: summary,
		Attrs: []ir.AttrParam{
			{Name: list, Kind: ir.ListOf(ir.FlatSymbolRef)},
			{Name: "priorities", Kind: ir.ListOf(ir.I32Kind)},
			{Name: "data", Kind: ir.ArrayKind},
		},
		Format: "`" + list + "` `=` $" + list + " `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict",
		View:   ir.ViewAs[FunctionListOp],
	})
}

// FunctionListOp is a view of a [GlobalCtors] or a [GlobalDtors].
type FunctionListOp struct{ *ir.Op }

// Functions returns the references to the functions.
func (l FunctionListOp) Functions() []ir.Attr { return l.ArrayAttr(l.Def.Attrs[0].Name) }

// Priorities returns a number for each function. Constructors with a low one run first.
func (l FunctionListOp) Priorities() []int64 { return l.IntsAttr("priorities") }

func (l FunctionListOp) Verify() error {
	count := len(l.Functions())
	if len(l.Priorities()) != count || len(l.Data()) != count {
		return l.Errorf("needs a priority and data for each of its %s", ir.Plural(count, "function"))
	}
	return nil
}
