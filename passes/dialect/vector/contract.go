package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
)

// A contraction is a nest of loops, and each operand has a dimension for some of them. A matrix product,
// C[i, j] += A[i, k] * B[k, j], can be spelled out in three ways:
//
//	dot             C[i, j] += reduce(A[i, :] * B[:, j])       for each i and j
//	outerproduct    C += outer(A[:, k], B[k, :])               for each k
//	parallelarith   C += broadcast(A) * broadcast(B)           if k has one step
//
// Each first transposes the factors so that the loops that it walks are outermost. What a strategy can't take loses one loop
// at a time to a list of smaller contractions, which ends at worst in single dot products. A mask has a dimension
// for every loop, and is transposed and sliced along with the operands.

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

// The positions of a contraction's operands, and of their maps.
const (
	lhsOperand = iota
	rhsOperand
	accOperand
)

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
	c := contraction{builder: b, kind: vector.KindOf(op), loops: view.Loops(), reduced: view.Reduced()}
	c.operands = [...]*ir.Value{view.Lhs(), view.Rhs(), view.Acc()}
	for i, m := range view.Maps() {
		c.loopsOf[i] = m.DimPositions()
	}
	c.mask, c.root = b.unmask(op)
	return c
}

// promoted widens a factor to the accumulator's element type.
func (c contraction) promoted(v *ir.Value) *ir.Value {
	from, to := ir.ElemOf(v.Type()), ir.ElemOf(c.operands[accOperand].Type())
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

// A matrixProduct is a contraction of a matrix with a matrix or a vector.
type matrixProduct struct {
	k int // the loop of the reduction
	// first is the factor that has the result's first dimension, and second is the other.
	first, second int
}

// asProduct declines if the contraction is no matrixProduct.
func (c contraction) asProduct() (matrixProduct, bool) {
	lhs, rhs, result := c.loopsOf[lhsOperand], c.loopsOf[rhsOperand], c.loopsOf[accOperand]
	isMatrixTimesMatrix := len(result) == 2 && len(lhs) == 2 && len(rhs) == 2
	isMatrixTimesVector := len(result) == 1 && len(lhs)+len(rhs) == 3 // in either order
	if !isMatrixTimesMatrix && !isMatrixTimesVector {
		return matrixProduct{}, c.Decline("it is not a product of a matrix with a matrix or a vector")
	}
	// With these ranks the result leaves out exactly one loop. One that it keeps sums nothing, even if called a reduction.
	summed := slices.IndexFunc(lhs, func(loop int) bool { return !slices.Contains(result, loop) })
	p := matrixProduct{k: lhs[summed], first: lhsOperand, second: rhsOperand}
	if !slices.Contains(lhs, result[0]) {
		p.first, p.second = rhsOperand, lhsOperand
	}
	return p, true
}

// orderedOperand transposes an operand so that its dimensions run along the loops in the wanted order.
func (c contraction) orderedOperand(i int, wanted []int) *ir.Value {
	return c.ordered(c.operands[i], c.loopsOf[i], wanted...)
}

func canUnroll(dim vector.Dim) bool { return !dim.Scalable && dim.Size <= maxPieces }

func (c contraction) toOuterProducts() bool {
	p, ok := c.asProduct()
	if !ok {
		return false
	}
	result := c.loopsOf[accOperand]
	if !canUnroll(c.loops[p.k]) {
		return c.Decline("its reduction is scalable or too long to unroll")
	}
	if len(result) == 2 && c.loops[result[0]].Scalable && !c.loops[result[1]].Scalable {
		return c.Decline("only its rows are scalable, which an outer product's can't be")
	}
	order := append([]int{p.k}, result...)
	x := c.orderedOperand(p.first, order)
	y := c.orderedOperand(p.second, order)
	mask := c.ordered(c.mask, shapes.Iota(0, len(c.loops)), order...)
	acc := c.operands[accOperand]
	for step := range c.loops[p.k].Size {
		lhs, rhs := c.promoted(c.extract(x, step)), c.promoted(c.extract(y, step))
		acc = c.masked(c.extract(mask, step), func() *ir.Value {
			return vector.NewOuterProduct(&c.Builder, c.kind, lhs, rhs, acc)
		})
	}
	return c.Replace(c.root, acc)
}

func (c contraction) toDots() bool {
	p, ok := c.asProduct()
	if !ok {
		return false
	}
	acc := c.operands[accOperand]
	switch t := vector.TypeOf(acc); {
	case c.mask != nil:
		return c.Decline("it is masked")
	case c.kind != vector.Add:
		return c.Decline("it does not add")
	case t.Scalable != nil || t.Count() > maxPieces:
		return c.Decline("its result is scalable or too large to unroll")
	}
	order := append(slices.Clone(c.loopsOf[accOperand]), p.k)
	rows := c.promoted(c.orderedOperand(p.first, order))
	columns := c.promoted(c.orderedOperand(p.second, order))
	result := c.zero(acc.Type())
	// Each row and each column is extracted once, when it is first needed.
	var row *ir.Value
	column := map[int64]*ir.Value{}
	for at := range vector.Positions(shapes.Of(acc)) {
		i, j := at[0], int64(0) // a vector is one column
		if len(at) == 2 {
			j = at[1]
		}
		if j == 0 {
			row = c.extract(rows, i)
		}
		if i == 0 {
			column[j] = c.extract(columns, at[1:]...)
		}
		products := vector.Mul.Combine(&c.Builder, row, column[j])
		dot := vector.NewReduction(&c.Builder, vector.Add, products, nil)
		result = c.insert(dot, result, at...)
	}
	return c.Replace(c.root, vector.Add.Combine(&c.Builder, result, acc))
}

func (c contraction) toElementwise() bool {
	if c.mask != nil {
		return c.Decline("it is masked")
	}
	result := c.loopsOf[accOperand]
	var reductions []int
	for loop, dim := range c.loops {
		if slices.Contains(result, loop) {
			continue
		}
		if dim != vector.Unit {
			return c.Decline("it reduces over more than one step")
		}
		reductions = append(reductions, loop)
	}
	order := slices.Concat(reductions, result)
	// inResultShape broadcasts a factor along the loops that it lacks, and drops its unit reductions.
	inResultShape := func(factor int) *ir.Value {
		own := c.loopsOf[factor]
		missing := slices.DeleteFunc(slices.Clone(result), func(loop int) bool { return slices.Contains(own, loop) })
		loops := slices.Concat(missing, own)
		v := c.promoted(c.operands[factor])
		v = c.broadcast(vector.Of(shapes.Select(c.loops, loops), ir.ElemOf(v.Type())), v)
		v = c.ordered(v, loops, order...)
		return c.extract(v, make([]int64, len(loops)-len(result))...)
	}
	lhs := inResultShape(lhsOperand)
	rhs := inResultShape(rhsOperand)
	return c.Replace(c.root, c.multiplyInto(c.kind, lhs, rhs, c.operands[accOperand], nil))
}

// loopToUnroll prefers a batch loop, then one of the left factor, then one of the right, and last a reduction.
func (c contraction) loopToUnroll() int {
	lhs, rhs := c.loopsOf[lhsOperand], c.loopsOf[rhsOperand]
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
	acc := c.operands[accOperand]
	if len(c.loops) == 1 {
		product := vector.Mul.Combine(&c.Builder, c.promoted(c.operands[lhsOperand]), c.promoted(c.operands[rhsOperand]))
		return c.Replace(c.root, c.masked(c.mask, func() *ir.Value {
			return vector.NewReduction(&c.Builder, c.kind, product, acc)
		}))
	}
	loop := c.loopToUnroll()
	if !canUnroll(c.loops[loop]) {
		return c.Decline("its loop d%d is scalable or too long to unroll", loop)
	}
	// The steps of a reduction all accumulate into the one result. Those of another loop each fill a slice of it.
	resultDim := slices.Index(c.loopsOf[accOperand], loop)
	result := acc
	if resultDim >= 0 {
		result = c.zero(acc.Type())
	}
	for step := range c.loops[loop].Size {
		slice := func(i int) *ir.Value { return c.sliceAt(c.operands[i], slices.Index(c.loopsOf[i], loop), step) }
		lhs, rhs := slice(lhsOperand), slice(rhsOperand)
		part := result
		if resultDim >= 0 {
			part = slice(accOperand)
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
	return c.again(operands, mask, maps, shapes.Without(c.reduced, dropped))
}

// again inserts another contraction of the same kind, under a mask that may be nil.
func (c contraction) again(operands [3]*ir.Value, mask *ir.Value, maps []*expr.Map, reduced []bool) *ir.Value {
	return c.masked(mask, func() *ir.Value {
		return vector.NewContract(&c.Builder, c.kind, operands[lhsOperand], operands[rhsOperand], operands[accOperand], maps, reduced)
	})
}

func without(loops []int, loop int) []int {
	return slices.DeleteFunc(slices.Clone(loops), func(other int) bool { return other == loop })
}
