package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes/lower"
)

func typeCastToLLVM(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
	if err := (vector.TypeCastOp{Op: op}).CheckRows(); err != nil {
		return l.Decline("%v", err)
	}
	allocated := l.ExtractValue(in[0], lower.AllocatedField)
	aligned := l.ExtractValue(in[0], lower.AlignedField)
	return l.Replace(op, l.DescribeStatic(memref.TypeOf(op.Result(0)), allocated, aligned))
}

// accessToLLVM converts a load or store of any kind. The operands of its counterpart
// are the value if any, the address, and then the mask and passthru if any.
func accessToLLVM(def, counterpart *ir.OpDef) *rewrite.Pattern {
	doc := "Use " + counterpart.Name + " at the address of the first element."
	return rowToLLVM(def, doc, func(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
		a := vector.AccessOp{Op: op}
		buffer, t, isMasked := memref.TypeOf(a.Memref()), a.VectorType(), a.Mask() != nil
		needsAdjacentElements := t.Count() > 1 || t.Scalable != nil || isMasked
		if needsAdjacentElements && !vector.HasUnitStride(buffer) {
			return l.DeclineAt(a.Memref(), "the elements along the buffer's last dimension are not adjacent")
		}
		address := l.Address(a, false)
		if def == vector.Gather || def == vector.Scatter {
			address = llvm.Advance(&l.Builder, address, l.ConvertType(buffer.Elem), l.Converted(a.Offsets()), 0)
		}
		s := ir.State{Operands: []*ir.Value{address}, Attrs: llvmAccessAttrs(l, a, counterpart)}
		if isMasked {
			s.Operands = append(s.Operands, l.Converted(a.Mask()))
		}
		if a.Writes() {
			s.Operands = slices.Insert(s.Operands, 0, l.ToStored(a.Vector()))
			return l.ReplaceWith(op, l.Create(counterpart, s))
		}
		s.Types = []ir.Type{l.StoredType(t)}
		if isMasked {
			s.Operands = append(s.Operands, l.ToStored(a.Passthru()))
		}
		return l.Replace(op, l.FromStored(l.Create(counterpart, s).Result(0), t))
	})
}

// llvmAccessAttrs states the alignment in the way that an op of LLVM wants it.
func llvmAccessAttrs(l lower.Rewriter, a vector.AccessOp, counterpart *ir.OpDef) []ir.NamedAttr {
	alignment := a.Alignment()
	if counterpart == llvm.ExpandLoad || counterpart == llvm.CompressStore {
		dicts := []ir.Attr{ir.NewDict(), ir.NewDict(), ir.NewDict()}
		if alignment != 0 {
			dicts[counterpart.InputIndex("addr")] = ir.NewDict(ir.Named("llvm.align", ir.NewInt(ir.I64, alignment)))
		}
		return []ir.NamedAttr{ir.Named(ir.ArgAttrs, ir.DictsIfAny(dicts))}
	}
	if alignment == 0 {
		alignedAs := ir.ElemOf(a.Memref().Type())
		if l.Bool(useVectorAlignment) {
			alignedAs = a.VectorType()
		}
		alignment = lower.AlignmentOf(l.StoredType(alignedAs))
	}
	if a.Mask() != nil {
		return []ir.NamedAttr{ir.Named(llvm.Alignment, ir.NewInt(ir.I32, alignment))}
	}
	return llvm.AccessAttrs(alignment, a.Nontemporal())
}
