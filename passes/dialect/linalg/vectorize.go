package linalg

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/ub"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	affinepasses "github.com/irscope/irscope/passes/dialect/affine"
)

// Vectorization runs all the trips of a nest at once. A vector has a dimension for each loop, and so a lane for each
// point. Each operand is read through the inverse of its map, which transposes and broadcasts it into that shape. The
// ops of the region are repeated on vectors, and the one that updates an output along a reduction sums those lanes:
//
//	linalg.matvec (m, k)                    %va = vector.transfer_read %a : vector<4x8>
//	  ins(%a : 4x8, %x : 8)                 %vx = vector.transfer_read %x, (k) -> (0, k) : vector<4x8>
//	  outs(%y : 4)                          %vy = vector.transfer_read %y : vector<4>
//	                                        %p = arith.mulf %va, %vx
//	                                        %s = vector.multi_reduction <add>, %p, %vy [1]
//	                                        vector.transfer_write %s, %y
//
// A vector may be longer than its loop. Then the reads, writes and reductions are masked, and the other lanes hold
// poison, so no op that might trap may see them. Convolutions are in vectorize_window.go, and the ops that only move
// elements in vectorize_move.go.

// Vectorization says how to rewrite an op on vectors.
type Vectorization struct {
	// Sizes has the vector's size along each loop, which must cover that loop; the
	// lanes beyond it are masked. Without Sizes, the loops must be static.
	Sizes []vector.Dim
	// Exact promises that each dynamic loop is as long as its vector, and so needs no mask.
	Exact bool
	// FlattenDepthwise computes a depthwise convolution on rows that join its width and channels.
	FlattenDepthwise bool
}

// Vectorize replaces an op by reads of vectors, arithmetic on them, and writes. If it fails, nothing has changed.
func Vectorize(rw *rewrite.Rewriter, op *ir.Op, how Vectorization) (err error) {
	rw.Atomically(func() bool {
		var results []*ir.Value
		switch s, ok := linalg.AsStructured(op); {
		case ok && isWindowed(s):
			results, err = vectorizeWindowed(&rw.Builder, s, how)
		case ok:
			results, err = vectorizeNest(&rw.Builder, s, how)
		default:
			results, err = vectorizeMovement(&rw.Builder, op, how.Sizes)
		}
		if err != nil {
			return false
		}
		return rw.Replace(op, results...)
	})
	return err
}

// A vectorizer rewrites the region of a structured op, so that each value has a lane for each point of the nest.
type vectorizer struct {
	*ir.Builder
	linalg.Structured
	Vectorization
	ranges []ir.Mixed              // the trip count of each loop
	masks  map[*expr.Map]*ir.Value // those that have been made
	slopes map[*ir.Value]int64     // those that are known
	copies ir.Mapping              // the vector for each value of the region, or a scalar if all lanes are alike
}

// fixed returns a shape as the dimensions of a vector, none of them scalable.
func fixed(shape []int64) []vector.Dim { return vector.DimsOf(ir.Vector(shape, ir.I1)) }

// cover checks that vector sizes cover a shape, and returns them, or the shape itself if there are none.
func cover(sizes []vector.Dim, shape []int64) ([]vector.Dim, error) {
	switch {
	case slices.Contains(shape, 0):
		return nil, errors.New("it has no elements")
	case len(sizes) == 0 && slices.Contains(shape, ir.Dynamic):
		return nil, fmt.Errorf("its sizes %s are not all static; tile it, and give vector sizes that cover a tile",
			shapes.Text(shape))
	case len(sizes) == 0:
		return fixed(shape), nil
	case !slices.EqualFunc(sizes, shape, func(d vector.Dim, size int64) bool { return d.Size >= max(size, 1) }):
		return nil, fmt.Errorf("it needs a vector size of at least each of its sizes %s", shapes.Text(shape))
	}
	return sizes, nil
}

func vectorizeNest(b *ir.Builder, s linalg.Structured, how Vectorization) (results []*ir.Value, err error) {
	how.Sizes, err = cover(how.Sizes, s.StaticRanges())
	if err != nil {
		return nil, err
	}
	v := &vectorizer{
		Builder: b, Structured: s, Vectorization: how, masks: map[*expr.Map]*ir.Value{}, slopes: map[*ir.Value]int64{},
	}
	d := draftOf(s)
	if err := v.check(d); err != nil {
		return nil, err
	}
	for _, extent := range s.Extents() {
		if trips := shapes.Of(extent.Of)[extent.Dim]; trips != ir.Dynamic {
			v.ranges = append(v.ranges, ir.Static(trips))
		} else {
			v.ranges = append(v.ranges, ir.Mixed{Value: tensor.NewDim(b, extent.Of, extent.Dim)})
		}
	}
	for _, p := range d.ports() {
		v.copies.Set(p.arg, v.read(p))
	}
	for op := range s.Body().Ops() {
		if err := v.widen(op); err != nil {
			return nil, err
		}
	}
	for i, p := range d.outs {
		results = append(results, v.write(v.copies.Get(s.Yielded()[i]), p).Results()...)
	}
	return results, nil
}

