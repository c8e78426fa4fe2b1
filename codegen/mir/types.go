package mir

import (
	"math/bits"
	"strconv"

	"github.com/irscope/irscope/ir/num"
)

// A Type is a number of lanes of one integer or float format. A scalar is a
// vector of one lane, so code that works lane by lane serves both.
type Type uint32

// The fields of a Type, from its low bits up: width, kind, lanes less one.
const (
	widthMask  = 1<<12 - 1
	kindFloat  = 1 << 12
	kindBrain  = 1 << 13
	lanesShift = 14

	// MaxBits and MaxLanes bound the types that the back end takes.
	MaxBits  = 1024
	MaxLanes = 1 << 14
)

// The common types. An address is an I64.
const (
	Void Type = 0
	I1   Type = 1
	I8   Type = 8
	I16  Type = 16
	I32  Type = 32
	I64  Type = 64
	F16  Type = kindFloat | 16
	BF16 Type = kindFloat | kindBrain | 16
	F32  Type = kindFloat | 32
	F64  Type = kindFloat | 64
)

// Int returns the integer type of a width.
func Int(width int) Type { return Type(width) }

// Bits returns the width of one lane.
func (t Type) Bits() int { return int(t & widthMask) }

// Lanes returns the number of lanes, which is 1 for a scalar.
func (t Type) Lanes() int { return int(t>>lanesShift) + 1 }

// TotalBits returns the width of all lanes together.
func (t Type) TotalBits() int { return t.Bits() * t.Lanes() }

// Bytes returns the size of a value in memory.
func (t Type) Bytes() int { return (t.TotalBits() + 7) / 8 }

// Elem returns the type of one lane.
func (t Type) Elem() Type { return t & (1<<lanesShift - 1) }

// WithLanes returns the type that has n lanes like those of t.
func (t Type) WithLanes(n int) Type { return t.Elem() | Type(n-1)<<lanesShift }

// WithElem returns the type that has as many lanes as t, each like elem's.
func (t Type) WithElem(elem Type) Type { return t - t.Elem() + elem.Elem() }

// AsInt returns the integer type with the shape of t.
func (t Type) AsInt() Type { return t &^ (kindFloat | kindBrain) }

// IsVector reports whether t has more than one lane.
func (t Type) IsVector() bool { return t != t.Elem() }

// IsFloat reports whether the lanes are floats.
func (t Type) IsFloat() bool { return t&kindFloat != 0 }

// Format returns that of float lanes.
func (t Type) Format() *num.Format {
	switch t.Elem() {
	case F16:
		return num.F16
	case BF16:
		return num.BF16
	case F32:
		return num.F32
	}
	return num.F64
}

// IsMask reports whether t is a vector of truth values.
func (t Type) IsMask() bool { return t.IsVector() && t.Elem() == I1 }

// Wrap returns the low bits of x that fit a lane, sign-extended. Constants are
// kept in this form.
func (t Type) Wrap(x int64) int64 {
	unused := max(0, 64-t.Bits())
	return x << unused >> unused
}

// Unsigned returns the low bits of x that fit a lane, zero-extended.
func (t Type) Unsigned(x int64) uint64 {
	unused := max(0, 64-t.Bits())
	return uint64(x) << unused >> unused
}

func (t Type) String() string { return string(t.appendName(nil)) }

func (t Type) appendName(dst []byte) []byte {
	kind := "i"
	switch {
	case t.Elem() == BF16:
		kind = "bf"
	case t.IsFloat():
		kind = "f"
	}
	dst = strconv.AppendInt(append(dst, kind...), int64(t.Bits()), 10)
	if t.IsVector() {
		dst = strconv.AppendInt(append(dst, 'x'), int64(t.Lanes()), 10)
	}
	return dst
}

// Word returns word i of a constant of more than 64 bits. Past the first, they only repeat its sign.
func Word(bits int64, i int) int64 { return bits >> min(64*i, 63) }

// CeilPow2 returns the least power of two that is at least n.
func CeilPow2(n int) int { return 1 << bits.Len(uint(max(n, 1)-1)) }

// FloorPow2 returns the greatest power of two that is at most n.
func FloorPow2(n int) int { return 1 << (bits.Len(uint(n)) - 1) }

// Log2 returns the exponent of x if it is a power of two.
func Log2(x uint64) (int64, bool) { return int64(bits.TrailingZeros64(x)), bits.OnesCount64(x) == 1 }

// AlignUp rounds n up to a multiple of align.
func AlignUp(n, align int) int { return (n + align - 1) / align * align }
