package ir

import (
	"slices"
	"unsafe"
)

// An OpID names an op for its whole life, and is the same in every run of a
// compilation. The high half is the scope that made the op (see [Arena]), the
// low half counts within that scope. No op has the id 0.
type OpID uint64

// Scope returns the number of the scope that made the op.
func (id OpID) Scope() uint32 { return uint32(id >> 32) }

// Origin says what made an op.
type Origin struct {
	Op      OpID   // the op that it was cloned or rewritten from; 0 for a parsed op
	Rewrite uint32 // counts from 1 within the new op's scope; 0 outside any rewrite
}

// An Op is one operation. Slices that its methods return are views into it:
// callers must not change them, and must copy them to keep them across changes.
type Op struct {
	Def *OpDef
	Loc Loc

	block      *Block
	prev, next *Op

	// These point into an arena's slabs. Slices would make every op half again
	// as large.
	operands                **Value
	uses                    *Use
	results                 **Value
	properties              *Attr // a slot for each of Def.Attrs
	numOperands, numResults uint32

	rare *rareParts

	id, originOp  OpID
	order         int64 // position in the block; 0 until needed
	originRewrite uint32

	// Mark is scratch space for the rewrite driver that is running.
	Mark int32
}

// rareParts holds what most ops lack.
type rareParts struct {
	regions     []*Region
	successors  []Edge
	discardable *DictAttr
}

func (op *Op) ensureRare() *rareParts {
	if op.rare == nil {
		op.rare = &rareParts{}
	}
	return op.rare
}

// ID returns the op's identity.
func (op *Op) ID() OpID { return op.id }

// Origin returns what made the op.
func (op *Op) Origin() Origin { return Origin{op.originOp, op.originRewrite} }

// Name returns the name of the op's definition, such as "arith.addi".
func (op *Op) Name() string { return op.Def.Name }

// Is reports whether the op, which may be nil, is of the given kind.
func (op *Op) Is(def *OpDef) bool { return op != nil && op.Def == def }

// Has reports whether the op has all the given traits.
func (op *Op) Has(traits Traits) bool { return op.Def.Traits&traits == traits }

// Operands returns the values that the op uses.
func (op *Op) Operands() []*Value { return unsafe.Slice(op.operands, op.numOperands) }

// Operand returns operand i.
func (op *Op) Operand(i int) *Value { return op.Operands()[i] }

// NumOperands returns the number of operands.
func (op *Op) NumOperands() int { return int(op.numOperands) }

// Use returns the use that is operand i.
func (op *Op) Use(i int) *Use { return &op.useList()[i] }

func (op *Op) useList() []Use { return unsafe.Slice(op.uses, op.numOperands) }

// Results returns the values that the op defines.
func (op *Op) Results() []*Value { return unsafe.Slice(op.results, op.numResults) }

// Result returns result i.
func (op *Op) Result(i int) *Value { return op.Results()[i] }

// NumResults returns the number of results.
func (op *Op) NumResults() int { return int(op.numResults) }

// Type returns the type of the first result.
func (op *Op) Type() Type { return op.Result(0).typ }

// IsImplied reports whether op is a terminator that says nothing: the one that
// its parent's blocks always end in, with no operands or attributes.
func (op *Op) IsImplied() bool {
	parent := op.Parent()
	isBare := op.numOperands == 0 && op.Discardable() == nil
	return isBare && parent != nil && op.Def == parent.Def.Terminator
}

// Unused reports whether none of the op's results is used.
func (op *Op) Unused() bool {
	for _, result := range op.Results() {
		if result.firstUse != nil {
			return false
		}
	}
	return true
}

// SetOperand changes operand i.
func (op *Op) SetOperand(i int, v *Value) {
	use := op.Use(i)
	use.unlink()
	op.Operands()[i] = v
	use.link(v)
}

// SetOperands replaces all operands. See [Op.SetInputs] to keep segment sizes true.
func (op *Op) SetOperands(values []*Value) {
	op.unlinkOperands()
	op.adoptOperands(slices.Clone(values), make([]Use, len(values)))
}

func (op *Op) adoptOperands(values []*Value, uses []Use) {
	op.operands, op.uses, op.numOperands = unsafe.SliceData(values), unsafe.SliceData(uses), uint32(len(values))
	for i, v := range values {
		uses[i].Op = op
		uses[i].link(v)
	}
}

func (op *Op) unlinkOperands() {
	uses := op.useList()
	for i := range uses {
		uses[i].unlink()
	}
}

// Regions returns the op's regions.
func (op *Op) Regions() []*Region {
	if op.rare == nil {
		return nil
	}
	return op.rare.regions
}

// Region returns region i.
func (op *Op) Region(i int) *Region { return op.rare.regions[i] }

// Body returns the first block of the first region, or nil if that is empty.
func (op *Op) Body() *Block { return op.Region(0).first }

// NumSuccessors returns the number of blocks that the op may branch to.
func (op *Op) NumSuccessors() int { return len(op.edges()) }

// Successor returns the target of edge i.
func (op *Op) Successor(i int) *Block { return op.rare.successors[i].To }

// Successors returns a new list of the blocks that the op may branch to.
func (op *Op) Successors() []*Block {
	blocks := make([]*Block, op.NumSuccessors())
	for i := range blocks {
		blocks[i] = op.Successor(i)
	}
	return blocks
}

// SetSuccessor redirects edge i.
func (op *Op) SetSuccessor(i int, to *Block) {
	edge := &op.rare.successors[i]
	edge.unlink()
	edge.link(to)
}

func (op *Op) edges() []Edge {
	if op.rare == nil {
		return nil
	}
	return op.rare.successors
}

// Block returns the block that holds the op, or nil if it is in none.
func (op *Op) Block() *Block { return op.block }

// ParentRegion returns the region that holds the op, or nil.
func (op *Op) ParentRegion() *Region { return op.block.Region() }

// Parent returns the op whose region holds this one, or nil.
func (op *Op) Parent() *Op { return op.block.Parent() }

// Next returns the op after this one in its block, or nil.
func (op *Op) Next() *Op { return op.next }

// Prev returns the op before this one in its block, or nil.
func (op *Op) Prev() *Op { return op.prev }

// Enclosing returns the nearest op around this one that has the traits, or nil.
func (op *Op) Enclosing(traits Traits) *Op {
	parent := op.Parent()
	for parent != nil && !parent.Has(traits) {
		parent = parent.Parent()
	}
	return parent
}

// Contains reports whether other is this op or nested in it.
func (op *Op) Contains(other *Op) bool {
	for other != nil && other != op {
		other = other.Parent()
	}
	return other != nil
}

// Encloses reports whether the value is defined within the op's regions.
func (op *Op) Encloses(v *Value) bool { return op.Contains(v.Block().Parent()) }

// Erase removes the op from its block and drops its uses of values and blocks,
// those of nested ops too. An erased op can still be read, and has no block.
func (op *Op) Erase() {
	op.Detach()
	if len(op.Regions()) == 0 {
		op.dropReferences()
		return
	}
	Walk(op, (*Op).dropReferences)
}

func (op *Op) dropReferences() {
	op.unlinkOperands()
	edges := op.edges()
	for i := range edges {
		edges[i].unlink()
	}
}
