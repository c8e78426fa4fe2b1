package mir

import (
	"math"

	"github.com/irscope/irscope/ir"
)

// Flags qualify a Value.
type Flags uint8

// The flags.
const (
	Contract     Flags = 1 << iota // may be fused into an FMA
	Reassociate                    // float additions or products may be reordered
	NoNaNs                         // no operand is a NaN
	Volatile                       // the access stays as it is
	NoAlias                        // the address is of an object that nothing else reaches
	IsPointer                      // the parameter is an address
	Variadic                       // the callee takes a variable number of arguments
	AddressFirst                   // the parameter, or the call's first argument, is in the register for the address of a result
)

// A Value is an instruction and what it yields.
type Value struct {
	ID     int32
	Op     Op
	Flags  Flags
	Type   Type
	Imm    int64
	Sym    *Symbol
	Args   []*Value
	Block  *Block // nil for a constant
	Origin *ir.Op // the op that this came from

	forward *Value
}

// IsConstant reports whether v is known before the program runs.
func (v *Value) IsConstant() bool { return v.Block == nil }

// Int returns the bits of a constant whose lanes are all equal.
func (v *Value) Int() (int64, bool) {
	if v.Op == Splat {
		v = v.Args[0]
	}
	return v.Imm, v.Op == Const
}

// Is reports whether every lane of v has the bits of x.
func (v *Value) Is(x int64) bool {
	bits, ok := v.Int()
	return ok && bits == v.Type.Wrap(x)
}

// Float returns the value of an F32 or F64 constant whose lanes are all equal.
func (v *Value) Float() (float64, bool) {
	bits, ok := v.Int()
	if v.Type.Elem() == F32 {
		return float64(math.Float32frombits(uint32(bits))), ok
	}
	return math.Float64frombits(uint64(bits)), ok && v.Type.Elem() == F64
}

// Lane returns the bits in one lane of a constant.
func (v *Value) Lane(i int) int64 {
	switch v.Op {
	case Splat:
		return v.Args[0].Imm
	case Build:
		return v.Args[i].Imm
	}
	return v.Imm
}

// Cond returns the condition of a Cmp or FCmp.
func (v *Value) Cond() Cond { return Cond(v.Imm) }

// ShuffleLanes returns the lane numbers of a Shuffle.
func (v *Value) ShuffleLanes() []int {
	lanes := make([]int, v.Type.Lanes())
	for i := range lanes {
		lanes[i] = int(v.Args[2].Lane(i))
	}
	return lanes
}

// Callee returns the symbol that a direct Call calls, or nil.
func (v *Value) Callee() *Symbol {
	if v.Op == Call && v.Args[0].Op == Addr {
		return v.Args[0].Sym
	}
	return nil
}

// SplitOffset returns a scalar as a value plus a constant, which is 0 unless v is such a sum.
func (v *Value) SplitOffset() (base *Value, offset int64) {
	if v.Op == Add && v.Args[1].Op == Const {
		return v.Args[0], v.Args[1].Imm
	}
	return v, 0
}

// AccessType returns the type that a load or store of any kind moves.
func (v *Value) AccessType() Type {
	switch {
	case v.Type != Void:
		return v.Type
	case v.Op == Store:
		return v.Args[1].Type
	}
	return v.Args[2].Type
}

// Speculatable reports whether v may be computed where the program would not.
func (v *Value) Speculatable() bool {
	if v.Op.has(mayTrap) {
		divisor, known := v.Args[1].Int()
		return known && divisor > 0 && v.Op != FRem
	}
	return v.Op.Pure()
}

// MustStay reports whether v may be neither moved nor removed, even if nothing uses it.
func (v *Value) MustStay() bool { return v.Op.Pinned() || v.Flags&Volatile != 0 }

// ReplaceWith makes the uses of v refer to w, and removes v, at the next
// Rewrite or Sweep.
func (v *Value) ReplaceWith(w *Value) { v.forward = w }

// Resolve returns what has replaced v, or else v.
func (v *Value) Resolve() *Value {
	end := v
	for end.forward != nil {
		end = end.forward
	}
	for v.forward != nil { // so that the next walk is one step
		next := v.forward
		v.forward = end
		v = next
	}
	return end
}

func (v *Value) resolveArgs() {
	for i, arg := range v.Args {
		if arg.forward != nil {
			v.Args[i] = arg.Resolve()
		}
	}
}
