package affine

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/analysis/intset"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/ub"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// A Vectorization says how to run the trips of some loops as the lanes of vectors.
type Vectorization struct {
	// Shape is that of the vectors.
	Shape []int64
	// Loops lists, for each dimension of the vectors, the loops whose trips lie
	// along it. The first has one, and those of the others are nested in it.
	// With several dimensions, none of them may carry values.
	Loops [][]affine.ForOp
	// Reassociate allows a float reduction over the vectorized loop without fastmath<reassoc>.
	Reassociate bool
	// Direct asks for what a processor does best, with vectors of one dimension:
	// plain or masked loads and stores, and scalars for what all lanes have in common.
	Direct bool
	// Whole promises that the loops will have been peeled, so that no vector is partial.
	Whole bool
}

// Vectorize replaces a loop by one that does the work of several trips at once, and returns it.
//
// The last vector may reach past a loop's end. A transfer stops at the end of
// its buffer by itself, so such lanes are masked only where they could change
// something else: in a write within the buffer, a reduction or a division.
func Vectorize(rw *rewrite.Rewriter, a *dependence.Analysis, plan Vectorization) (affine.ForOp, error) {
	v := plan.vectorizer(rw)
	root := v.root
	if err := v.check(a); err != nil {
		return affine.ForOp{}, err
	}
	rw.At = ir.Before(root.Op)
	wide := v.loop(root)
	for _, loop := range LoopsIn(root.Op) { // this tells listeners which new variable stands for which old one
		rw.ReplaceUses(loop.Induction(), v.scalars.Get(loop.Induction()))
	}
	rw.Replace(root.Op, v.scalars.GetAll(root.Results())...)
	return wide, nil
}

// Check returns why [Vectorize] would decline, or nil.
func (plan Vectorization) Check(a *dependence.Analysis) error { return plan.vectorizer(nil).check(a) }

func (plan Vectorization) vectorizer(rw *rewrite.Rewriter) *vectorizer {
	return &vectorizer{
		Vectorization: plan, rw: rw, root: plan.Loops[0][0], lanes: map[*ir.Op]*lanes{}, axes: map[*ir.Op][]int{},
		backward: map[*ir.Op]bool{}, uniform: map[*ir.Op]bool{}, vectors: map[*ir.Value]*ir.Value{},
	}
}

// lanes is what is known of a vectorized loop.
type lanes struct {
	loop       affine.ForOp
	dim        int  // of the vectors
	ragged     bool // its last vector may reach past its end
	reductions []Reduction

	wide      affine.ForOp
	remaining *ir.Value // trips, once it is needed
}

type vectorizer struct {
	Vectorization
	rw   *rewrite.Rewriter
	root affine.ForOp

	lanes map[*ir.Op]*lanes
	// axes gives, for each access, the dimension of its buffer that each of the vectors' runs along, or -1.
	axes map[*ir.Op][]int
	// backward marks the accesses whose lanes go down through their buffer, and uniform the ops that stay scalar.
	backward, uniform map[*ir.Op]bool

	scalars ir.Mapping              // the value for the first lane
	vectors map[*ir.Value]*ir.Value // the values for all lanes
	masks   map[*lanes]*ir.Value    // by the innermost loop that they cover
}

// around returns the vectorized loops that hold op, outermost first.
func (v *vectorizer) around(op *ir.Op) (list []*lanes) {
	for _, loop := range LoopsAround(op, v.root.Op) {
		if l := v.lanes[loop.Op]; l != nil {
			list = append(list, l)
		}
	}
	return list
}

func (v *vectorizer) typeOf(scalar *ir.Value) ir.Type { return ir.Vector(v.Shape, scalar.Type()) }

func (v *vectorizer) loop(loop affine.ForOp) affine.ForOp {
	l, step, b := v.lanes[loop.Op], loop.Step(), &v.rw.Builder
	inits := make([]*ir.Value, loop.NumResults())
	for i, init := range loop.Inits() {
		if l == nil {
			inits[i] = v.vector(init)
		} else {
			inits[i] = arith.NewConstant(b, ir.Splat(v.typeOf(init), l.reductions[i].start(init)))
		}
	}
	if l != nil {
		step *= v.Shape[l.dim]
	}
	wide := affine.NewFor(b, v.remap(loop.Lower()), v.remap(loop.Upper()), step, inits, nil)
	v.scalars.Set(loop.Induction(), wide.Induction())
	for i, carried := range loop.Carried() {
		v.vectors[carried], v.vectors[loop.Result(i)] = wide.Carried()[i], wide.Result(i)
	}
	if l != nil {
		l.wide = wide
	}
	b.Within(wide.End(), func() {
		for op := range loop.Body().Ops() {
			b.Loc, b.Origin.Op = op.Loc, op.ID()
			v.op(op, wide)
		}
	})
	b.Loc, b.Origin.Op = loop.Loc, loop.ID()
	if l != nil {
		v.finishReductions(l)
	}
	return wide
}

