package ir

// A Mixed is either a value or a constant, as the result of a fold or an entry
// in a list of sizes is.
type Mixed struct {
	Value *Value
	Attr  Attr
}

// Static returns an index that is known at compile time.
func Static(n int64) Mixed { return Mixed{Attr: NewIndex(n)} }

// MixedOf returns v as its constant if it has one, and else as it is. A constant that
// equals [Dynamic] stays a value, since a list of constants would take it for the marker.
func MixedOf(v *Value) Mixed {
	if constant := ConstantOf(v); constant != nil && !IsConstantInt(v, Dynamic) {
		return Mixed{Attr: constant}
	}
	return Mixed{Value: v}
}

// Int returns the integer that m is known to be.
func (m Mixed) Int() (int64, bool) {
	if m.Value != nil {
		return ConstantInt(m.Value)
	}
	return intOf(m.Attr)
}

// IsInt reports whether m is known to be n.
func (m Mixed) IsInt(n int64) bool {
	value, known := m.Int()
	return known && value == n
}

// JoinMixed merges a list of constants with the values that stand for its [Dynamic] entries.
func JoinMixed(static []int64, dynamic []*Value) []Mixed {
	list := make([]Mixed, len(static))
	for i, n := range static {
		if n == Dynamic {
			list[i].Value, dynamic = dynamic[0], dynamic[1:]
		} else {
			list[i] = Static(n)
		}
	}
	return list
}

// SplitMixed is the inverse of [JoinMixed].
func SplitMixed(list []Mixed) (static []int64, dynamic []*Value) {
	static = make([]int64, len(list))
	for i, m := range list {
		if m.Value != nil {
			static[i], dynamic = Dynamic, append(dynamic, m.Value)
		} else {
			static[i], _ = intOf(m.Attr)
		}
	}
	return static, dynamic
}

// ConstantOf returns the constant that v is, or nil.
func ConstantOf(v *Value) Attr {
	if v.op == nil || v.op.Def.Traits&ConstantLike == 0 {
		return nil
	}
	if value := v.op.Properties()[0]; value != nil {
		return value
	}
	return v.op.Def.Attrs[0].Default
}

// ConstantInt returns the sign-extended integer that v is, if it is a scalar constant that fits.
func ConstantInt(v *Value) (int64, bool) { return intOf(ConstantOf(v)) }

// IsConstantInt reports whether v is the scalar constant n.
func IsConstantInt(v *Value, n int64) bool { return Mixed{Value: v}.IsInt(n) }

func intOf(a Attr) (int64, bool) {
	integer, ok := a.(*IntAttr)
	if !ok || integer.Value.Width() > 64 && !integer.Value.Big(true).IsInt64() {
		return 0, false
	}
	return integer.Value.Int64(), true
}
