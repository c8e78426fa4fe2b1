package affine

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/ub"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/rewrite"
)

// Vectorization runs several trips of a loop at once, one in each lane of a vector:
//
//	for %i = 0 to %n {                  for %i = 0 to %n step 4 {
//	  B[%i] = A[%i] * %s         =>       B[%i ..] = A[%i ..] * broadcast(%s)
//	}                                   }
//
// vectorize_check.go first decides that it can be done, and notes how each access moves; after that nothing fails.
// Then a new loop is built beside the old, op by op. Data become vectors. Subscripts and bounds stay scalars, those of the
// first lane. A reduction gets a partial result in each lane, and those are combined after the loop.
//
// vectorize_memory.go has the accesses and their masks, and vectorize_search.go chooses loops for the pass.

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
		backward: map[*ir.Op]bool{}, uniform: map[*ir.Op]bool{},
		vectors: map[*ir.Value]*ir.Value{}, masks: map[*lanes]*ir.Value{},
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

func (l *lanes) isRagged() bool { return l.ragged }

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

// loop inserts the new form of a loop: one whose trips are the lanes, or one that all lanes run together.
func (v *vectorizer) loop(loop affine.ForOp) affine.ForOp {
	b, step := &v.rw.Builder, loop.Step()
	l := v.lanes[loop.Op] // nil for the second kind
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
		v.vectors[carried] = wide.Carried()[i]
		v.vectors[loop.Result(i)] = wide.Result(i)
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

// remap returns a map over the values of the first lane.
func (v *vectorizer) remap(m affine.ValueMap) affine.ValueMap {
	return affine.ValueMap{Map: m.Map, Operands: v.scalars.GetAll(m.Operands)}
}

// finishReductions combines the lanes of each reduction, and then its initial value.
func (v *vectorizer) finishReductions(l *lanes) {
	for i, r := range l.reductions {
		v.rw.OnBehalfOf(r.Combiner, func() {
			kind, _ := vector.KindFor(r.Combiner.Def)
			total := vector.NewReduction(&v.rw.Builder, kind, l.wide.Result(i), nil)
			if arith.Allows(r.Combiner, arith.Reassoc) { // the lanes may then be combined as a tree, not one by one
				v.rw.SetAttr(total.Op(), arith.FastMathAttr.Name, arith.FastMath.Attr(arith.Reassoc))
			}
			if init := l.loop.Inits()[i]; ir.ConstantOf(init) != r.start(init) {
				total = v.rw.Make(r.Combiner.Def, total, init)
			}
			v.scalars.Set(l.loop.Result(i), total)
		})
	}
}

// op inserts the new form of an op, within the new form of its loop.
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
		padding := v.rw.MakeAs(ub.Poison, op.Type())
		v.vectors[op.Result(0)] = transfer.Read(&v.rw.Builder, v.typeOf(op.Result(0)), padding)
	case affine.Store:
		store := affine.AccessOp{Op: op}
		value := v.vector(store.Value())
		v.transfer(store).Write(&v.rw.Builder, value)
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
	v.disarmSpareLanes(op, operands)
	for i, result := range v.rw.Remake(op, operands, types).Results() {
		v.vectors[op.Result(i)] = result
	}
}

// disarmSpareLanes changes an op's new operands, so that a lane past the end adds nothing to a reduction, and divides by 1.
func (v *vectorizer) disarmSpareLanes(op *ir.Op, operands []*ir.Value) {
	root := v.lanes[v.root.Op]
	for i, r := range root.reductions {
		if root.ragged && r.Combiner == op {
			neutral := root.wide.Inits()[i]
			operands[r.Term] = v.rw.Make(arith.Select, v.mask(op), operands[r.Term], neutral)
		}
	}
	const divisor = 1 // the only ops here that may trap are divisions
	if !ir.IsSpeculatable(op) && slices.ContainsFunc(v.around(op), (*lanes).isRagged) {
		isTrip := v.mask(op)
		one := arith.Number(&v.rw.Builder, operands[divisor].Type(), 1)
		operands[divisor] = v.rw.Make(arith.Select, isTrip, operands[divisor], one)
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