func (v *vectorizer) remap(m affine.ValueMap) affine.ValueMap {
	return affine.ValueMap{Map: m.Map, Operands: v.scalars.GetAll(m.Operands)}
}

// finishReductions combines the lanes of each reduction, and then its initial value.
func (v *vectorizer) finishReductions(l *lanes) {
	for i, r := range l.reductions {
		kind, _ := vector.KindFor(r.Combiner.Def)
		total := vector.NewReduction(&v.rw.Builder, kind, l.wide.Result(i), nil)
		if arith.Allows(r.Combiner, arith.Reassoc) { // the lanes may then be combined as a tree, not one by one
			v.rw.SetAttr(total.Op(), arith.FastMathAttr.Name, arith.FastMath.Attr(arith.Reassoc))
		}
		if init := l.loop.Inits()[i]; ir.ConstantOf(init) != r.start(init) {
			total = v.rw.Make(r.Combiner.Def, total, init)
		}
		v.scalars.Set(l.loop.Result(i), total)
	}
}

func (v *vectorizer) op(op *ir.Op, within affine.ForOp) {
	if v.uniform[op] {
		v.rw.Clone(op, &v.scalars)
		return
	}
	if access, ok := ir.As[affine.AccessOp](op); ok && v.Direct {
		v.direct(access)
		return
	}
	switch op.Def {
	case affine.For:
		v.loop(affine.ForOp{Op: op})
	case affine.Yield:
		for i, yielded := range op.Operands() {
			v.rw.SetOperand(within.Body().Last(), i, v.vector(yielded))
		}
	case affine.Load:
		transfer := v.transfer(affine.AccessOp{Op: op})
		v.vectors[op.Result(0)] = transfer.Read(&v.rw.Builder, v.typeOf(op.Result(0)), v.rw.MakeAs(ub.Poison, op.Type()))
	case affine.Store:
		value := v.vector(op.Operand(0))
		v.transfer(affine.AccessOp{Op: op}).Write(&v.rw.Builder, value)
	case affine.Apply, affine.Min, affine.Max, arith.Constant:
		v.rw.Clone(op, &v.scalars)
	default:
		v.elementwise(op)
	}
}

func (v *vectorizer) elementwise(op *ir.Op) {
	operands, types := make([]*ir.Value, op.NumOperands()), make([]ir.Type, op.NumResults())
	for i, operand := range op.Operands() {
		operands[i] = v.vector(operand)
	}
	for i, result := range op.Results() {
		types[i] = v.typeOf(result)
	}
	// A lane past the end contributes nothing to a reduction, and divides by 1.
	if l := v.lanes[v.root.Op]; l.ragged {
		for i, r := range l.reductions {
			if r.Combiner == op {
				operands[r.Term] = v.rw.Make(arith.Select, v.mask(op), operands[r.Term], l.wide.Inits()[i])
			}
		}
	}
	if !ir.IsSpeculatable(op) && slices.ContainsFunc(v.around(op), func(l *lanes) bool { return l.ragged }) {
		operands[1] = v.rw.Make(arith.Select, v.mask(op), operands[1], arith.Number(&v.rw.Builder, operands[1].Type(), 1))
	}
	for i, result := range v.rw.Remake(op, operands, types).Results() {
		v.vectors[op.Result(i)] = result
	}
}

// vector returns the values of a scalar in all lanes.
func (v *vectorizer) vector(scalar *ir.Value) *ir.Value {
	if wide := v.vectors[scalar]; wide != nil {
		return wide
	}
	b, t, first := &v.rw.Builder, v.typeOf(scalar), v.scalars.Get(scalar)
	if scalar.IsResultOf(arith.Constant) {
		return arith.NewConstant(b, ir.Splat(t, ir.ConstantOf(scalar)))
	}
	b.Within(ir.AfterValue(first), func() {
		v.vectors[scalar] = b.MakeAs(vector.Broadcast, t, first)
		if loop, ok := affine.LoopOf(scalar); ok && v.lanes[loop.Op] != nil {
			v.vectors[scalar] = b.Make(arith.AddI, v.vectors[scalar], v.offsets(v.lanes[loop.Op]))
		}
	})
	return v.vectors[scalar]
}

// offsets inserts how far each lane's value of an induction variable is from the first lane's.
func (v *vectorizer) offsets(l *lanes) *ir.Value {
	t := ir.Vector(v.Shape, ir.Index)
	values := make([]int64, 0, t.Count())
	for position := range vector.Positions(v.Shape) {
		values = append(values, position[l.dim]*l.loop.Step())
	}
	return arith.NewConstant(&v.rw.Builder, ir.NewDenseInts(t, values...))
}

