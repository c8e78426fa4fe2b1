package abi

import "github.com/irscope/irscope/codegen/mir"

// A leaf that no register holds is passed in pieces. With registers of 256 bits:
//
//	i128         two of i64
//	f32x16       two of f32x8
//	f32x3        one vector, with a lane to spare
//	i1x8         one i16x8, since lanes widen to fill the narrowest register

// A cut says how a leaf is divided into pieces, each for one register or one place on the stack.
type cut struct {
	piece mir.Type
	lanes int // of the leaf, in each piece
	words int // pieces for each lane: more than one for a wide integer
	// inVector says that pieces go in the registers of floats and vectors.
	inVector bool
	bytes    int // that a piece fills, and is aligned to; a place on the stack has at least 8
}

func (c cut) count(leaf mir.Type) int { return (leaf.Lanes() + c.lanes - 1) / c.lanes * c.words }

// cutOf follows LLVM. A vector goes whole if some register type can hold it, in equal parts if
// its lanes are a power of two, and otherwise lane by lane.
func (t Target) cutOf(leaf mir.Leaf) cut {
	elem, lanes := leaf.Type.Elem(), leaf.Type.Lanes()
	isHalf := elem.IsFloat() && elem.Bits() == 16
	isStandard := elem.Bits() >= 8 && elem.Bits() <= 64 && elem.Bits() == mir.CeilPow2(elem.Bits())
	rounded, bits := mir.CeilPow2(lanes), leaf.Type.TotalBits()
	keepsLanes := elem.IsFloat() || !t.AArch64 || bits >= t.narrowestVector() // AArch64 widens the integers of a short vector
	switch {
	case !leaf.IsVector:
		return scalarCut(elem)
	case isHalf && !t.AArch64 && lanes < 8:
		return t.vectorCut(elem, lanes)
	case lanes == 1:
		if t.AArch64 && isStandard && !isHalf {
			return singleLaneCut(elem)
		}
	case lanes != rounded:
		if isStandard && t.hasRegisterOf(rounded*elem.Bits()) {
			return t.vectorCut(elem, lanes)
		}
	case isStandard && keepsLanes:
		return t.vectorCut(elem, min(lanes, t.VectorBits/elem.Bits()))
	case leaf.Type == mir.Int(4).WithLanes(64): // LLVM has this among its machine types, and does not widen its lanes
	default: // lanes widen until they fill a register
		for width := max(8, mir.CeilPow2(elem.Bits())); width <= 64; width *= 2 {
			if t.hasRegisterOf(lanes * width) {
				return t.vectorCut(mir.Int(width), lanes)
			}
		}
	}
	if t.AArch64 && elem == mir.I64 {
		return singleLaneCut(elem)
	}
	c := scalarCut(elem)
	c.words = mir.CeilPow2(c.words)
	return c
}

// singleLaneCut is for AArch64, which has vectors of one lane.
func singleLaneCut(elem mir.Type) cut {
	c := scalarCut(elem)
	c.inVector, c.bytes = true, 8
	return c
}

func (t Target) narrowestVector() int {
	if t.AArch64 {
		return 64
	}
	return 128
}

func (t Target) hasRegisterOf(bits int) bool {
	return bits >= t.narrowestVector() && bits <= t.VectorBits
}

func (t Target) vectorCut(elem mir.Type, lanes int) cut {
	piece := elem.WithLanes(lanes)
	bytes := max(mir.CeilPow2(piece.Bytes()), t.narrowestVector()/8)
	return cut{piece: piece, lanes: lanes, words: 1, inVector: true, bytes: bytes}
}

func scalarCut(elem mir.Type) cut {
	switch {
	case elem.IsFloat():
		return cut{piece: elem, lanes: 1, words: 1, inVector: true, bytes: elem.Bytes()}
	case elem.Bits() <= 32:
		return cut{piece: mir.I32, lanes: 1, words: 1, bytes: 4}
	}
	return cut{piece: mir.I64, lanes: 1, words: (elem.Bits() + 63) / 64, bytes: 8}
}

// registerType returns the type that makes a piece take the right kind of register.
func (c cut) registerType() mir.Type {
	switch {
	case !c.inVector || c.piece.IsVector():
		return c.piece
	case c.piece.Bits() == 64:
		return mir.F64
	}
	return mir.F32
}

// reinterpret moves the low bits of a scalar to another type.
func reinterpret(b *mir.Builder, t mir.Type, x *mir.Value) *mir.Value {
	if x.Type == t {
		return x
	}
	return b.Bitcast(t, b.Resize(mir.AnyExt, t.AsInt(), b.Bitcast(x.Type.AsInt(), x)))
}

// split appends the pieces of a leaf.
func (c cut) split(b *mir.Builder, pieces []*mir.Value, x *mir.Value, extension mir.Op) []*mir.Value {
	switch {
	case x.Type.IsMask() && c.lanes > 1:
		extension = mir.SExt // as most targets hold it anyway
	case x.Type.Elem() == mir.I1 && extension == mir.AnyExt:
		extension = mir.ZExt // C's callers and callees rely on it
	}
	for first := 0; first < x.Type.Lanes(); first += c.lanes {
		part := x
		if c.lanes == 1 {
			part = b.Extract(x, first)
		} else if c.lanes < x.Type.Lanes() {
			part = b.Slice(x, first, c.lanes)
		}
		if c.words == 1 {
			pieces = append(pieces, b.Resize(extension, c.piece, part))
			continue
		}
		part = b.Resize(extension, mir.Int(64*c.words), part)
		for word := range int64(c.words) {
			pieces = append(pieces, b.Resize(mir.Trunc, mir.I64, b.OpImm(mir.LShr, part, 64*word)))
		}
	}
	return pieces
}

// join is the inverse of split.
func (c cut) join(b *mir.Builder, leaf mir.Type, pieces []*mir.Value) *mir.Value {
	if c.lanes > 1 {
		return b.Resize(mir.Trunc, leaf, concatenate(b, pieces))
	}
	return b.Vector(leaf, func(lane int) *mir.Value {
		words := pieces[lane*c.words:][:c.words]
		whole := b.Resize(mir.ZExt, leaf, words[0])
		for i, word := range words[1 : (leaf.Bits()+63)/64] {
			whole = b.Op(mir.Or, whole, b.OpImm(mir.Shl, b.Resize(mir.ZExt, leaf, word), int64(64*(i+1))))
		}
		return whole
	})
}

// concatenate joins a power of two of vectors.
func concatenate(b *mir.Builder, vectors []*mir.Value) *mir.Value {
	half := len(vectors) / 2
	if half == 0 {
		return vectors[0]
	}
	low, high := concatenate(b, vectors[:half]), concatenate(b, vectors[half:])
	return b.Shuffle(low, high, 2*low.Type.Lanes(), func(i int) int { return i })
}
