package accessors

import (
	"fmt"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/expr"
)

// An accessor is one method, in pieces of Go.
type accessor struct {
	method, doc, result string
	// body is the quickest way to the value, and byName one that holds wherever the definition has put it.
	body, byName string
}

func accessorsOf(def *ir.OpDef) (all []accessor) {
	positionIsFixed := true
	for i, input := range def.Inputs {
		positionIsFixed = positionIsFixed && input.Arity == ir.One
		if input.Name == "operand" || input.Name == "operands" {
			continue // an *ir.Op has these already
		}
		a := ofInput(input)
		a.body = a.byName
		if positionIsFixed {
			a.body = fmt.Sprintf("op.Operand(%d)", i)
		}
		all = append(all, a)
	}
	for _, attr := range def.Attrs {
		if attr.Name != ir.SegmentSizes {
			all = append(all, ofAttr(attr))
		}
	}
	return all
}

func ofInput(input ir.Param) accessor {
	a := accessor{
		method: methodName(input.Name, "Value"), doc: "the operand '" + input.Name + "'",
		result: "*ir.Value", byName: fmt.Sprintf("op.Input(%q)", input.Name),
	}
	switch input.Arity {
	case ir.Optional:
		a.doc += ", or nil"
	case ir.Variadic:
		a.method, a.doc = methodName(input.Name, "List"), "the operands '"+input.Name+"'"
		a.result, a.byName = "[]*ir.Value", fmt.Sprintf("op.Inputs(%q)", input.Name)
	}
	return a
}

func ofAttr(attr ir.AttrParam) accessor {
	result, reader := readerOf(&attr.Kind)
	a := accessor{method: methodName(attr.Name, "Attr"), doc: "the attribute '" + attr.Name + "'", result: result}
	a.byName = fmt.Sprintf(reader, attr.Name)
	a.body = a.byName
	return a
}

// readerOf returns the Go type for the attributes of a kind, and the format of the code that reads one.
// A kind is a predicate, so it is told by the samples that it admits.
func readerOf(kind *ir.AttrKind) (result, reader string) {
	word, number := ir.NewString("word"), ir.NewInt(ir.I64, 1)
	switch admits := kind.Admits; {
	case kind.Type == ir.I1:
		return "bool", "op.IntAttr(%q) != 0"
	case kind.Enum != nil, kind.Type != nil && !ir.Is[*ir.FloatType](kind.Type):
		return "int64", "op.IntAttr(%q)"
	case kind.ArrayOf != nil, admits(ir.NewArray(number)) && !admits(ir.NewArray(word)):
		return "[]int64", "op.IntsAttr(%q)"
	case admits(number): // and so, it may be, much else
	case admits(ir.Unit):
		return "bool", "op.HasAttr(%q)"
	case admits(word):
		return "string", "op.StringAttr(%q)"
	case admits(ir.NewArray()):
		return "[]ir.Attr", "op.ArrayAttr(%q)"
	case admits(ir.NewType(ir.I64)):
		return "ir.Type", "op.TypeAttr(%q)"
	case admits(ir.NewMap(expr.IdentityMap(1))):
		return "*expr.Map", "op.MapAttr(%q)"
	}
	return "ir.Attr", "op.Attr(%q)"
}

// methodName turns static_sizes into StaticSizes. It adds the suffix if the name would hide a part of *ir.Op.
func methodName(name, suffix string) (method string) {
	for word := range strings.FieldsFuncSeq(name, func(c rune) bool { return c == '_' || c == '.' }) {
		method += strings.ToUpper(word[:1]) + word[1:]
	}
	for isPartOfOp(method) {
		method, suffix = method+suffix, "Value"
	}
	return method
}

func isPartOfOp(name string) bool {
	_, isMethod := opType.MethodByName(name)
	_, isField := opType.Elem().FieldByName(name)
	return isMethod || isField
}
