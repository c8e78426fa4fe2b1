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
	isScalar := func(p port) bool { _, constant := p.at.Consts(); return constant }
	all := slices.Clone(d.ins)
	d.ins = slices.DeleteFunc(d.ins, isScalar)
	if !s.OnTensors() || len(d.ins) == len(all) {
		return rw.Decline("it is on buffers, or each input changes within the nest")
	}
	return rw.ReplaceWith(op, d.build(&rw.Builder, func() []*ir.Value {
		for _, p := range all {
			if indices, constant := p.at.Consts(); constant && tensor.Is(p.value) {
				d.copies.Set(p.arg,
					tensor.NewExtract(&rw.Builder, p.value, arith.ValuesOf(&rw.Builder, shapes.Statics(indices))...))
			} else if constant {
				d.copies.Set(p.arg, p.value)
			}
		}
		return copyBody(&rw.Builder, s, &d.copies, nil)
	}).Op)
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
	ports, dropped := d.ports(), make([]bool, op.NumOperands())
	twins := make([]int, len(ports))
	for i, p := range ports {
		dropped[i], twins[i] = true, twinOf(s, ports, dropped, i)
		isDead := p.arg.Unused()
		if i >= inputs {
			use := p.arg.SoleUse()
			isDead = s.OnTensors() && op.Result(i-inputs).Unused() &&
				(isDead || use != nil && use == s.Body().Last().Use(i-inputs))
		}
		dropped[i] = twins[i] >= 0 || isDead && haveRanges(shapes.Without(ports, dropped), len(d.iterators))
	}
	if !slices.Contains(dropped, true) || !slices.Contains(dropped[inputs:], false) {
		return rw.Decline("each operand is used, or gives a loop its range")
	}
	d.ins, d.outs = shapes.Without(d.ins, dropped), shapes.Without(d.outs, dropped[inputs:])
	remade := d.build(&rw.Builder, func() []*ir.Value {
		for i, twin := range twins {
			if twin >= 0 {
				d.copies.Set(ports[i].arg, d.copies.Get(ports[twin].arg))
			}
		}
		return shapes.Without(copyBody(&rw.Builder, s, &d.copies, nil), dropped[inputs:])
	})
	keepAttrs(rw, s, remade)
	results, next := make([]*ir.Value, op.NumResults()), remade.Results()
	for i := range results {
		if twin := twins[inputs+i]; twin >= 0 {
			results[i] = results[twin-inputs]
		} else if !dropped[inputs+i] {
			results[i], next = next[0], next[1:]
		}
	}
	return rw.Replace(op, results...)
}

// twinOf returns an earlier port that stays and can stand for port i, or -1.
func twinOf(s linalg.Structured, ports []port, dropped []bool, i int) int {
	inputs := len(s.Ins())
	for j, other := range ports[:i] {
		if dropped[j] || other.value != ports[i].value || other.at != ports[i].at {
			continue
		}
		if i < inputs || j >= inputs && s.OnTensors() && !s.Uses(i) && s.Yielded()[i-inputs] == s.Yielded()[j-inputs] {
			return j
		}
	}
	return -1
}

func dropDeadAccumulation(rw *rewrite.Rewriter, op *ir.Op) bool {
	s := linalg.Structured{Op: op}
	for i, result := range op.Results() {
		arg := s.Body().Arg(len(s.Ins()) + i)
		use, yielded := arg.SoleUse(), s.Yielded()[i]
		if result.Unused() && use != nil && use.Op == yielded.Op() && yielded.SoleUse() != nil {
			return rw.SetOperand(s.Body().Last(), i, arg)
		}
	}
	return rw.Decline("no unused result is computed from itself by one op")
}
