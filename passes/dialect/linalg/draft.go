package linalg

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
)

// Most transformations make a new linalg.generic from the parts of old ops. They take a draft of an op, add, drop or
// change its ports and iterators, and then build it, with a copy of the old region:
//
//	d := draftOf(s)
//	d.ins = slices.Delete(d.ins, i, i+1)
//	if d.hasRanges() {
//		rw.ReplaceWith(s.Op, d.buildLike(b, s, nil).Op)
//	}
//
// A loop has no bounds of its own: it runs over some dimension of an operand. So a draft must keep one for each loop.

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
	for loop := range loops {
		givesRange := func(p port) bool { return p.at.ResultOfDim(loop) >= 0 }
		if !slices.ContainsFunc(ports, givesRange) {
			return false
		}
	}
	return true
}

func (d *draft) hasRanges() bool { return haveRanges(d.ports(), len(d.iterators)) }

// build inserts the op. body is called once the ports' arguments are mapped.
func (d *draft) build(b *ir.Builder, body func() []*ir.Value) linalg.Structured {
	var operands []*ir.Value
	var maps []*expr.Map
	for _, p := range d.ports() {
		operands = append(operands, p.value)
		maps = append(maps, p.at)
	}
	ins, outs := operands[:len(d.ins)], operands[len(d.ins):]
	return linalg.NewGeneric(b, ins, outs, maps, d.iterators, func(args []*ir.Value) []*ir.Value {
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

// usesIndexAsSymbol reports whether an affine op in the region of s needs a linalg.index to be one, and not a loop's variable.
func usesIndexAsSymbol(s linalg.Structured) bool {
	indices := s.IndexOps()
	if len(indices) == 0 {
		return false
	}
	anchors := affine.Anchors(s.Region(0))
	return slices.ContainsFunc(indices, func(index linalg.IndexOp) bool { return anchors[index.Result(0)] })
}
