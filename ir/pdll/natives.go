package pdll

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/pdl"
	"github.com/irscope/irscope/ir/suggest"
)

// A Native is a constraint or helper that is written in Go. Either half of a pattern can call it.
//
//	pdll.Native{Name: "IsUnused", Doc: "Nothing uses the value.", Func: (*ir.Value).Unused}
type Native struct {
	Name, Doc string
	// Func is a function of one or more parts of the IR: *ir.Op, *ir.Value, ir.Type, ir.Attr, []*ir.Value or []ir.Type.
	// It returns a bool if it is a constraint. Otherwise it returns such a part, or nil if it has none, which in the
	// first half of a pattern ends the match. It must not change the IR.
	Func any
}

// handleTypes says which kind of handle stands for each kind of part.
var handleTypes = map[reflect.Type]ir.Type{
	reflect.TypeFor[*ir.Op]():      pdl.OperationType,
	reflect.TypeFor[*ir.Value]():   pdl.ValueType,
	reflect.TypeFor[ir.Type]():     pdl.TypeType,
	reflect.TypeFor[ir.Attr]():     pdl.AttributeType,
	reflect.TypeFor[[]*ir.Value](): pdl.ValueRange,
	reflect.TypeFor[[]ir.Type]():   pdl.TypeRange,
}

// A helper is a native whose signature has been read.
type helper struct {
	name     string
	function reflect.Value
	params   []ir.Type
	result   ir.Type // nil for a constraint
}

func newHelper(native Native) (*helper, error) {
	h := &helper{name: native.Name, function: reflect.ValueOf(native.Func)}
	malformed := fmt.Errorf("the helper %s is a %T, but must be a function from parts of the IR to a bool or a part",
		native.Name, native.Func)
	if h.function.Kind() != reflect.Func {
		return nil, malformed
	}
	signature := h.function.Type()
	if signature.NumIn() == 0 || signature.NumOut() != 1 || signature.IsVariadic() {
		return nil, malformed
	}
	for param := range signature.Ins() {
		if handleTypes[param] == nil {
			return nil, malformed
		}
		h.params = append(h.params, handleTypes[param])
	}
	h.result = handleTypes[signature.Out(0)]
	if h.result == nil && signature.Out(0) != reflect.TypeFor[bool]() {
		return nil, malformed
	}
	return h, nil
}

// call returns the helper's result, or true for a constraint that holds, or else nil.
func (h *helper) call(parts []any) any {
	args := make([]reflect.Value, len(parts))
	for i, part := range parts {
		args[i] = reflect.ValueOf(part)
	}
	result := h.function.Call(args)[0]
	if result.IsZero() {
		return nil
	}
	return result.Interface()
}

// helpers are the natives that patterns can call, by name.
type helpers map[string]*helper

// unknown words the error for a name that is not among them.
func (all helpers) unknown(name string) string {
	hint := suggest.Hint(name, slices.Sorted(maps.Keys(all)))
	return "there is no constraint or helper '" + name + "', and irscope runs no C++" + hint
}

// callNative runs a pdl.apply_native_constraint or pdl.apply_native_rewrite.
func (m *match) callNative(at *ir.Op, args []any) any {
	h := m.helpers[pdl.NativeName(at)]
	resultFits := at.NumResults() == 0 || ir.HaveTypes(at.Results(), []ir.Type{h.result})
	if !ir.HaveTypes(at.Operands(), h.params) || !resultFits {
		m.fault(at, "calls %s wrongly: it takes %v", h.name, h.params)
	}
	return h.call(args)
}
