package ir

import (
	"reflect"
	"slices"
)

// checkedTraits are those that restrict an op by itself.
const checkedTraits = Terminator | Symbol | Elementwise | SameShape | SameElementType

func verifyTraits(op *Op) error {
	if op.Has(Terminator) && op.next != nil {
		return op.Errorf("is a terminator, so it must be the last op of its block")
	}
	if op.Has(Symbol) {
		if err := verifySymbol(op); err != nil {
			return err
		}
	}
	if op.Def.Traits&(Elementwise|SameShape|SameElementType) == 0 || !anyDifferentTypes(op) {
		return nil
	}
	values := slices.Concat(op.Operands(), op.Results())
	for _, v := range values[1:] {
		if op.Has(SameShape) && !CompatibleShapes(v.typ, values[0].typ) {
			return op.Errorf("needs operands and results of one shape, but has %v and %v", values[0].typ, v.typ)
		}
		if op.Has(SameElementType) && ElemOf(v.typ) != ElemOf(values[0].typ) {
			return op.Errorf("needs operands and results of one element type, but has %v and %v", values[0].typ, v.typ)
		}
	}
	if op.Has(Elementwise) {
		return verifyElementwise(op, values)
	}
	return nil
}

// anyDifferentTypes reports whether the op has values whose shapes or elements could disagree.
func anyDifferentTypes(op *Op) bool {
	var first Type
	differ, shaped := false, false
	for _, values := range [...][]*Value{op.Operands(), op.Results()} {
		for _, v := range values {
			if first == nil {
				first = v.typ
			}
			differ = differ || v.typ != first
			shaped = shaped || ShapeOf(v.typ) != nil
		}
	}
	return differ && (shaped || op.Has(SameElementType))
}

func verifyElementwise(op *Op, values []*Value) error {
	isMappable := func(v *Value) bool { return Is[*VectorType](v.typ) || Is[*TensorType](v.typ) }
	first := slices.IndexFunc(values, isMappable)
	if first < 0 {
		return nil
	}
	model := values[first].typ
	if first >= op.NumOperands() {
		return op.Errorf("has a result of type %v, so it needs a vector or tensor operand", model)
	}
	for i, v := range values {
		if !isMappable(v) && i < op.NumOperands() {
			continue
		}
		if reflect.TypeOf(v.typ) != reflect.TypeOf(model) || !CompatibleShapes(v.typ, model) {
			return op.Errorf("works element by element, so %v and %v must be of one kind and shape", model, v.typ)
		}
	}
	return nil
}
