package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/lower"
)

// LLVM has counterparts for some ops of vector, mostly on single rows. The patterns of [ToRows] reduce the others to these.

var (
	narrowMaskIndices = passes.Option{
		Name: "force-32bit-vector-indices", Kind: passes.Bool, Default: "true",
		Doc: "Compare the lanes of a mask with its bound in 32 bits, after limiting the bound to fit.",
	}
	reassociateReductions = passes.Option{
		Name: "reassociate-fp-reductions", Kind: passes.Bool,
		Doc: "Let float sums and products be reduced in any order.",
	}
	useVectorAlignment = passes.Option{
		Name: "use-vector-alignment", Kind: passes.Bool,
		Doc: "Assume that each vector in memory is aligned as a whole, not just as its elements are.",
	}
)

var toLLVMPass = &passes.Pass{
	Name:    "convert-vector-to-llvm",
	Summary: "Takes the ops of vector apart into those on single rows, and converts these to the llvm dialect.",
	Options: []passes.Option{
		ContractOption("dot"), TransposeOption("eltwise"), narrowMaskIndices, reassociateReductions, useVectorAlignment,
	},
	Patterns: toLLVM.Patterns,
	Run: func(r *passes.Run) error {
		masks := Wide
		if r.Bool(narrowMaskIndices.Name) {
			masks = Clamped
		}
		if err := r.Greedy(rewrite.NewSet(ToRows(r.Options, masks)), rewrite.GreedyOptions{}); err != nil {
			return err
		}
		return toLLVM.Apply(r, arith.Dialect, memref.Dialect)
	},
}

var toLLVM = &lower.Conversion{Dialect: vector.Dialect, Patterns: rewrite.LazySet(func() []*rewrite.Pattern {
	return []*rewrite.Pattern{
		lower.Pattern(vector.Extract, "Take the row out of the arrays, and then the lane out of the row.", extractToLLVM),
		lower.Pattern(vector.Insert, "Put the lane into its row, and the row into the arrays.", insertToLLVM),
		lower.Pattern(vector.Broadcast, "Put a scalar in the first lane, and shuffle it into the others.", broadcastToLLVM),
		lower.Pattern(vector.Shuffle, "Use llvm.shufflevector, or else move one row at a time.", shuffleToLLVM),
		rowToLLVM(vector.FromElements, "Insert one lane at a time.", fromElementsToLLVM),
		rowToLLVM(vector.ToElements, "Extract each lane that is used.", toElementsToLLVM),
		rowToLLVM(vector.Interleave, "Shuffle, or use the intrinsic for scalable vectors.", interleaveToLLVM),
		rowToLLVM(vector.Deinterleave, "Shuffle twice, or use the intrinsic for scalable vectors.", deinterleaveToLLVM),
		rowToLLVM(vector.Bitcast, "Use llvm.bitcast.", lower.ReplaceBy(llvm.Bitcast)),
		rowToLLVM(vector.FMA, "Use the fmuladd intrinsic.", lower.ReplaceBy(llvm.FMulAdd)),
		lower.Pattern(vector.VScale, "Use the vscale intrinsic.", lower.ReplaceBy(llvm.VScale)),
		lower.Pattern(vector.Step, "Use the stepvector intrinsic for a scalable vector.", stepToLLVM),
		lower.Pattern(vector.CreateMask, "Compare a scalable vector's lane numbers with the bound.", createMaskToLLVM),
		lower.Pattern(vector.ScalableExtract, "Use the vector.extract intrinsic.", scalableExtractToLLVM),
		lower.Pattern(vector.ScalableInsert, "Use the vector.insert intrinsic.", scalableInsertToLLVM),
		lower.Pattern(vector.Reduction, "Use a reduction intrinsic, and combine the accumulator with its result.", reductionToLLVM),
		lower.Pattern(vector.Mask, "Use a predicated intrinsic for a masked reduction.", maskedReductionToLLVM),
		lower.Pattern(vector.Print, "Call the runtime's function for the scalar's type, and for the punctuation.", printToLLVM),
		lower.Pattern(vector.TypeCast, "Describe the same memory with the new type.", typeCastToLLVM),
		accessToLLVM(vector.Load, llvm.Load),
		accessToLLVM(vector.Store, llvm.Store),
		accessToLLVM(vector.MaskedLoad, llvm.MaskedLoad),
		accessToLLVM(vector.MaskedStore, llvm.MaskedStore),
		accessToLLVM(vector.Gather, llvm.MaskedGather),
		accessToLLVM(vector.Scatter, llvm.MaskedScatter),
		accessToLLVM(vector.ExpandLoad, llvm.ExpandLoad),
		accessToLLVM(vector.CompressStore, llvm.CompressStore),
	}
})}

