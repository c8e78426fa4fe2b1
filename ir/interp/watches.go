package interp

// Some ops of the bufferization dialect copy here, but may share a buffer once passes have run.
// A strict run watches for the writes that would tell the two apart.

import (
	"slices"

	"github.com/irscope/irscope/ir/dialect/bufferization"
)

// A watch is called, once, when some bytes of a buffer are written.
type watch struct {
	first, end uint64
	onWrite    func()
}

func (m *Machine) watch(v Value, onWrite func()) {
	if first, end := v.view().span(); first < end {
		b, _ := m.access(first, 0, "reads")
		b.watches = append(b.watches, watch{first, end, onWrite})
	}
}

func (b *buffer) notifyWatches(address uint64, size int64) {
	b.watches = slices.DeleteFunc(b.watches, func(w watch) bool {
		isHit := address < w.end && w.first < address+uint64(size)
		if isHit {
			w.onWrite()
		}
		return isHit
	})
}

func (x exec) freeze(v Value, role string) {
	x.watch(v, func() {
		x.fail("writes to the %s of '%s' on line %d, which is undefined", role, x.Name(), x.Loc.Line)
	})
}

// freezeClone lets a clone be the very buffer that it copies.
func freezeClone(x exec) {
	x.freeze(x.arg(0), "source")
	x.freeze(x.values[x.out[0]], "result")
}

// freezeBufferOfTensor covers the two cases in which bufferization would not copy the tensor before a write.
func freezeBufferOfTensor(x exec) {
	if x.HasAttr("read_only") || x.Operand(0).IsResultOf(bufferization.ToTensor) {
		x.freeze(x.values[x.out[0]], "result")
	}
}

// tieTensorToBuffer lets a tensor live in the buffer that it comes from: a write to the
// buffer spoils the tensor, and if the tensor is writable, ops on it may use the buffer as they like.
func tieTensorToBuffer(x exec) {
	source, elems := x.arg(0), x.values[x.out[0]].Elems()
	if x.HasAttr("writable") {
		x.copyInto(source, x.spoiled(x.values[x.out[0]], &Cause{x.Op, "lets bufferization overwrite its buffer"}))
	}
	x.watch(source, func() {
		overwritten := &Cause{x.Op, "gives a tensor whose buffer is then written"}
		for i, elem := range elems {
			elems[i] = x.spoiled(elem, overwritten)
		}
	})
}
