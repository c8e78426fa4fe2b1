package interp

import (
	"github.com/irscope/irscope/ir/num"
)

// LLVM puts the lanes of a vector side by side, with no padding. If they don't fill a power of two
// of bytes, such as i1, i4 and i24, they are packed: lane i starts at bit i·width of the vector.
// Memory knows only whole bytes as defined or not, so a byte counts as defined once any lane in it is.

// bytesOfLane returns where the bytes that hold a lane start, how many bits they have, and the lane's place among those.
func bytesOfLane(address uint64, lane int64, width int) (start uint64, bits, shift int) {
	first := lane * int64(width)
	shift = int(first % 8)
	return address + uint64(first/8), int(roundUp(int64(shift+width), 8)), shift
}

func (m *Machine) loadLane(address uint64, lane int64, width int) Value {
	start, bits, shift := bytesOfLane(address, lane, width)
	bytes := m.loadScalar(start, bits)
	return tainted(bytes.Bits.LShr(shift).Resize(width, false), bytes.Poison())
}

// storeLane keeps the other bits of the lane's bytes.
func (m *Machine) storeLane(address uint64, lane int64, v Value) {
	width := v.Bits.Width()
	start, bits, shift := bytesOfLane(address, lane, width)
	if bits == width {
		m.storeScalar(start, v)
		return
	}
	if v.Poison() != nil {
		return // it may be any bits, and must not spoil its neighbours
	}
	m.accessToWrite(start, int64(bits/8))
	old := m.loadScalar(start, bits).Bits
	inPlace := func(x num.Int) num.Int { return x.Resize(bits, false).Shl(shift) }
	kept := old.Xor(old.And(inPlace(num.NewInt(width, -1))))
	m.storeScalar(start, Value{Bits: kept.Or(inPlace(v.Bits))})
}

// laneAt returns the address of the row of a packed vector that has member i, and its lane there.
func (l *layout) laneAt(address uint64, i int64) (row uint64, lane int64) {
	lanes := l.shape[len(l.shape)-1]
	return address + uint64(i/lanes*l.align), i % lanes
}

func (m *Machine) storePacked(address uint64, l *layout, v Value) {
	width, lanes := l.members[0].width, l.shape[len(l.shape)-1]
	for i, elem := range v.Elems() {
		row, lane := l.laneAt(address, int64(i))
		if lane == 0 { // all bytes of the row are replaced, and its spare bits become zero
			m.fill(row, tainted(num.NewInt(8, 0), elem.Poison()), (lanes*int64(width)+7)/8)
		}
		m.storeLane(row, lane, elem)
	}
}
