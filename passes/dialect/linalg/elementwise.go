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
		if input.IsResultOf(linalg.Generic) && fuseInput(rw, consumer, i) {
			return true
		}
	}
	return rw.Decline("no input can be fused")
}

func fuseInput(rw *rewrite.Rewriter, consumer linalg.Structured, i int) bool {
	input := consumer.Operand(i)
	producer := linalg.Structured{Op: input.Op()}
	d, inner := draftOf(consumer), draftOf(producer)
	fused, written := d.ins[i], inner.outs[input.Index()].at
	switch {
	case !hasOneUse(producer.Op):
		return rw.DeclineAt(input, "the producer has other uses, so its work would be repeated")
	case !producer.IsParallel() || !written.IsPermutation() || !ir.IsEffectFree(producer.Op):
		return rw.DeclineAt(input, "the producer does not compute each element once, by itself and without effects")
	}
	toProducer := written.Inverse().Compose(fused.at)
	inner.each(func(p *port) { p.at = p.at.Compose(toProducer) })
	d.ins = slices.Concat(d.ins[:i], inner.ins, d.ins[i+1:])
	// An output of the producer stays if its elements are used, or if a loop would have no range without it.
	var keptOuts []int
	for j, out := range inner.outs {
		if !out.arg.Unused() || !d.hasRanges() {
			d.outs, keptOuts = slices.Insert(d.outs, len(keptOuts), out), append(keptOuts, j)
		}
	}
	if !d.hasRanges() || len(keptOuts) > 0 && !toProducer.IsPermutation() {
		return rw.DeclineAt(input,
			"the fused op would lack the range of a loop, or update an output of the producer repeatedly")
	}
	b := &rw.Builder
	merged := d.build(b, func() []*ir.Value {
		var point []ir.Mixed
		if len(producer.IndexOps()) > 0 {
			point = pointOf(b, toProducer.Dims)
		}
		produced := copyBody(b, producer, &d.copies, func(loop int) *ir.Value {
			return arith.ValueOf(b, affine.FoldedApply(b, toProducer.SubMap(loop), point...))
		})
		d.copies.Set(fused.arg, produced[input.Index()])
		return append(shapes.Select(produced, keptOuts), copyBody(b, consumer, &d.copies, nil)...)
	})
	return rw.Replace(consumer.Op, merged.Results()[len(keptOuts):]...)
}

// pointOf inserts the position in each loop of a nest.
func pointOf(b *ir.Builder, loops int) []ir.Mixed {
	point := make([]ir.Mixed, loops)
	for loop := range point {
		point[loop].Value = linalg.NewIndex(b, loop)
	}
	return point
}

func fuseFill(rw *rewrite.Rewriter, op *ir.Op) (changed bool) {
	for _, p := range draftOf(linalg.Structured{Op: op}).ins {
		if fill := p.value.Op(); fill.Is(linalg.Fill) && !p.arg.Unused() && fill.Operand(0).Type() == p.arg.Type() {
			changed = rw.Modify(op, func() { rw.ReplaceUses(p.arg, fill.Operand(0)) })
		}
	}
	return changed || rw.Decline("it uses no input that is filled")
}

func fuseConstant(rw *rewrite.Rewriter, op *ir.Op) bool {
	s := linalg.Structured{Op: op}
	for i, input := range s.Ins() {
		scalar := ir.ConstantOf(input)
		if dense, ok := scalar.(*ir.DenseAttr); ok && dense.IsSplat() && tensor.Is(input) {
			scalar = dense.At(0)
		}
		if !ir.Is[*ir.IntAttr](scalar) && !ir.Is[*ir.FloatAttr](scalar) || !s.OnTensors() {
			continue
		}
		d := draftOf(s)
		d.ins = slices.Delete(d.ins, i, i+1)
		if d.hasRanges() {
			d.copies.Set(s.Body().Arg(i), arith.NewConstant(&rw.Builder, scalar))
			return rw.ReplaceWith(op, d.buildLike(&rw.Builder, s, nil).Op)
		}
	}
	return rw.Decline("no input that the loops' ranges can do without is one constant")
}

func overwriteEmpty(rw *rewrite.Rewriter, op *ir.Op) (changed bool) {
	for _, p := range draftOf(linalg.Structured{Op: op}).outs {
		if tensor.Is(p.value) && p.arg.Unused() && p.at.IsProjectedPermutation() && !p.value.IsResultOf(tensor.Empty) {
			changed = rw.SetOperand(op, p.arg.Index(), emptyLike(&rw.Builder, p.value))
		}
	}
	return changed || rw.Decline("each output is already empty, or some of its elements are needed")
}

func transposeConstant(rw *rewrite.Rewriter, op *ir.Op) bool {
	s := linalg.Structured{Op: op}
	if len(s.Ins()) != 1 || op.NumResults() != 1 || s.Yielded()[0] != s.Body().Arg(0) ||
		s.Body().First() != s.Body().Last() {
		return rw.Decline("it does not merely move the elements of one tensor")
	}
	maps := s.Maps()
	source, ok := ir.ConstantOf(op.Operand(0)).(*ir.DenseAttr)
	if !ok || !hasOneUse(op.Operand(0).Op()) || !maps[0].IsPermutation() || !maps[1].IsPermutation() ||
		!ir.ShapeOf(op.Type()).IsStatic() {
		return rw.DeclineAt(op.Operand(0), "it is not a transposition of a constant that has no other use")
	}
	if source.IsSplat() {
		return rw.Replace(op, arith.NewConstant(&rw.Builder, source.Reshaped(op.Type())))
	}
	read := maps[0].Compose(maps[1].Inverse())
	var elements []ir.Attr
	for position := range vector.Positions(shapes.Of(op.Result(0))) {
		elements = append(elements,
			source.At(int(vector.Linearize(expr.Permute(read, position), shapes.Of(op.Operand(0))))))
	}
	return rw.Replace(op, arith.NewConstant(&rw.Builder, ir.NewDense(op.Type(), elements...)))
}
