package linalg

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes"
	affinepasses "github.com/irscope/irscope/passes/dialect/affine"
)

// Elementwise fusion computes an element where it is used, so that the tensor between two nests need never exist:
//
//	%t = linalg.generic ins(%a, %b) { a + b }        %r = linalg.generic ins(%a, %b, %c) { (a + b) * c }
//	%r = linalg.generic ins(%t, %c) { t * c }
//
// The fused op has the consumer's loops. The producer must write each element at exactly one point of its own loops. Then
// its output map can be inverted, which tells at what point of the producer each point of the consumer looks. The
// producer's other maps are composed with that, and its region is copied in ahead of the consumer's.

var fusionPatterns = rewrite.LazySet(func() []*rewrite.Pattern {
	return slices.Concat([]*rewrite.Pattern{
		{
			Name: "fuse-elementwise", Root: linalg.Generic, Apply: fuseElementwise,
			Doc: "Compute an input's elements where they are used, if nothing else uses them.",
		},
		{
			Name: "fuse-fill", Root: linalg.Generic, Apply: fuseFill,
			Doc: "Use the value that an input is filled with.",
		},
		{
			Name: "fuse-constant", Root: linalg.Generic, Apply: fuseConstant,
			Doc: "Use a scalar in place of an input that is one constant throughout.",
		},
		{
			Name: "overwrite-empty", Root: linalg.Generic, Apply: overwriteEmpty,
			Doc: "Start from an empty tensor where the output is overwritten.",
		},
		{
			Name: "transpose-constant", RootIf: linalg.IsStructured, Apply: transposeConstant,
			Doc: "Transpose a constant at compile time.",
		},
	}, OperandCleanups, ExpansionPatterns, reshapeCleanups(), []*rewrite.Pattern{
		affinepasses.ComposeAffineMap,
		nestOverNothingPattern, nestThatForwardsPattern, castOfNestPattern, nestSizesPattern, relayoutOfCastsPattern,
	})
})

// FuseElementwise merges loop nests.
var FuseElementwise = &passes.Pass{
	Name:     "linalg-fuse-elementwise-ops",
	Summary:  "Merges each parallel linalg.generic on tensors into the one that uses its result, also across reshapes.",
	Patterns: fusionPatterns,
	Run:      func(r *passes.Run) error { return r.Greedy(fusionPatterns, rewrite.GreedyOptions{TopDown: true}) },
}

// hasOneUse reports whether all the results of an op together have one use.
func hasOneUse(op *ir.Op) bool {
	used := slices.DeleteFunc(slices.Clone(op.Results()), (*ir.Value).Unused)
	return len(used) == 1 && used[0].SoleUse() != nil
}

func fuseElementwise(rw *rewrite.Rewriter, op *ir.Op) bool {
	consumer := linalg.Structured{Op: op}
	for i, input := range consumer.Ins() {
		if !input.IsResultOf(linalg.Generic) {
			continue
		}
		if fused := fuseInput(rw, consumer, i); fused {
			return true
		}
	}
	return rw.Decline("no input can be fused")
}

func fuseInput(rw *rewrite.Rewriter, consumer linalg.Structured, i int) bool {
	input := consumer.Operand(i)
	producer := linalg.Structured{Op: input.Op()}
	d, inner := draftOf(consumer), draftOf(producer)
	read, written := d.ins[i], inner.outs[input.Index()]
	if !hasOneUse(producer.Op) {
		return rw.DeclineAt(input, "the producer has other uses, so its work would be repeated")
	}
	writesEachOnce := producer.IsParallel() && written.at.IsPermutation()
	if !writesEachOnce || !ir.IsEffectFree(producer.Op) {
		return rw.DeclineAt(input, "the producer does not compute each element once, by itself and without effects")
	}
	toProducer := written.at.Inverse().Compose(read.at)
	inner.each(func(p *port) { p.at = p.at.Compose(toProducer) })
	d.ins = slices.Concat(d.ins[:i], inner.ins, d.ins[i+1:])
	keptOuts := d.adoptOutputs(inner)
	rewritesKept := len(keptOuts) > 0 && !toProducer.IsPermutation()
	if !d.hasRanges() || rewritesKept {
		return rw.DeclineAt(input, "the fused op would lack the range of a loop, or update an output of the producer repeatedly")
	}
	b := &rw.Builder
	fused := d.build(b, func() []*ir.Value {
		produced := copyBody(b, producer, &d.copies, positionThrough(b, producer, toProducer))
		d.copies.Set(read.arg, produced[input.Index()])
		consumed := copyBody(b, consumer, &d.copies, nil)
		return append(shapes.Select(produced, keptOuts), consumed...)
	})
	return rw.Replace(consumer.Op, fused.Results()[len(keptOuts):]...)
}

