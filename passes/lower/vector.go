package lower

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
)

// vectorPatterns convert the ops that LLVM has a counterpart of. Package vector reduces the others to these.
func vectorPatterns() []*rewrite.Pattern {
	return []*rewrite.Pattern{
		pattern(vector.Extract, "Take the row out of the arrays, and then the lane out of the row.", convertExtract),
		pattern(vector.Insert, "Put the lane into its row, and the row into the arrays.", convertInsert),
		pattern(vector.Broadcast, "Put a scalar in the first lane, and shuffle it into the others.", convertBroadcast),
		pattern(vector.Shuffle, "Use llvm.shufflevector, or else move one row at a time.", convertShuffle),
		rowPattern(vector.FromElements, "Insert one lane at a time.", convertFromElements),
		rowPattern(vector.ToElements, "Extract each lane that is used.", convertToElements),
		rowPattern(vector.Interleave, "Shuffle, or use the intrinsic for scalable vectors.", convertInterleave),
		rowPattern(vector.Deinterleave, "Shuffle twice, or use the intrinsic for scalable vectors.", convertDeinterleave),
		rowPattern(vector.Bitcast, "Use llvm.bitcast.", replaceBy(llvm.Bitcast)),
		rowPattern(vector.FMA, "Use the fmuladd intrinsic.", replaceBy(llvm.FMulAdd)),
		pattern(vector.VScale, "Use the vscale intrinsic.", replaceBy(llvm.VScale)),
		pattern(vector.Step, "Use the stepvector intrinsic for a scalable vector.", convertStep),
		pattern(vector.CreateMask, "Compare a scalable vector's lane numbers with the bound.", convertCreateMask),
		pattern(vector.ScalableExtract, "Use the vector.extract intrinsic.", convertScalableRun),
		pattern(vector.ScalableInsert, "Use the vector.insert intrinsic.", convertScalableRun),
		pattern(vector.Reduction, "Use a reduction intrinsic, and combine the accumulator with its result.",
			convertReduction),
		pattern(vector.Mask, "Use a predicated intrinsic for a masked reduction.", convertMaskedReduction),
		pattern(vector.Print, "Call the runtime's function for the scalar's type, and for the punctuation.",
			convertPrint),
		pattern(vector.TypeCast, "Describe the same memory with the new type.", convertTypeCast),
		access(vector.Load, llvm.Load), access(vector.Store, llvm.Store),
		access(vector.MaskedLoad, llvm.MaskedLoad), access(vector.MaskedStore, llvm.MaskedStore),
		access(vector.Gather, llvm.MaskedGather), access(vector.Scatter, llvm.MaskedScatter),
		access(vector.ExpandLoad, llvm.ExpandLoad), access(vector.CompressStore, llvm.CompressStore),
	}
}

// rowPattern is a pattern for ops whose vectors have at most one dimension.
func rowPattern(def *ir.OpDef, doc string, apply converter) *rewrite.Pattern {
	return pattern(def, doc, func(l lowering, op *ir.Op, in []*ir.Value) bool {
		for _, v := range slices.Concat(op.Operands(), op.Results()) {
			if t := vector.TypeOf(v); t != nil && t.Rank() > 1 {
				return l.DeclineAt(v, "%v has more than one dimension; --convert-vector-to-llvm first takes it apart", t)
			}
		}
		return apply(l, op, in)
	})
}

func replaceBy(def *ir.OpDef) converter {
	return func(l lowering, op *ir.Op, in []*ir.Value) bool {
		return l.Replace(op, l.MakeAs(def, l.resultType(op), in...))
	}
}

// splitPosition returns the part of an extract's or insert's position that
// picks among the arrays, and the lane, which is nil if it moves whole rows.
func (l lowering) splitPosition(op *ir.Op, whole *ir.VectorType) (outer []int64, lane *ir.Value, ok bool) {
	outer = vector.StaticPosition(op)
	scalar := len(outer) == whole.Rank()
	last := int64(0)
	if scalar && len(outer) > 0 {
		outer, last = outer[:len(outer)-1], outer[len(outer)-1]
	}
	switch {
	case len(outer) > 0 && slices.Min(outer) < 0:
		return nil, nil, l.Decline("LLVM can pick a row only by a constant")
	case last == ir.Dynamic:
		lane = l.Converted(op.Operand(op.NumOperands() - 1))
	case scalar:
		lane = l.number(ir.I64, last)
	}
	return outer, lane, true
}

// row inserts the op that takes a member out of nested arrays, unless the position is empty.
func (l lowering) row(v *ir.Value, position []int64) *ir.Value {
	if len(position) == 0 {
		return v
	}
	return l.extract(v, position...)
}

