package llvm

import (
	"maps"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/interp"
)

func interpretation() interp.Support {
	ops := ir.Table[interp.Compiler]{
		llvm.Unreachable: interp.Doing(func(x interp.Exec) { x.Fail("was reached") }),
		llvm.Trap:        interp.Doing(func(x interp.Exec) { x.Fail("stopped the program") }),
		llvm.Assume:      interp.Doing(runAssume),
	}
	for _, family := range []ir.Table[interp.Compiler]{arithmeticOps(), aggregateOps(), reductionOps(), memoryOps()} {
		maps.Copy(ops, family)
	}
	return interp.Support{
		Ops:       ops,
		Aggregate: aggregateOf,
		Constant:  valueOfAttr,
		ByValue:   passedByValue,
		Variables: ir.Table[func(*interp.Machine, *ir.Op) (interp.Value, ir.Type)]{llvm.Global: contentsOfGlobal},
		Initializers: ir.Table[func(*ir.Op) []interp.Initializer]{
			llvm.GlobalCtors: initializersIn,
			llvm.GlobalDtors: initializersIn,
		},
		IsInexact:      interp.OneOf(llvm.FMulAdd),
		HasFastMath:    func(op *ir.Op) bool { return op.IntAttr(llvm.FastMathFlags) != 0 },
		ExposesAddress: interp.OneOf(llvm.PtrToInt),
	}
}

func runAssume(x interp.Exec) {
	if !x.IsTrue(x.Get(llvm.AssumeOp{Op: x.Op}.Condition())) {
		x.Fail("assumes what is false")
	}
}

func aggregateOf(t ir.Type) (interp.Aggregate, bool) {
	switch t := t.(type) {
	case *llvm.ArrayType:
		return interp.Aggregate{Shape: []int64{t.Len}, Elem: t.Elem}, true
	case *llvm.StructType:
		return interp.Record(t.Fields, t.Packed), true
	}
	return interp.Aggregate{}, false
}

func valueOfAttr(m *interp.Machine, t ir.Type, a ir.Attr) (interp.Value, bool) {
	if name, ok := a.(*ir.SymbolRefAttr); ok {
		return addressOf(m, m.Resolve(name)), true
	}
	switch a {
	case llvm.ZeroAttr:
		return m.Zero(t), true
	case llvm.PoisonAttr, llvm.UndefAttr:
		return m.Poison(t, "is poison"), true
	}
	return interp.Value{}, false
}

func passedByValue(call, callee *ir.Op, argument int) ir.Type {
	if !ir.Is[*llvm.PointerType](callee.Region(0).Args()[argument].Type()) {
		return nil
	}
	return llvm.ParameterOf(call, callee, argument).Type(llvm.ByVal)
}

func initializersIn(op *ir.Op) (initializers []interp.Initializer) {
	list := llvm.FunctionListOp{Op: op}
	for i, priority := range list.Priorities() {
		name := list.Functions()[i].(*ir.SymbolRefAttr)
		initializers = append(initializers, interp.Initializer{Function: name, Priority: priority, AtExit: op.Is(llvm.GlobalDtors)})
	}
	return initializers
}

// addressOf returns the address of a function or a global, which gets its value on first use.
func addressOf(m *interp.Machine, symbol *ir.Op) interp.Value { return m.Symbol(symbol, defineSymbol) }

func defineSymbol(m *interp.Machine, symbol *ir.Op) {
	global := llvm.GlobalOp{Op: symbol} // a function has a linkage and a region too
	isDefined := global.Value() != nil || !symbol.Region(0).Empty()
	isWeak := llvm.Linkage.Keywords(global.Linkage()) == "extern_weak"
	switch {
	case isWeak && !isDefined:
		m.Bind(symbol, interp.Pointer(0))
	case symbol.Is(llvm.Global):
		defineGlobal(m, global)
	default:
		m.Bind(symbol, interp.Pointer(m.AllocateCode(symbol)))
	}
}

func defineGlobal(m *interp.Machine, global llvm.GlobalOp) {
	t := global.GlobalType()
	layout := m.LayoutOf(t)
	address := m.Allocate(layout.Size, interp.Static)
	m.Bind(global.Op, interp.Pointer(address)) // first, since its value may hold its own address
	if initial := global.Value(); initial != nil {
		m.Store(address, layout, m.Constant(t, initial))
	} else if !global.Region(0).Empty() {
		m.Store(address, layout, m.Call(global.Op, nil)[0])
	}
	if global.Constant() {
		m.MakeReadOnly(address)
	}
}

func contentsOfGlobal(m *interp.Machine, op *ir.Op) (interp.Value, ir.Type) {
	t := llvm.GlobalOp{Op: op}.GlobalType()
	return m.Load(addressOf(m, op).Bits.Uint64(), m.LayoutOf(t)), t
}