func (v *vectorizer) check(d *draft) error {
	for i, p := range d.ports() {
		if !p.at.IsProjectedPermutationWithZeros() || !ir.IsScalar(p.arg.Type()) {
			return fmt.Errorf("operand #%d is not indexed by plain loops, or has elements that vectors can't hold", i)
		}
	}
	for i, p := range d.outs {
		if !p.at.IsProjectedPermutation() {
			return fmt.Errorf("output #%d is not indexed by distinct loops", i)
		}
		isReduced := !p.at.IsPermutation()
		if isReduced && !isReducer(combinerOf(v.Structured, i)) {
			return fmt.Errorf("output #%d is not updated by one op that vectors can reduce with, such as an addition", i)
		}
	}
	return nil
}

func isReducer(op *ir.Op) bool {
	if op == nil {
		return false
	}
	_, ok := vector.KindFor(op.Def)
	return ok
}

// lanes returns the vector type that has a lane for each point of the loops that a map uses, in the loops' order.
func (v *vectorizer) lanes(m *expr.Map, elem ir.Type) *ir.VectorType {
	return vector.Of(shapes.Without(v.Sizes, expr.UnusedDims(m)), elem)
}

func (v *vectorizer) everywhere() *expr.Map { return expr.IdentityMap(len(v.Sizes)) }

// mask returns which lanes exist along the results of a map, or nil if all do.
func (v *vectorizer) mask(m *expr.Map) *ir.Value {
	m = m.DropZeroResults()
	dims, trips := expr.Permute(m, v.Sizes), expr.Permute(m, v.ranges)
	fills := func(d vector.Dim, trips ir.Mixed) bool {
		isPromised := v.Exact && trips.Value != nil
		return isPromised || !d.Scalable && trips.IsInt(d.Size)
	}
	if v.masks[m] == nil && !slices.EqualFunc(dims, trips, fills) {
		v.masks[m] = v.MakeAs(vector.CreateMask, vector.Of(dims, ir.I1), arith.ValuesOf(v.Builder, trips)...)
	}
	return v.masks[m]
}

// transfer returns an access of all of an operand through a map, and the mask that it needs.
func (v *vectorizer) transfer(p port, m *expr.Map) (vector.Transfer, *ir.Value) {
	t := vector.Transfer{Base: p.value, Indices: origin(v.Builder, p.value), Map: m}
	mask := v.mask(p.at)
	t.InBounds = slices.Repeat([]bool{mask != nil || v.Exact}, len(m.Results))
	return t, mask
}

// origin returns the indices of the first element of an array.
func origin(b *ir.Builder, v *ir.Value) []*ir.Value {
	return slices.Repeat(one(arith.Index(b, 0)), shapes.Rank(v))
}

// read returns an input with a lane for each point. An output has lanes only along the loops that index it.
func (v *vectorizer) read(p port) *ir.Value {
	if !linalg.IsArray(p.value) {
		return p.value
	}
	t, m := v.lanes(v.everywhere(), p.arg.Type()), p.at.InverseWithBroadcasts()
	if isOutput := p.arg.Index() >= len(v.Ins()); isOutput {
		t, m = v.lanes(p.at, p.arg.Type()), p.at.CompressDims().Inverse()
	}
	padding := v.MakeAs(ub.Poison, t.Elem)
	transfer, mask := v.transfer(p, m)
	read := vector.Masked(v.Builder, mask, func() *ir.Op { return transfer.Read(v.Builder, t, padding).Op() }).Result(0)
	if t.Rank() == 0 {
		return vector.NewExtract(v.Builder, read)
	}
	return read
}

func (v *vectorizer) write(value *ir.Value, p port) *ir.Op {
	value = broadcastTo(v.Builder, v.lanes(p.at, p.arg.Type()), value)
	transfer, mask := v.transfer(p, p.at.CompressDims().Inverse())
	return vector.Masked(v.Builder, mask, func() *ir.Op { return transfer.Write(v.Builder, value) })
}

func broadcastTo(b *ir.Builder, t ir.Type, v *ir.Value) *ir.Value {
	if v.Type() == t {
		return v
	}
	return b.Folded(b.MakeAs(vector.Broadcast, t, v))
}

// spread returns a value of the new region with a lane for each point.
func (v *vectorizer) spread(value *ir.Value) *ir.Value {
	return broadcastTo(v.Builder, v.lanes(v.everywhere(), ir.ElemOf(value.Type())), value)
}

func isVector(v *ir.Value) bool { return ir.Is[*ir.VectorType](v.Type()) }

