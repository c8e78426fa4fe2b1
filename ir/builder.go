package ir

import (
	"fmt"
	"slices"
	"unsafe"
)

// State describes an op to create.
type State struct {
	// Operands lists all operands. Groups, which lists those of each of the
	// definition's inputs, replaces it where several inputs vary in length.
	Operands []*Value
	Groups   [][]*Value
	// Types are those of the results. If nil they are inferred, where the
	// definition says how.
	Types []Type
	// Attrs holds properties and discardable attributes. Nil values are skipped.
	Attrs []NamedAttr
	// Regions are adopted. Those that the definition has beyond them start empty.
	Regions    []*Region
	Successors []*Block
}

// A Point is a place to insert ops: before an op, or at a block's end if that is nil.
type Point struct {
	Block  *Block
	Before *Op
}

// Before returns the point just before op.
func Before(op *Op) Point { return Point{op.block, op} }

// After returns the point just after op.
func After(op *Op) Point { return Point{op.block, op.next} }

// AtStart returns the point before a block's first op.
func AtStart(b *Block) Point { return Point{b, b.first} }

// AtEnd returns the point after a block's last op.
func AtEnd(b *Block) Point { return Point{Block: b} }

// AfterValue returns the first point at which v can be used.
func AfterValue(v *Value) Point {
	if v.op != nil {
		return After(v.op)
	}
	return AtStart(v.Block())
}

// Put moves op to the point, which follows the op that it is before from block to block.
func (at Point) Put(op *Op) {
	if at.Before != nil {
		at.Block = at.Before.block
	}
	at.Block.Insert(op, at.Before)
}

// A Builder creates ops at a point. With the zero Point they go in no block.
type Builder struct {
	At       Point
	Loc      Loc    // given to new ops and arguments
	Origin   Origin // given to new ops
	Arena    *Arena
	Listener Listener // hears of every change; may be nil

	// Changes counts what was done through this builder.
	Changes int
}

// NewBuilder returns a builder with an arena of its own.
func NewBuilder() *Builder { return &Builder{Arena: &Arena{}} }

// Notify counts a change and tells the listener of it.
func (b *Builder) Notify(event Event) {
	b.Changes++
	if b.Listener != nil {
		b.Listener.Notify(event)
	}
}

// Within runs build with another insertion point, then returns to the present one.
func (b *Builder) Within(at Point, build func()) {
	saved := b.At
	b.At = at
	build()
	b.At = saved
}

// Create inserts a new op.
func (b *Builder) Create(def *OpDef, s State) *Op { return b.Insert(b.Detached(def, s)) }

// Make inserts a new op whose result type is inferred, and returns its result.
func (b *Builder) Make(def *OpDef, operands ...*Value) *Value {
	return b.Create(def, State{Operands: operands}).Result(0)
}

// MakeAs inserts a new op with one result of type t, and returns that result.
func (b *Builder) MakeAs(def *OpDef, t Type, operands ...*Value) *Value {
	return b.Create(def, State{Operands: operands, Types: []Type{t}}).Result(0)
}

// Do inserts a new op that has only operands, as most terminators do.
func (b *Builder) Do(def *OpDef, operands ...*Value) *Op {
	return b.Create(def, State{Operands: operands})
}

// Insert puts an op that is in no block at the insertion point.
func (b *Builder) Insert(op *Op) *Op {
	if b.At.Block != nil {
		b.At.Put(op)
		b.Notify(Event{Kind: OpInserted, Op: op})
	}
	return op
}

// AddBlock appends a new block with arguments of the given types to a region.
func (b *Builder) AddBlock(region *Region, types ...Type) *Block {
	return b.InsertBlock(region, nil, types...)
}

// InsertBlock puts a new block before another of the region, or last if that is nil.
func (b *Builder) InsertBlock(region *Region, before *Block, types ...Type) *Block {
	block := NewBlock(b.Loc, types...)
	region.Insert(block, before)
	b.Notify(Event{Kind: BlockInserted, Block: block})
	return block
}

