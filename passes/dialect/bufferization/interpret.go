package bufferization

// The ops between tensors and buffers copy here, but may share a buffer once passes have run.
// A strict run watches for the writes that would tell the two apart.

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/interp/shared"
)

func interpretation() interp.Support {
	return interp.Support{Ops: ir.Table[interp.Compiler]{
		bufferization.ToTensor:      interp.Giving(runToTensor).Watching(tieTensorToBuffer),
		bufferization.ToBuffer:      copyingTo(interp.Static).Watching(freezeBufferOfTensor),
		bufferization.Clone:         copyingTo(interp.OnHeap).Watching(freezeClone),
		bufferization.AllocTensor:   interp.Giving(runAllocTensor),
		bufferization.DeallocTensor: interp.Compiler(interp.Nothing).Assuming(ownsTensor),
		bufferization.Dealloc:       interp.Doing(runDealloc),
		bufferization.Materialize:   interp.Doing(runMaterialize).Requiring(shared.SizesAreEqual),
	}}
}

func runToTensor(x interp.Exec) interp.Value { return x.Contents(x.Arg(0)) }

func copyingTo(kind interp.Storage) interp.Compiler {
	return interp.Giving(func(x interp.Exec) interp.Value {
		buffer := x.AllocateView(x.Type().(*ir.MemRefType), x.Arg(0).Shape(), nil, kind)
		x.Copy(buffer, x.Arg(0))
		return buffer
	})
}

func runAllocTensor(x interp.Exec) interp.Value {
	op := bufferization.AllocTensorOp{Op: x.Op}
	if op.Copy() != nil {
		return x.Get(op.Copy())
	}
	return shared.Uninitialized(x, op.Sizes())
}

func runMaterialize(x interp.Exec) {
	op := bufferization.MaterializeOp{Op: x.Op}
	source, dest := x.Get(op.Source()), x.Get(op.Dest())
	if dest.IsBuffer() {
		x.Copy(dest, source)
	} else {
		x.Give(source)
	}
}

// runDealloc frees each allocation whose condition holds, once. If a retained buffer lies in it, that one owns it instead.
func runDealloc(x interp.Exec) {
	op := bufferization.DeallocOp{Op: x.Op}
	retained, conditions := x.GetAll(op.Retained()), x.GetAll(op.Conditions())
	owned := slices.Repeat([]interp.Value{interp.Bool(false)}, len(retained))
	freed := map[uint64]bool{}
	for i, buffer := range x.GetAll(op.Memrefs()) {
		if !x.IsTrue(conditions[i]) {
			continue
		}
		allocation, isRetained := buffer.View().Allocated, false
		for j, kept := range retained {
			if kept.View().Allocated == allocation {
				owned[j], isRetained = interp.Bool(true), true
			}
		}
		if !isRetained && !freed[allocation] {
			freed[allocation] = true
			x.Free(allocation)
		}
	}
	x.Give(owned...)
}

// ownsTensor stops the outermost call from freeing an argument, whose buffer will be its caller's.
func ownsTensor(x interp.Exec) {
	if x.CameFromOutside(x.Operand(0)) {
		x.Fail("frees an argument, which belongs to the caller")
	}
}

func forbidWrites(x interp.Exec, buffer interp.Value, role string) {
	x.Watch(buffer, func() {
		x.Fail("writes to the %s of '%s' on line %d, which is undefined", role, x.Name(), x.Loc.Line)
	})
}

// freezeClone lets a clone be the very buffer that it copies.
func freezeClone(x interp.Exec) {
	forbidWrites(x, x.Arg(0), "source")
	forbidWrites(x, x.Given(0), "result")
}

// freezeBufferOfTensor covers the two cases in which bufferization would not copy the tensor before a write.
func freezeBufferOfTensor(x interp.Exec) {
	op := bufferization.ToBufferOp{Op: x.Op}
	if op.ReadOnly() || op.Tensor().IsResultOf(bufferization.ToTensor) {
		forbidWrites(x, x.Given(0), "result")
	}
}

// tieTensorToBuffer lets a tensor live in the buffer that it comes from: a write to the
// buffer spoils the tensor, and if the tensor is writable, ops on it may use the buffer as they like.
func tieTensorToBuffer(x interp.Exec) {
	op := bufferization.ToTensorOp{Op: x.Op}
	buffer, elems := x.Arg(0), x.Given(0).Elems()
	if op.Writable() {
		x.Copy(buffer, x.Spoiled(x.Given(0), &interp.Cause{Op: x.Op, Why: "lets bufferization overwrite its buffer"}))
	}
	x.Watch(buffer, func() {
		overwritten := &interp.Cause{Op: x.Op, Why: "gives a tensor whose buffer is then written"}
		for i, elem := range elems {
			elems[i] = x.Spoiled(elem, overwritten)
		}
	})
}