// adoptOutputs puts outputs of a producer before the draft's own, and returns which. One is
// needed if its elements are used, or if a loop would have no range without it.
func (d *draft) adoptOutputs(producer *draft) (kept []int) {
	for i, out := range producer.outs {
		if !out.arg.Unused() || !d.hasRanges() {
			d.outs = slices.Insert(d.outs, len(kept), out)
			kept = append(kept, i)
		}
	}
	return kept
}

// positionThrough returns what stands for a linalg.index of a producer, in a nest whose loops a map takes to the producer's.
func positionThrough(b *ir.Builder, producer linalg.Structured, toProducer *expr.Map) func(loop int) *ir.Value {
	if len(producer.IndexOps()) == 0 {
		return nil
	}
	point := make([]ir.Mixed, toProducer.Dims)
	for loop := range point {
		point[loop].Value = linalg.NewIndex(b, loop)
	}
	return func(loop int) *ir.Value {
		return arith.ValueOf(b, affine.FoldedApply(b, toProducer.SubMap(loop), point...))
	}
}

func fuseFill(rw *rewrite.Rewriter, op *ir.Op) (changed bool) {
	for _, p := range draftOf(linalg.Structured{Op: op}).ins {
		fill := linalg.Structured{Op: p.value.Op()}
		if fill.Is(linalg.Fill) && !p.arg.Unused() && fill.In().Type() == p.arg.Type() {
			changed = rw.Modify(op, func() { rw.ReplaceUses(p.arg, fill.In()) })
		}
	}
	return changed || rw.Decline("it uses no input that is filled")
}

func fuseConstant(rw *rewrite.Rewriter, op *ir.Op) bool {
	s := linalg.Structured{Op: op}
	for i, input := range s.Ins() {
		number := soleNumberOf(input)
		if number == nil || !s.OnTensors() {
			continue
		}
		d := draftOf(s)
		d.ins = slices.Delete(d.ins, i, i+1)
		if d.hasRanges() {
			d.copies.Set(s.Body().Arg(i), arith.NewConstant(&rw.Builder, number))
			return rw.ReplaceWith(op, d.buildLike(&rw.Builder, s, nil).Op)
		}
	}
	return rw.Decline("no input that the loops' ranges can do without is one constant")
}

// soleNumberOf returns the number that a constant scalar is, or that a constant tensor has throughout, or nil.
func soleNumberOf(v *ir.Value) ir.Attr {
	constant := ir.ConstantOf(v)
	if dense, ok := constant.(*ir.DenseAttr); ok && dense.IsSplat() && tensor.Is(v) {
		constant = dense.At(0)
	}
	if ir.Is[*ir.IntAttr](constant) || ir.Is[*ir.FloatAttr](constant) {
		return constant
	}
	return nil
}

func overwriteEmpty(rw *rewrite.Rewriter, op *ir.Op) (changed bool) {
	s := linalg.Structured{Op: op}
	for _, p := range draftOf(s).outs {
		if s.Overwrites(p.arg.Index()) && tensor.Is(p.value) && !p.value.IsResultOf(tensor.Empty) {
			changed = rw.SetOperand(op, p.arg.Index(), emptyLike(&rw.Builder, p.value))
		}
	}
	return changed || rw.Decline("each output is already empty, or some of its elements are needed")
}

func transposeConstant(rw *rewrite.Rewriter, op *ir.Op) bool {
	s := linalg.Structured{Op: op}
	isOneToOne := len(s.Ins()) == 1 && op.NumResults() == 1
	if !isOneToOne || !s.OnlyYields() || s.Yielded()[0] != s.Body().Arg(0) {
		return rw.Decline("it does not merely move the elements of one tensor")
	}
	maps := s.Maps()
	source, isConstant := ir.ConstantOf(s.In()).(*ir.DenseAttr)
	transposes := maps[0].IsPermutation() && maps[1].IsPermutation() && ir.ShapeOf(op.Type()).IsStatic()
	if !isConstant || !hasOneUse(s.In().Op()) || !transposes {
		return rw.DeclineAt(s.In(), "it is not a transposition of a constant that has no other use")
	}
	if source.IsSplat() {
		return rw.Replace(op, arith.NewConstant(&rw.Builder, source.Reshaped(op.Type())))
	}
	toSource := maps[0].Compose(maps[1].Inverse())
	var elements []ir.Attr
	for position := range vector.Positions(shapes.Of(op.Result(0))) {
		from := shapes.Linearize(expr.Permute(toSource, position), shapes.Of(s.In()))
		elements = append(elements, source.At(int(from)))
	}
	return rw.Replace(op, arith.NewConstant(&rw.Builder, ir.NewDense(op.Type(), elements...)))
}
