// Package transform defines schedules: IR that says how to transform other IR,
// the payload. Its values are handles, which point at payload ops or values,
// and parameters, which hold attributes. Package passes/transform runs it.
//
// The effect that a definition declares on a handle says what the op does:
// it reads the payload, changes it, or consumes the handle, which frees it.
package transform

import (
	"strings"

	"github.com/irscope/irscope/ir"
)

var ops ir.OpList

// Dialect is the transform dialect.
var Dialect = ir.NewDialect(ir.Dialect{
	Name:    "transform",
	Summary: "Schedules: ops that match, tile, fuse and vectorize the ops of a program.",
	Ops:     &ops,
	Types:   []*ir.TypeDef{AnyOpType, OpType, AnyValueType, AnyParamType, ParamType},
})

// These make the inputs and results of definitions.

func reads(name string) ir.Param { return ir.Param{Name: name, Type: opHandle, Effect: ir.Read} }
func edits(name string) ir.Param {
	return ir.Param{Name: name, Type: opHandle, Effect: ir.Read | ir.Write}
}

func consumes(name string) ir.Param {
	return ir.Param{Name: name, Type: opHandle, Effect: ir.Read | ir.Write | ir.Free}
}

func several(name string, effect ir.EffectKind) ir.Param {
	return ir.Param{Name: name, Type: anyHandle, Arity: ir.Variadic, Effect: effect}
}

func handles(names ...string) (results []ir.Param) {
	for _, name := range names {
		if list, ok := strings.CutSuffix(name, "..."); ok {
			results = append(results, several(list, ir.Allocate))
		} else {
			results = append(results, ir.Param{Name: name, Type: opHandle, Effect: ir.Allocate})
		}
	}
	return results
}

// preset is an attribute that has a value when it is not written.
func preset(name string, kind ir.AttrKind, value ir.Attr) ir.AttrParam {
	return ir.AttrParam{Name: name, Kind: kind, Default: value}
}

func boolean(name string, value bool) ir.AttrParam {
	return preset(name, ir.BoolKind, ir.NewBool(value))
}
func integer(name string, value int64) ir.AttrParam {
	return preset(name, ir.I64Kind, ir.NewInt(ir.I64, value))
}
func list(name string) ir.AttrParam { return preset(name, ir.I64List, ir.NewArray()) }

func array(name string) ir.AttrParam {
	return ir.AttrParam{Name: name, Kind: ir.I64Array, Default: ir.NewDenseArray(ir.I64), Optional: true}
}

func optional(name string, kind ir.AttrKind) ir.AttrParam {
	return ir.AttrParam{Name: name, Kind: kind, Optional: true}
}

func choice(cases ...string) ir.AttrKind { return (&ir.Enum{Storage: ir.I32, Cases: cases}).Kind() }

const (
	signature  = " attr-dict `:` functional-type(operands, results)"
	targetType = " attr-dict `:` type($target)"
)

// define adds an op on one handle, "target". Its format, if it has none, is the handle and the types.
func define(name, summary string, target func(string) ir.Param, def *ir.OpDef) *ir.OpDef {
	def.Name, def.Summary, def.Inputs = "transform."+name, summary, append([]ir.Param{target("target")}, def.Inputs...)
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
	return ops.Add(def)
}

// StepOp is a view of any op of a schedule that has no view of its own.
type StepOp struct{ *ir.Op }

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
