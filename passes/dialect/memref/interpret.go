package memref

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/interp/shared"
)

func interpretation() interp.Support {
	return interp.Support{
		Ops: ir.Table[interp.Compiler]{
			memref.Alloc:       allocating(interp.OnHeap),
			memref.Alloca:      allocating(interp.OnStack),
			memref.Realloc:     interp.Giving(runRealloc),
			memref.Dealloc:     interp.Doing(func(x interp.Exec) { x.Free(x.Arg(0).View().Allocated) }),
			memref.AllocaScope: interp.Doing(runAllocaScope),
			memref.GetGlobal:   interp.Giving(runGetGlobal),

			memref.Load:             interp.Compiler(compileLoad).Assuming(loadIsAligned),
			memref.Store:            interp.Compiler(compileStore).Assuming(storeIsAligned),
			memref.Copy:             interp.Doing(runCopy).Assuming(copyDoesNotOverlap),
			memref.AtomicRMW:        interp.Giving(runAtomicRMW).Atomically(),
			memref.GenericAtomicRMW: interp.Giving(runGenericAtomicRMW).Assuming(comparesDefinedValue).Atomically(),
			memref.DMAStart:         interp.Doing(runDMA),
			memref.DMAWait:          interp.Nothing,
			memref.Prefetch:         interp.Nothing,

			memref.Dim:                    interp.Giving(shared.Dim),
			memref.Rank:                   interp.Giving(shared.Rank),
			memref.ExtractAlignedPointer:  interp.Giving(runAlignedPointer),
			memref.ExtractStridedMetadata: interp.Doing(runMetadata),

			memref.Cast:            interp.Giving(shared.Cast).Requiring(layoutIsAsClaimed),
			memref.MemorySpaceCast: interp.PassOn,
			memref.AssumeAlignment: interp.Compiler(interp.PassOn).Assuming(bufferIsAligned),
			memref.DistinctObjects: interp.Compiler(interp.PassOn).Assuming(buffersAreDistinct),
			memref.Subview:         compileSubview,
			memref.ReinterpretCast: interp.Giving(runReinterpretCast),
			memref.Reshape:         interp.Giving(runReshape),
			memref.Transpose:       interp.Giving(runTranspose),
			memref.View:            interp.Giving(runView),
			memref.ExpandShape:     interp.Giving(runExpandShape).Requiring(shared.GroupsKeepTheirSizes),
			memref.CollapseShape:   interp.Giving(runCollapseShape).Requiring(groupsAreContiguous),
		},
		Variables:      ir.Table[func(*interp.Machine, *ir.Op) (interp.Value, ir.Type)]{memref.Global: contentsOfGlobal},
		ExposesAddress: interp.OneOf(memref.ExtractAlignedPointer),
	}
}

func allocating(kind interp.Storage) interp.Compiler {
	return interp.Giving(func(x interp.Exec) interp.Value {
		op := memref.AllocOp{Op: x.Op}
		return x.AllocateView(x.Type().(*ir.MemRefType), x.ResultSizes(op.Sizes()), x.GetInts(op.Symbols()), kind)
	})
}

func runRealloc(x interp.Exec) interp.Value {
	op := memref.ReallocOp{Op: x.Op}
	sizes := x.ResultShape()
	if op.Size() != nil {
		sizes = []int64{x.Int(x.Get(op.Size()))}
	}
	old := x.Get(op.Source()).View()
	resized := x.AllocateView(x.Type().(*ir.MemRefType), sizes, nil, interp.OnHeap)
	kept := min(old.Sizes[0], sizes[0])
	x.CopyBytes(resized.View().Aligned, old.Aligned, kept*old.Elem.Size)
	x.Free(old.Allocated)
	return resized
}

func runAllocaScope(x interp.Exec) {
	height := x.StackHeight()
	x.YieldFrom(0)
	x.PopStack(height)
}

func runGetGlobal(x interp.Exec) interp.Value {
	name := memref.GetGlobalOp{Op: x.Op}.NameAttr().(*ir.SymbolRefAttr)
	return x.Symbol(x.Resolve(name), defineGlobal)
}

func defineGlobal(m *interp.Machine, op *ir.Op) {
	global := memref.GlobalOp{Op: op}
	t := global.BufferType()
	buffer := m.AllocateView(t, t.Shape, nil, interp.Static)
	if initial, ok := global.InitialValue().(ir.TypedAttr); ok {
		m.Copy(buffer, m.Constant(ir.Tensor(t.Shape, t.Elem), initial))
	}
	if global.IsConstant() {
		m.MakeReadOnly(buffer.View().Allocated)
	}
	m.Bind(op, buffer)
}

func contentsOfGlobal(m *interp.Machine, op *ir.Op) (interp.Value, ir.Type) {
	t := memref.GlobalOp{Op: op}.BufferType()
	return m.Contents(m.Symbol(op, defineGlobal)), ir.Tensor(t.Shape, t.Elem)
}

func compileLoad(_ *interp.Machine, n *interp.Node) interp.Action {
	op := memref.LoadOp{Op: n.Op}
	return n.Access(op.Memref(), op.Indices()).LoadInto(n.Out[0])
}

func compileStore(_ *interp.Machine, n *interp.Node) interp.Action {
	op := memref.StoreOp{Op: n.Op}
	return n.Access(op.Memref(), op.Indices()).StoreFrom(n.Register(op.Value()))
}

func runCopy(x interp.Exec) {
	op := memref.CopyOp{Op: x.Op}
	x.Copy(x.Get(op.Target()), x.Get(op.Source()))
}

func runAtomicRMW(x interp.Exec) interp.Value {
	op := memref.AtomicRMWOp{Op: x.Op}
	buffer, at := x.Get(op.Memref()), x.GetInts(op.Indices())
	old := x.Element(buffer, at)
	x.Set(buffer, at, x.Combine(arith.Combiner(op.Kind()), x.Type(), old, x.Get(op.Value())))
	return old
}

func runGenericAtomicRMW(x interp.Exec) interp.Value {
	op := memref.GenericAtomicRMWOp{Op: x.Op}
	buffer, at := x.Get(op.Memref()), x.GetInts(op.Indices())
	old := x.Element(buffer, at)
	x.Set(buffer, at, x.RunRegion(x.Entries[0], old)[0])
	return old
}

func runDMA(x interp.Exec) {
	place := func(operands []*ir.Value) shared.Place {
		return shared.Place{View: x.Get(operands[0]).View(), At: x.GetInts(operands[1:])}
	}
	transfer, _ := memref.DMAStartOp{Op: x.Op}.Transfer()
	counts := x.GetInts(append([]*ir.Value{transfer.Count}, transfer.Stride...))
	shared.DMA(x.Machine, place(transfer.Target), place(transfer.Source), counts)
}
