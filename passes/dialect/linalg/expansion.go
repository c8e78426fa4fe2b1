package linalg

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	memrefpasses "github.com/irscope/irscope/passes/dialect/memref"
)

// A reshape between two nests keeps them from being fused. This file moves it out of the way, by splitting the loops of
// the nest on the collapsed side as the reshape splits its dimensions. The other operands are expanded to match:
//
//	%flat = tensor.collapse_shape %a : 2x3 into 6      %wide = tensor.expand_shape %b : 6 into 2x3
//	%r = linalg.generic (i) ins(%flat, %b)             %t = linalg.generic (i0, i1) ins(%a, %wide)
//	                                                   %r = tensor.collapse_shape %t : 2x3 into 6
//
// Splitting is always possible where merging is not, so reshapes travel toward the edges of the function.

// ExpansionPatterns move reshapes out from between structured ops, by giving those more loops.
var ExpansionPatterns = []*rewrite.Pattern{
	{
		Name: "expand-producer", Root: tensor.ExpandShape, Apply: expandProducer,
		Doc: "Split the loops of a structured op as its result is expanded.",
	},
	{
		Name: "expand-consumer", RootIf: linalg.IsStructured, Apply: expandConsumer,
		Doc: "Split the loops of a structured op, in place of collapsing its input.",
	},
	{
		Name: "expand-before-collapse", Root: tensor.ExpandShape, Apply: expandBeforeCollapse,
		Doc: "Expand first and then collapse, if the two touch different dimensions.",
	},
}

// canExpand declines unless the loops of s can be split as one of its operands is.
func canExpand(rw *rewrite.Rewriter, s linalg.Structured, operand int) bool {
	if !s.OnTensors() || !indexesByPlainLoops(s) || shapes.Rank(s.Operand(operand)) == 0 {
		return rw.Decline("the operands are not tensors that are indexed by plain loops")
	}
	return true
}

func expandProducer(rw *rewrite.Rewriter, op *ir.Op) bool {
	expand := tensor.ExpandShapeOp{Op: op}
	source := expand.Source()
	s, ok := linalg.AsStructured(source.Op())
	if !ok || !hasOneUse(s.Op) {
		return rw.DeclineAt(source, "the source is not the only used result of a structured op")
	}
	operand := len(s.Ins()) + source.Index()
	if !canExpand(rw, s, operand) {
		return false
	}
	results := expandLoops(&rw.Builder, s, operand, expand.Groups(), shapes.OutputShape(op), nil)
	return memrefpasses.ReplaceCast(rw, op, results[source.Index()].value)
}

func expandConsumer(rw *rewrite.Rewriter, op *ir.Op) bool {
	s, b := linalg.Structured{Op: op}, &rw.Builder
	for i, input := range s.Ins() {
		collapse, isCollapsed := ir.DefinedBy[tensor.CollapseShapeOp](input)
		if !isCollapsed || input.SoleUse() == nil || !canExpand(rw, s, i) {
			continue
		}
		wide := collapse.Source()
		var results []*ir.Value
		for j, result := range expandLoops(b, s, i, collapse.Groups(), tensor.SizesOf(b, wide), wide) {
			results = append(results, tensor.CastTo(b, op.Result(j).Type(), result.collapsed(b)))
		}
		return rw.Replace(op, results...)
	}
	return rw.Decline("no input is collapsed for this op alone")
}

// An expansion is a tensor whose dimensions have been split into groups.
type expansion struct {
	value  *ir.Value
	groups shapes.Groups
}

// collapsed returns the tensor with the dimensions that it had before.
func (e expansion) collapsed(b *ir.Builder) *ir.Value {
	if len(e.groups) == shapes.Rank(e.value) {
		return e.value
	}
	return tensor.NewCollapseShape(b, e.value, e.groups)
}

