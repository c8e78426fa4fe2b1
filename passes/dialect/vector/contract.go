package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
)

// ContractStrategies names what [LowerContracts] can turn a product of matrices and vectors into.
var ContractStrategies = []string{"dot", "outerproduct", "parallelarith"}

// LowerContracts peels loops off a contraction until the strategy applies, or only one dot product is left.
func LowerContracts(strategy string) Patterns {
	var patterns Patterns
	add := func(name, doc string, apply func(contraction) bool) {
		patterns = append(patterns, pattern(name, vector.Contract, doc, func(b builder, op *ir.Op) bool {
			return apply(b.contraction(op))
		}))
	}
	switch strategy {
	case "outerproduct":
		add("contract-to-outer-products", "Accumulate one outer product for each step of the reduction.",
			contraction.toOuterProducts)
	case "parallelarith":
		add("contract-to-elementwise", "With reductions of one step, multiply and accumulate whole vectors.",
			contraction.toElementwise)
	default:
		add("contract-to-dots", "Compute each element of the result as a dot product.", contraction.toDots)
	}
	add("unroll-contract", "Make a smaller contraction for each step of one loop.", contraction.unroll)
	return patterns
}

// A contraction is a vector.contract that is being lowered.
type contraction struct {
	builder
	root     *ir.Op
	kind     vector.Kind
	operands [3]*ir.Value // lhs, rhs and acc
	loopsOf  [3][]int     // the loop along each dimension of each operand
	loops    []vector.Dim
	reduced  []bool
	mask     *ir.Value
}

func (b builder) contraction(op *ir.Op) contraction {
	view := vector.ContractOp{Op: op}
	c := contraction{builder: b, kind: vector.KindOf(op), operands: [3]*ir.Value(op.Operands()), loops: view.Loops(),
		reduced: view.Reduced()}
	for i, m := range view.Maps() {
		c.loopsOf[i] = m.DimPositions()
	}
	c.mask, c.root = b.unmask(op)
	return c
}

// promoted widens a factor to the accumulator's element type.
func (c contraction) promoted(v *ir.Value) *ir.Value {
	from, to := ir.ElemOf(v.Type()), ir.ElemOf(c.operands[2].Type())
	def := arith.ExtSI
	switch isFloat := ir.Is[*ir.FloatType]; {
	case from == to:
		return v
	case isFloat(from) && isFloat(to) && ir.Width(from) < ir.Width(to):
		def = arith.ExtF
	case isFloat(from) && isFloat(to):
		def = arith.TruncF
	case isFloat(from):
		def = arith.FPToSI
	case isFloat(to):
		def = arith.SIToFP
	case from == ir.Index || to == ir.Index:
		def = arith.IndexCast
	case ir.Width(from) > ir.Width(to):
		def = arith.TruncI
	}
	return c.MakeAs(def, ir.WithElem(v.Type(), to), v)
}

// ordered transposes a value, whose dimensions run along the given loops, so that they run
// along the wanted ones.
func (c contraction) ordered(v *ir.Value, loops []int, wanted ...int) *ir.Value {
	var permutation []int64
	for _, loop := range wanted {
		if dim := slices.Index(loops, loop); dim >= 0 {
			permutation = append(permutation, int64(dim))
		}
	}
	return c.transpose(v, permutation...)
}

// asProduct recognizes a product of a matrix with a matrix or a vector. It
// returns the reduction's loop and which factor has the result's first dimension.
func (c contraction) asProduct() (k, first int, ok bool) {
	result := c.loopsOf[2]
	k = slices.Index(c.reduced, true)
	if len(result) == 0 || len(result) > 2 || len(c.loops) != len(result)+1 ||
		len(c.loopsOf[0])+len(c.loopsOf[1]) != len(result)+2 ||
		len(result) == 2 && len(c.loopsOf[0]) != 2 {
		return 0, 0, c.Decline("it is not a product of a matrix with a matrix or a vector")
	}
	if !slices.Contains(c.loopsOf[0], result[0]) {
		first = 1
	}
	return k, first, true
}

