package importer

import (
	"strings"
	"sync"

	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

// This file says which rule imports each op. The table is made when it is first needed.

// A rule imports the current op.
type rule func(*function)

func direct(op mir.Op, imm int64) rule { return func(f *function) { f.lanewise(op, imm) } }

// with fixes the argument of a method.
func with[T any](method func(*function, T), arg T) rule { return func(f *function) { method(f, arg) } }

func emits(op mir.Op) rule { return func(f *function) { f.Emit(op, mir.Void, 0, f.args()...) } }

func ignore(*function) {}

func identity(f *function) { f.yield(f.parts(f.op.Operand(0))...) }

func checked(op mir.Op, signed bool) rule {
	return func(f *function) { f.yield(f.checked(op, signed)) }
}

func saturating(op mir.Op, signed bool) rule { return func(f *function) { f.saturating(op, signed) } }

var rules = sync.OnceValue(func() ir.Table[rule] {
	table := ir.Table[rule]{}
	for _, def := range llvm.Dialect.Defs() {
		name, intrinsic := strings.CutPrefix(def.Name, llvm.IntrinsicPrefix)
		if r := intrinsicRule(name); r != nil && intrinsic {
			table[def] = r
		} else if strings.Contains(name, ".reduce.") {
			table[def] = (*function).reduction
		}
	}
	for def, op := range directOps() {
		table[def] = direct(op, 0)
	}
	for _, group := range [...]map[*ir.OpDef]rule{arithmeticRules(), structureRules(), nativeRules()} {
		for def, r := range group {
			table[def] = r
		}
	}
	return table
})

func directOps() map[*ir.OpDef]mir.Op {
	return map[*ir.OpDef]mir.Op{
		llvm.Add: mir.Add, llvm.Sub: mir.Sub, llvm.Mul: mir.Mul,
		llvm.SDiv: mir.SDiv, llvm.UDiv: mir.UDiv, llvm.URem: mir.URem,
		llvm.And: mir.And, llvm.Or: mir.Or, llvm.Xor: mir.Xor,
		llvm.Shl: mir.Shl, llvm.LShr: mir.LShr, llvm.AShr: mir.AShr,
		llvm.SMin: mir.SMin, llvm.SMax: mir.SMax, llvm.UMin: mir.UMin, llvm.UMax: mir.UMax, llvm.Abs: mir.Abs,
		llvm.CtPop: mir.PopCount, llvm.Ctlz: mir.LeadingZeros, llvm.Cttz: mir.TrailingZeros,
		llvm.FAdd: mir.FAdd, llvm.FSub: mir.FSub, llvm.FMul: mir.FMul, llvm.FDiv: mir.FDiv, llvm.FRem: mir.FRem,
		llvm.FNeg: mir.FNeg, llvm.StackSave: mir.StackSave,
		llvm.SIToFP: mir.SIToF, llvm.UIToFP: mir.UIToF, llvm.FPToSI: mir.FToSI, llvm.FPToUI: mir.FToUI,
	}
}

func arithmeticRules() map[*ir.OpDef]rule {
	type f = function
	return map[*ir.OpDef]rule{
		llvm.ICmp: (*f).compareIntegers, llvm.FCmp: (*f).compareFloats, llvm.Select: (*f).selectOp,
		llvm.SRem: (*f).signedRemainder,

		llvm.Trunc: with((*f).resize, mir.ZExt), llvm.ZExt: with((*f).resize, mir.ZExt),
		llvm.PtrToInt: with((*f).resize, mir.ZExt), llvm.IntToPtr: with((*f).resize, mir.ZExt),
		llvm.SExt: with((*f).resize, mir.SExt), llvm.Bitcast: (*f).bitcast,
		llvm.FPExt: with((*f).resize, mir.FExt), llvm.FPTrunc: with((*f).resize, mir.FExt),
		llvm.ConstrainedFPTrunc: (*f).constrainedTruncation,

		llvm.PowI: (*f).powerByInteger, llvm.SinCos: (*f).sinCos, llvm.IsFPClass: (*f).isOfClass,
		llvm.ByteSwap: with((*f).reverse, 8), llvm.BitReverse: with((*f).reverse, 1),
		llvm.FShl: with((*f).funnel, mir.Shl), llvm.FShr: with((*f).funnel, mir.LShr),

		llvm.SAddWithOverflow: checked(mir.Add, true), llvm.UAddWithOverflow: checked(mir.Add, false),
		llvm.SSubWithOverflow: checked(mir.Sub, true), llvm.USubWithOverflow: checked(mir.Sub, false),
		llvm.SMulWithOverflow: checked(mir.Mul, true), llvm.UMulWithOverflow: checked(mir.Mul, false),
		llvm.SAddSat: saturating(mir.Add, true), llvm.UAddSat: saturating(mir.Add, false),
		llvm.SSubSat: saturating(mir.Sub, true), llvm.USubSat: saturating(mir.Sub, false),

		llvm.ExtractElement: (*f).extractElement, llvm.InsertElement: (*f).insertElement,
		llvm.ShuffleVector: (*f).shuffleVector, llvm.ActiveLaneMask: (*f).activeLaneMask,
		llvm.VectorExtract: (*f).vectorExtract, llvm.VectorInsert: (*f).vectorInsert,
		llvm.Interleave: (*f).interleave, llvm.Deinterleave: (*f).deinterleave,
		llvm.StepVector: func(f *f) { f.yield(f.Iota(f.resultType())) },
	}
}

func structureRules() map[*ir.OpDef]rule {
	type f = function
	return map[*ir.OpDef]rule{
		llvm.Constant: (*f).constant, llvm.Zero: (*f).zero, llvm.Undef: (*f).undef, llvm.Poison: (*f).undef,
		llvm.AddressOf:    (*f).addressOf,
		llvm.ExtractValue: (*f).extractValue, llvm.InsertValue: (*f).insertValue,

		llvm.Alloca: (*f).alloca, llvm.GEP: (*f).gep, llvm.Load: (*f).load, llvm.Store: (*f).store,
		llvm.MaskedLoad: with((*f).maskedLoad, mir.MaskedLoad), llvm.MaskedStore: with((*f).maskedStore, mir.MaskedStore),
		llvm.MaskedGather: with((*f).maskedLoad, mir.Gather), llvm.MaskedScatter: with((*f).maskedStore, mir.Scatter),
		llvm.ExpandLoad: with((*f).maskedLoad, mir.ExpandLoad), llvm.CompressStore: with((*f).maskedStore, mir.Compress),
		llvm.Memcpy: with((*f).library, "memcpy"), llvm.Memmove: with((*f).library, "memmove"),
		llvm.Memset:  with((*f).library, "memset"),
		llvm.CmpXchg: (*f).compareSwap, llvm.AtomicRMW: (*f).atomicUpdate,
		llvm.Fence: emits(mir.Fence), llvm.StackRestore: emits(mir.StackRestore),

		llvm.Br: with((*f).jump, 0), llvm.CondBr: (*f).condBr, llvm.Switch: (*f).switchOp,
		llvm.Call: (*f).call, llvm.Unreachable: emits(mir.Trap),
		llvm.Return: emits(mir.Return),
		llvm.Trap: func(f *f) {
			f.Emit(mir.Trap, mir.Void, 0)
			f.At(f.Func.NewBlock())
		},

		// Hints.
		llvm.Freeze: identity, llvm.Expect: identity, llvm.AddrSpaceCast: identity,
		llvm.Assume: ignore, llvm.Prefetch: emits(mir.Prefetch), llvm.LifetimeStart: ignore, llvm.LifetimeEnd: ignore,
	}
}
