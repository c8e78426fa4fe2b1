package mir

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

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
	slabs                *slab // the newest
	numBlocks            int32
	constants, available valueTable
	scratch              []*Value // Sweep's work list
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