func (c contraction) toOuterProducts() bool {
	k, first, ok := c.asProduct()
	if !ok {
		return false
	}
	result := c.loopsOf[2]
	if c.loops[k].Scalable || c.loops[k].Size > maxPieces ||
		len(result) == 2 && c.loops[result[0]].Scalable && !c.loops[result[1]].Scalable {
		return c.Decline("its reduction can't be unrolled, or only its rows are scalable")
	}
	order := append([]int{k}, result...)
	x, y := c.ordered(c.operands[first], c.loopsOf[first], order...),
		c.ordered(c.operands[1-first], c.loopsOf[1-first], order...)
	mask, acc := c.ordered(c.mask, shapes.Iota(0, len(c.loops)), order...), c.operands[2]
	for step := range c.loops[k].Size {
		lhs, rhs := c.promoted(c.extract(x, step)), c.promoted(c.extract(y, step))
		acc = c.masked(c.extract(mask, step), func() *ir.Value {
			return vector.NewOuterProduct(&c.Builder, c.kind, lhs, rhs, acc)
		})
	}
	return c.Replace(c.root, acc)
}

func (c contraction) toDots() bool {
	k, first, ok := c.asProduct()
	if !ok {
		return false
	}
	acc := c.operands[2]
	if t := vector.TypeOf(acc); c.mask != nil || c.kind != vector.Add || t.Scalable != nil || t.Count() > maxPieces {
		return c.Decline("it is masked, does not add, or has a result that can't be unrolled")
	}
	order := append(slices.Clone(c.loopsOf[2]), k)
	rows := c.promoted(c.ordered(c.operands[first], c.loopsOf[first], order...))
	columns := c.promoted(c.ordered(c.operands[1-first], c.loopsOf[1-first], order...))
	result, column := c.zero(acc.Type()), map[int64]*ir.Value{}
	var row *ir.Value
	for at := range vector.Positions(shapes.Of(acc)) {
		j := vector.Linearize(at[1:], shapes.Of(acc)[1:])
		if j == 0 {
			row = c.extract(rows, at[0])
		}
		if at[0] == 0 {
			column[j] = c.extract(columns, at[1:]...)
		}
		result = c.insert(vector.NewReduction(&c.Builder, vector.Add, vector.Mul.Combine(&c.Builder, row, column[j]),
			nil), result, at...)
	}
	return c.Replace(c.root, vector.Add.Combine(&c.Builder, result, acc))
}

func (c contraction) toElementwise() bool {
	var order []int
	for loop, dim := range c.loops {
		if slices.Contains(c.loopsOf[2], loop) {
			continue
		}
		order = append(order, loop)
		if dim != vector.Unit || c.mask != nil {
			return c.Decline("it is masked, or reduces over more than one step")
		}
	}
	reductions := len(order)
	order = append(order, c.loopsOf[2]...)
	var factors [2]*ir.Value
	for i := range factors {
		missing := slices.DeleteFunc(slices.Clone(c.loopsOf[2]), func(loop int) bool {
			return slices.Contains(c.loopsOf[i], loop)
		})
		loops, v := append(missing, c.loopsOf[i]...), c.promoted(c.operands[i])
		v = c.ordered(c.broadcast(vector.Of(shapes.Select(c.loops, loops), ir.ElemOf(v.Type())), v), loops, order...)
		factors[i] = c.extract(v, make([]int64, reductions-(len(order)-len(loops)))...)
	}
	return c.Replace(c.root, c.multiplyInto(c.kind, factors[0], factors[1], c.operands[2], nil))
}

// loopToUnroll prefers a batch loop, then one of the left factor, then one of the right, and last a reduction.
func (c contraction) loopToUnroll() int {
	lhs, rhs := c.loopsOf[0], c.loopsOf[1]
	for loop, reduced := range c.reduced {
		if !reduced && slices.Contains(lhs, loop) && slices.Contains(rhs, loop) {
			return loop
		}
	}
	for _, loop := range slices.Concat(lhs, rhs) {
		if !slices.Contains(lhs, loop) || !slices.Contains(rhs, loop) {
			return loop
		}
	}
	return 0
}