func (v *vectorizer) transfer(access affine.AccessOp) vector.Transfer {
	at, axes := v.remap(access.Subscripts()), v.axes[access.Op]
	t := vector.Transfer{Base: access.MemRef(), Indices: indicesOf(&v.rw.Builder, at)}
	results := make([]*expr.Expr, len(axes))
	for dim, axis := range axes {
		results[dim] = expr.Const(0)
		if axis >= 0 {
			results[dim] = expr.Dim(axis)
		}
	}
	t.Map = expr.NewMap(len(t.Indices), 0, results...)
	for _, l := range v.around(access.Op) {
		if l.ragged && access.IsStore() && t.Mask == nil && !endsWithBuffer(l.loop, access, axes[l.dim]) {
			t.Mask = v.newMask(access.Op, axes)
		}
	}
	return t
}

// direct loads or stores neighbouring elements of a row, under a mask if the last vector may be partial.
func (v *vectorizer) direct(access affine.AccessOp) {
	b, at, t := &v.rw.Builder, v.remap(access.Subscripts()), v.typeOf(access.Value())
	inOrder := func(lanes *ir.Value) *ir.Value { return lanes }
	if v.backward[access.Op] {
		results, order := slices.Clone(at.Results()), shapes.Iota(0, v.Shape[0])
		results[len(results)-1] = results[len(results)-1].Plus(1 - v.Shape[0])
		slices.Reverse(order)
		at, inOrder = at.With(results...), func(lanes *ir.Value) *ir.Value {
			return vector.NewShuffle(b, lanes, lanes, order)
		}
	}
	var masked []*ir.Value // the operands that say where
	if v.lanes[v.root.Op].ragged {
		masked = slices.Concat([]*ir.Value{access.MemRef()}, indicesOf(b, at), []*ir.Value{v.mask(access.Op)})
	}
	switch value := access.Value(); {
	case access.IsStore() && masked != nil:
		b.Do(vector.MaskedStore, append(masked, v.vector(value))...)
	case access.IsStore():
		affine.NewVectorStore(b, inOrder(v.vector(value)), access.MemRef(), at)
	case masked != nil:
		v.vectors[value] = b.MakeAs(vector.MaskedLoad, t, append(masked, arith.Number(b, t, 0))...)
	default:
		v.vectors[value] = inOrder(affine.NewVectorLoad(b, t, access.MemRef(), at))
	}
}

// endsWithBuffer reports whether the trips that a loop would make after its last are all past
// the end of an access's buffer.
func endsWithBuffer(loop affine.ForOp, access affine.AccessOp, axis int) bool {
	at, upper := access.Subscripts().Composed(), loop.Upper()
	for i := range upper.Results() {
		x := dependence.At(loop.Op)
		beyond := intset.Var(x.Free(loop.Induction()))
		x.LessEq(x.Results(upper)[i], beyond)
		if !x.ProvesLessEq(x.Size(access.MemRef(), axis), x.Results(at)[axis]) {
			return false
		}
	}
	return true
}

// mask returns the lanes that stand for trips of all the loops around op.
func (v *vectorizer) mask(op *ir.Op) *ir.Value {
	around := v.around(op)
	innermost := around[len(around)-1]
	if v.masks == nil {
		v.masks = map[*lanes]*ir.Value{}
	}
	if v.masks[innermost] == nil {
		v.masks[innermost] = v.newMask(op, shapes.Iota(0, len(v.Shape)))
	}
	return v.masks[innermost]
}

// newMask is like mask, with the dimensions in the order of the axes, as a transfer needs them.
func (v *vectorizer) newMask(op *ir.Op, axes []int) *ir.Value {
	b, around := &v.rw.Builder, v.around(op)
	order := shapes.Iota(0, len(axes))
	slices.SortFunc(order, func(i, j int) int { return axes[i] - axes[j] })
	counts := make([]*ir.Value, len(order))
	for _, l := range around {
		counts[l.dim] = v.remaining(l)
	}
	at := ir.AfterValue(counts[around[len(around)-1].dim])
	var mask *ir.Value
	b.Within(at, func() {
		for dim, count := range counts {
			if count == nil {
				counts[dim] = arith.Index(b, v.Shape[dim])
			}
		}
		mask = b.MakeAs(vector.CreateMask, ir.Vector(shapes.Select(v.Shape, order), ir.I1), shapes.Select(counts, order)...)
	})
	return mask
}

// remaining returns how many trips a loop has left, from the first lane's on.
func (v *vectorizer) remaining(l *lanes) *ir.Value {
	if l.remaining == nil {
		left := affine.Combine(l.wide.Upper(), affine.Identity(l.wide.Induction()),
			func(upper, first *expr.Expr) *expr.Expr {
				return upper.Sub(first).CeilDiv(expr.Const(l.loop.Step()))
			})
		v.rw.Within(ir.AtStart(l.wide.Body()), func() { l.remaining = boundValue(&v.rw.Builder, left.Simplified()) })
	}
	return l.remaining
}
