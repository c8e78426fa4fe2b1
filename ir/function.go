package ir

import (
	"slices"
	"strings"
)

// The attributes that every [Callable] has.
const (
	FunctionTypeAttr = "function_type"
	ArgAttrs         = "arg_attrs" // a dictionary for each argument; absent if all are empty
	ResultAttrs      = "res_attrs"
)

// FunctionAttrs returns the properties of an op that is written as func.func is.
func FunctionAttrs() []AttrParam {
	holdsFunction := func(a Attr) bool { return Is[*TypeAttr](a) && Is[*FunctionType](a.(*TypeAttr).Value) }
	return []AttrParam{
		{Name: SymName, Kind: SymbolName},
		{Name: FunctionTypeAttr, Kind: AttrSuch("a function type", holdsFunction)},
		{Name: SymVisibility, Kind: StringKind, Optional: true},
		{Name: ArgAttrs, Kind: DictList, Optional: true},
		{Name: ResultAttrs, Kind: DictList, Optional: true},
	}
}

// DictsIfAny returns an array of dictionaries, or nil if they are all empty.
func DictsIfAny(dicts []Attr) Attr {
	if !slices.ContainsFunc(dicts, func(a Attr) bool { return len(a.(*DictAttr).entries) > 0 }) {
		return nil
	}
	return NewArray(dicts...)
}

// ArgAttrsOf returns the attributes of argument i of a function or call, or nil.
func ArgAttrsOf(op *Op, i int) *DictAttr { return dictAt(op.ArrayAttr(ArgAttrs), i) }

// ResultAttrsOf returns the attributes of result i of a function or call, or nil.
func ResultAttrsOf(op *Op, i int) *DictAttr { return dictAt(op.ArrayAttr(ResultAttrs), i) }

func dictAt(dicts []Attr, i int) *DictAttr {
	if i >= len(dicts) {
		return nil
	}
	return dicts[i].(*DictAttr)
}

// VerifyFunction checks that a function's body and attributes fit its signature.
func VerifyFunction(op *Op, inputs, results []Type) error {
	if err := verifyDicts(op, ArgAttrs, len(inputs)); err != nil {
		return err
	}
	if err := verifyDicts(op, ResultAttrs, len(results)); err != nil {
		return err
	}
	if body := op.Body(); body != nil && !HaveTypes(body.args, inputs) {
		return op.Errorf("takes %v, but its entry block has arguments %v", inputs, TypesOf(body.args))
	}
	return nil
}

// verifyDicts checks the attributes of a function's arguments, or those of its results.
func verifyDicts(op *Op, name string, want int) error {
	dicts := op.ArrayAttr(name)
	if op.HasAttr(name) && len(dicts) != want {
		return op.Errorf("has %d dictionaries in '%s', but its signature needs %d", len(dicts), name, want)
	}
	for _, dict := range dicts {
		for _, entry := range dict.(*DictAttr).entries {
			if !strings.Contains(entry.Name, ".") {
				return op.Errorf("has '%s' on an argument or result; such a name needs a dialect's prefix", entry.Name)
			}
		}
	}
	return nil
}
