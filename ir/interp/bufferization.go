package interp

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/bufferization"
)

func bufferizationOps() compilers {
	copyTo := func(kind storage) compiler {
		return giving(func(x exec) Value {
			v := x.newView(x.Type().(*ir.MemRefType), x.arg(0).Shape(), nil, kind)
			x.copyInto(v, x.arg(0))
			return v
		})
	}
	return compilers{
		bufferization.ToTensor:      giving(func(x exec) Value { return x.Contents(x.arg(0)) }),
		bufferization.ToBuffer:      copyTo(static),
		bufferization.Clone:         copyTo(onHeap),
		bufferization.DeallocTensor: nothing,
		bufferization.Dealloc:       plainly(deallocUnlessRetained),
		bufferization.AllocTensor: giving(func(x exec) Value {
			if x.Input("copy") != nil {
				return x.input("copy")
			}
			return uninitialized(x)
		}),
		bufferization.Materialize: plainly(func(x exec) {
			if dest := x.arg(1); dest.view() != nil {
				x.copyInto(dest, x.arg(0))
			} else {
				x.give(x.arg(0))
			}
		}),
	}
}

func deallocUnlessRetained(x exec) {
	retained, conditions := x.getAll(x.Inputs("retained")), x.getAll(x.Inputs("conditions"))
	owned, freed := slices.Repeat([]Value{boolean(false)}, len(retained)), map[uint64]bool{}
	for i, v := range x.getAll(x.Inputs("memrefs")) {
		address, frees := v.view().allocated, x.isTrue(conditions[i])
		for j, kept := range retained {
			if kept.view().allocated == address && x.isTrue(conditions[i]) {
				owned[j], frees = boolean(true), false
			}
		}
		if frees && !freed[address] {
			freed[address] = true
			x.free(address)
		}
	}
	x.give(owned...)
}
