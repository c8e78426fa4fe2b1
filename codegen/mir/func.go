package mir

import (
	"math"
	"slices"

	"github.com/irscope/irscope/ir"
)

// A Symbol is a function or a piece of data, defined here or elsewhere.
type Symbol struct {
	Name     string
	Origin   *ir.Op
	Exported bool
	Func     *Func // the body of a function defined here

	// For functions.
	NoInline        bool
	Params, Results []Type

	// For data defined here. Bytes past the end of Data are zero.
	IsData      bool
	ReadOnly    bool
	Size, Align int
	Data        []byte
	Pointers    []Pointer
}

// A Pointer is a place in a symbol's data that holds an address.
type Pointer struct {
	Offset int
	Target *Symbol
	Addend int64
}

// Defined reports whether the module has the symbol's code or data.
func (s *Symbol) Defined() bool { return s.Func != nil || s.IsData }

// A Module is a translation unit.
type Module struct {
	Symbols                   []*Symbol
	Constructors, Destructors []*Symbol // in the order that they run
}

// Funcs returns the functions that the module defines.
func (m *Module) Funcs() []*Func {
	var funcs []*Func
	for _, s := range m.Symbols {
		if s.Func != nil {
			funcs = append(funcs, s.Func)
		}
	}
	return funcs
}

// Flags qualify a Value.
type Flags uint8

// The flags.
const (
	Contract    Flags = 1 << iota // may be fused into an FMA
	Reassociate                   // float additions or products may be reordered
	NoNaNs                        // no operand is a NaN
	Volatile                      // the access stays as it is
	NoAlias                       // the address is of an object that nothing else reaches
	IsPointer                     // the parameter is an address
	Variadic                      // the callee takes a variable number of arguments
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

// ReplaceWith makes the uses of v refer to w, and removes v, at the next
// Rewrite or Sweep.
func (v *Value) ReplaceWith(w *Value) { v.forward = w }

// Resolve returns what has replaced v, or else v.
func (v *Value) Resolve() *Value {
	end := v
	for end.forward != nil {
		end = end.forward
	}
	for v.forward != nil {
		v, v.forward = v.forward, end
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

// A Block is straight-line code: phis, other values, and one terminator.
type Block struct {
	ID           int32
	Values       []*Value
	Preds, Succs []*Block

	// Set by Func.Analyze.
	Index       int32 // in Func.Blocks
	Idom        *Block
	Loop        *Loop // the innermost loop around the block
	enter, exit int32 // its interval in a walk of the dominator tree
}

// Terminator returns the last value of the block.
func (b *Block) Terminator() *Value { return b.Values[len(b.Values)-1] }

// Phis returns the phis at the start of the block.
func (b *Block) Phis() []*Value { return Leading(Phi, b.Values) }

// Leading returns the values with an op at the start of a list.
func Leading(op Op, values []*Value) []*Value {
	n := 0
	for n < len(values) && values[n].Op == op {
		n++
	}
	return values[:n]
}

// PredIndex returns the position of a predecessor, and so of its phi arguments.
func (b *Block) PredIndex(pred *Block) int { return slices.Index(b.Preds, pred) }

// Append moves a value to the end of the block, ahead of its terminator. The
// caller removes it from its old block.
func (b *Block) Append(v *Value) {
	v.Block = b
	b.Values = slices.Insert(b.Values, len(b.Values)-1, v)
}

// A Func is the body of a function. Its first block is the entry.
type Func struct {
	Sym    *Symbol
	Blocks []*Block
	Loops  []*Loop // outer before inner; set by Analyze

	room
	numBlocks            int32
	constants, available valueTable
	scratch              []*Value // Sweep's work list
}

// room is where a function's next values go.
type room struct {
	numValues int32
	valueSlab []Value
	argSlab   []*Value
}

// NewFunc gives a symbol a body with an empty entry block.
func NewFunc(sym *Symbol) *Func {
	sym.Func = &Func{Sym: sym}
	sym.Func.NewBlock()
	return sym.Func
}

// NumValues returns a bound on the IDs of values.
func (f *Func) NumValues() int { return int(f.numValues) }

// NumBlocks returns a bound on the IDs of blocks.
func (f *Func) NumBlocks() int { return int(f.numBlocks) }

// Size returns the number of instructions.
func (f *Func) Size() (n int) {
	for _, b := range f.Blocks {
		n += len(b.Values)
	}
	return n
}

// Values yields every instruction, in block order.
func (f *Func) Values(yield func(*Value) bool) {
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if !yield(v) {
				return
			}
		}
	}
}

// Any reports whether some instruction passes a test.
func (f *Func) Any(test func(*Value) bool) bool {
	return slices.ContainsFunc(f.Blocks, func(b *Block) bool { return slices.ContainsFunc(b.Values, test) })
}

// UseCounts returns, by ID, how often each value is an argument.
func (f *Func) UseCounts() []int32 {
	uses := make([]int32, f.numValues)
	for v := range f.Values {
		for _, arg := range v.Args {
			uses[arg.ID]++
		}
	}
	return uses
}

// NewBlock adds an empty block.
func (f *Func) NewBlock() *Block {
	b := &Block{ID: f.numBlocks}
	f.numBlocks++
	f.Blocks = append(f.Blocks, b)
	return b
}

// NewPhi adds a phi to a block.
func (f *Func) NewPhi(b *Block, t Type, origin *ir.Op, args ...*Value) *Value {
	v := f.newValue(&Value{Op: Phi, Type: t, Block: b, Origin: origin}, args)
	b.Values = slices.Insert(b.Values, len(b.Phis()), v)
	return v
}

// newValue copies a template and its arguments into the function's slabs.
func (f *Func) newValue(template *Value, args []*Value) *Value {
	slabSize := min(max(32, int(f.numValues)/4), 1024)
	if len(f.valueSlab) == 0 {
		f.valueSlab = make([]Value, slabSize)
	}
	if len(f.argSlab) < len(args) {
		f.argSlab = make([]*Value, max(len(args), 2*slabSize))
	}
	v := &f.valueSlab[0]
	*v = *template
	v.ID, v.Args = f.numValues, f.argSlab[:len(args):len(args)]
	copy(v.Args, args)
	f.valueSlab, f.argSlab = f.valueSlab[1:], f.argSlab[len(args):]
	f.numValues++
	return v
}
