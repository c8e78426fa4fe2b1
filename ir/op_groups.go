package ir

import "slices"

// An op keeps its operands in one list, and its definition divides them into groups, one for each input. With at most one
// input of variable length, the count says where each group lies. With more, the op keeps their sizes in a property:
//
//	memref.alloc(%n, %m)[%s]     operands %n, %m, %s     operandSegmentSizes = [2, 1]

// SegmentSizes names the property that holds the size of each group of
// operands, which ops with several optional or variadic inputs need.
const SegmentSizes = "operandSegmentSizes"

// InputRange returns the positions of the operands that make up Def.Inputs[group].
func (op *Op) InputRange(group int) (start, end int) {
	if !op.Def.segmented {
		return groupRange(op.Def.Inputs, op.Def.variableInputs, group, op.NumOperands())
	}
	sizes := op.Properties()[len(op.Def.Attrs)-1].(*DenseArrayAttr).Values
	for _, size := range sizes[:group] {
		start += int(size)
	}
	return start, start + int(sizes[group])
}

// groupRange divides count values among params, whose variable ones share equally what the others leave.
func groupRange(params []Param, variable, group, count int) (start, end int) {
	if variable == 0 {
		return group, group + 1
	}
	share := (count - (len(params) - variable)) / variable
	for _, param := range params[:group+1] {
		start = end
		if param.Arity == One {
			end++
		} else {
			end += share
		}
	}
	return start, end
}

// InputGroup returns the operands that make up Def.Inputs[group].
func (op *Op) InputGroup(group int) []*Value {
	start, end := op.InputRange(group)
	return op.Operands()[start:end:end]
}

// ResultGroup returns the results that make up Def.Results[group].
func (op *Op) ResultGroup(group int) []*Value {
	start, end := groupRange(op.Def.Results, op.Def.variableResults, group, op.NumResults())
	return op.Results()[start:end:end]
}

// Inputs returns the operands of the named input.
func (op *Op) Inputs(name string) []*Value { return op.InputGroup(op.Def.mustInput(name)) }

// Input returns the operand of the named input, or nil if it is optional and absent.
func (op *Op) Input(name string) *Value {
	if group := op.Inputs(name); len(group) > 0 {
		return group[0]
	}
	return nil
}

// SetInputs replaces the operands of the named input.
func (op *Op) SetInputs(name string, values ...*Value) {
	group := op.Def.mustInput(name)
	start, end := op.InputRange(group)
	if len(values) == end-start {
		for i, v := range slices.Clone(values) {
			op.SetOperand(start+i, v)
		}
		return
	}
	op.SetOperands(slices.Concat(op.Operands()[:start], values, op.Operands()[end:]))
	if op.Def.segmented {
		sizes := slices.Clone(op.IntsAttr(SegmentSizes))
		sizes[group] = int64(len(values))
		op.SetAttr(SegmentSizes, NewDenseArray(I32, sizes...))
	}
}

// Maybe returns the group for an optional input: empty if v is nil.
func Maybe(v *Value) []*Value {
	if v == nil {
		return nil
	}
	return []*Value{v}
}
