package transform

// This file has the parts of which the definition of a step is made.

import (
	"strings"

	"github.com/irscope/irscope/ir"
)

// Reads is a handle whose payload ops a step only looks at.
func Reads(name string) ir.Param { return ir.Param{Name: name, Type: OpHandle, Effect: ir.Read} }

// Edits is a handle whose payload ops a step changes, but leaves in place.
func Edits(name string) ir.Param {
	return ir.Param{Name: name, Type: OpHandle, Effect: ir.Read | ir.Write}
}

// Consumes is a handle whose payload ops a step may erase. No later step may use a handle to them, or into them.
func Consumes(name string) ir.Param {
	return ir.Param{Name: name, Type: OpHandle, Effect: ir.Read | ir.Write | ir.Free}
}

// Several is any number of handles or parameters.
func Several(name string, effect ir.EffectKind) ir.Param {
	return ir.Param{Name: name, Type: AnyHandle, Arity: ir.Variadic, Effect: effect}
}

// Handles are the results of a step. A name that ends in "..." stands for any number of them.
func Handles(names ...string) (results []ir.Param) {
	for _, name := range names {
		if list, ok := strings.CutSuffix(name, "..."); ok {
			results = append(results, Several(list, ir.Allocate))
		} else {
			results = append(results, ir.Param{Name: name, Type: OpHandle, Effect: ir.Allocate})
		}
	}
	return results
}

// preset is an attribute that has a value when it is not written.
func preset(name string, kind ir.AttrKind, value ir.Attr) ir.AttrParam {
	return ir.AttrParam{Name: name, Kind: kind, Default: value}
}

// Boolean is an option that is true or false.
func Boolean(name string, byDefault bool) ir.AttrParam {
	return preset(name, ir.BoolKind, ir.NewBool(byDefault))
}

// Integer is an option that holds a number.
func Integer(name string, byDefault int64) ir.AttrParam {
	return preset(name, ir.I64Kind, ir.NewInt(ir.I64, byDefault))
}

// Choice is an option that holds one of some keywords, which [Chosen] reads.
func Choice(name string, byDefault int64, cases ...string) ir.AttrParam {
	return preset(name, oneOf(cases...), ir.NewInt(ir.I32, byDefault))
}

// Chosen returns the keyword that an op has for a [Choice].
func Chosen(op *ir.Op, choice ir.AttrParam) string {
	return choice.Kind.Enum.Keywords(op.IntAttr(choice.Name))
}

func list(name string) ir.AttrParam { return preset(name, ir.I64List, ir.NewArray()) }

func array(name string) ir.AttrParam {
	return ir.AttrParam{Name: name, Kind: ir.I64Array, Default: ir.NewDenseArray(ir.I64), Optional: true}
}

func optional(name string, kind ir.AttrKind) ir.AttrParam {
	return ir.AttrParam{Name: name, Kind: kind, Optional: true}
}

func oneOf(cases ...string) ir.AttrKind { return (&ir.Enum{Storage: ir.I32, Cases: cases}).Kind() }

const (
	signature  = " attr-dict `:` functional-type(operands, results)"
	targetType = " attr-dict `:` type($target)"
)

// NewStep completes the definition of transform.NAME, whose first input is the handle "target", and returns it.
// target is [Reads], [Edits] or [Consumes]. The format, if def has none, is the handle, the attributes and the types.
func NewStep(name, summary string, target func(string) ir.Param, def *ir.OpDef) *ir.OpDef {
	def.Name = Name + "." + name
	def.Summary = summary
	def.Inputs = append([]ir.Param{target("target")}, def.Inputs...)
	switch {
	case def.Format != "":
	case len(def.Results) > 0:
		def.Format = "$target" + signature
	default:
		def.Format = "$target" + targetType
	}
	if def.View == nil {
		def.View = ir.ViewAs[StepOp]
	}
	return def
}

func define(name, summary string, target func(string) ir.Param, def *ir.OpDef) *ir.OpDef {
	return ops.Add(NewStep(name, summary, target, def))
}

// StepOp is a view of any op from [NewStep]. A step that has something more to read wraps it in a view of its own.
type StepOp struct{ *ir.Op }

// ViewAs is the View of a step whose view T wraps a [StepOp].
func ViewAs[T ~struct{ StepOp }](op *ir.Op) any { return T{StepOp{op}} }

// ResultName names the results of an op that has several after its definition.
func (s StepOp) ResultName(i int) string {
	if len(s.Def.Results) < 2 {
		return ""
	}
	for group, param := range s.Def.Results {
		if results := s.ResultGroup(group); len(results) > 0 && results[0].Index() == i {
			return param.Name
		}
	}
	return ""
}
