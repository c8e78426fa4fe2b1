package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
)

// Vectorizing a matrix product leaves broadcasts and transposes up to the full space of its loops, a product, and a sum.
// These patterns run the lowering of contract.go backwards: the sum of a product becomes a contraction with identity
// maps, and then each rearrangement of an operand moves into that operand's map.
//
//	reduce<add>(broadcast(%a) * transpose(broadcast(%b)))    =>    contract (i, k), (k, j) -> (i, j) of %a, %b

// ReductionsToContracts finds the contractions in what vectorizing leaves: a
// reduction of a product of transposes and broadcasts.
var ReductionsToContracts = Patterns{
	pattern("reduction-to-contract", vector.MultiReduction, "A sum of products is a contraction.", reductionToContract),
	pattern("contract-of-broadcast", vector.Contract, "Leave a factor's repeated dimensions out of its map.",
		contractOfBroadcast),
	pattern("contract-of-transpose", vector.Contract, "Permute a factor's map, not the factor.", contractOfTranspose),
	pattern("transpose-of-contract", vector.Transpose, "Permute the result's map, not the accumulator and the result.",
		transposeOfContract),
}

func reductionToContract(b builder, op *ir.Op) bool {
	sum := vector.MultiReductionOp{Op: op}
	reduced := sum.Reduced()
	if vector.KindOf(op) != vector.Add || !slices.Contains(reduced, true) {
		return b.Decline("it does not sum along any dimension")
	}
	product := sum.Source().Op()
	if !product.Is(vector.Mul.Combiner(sum.Source().Type())) {
		return b.Decline("what it sums is not a product")
	}
	all := expr.IdentityMap(len(reduced))
	maps := []*expr.Map{all, all, all.WithResults(shapes.Without(all.Results, reduced)...)}
	lhs, rhs := product.Operand(0), product.Operand(1)
	return b.Replace(op, vector.NewContract(&b.Builder, vector.Add, lhs, rhs, sum.Acc(), maps, reduced))
}

// permutedMap returns a map with its results in another order.
func permutedMap(m *expr.Map, order []int64) *expr.Map {
	return m.WithResults(shapes.Select(m.Results, order)...)
}

func contractOfTranspose(b builder, op *ir.Op) bool {
	c := vector.ContractOp{Op: op}
	maps := c.Maps()
	factors := [...]*ir.Value{c.Lhs(), c.Rhs()}
	changed := false
	for i, factor := range factors {
		if transpose, ok := ir.DefinedBy[vector.TransposeOp](factor); ok {
			factors[i] = transpose.Source()
			maps[i] = permutedMap(maps[i], shapes.Invert(transpose.Permutation()))
			changed = true
		}
	}
	if !changed {
		return b.Decline("neither factor is a transpose")
	}
	return b.Replace(op, vector.NewContract(&b.Builder, vector.KindOf(op), factors[0], factors[1], c.Acc(), maps, c.Reduced()))
}

func transposeOfContract(b builder, op *ir.Op) bool {
	transpose := vector.TransposeOp{Op: op}
	c, ok := ir.DefinedBy[vector.ContractOp](transpose.Source())
	if !ok || transpose.Source().SoleUse() == nil {
		return b.Decline("it is not the only use of a contraction")
	}
	acc, ok := ir.DefinedBy[vector.TransposeOp](c.Acc())
	if !ok || !slices.Equal(shapes.Invert(acc.Permutation()), transpose.Permutation()) {
		return b.Decline("it does not undo a transpose of the accumulator")
	}
	maps := c.Maps()
	maps[accOperand] = permutedMap(maps[accOperand], transpose.Permutation())
	return b.Replace(op, vector.NewContract(&b.Builder, vector.KindOf(c.Op), c.Lhs(), c.Rhs(), acc.Source(), maps, c.Reduced()))
}

// unrepeated returns what a factor is a broadcast of, if that only adds leading dimensions that are not summed over.
func (c contraction) unrepeated(factor int) (source *ir.Value, ok bool) {
	broadcast, ok := ir.DefinedBy[vector.BroadcastOp](c.operands[factor])
	if !ok {
		return nil, false
	}
	own, all := vector.DimsOf(broadcast.Source().Type()), vector.DimsOf(broadcast.Type())
	added := len(all) - len(own)
	onlyAddsDims := len(own) > 0 && slices.Equal(all[added:], own)
	isSummed := func(loop int) bool { return c.reduced[loop] && c.loops[loop] != vector.Unit }
	return broadcast.Source(), onlyAddsDims && !slices.ContainsFunc(c.loopsOf[factor][:added], isSummed)
}