// Detached returns a new op that is in no block.
func (b *Builder) Detached(def *OpDef, s State) *Op {
	op := b.WithoutResults(def, s)
	if s.Types != nil || len(def.Results) == 0 {
		b.AddResults(op, s.Types)
		return op
	}
	var buffer [2]Type
	types, err := op.InferTypes(buffer[:0])
	if err != nil {
		panic(fmt.Sprintf("creating %s: %v", def.Name, err))
	}
	b.AddResults(op, types)
	return op
}

// WithoutResults is the first half of [Builder.Detached], for callers that
// must check an op before its result types can be inferred.
func (b *Builder) WithoutResults(def *OpDef, s State) *Op {
	op := b.allocate(def)
	b.setOperands(op, s.Operands, s.Groups)
	var discardable []NamedAttr
	for _, attr := range s.Attrs {
		if attr.Value == nil {
			continue
		}
		switch slot := def.AttrIndex(attr.Name); {
		case slot < 0:
			discardable = append(discardable, attr)
		case s.Groups != nil && attr.Name == SegmentSizes: // the groups have given the true sizes
		default:
			op.Properties()[slot] = attr.Value
		}
	}
	if discardable != nil {
		op.SetDiscardable(NewDict(discardable...))
	}
	op.addRegions(s.Regions, def.fixedRegions)
	op.addSuccessors(s.Successors)
	return op
}

// AddResults gives a new op its results.
func (b *Builder) AddResults(op *Op, types []Type) {
	results := b.allocateResults(op, len(types))
	for i, t := range types {
		results[i].typ = t
	}
}

func (b *Builder) allocate(def *OpDef) *Op {
	a := b.Arena
	op := &a.ops.take(1)[0]
	op.Def, op.Loc, op.id = def, b.Loc, a.nextID()
	op.originOp, op.originRewrite = b.Origin.Op, b.Origin.Rewrite
	properties := a.attrs.take(len(def.Attrs))
	for i := range properties {
		if param := &def.Attrs[i]; param.Default != nil && !param.Optional {
			properties[i] = param.Default
		}
	}
	op.properties = unsafe.SliceData(properties)
	return op
}

func (b *Builder) allocateResults(op *Op, count int) []*Value {
	b.Arena.weighValues(count)
	values, results := b.Arena.values.take(count), b.Arena.pointers.take(count)
	for i := range values {
		values[i].op, values[i].index = op, int32(i)
		results[i] = &values[i]
	}
	op.results, op.numResults = unsafe.SliceData(results), uint32(count)
	return results
}

func (b *Builder) setOperands(op *Op, flat []*Value, groups [][]*Value) {
	count := len(flat)
	for _, group := range groups {
		count += len(group)
	}
	b.Arena.weighValues(count)
	operands := b.Arena.pointers.take(count)
	filled := copy(operands, flat)
	for _, group := range groups {
		filled += copy(operands[filled:], group)
	}
	op.adoptOperands(operands, b.Arena.uses.take(count))
	if groups != nil && op.Def.segmented {
		sizes := make([]int64, 0, 8)
		for _, group := range groups {
			sizes = append(sizes, int64(len(group)))
		}
		op.Properties()[len(op.Def.Attrs)-1] = NewDenseArray(I32, sizes...)
	}
}

func (op *Op) addRegions(adopted []*Region, atLeast int) {
	if len(adopted) == 0 && atLeast == 0 {
		return
	}
	regions := slices.Clone(adopted)
	for len(regions) < atLeast {
		regions = append(regions, &Region{})
	}
	for _, region := range regions {
		region.parent = op
	}
	op.ensureRare().regions = regions
}

func (op *Op) addSuccessors(blocks []*Block) {
	if len(blocks) == 0 {
		return
	}
	edges := make([]Edge, len(blocks))
	for i, block := range blocks {
		edges[i].From, edges[i].Index = op, i
		edges[i].link(block)
	}
	op.ensureRare().successors = edges
}
