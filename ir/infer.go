package ir

// InferTypes appends the result types that the op's operands and attributes
// imply. Optional and variadic results that nothing implies are left out.
func (op *Op) InferTypes(types []Type) ([]Type, error) {
	if inferrer, ok := As[TypeInferrer](op); ok {
		inferred, err := inferrer.InferResults()
		return append(types, inferred...), err
	}
	for i := range op.Def.Results {
		if param := &op.Def.Results[i]; param.Arity == One {
			t := op.inferResult(param)
			if t == nil {
				return nil, op.Errorf("needs a type for its result '%s'", param.Name)
			}
			types = append(types, t)
		}
	}
	return types, nil
}

func (op *Op) inferResult(result *Param) Type {
	if result.Type.Exactly != nil {
		return result.Type.Exactly
	}
	if from := result.Type.From; from != "" {
		if i := op.Def.ResultIndex(from); i >= 0 && op.Def.InputIndex(from) < 0 {
			return result.Type.Follow(op.inferResult(&op.Def.Results[i]))
		}
		return result.Type.Follow(op.typeNamed(from))
	}
	for i := range op.Def.Inputs {
		if input := &op.Def.Inputs[i]; input.Type.From == result.Name && input.Type.Derive == nil {
			return op.typeNamed(input.Name)
		}
	}
	return nil
}

// typeNamed returns the type of an input, result or attribute, or nil if it is absent.
func (op *Op) typeNamed(name string) Type {
	var group []*Value
	if i := op.Def.InputIndex(name); i >= 0 {
		group = op.InputGroup(i)
	} else if i := op.Def.ResultIndex(name); i >= 0 && op.numResults > 0 {
		group = op.ResultGroup(i)
	} else if typed, ok := op.Attr(name).(TypedAttr); ok {
		return typed.Type()
	}
	if len(group) == 0 {
		return nil
	}
	return group[0].typ
}