func convertExtract(l lowering, op *ir.Op, in []*ir.Value) bool {
	outer, lane, ok := l.splitPosition(op, vector.TypeOf(op.Operand(0)))
	if !ok {
		return false
	}
	v := l.row(in[0], outer)
	if lane != nil {
		v = l.Make(llvm.ExtractElement, v, lane)
	}
	return l.Replace(op, v)
}

func convertInsert(l lowering, op *ir.Op, in []*ir.Value) bool {
	outer, lane, ok := l.splitPosition(op, vector.TypeOf(op.Operand(1)))
	if !ok {
		return false
	}
	v := in[0]
	if lane != nil {
		v = l.Make(llvm.InsertElement, l.row(in[1], outer), v, lane)
	}
	if len(outer) > 0 {
		v = l.insert(in[1], v, outer...)
	}
	return l.Replace(op, v)
}

func convertBroadcast(l lowering, op *ir.Op, in []*ir.Value) bool {
	t := vector.TypeOf(op.Result(0))
	if vector.TypeOf(op.Operand(0)) != nil {
		return l.DeclineAt(op.Operand(0), "its source is a vector; --convert-vector-to-llvm first takes it apart")
	}
	outer := t.Shape[:max(t.Rank()-1, 0)]
	poison := l.MakeAs(llvm.Poison, llvm.Member(l.resultType(op), make([]int64, len(outer))...))
	row := l.Make(llvm.InsertElement, poison, in[0], l.number(ir.I32, 0))
	if t.Rank() == 0 {
		return l.Replace(op, row)
	}
	firstLane := make([]int64, t.Shape[len(outer)])
	if t.Rank() == 1 {
		return l.Replace(op, llvm.Shuffle(&l.Builder, row, poison, firstLane))
	}
	row = llvm.Shuffle(&l.Builder, row, row, firstLane)
	result := l.MakeAs(llvm.Poison, l.resultType(op))
	for position := range vector.Positions(outer) {
		result = l.insert(result, row, position...)
	}
	return l.Replace(op, result)
}

func convertShuffle(l lowering, op *ir.Op, in []*ir.Value) bool {
	first, mask := vector.TypeOf(op.Operand(0)), op.IntsAttr("mask")
	if first.Rank() <= 1 && in[0].Type() == in[1].Type() {
		return l.Replace(op, llvm.Shuffle(&l.Builder, in[0], in[1], mask))
	}
	result := l.MakeAs(llvm.Poison, l.resultType(op))
	for to, from := range mask {
		source := in[0]
		if from >= first.Shape[0] {
			source, from = in[1], from-first.Shape[0]
		}
		switch {
		case from == vector.PoisonIndex:
		case first.Rank() == 1:
			result = l.Make(llvm.InsertElement, result, l.Make(llvm.ExtractElement, source, l.index(from)),
				l.index(int64(to)))
		default:
			result = l.insert(result, l.extract(source, from), int64(to))
		}
	}
	return l.Replace(op, result)
}

func convertFromElements(l lowering, op *ir.Op, in []*ir.Value) bool {
	result := l.MakeAs(llvm.Poison, l.resultType(op))
	for lane, v := range in {
		result = l.Make(llvm.InsertElement, result, v, l.number(l.indexType, int64(lane)))
	}
	return l.Replace(op, result)
}

func convertToElements(l lowering, op *ir.Op, in []*ir.Value) bool {
	lanes := make([]*ir.Value, op.NumResults())
	for lane, result := range op.Results() {
		if !result.Unused() {
			lanes[lane] = l.Make(llvm.ExtractElement, in[0], l.number(l.indexType, int64(lane)))
		}
	}
	return l.Replace(op, lanes...)
}

func convertInterleave(l lowering, op *ir.Op, in []*ir.Value) bool {
	t := vector.TypeOf(in[0])
	if t.Scalable != nil {
		return replaceBy(llvm.Interleave)(l, op, in)
	}
	return l.Replace(op, llvm.Shuffle(&l.Builder, in[0], in[1], vector.InterleavingMask(t.Count())))
}

func convertDeinterleave(l lowering, op *ir.Op, in []*ir.Value) bool {
	half := l.resultType(op).(*ir.VectorType)
	if half.Scalable != nil {
		both := l.MakeAs(llvm.Deinterleave, llvm.Struct(half, half), in[0])
		return l.Replace(op, l.extract(both, 0), l.extract(both, 1))
	}
	var even, odd []int64
	for lane := range half.Count() {
		even, odd = append(even, 2*lane), append(odd, 2*lane+1)
	}
	poison := l.MakeAs(llvm.Poison, in[0].Type())
	return l.Replace(op, llvm.Shuffle(&l.Builder, in[0], poison, even), llvm.Shuffle(&l.Builder, in[0], poison, odd))
}

func convertStep(l lowering, op *ir.Op, in []*ir.Value) bool {
	if vector.TypeOf(op.Result(0)).Scalable == nil {
		return l.Decline("one of fixed size is a constant, which --convert-vector-to-llvm makes first")
	}
	return replaceBy(llvm.StepVector)(l, op, in)
}

