package linalg

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes"
)

// Fusion leaves a linalg.generic with operands that it has twice or does not use, and with results that nothing uses.
// This file drops those, as far as each loop keeps an operand that gives it its range:
//
//	linalg.generic ins(%a, %a, %b) { x, y, unused: x * y }    =>    linalg.generic ins(%a) { x: x * x }

// InlineScalars reads single elements within the region.
var InlineScalars = &passes.Pass{
	Name:    "linalg-inline-scalar-operands",
	Summary: "Reads an input of a linalg.generic within its region, if every point of the nest uses the same element.",
	Patterns: rewrite.NewSet([]*rewrite.Pattern{
		{
			Name: "inline-scalar-operands", Root: linalg.Generic, Apply: inlineScalars,
			Doc: "Replace each input whose indexing map is constant by a tensor.extract in the region.",
		},
	}),
}

func inlineScalars(rw *rewrite.Rewriter, op *ir.Op) bool {
	s := linalg.Structured{Op: op}
	d := draftOf(s)
	var changing, fixed []port
	for _, p := range d.ins {
		if _, isConstant := p.at.Consts(); isConstant {
			fixed = append(fixed, p)
		} else {
			changing = append(changing, p)
		}
	}
	if !s.OnTensors() || len(fixed) == 0 {
		return rw.Decline("it is on buffers, or each input changes within the nest")
	}
	b := &rw.Builder
	d.ins = changing
	remade := d.build(b, func() []*ir.Value {
		for _, p := range fixed {
			element := p.value
			if indices, _ := p.at.Consts(); tensor.Is(p.value) {
				element = tensor.NewExtract(b, p.value, arith.ValuesOf(b, shapes.Statics(indices))...)
			}
			d.copies.Set(p.arg, element)
		}
		return copyBody(b, s, &d.copies, nil)
	})
	return rw.ReplaceWith(op, remade.Op)
}

// OperandCleanups remove the operands and results of a linalg.generic that it can do without.
var OperandCleanups = []*rewrite.Pattern{
	{
		Name: "drop-needless-operands", Root: linalg.Generic, Apply: dropNeedlessOperands,
		Doc: "Drop the operands and results that are unused, or that repeat others.",
	},
	{
		Name: "drop-dead-accumulation", Root: linalg.Generic, Apply: dropDeadAccumulation,
		Doc: "Stop computing an unused result from its own earlier values.",
	},
}

func dropNeedlessOperands(rw *rewrite.Rewriter, op *ir.Op) bool {
	s := linalg.Structured{Op: op}
	d, inputs := draftOf(s), len(s.Ins())
	ports := d.ports()
	dropped, twins := needlessPorts(s, ports)
	droppedOuts := dropped[inputs:]
	keepsAnOutput := slices.Contains(droppedOuts, false)
	if !slices.Contains(dropped, true) || !keepsAnOutput {
		return rw.Decline("each operand is used, or gives a loop its range")
	}
	d.ins = shapes.Without(d.ins, dropped)
	d.outs = shapes.Without(d.outs, droppedOuts)
	remade := d.build(&rw.Builder, func() []*ir.Value {
		for i, twin := range twins {
			if twin >= 0 {
				d.copies.Set(ports[i].arg, d.copies.Get(ports[twin].arg))
			}
		}
		return shapes.Without(copyBody(&rw.Builder, s, &d.copies, nil), droppedOuts)
	})
	keepAttrs(rw, s, remade)
	results, kept := make([]*ir.Value, op.NumResults()), remade.Results()
	for i := range results {
		switch twin := twins[inputs+i]; {
		case twin >= 0:
			results[i] = results[twin-inputs]
		case !droppedOuts[i]:
			results[i], kept = kept[0], kept[1:]
		}
	}
	return rw.Replace(op, results...)
}

// needlessPorts marks the ports that can go. For each that repeats another, twins has that, and otherwise -1.
func needlessPorts(s linalg.Structured, ports []port) (dropped []bool, twins []int) {
	dropped, twins = make([]bool, len(ports)), make([]int, len(ports))
	for i := range ports {
		twins[i] = twinOf(s, ports, dropped, i)
		dropped[i] = true // to see whether the others suffice
		canGo := twins[i] >= 0 || isDeadOperand(s, i) && haveRanges(shapes.Without(ports, dropped), s.NumLoops())
		dropped[i] = canGo
	}
	return dropped, twins
}

// isDeadOperand reports whether nothing depends on the elements of an operand.
func isDeadOperand(s linalg.Structured, operand int) bool {
	arg, output := s.Body().Arg(operand), operand-len(s.Ins())
	if output < 0 {
		return arg.Unused()
	}
	isOnlyHandedOn := arg.SoleUse() == s.Body().Last().Use(output)
	return s.OnTensors() && s.Result(output).Unused() && (arg.Unused() || isOnlyHandedOn)
}

// twinOf returns an earlier port that stays and can stand for port i, or -1.
func twinOf(s linalg.Structured, ports []port, dropped []bool, i int) int {
	inputs := len(s.Ins())
	for j, other := range ports[:i] {
		if dropped[j] || other.value != ports[i].value || other.at != ports[i].at {
			continue
		}
		if i < inputs {
			return j
		}
		getsSameElements := j >= inputs && s.Yielded()[i-inputs] == s.Yielded()[j-inputs]
		if getsSameElements && s.OnTensors() && !s.Uses(i) {
			return j
		}
	}
	return -1
}

func dropDeadAccumulation(rw *rewrite.Rewriter, op *ir.Op) bool {
	s := linalg.Structured{Op: op}
	for i, result := range op.Results() {
		earlier, updated := s.Body().Arg(len(s.Ins())+i), s.Yielded()[i]
		use := earlier.SoleUse()
		feedsOnlyItself := use != nil && use.Op == updated.Op() && updated.SoleUse() != nil
		if result.Unused() && feedsOnlyItself {
			return rw.SetOperand(s.Body().Last(), i, earlier)
		}
	}
	return rw.Decline("no unused result is computed from itself by one op")
}
