package importer

import (
	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

// Types are laid out as C lays them out on both targets. The leaves of a type are its scalars and vectors, in order:
//
//	!llvm.struct<(i8, array<2 x f32>)>      i8 at 0, f32 at 4, f32 at 8

// Limits on one value, and on one object in memory.
const (
	maxLeaves = 1 << 14
	maxBytes  = 1 << 40
)

// typeOf returns the mir type of a scalar, a pointer or a vector.
func (f *function) typeOf(t ir.Type) mir.Type {
	switch t := t.(type) {
	case *llvm.PointerType:
		if t.Space < firstSpecialSpace {
			return mir.I64
		}
	case *ir.IntType:
		if t.Width > 0 && t.Width <= mir.MaxBits {
			return mir.Int(t.Width)
		}
	case *ir.FloatType:
		for _, float := range [...]mir.Type{mir.F32, mir.F64, mir.F16, mir.BF16} {
			if t.Format == float.Format() {
				return float
			}
		}
	case *ir.VectorType:
		if t.Scalable == nil && t.Count() <= mir.MaxLanes {
			return f.typeOf(t.Elem).WithLanes(int(t.Count()))
		}
	}
	fail(f.op, "uses the type %v, which the back end does not support", t)
	return mir.Void
}

// packable returns t if its lanes, side by side, are a type that the back end can build.
func (f *function) packable(t mir.Type) mir.Type {
	fillsBytes := t.Bits() >= 8 && t.Bits() == mir.CeilPow2(t.Bits())
	if !fillsBytes && t.TotalBits() > mir.MaxBits {
		fail(f.op, "packs the lanes of %v, which is more than %d bits", t, mir.MaxBits)
	}
	return t
}

// sizeOf returns the distance between values of a type in an array, and their alignment.
func (f *function) sizeOf(t ir.Type) (size, align int) {
	switch t := t.(type) {
	case *llvm.ArrayType:
		size, align = f.sizeOf(t.Elem)
		if size > 0 && t.Len > int64(maxBytes/size) {
			fail(f.op, "uses the type %v, which is too large", t)
		}
		return size * int(t.Len), align
	case *llvm.StructType:
		layout := f.layoutOf(t)
		return layout.size, layout.align
	}
	leaf := f.typeOf(t)
	align = mir.CeilPow2(leaf.Bytes())
	if !ir.Is[*ir.VectorType](t) {
		align = min(align, 16)
	}
	return mir.AlignUp(leaf.Bytes(), align), align
}

// A structLayout says where the fields of a struct start.
type structLayout struct {
	offsets     []int
	size, align int
}

func (f *function) layoutOf(t *llvm.StructType) structLayout {
	layout, known := f.layouts[t]
	if known {
		return layout
	}
	layout.align = 1
	for _, member := range t.Fields {
		size, align := f.sizeOf(member)
		if !t.Packed {
			layout.size, layout.align = mir.AlignUp(layout.size, align), max(layout.align, align)
		}
		layout.offsets = append(layout.offsets, layout.size)
		layout.size += size
		if layout.size > maxBytes {
			fail(f.op, "uses the type %v, which is too large", t)
		}
	}
	layout.size = mir.AlignUp(layout.size, layout.align)
	if f.layouts == nil {
		f.layouts = map[*llvm.StructType]structLayout{}
	}
	f.layouts[t] = layout
	return layout
}

type leaf = mir.Leaf

// eachLeaf visits the leaves of a type that starts at an offset.
func (f *function) eachLeaf(t ir.Type, offset int, visit func(leaf)) {
	switch t := t.(type) {
	case *llvm.ArrayType:
		size, _ := f.sizeOf(t.Elem)
		for i := 0; i < int(t.Len) && size > 0; i++ {
			f.eachLeaf(t.Elem, offset+i*size, visit)
		}
	case *llvm.StructType:
		for i, start := range f.layoutOf(t).offsets {
			f.eachLeaf(t.Fields[i], offset+start, visit)
		}
	default:
		visit(leaf{Type: f.typeOf(t), Offset: offset, IsPointer: ir.Is[*llvm.PointerType](t), IsVector: ir.Is[*ir.VectorType](t)})
	}
}

// leavesOf lists the leaves of the type of a value.
func (f *function) leavesOf(t ir.Type) []leaf {
	leaves, known := f.leaves[t]
	if known {
		return leaves
	}
	f.eachLeaf(t, 0, func(l leaf) {
		leaves = append(leaves, l)
		if len(leaves) > maxLeaves {
			fail(f.op, "has a value with more than %d scalars and vectors in it", maxLeaves)
		}
	})
	if f.leaves == nil {
		f.leaves = map[ir.Type][]leaf{}
	}
	f.leaves[t] = leaves
	return leaves
}

// leafRange returns the first leaf of the member at a position, and how many it has.
func (f *function) leafRange(t ir.Type, position []int64) (first, count int) {
	for _, index := range position {
		member := llvm.Indexed(t, index)
		if record, ok := t.(*llvm.StructType); ok {
			for _, earlier := range record.Fields[:index] {
				first += f.countLeaves(earlier)
			}
		} else {
			first += int(index) * f.countLeaves(member)
		}
		t = member
	}
	return first, f.countLeaves(t)
}

func (f *function) countLeaves(t ir.Type) int {
	switch t.(type) {
	case *llvm.StructType, *llvm.ArrayType:
		return len(f.leavesOf(t))
	}
	return 1
}