// widen inserts the counterpart of one op of the region.
func (v *vectorizer) widen(op *ir.Op) error {
	operands := v.copies.GetAll(op.Operands())
	output := slices.IndexFunc(v.Yielded(), func(y *ir.Value) bool { return y.Op() == op })
	reduces := output >= 0 && !v.Maps()[len(v.Ins())+output].IsPermutation()
	switch {
	case op.Is(linalg.Yield): // the writes stand for it
	case op.Is(linalg.Index):
		v.copies.Set(op.Result(0), v.positions(linalg.IndexOp{Op: op}.Loop()))
	case reduces:
		v.copies.Set(op.Result(0), v.reduce(op, output))
	case !slices.ContainsFunc(operands, isVector) && v.mayRunOnce(op):
		v.Clone(op, &v.copies)
	case op.Is(affine.Apply):
		return v.widenApply(op)
	case op.Is(tensor.Extract) && v.mayGather(tensor.ExtractOp{Op: op}):
		v.copies.Set(op.Result(0), v.extract(tensor.ExtractOp{Op: op}))
	case !op.Has(ir.Elementwise) || op.NumOperands() == 0:
		return fmt.Errorf("its region has '%s', which does not work lane by lane", op.Name())
	default:
		return v.widenElementwise(op, operands)
	}
	return nil
}

// mayRunOnce reports whether an op whose operands are the same in all lanes can stay a scalar op.
// It then runs even if a mask turns all lanes off.
func (v *vectorizer) mayRunOnce(op *ir.Op) bool {
	if ir.IsPure(op) && len(op.Regions()) == 0 {
		return true
	}
	extract, isExtract := ir.As[tensor.ExtractOp](op)
	return isExtract && (len(extract.Indices()) == 0 || len(v.Sizes) == 0)
}

func (v *vectorizer) mayGather(extract tensor.ExtractOp) bool {
	return !v.Encloses(extract.Tensor()) && len(v.Sizes) > 0
}

// widenElementwise repeats an op for each lane of its operand that has the most dimensions.
func (v *vectorizer) widenElementwise(op *ir.Op, operands []*ir.Value) error {
	if !ir.IsSpeculatable(op) && v.mask(v.everywhere()) != nil {
		return fmt.Errorf("its region has '%s', which might trap in the lanes that are masked off", op.Name())
	}
	widest := slices.MaxFunc(operands, func(x, y *ir.Value) int { return shapes.Rank(x) - shapes.Rank(y) }).Type()
	for i, operand := range operands {
		operands[i] = broadcastTo(v.Builder, ir.WithElem(widest, ir.ElemOf(operand.Type())), operand)
	}
	types := ir.TypesOf(op.Results())
	for i, t := range types {
		types[i] = ir.WithElem(widest, t)
	}
	v.copies.SetAll(op.Results(), v.Remake(op, operands, types).Results())
	return nil
}

// widenApply spells an affine.apply out as arithmetic, in a block of no region, and widens that.
func (v *vectorizer) widenApply(op *ir.Op) error {
	scratch := ir.Builder{At: ir.AtEnd(ir.NewBlock(op.Loc)), Loc: op.Loc, Arena: v.Arena}
	result := affinepasses.Expand(&scratch, affine.ApplyOp{Op: op}.ValueMap())[0]
	var err error
	for step := range scratch.At.Block.Ops() {
		err = errors.Join(err, v.widen(step))
	}
	v.copies.Set(op.Result(0), v.copies.Get(result))
	for step := range scratch.At.Block.Ops() {
		step.Erase()
	}
	return err
}

// positions returns each lane's position in one loop.
func (v *vectorizer) positions(loop int) *ir.Value {
	steps := v.MakeAs(vector.Step, vector.Of(v.Sizes[loop:loop+1], ir.Index))
	last := len(v.Sizes) - 1
	if loop == last {
		return steps
	}
	// A broadcast adds only leading dimensions, so the loop is put last for it, and then moved to its place.
	order := shapes.Iota(0, int64(len(v.Sizes)))
	order[loop], order[last] = order[last], order[loop]
	repeated := v.MakeAs(vector.Broadcast, vector.Of(shapes.Select(v.Sizes, order), ir.Index), steps)
	return vector.NewTranspose(v.Builder, repeated, order...)
}

// reduce combines an output with the terms of all the loops that do not index it.
func (v *vectorizer) reduce(combiner *ir.Op, output int) *ir.Value {
	earlier := v.Body().Arg(len(v.Ins()) + output)
	term := arith.Other(combiner.Result(0), combiner.Def, earlier)
	terms := v.spread(v.copies.Get(term))
	var loops []int64
	for loop, unused := range expr.UnusedDims(v.Maps()[earlier.Index()]) {
		if unused {
			loops = append(loops, int64(loop))
		}
	}
	kind, _ := vector.KindFor(combiner.Def)
	return vector.Masked(v.Builder, v.mask(v.everywhere()), func() *ir.Op {
		return vector.NewMultiReduction(v.Builder, kind, terms, v.copies.Get(earlier), loops...).Op()
	}).Result(0)
}
