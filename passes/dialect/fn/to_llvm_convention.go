package fn

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/passes/lower"
)

// A convention says in what form values go into a function and come out of it. Only memrefs need any care.
type convention struct {
	lower.Rewriter
	bare bool // a memref is one pointer
}

// conventionOf returns the convention of a function, which may be nil if it is not known.
func conventionOf(l lower.Rewriter, function *ir.Op) convention {
	asksForBare := function != nil && function.HasAttr(fn.BarePointersAttr)
	return convention{l, asksForBare || l.Bool(barePointers)}
}

// passedType returns the one type as which a function returns a value of type t, or nil.
func (c convention) passedType(t ir.Type) ir.Type {
	converted := c.ConvertType(t)
	buffer, isBuffer := t.(*ir.MemRefType)
	if !isBuffer || !c.bare || converted == nil {
		return converted
	}
	strides, offset, _ := buffer.Strides()
	hasStaticLayout := offset != ir.Dynamic && ir.CountDynamic(strides) == 0
	if !buffer.IsStatic() || !hasStaticLayout {
		return nil
	}
	return lower.PointerType(buffer)
}

// passedTypes applies passedType to a list, and declines if it fails.
func (c convention) passedTypes(types []ir.Type) (passed []ir.Type, ok bool) {
	for _, t := range types {
		if c.ConvertType(t) == nil {
			return nil, c.Decline("the type %v has no conversion", t)
		}
		converted := c.passedType(t)
		if converted == nil {
			return nil, c.Decline("this calling convention can't pass %v", t)
		}
		passed = append(passed, converted)
	}
	return passed, true
}

func (c convention) canPass(signature *ir.FunctionType) bool {
	return !slices.ContainsFunc(slices.Concat(signature.Inputs, signature.Results), func(t ir.Type) bool { return c.passedType(t) == nil })
}

// returnedType returns the type that holds all of a function's converted results.
func returnedType(results []ir.Type) ir.Type {
	switch len(results) {
	case 0:
		return llvm.Void
	case 1:
		return results[0]
	}
	return llvm.Struct(results...)
}

// appendPassed appends the arguments that pass v, a converted value of type t.
func (c convention) appendPassed(args []*ir.Value, t ir.Type, v *ir.Value) []*ir.Value {
	switch {
	case !ir.Is[*ir.MemRefType](t):
		return append(args, v)
	case c.bare:
		return append(args, c.ExtractValue(v, lower.AlignedField))
	}
	return append(args, c.Fields(v)...)
}

// received is the inverse of [convention.appendPassed].
func (c convention) received(t ir.Type, parts []*ir.Value) *ir.Value {
	buffer, isBuffer := t.(*ir.MemRefType)
	switch {
	case !isBuffer:
		return parts[0]
	case c.bare:
		return c.DescribeStatic(buffer, parts[0], parts[0])
	case buffer.Unranked:
		return llvm.Pack(&c.Builder, c.ConvertType(t), parts...)
	}
	return c.Pack(c.ConvertType(t), lower.DescriptorOf(parts))
}

// returned inserts what a function returns for v, a converted value of type t.
func (c convention) returned(t ir.Type, v *ir.Value) *ir.Value {
	buffer, isBuffer := t.(*ir.MemRefType)
	switch {
	case !isBuffer:
		return v
	case c.bare:
		return c.ExtractValue(v, lower.AllocatedField) // the caller may have to free it
	case buffer.Unranked:
		return c.copyToHeap(v)
	}
	return v
}

// gotBack is the inverse of [convention.returned].
func (c convention) gotBack(t ir.Type, v *ir.Value) *ir.Value {
	buffer, isBuffer := t.(*ir.MemRefType)
	switch {
	case !isBuffer:
		return v
	case c.bare:
		return c.DescribeStatic(buffer, v, v)
	case buffer.Unranked:
		return c.moveToStack(v)
	}
	return v
}

// copyToHeap copies an unranked memref's descriptor, so that it outlives the function that returns it.
func (c convention) copyToHeap(unranked *ir.Value) *ir.Value {
	bytes := c.DescriptorBytes(unranked)
	heap := c.CallLibrary("malloc", llvm.Ptr, bytes)
	c.Do(llvm.Memcpy, heap, c.ExtractValue(unranked, lower.DescriptorField), bytes)
	return c.pointingTo(unranked, heap)
}

// moveToStack is what the caller does with that copy, so that nothing is left to free.
func (c convention) moveToStack(unranked *ir.Value) *ir.Value {
	bytes := c.DescriptorBytes(unranked)
	stack := c.DescriptorRoom(bytes)
	heap := c.ExtractValue(unranked, lower.DescriptorField)
	c.Do(llvm.Memcpy, stack, heap, bytes)
	c.CallLibrary("free", llvm.Void, heap)
	return c.pointingTo(unranked, stack)
}

func (c convention) pointingTo(unranked, descriptor *ir.Value) *ir.Value {
	return llvm.Pack(&c.Builder, unranked.Type(), c.ExtractValue(unranked, lower.RankField), descriptor)
}
