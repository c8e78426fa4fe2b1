package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
)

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
	product, reduced := op.Operand(0), vector.MultiReductionOp{Op: op}.Reduced()
	if vector.KindOf(op) != vector.Add || !product.IsResultOf(vector.Mul.Combiner(product.Type())) ||
		!slices.Contains(reduced, true) {
		return b.Decline("it does not sum a product")
	}
	all := expr.IdentityMap(len(reduced))
	maps := []*expr.Map{all, all, all.WithResults(shapes.Without(all.Results, reduced)...)}
	return b.Replace(op, vector.NewContract(&b.Builder, vector.Add, product.Op().Operand(0), product.Op().Operand(1),
		op.Operand(1), maps, reduced))
}

func contractOfTranspose(b builder, op *ir.Op) bool {
	c := vector.ContractOp{Op: op}
	maps, factors := c.Maps(), slices.Clone(op.Operands()[:2])
	for i, factor := range factors {
		if transpose, ok := ir.DefinedBy[vector.TransposeOp](factor); ok {
			factors[i], maps[i] = transpose.Operand(0),
				maps[i].WithResults(shapes.Select(maps[i].Results, shapes.Invert(transpose.Permutation()))...)
		}
	}
	if slices.Equal(factors, op.Operands()[:2]) {
		return b.Decline("neither factor is a transpose")
	}
	return b.Replace(op, vector.NewContract(&b.Builder, vector.KindOf(op), factors[0], factors[1], op.Operand(2), maps,
		c.Reduced()))
}

func transposeOfContract(b builder, op *ir.Op) bool {
	c, ok := ir.DefinedBy[vector.ContractOp](op.Operand(0))
	if !ok || op.Operand(0).SoleUse() == nil {
		return b.Decline("it is not the only use of a contraction")
	}
	acc, ok := ir.DefinedBy[vector.TransposeOp](c.Operand(2))
	if !ok || !slices.Equal(shapes.Invert(acc.Permutation()), op.IntsAttr("permutation")) {
		return b.Decline("it does not undo a transpose of the accumulator")
	}
	maps := c.Maps()
	maps[2] = maps[2].WithResults(shapes.Select(maps[2].Results, op.IntsAttr("permutation"))...)
	return b.Replace(op, vector.NewContract(&b.Builder, vector.KindOf(c.Op), c.Operand(0), c.Operand(1), acc.Operand(0),
		maps, c.Reduced()))
}

func contractOfBroadcast(b builder, op *ir.Op) bool {
	c, maps := b.contraction(op), vector.ContractOp{Op: op}.Maps()
	factors := slices.Clone(c.operands[:2])
	for i, factor := range factors {
		if !factor.IsResultOf(vector.Broadcast) {
			continue
		}
		source := factor.Op().Operand(0)
		dims, added := vector.DimsOf(factor.Type()), shapes.Rank(factor)-shapes.Rank(source)
		sums := slices.ContainsFunc(c.loopsOf[i][:added], func(loop int) bool {
			return c.reduced[loop] && c.loops[loop] != vector.Unit
		})
		if added < len(dims) && slices.Equal(dims[added:], vector.DimsOf(source.Type())) && !sums {
			factors[i], maps[i] = source, maps[i].Slice(added, len(dims))
		}
	}
	unused, contracts := expr.UnusedDims(maps...), false
	for loop, reduced := range c.reduced {
		contracts = contracts || reduced && maps[0].UsesDim(loop) && maps[1].UsesDim(loop)
	}
	if slices.Equal(factors, c.operands[:2]) || !contracts || !slices.Equal(unused, expr.UnusedDims(maps[:2]...)) {
		return b.Decline("no factor only adds leading dimensions that the contraction could do without")
	}
	for i := range maps {
		maps[i] = maps[i].DropDims(unused)
	}
	if slices.Contains(unused, true) {
		c.mask = b.reshape(c.mask, shapes.Without(c.loops, unused)...)
	}
	return b.Replace(c.root, b.masked(c.mask, func() *ir.Value {
		return vector.NewContract(&b.Builder, c.kind, factors[0], factors[1], c.operands[2], maps,
			shapes.Without(c.reduced, unused))
	}))
}

// FoldExtensions lets a contraction widen its factors itself.
var FoldExtensions = Patterns{pattern("contract-of-extensions", vector.Contract,
	"Use the narrow factors, which the contraction widens anyway.",
	func(b builder, op *ir.Op) bool {
		lhs, rhs := op.Operand(0).Op(), op.Operand(1).Op()
		if !lhs.Is(arith.ExtF) && !lhs.Is(arith.ExtSI) || !rhs.Is(lhs.Def) ||
			ir.ElemOf(lhs.Operand(0).Type()) != ir.ElemOf(rhs.Operand(0).Type()) {
			return b.Decline("its factors are not both widened from one type by arith.extf or arith.extsi")
		}
		return b.ReplaceWith(op, b.Remake(op, []*ir.Value{lhs.Operand(0), rhs.Operand(0), op.Operand(2)},
			[]ir.Type{op.Type()}))
	})}

// ProductsToOuterProducts finds the outer products among elementwise ones.
var ProductsToOuterProducts = Patterns{patternFor("product-to-outer-product", []*ir.OpDef{arith.MulF, arith.MulI},
	"A transposed broadcast of one row times a broadcast of another is their outer product.", productToOuterProduct)}

func productToOuterProduct(b builder, op *ir.Op) bool {
	repeatedRow := func(v *ir.Value) *ir.Value {
		if dims := vector.DimsOf(v.Type()); v.IsResultOf(vector.Broadcast) && len(dims) == 2 &&
			slices.Equal(vector.DimsOf(v.Op().Operand(0).Type()), dims[1:]) {
			return v.Op().Operand(0)
		}
		return nil
	}
	for i, factor := range op.Operands() {
		if !factor.IsResultOf(vector.Transpose) || slices.IsSorted(factor.Op().IntsAttr("permutation")) {
			continue
		}
		column, row := repeatedRow(factor.Op().Operand(0)), repeatedRow(op.Operand(1-i))
		if column != nil && row != nil && (vector.TypeOf(column).Scalable == nil || vector.TypeOf(row).Scalable != nil) {
			return b.Replace(op, vector.NewOuterProduct(&b.Builder, vector.Add, column, row, nil))
		}
	}
	return b.Decline("its factors are not a repeated column and a repeated row")
}
