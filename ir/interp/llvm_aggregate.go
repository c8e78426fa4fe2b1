package interp

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

func llvmAggregateOps() compilers {
	undefined := once(func(x exec) Value { return x.poison(x.Type(), "is undefined") })
	lanePosition := func(op *ir.Op) []ir.Mixed { return []ir.Mixed{{Value: op.Input("position")}} }
	table := compilers{
		llvm.Zero:           once(func(x exec) Value { return x.zero(x.Type()) }),
		llvm.Undef:          undefined,
		llvm.Poison:         undefined,
		llvm.ExtractValue:   extractValue,
		llvm.InsertValue:    insertValue,
		llvm.ExtractElement: extraction(lanePosition),
		llvm.InsertElement:  insertion(lanePosition, 1, 0),
		llvm.ShuffleVector:  shuffle,
		llvm.VScale:         giving(vscale),
		llvm.StepVector:     once(step),
		llvm.VectorExtract:  subvector,
		llvm.VectorInsert: giving(func(x exec) Value {
			return x.overlay(x.arg(1), x.arg(0), []int64{x.IntAttr("pos")})
		}),
		llvm.Interleave: giving(interleave),
		llvm.Deinterleave: giving(func(x exec) Value {
			return list(x.deinterleave([]int64{x.arg(0).Shape()[0] / 2})...)
		}),
		llvm.ActiveLaneMask: giving(activeLanes),
	}
	for _, row := range [][3]*ir.OpDef{
		{arith.AddI, llvm.ReduceAdd, llvm.VPReduceAdd},
		{arith.MulI, llvm.ReduceMul, llvm.VPReduceMul},
		{arith.AndI, llvm.ReduceAnd, llvm.VPReduceAnd},
		{arith.OrI, llvm.ReduceOr, llvm.VPReduceOr},
		{arith.XOrI, llvm.ReduceXor, llvm.VPReduceXor},
		{arith.MaxSI, llvm.ReduceSMax, llvm.VPReduceSMax},
		{arith.MinSI, llvm.ReduceSMin, llvm.VPReduceSMin},
		{arith.MaxUI, llvm.ReduceUMax, llvm.VPReduceUMax},
		{arith.MinUI, llvm.ReduceUMin, llvm.VPReduceUMin},
		{arith.AddF, llvm.ReduceFAdd, llvm.VPReduceFAdd},
		{arith.MulF, llvm.ReduceFMul, llvm.VPReduceFMul},
		{arith.MaxNumF, llvm.ReduceFMax, llvm.VPReduceFMax},
		{arith.MinNumF, llvm.ReduceFMin, llvm.VPReduceFMin},
		{arith.MaximumF, llvm.ReduceFMaximum},
		{arith.MinimumF, llvm.ReduceFMinimum},
	} {
		table[row[1]] = llvmReduction(row[0])
		if predicated := row[2]; predicated != nil {
			table[predicated] = table[row[1]]
		}
	}
	return table
}

func activeLanes(x exec) Value {
	return x.maskBelow([]int64{x.integer(x.arg(1)) - x.integer(x.arg(0))})
}

func extractValue(_ *Machine, n *node) func(*frame) {
	path, container, out := llvm.Position(n.Op), n.in[0], n.out[0]
	return func(f *frame) {
		v := f.values[container]
		for _, i := range path {
			v = v.Elems()[i]
		}
		f.values[out] = v
	}
}

func insertValue(_ *Machine, n *node) func(*frame) {
	path := llvm.Position(n.Op)
	inPlace := n.continuesChain(0) && len(path) > 0 && len(llvm.Position(n.Operand(0).Op())) > 0
	return func(f *frame) {
		changed := f.values[n.in[0]]
		slot := &changed
		for depth, i := range path {
			if depth > 0 || !inPlace {
				*slot = f.writable(*slot)
			}
			slot = &slot.Elems()[i]
		}
		*slot = f.values[n.in[1]]
		f.values[n.out[0]] = changed
	}
}

// llvmReduction takes a vector; or a start and a vector; or those, a mask and a length.
func llvmReduction(def *ir.OpDef) compiler {
	return giving(func(x exec) Value {
		args := x.args()
		vector := min(1, len(args)-1)
		values := args[:vector:vector]
		for i, elem := range args[vector].Elems() {
			if len(args) < 4 || int64(i) < x.integer(args[3]) && x.isTrue(args[2].Elems()[i]) {
				values = append(values, elem)
			}
		}
		return x.reduce(def, x.Type(), values)
	})
}
