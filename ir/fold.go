package ir

// A fold is the cheapest kind of rewrite: it creates no op, so every driver and analysis can afford to try it. It says
// that each result is an existing value or a constant, or else it changes the op in place:
//
//	arith.addi %x, %c0     →  %x
//	arith.addi %c1, %c2    →  the constant 3, for which the caller makes an op
//	arith.addi %c1, %x     →  arith.addi %x, %c1
//
// The op's own [Folder] is asked first, and then what its traits imply.

// A Folder simplifies its op without creating any. Fold reports whether it
// did, by returning what one of the methods of f returns.
type Folder interface{ Fold(f *Folding) bool }

// A Folding is one attempt to fold an op.
type Folding struct {
	// Constants holds the constant of each operand, or nil.
	Constants []Attr
	// Results is what the op folded to. It stays empty if the op changed in place.
	Results []Mixed
	// Mistyped is the value, if any, that [Folding.ToValue] refused for its type.
	Mistyped *Value

	op      *Op
	builder *Builder
}

// ToValue folds an op of one result to v, unless v is nil or of another type.
func (f *Folding) ToValue(v *Value) bool {
	if v == nil {
		return false
	}
	if v.typ != f.op.Type() {
		f.Mistyped = v
		return false
	}
	if v.op == f.op { // in a graph region an op can be its own operand
		return false
	}
	return f.To(Mixed{Value: v})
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
	f.op, f.builder = op, b
	f.Results, f.Mistyped = f.Results[:0], nil
	if op.Has(ConstantLike) {
		// An analysis wants the value. A driver would replace the op by its like for ever.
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
	if sorted {
		return false
	}
	return f.InPlace(func() {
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
		folded = b.Materialize(op, f.Results[0].Attr, result.typ)
		if folded == nil {
			return result
		}
	}
	b.Notify(Event{Kind: OpErasing, Op: op})
	op.Erase()
	return folded
}