// expandLoops inserts a copy of s whose loops are split as groups split one
// operand, to the given sizes. expanded, unless it is nil, is that operand's new value.
func expandLoops(b *ir.Builder, s linalg.Structured, operand int, groups shapes.Groups, sizes []ir.Mixed, expanded *ir.Value) []expansion {
	// Each old loop becomes a run of new ones, with these trip counts.
	counts := make([][]ir.Mixed, s.NumLoops())
	for loop, count := range s.Ranges(b) {
		counts[loop] = []ir.Mixed{count}
	}
	for dim, loop := range s.Maps()[operand].DimPositions() {
		counts[loop] = shapes.Select(sizes, groups[dim])
	}
	newLoops := groupsLike(counts)
	d := draftOf(s)
	d.iterators = nil
	for loop, kind := range s.Iterators() {
		d.iterators = append(d.iterators, slices.Repeat([]linalg.Iterator{kind}, len(newLoops[loop]))...)
	}
	var results []expansion
	d.each(func(p *port) {
		oldLoops := p.at.DimPositions()
		parts := shapes.Select(counts, oldLoops)
		p.at = expr.ProjectionMap(len(d.iterators), slices.Concat(shapes.Select(newLoops, oldLoops)...))
		switch isSplit := len(p.at.Results) != len(oldLoops); {
		case p.arg.Index() == operand && expanded != nil:
			p.value = expanded
		case isSplit:
			p.value = expandInto(b, p.value, parts)
		}
		if isOutput := p.arg.Index() >= len(s.Ins()); isOutput {
			results = append(results, expansion{groups: groupsLike(parts)})
		}
	})
	var remade linalg.Structured
	if s.Is(linalg.Transpose) {
		order, _ := arrangement(d.ins[0].at)
		remade = linalg.NewTranspose(b, d.ins[0].value, d.outs[0].value, order)
	} else {
		remade = d.buildLike(b, s, func(loop int) *ir.Value { return joinedPosition(b, newLoops[loop], counts[loop]) })
	}
	for i := range results {
		results[i].value = remade.Result(i)
	}
	return results
}

// expandInto splits each dimension of a tensor into some of the given sizes.
func expandInto(b *ir.Builder, v *ir.Value, parts [][]ir.Mixed) *ir.Value {
	groups, sizes := groupsLike(parts), slices.Concat(parts...)
	// The two types must agree on which sizes they state.
	source := castToShape(b, v, groups.Collapse(shapes.StaticOf(sizes)))
	return tensor.NewExpandShape(b, source, groups, sizes)
}

// groupsLike returns a run of dimensions for each list of sizes.
func groupsLike(parts [][]ir.Mixed) shapes.Groups {
	lengths := make([]int, len(parts))
	for i, part := range parts {
		lengths[i] = len(part)
	}
	return shapes.Runs(lengths)
}

// joinedPosition inserts the position in a loop that has been split into several, with the given trip counts.
func joinedPosition(b *ir.Builder, loops []int64, counts []ir.Mixed) *ir.Value {
	position := ir.Mixed{Value: linalg.NewIndex(b, int(loops[0]))}
	for i := 1; i < len(loops); i++ {
		inner := ir.Mixed{Value: linalg.NewIndex(b, int(loops[i]))}
		position = affine.Compute(b, expr.Dim(0).Add(expr.Dim(1).Mul(expr.Symbol(0))), inner, position, counts[i])
	}
	return arith.ValueOf(b, position)
}

func expandBeforeCollapse(rw *rewrite.Rewriter, op *ir.Op) bool {
	expand := tensor.ExpandShapeOp{Op: op}
	collapse, ok := ir.DefinedBy[tensor.CollapseShapeOp](expand.Source())
	if !ok || len(collapse.Groups()) == 0 {
		return rw.DeclineAt(expand.Source(), "the source is not collapsed from a tensor with dimensions")
	}
	merged, split := collapse.Groups(), expand.Groups()
	oneLeavesIt := func(x, y []int64) bool { return len(x) == 1 || len(y) == 1 }
	if !slices.EqualFunc(merged, split, oneLeavesIt) {
		return rw.Decline("the two ops touch the same dimension")
	}
	b, source, wanted := &rw.Builder, collapse.Source(), shapes.OutputShape(op)
	var parts [][]ir.Mixed // what each dimension of the source is split into
	var lengths []int      // how many of those each dimension of the result merges
	for i, group := range merged {
		if len(group) == 1 {
			parts = append(parts, shapes.Select(wanted, split[i]))
			lengths = append(lengths, slices.Repeat([]int{1}, len(split[i]))...)
			continue
		}
		for _, dim := range group {
			parts = append(parts, []ir.Mixed{tensor.SizeOf(b, source, int(dim))})
		}
		lengths = append(lengths, len(group))
	}
	expanded := expandInto(b, source, parts)
	return memrefpasses.ReplaceCast(rw, op, tensor.NewCollapseShape(b, expanded, shapes.Runs(lengths)))
}
