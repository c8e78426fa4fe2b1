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

// LoadLane returns a lane of the packed vector at an address.
func (m *Machine) LoadLane(address uint64, lane int64, width int) Value {
	start, bits, shift := bytesOfLane(address, lane, width)
	bytes := m.LoadScalar(start, bits)
	return Tainted(bytes.Bits.LShr(shift).Resize(width, false), bytes.Poison())
}

// StoreLane sets a lane of the packed vector at an address, and keeps the other bits of its bytes.
func (m *Machine) StoreLane(address uint64, lane int64, v Value) {
	width := v.Bits.Width()
	start, bits, shift := bytesOfLane(address, lane, width)
	if bits == width {
		m.StoreScalar(start, v)
		return
	}
	if v.Poison() != nil {
		return // it may be any bits, and must not spoil its neighbours
	}
	m.accessToWrite(start, int64(bits/8))
	old := m.LoadScalar(start, bits).Bits
	inPlace := func(x num.Int) num.Int { return x.Resize(bits, false).Shl(shift) }
	kept := old.Xor(old.And(inPlace(num.NewInt(width, -1))))
	m.StoreScalar(start, Value{Bits: kept.Or(inPlace(v.Bits))})
}

// laneAt returns the address of the row of a packed vector that has member i, and its lane there.
func (l *Layout) laneAt(address uint64, i int64) (row uint64, lane int64) {
	lanes := l.shape[len(l.shape)-1]
	return address + uint64(i/lanes*l.align), i % lanes
}

func (m *Machine) storePacked(address uint64, l *Layout, v Value) {
	width, lanes := l.Members[0].Width, l.shape[len(l.shape)-1]
	for i, elem := range v.Elems() {
		row, lane := l.laneAt(address, int64(i))
		if lane == 0 { // all bytes of the row are replaced, and its spare bits become zero
			m.FillBytes(row, Tainted(num.NewInt(8, 0), elem.Poison()), (lanes*int64(width)+7)/8)
		}
		m.StoreLane(row, lane, elem)
	}
}
