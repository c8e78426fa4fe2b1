package llvm

import "github.com/irscope/irscope/ir"

// The attributes of parameters and results that change how they are passed.
const (
	ByVal      = "llvm.byval"      // the callee gets a copy of the value, of this type, that the pointer points to
	StructRet  = "llvm.sret"       // the callee writes its result, of this type, where the pointer points
	SignExt    = "llvm.signext"    // the sender fills the register with the sign
	ZeroExt    = "llvm.zeroext"    // the sender fills the register with zeros
	Align      = "llvm.align"      // of what the pointer points to
	AlignStack = "llvm.alignstack" // of the argument, if it goes on the stack
)

// A Parameter is the attributes of one parameter or result. At a call, those that the callee declares count too.
type Parameter struct{ own, declared *ir.DictAttr }

// ParameterOf returns parameter i of a function or a call. callee may be nil.
func ParameterOf(op, callee *ir.Op, i int) Parameter {
	if callee == nil {
		return Parameter{own: ir.ArgAttrsOf(op, i)}
	}
	return Parameter{ir.ArgAttrsOf(op, i), ir.ArgAttrsOf(callee, i)}
}

// ResultOf returns the result of a function or a call. callee may be nil.
func ResultOf(op, callee *ir.Op) Parameter {
	if callee == nil {
		return Parameter{own: ir.ResultAttrsOf(op, 0)}
	}
	return Parameter{ir.ResultAttrsOf(op, 0), ir.ResultAttrsOf(callee, 0)}
}

// Get returns an attribute, or nil.
func (p Parameter) Get(name string) ir.Attr {
	if value := p.own.Get(name); value != nil {
		return value
	}
	return p.declared.Get(name)
}

// Type returns the type that an attribute holds, or nil.
func (p Parameter) Type(name string) ir.Type {
	if value, ok := p.Get(name).(*ir.TypeAttr); ok {
		return value.Value
	}
	return nil
}

// Int returns the number that an attribute holds, or 0.
func (p Parameter) Int(name string) int64 {
	if value, ok := p.Get(name).(*ir.IntAttr); ok {
		return value.Int64()
	}
	return 0
}

// An Effect is what an attribute of a parameter or a function means for generated code.
type Effect uint8

// The effects.
const (
	Hint    Effect = iota // it only promises something, or advises: code that ignores it is right
	Passing               // it is one of the constants above, which change how a value is passed
	Other                 // it changes the code in another way
)

// ParameterEffect returns the effect of an attribute of a parameter or result, if LLVM has one of that name.
func ParameterEffect(name string) (effect Effect, known bool) {
	switch name {
	case ByVal, StructRet, SignExt, ZeroExt, Align, AlignStack:
		return Passing, true
	case "llvm.inalloca", "llvm.inreg", "llvm.nest", "llvm.preallocated":
		return Other, true
	case "llvm.allocalign", "llvm.allocptr", "llvm.byref", "llvm.dead_on_return", "llvm.dead_on_unwind", "llvm.dereferenceable",
		"llvm.dereferenceable_or_null", "llvm.elementtype", "llvm.noalias", "llvm.nocapture", "llvm.nofpclass", "llvm.nofree",
		"llvm.nonnull", "llvm.noundef", "llvm.range", "llvm.readnone", "llvm.readonly", "llvm.returned", "llvm.writable",
		"llvm.writeonly":
		return Hint, true
	}
	return Other, false
}
