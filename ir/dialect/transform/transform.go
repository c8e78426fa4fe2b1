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
	"github.com/irscope/irscope/ir/intern"
	"github.com/irscope/irscope/ir/syntax"
)

var ops ir.OpList

// Dialect is the transform dialect.
var Dialect = ir.NewDialect(ir.Dialect{
	Name:    "transform",
	Summary: "Schedules: ops that match, tile, fuse and vectorize the ops of a program.",
	Ops:     &ops,
	Syntax:  typeSyntax{},
})

// A Sort is what the values of a [Type] stand for.
type Sort uint8

// The sorts.
const (
	Ops Sort = iota
	Values
	Params
)

// A Type is that of a handle or a parameter.
type Type struct {
	ir.TypeBase
	Sort Sort
	Op   string  // if not "", the name of each op
	Of   ir.Type // if not nil, the type of each parameter
}

var (
	types     intern.Table[Type]
	mnemonics = [...]string{Ops: "any_op", Values: "any_value", Params: "any_param"}
)

func newType(sort Sort, op string, of ir.Type) *Type {
	return types.Get(intern.NewKey().Int(int64(sort)).Text(op).Ref(of),
		func() *Type { return &Type{Sort: sort, Op: strings.Clone(op), Of: of} })
}

func (t *Type) String() string { return ir.Text(t) }

func (t *Type) Write(w *ir.Writer) {
	switch w.Str("!transform."); {
	case t.Op != "":
		w.Str("op<")
		w.Quoted(t.Op)
		w.Str(">")
	case t.Of != nil:
		w.Str("param<")
		w.Type(t.Of)
		w.Str(">")
	default:
		w.Str(mnemonics[t.Sort])
	}
}

type typeSyntax struct{}

func (typeSyntax) ParseType(p *syntax.Parser, mnemonic string) (t ir.Type) {
	for sort, name := range mnemonics {
		if mnemonic == name {
			return newType(Sort(sort), "", nil)
		}
	}
	switch mnemonic {
	case "op":
		p.Expect("<")
		t = newType(Ops, p.StringLiteral(), nil)
	case "param":
		p.Expect("<")
		t = newType(Params, "", p.TypeOf(ir.AnyInt))
	default:
		return nil
	}
	p.Expect(">")
	return t
}

func ofSort(desc string, sort Sort) ir.Constraint {
	return ir.Such(desc, func(t ir.Type) bool { return ir.Is[*Type](t) && t.(*Type).Sort == sort })
}

var (
	opHandle    = ofSort("a handle to ops", Ops)
	valueHandle = ofSort("a handle to values", Values)
	parameter   = ofSort("a parameter", Params)
	anyHandle   = ir.Such("a handle or parameter", func(t ir.Type) bool { return ir.Is[*Type](t) })
)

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
