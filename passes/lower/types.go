package lower

import (
	"math/bits"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/memref"
)

// convertType returns the type of LLVM that stands for t, or nil.
func (s *settings) convertType(t ir.Type) ir.Type {
	switch t := t.(type) {
	case *llvm.StructType:
		return s.structType(t)
	case *llvm.ArrayType:
		if elem := s.convertType(t.Elem); elem != nil {
			return llvm.Array(t.Len, elem)
		}
		return nil
	case *ir.IntType:
		return ir.Int(t.Width)
	case *ir.FloatType:
		if t.Format.Width <= 8 { // LLVM can only move the bits of these
			return ir.Int(t.Format.Width)
		}
	case *ir.ComplexType:
		if part := s.convertType(t.Elem); part != nil {
			return llvm.Struct(part, part)
		}
	case *ir.FunctionType:
		return llvm.Ptr
	case *ir.VectorType:
		return s.vectorType(t)
	case *ir.MemRefType:
		return s.descriptorType(t)
	}
	switch {
	case t == ir.Index:
		return s.indexType
	case llvm.IsType(t):
		return t
	}
	return nil
}

// structType converts the fields of a struct. If that changes a named one, it gets a new name.
func (s *settings) structType(t *llvm.StructType) ir.Type {
	converted := *t
	converted.Fields = nil
	for _, field := range t.Fields {
		converted.Fields = append(converted.Fields, s.convertType(field))
	}
	if slices.Contains(converted.Fields, nil) {
		return nil
	}
	if t.Name != "" && !slices.Equal(t.Fields, converted.Fields) {
		converted.Name = "_Converted." + t.Name
	}
	return llvm.NewStruct(converted)
}

// vectorType returns nested arrays of the vector's rows. An array's length can't be scalable.
func (s *settings) vectorType(t *ir.VectorType) ir.Type {
	elem, last := s.convertType(t.Elem), t.Rank()-1
	switch {
	case elem == nil, t.Scalable != nil && slices.Contains(t.Scalable[:last], true):
		return nil
	case t.Rank() == 0:
		return ir.Vector([]int64{1}, elem)
	}
	return nestedArrays(t.Shape[:last], ir.WithElem(t.Dims(last, last+1), elem))
}

func nestedArrays(shape []int64, elem ir.Type) ir.Type {
	for _, size := range slices.Backward(shape) {
		elem = llvm.Array(size, elem)
	}
	return elem
}

// descriptorType returns the struct that stands for a memref: see [descriptor] and [unranked].
func (s *settings) descriptorType(t *ir.MemRefType) ir.Type {
	pointer := pointerType(t)
	switch {
	case pointer == nil || s.convertType(t.Elem) == nil:
		return nil
	case t.Unranked:
		return llvm.Struct(s.indexType, llvm.Ptr)
	case !ir.StridedMemRef.Admits(t):
		return nil
	case t.Rank() == 0:
		return llvm.Struct(pointer, pointer, s.indexType)
	}
	perDim := llvm.Array(int64(t.Rank()), s.indexType)
	return llvm.Struct(pointer, pointer, s.indexType, perDim, perDim)
}

// pointerType returns the type of pointers into a memref, or nil if its memory space is not a plain number.
func pointerType(t *ir.MemRefType) ir.Type {
	if t.Space == nil {
		return llvm.Ptr
	}
	if space, ok := t.Space.(*ir.IntAttr); ok && ir.SignlessOrIndex.Admits(space.Type()) {
		return llvm.Pointer(space.Int64())
	}
	return nil
}

// byteSize returns the room that a value of a converted type takes, if its parts need no padding.
func byteSize(t ir.Type) (size int64) {
	switch t := t.(type) {
	case *llvm.PointerType:
		return pointerBytes
	case *llvm.ArrayType:
		return t.Len * byteSize(t.Elem)
	case *llvm.StructType:
		for _, field := range t.Fields {
			size += byteSize(field)
		}
		return size
	case *ir.VectorType:
		return powerOfTwoAbove((t.Count()*int64(ir.Width(t.Elem)) + 7) / 8)
	}
	return memref.NumberBytes(t)
}

// alignmentOf returns the alignment that LLVM prefers for a converted type.
func alignmentOf(t ir.Type) int64 {
	if array, ok := t.(*llvm.ArrayType); ok {
		return alignmentOf(array.Elem)
	}
	return powerOfTwoAbove(byteSize(t))
}

const pointerBytes = 8

// powerOfTwoAbove returns the least power of two that is at least n.
func powerOfTwoAbove(n int64) int64 { return 1 << bits.Len64(uint64(max(n, 1)-1)) }