func (c contraction) unroll() bool {
	acc := c.operands[2]
	if len(c.loops) == 1 {
		product := vector.Mul.Combine(&c.Builder, c.promoted(c.operands[0]), c.promoted(c.operands[1]))
		return c.Replace(c.root, c.masked(c.mask, func() *ir.Value {
			return vector.NewReduction(&c.Builder, c.kind, product, acc)
		}))
	}
	loop := c.loopToUnroll()
	if c.loops[loop].Scalable || c.loops[loop].Size > maxPieces {
		return c.Decline("its loop d%d is scalable or too long to unroll", loop)
	}
	resultDim, result := slices.Index(c.loopsOf[2], loop), acc
	if resultDim >= 0 {
		result = c.zero(acc.Type())
	}
	for step := range c.loops[loop].Size {
		slice := func(i int) *ir.Value { return c.sliceAt(c.operands[i], slices.Index(c.loopsOf[i], loop), step) }
		lhs, rhs, part := slice(0), slice(1), result
		if resultDim >= 0 {
			part = slice(2)
		}
		part = c.withoutLoop(loop, [3]*ir.Value{lhs, rhs, part}, c.sliceAt(c.mask, loop, step))
		result = c.withSliceAt(result, resultDim, step, part)
	}
	return c.Replace(c.root, result)
}

// withoutLoop inserts a contraction like c on operands and a mask that lack one loop.
func (c contraction) withoutLoop(loop int, operands [3]*ir.Value, mask *ir.Value) *ir.Value {
	dropped := make([]bool, len(c.loops))
	dropped[loop] = true
	var maps []*expr.Map
	for _, loops := range c.loopsOf {
		maps = append(maps, expr.ProjectionMap(len(c.loops), without(loops, loop)).DropDims(dropped))
	}
	return c.masked(mask, func() *ir.Value {
		return vector.NewContract(&c.Builder, c.kind, operands[0], operands[1], operands[2], maps,
			shapes.Without(c.reduced, dropped))
	})
}

func without(loops []int, loop int) []int {
	return slices.DeleteFunc(slices.Clone(loops), func(other int) bool { return other == loop })
}

// sliceAt fixes one dimension of v, which may be nil, at an index. A dimension of -1 leaves it as it is.
func (b builder) sliceAt(v *ir.Value, dim int, index int64) *ir.Value {
	switch {
	case v == nil || dim < 0:
		return v
	case dim == 0:
		return b.extract(v, index)
	}
	t := vector.Of(slices.Delete(vector.DimsOf(v.Type()), dim, dim+1), ir.ElemOf(v.Type()))
	return b.byRows(b.zero(t), func(i int64) *ir.Value { return b.sliceAt(b.extract(v, i), dim-1, index) })
}

// withSliceAt returns v with part in the place that [builder.sliceAt] reads.
func (b builder) withSliceAt(v *ir.Value, dim int, index int64, part *ir.Value) *ir.Value {
	switch {
	case dim < 0:
		return part
	case dim == 0:
		return b.insert(part, v, index)
	}
	return b.byRows(v, func(i int64) *ir.Value {
		return b.withSliceAt(b.extract(v, i), dim-1, index, b.extract(part, i))
	})
}

// multiplyInto combines x * y into acc, in the lanes that a mask enables. acc and the mask may be nil.
func (b builder) multiplyInto(kind vector.Kind, x, y, acc, mask *ir.Value) *ir.Value {
	switch {
	case acc == nil:
		return vector.Mul.Combine(&b.Builder, x, y)
	case kind == vector.Add && vector.FMA.Inputs[0].Type.Admits(x.Type()):
		return b.where(mask, b.Make(vector.FMA, x, y, acc), acc)
	}
	return b.where(mask, kind.Combine(&b.Builder, vector.Mul.Combine(&b.Builder, x, y), acc), acc)
}

// LowerOuterProducts turns outer products into broadcasts and FMAs.
var LowerOuterProducts = Patterns{pattern("outer-product-to-fmas", vector.OuterProduct,
	"For each element of the first factor, broadcast it and multiply the second into a row.", outerProductToFMAs)}

func outerProductToFMAs(b builder, op *ir.Op) bool {
	lhs, rhs, acc, kind := op.Operand(0), op.Operand(1), op.Input("acc"), vector.KindOf(op)
	mask, root := b.unmask(op)
	if vector.TypeOf(rhs) == nil {
		return b.Replace(root, b.multiplyInto(kind, lhs, b.broadcast(lhs.Type(), rhs), acc, mask))
	}
	return b.hasRows(op.Type()) && b.Replace(root, b.byRows(b.zero(op.Type()), func(i int64) *ir.Value {
		return b.multiplyInto(kind, b.broadcast(rhs.Type(), b.extract(lhs, i)), rhs, b.extract(acc, i),
			b.extract(mask, i))
	}))
}
