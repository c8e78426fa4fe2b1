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

// A Folder simplifies its op without creating any. Fold reports whether it
// did, by returning what one of the methods of f returns.
type Folder interface{ Fold(f *Folding) bool }

// A Folding is one attempt to fold an op.
type Folding struct {
	// Constants holds the constant of each operand, or nil.
	Constants []Attr
	// Results is what the op folded to. It stays empty if the op changed in place.
	Results []Mixed

	op      *Op
	builder *Builder
}

// ToValue folds an op of one result to v, unless v is nil or of another type.
func (f *Folding) ToValue(v *Value) bool {
	return v != nil && v.typ == f.op.Type() && v.op != f.op && f.To(Mixed{Value: v})
}

// ToAttr folds an op of one result to a constant, unless that is nil.
func (f *Folding) ToAttr(constant Attr) bool { return constant != nil && f.To(Mixed{Attr: constant}) }

// To folds each of the op's results.
func (f *Folding) To(results ...Mixed) bool {
	f.Results = append(f.Results[:0], results...)
	return true
}

// ToValues folds each of the op's results to a value.
func (f *Folding) ToValues(values []*Value) bool {
	for _, v := range values {
		f.Results = append(f.Results, Mixed{Value: v})
	}
	return len(values) > 0
}

// InPlace changes the op itself. It is refused when the constants are only an
// analysis's guess, which must leave no trace.
func (f *Folding) InPlace(change func()) bool {
	if f.builder == nil {
		return false
	}
	f.builder.Notify(Event{Kind: OpChanging, Op: f.op})
	change()
	f.builder.Notify(Event{Kind: OpChanged, Op: f.op})
	return true
}

// Try folds op with the constants that its operands are. b hears of changes in place.
func (f *Folding) Try(op *Op, b *Builder) bool {
	f.Constants = f.Constants[:0]
	for _, v := range op.Operands() {
		f.Constants = append(f.Constants, ConstantOf(v))
	}
	return f.run(op, b)
}

// Guess folds op as if its operands were the given constants, and never changes it.
func (f *Folding) Guess(op *Op, constants []Attr) bool {
	f.Constants = append(f.Constants[:0], constants...)
	return f.run(op, nil)
}

func (f *Folding) run(op *Op, b *Builder) bool {
	f.op, f.builder, f.Results = op, b, f.Results[:0]
	if op.Has(ConstantLike) {
		return b == nil && f.ToAttr(ConstantOf(op.Result(0)))
	}
	if folder, ok := As[Folder](op); ok && folder.Fold(f) {
		return true
	}
	return op.Def.Traits&(Commutative|Idempotent|Involution) != 0 && f.byTraits(op)
}

func (f *Folding) byTraits(op *Op) bool {
	operands := op.Operands()
	switch {
	case op.Has(Idempotent) && len(operands) == 1 && operands[0].IsResultOf(op.Def),
		op.Has(Idempotent) && len(operands) == 2 && operands[0] == operands[1]:
		return f.ToValue(operands[0])
	case op.Has(Involution) && operands[0].IsResultOf(op.Def):
		return f.ToValue(operands[0].op.Operand(0))
	case op.Has(Commutative):
		return f.moveConstantsLast(op)
	}
	return false
}

func (f *Folding) moveConstantsLast(op *Op) bool {
	sorted := true
	for i := 1; i < len(f.Constants); i++ {
		sorted = sorted && (f.Constants[i-1] == nil || f.Constants[i] != nil)
	}
	return !sorted && f.InPlace(func() {
		var variables, constants []*Value
		for i, v := range op.Operands() {
			if f.Constants[i] == nil {
				variables = append(variables, v)
			} else {
				constants = append(constants, v)
			}
		}
		op.SetOperands(append(variables, constants...))
	})
}

// Materialize inserts an op for a constant that a fold of op returned. It
// returns nil if op's dialect has no such constant.
func (b *Builder) Materialize(op *Op, constant Attr, t Type) *Value {
	if d := op.Def.Dialect(); d != nil && d.Constant != nil {
		if made := d.Constant(b, constant, t); made != nil {
			return made.Result(0)
		}
	}
	return nil
}

// Folded returns what a new, unused op of one result folds to, and erases the
// op if that is not its own result: b.Folded(b.Make(arith.AddI, x, y)).
func (b *Builder) Folded(result *Value) *Value {
	op := result.op
	var f Folding
	if !f.Try(op, b) || len(f.Results) == 0 {
		return result
	}
	folded := f.Results[0].Value
	if folded == nil {
		if folded = b.Materialize(op, f.Results[0].Attr, result.typ); folded == nil {
			return result
		}
	}
	b.Notify(Event{Kind: OpErasing, Op: op})
	op.Erase()
	return folded
}