func contractOfBroadcast(b builder, op *ir.Op) bool {
	c := b.contraction(op)
	maps := vector.ContractOp{Op: op}.Maps()
	operands := c.operands
	for _, factor := range [...]int{lhsOperand, rhsOperand} {
		if source, ok := c.unrepeated(factor); ok {
			rank := len(c.loopsOf[factor])
			operands[factor] = source
			maps[factor] = maps[factor].Slice(rank-shapes.Rank(source), rank)
		}
	}
	if operands == c.operands {
		return b.Decline("no factor only adds leading dimensions that are not summed over")
	}
	stillContracts := false
	for loop, reduced := range c.reduced {
		if reduced && maps[lhsOperand].UsesDim(loop) && maps[rhsOperand].UsesDim(loop) {
			stillContracts = true
		}
	}
	if !stillContracts {
		return b.Decline("no reduction would be left that indexes both factors")
	}
	unused := expr.UnusedDims(maps...)
	if !slices.Equal(unused, expr.UnusedDims(maps[lhsOperand], maps[rhsOperand])) {
		return b.Decline("a loop would index the result, but neither factor")
	}
	for i := range maps {
		maps[i] = maps[i].DropDims(unused)
	}
	if slices.Contains(unused, true) {
		c.mask = b.reshape(c.mask, shapes.Without(c.loops, unused)...)
	}
	return b.Replace(c.root, c.again(operands, c.mask, maps, shapes.Without(c.reduced, unused)))
}

// FoldExtensions lets a contraction widen its factors itself.
var FoldExtensions = Patterns{pattern("contract-of-extensions", vector.Contract,
	"Use the narrow factors, which the contraction widens anyway.", contractOfExtensions)}

func contractOfExtensions(b builder, op *ir.Op) bool {
	c := vector.ContractOp{Op: op}
	left, right := c.Lhs().Op(), c.Rhs().Op()
	isWidened := left.Is(arith.ExtF) || left.Is(arith.ExtSI)
	if !isWidened || !right.Is(left.Def) {
		return b.Decline("its factors are not both widened by arith.extf, or both by arith.extsi")
	}
	lhs, rhs := left.Operand(0), right.Operand(0)
	if ir.ElemOf(lhs.Type()) != ir.ElemOf(rhs.Type()) {
		return b.Decline("its factors are widened from different types")
	}
	return b.ReplaceWith(op, b.Remake(op, []*ir.Value{lhs, rhs, c.Acc()}, []ir.Type{op.Type()}))
}

// ProductsToOuterProducts finds the outer products among elementwise ones.
var ProductsToOuterProducts = Patterns{patternFor("product-to-outer-product", []*ir.OpDef{arith.MulF, arith.MulI},
	"A transposed broadcast of one row times a broadcast of another is their outer product.", productToOuterProduct)}

// repeatedRow returns the row that each row of a matrix is a broadcast of, or nil.
func repeatedRow(matrix *ir.Value) *ir.Value {
	broadcast, ok := ir.DefinedBy[vector.BroadcastOp](matrix)
	dims := vector.DimsOf(matrix.Type())
	if !ok || len(dims) != 2 || !slices.Equal(vector.DimsOf(broadcast.Source().Type()), dims[1:]) {
		return nil
	}
	return broadcast.Source()
}

func productToOuterProduct(b builder, op *ir.Op) bool {
	for i, factor := range op.Operands() {
		transpose, ok := ir.DefinedBy[vector.TransposeOp](factor)
		if !ok || slices.IsSorted(transpose.Permutation()) {
			continue
		}
		column, row := repeatedRow(transpose.Source()), repeatedRow(op.Operand(1-i))
		if column == nil || row == nil {
			continue
		}
		onlyColumnScales := vector.TypeOf(column).Scalable != nil && vector.TypeOf(row).Scalable == nil
		if !onlyColumnScales {
			return b.Replace(op, vector.NewOuterProduct(&b.Builder, vector.Add, column, row, nil))
		}
	}
	return b.Decline("its factors are not a repeated column and a repeated row")
}
