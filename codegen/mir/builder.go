package mir

import (
	"math"
	"slices"

	"github.com/irscope/irscope/ir"
)

// A Builder adds values to the end of a block. It returns a simpler or an
// existing value in place of a new one when it can.
type Builder struct {
	Func   *Func
	Block  *Block
	Origin *ir.Op // of the values that it makes
	Flags  Flags  // of the values that it makes

	// lower, if set, may replace each value before it is added.
	lower func(*Builder, *Value) *Value
	// dominance says that the dominator tree is valid, so that values of other
	// blocks can be reused.
	dominance bool
}

// NewBuilder returns a builder for a block.
func (f *Func) NewBuilder(block *Block) *Builder {
	f.available.reset()
	return &Builder{Func: f, Block: block}
}

// At moves the builder to a block. If that has a terminator, values go before it.
func (b *Builder) At(block *Block) *Builder {
	b.Block = block
	return b
}

// Op returns op applied to args, with the type of the first.
func (b *Builder) Op(op Op, args ...*Value) *Value { return b.Emit(op, args[0].Type, 0, args...) }

// OpImm returns op applied to x and a constant of the same type.
func (b *Builder) OpImm(op Op, x *Value, y int64) *Value { return b.Op(op, x, b.Const(x.Type, y)) }

// Convert returns a unary op with a result type of its own.
func (b *Builder) Convert(op Op, t Type, x *Value) *Value { return b.Emit(op, t, 0, x) }

// Emit returns the value of any op.
func (b *Builder) Emit(op Op, t Type, imm int64, args ...*Value) *Value {
	flags := b.Flags
	if op != Load && op != Store {
		flags &^= Volatile
	}
	return b.emit(&Value{Op: op, Type: t, Imm: imm, Flags: flags, Origin: b.Origin}, args)
}

// Like returns a value with the operation of v, on other arguments.
func (b *Builder) Like(v *Value, t Type, args ...*Value) *Value {
	return b.emit(&Value{Op: v.Op, Type: t, Imm: v.Imm, Sym: v.Sym, Flags: v.Flags, Origin: v.Origin}, args)
}

func (b *Builder) emit(template *Value, args []*Value) *Value {
	isLiteralVector := (template.Op == Splat || template.Op == Build) && allLiteral(args)
	if template.Op <= Addr || isLiteralVector {
		return b.constant(template, args)
	}
	// Many values are folded away at once. They give their room and their ID back.
	f := b.Func
	before := f.room
	v := f.newValue(template, args)
	placed := b.place(v)
	isNewest := f.numValues == v.ID+1
	if placed != v && isNewest && before.holds(len(args)) {
		f.room = before
	}
	return placed
}

func isLiteral(v *Value) bool { return v.Op == Const || v.Op == Undef }

func allLiteral(args []*Value) bool {
	return !slices.ContainsFunc(args, func(v *Value) bool { return !isLiteral(v) })
}

// constant returns the one value that stands for a constant.
func (b *Builder) constant(template *Value, args []*Value) *Value {
	if len(args) > 0 {
		switch common := commonLane(args); {
		case !template.Type.IsVector():
			return args[0]
		case common != nil && common.Op == Undef:
			return b.Undef(template.Type)
		case common != nil:
			return b.intern(&Value{Op: Splat, Type: template.Type}, common)
		}
	}
	return b.intern(template, args...)
}

func (b *Builder) intern(template *Value, args ...*Value) *Value {
	slot := b.Func.constants.slot(template, args)
	if *slot == nil {
		*slot = b.Func.newValue(template, args)
	}
	return *slot
}

// commonLane returns the value that all lanes have, those undefined aside, or nil.
func commonLane(lanes []*Value) *Value {
	common := lanes[0]
	for _, lane := range lanes {
		if common.Op == Undef {
			common = lane
		} else if lane != common && lane.Op != Undef {
			return nil
		}
	}
	return common
}

// place adds v to the block, unless another value will do, and returns the one to use.
func (b *Builder) place(v *Value) *Value {
	v.Block = b.Block
	if simpler := b.fold(v); simpler != nil {
		return simpler
	}
	if b.lower != nil {
		if lowered := b.lower(b, v); lowered != nil {
			return lowered
		}
		v.Block = b.Block
	}
	if v.Op.Pure() {
		slot := b.Func.available.slot(v, v.Args)
		if old := *slot; old != nil && b.canUse(old) {
			old.Flags &= v.Flags // it may do only what both were allowed
			return old
		}
		*slot = v
	}
	isComplete := len(b.Block.Values) > 0 && b.Block.Terminator().Op.IsTerminator()
	if isComplete {
		b.Block.Append(v)
	} else {
		b.Block.Values = append(b.Block.Values, v)
	}
	return v
}

// canUse reports whether an earlier value is sure to have been computed where the builder is.
func (b *Builder) canUse(v *Value) bool {
	return v.Block == b.Block || b.dominance && v.Block.Dominates(b.Block)
}

// Const returns the constant that has the bits of x in each lane.
func (b *Builder) Const(t Type, x int64) *Value {
	return b.Splat(t, b.intern(&Value{Op: Const, Type: t.Elem(), Imm: t.Wrap(x)}))
}

// Float returns the F32 or F64 constant that has x in each lane.
func (b *Builder) Float(t Type, x float64) *Value {
	if t.Elem() == F32 {
		return b.Const(t, int64(math.Float32bits(float32(x))))
	}
	return b.Const(t, int64(math.Float64bits(x)))
}

// Vector returns the vector whose lanes a function gives.
func (b *Builder) Vector(t Type, lane func(i int) *Value) *Value {
	lanes := make([]*Value, t.Lanes())
	for i := range lanes {
		lanes[i] = lane(i)
	}
	return b.Emit(Build, t, 0, lanes...)
}

