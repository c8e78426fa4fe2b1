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
)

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

func canExpand(rw *rewrite.Rewriter, s linalg.Structured, operand int) bool {
	isPlain := !slices.ContainsFunc(s.Maps(), func(m *expr.Map) bool { return !m.IsProjectedPermutation() })
	return s.OnTensors() && isPlain && shapes.Rank(s.Operand(operand)) > 0 ||
		rw.Decline("the operands are not tensors that are indexed by plain loops")
}

func expandProducer(rw *rewrite.Rewriter, op *ir.Op) bool {
	source := op.Operand(0)
	s, ok := linalg.AsStructured(source.Op())
	if !ok || !hasOneUse(s.Op) {
		return rw.DeclineAt(source, "the source is not the only used result of a structured op")
	}
	operand := len(s.Ins()) + source.Index()
	if !canExpand(rw, s, operand) {
		return false
	}
	results := expandLoops(&rw.Builder, s, operand, shapes.GroupsOf(op), shapes.OutputShape(op), nil)
	return rw.Replace(op, tensor.CastTo(&rw.Builder, op.Type(), results[source.Index()].value))
}

func expandConsumer(rw *rewrite.Rewriter, op *ir.Op) bool {
	s, b := linalg.Structured{Op: op}, &rw.Builder
	for i, input := range s.Ins() {
		if !input.IsResultOf(tensor.CollapseShape) || input.SoleUse() == nil || !canExpand(rw, s, i) {
			continue
		}
		source := input.Op().Operand(0)
		var collapsed []*ir.Value
		for j, result := range expandLoops(b, s, i, shapes.GroupsOf(input.Op()), tensor.SizesOf(b, source), source) {
			if len(result.groups) != shapes.Rank(result.value) {
				result.value = tensor.NewCollapseShape(b, result.value, result.groups)
			}
			collapsed = append(collapsed, tensor.CastTo(b, op.Result(j).Type(), result.value))
		}
		return rw.Replace(op, collapsed...)
	}
	return rw.Decline("no input is collapsed for this op alone")
}

// An expansion is a tensor whose dimensions have been split into groups.
type expansion struct {
	value  *ir.Value
	groups shapes.Groups
}

// expandLoops inserts a copy of s whose loops are split as groups split one
// operand, to the given sizes. expanded, unless it is nil, is that operand's new value.
func expandLoops(b *ir.Builder, s linalg.Structured, operand int, groups shapes.Groups, sizes []ir.Mixed,
	expanded *ir.Value) []expansion {
	ranges := make([][]ir.Mixed, s.NumLoops())
	for loop, count := range s.Ranges(b) {
		ranges[loop] = []ir.Mixed{count}
	}
	for dim, loop := range s.Maps()[operand].DimPositions() {
		ranges[loop] = shapes.Select(sizes, groups[dim])
	}
	d, loops := draftOf(s), groupsLike(ranges)
	d.iterators = nil
	for loop, kind := range s.Iterators() {
		d.iterators = append(d.iterators, slices.Repeat([]linalg.Iterator{kind}, len(loops[loop]))...)
	}
	var results []expansion
	d.each(func(p *port) {
		used := p.at.DimPositions()
		parts := shapes.Select(ranges, used)
		p.at = expr.ProjectionMap(len(d.iterators), slices.Concat(shapes.Select(loops, used)...))
		if p.arg.Index() == operand && expanded != nil {
			p.value = expanded
		} else if len(p.at.Results) != len(used) {
			shape := groupsLike(parts).Collapse(shapes.StaticOf(slices.Concat(parts...)))
			p.value = tensor.NewExpandShape(b, tensor.CastTo(b, tensor.WithShape(p.value, shape), p.value),
				groupsLike(parts), slices.Concat(parts...))
		}
		if p.arg.Index() >= len(s.Ins()) {
			results = append(results, expansion{groups: groupsLike(parts)})
		}
	})
	var remade linalg.Structured
	if s.Is(linalg.Transpose) {
		order, _ := arrangement(d.ins[0].at)
		remade = linalg.NewTranspose(b, d.ins[0].value, d.outs[0].value, order)
	} else {
		remade = d.buildLike(b, s, func(loop int) *ir.Value { return joinedPosition(b, loops[loop], ranges[loop]) })
	}
	for i := range results {
		results[i].value = remade.Result(i)
	}
	return results
}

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
	collapse, ok := ir.DefinedBy[tensor.CollapseShapeOp](op.Operand(0))
	if !ok || len(collapse.Groups()) == 0 {
		return rw.DeclineAt(op.Operand(0), "the source is not collapsed from a tensor with dimensions")
	}
	merged, split := collapse.Groups(), shapes.GroupsOf(op)
	if !slices.EqualFunc(merged, split, func(x, y []int64) bool { return len(x) == 1 || len(y) == 1 }) {
		return rw.Decline("the two ops touch the same dimension")
	}
	source, wanted := collapse.Operand(0), shapes.OutputShape(op)
	var parts [][]ir.Mixed
	var lengths []int
	for i, group := range merged {
		if len(group) == 1 {
			parts = append(parts, shapes.Select(wanted, split[i]))
			lengths = append(lengths, slices.Repeat([]int{1}, len(split[i]))...)
			continue
		}
		for _, dim := range group {
			parts = append(parts, []ir.Mixed{tensor.SizeOf(&rw.Builder, source, int(dim))})
		}
		lengths = append(lengths, len(group))
	}
	b, sizes := &rw.Builder, slices.Concat(parts...)
	source = tensor.CastTo(b, tensor.WithShape(source, groupsLike(parts).Collapse(shapes.StaticOf(sizes))), source)
	expanded := tensor.NewExpandShape(b, source, groupsLike(parts), sizes)
	return rw.Replace(op, tensor.CastTo(b, op.Type(), tensor.NewCollapseShape(b, expanded, shapes.Runs(lengths))))
}
