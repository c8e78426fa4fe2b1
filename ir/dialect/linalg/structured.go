package linalg

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
)

// Structured is the view that all structured ops share. Their operands are
// inputs and then outputs, and their region has an argument for each.
type Structured struct{ *ir.Op }

// A nest is the view of one kind of structured op.
type nest interface {
	maps() []*expr.Map
	iterators() []Iterator
}

// AsStructured returns op, which may be nil, as a structured op if it is one.
func AsStructured(op *ir.Op) (Structured, bool) {
	_, ok := ir.As[nest](op)
	return Structured{op}, ok
}

// IsStructured reports whether ops of a kind are structured.
func IsStructured(def *ir.OpDef) bool { return ir.Implements[nest](def) }

// structured completes and adds the definition of a structured op.
func structured(def *ir.OpDef) *ir.OpDef {
	if def.Inputs == nil {
		def.Inputs = []ir.Param{
			{Name: "ins", Arity: ir.Variadic},
			{Name: "outs", Type: ir.AnyShaped, Arity: ir.Variadic},
		}
	}
	def.Results = []ir.Param{{Name: "results", Type: ir.RankedTensor, Arity: ir.Variadic}}
	def.Regions = []ir.RegionParam{{Name: "body", Blocks: ir.OneBlock}}
	def.Traits |= ir.RecursivelyPure | ir.ChecksSizes
	return ops.Add(def)
}

// Ins returns the operands that are only read.
func (s Structured) Ins() []*ir.Value { return s.InputGroup(0) }

// Outs returns the buffers that are written, or the tensors that the results start as.
func (s Structured) Outs() []*ir.Value { return s.InputGroup(1) }

// In returns the input of an op that has just one, such as a [Fill] or a [Transpose].
func (s Structured) In() *ir.Value { return s.Ins()[0] }

// Out returns the output of an op that has just one, as each named op does.
func (s Structured) Out() *ir.Value { return s.Outs()[0] }

// NeedsEqualShapes reports whether the types of the operands must all state a size if one does. Other ops let a ? stand for it.
func (s Structured) NeedsEqualShapes() bool {
	return s.Is(Transpose) || s.Is(Broadcast) || s.Is(Map) || s.Is(Reduce)
}

// OnlyYields reports whether the region holds nothing but its linalg.yield.
func (s Structured) OnlyYields() bool { return s.Body().First() == s.Body().Last() }

// Maps returns, for each operand, the map from the loops to its indices. The caller may change the list.
func (s Structured) Maps() []*expr.Map { return s.Def.View(s.Op).(nest).maps() }

// Iterators returns the kind of each loop, outermost first. The caller may change the list.
func (s Structured) Iterators() []Iterator { return s.Def.View(s.Op).(nest).iterators() }

// NumLoops returns the depth of the nest.
func (s Structured) NumLoops() int { return len(s.Iterators()) }

// Loops returns the positions of the loops of one kind.
func (s Structured) Loops(kind Iterator) (loops []int) {
	for i, iterator := range s.Iterators() {
		if iterator == kind {
			loops = append(loops, i)
		}
	}
	return loops
}

// IsParallel reports whether no loop is a reduction.
func (s Structured) IsParallel() bool { return !slices.Contains(s.Iterators(), Reduction) }

// OnBuffers reports whether the op works on buffers and no tensor.
func (s Structured) OnBuffers() bool { return !slices.ContainsFunc(s.Operands(), tensor.Is) }

// OnTensors reports whether the op works on tensors and no buffer.
func (s Structured) OnTensors() bool { return !slices.ContainsFunc(s.Operands(), memref.Is) }

// Uses reports whether the region uses the element of an operand.
func (s Structured) Uses(operand int) bool { return !s.Body().Arg(operand).Unused() }

// Overwrites reports whether nothing that an output held is read, or left. Elements may be left by a map such as
// (i) -> (i, i), or because a loop that the output does not depend on has no trips.
func (s Structured) Overwrites(operand int) bool {
	at := s.Maps()[operand]
	if s.Uses(operand) || !at.IsProjectedPermutation() {
		return false
	}
	for loop, trips := range s.StaticRanges() {
		mayBeEmpty := trips == 0 || trips == ir.Dynamic
		if mayBeEmpty && at.ResultOfDim(loop) < 0 {
			return false
		}
	}
	return true
}

// Yielded returns the new element of each output.
func (s Structured) Yielded() []*ir.Value { return s.Body().Last().Operands() }

// IndexOps returns the ops in the region that ask for the position in a loop.
func (s Structured) IndexOps() (list []IndexOp) {
	for op := range s.Body().Ops() {
		if op.Is(Index) {
			list = append(list, IndexOp{op})
		}
	}
	return list
}

// ForeignAttrs returns the attributes that say nothing of the nest.
func (s Structured) ForeignAttrs() *ir.DictAttr { return s.Discardable().With(memoizedMaps, nil) }

// IsArray reports whether an operand is indexed. Any other, even a vector, is a scalar.
func IsArray(v *ir.Value) bool { return tensor.Is(v) || memref.Is(v) }

// ShapeOf returns the shape of an operand, which is empty for a scalar.
func ShapeOf(v *ir.Value) []int64 {
	if IsArray(v) {
		return shapes.Of(v)
	}
	return nil
}

func elementType(t ir.Type) ir.Type {
	if ir.Is[*ir.VectorType](t) {
		return t
	}
	return ir.ElemOf(t)
}

