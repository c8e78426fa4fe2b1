package main

// This file takes the dialect down to machine code. Bufferization puts mod.powers on a memref, a pass makes a loop of
// it, and the conversion turns the residues into integers. The planner finds that order from what each declares.

import (
	"github.com/irscope/irscope/cmd/example/modular/mod"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/bufferize"
	"github.com/irscope/irscope/passes/lower"
)

// mod.powers writes all of its destination and reads none of it, so that never needs a copy.
func bufferModels() ir.Table[*bufferize.Model] {
	return ir.Table[*bufferize.Model]{mod.Powers: bufferize.Overwriting(bufferize.OnBuffers)}
}

var powersToLoops = &passes.Pass{
	Name:    "convert-mod-powers-to-loops",
	Summary: "Rewrites each mod.powers on a memref as a loop.",
	Patterns: rewrite.NewSet([]*rewrite.Pattern{
		{Name: "powers-to-loop", Doc: "Store the power, and multiply it by the base.", Root: mod.Powers, Apply: powersToLoop},
	}),
	Lowering: &passes.Lowering{
		Level:    passes.StructuredLevel,
		Removes:  []string{mod.Powers.Name},
		Produces: []string{"scf", "memref", "arith", mod.Mul.Name},
	},
}

func powersToLoop(rw *rewrite.Rewriter, op *ir.Op) bool {
	powers := mod.PowersOp{Op: op}
	if tensor.Is(powers.Dest()) {
		return rw.DeclineAt(powers.Dest(), "it works on a tensor: bufferize it first")
	}
	b := &rw.Builder
	zero, length, one := arith.Index(b, 0), tensor.NewDim(b, powers.Dest(), 0), arith.Index(b, 1)
	scf.NewFor(b, zero, length, one, []*ir.Value{zerothPower(b, powers)}, func(i *ir.Value, carried []*ir.Value) []*ir.Value {
		power := carried[0]
		memref.NewStore(b, b.Make(mod.Lift, power), powers.Dest(), i)
		return []*ir.Value{b.Make(mod.Mul, power, powers.Base())}
	})
	return rw.Erase(op)
}

func zerothPower(b *ir.Builder, powers mod.PowersOp) *ir.Value {
	return b.MakeAs(mod.Reduce, powers.Base().Type(), arith.Number(b, ir.I64, 1))
}

// toLLVM joins --convert-to-llvm. The type is converted wherever it occurs: in signatures, calls and branches too.
var toLLVM = &lower.Conversion{
	Dialect: mod.Dialect,
	Types:   map[*ir.TypeDef]lower.TypeConverter{mod.Residue: asInteger},
	Patterns: rewrite.NewSet([]*rewrite.Pattern{
		lower.Pattern(mod.Reduce, "Take the remainder.", func(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
			return replaceByRemainder(l, op, in[0])
		}),
		lower.Pattern(mod.Lift, "A residue is that integer already.", func(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
			return l.Replace(op, in[0])
		}),
		arithmeticToLLVM(mod.Add, llvm.Add),
		arithmeticToLLVM(mod.Mul, llvm.Mul),
	}),
}

func asInteger(*ir.DialectType) ir.Type { return ir.I64 }

func arithmeticToLLVM(def, counterpart *ir.OpDef) *rewrite.Pattern {
	doc := "Use " + counterpart.Name + ", and take the remainder."
	return lower.Pattern(def, doc, func(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
		return replaceByRemainder(l, op, l.Make(counterpart, in...))
	})
}

func replaceByRemainder(l lower.Rewriter, op *ir.Op, integer *ir.Value) bool {
	return l.Replace(op, l.Make(llvm.URem, integer, l.Number(ir.I64, mod.Modulus(op.Type()))))
}
