package lower

import (
	"math/bits"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/memref"
)

// convertType returns the type of LLVM that stands for t, or nil.
func (j *job) convertType(t ir.Type) ir.Type {
	switch t := t.(type) {
	case *llvm.StructType:
		return j.structType(t)
	case *llvm.ArrayType:
		if elem := j.convertType(t.Elem); elem != nil {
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
		if part := j.convertType(t.Elem); part != nil {
			return llvm.Struct(part, part)
		}
	case *ir.FunctionType:
		return llvm.Ptr
	case *ir.VectorType:
		return j.vectorType(t)
	case *ir.MemRefType:
		return j.descriptorType(t)
	case *ir.DialectType:
		if convert := j.types[t.Def]; convert != nil {
			return j.dialectType(t, convert)
		}
	}
	switch {
	case t == ir.Index:
		return j.indexType
	case llvm.IsType(t):
		return t
	}
	return nil
}

// dialectType converts a type as its dialect's bundle says.
func (j *job) dialectType(t *ir.DialectType, convert TypeConverter) ir.Type {
	standIn := convert(t)
	if standIn == nil || standIn == ir.Type(t) || isUnranked(standIn) {
		return nil
	}
	return j.convertType(standIn)
}

// structType converts the fields of a struct. If that changes a named one, it gets a new name.
func (j *job) structType(t *llvm.StructType) ir.Type {
	converted := *t
	converted.Fields = nil
	for _, field := range t.Fields {
		converted.Fields = append(converted.Fields, j.convertType(field))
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
func (j *job) vectorType(t *ir.VectorType) ir.Type {
	elem, last := j.convertType(t.Elem), t.Rank()-1
	hasScalableRowCount := t.Scalable != nil && slices.Contains(t.Scalable[:last], true)
	fitsInALane := ir.Is[*ir.IntType](elem) || ir.Is[*ir.FloatType](elem) || ir.Is[*llvm.PointerType](elem)
	switch {
	case !fitsInALane || hasScalableRowCount:
		return nil
	case t.Rank() == 0:
		return ir.Vector([]int64{1}, elem)
	}
	return NestedArrays(t.Shape[:last], ir.WithElem(t.Dims(last, last+1), elem))
}

// NestedArrays returns an array type for each dimension of a shape, one within the other.
func NestedArrays(shape []int64, elem ir.Type) ir.Type {
	for _, size := range slices.Backward(shape) {
		elem = llvm.Array(size, elem)
	}
	return elem
}

// descriptorType returns the struct that stands for a memref: see descriptor.go.
func (j *job) descriptorType(t *ir.MemRefType) ir.Type {
	pointer := PointerType(t)
	switch {
	case pointer == nil || j.convertType(t.Elem) == nil:
		return nil
	case t.Unranked:
		return llvm.Struct(j.indexType, llvm.Ptr)
	case !ir.StridedMemRef.Admits(t):
		return nil
	case t.Rank() == 0:
		return llvm.Struct(pointer, pointer, j.indexType)
	}
	perDim := llvm.Array(int64(t.Rank()), j.indexType)
	return llvm.Struct(pointer, pointer, j.indexType, perDim, perDim)
}

// PointerType returns the type of pointers into a memref, or nil if its memory space is not a plain number.
func PointerType(t *ir.MemRefType) ir.Type {
	if t.Space == nil {
		return llvm.Ptr
	}
	if space, ok := t.Space.(*ir.IntAttr); ok && ir.SignlessOrIndex.Admits(space.Type()) {
		return llvm.Pointer(space.Int64())
	}
	return nil
}

// ByteSize returns the room that a value of a converted type takes, if its parts need no padding.
func ByteSize(t ir.Type) (size int64) {
	switch t := t.(type) {
	case *llvm.PointerType:
		return PointerBytes
	case *llvm.ArrayType:
		return t.Len * ByteSize(t.Elem)
	case *llvm.StructType:
		for _, field := range t.Fields {
			size += ByteSize(field)
		}
		return size
	case *ir.VectorType:
		packedBits := t.Count() * int64(ir.Width(t.Elem))
		return PowerOfTwoAbove((packedBits + 7) / 8)
	}
	return memref.NumberBytes(t)
}

// AlignmentOf returns the alignment that LLVM prefers for a converted type.
func AlignmentOf(t ir.Type) int64 {
	if array, ok := t.(*llvm.ArrayType); ok {
		return AlignmentOf(array.Elem)
	}
	return PowerOfTwoAbove(ByteSize(t))
}

// PointerBytes is the size of a pointer in memory.
const PointerBytes = 8

// PowerOfTwoAbove returns the least power of two that is at least n.
func PowerOfTwoAbove(n int64) int64 { return 1 << bits.Len64(uint64(max(n, 1)-1)) }