// ConstVector returns the constant whose lanes a function gives.
func (b *Builder) ConstVector(t Type, lane func(i int) int64) *Value {
	return b.Vector(t, func(i int) *Value { return b.Const(t.Elem(), lane(i)) })
}

// Undef returns a value whose bits do not matter.
func (b *Builder) Undef(t Type) *Value { return b.intern(&Value{Op: Undef, Type: t}) }

// Addr returns the address of a symbol.
func (b *Builder) Addr(sym *Symbol) *Value { return b.intern(&Value{Op: Addr, Type: I64, Sym: sym}) }

// Splat returns x in each lane of t.
func (b *Builder) Splat(t Type, x *Value) *Value {
	if !t.IsVector() {
		return x
	}
	return b.Emit(Splat, t, 0, x)
}

// Compare compares integers or floats.
func (b *Builder) Compare(c Cond, x, y *Value) *Value {
	op := Cmp
	if x.Type.IsFloat() {
		op = FCmp
	}
	return b.Emit(op, x.Type.WithElem(I1), int64(c), x, y)
}

// CompareImm compares an integer with a constant.
func (b *Builder) CompareImm(c Cond, x *Value, y int64) *Value {
	return b.Compare(c, x, b.Const(x.Type, y))
}

// Select returns x where cond holds, and y elsewhere.
func (b *Builder) Select(cond, x, y *Value) *Value { return b.Emit(Select, x.Type, 0, cond, x, y) }

// Not returns the complement of x.
func (b *Builder) Not(x *Value) *Value { return b.OpImm(Xor, x, -1) }

// Neg returns the negation of an integer.
func (b *Builder) Neg(x *Value) *Value { return b.Op(Sub, b.Const(x.Type, 0), x) }

// Bitcast returns the bits of x as another type of the same size.
func (b *Builder) Bitcast(t Type, x *Value) *Value { return b.Convert(Bitcast, t, x) }

// Resize truncates the lanes of x to those of elem, or extends them with ext.
func (b *Builder) Resize(ext Op, elem Type, x *Value) *Value {
	switch {
	case elem.Elem() == x.Type.Elem():
		return x
	case elem.Bits() < x.Type.Bits() && ext == FExt:
		ext = FTrunc
	case elem.Bits() < x.Type.Bits():
		ext = Trunc
	}
	return b.Convert(ext, x.Type.WithElem(elem), x)
}

// Extract returns one lane of x.
func (b *Builder) Extract(x *Value, lane int) *Value {
	if !x.Type.IsVector() {
		return x
	}
	return b.Emit(Extract, x.Type.Elem(), int64(lane), x)
}

// Shuffle returns n lanes of x and y, which have one type; from gives the
// source of each, or a negative number if any will do.
func (b *Builder) Shuffle(x, y *Value, n int, from func(i int) int) *Value {
	lanes := b.ConstVector(I32.WithLanes(n), func(i int) int64 { return int64(from(i)) })
	return b.Emit(Shuffle, x.Type.WithLanes(n), 0, x, y, lanes)
}

// Slice returns n lanes of x from the first on. Those past its end are undefined.
func (b *Builder) Slice(x *Value, first, n int) *Value {
	return b.Shuffle(x, b.Undef(x.Type), n, func(i int) int {
		if first+i >= x.Type.Lanes() {
			return -1
		}
		return first + i
	})
}

// Load reads memory.
func (b *Builder) Load(t Type, address *Value) *Value { return b.Emit(Load, t, 0, address) }

// Store writes memory.
func (b *Builder) Store(address, x *Value) *Value { return b.Emit(Store, Void, 0, address, x) }

// Call calls the function at an address, and returns its results.
func (b *Builder) Call(callee *Value, results []Type, args ...*Value) []*Value {
	return b.CallAs(nil, callee, results, args...)
}

// CallAs is like Call, for a signature that may have a Prototype.
func (b *Builder) CallAs(prototype *Prototype, callee *Value, results []Type, args ...*Value) []*Value {
	call := b.Emit(Call, Void, 0, append([]*Value{callee}, args...)...)
	if prototype != nil {
		call.Sym = &Symbol{Prototype: prototype}
	}
	return b.emitEach(Result, results)
}

// Params adds the parameters of the function's signature, and returns them.
func (b *Builder) Params() []*Value { return b.emitEach(Param, b.Func.Sym.Params) }

func (b *Builder) emitEach(op Op, types []Type) []*Value {
	values := make([]*Value, len(types))
	for i, t := range types {
		values[i] = b.Emit(op, t, 0)
	}
	return values
}

// Reduce combines the lanes of x by an associative op, halves at a time.
func (b *Builder) Reduce(op Op, x *Value) *Value {
	n := x.Type.Lanes()
	if n == 1 {
		return x
	}
	half := CeilPow2(n) / 2
	low, high := b.Slice(x, 0, half), b.Slice(x, half, n-half)
	if n == 2*half {
		return b.Reduce(op, b.Op(op, low, high))
	}
	return b.Op(op, b.Reduce(op, low), b.Reduce(op, high))
}

// Neutral returns a scalar that changes nothing in a reduction by op that takes in x.
func (b *Builder) Neutral(op Op, x *Value) *Value {
	switch t := x.Type; op {
	case Add, Xor:
		return b.Const(t, 0)
	case Mul:
		return b.Const(t, 1)
	case FAdd:
		return b.Op(FNeg, b.Const(t, 0))
	case FMul:
		return b.Convert(SIToF, t, b.Const(I32, 1))
	}
	return x
}

// Iota returns the vector 0, 1, 2...
func (b *Builder) Iota(t Type) *Value { return b.ConstVector(t, func(i int) int64 { return int64(i) }) }