func convertCreateMask(l lowering, op *ir.Op, _ []*ir.Value) bool {
	t := vector.TypeOf(op.Result(0))
	if t.Rank() != 1 || t.Scalable == nil {
		return l.Decline("it is not a scalable row; --convert-vector-to-llvm first turns it into a comparison")
	}
	elem, bound := ir.I64, op.Operand(0)
	if l.narrowMasks {
		const mostLanes = 1<<31 - 1
		bound = l.Make(arith.MinSI, bound, arith.Index(&l.Builder, mostLanes))
		elem, bound = ir.I32, l.Make(arith.MaxSI, bound, arith.Index(&l.Builder, 0))
	}
	bound = l.MakeAs(arith.IndexCast, elem, bound)
	lanes := l.MakeAs(llvm.StepVector, ir.WithElem(t, bound.Type()))
	return l.Replace(op, arith.Compare(&l.Builder, scalar.SLT, lanes, l.MakeAs(vector.Broadcast, lanes.Type(), bound)))
}

func convertScalableRun(l lowering, op *ir.Op, in []*ir.Value) bool {
	def := llvm.VectorExtract
	if op.Is(vector.ScalableInsert) {
		def, in = llvm.VectorInsert, []*ir.Value{in[1], in[0]}
	}
	return l.Replace(op, l.make(def, l.resultType(op), in, ir.Named("pos", op.Attr("pos"))))
}

func convertTypeCast(l lowering, op *ir.Op, in []*ir.Value) bool {
	if err := (vector.TypeCastOp{Op: op}).CheckRows(); err != nil {
		return l.Decline("%v", err)
	}
	d := l.sameMemory(op, in[0])
	return l.Replace(op, l.describeStatic(memref.TypeOf(op.Result(0)), d.allocated, d.aligned))
}

// access converts a load or store of any kind. The operands of its counterpart
// are the value if any, the address, and then the mask and passthru if any.
func access(def, to *ir.OpDef) *rewrite.Pattern {
	return rowPattern(def, "Use "+to.Name+" at the address of the first element.",
		func(l lowering, op *ir.Op, _ []*ir.Value) bool {
			a := vector.AccessOp{Op: op}
			buffer := memref.TypeOf(a.Memref())
			if t := a.VectorType(); !vector.HasUnitStride(buffer) &&
				(t.Count() > 1 || t.Scalable != nil || a.Mask() != nil) {
				return l.DeclineAt(a.Memref(), "the elements along the buffer's last dimension are not adjacent")
			}
			address := l.address(a, false)
			if def == vector.Gather || def == vector.Scatter {
				address = llvm.Advance(&l.Builder, address, l.ConvertType(buffer.Elem),
					l.Converted(op.Input("offsets")), 0)
			}
			s := ir.State{Operands: []*ir.Value{address}, Attrs: l.vectorAccessAttrs(a, to)}
			if a.Mask() != nil {
				s.Operands = append(s.Operands, l.Converted(a.Mask()))
			}
			if a.Writes() {
				s.Operands = slices.Insert(s.Operands, 0, l.toStored(a.Vector()))
				return l.ReplaceWith(op, l.Create(to, s))
			}
			s.Types = []ir.Type{l.storedType(op.Type())}
			if a.Mask() != nil {
				s.Operands = append(s.Operands, l.toStored(op.Input("passthru")))
			}
			return l.Replace(op, l.withLanes(l.Create(to, s).Result(0), l.resultType(op)))
		})
}

// vectorAccessAttrs states the alignment in the way that an op of LLVM wants it.
func (l lowering) vectorAccessAttrs(a vector.AccessOp, to *ir.OpDef) []ir.NamedAttr {
	alignment := a.IntAttr("alignment")
	if to == llvm.ExpandLoad || to == llvm.CompressStore {
		dicts := []ir.Attr{ir.NewDict(), ir.NewDict(), ir.NewDict()}
		if alignment != 0 {
			dicts[to.InputIndex("addr")] = ir.NewDict(ir.Named("llvm.align", ir.NewInt(ir.I64, alignment)))
		}
		return []ir.NamedAttr{ir.Named(ir.ArgAttrs, ir.DictsIfAny(dicts))}
	}
	if alignment == 0 && l.vectorAlignment {
		alignment = alignmentOf(l.storedType(a.VectorType()))
	} else if alignment == 0 {
		alignment = alignmentOf(l.storedType(ir.ElemOf(a.Memref().Type())))
	}
	if a.Mask() != nil {
		return []ir.NamedAttr{ir.Named(llvm.Alignment, ir.NewInt(ir.I32, alignment))}
	}
	return accessAttrs(a.Op, alignment)
}
