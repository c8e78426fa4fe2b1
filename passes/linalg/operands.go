package linalg

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/shapes"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// A port is an operand of a structured op, with its indexing map and its argument in the region.
type port struct {
	value *ir.Value
	at    *expr.Map
	arg   *ir.Value // nil if the region does not use it
}

// A draft is a linalg.generic that is being put together from the parts of others.
type draft struct {
	ins, outs []port
	iterators []linalg.Iterator
	// copies maps the values of the old regions to those of the new one.
	copies ir.Mapping
}

func draftOf(s linalg.Structured) *draft {
	ports := make([]port, s.NumOperands())
	for i, m := range s.Maps() {
		ports[i] = port{s.Operand(i), m, s.Body().Arg(i)}
	}
	inputs := len(s.Ins())
	return &draft{ins: ports[:inputs:inputs], outs: ports[inputs:], iterators: s.Iterators()}
}

func (d *draft) ports() []port { return slices.Concat(d.ins, d.outs) }

// each calls change for the inputs and then the outputs.
func (d *draft) each(change func(*port)) {
	for _, ports := range [][]port{d.ins, d.outs} {
		for i := range ports {
			change(&ports[i])
		}
	}
}

// haveRanges reports whether each loop indexes one of the ports by itself.
func haveRanges(ports []port, loops int) bool {
	return !slices.ContainsFunc(shapes.Iota(0, loops), func(loop int) bool {
		return !slices.ContainsFunc(ports, func(p port) bool { return p.at.ResultOfDim(loop) >= 0 })
	})
}

func (d *draft) hasRanges() bool { return haveRanges(d.ports(), len(d.iterators)) }

// build inserts the op. body is called once the ports' arguments are mapped.
func (d *draft) build(b *ir.Builder, body func() []*ir.Value) linalg.Structured {
	var operands []*ir.Value
	var maps []*expr.Map
	for _, p := range d.ports() {
		operands, maps = append(operands, p.value), append(maps, p.at)
	}
	return linalg.NewGeneric(b, operands[:len(d.ins)], operands[len(d.ins):], maps, d.iterators,
		func(args []*ir.Value) []*ir.Value {
			for i, p := range d.ports() {
				if p.arg != nil {
					d.copies.Set(p.arg, args[i])
				}
			}
			return body()
		})
}

// buildLike inserts the op with a copy of the region of s. If index is not nil, it gives the position in each old loop.
func (d *draft) buildLike(b *ir.Builder, s linalg.Structured, index func(loop int) *ir.Value) linalg.Structured {
	return d.build(b, func() []*ir.Value { return copyBody(b, s, &d.copies, index) })
}

// copyBody inserts copies of the ops in a structured op's region, whose
// arguments copies maps, and returns what they yield. If index is not nil, it gives the position in each loop.
func copyBody(b *ir.Builder, s linalg.Structured, copies *ir.Mapping, index func(loop int) *ir.Value) []*ir.Value {
	for op := range s.Body().Ops() {
		if op.Is(linalg.Index) && index != nil {
			copies.Set(op.Result(0), index(linalg.IndexOp{Op: op}.Loop()))
		} else if !op.Is(linalg.Yield) {
			b.Clone(op, copies)
		}
	}
	return copies.GetAll(s.Yielded())
}

// keepAttrs gives a new op the attributes of the one that it stands for, but for those of a structured op's own.
func keepAttrs(rw *rewrite.Rewriter, from, to linalg.Structured) {
	if attrs := from.ForeignAttrs(); len(attrs.Entries()) > 0 {
		rw.Modify(to.Op, func() { to.SetDiscardable(attrs) })
	}
}

func emptyLike(b *ir.Builder, v *ir.Value) *ir.Value {
	return b.MakeAs(tensor.Empty, v.Type(), tensor.DynamicSizesOf(b, v)...)
}

// InlineScalars reads single elements within the region.
var InlineScalars = &passes.Pass{
	Name:    "linalg-inline-scalar-operands",
	Summary: "Reads an input of a linalg.generic within its region, if every point of the nest uses the same element.",
	Patterns: rewrite.NewSet([]*rewrite.Pattern{{
		Name:  "inline-scalar-operands",
		Doc:   "Replace each input whose indexing map is constant by a tensor.extract in the region.",
		Root:  linalg.Generic,
		Apply: inlineScalars,
	}}),
}

func inlineScalars(rw *rewrite.Rewriter, op *ir.Op) bool {
	s := linalg.Structured{Op: op}
	d := draftOf(s)
	isScalar := func(p port) bool { _, constant := p.at.Consts(); return constant }
	all := slices.Clone(d.ins)
	if d.ins = slices.DeleteFunc(d.ins, isScalar); !s.OnTensors() || len(d.ins) == len(all) {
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
		Name:  "drop-needless-operands",
		Doc:   "Drop the operands and results that are unused, or that repeat others.",
		Root:  linalg.Generic,
		Apply: dropNeedlessOperands,
	}, {
		Name:  "drop-dead-accumulation",
		Doc:   "Stop computing an unused result from its own earlier values.",
		Root:  linalg.Generic,
		Apply: dropDeadAccumulation,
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