func elementTypes(operands []*ir.Value) []ir.Type {
	types := make([]ir.Type, len(operands))
	for i, v := range operands {
		types[i] = elementType(v.Type())
	}
	return types
}

// An Extent is one dimension of one operand.
type Extent struct {
	Of  *ir.Value
	Dim int
}

// Extents returns, for each loop, the first dimension of an operand that it runs over.
func (s Structured) Extents() []Extent { return s.extents(s.Maps(), s.NumLoops()) }

func (s Structured) extents(maps []*expr.Map, loops int) []Extent {
	extents := make([]Extent, loops)
	for i, m := range maps {
		for dim, e := range m.Results {
			if e.Kind == expr.KindDim && extents[e.Position()].Of == nil {
				extents[e.Position()] = Extent{s.Operand(i), dim}
			}
		}
	}
	return extents
}

// StaticRanges returns the trip count of each loop, as the types state it.
func (s Structured) StaticRanges() []int64 { return staticRanges(s.Extents()) }

func staticRanges(extents []Extent) []int64 {
	ranges := make([]int64, len(extents))
	for i, extent := range extents {
		ranges[i] = shapes.Of(extent.Of)[extent.Dim]
	}
	return ranges
}

// Ranges inserts what is needed to give the trip count of each loop.
func (s Structured) Ranges(b *ir.Builder) []ir.Mixed {
	var ranges []ir.Mixed
	for _, extent := range s.Extents() {
		ranges = append(ranges, tensor.SizeOf(b, extent.Of, extent.Dim))
	}
	return ranges
}

func (s Structured) InitRange() (start, end int) { return s.InputRange(1) }
func (s Structured) Speculatable() bool          { return s.OnTensors() }

func (s Structured) Effects() (effects []ir.Effect) {
	for i, v := range s.Operands() {
		switch {
		case !memref.Is(v): // a tensor or a scalar is a value, and takes no memory
		case i < len(s.Ins()):
			effects = append(effects, ir.Effect{Kind: ir.Read, On: v})
		case s.Uses(i):
			effects = append(effects, ir.Effect{Kind: ir.Read | ir.Write, On: v})
		default:
			effects = append(effects, ir.Effect{Kind: ir.Write, On: v})
		}
	}
	return effects
}

// ReifySizes takes sizes from the inputs where it can, which frees the result from its output operand.
func (s Structured) ReifySizes(b *ir.Builder, result int) []ir.Mixed {
	out := s.Outs()[result]
	extents := s.Extents()
	sizes := make([]ir.Mixed, shapes.Rank(out))
	for dim, e := range s.Maps()[len(s.Ins())+result].Results {
		if shapes.Of(out)[dim] == ir.Dynamic && e.Kind == expr.KindDim {
			extent := extents[e.Position()]
			sizes[dim] = affine.Compute(b, expr.Dim(0), tensor.SizeOf(b, extent.Of, extent.Dim))
		} else {
			sizes[dim] = tensor.SizeOf(b, out, dim)
		}
	}
	return sizes
}

// create inserts a structured op whose region is still empty.
func create(b *ir.Builder, def *ir.OpDef, ins, outs []*ir.Value, attrs ...ir.NamedAttr) Structured {
	results := []ir.Type{}
	for _, out := range outs {
		if tensor.Is(out) {
			results = append(results, out.Type())
		}
	}
	return Structured{b.Create(def, ir.State{Groups: [][]*ir.Value{ins, outs}, Types: results, Attrs: attrs})}
}

// A Body builds the region of a structured op from an element of each operand, and returns what it yields.
type Body func(args []*ir.Value) []*ir.Value

func (body Body) build(b *ir.Builder, region *ir.Region, types []ir.Type) {
	block := b.AddBlock(region, types...)
	b.Within(ir.AtEnd(block), func() { b.Do(Yield, body(block.Args())...) })
}

// withBody gives a new op its region, unless body is nil.
func (s Structured) withBody(b *ir.Builder, body Body) Structured {
	if body != nil {
		body.build(b, s.Region(0), elementTypes(s.Operands()))
	}
	return s
}

// AllParallel returns the iterators of n parallel loops.
func AllParallel(n int) []Iterator { return make([]Iterator, n) }

// IdentityMaps returns count maps that index with all of so many loops.
func IdentityMaps(count, loops int) []*expr.Map {
	return slices.Repeat([]*expr.Map{expr.IdentityMap(loops)}, count)
}

// MapsAttr returns the attribute that lists maps.
func MapsAttr(maps []*expr.Map) ir.Attr {
	attrs := make([]ir.Attr, len(maps))
	for i, m := range maps {
		attrs[i] = ir.NewMap(m)
	}
	return ir.NewArray(attrs...)
}

// mapsAttr names the attribute in which an op states its indexing maps.
const mapsAttr = "indexing_maps"

func statedMaps(op *ir.Op) []*expr.Map {
	attrs := op.ArrayAttr(mapsAttr)
	maps := make([]*expr.Map, len(attrs))
	for i, a := range attrs {
		maps[i] = a.(*ir.MapAttr).Map
	}
	return maps
}

// reducedBy returns the iterators of a nest in which the loops that don't index the output are reductions.
func reducedBy(output *expr.Map) []Iterator {
	iterators := AllParallel(output.Dims)
	for loop := range iterators {
		if !output.UsesDim(loop) {
			iterators[loop] = Reduction
		}
	}
	return iterators
}
