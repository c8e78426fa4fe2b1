package llvm

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/interp/shared"
)

func aggregateOps() ir.Table[interp.Compiler] {
	undefined := interp.Once(func(x interp.Exec) interp.Value { return x.Poison(x.Type(), "is undefined") })
	return ir.Table[interp.Compiler]{
		llvm.Zero:           interp.Once(func(x interp.Exec) interp.Value { return x.Zero(x.Type()) }),
		llvm.Undef:          undefined,
		llvm.Poison:         undefined,
		llvm.ExtractValue:   compileExtractValue,
		llvm.InsertValue:    compileInsertValue,
		llvm.ExtractElement: compileExtractElement,
		llvm.InsertElement:  compileInsertElement,
		llvm.ShuffleVector:  compileShuffle,
		llvm.VScale:         interp.Giving(shared.VScale),
		llvm.StepVector:     interp.Once(shared.Step),
		llvm.VectorExtract:  interp.Giving(runVectorExtract),
		llvm.VectorInsert:   interp.Giving(runVectorInsert),
		llvm.Interleave:     interp.Giving(shared.Interleave),
		llvm.Deinterleave:   interp.Giving(runDeinterleave),
		llvm.ActiveLaneMask: interp.Giving(runActiveLaneMask),
	}
}

func compileExtractValue(_ *interp.Machine, n *interp.Node) interp.Action {
	op := llvm.ExtractValueOp{Op: n.Op}
	path, container, out := op.Position(), n.Register(op.Container()), n.Out[0]
	return func(f *interp.Frame) {
		v := f.Values[container]
		for _, i := range path {
			v = v.Elems()[i]
		}
		f.Values[out] = v
	}
}

// compileInsertValue copies each aggregate along the path, and shares all others with the old container.
func compileInsertValue(_ *interp.Machine, n *interp.Node) interp.Action {
	op := llvm.InsertValueOp{Op: n.Op}
	path, container, inserted, out := op.Position(), n.Register(op.Container()), n.Register(op.Value()), n.Out[0]
	// An insertion with an empty path makes no copy: it gives its operand, which others may hold.
	ownsContainer := shared.ContinuesChain(n.Op, op.Container()) && len(llvm.Position(op.Container().Op())) > 0
	return func(f *interp.Frame) {
		changed := f.Values[container]
		slot := &changed
		for depth, i := range path {
			if depth > 0 || !ownsContainer {
				*slot = f.Writable(*slot)
			}
			slot = &slot.Elems()[i]
		}
		*slot = f.Values[inserted]
		f.Values[out] = changed
	}
}

func compileExtractElement(_ *interp.Machine, n *interp.Node) interp.Action {
	op := llvm.ExtractElementOp{Op: n.Op}
	return shared.Extract(n, op.Vector(), []ir.Mixed{{Value: op.Position()}})
}

func compileInsertElement(_ *interp.Machine, n *interp.Node) interp.Action {
	op := llvm.InsertElementOp{Op: n.Op}
	return shared.Insert(n, op.Value(), op.Vector(), []ir.Mixed{{Value: op.Position()}})
}

func compileShuffle(_ *interp.Machine, n *interp.Node) interp.Action {
	return shared.Shuffle(n, llvm.ShuffleVectorOp{Op: n.Op}.Mask())
}

func runVectorExtract(x interp.Exec) interp.Value {
	op := llvm.SubvectorOp{Op: x.Op}
	return shared.Subvector(x, x.Get(op.Long()), op.Pos())
}

func runVectorInsert(x interp.Exec) interp.Value {
	op := llvm.SubvectorOp{Op: x.Op}
	return shared.Overlay(x, x.Get(op.Short()), x.Get(op.Long()), []int64{op.Pos()})
}

func runDeinterleave(x interp.Exec) interp.Value {
	source := x.Arg(0)
	return interp.List(shared.Deinterleave(source, []int64{source.Shape()[0] / 2}))
}

func runActiveLaneMask(x interp.Exec) interp.Value {
	base, end := x.Int(x.Arg(0)), x.Int(x.Arg(1))
	return shared.MaskBelow(x, []int64{end - base})
}

func reductionOps() ir.Table[interp.Compiler] {
	ops := ir.Table[interp.Compiler]{}
	for _, row := range []struct{ combiner, plain, predicated *ir.OpDef }{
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
		{arith.MaximumF, llvm.ReduceFMaximum, nil},
		{arith.MinimumF, llvm.ReduceFMinimum, nil},
	} {
		ops[row.plain] = plainReduction(row.combiner)
		if row.predicated != nil {
			ops[row.predicated] = predicatedReduction(row.combiner)
		}
	}
	return ops
}

// plainReduction takes a vector, which a start may come before.
func plainReduction(combiner *ir.OpDef) interp.Compiler {
	return interp.Giving(func(x interp.Exec) interp.Value {
		args := x.Args()
		start, lanes := args[:len(args)-1], args[len(args)-1].Elems()
		return x.Reduce(combiner, x.Type(), slices.Concat(start, lanes))
	})
}

// predicatedReduction takes only the lanes that are on in a mask, and come before a length.
func predicatedReduction(combiner *ir.OpDef) interp.Compiler {
	return interp.Giving(func(x interp.Exec) interp.Value {
		start, lanes, mask, length := x.Arg(0), x.Arg(1).Elems(), x.Arg(2).Elems(), x.Int(x.Arg(3))
		values := []interp.Value{start}
		for i, lane := range lanes {
			if int64(i) < length && x.IsTrue(mask[i]) {
				values = append(values, lane)
			}
		}
		return x.Reduce(combiner, x.Type(), values)
	})
}
