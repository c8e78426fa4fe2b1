package lower

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/memref"
)

// A buffer gives each number whole bytes of its own, while LLVM packs the lanes of a vector bit by bit. The two
// agree only for numbers that fill their bytes. Any other vector is widened on its way to memory, and narrowed again:
//
//	vector.load %m[%i] : memref<8xi1>, vector<4xi1>
//
//	%bytes = llvm.load %address : !llvm.ptr -> vector<4xi8>
//	%lanes = llvm.trunc %bytes : vector<4xi8> to vector<4xi1>
//
// The elements of a buffer of vectors are kept so too, since vector.type_cast and memref.view show them as numbers.

// StoredType returns the type of LLVM that a value of type t has in a buffer.
func (l Rewriter) StoredType(t ir.Type) ir.Type {
	if ir.Is[*ir.VectorType](t) {
		lane := l.ConvertType(ir.ElemOf(t))
		if room := int(8 * memref.NumberBytes(lane)); room > ir.Width(lane) {
			t = ir.WithElem(t, ir.Int(room))
		}
	}
	return l.ConvertType(t)
}

// ToStored returns the converted value of v as a buffer holds it.
func (l Rewriter) ToStored(v *ir.Value) *ir.Value {
	return l.withLanes(l.Converted(v), l.StoredType(v.Type()))
}

// FromStored is the inverse of [Rewriter.ToStored], for a value whose type was t before it was converted.
func (l Rewriter) FromStored(stored *ir.Value, t ir.Type) *ir.Value {
	return l.withLanes(stored, l.ConvertType(t))
}

// withLanes widens or narrows the bits in each lane of a vector, or of nested arrays of them, to give it type t.
func (l Rewriter) withLanes(v *ir.Value, t ir.Type) *ir.Value {
	if v.Type() == t {
		return v
	}
	if rows, ok := t.(*llvm.ArrayType); ok {
		result := l.MakeAs(llvm.Poison, t)
		for row := range rows.Len {
			result = l.InsertValue(result, l.withLanes(l.ExtractValue(v, row), rows.Elem), row)
		}
		return result
	}
	bitsOf := func(t ir.Type) ir.Type { return ir.WithElem(t, ir.Int(ir.Width(ir.ElemOf(t)))) }
	bits := l.Reinterpret(v, bitsOf(v.Type()))
	return l.Reinterpret(l.Resize(bits, bitsOf(t), llvm.ZExt), t)
}
