package interp

import (
	"slices"
)

// A watch is called, once, when some bytes of a buffer are written.
type watch struct {
	first, end uint64
	onWrite    func()
}

// Watch has onWrite called at the next write within the span of a memref. It is for an op that makes a copy here, but
// may share a buffer once passes have run: such a write would tell the two apart.
func (m *Machine) Watch(v Value, onWrite func()) {
	if first, end := v.View().Span(); first < end {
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