// rowToLLVM returns a pattern for ops whose vectors have at most one dimension.
func rowToLLVM(def *ir.OpDef, doc string, convert lower.Converter) *rewrite.Pattern {
	return lower.Pattern(def, doc, func(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
		for _, v := range slices.Concat(op.Operands(), op.Results()) {
			if t := vector.TypeOf(v); t != nil && t.Rank() > 1 {
				return l.DeclineAt(v, "%v has more than one dimension; --convert-vector-to-llvm first takes it apart", t)
			}
		}
		return convert(l, op, in)
	})
}

// rowAndLane returns the part of an extract's or insert's position that
// picks among the arrays, and the lane, which is nil if it moves whole rows.
func rowAndLane(l lower.Rewriter, op *ir.Op, whole *ir.VectorType) (row []int64, lane *ir.Value, ok bool) {
	row = vector.StaticPosition(op)
	movesScalar := len(row) == whole.Rank()
	staticLane := int64(0)
	if movesScalar && len(row) > 0 {
		row, staticLane = row[:len(row)-1], row[len(row)-1]
	}
	isDynamicOrPoison := func(i int64) bool { return i < 0 }
	switch {
	case slices.ContainsFunc(row, isDynamicOrPoison):
		return nil, nil, l.Decline("LLVM can pick a row only by a constant")
	case staticLane == ir.Dynamic:
		lane = l.Converted(vector.Position(op)[len(row)].Value)
	case movesScalar:
		lane = l.Number(ir.I64, staticLane)
	}
	return row, lane, true
}

// memberAt inserts the op that takes a member out of nested arrays, unless the position is empty.
func memberAt(l lower.Rewriter, v *ir.Value, position []int64) *ir.Value {
	if len(position) == 0 {
		return v
	}
	return l.ExtractValue(v, position...)
}

func extractToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	source := vector.ExtractOp{Op: op}.Source()
	row, lane, ok := rowAndLane(l, op, vector.TypeOf(source))
	if !ok {
		return false
	}
	v := memberAt(l, l.Converted(source), row)
	if lane != nil {
		v = l.Make(llvm.ExtractElement, v, lane)
	}
	return l.Replace(op, v)
}

func insertToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	insert := vector.InsertOp{Op: op}
	row, lane, ok := rowAndLane(l, op, vector.TypeOf(insert.Dest()))
	if !ok {
		return false
	}
	v, dest := l.Converted(insert.Value()), l.Converted(insert.Dest())
	if lane != nil {
		v = l.Make(llvm.InsertElement, memberAt(l, dest, row), v, lane)
	}
	if len(row) > 0 {
		v = l.InsertValue(dest, v, row...)
	}
	return l.Replace(op, v)
}

func broadcastToLLVM(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
	t := vector.TypeOf(op.Result(0))
	if vector.TypeOf(op.Operand(0)) != nil {
		return l.DeclineAt(op.Operand(0), "its source is a vector; --convert-vector-to-llvm first takes it apart")
	}
	rowCounts := t.Shape[:max(t.Rank()-1, 0)]
	firstRow := make([]int64, len(rowCounts))
	poison := l.MakeAs(llvm.Poison, llvm.Member(l.ResultType(op), firstRow...))
	row := l.Make(llvm.InsertElement, poison, in[0], l.Number(ir.I32, 0))
	if t.Rank() == 0 {
		return l.Replace(op, row)
	}
	limitLanes(op)
	allFromFirstLane := make([]int64, t.Shape[t.Rank()-1])
	if t.Rank() == 1 {
		return l.Replace(op, llvm.Shuffle(&l.Builder, row, poison, allFromFirstLane))
	}
	row = llvm.Shuffle(&l.Builder, row, row, allFromFirstLane)
	result := l.MakeAs(llvm.Poison, l.ResultType(op))
	for position := range vector.Positions(rowCounts) {
		result = l.InsertValue(result, row, position...)
	}
	return l.Replace(op, result)
}

func shuffleToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	shuffle := vector.ShuffleOp{Op: op}
	v1, v2 := l.Converted(shuffle.V1()), l.Converted(shuffle.V2())
	firstType := vector.TypeOf(shuffle.V1())
	if firstType.Rank() <= 1 && v1.Type() == v2.Type() {
		return l.Replace(op, llvm.Shuffle(&l.Builder, v1, v2, shuffle.Mask()))
	}
	result := l.MakeAs(llvm.Poison, l.ResultType(op))
	for to, from := range shuffle.Mask() {
		if from == vector.PoisonIndex {
			continue
		}
		source := v1
		if from >= firstType.Shape[0] {
			source, from = v2, from-firstType.Shape[0]
		}
		if firstType.Rank() == 1 {
			lane := l.Make(llvm.ExtractElement, source, l.Index(from))
			result = l.Make(llvm.InsertElement, result, lane, l.Index(int64(to)))
		} else {
			result = l.InsertValue(result, l.ExtractValue(source, from), int64(to))
		}
	}
	return l.Replace(op, result)
}

func fromElementsToLLVM(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
	result := l.MakeAs(llvm.Poison, l.ResultType(op))
	for lane, v := range in {
		result = l.Make(llvm.InsertElement, result, v, l.Number(l.IndexType(), int64(lane)))
	}
	return l.Replace(op, result)
}

func toElementsToLLVM(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
	lanes := make([]*ir.Value, op.NumResults())
	for lane, result := range op.Results() {
		if !result.Unused() {
			lanes[lane] = l.Make(llvm.ExtractElement, in[0], l.Number(l.IndexType(), int64(lane)))
		}
	}
	return l.Replace(op, lanes...)
}

func interleaveToLLVM(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
	even, odd := in[0], in[1]
	half := vector.TypeOf(even)
	if half.Scalable != nil {
		return l.Replace(op, l.MakeAs(llvm.Interleave, l.ResultType(op), even, odd))
	}
	limitLanes(op)
	return l.Replace(op, llvm.Shuffle(&l.Builder, even, odd, vector.InterleavingMask(half.Count())))
}

func deinterleaveToLLVM(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
	source, half := in[0], l.ResultType(op).(*ir.VectorType)
	if half.Scalable != nil {
		both := l.MakeAs(llvm.Deinterleave, llvm.Struct(half, half), source)
		return l.Replace(op, l.ExtractValue(both, 0), l.ExtractValue(both, 1))
	}
	limitLanes(op)
	var even, odd []int64
	for lane := range half.Count() {
		even, odd = append(even, 2*lane), append(odd, 2*lane+1)
	}
	poison := l.MakeAs(llvm.Poison, source.Type())
	return l.Replace(op, llvm.Shuffle(&l.Builder, source, poison, even), llvm.Shuffle(&l.Builder, source, poison, odd))
}

func stepToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	if vector.TypeOf(op.Result(0)).Scalable == nil {
		return l.Decline("one of fixed size is a constant, which --convert-vector-to-llvm makes first")
	}
	return l.Replace(op, l.MakeAs(llvm.StepVector, l.ResultType(op)))
}

func createMaskToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	t := vector.TypeOf(op.Result(0))
	if t.Rank() != 1 || t.Scalable == nil {
		return l.Decline("it is not a scalable row; --convert-vector-to-llvm first turns it into a comparison")
	}
	laneType, bound := ir.I64, op.Operand(0)
	if l.HasOption(narrowMaskIndices) && l.Bool(narrowMaskIndices) {
		const mostLanes = 1<<31 - 1
		laneType = ir.I32
		bound = l.Make(arith.MinSI, bound, arith.Index(&l.Builder, mostLanes))
		bound = l.Make(arith.MaxSI, bound, arith.Index(&l.Builder, 0))
	}
	bound = l.MakeAs(arith.IndexCast, laneType, bound)
	lanes := l.MakeAs(llvm.StepVector, ir.WithElem(t, laneType))
	bounds := l.MakeAs(vector.Broadcast, lanes.Type(), bound)
	return l.Replace(op, arith.Compare(&l.Builder, scalar.SLT, lanes, bounds))
}

func scalableExtractToLLVM(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
	return l.Replace(op, llvm.NewVectorRun(&l.Builder, llvm.VectorExtract, l.ResultType(op), vector.ScalableRunOp{Op: op}.Pos(), in[0]))
}

func scalableInsertToLLVM(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
	run, dest := in[0], in[1]
	return l.Replace(op, llvm.NewVectorRun(&l.Builder, llvm.VectorInsert, l.ResultType(op), vector.ScalableRunOp{Op: op}.Pos(), dest, run))
}
